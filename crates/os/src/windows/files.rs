//! Files' names, owners and permissions, and users' folders.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::os::windows::fs::{OpenOptionsExt, symlink_dir, symlink_file};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, io};

use windows_sys::Win32::Foundation::{ERROR_PRIVILEGE_NOT_HELD, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, READ_CONTROL};

use super::security::{self, Descriptor};

/// The file that is always empty and discards what is written to it.
pub const NULL_FILE: &str = "NUL";

const PROGRAM_EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// A name from its bytes, which are taken for UTF-8.
pub fn text(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// What tells this user from others in a file's name.
pub fn user_tag() -> String {
    security::user().unwrap_or_default().to_owned()
}

/// Whether this user or the administrator made the file, so that code from it may be run.
pub fn is_trusted(file: &File) -> bool {
    Descriptor::of(file).is_ok_and(|descriptor| descriptor.has_trusted_owner())
}

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PROGRAM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The file that a shell runs for `path`, if there is one.
pub fn program_at(path: &Path) -> Option<PathBuf> {
    let extended = PROGRAM_EXTENSIONS.iter().map(|extension| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{extension}"));
        name.into()
    });
    [path.to_owned()].into_iter().chain(extended).find(|path| is_executable(path))
}

/// Makes a folder for this user alone, where there is nothing yet.
pub fn create_new_private_folder(path: &Path) -> io::Result<()> {
    Descriptor::private()?.create_folder(path)
}

/// Makes `path` and its missing parents, and refuses a folder that other users could fill.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    for folder in path.ancestors().take_while(is_missing).collect::<Vec<_>>().into_iter().rev() {
        // Another process may get there first.
        create_new_private_folder(folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
    }
    check_private(path)
}

/// Fails if another user can put something in a folder.
pub fn check_private(folder: &Path) -> io::Result<()> {
    let mut options = File::options();
    options.access_mode(READ_CONTROL).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    let descriptor = Descriptor::of(&options.open(folder)?)?;
    if descriptor.has_trusted_owner() && !descriptor.lets_anyone_write() {
        return Ok(());
    }
    let reason = format!("other users can write to {}", folder.display());
    Err(io::Error::new(io::ErrorKind::PermissionDenied, reason))
}

/// Fails if another user can replace what this one has in a folder.
pub fn check_guarded(folder: &Path) -> io::Result<()> {
    check_private(folder)
}

/// Whether another user can change a file. Its folder does not shield it.
pub fn is_exposed(file: &File, _folder: &Path) -> bool {
    Descriptor::of(file).map_or(true, |descriptor| descriptor.lets_anyone_write())
}

/// Whether a process is running the program at `path`.
pub fn is_running(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

/// A file without a name that needs no room on a disk. Windows has none.
pub fn in_memory() -> Option<File> {
    None
}

/// Makes `link` a symbolic link to `target`. A target that is missing is taken for a file.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    // A link that holds forward slashes cannot be followed.
    let target: PathBuf = target.components().collect();
    let is_folder = link.with_file_name(&target).is_dir();
    let made = if is_folder { symlink_dir(target, link) } else { symlink_file(target, link) };
    made.map_err(|error| match error.raw_os_error().map(|code| code as u32) {
        Some(ERROR_PRIVILEGE_NOT_HELD) => {
            io::Error::other("making symbolic links takes Developer Mode; turn it on in Settings")
        }
        _ => error,
    })
}

/// When a file was last written or made. A copy keeps the first time but not the second.
pub fn change_time(metadata: &Metadata) -> SystemTime {
    metadata.modified().ok().max(metadata.created().ok()).unwrap_or(UNIX_EPOCH)
}

fn user_folder(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// Where the user's programs keep what they can make again.
pub fn user_cache_folder() -> Option<PathBuf> {
    Some(user_data_folder()?.join("cache"))
}

/// Where they keep settings.
pub fn user_config_folder() -> Option<PathBuf> {
    user_folder("APPDATA")
}

/// Where they keep what they have installed.
pub fn user_data_folder() -> Option<PathBuf> {
    user_folder("LOCALAPPDATA")
}
