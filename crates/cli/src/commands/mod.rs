//! The subcommands of `anywarp`, one to a file. [`definition`] joins them, and is the one source of
//! the parser, the help, the completions and the manual.

mod arguments;
mod cache;
mod check;
mod completions;
mod debug;
mod devices;
mod doctor;
mod env;
mod explain;
mod inspect;
mod man;
mod profile;
mod report;
pub mod run;
mod slips;

use std::ffi::OsString;
use std::process::ExitCode;

use anywarp_toolchain::Result;
use anywarp_toolchain::options::Personality;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Command};

use crate::{print_exactly, say, tools, usage};

/// A name, what adds the help and the arguments, and what obeys them.
type Subcommand = (&'static str, fn(Command) -> Command, fn(&ArgMatches) -> Result<ExitCode>);

const SUBCOMMANDS: &[Subcommand] = &[
    ("run", run::define, run::main),
    ("check", check::define, check::main),
    ("profile", profile::define, profile::main),
    ("debug", debug::define, debug::main),
    ("cc", define_cc, |given| tools::compiler(Personality::Nvcc, &arguments::words_of(given))),
    ("explain", explain::define, explain::main),
    ("env", env::define, env::main),
    ("devices", devices::define, devices::main),
    ("doctor", doctor::define, doctor::main),
    ("cache", cache::define, cache::main),
    ("completions", completions::define, completions::main),
    ("man", man::define, man::main),
];

const DESCRIPTION: &str = "\
anywarp builds an unmodified CUDA or HIP program, and runs its kernels on the CPU or on any GPU.
Start with `anywarp run FILE.cu`; `anywarp help COMMAND` says more of each command.

A program keeps its standard output and exit status; anywarp's messages go to standard error.
ANYWARP_DEVICE is the default of --device, ANYWARP_CACHE names the cache's folder, and
ANYWARP_CLANG the clang to use.";

fn definition() -> Command {
    Command::new("anywarp")
        .bin_name("anywarp")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .long_about(DESCRIPTION)
        .arg(arguments::device())
        .args_override_self(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(SUBCOMMANDS.iter().map(|(name, define, _)| define(Command::new(*name))))
}

fn define_cc(command: Command) -> Command {
    let help = "nvcc's flags, and sources or objects; `anywarp cc --help` lists the flags";
    let command = command.about("Compile and link, with nvcc's command line");
    command.disable_help_flag(true).arg(arguments::words(help))
}

pub fn main(arguments: &[OsString]) -> Result<ExitCode> {
    let mut definition = definition().no_binary_name(true);
    let given = match definition.try_get_matches_from_mut(arguments) {
        Ok(given) => given,
        Err(error) => return decline(&error),
    };
    arguments::apply_device(&given)?;
    for (command, (name, _, main)) in definition.get_subcommands().zip(SUBCOMMANDS) {
        if let Some(given) = given.subcommand_matches(name) {
            slips::refuse_wrong_options(command, given)?;
            return main(given);
        }
    }
    unreachable!("the parser requires a subcommand")
}

/// Answers a command line that asks for help, or is wrong.
fn decline(error: &clap::Error) -> Result<ExitCode> {
    let text = error.to_string();
    let advice = match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        _ if !error.use_stderr() => return print_exactly(text.as_bytes()),
        (ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand, _) => {
            say(text.trim_end());
            return Ok(ExitCode::FAILURE);
        }
        (ErrorKind::InvalidSubcommand, Some(ContextValue::String(name))) => {
            slips::not_a_command(name)
        }
        _ => None,
    };
    usage(advice.as_deref().unwrap_or(text.trim_start_matches("error: ").trim_end()))
}
