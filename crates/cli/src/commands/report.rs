//! The files that `--json`, `--html` and `--trace` name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anywarp_system::files::is_executable;
use anywarp_toolchain::options::Language;
use anywarp_toolchain::{Error, Result};
use clap::ArgMatches;

use super::arguments::all;
use crate::usage;

/// A file that the user wants a report in.
pub struct Report(PathBuf);

impl Report {
    /// Those that an option names. A slip or an unwritable path is refused before the program runs.
    pub fn all(given: &ArgMatches, option: &str) -> Result<Vec<Self>> {
        all(given, option).into_iter().map(|path| Self(path).tried(option)).collect()
    }

    fn tried(self, option: &str) -> Result<Self> {
        let path = &self.0;
        if is_input(path) {
            let source = path.display();
            return usage(format!(
                "--{option} would overwrite {source}; name the report's file first"
            ));
        }
        let is_new = path.symlink_metadata().is_err();
        if is_new || path.is_file() || path.is_dir() {
            let opened = fs::File::options().append(true).create(true).open(path);
            opened.map_err(|source| self.unwritable(source))?;
        }
        if is_new {
            let _ = fs::remove_file(path);
        }
        Ok(self)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        fs::write(&self.0, text).map_err(|source| self.unwritable(source))
    }

    fn unwritable(&self, source: io::Error) -> Error {
        Error::File { action: "write", path: self.0.display().to_string(), source }
    }
}

/// Whether this is a source or a program, which was probably meant to follow the report's name.
fn is_input(path: &Path) -> bool {
    match path.extension().and_then(OsStr::to_str) {
        Some("py" | "h" | "hh" | "hpp" | "hxx" | "cuh" | "inl") => true,
        // Some file systems call every file executable.
        Some("json" | "html" | "htm") => false,
        _ => Language::of_file(path).is_some() || path.is_file() && is_executable(path),
    }
}
