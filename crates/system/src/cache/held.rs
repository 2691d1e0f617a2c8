//! Entries that are in use. A process that will open an entry by its name, or have clang do so,
//! keeps a shared lock on it, and whoever removes one must get the lock for itself.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::os;

/// A file that stays in the cache for as long as this value lives.
#[derive(Debug)]
pub struct Held {
    path: PathBuf,
    _lock: Option<File>,
}

impl Held {
    /// Takes a file that [`open`] gave.
    pub(super) fn new(path: PathBuf, file: File) -> Self {
        Self { path, _lock: Some(file) }
    }

    /// Stands for a file outside the cache.
    pub fn elsewhere(path: PathBuf) -> Self {
        Self { path, _lock: None }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Opens an entry with its shared lock, unless it is being removed. A file system that has no
/// locks does without.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(file)
}

/// Removes an entry unless it is in use, and gives whether it is gone. A program that has been
/// started has lost its lock, but may still read its own file.
pub(super) fn remove(path: &Path) -> io::Result<bool> {
    let file = File::open(path);
    let is_held = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if file.as_ref().is_ok_and(is_held) || os::is_executable(path) && os::is_running(path) {
        return Ok(false);
    }
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(true),
    }
}
