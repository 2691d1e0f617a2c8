//! Makes the toolkit folder on first use, and keeps it in step with the running command.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use anywarp_system::cache::Cache;
use anywarp_system::files::{self, Scratch};

use super::{CURRENT, Toolkit, layout};
use crate::artifacts::stamp;
use crate::error::FileContext;
use crate::{Result, os};

/// An old toolkit that has not been laid out for this long gives way to a link to the newest.
const RETIREMENT_AGE: Duration = Duration::from_secs(90 * 24 * 60 * 60);

/// Files, each with its path in the folder that they belong in.
pub type Files = &'static [(&'static str, &'static [u8])];

/// Where a toolkit's headers and library come from.
#[derive(Debug)]
pub enum Contents {
    /// From inside the command. The toolkit goes into the user's data folder.
    Embedded {
        /// Differs whenever the files do.
        name: &'static str,
        /// The headers and the library.
        files: Files,
        /// CCCL, or nothing if it could not be had when the command was built.
        cccl: Files,
    },
    /// From a checkout, through links, so that edits need no rebuild.
    Checkout {
        /// The folder that holds `include` and `devicelib`.
        sources: PathBuf,
        /// Cargo's output folder, which gets the toolkit.
        build_folder: PathBuf,
    },
}

impl Toolkit {
    /// Opens the toolkit for `contents`, and makes it first if need be.
    pub fn open(contents: &Contents) -> Result<Self> {
        let command = env::current_exe().trying_to("find", "the anywarp command")?;
        match contents {
            Contents::Checkout { sources, build_folder } => {
                let toolkit = Self { root: build_folder.join("toolkit") };
                toolkit
                    .link_to_checkout(sources, build_folder, &command)
                    .trying_to("lay out", toolkit.root())?;
                Ok(toolkit)
            }
            Contents::Embedded { name, files, cccl } => {
                let holder = command.ancestors().nth(2).filter(|root| root.ends_with(name));
                if let Some(root) = holder {
                    return Ok(Self { root: root.to_owned() });
                }
                in_first_usable_home(|home| {
                    let toolkit = Self { root: home.join("toolkits").join(name) };
                    toolkit.unpack(files, cccl, home, &command).map(|()| toolkit)
                })
            }
        }
    }

    fn is_stamped(&self, expected: &str) -> bool {
        fs::read(self.root.join(layout::STAMP)).is_ok_and(|present| present == expected.as_bytes())
    }

    fn link_to_checkout(
        &self,
        sources: &Path,
        build_folder: &Path,
        command: &Path,
    ) -> io::Result<()> {
        let headers = sources.join("include");
        let expected = format!("{} {}", stamp(command), stamp(&headers));
        if self.is_stamped(&expected) {
            return Ok(());
        }
        layout::link_names(&self.root)?;
        os::link(command, &self.root.join("bin/nvcc"))?;
        os::link(
            build_folder.join("deps").join(layout::LIBRARY),
            &self.library_folder().join(layout::LIBRARY),
        )?;
        os::link(sources.join("devicelib"), &self.root.join("devicelib"))?;
        os::link(sources.join("python"), &self.root.join("python"))?;
        self.link_cccl(&files::user_data_folder().unwrap_or_else(files::fallback_folder))?;
        for entry in fs::read_dir(headers)? {
            let entry = entry?;
            os::link(entry.path(), &self.include_folder().join(entry.file_name()))?;
        }
        files::write_atomically(&self.root.join(layout::STAMP), expected.as_bytes())
    }

    fn unpack(&self, contents: Files, cccl: Files, home: &Path, command: &Path) -> io::Result<()> {
        files::create_private_folder(home)?;
        let nvcc = self.root.join("bin/nvcc");
        let metadata = fs::metadata(command)?;
        let expected = format!("{} {:?}", metadata.len(), metadata.modified()?);
        let is_whole = self.library().is_ok()
            && self.include_folder().join("anywarp").exists()
            && nvcc.exists();
        if is_whole && self.is_stamped(&expected) {
            return Ok(());
        }
        if self.root.is_symlink() {
            fs::remove_file(&self.root)?;
        }
        if !self.root.exists() {
            write_folder(&self.root, contents)?;
        }
        // What has been deleted from an older installation comes back.
        for (name, bytes) in contents.iter().filter(|(name, _)| !self.root.join(name).exists()) {
            create_parent(&self.root.join(name))?;
            files::write_atomically(&self.root.join(name), bytes)?;
        }
        layout::link_names(&self.root)?;
        files::copy_atomically(command, &nvcc)?;
        let cccl_home = self.link_cccl(home)?;
        if !cccl.is_empty() && !cccl_home.exists() {
            write_folder(&cccl_home, cccl)?;
        }
        os::link(self.root.file_name().unwrap_or_default(), &self.root.with_file_name(CURRENT))?;
        files::write_atomically(&self.root.join(layout::STAMP), expected.as_bytes())?;
        retire_old_toolkits(&home.join("toolkits"));
        Ok(())
    }
}

/// Tries the user's data folder, then the cache, then the temporary folder.
fn in_first_usable_home(install: impl Fn(&Path) -> io::Result<Toolkit>) -> Result<Toolkit> {
    let preferred =
        files::user_data_folder().into_iter().chain([Cache::of_user().root().to_owned()]);
    match preferred.into_iter().find_map(|home| install(&home).ok()) {
        Some(toolkit) => Ok(toolkit),
        None => install(&files::fallback_folder())
            .trying_to("install the toolkit in", files::fallback_folder()),
    }
}

/// Puts a copy of a file that has been built in its place in the toolkit.
pub(super) fn publish(built: &Path, place: &Path) -> Result<()> {
    files::copy_atomically(built, place).trying_to("write", place)
}

fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(parent).map(|()| parent)
}

/// Makes `folder` with what `fill` puts in it, all at once. Another process may get there first.
pub(super) fn make_folder(
    folder: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let scratch = Scratch::inside(create_parent(folder)?)?;
    let staged = scratch.path().join("staged");
    fill(&staged)?;
    fs::rename(staged, folder).or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })
}

fn write_folder(folder: &Path, contents: Files) -> io::Result<()> {
    make_folder(folder, |staged| {
        contents.iter().try_for_each(|(name, bytes)| {
            let path = staged.join(name);
            create_parent(&path)?;
            fs::write(path, bytes)
        })
    })
}

fn retire_old_toolkits(folder: &Path) {
    for old in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let laid_out = fs::metadata(old.join(layout::STAMP)).and_then(|stamp| stamp.modified());
        let is_old =
            laid_out.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > RETIREMENT_AGE));
        if is_old && !old.is_symlink() && fs::remove_dir_all(&old).is_ok() {
            let _ = os::link(CURRENT, &old);
        }
    }
}
