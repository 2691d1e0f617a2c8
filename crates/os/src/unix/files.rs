//! Files' names, owners and permissions, and users' folders.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder, File, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, io};

/// The file that is always empty and discards what is written to it.
pub const NULL_FILE: &str = "/dev/null";

/// Bits of a mode.
const WRITE: u32 = 0o2;
const ENTER: u32 = 0o1;

/// A name from its bytes: the inverse of [`OsStr::as_encoded_bytes`].
pub fn text(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).to_owned()
}

fn user_id() -> u32 {
    // SAFETY: `geteuid` takes no argument and cannot fail.
    unsafe { libc::geteuid() }
}

/// What tells this user from others in a file's name.
pub fn user_tag() -> String {
    user_id().to_string()
}

fn has_trusted_owner(metadata: &Metadata) -> bool {
    metadata.uid() == user_id() || metadata.uid() == 0
}

/// Whether this user or the administrator made the file, so that code from it may be run.
pub fn is_trusted(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| has_trusted_owner(&metadata))
}

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.mode() & 0o111 != 0)
}

/// The file that a shell runs for `path`, if there is one.
pub fn program_at(path: &Path) -> Option<PathBuf> {
    is_executable(path).then(|| path.to_owned())
}

/// Makes a folder for this user alone, where there is nothing yet.
pub fn create_new_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// Makes `path` and its missing parents, and refuses a folder that other users could fill.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)?;
    check_private(path)
}

/// Many systems give each user a group of the same number, and let that write to all new files.
fn lets_others(metadata: &Metadata, permission: u32) -> bool {
    let group = if metadata.gid() == metadata.uid() { 0 } else { permission << 3 };
    metadata.mode() & (group | permission) != 0
}

fn check_folder(path: &Path, may_be_sticky: bool) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    let is_sticky = metadata.mode() & 0o1000 != 0;
    let reason = if !has_trusted_owner(&metadata) {
        format!("{} belongs to another user (see `chown -R`)", path.display())
    } else if lets_others(&metadata, WRITE) && !(may_be_sticky && is_sticky) {
        format!("other users can write to {} (see `chmod -R go-w`)", path.display())
    } else {
        return Ok(());
    };
    Err(io::Error::new(io::ErrorKind::PermissionDenied, reason))
}

/// Fails if another user can put something in a folder.
pub fn check_private(folder: &Path) -> io::Result<()> {
    check_folder(folder, false)
}

/// Fails if another user can replace what this one has in a folder. `/tmp` passes.
pub fn check_guarded(folder: &Path) -> io::Result<()> {
    check_folder(folder, true)
}

/// Whether another user can change a file, which lies in `folder`.
pub fn is_exposed(file: &File, folder: &Path) -> bool {
    let lets = |metadata: io::Result<_>, what| metadata.map_or(true, |it| lets_others(&it, what));
    lets(file.metadata(), WRITE) && lets(fs::metadata(folder), ENTER)
}

/// Whether a process is running the program at `path`, where the system tells.
pub fn is_running(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy)
}

/// A file without a name that needs no room on a disk, where the system has such files.
pub fn in_memory() -> Option<File> {
    // On macOS it could only be mapped.
    cfg!(target_os = "linux").then(super::flavour::memory_file)?.ok()
}

/// Makes `link` a symbolic link to `target`.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// When a file last changed in any way. Unlike its modification time, tools cannot set this.
pub fn change_time(metadata: &Metadata) -> SystemTime {
    UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32)
}

/// The folder that an XDG `variable` names, or else `fallback` under the home folder.
fn user_folder(variable: &str, fallback: &str) -> Option<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    absolute(variable).or_else(|| Some(absolute("HOME")?.join(fallback)))
}

/// Where the user's programs keep what they can make again.
pub fn user_cache_folder() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", ".cache")
}

/// Where they keep settings.
pub fn user_config_folder() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", ".config")
}

/// Where they keep what they have installed.
pub fn user_data_folder() -> Option<PathBuf> {
    user_folder("XDG_DATA_HOME", ".local/share")
}
