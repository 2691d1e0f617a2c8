//! Everything in this crate that is specific to Unix: owners, permissions and users' folders.

use std::fs::{self, DirBuilder, Metadata};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, io};

pub(crate) fn user_id() -> u32 {
    // SAFETY: `geteuid` takes no argument and cannot fail.
    unsafe { libc::geteuid() }
}

/// Whether this user or the administrator made the file, so that code from it may be run.
pub(crate) fn is_trusted(metadata: &Metadata) -> bool {
    metadata.uid() == user_id() || metadata.uid() == 0
}

pub(crate) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.mode() & 0o111 != 0)
}

pub(crate) fn private_folder_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

/// Makes `path` and its missing parents, and refuses a folder that other users could fill.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    private_folder_builder().recursive(true).create(path)?;
    let metadata = fs::metadata(path)?;
    if is_trusted(&metadata) && metadata.mode() & 0o002 == 0 {
        Ok(())
    } else {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "other users can write to it"))
    }
}

/// The folder that an XDG `variable` names, or else `fallback` under the home folder.
fn user_folder(variable: &str, fallback: &str) -> Option<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    absolute(variable).or_else(|| Some(absolute("HOME")?.join(fallback)))
}

pub(crate) fn user_cache_folder() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", ".cache")
}

pub(crate) fn user_config_folder() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", ".config")
}

pub(crate) fn user_data_folder() -> Option<PathBuf> {
    user_folder("XDG_DATA_HOME", ".local/share")
}
