//! File operations that stay safe when several processes work at once or one is killed.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, io, process};

use crate::os;

/// A name that no other thread or process is using.
pub fn unique_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let nanos = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos());
    format!("anywarp-{}-{}-{nanos:x}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Replaces `path` with what `make` puts at a temporary path, so that no reader sees half of it.
pub fn replace_with(path: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let temporary = path.with_file_name(format!(".{}", unique_name()));
    let outcome = make(&temporary).and_then(|()| fs::rename(&temporary, path));
    if outcome.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    outcome
}

/// Writes a file so that no reader sees half of it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |temporary| fs::write(temporary, bytes))
}

/// Makes a folder for this user alone. An existing one that others can write to is an error.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    os::create_private_folder(path)
}

/// The user's own folder for files that must outlive the cache. It may not exist yet.
pub fn user_data_folder() -> Option<PathBuf> {
    Some(os::user_data_folder()?.join("anywarp"))
}

/// A folder of this user's under the temporary folder, for when the home folder cannot be used.
pub fn fallback_folder() -> PathBuf {
    env::temp_dir().join(format!("anywarp-{}", os::user_tag()))
}

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    os::is_executable(path)
}

/// Finds a program as the shell would: a name is looked up in `PATH`, a path is taken as it is.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    if name.components().count() > 1 {
        return os::program_at(name);
    }
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).find_map(|folder| os::program_at(&folder.join(name)))
}

/// A private temporary folder, removed with its contents when dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes one under the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        Self::inside(&env::temp_dir())
    }

    /// Makes one under `parent`.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        let path = std::path::absolute(parent)?.join(unique_name());
        os::create_new_private_folder(&path)?;
        Ok(Self(path))
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
