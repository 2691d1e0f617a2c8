//! File operations that stay safe when several processes work at once or one is killed.

use std::fs::{DirEntry, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs, io, process};

use crate::os;
pub use crate::os::{create_private_folder, is_executable};

/// How the name of each temporary file and folder starts, after the dot that hides a file.
const TEMPORARY: &str = "anywarp-tmp-";
/// By this age a temporary file has been renamed, and a folder locked.
const SETTLING: Duration = Duration::from_secs(600);

/// A name that no other thread or process is using.
fn unique_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let nanos = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos());
    format!("{TEMPORARY}{}-{}-{nanos:x}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Removes the temporary files and folders that killed processes have left in `folder`.
pub fn sweep(folder: &Path) {
    let is_temporary = |entry: &DirEntry| {
        entry.file_name().to_string_lossy().trim_start_matches('.').starts_with(TEMPORARY)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_temporary) {
        let Some(metadata) = entry.metadata().ok() else { continue };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        if age.is_none_or(|age| age < SETTLING) {
            continue;
        }
        if !metadata.is_dir() {
            let _ = fs::remove_file(entry.path());
        } else if lock(&entry.path()).is_some() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Locks a folder, until the result is dropped or the process ends.
fn lock(folder: &Path) -> Option<File> {
    // With the dot, nothing but a folder is opened.
    File::open(folder.join(".")).ok().filter(|folder| folder.try_lock().is_ok())
}

/// Replaces `path` with what `make` puts at a temporary path, so that no reader sees half of it.
pub fn replace_with<T>(path: &Path, make: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let temporary = path.with_file_name(format!(".{}", unique_name()));
    let outcome = make(&temporary).and_then(|made| fs::rename(&temporary, path).map(|()| made));
    if outcome.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    outcome
}

/// Writes a file so that no reader sees half of it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |temporary| fs::write(temporary, bytes))
}

/// Copies a file, with its permissions, so that no reader sees half of it.
pub fn copy_atomically(from: &Path, to: &Path) -> io::Result<()> {
    replace_with(to, |temporary| fs::copy(from, temporary).map(drop))
}

/// Fails if the system would kill the process for writing a file of this size.
pub(crate) fn check_size(bytes: usize) -> io::Result<()> {
    if bytes as u64 <= anywarp_os::limits::file_size() {
        return Ok(());
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, "`ulimit -f` allows no file of that size"))
}

/// The user's own folder for files that must outlive the cache. It may not exist yet.
pub fn user_data_folder() -> Option<PathBuf> {
    Some(os::user_data_folder()?.join("anywarp"))
}

/// A folder of this user's under the temporary folder, for when the home folder cannot be used.
pub fn fallback_folder() -> PathBuf {
    env::temp_dir().join(format!("anywarp-{}", os::user_tag()))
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

/// A private temporary folder, removed with its contents when dropped. If the process is killed, a
/// later one beside it does that.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _lock: Option<File>,
}

impl Scratch {
    /// Makes one under the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        // That folder may be large, and a process may compile thousands of times.
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| sweep(&env::temp_dir()));
        Self::create(&env::temp_dir())
    }

    /// Makes one under `parent`.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        Self::create(parent)
    }

    fn create(parent: &Path) -> io::Result<Self> {
        let path = std::path::absolute(parent)?.join(unique_name());
        os::create_new_private_folder(&path)?;
        Ok(Self { _lock: lock(&path), path })
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
