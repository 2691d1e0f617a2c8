//! What the toolchain needs of the system.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

pub(crate) use anywarp_os::files::{NULL_FILE, change_time, text};
use anywarp_os::{files, loader};
use anywarp_system::files::{Scratch, replace_with};

use crate::error::FileContext;
use crate::{Error, Result};

/// The name under which a child process can read its own standard input as a file.
pub(crate) const STANDARD_INPUT: &str = "/dev/stdin";

/// The name that Cargo gives our library.
pub(crate) const LIBRARY: &str = if cfg!(windows) {
    "anywarp.dll"
} else if cfg!(target_os = "macos") {
    "libanywarp.dylib"
} else {
    "libanywarp.so"
};

/// What lies between the folders of a search path.
pub(crate) const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// Host code is edited as ELF and linked as GNU's linker does it, so `job` takes Linux.
pub(crate) fn require_elf(job: &str) -> Result<()> {
    if cfg!(target_os = "linux") {
        return Ok(());
    }
    let advice = "use a Linux container or virtual machine";
    Err(Error::Environment(format!("{}; {advice}", anywarp_os::unsupported(job))))
}

/// A temporary folder for one job.
pub(crate) fn scratch() -> Result<Scratch> {
    Scratch::new().trying_to("make a folder in", env::temp_dir())
}

/// The path by which the executable or shared library that holds this code was loaded.
pub(crate) fn running_module() -> Option<OsString> {
    Some(loader::binary_holding(running_module as *const () as u64)?.path.into())
}

/// Makes `link` a symbolic link to `target`, replacing whatever file it was.
pub(crate) fn link(target: impl AsRef<Path>, link: &Path) -> io::Result<()> {
    let target = target.as_ref();
    if fs::read_link(link).is_ok_and(|present| present == target) {
        return Ok(());
    }
    replace_with(link, |temporary| files::symlink(target, temporary))
}
