//! Installing clang for a user who has none, when they ask for it or agree.

use std::io::{self, IsTerminal};
use std::process::{Command, ExitCode};

use anywarp_system::clang::{self, Missing};
use anywarp_toolchain::{Error, Result};

use crate::{os, say};

pub fn install_clang() -> Result<()> {
    let program = clang::install().map_err(|error| {
        Error::Environment(format!("clang could not be installed: {error}; nothing has changed"))
    })?;
    say(format!("anywarp: installed {}", program.display()));
    Ok(())
}

/// If a command has failed for lack of clang and someone is at the terminal, offers to install it
/// and to run the command again.
pub fn after(error: Error) -> Result<ExitCode> {
    let is_attended = io::stdin().is_terminal() && io::stderr().is_terminal();
    let is_missing = matches!(error, Error::NoClang(Missing::NotInstalled));
    let Some(folder) = clang::private_folder().filter(|_| is_missing && is_attended) else {
        return Err(error);
    };
    eprint!(
        "anywarp needs clang {} or newer, and found none.\n\
         Install clang {} from conda-forge in {} ({})? [y/N] ",
        clang::OLDEST,
        clang::VERSION,
        folder.display(),
        clang::DISK_SPACE
    );
    let reply = io::stdin().lines().next().and_then(io::Result::ok).unwrap_or_default();
    if !["y", "yes"].contains(&reply.trim().to_lowercase().as_str()) {
        return Err(error);
    }
    install_clang()?;
    // This process has already concluded that there is no clang.
    let again = |mut command: Command| os::hand_over(command.args(std::env::args_os().skip(1)));
    let source = os::this_command().map_or_else(|error| error, again);
    Err(Error::File { action: "run", path: "anywarp again".to_owned(), source })
}
