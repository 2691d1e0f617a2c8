//! `anywarp env`: the shell commands that put the toolkit first.

use std::ffi::OsString;
use std::process::ExitCode;

use anywarp_system::choice;
use anywarp_toolchain::{Result, shell_quoted};
use clap::{ArgMatches, Command};

use crate::{answer, say, toolkit};

pub fn define(command: Command) -> Command {
    command.about("Print the settings for Make and CMake: eval \"$(anywarp env)\"")
}

pub fn main(_: &ArgMatches) -> Result<ExitCode> {
    let toolkit = toolkit()?;
    if let Err(error) = toolkit.complete() {
        say(format!("anywarp: warning: {error}"));
    }
    let mut variables = toolkit.environment();
    variables.extend(std::env::var_os(choice::VARIABLE).map(|device| (choice::VARIABLE, device)));
    let export = |(name, value): &(&str, OsString)| {
        [format!("export {name}=").as_bytes(), shell_quoted(value).as_encoded_bytes()].concat()
    };
    answer(variables.iter().map(export).collect::<Vec<_>>().join(&b'\n'))
}
