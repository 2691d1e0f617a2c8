//! `anywarp cache`: shows or empties the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anywarp_system::cache::Cache;
use anywarp_toolchain::{Error, Result};
use clap::{ArgMatches, Command};

use crate::answer;

pub fn define(command: Command) -> Command {
    let clear = Command::new("clear").about("Empty the cache");
    command.about("Show or empty the cache of compiled code").subcommand(clear)
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let clear = given.subcommand().is_some();
    let cache = Cache::of_user();
    let mut lines = vec![cache.root().display().to_string()];
    for kind in children(cache.root()) {
        // The user chooses this folder, and may keep other things in it.
        let entries: Vec<_> =
            children(&kind).into_iter().filter(|path| Cache::is_entry(path)).collect();
        if entries.is_empty() {
            continue;
        }
        let bytes: u64 = entries.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
        for path in entries.iter().filter(|_| clear) {
            let failed =
                |source| Error::File { action: "remove", path: path.display().to_string(), source };
            fs::remove_file(path).map_err(failed)?;
        }
        let name = kind.file_name().unwrap_or_default().to_string_lossy();
        let mebibytes = bytes as f64 / f64::from(1 << 20);
        let fate = if clear { " removed" } else { "" };
        lines.push(format!("  {name:<10} {:>6} files {mebibytes:>8.1} MiB{fate}", entries.len()));
    }
    answer(lines.join("\n"))
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
