//! `anywarp debug`: runs a program under the debugger, at a prompt or for an editor.

use std::io;
use std::process::ExitCode;

use anywarp_inspect::debug::{Launcher, NAME, adapter, terminal};
use anywarp_system::files::Scratch;
use anywarp_toolchain::{Error, Result};
use clap::{ArgAction, ArgMatches, Command};

use super::arguments::{all, option, switch, words_of};
use super::inspect::{command, need_program};
use crate::{os, usage};

pub fn define(command: Command) -> Command {
    let stop = "Stop at a line or function, as in 12, sum.cu:12 or '12 thread 3 block 1'";
    super::run::takes_a_program(command)
        .about("Run, stop in a kernel, step, and print variables")
        .args([
            option("break", "PLACE", stop).action(ArgAction::Append),
            switch("run", "Run to the first fault, and not to the first kernel"),
            switch("dap", "Speak the Debug Adapter Protocol, for an editor"),
        ])
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let (arguments, is_adapter) = (&words_of(given), given.get_flag("dap"));
    let source = arguments.iter().find(|argument| super::run::is_input(argument));
    let options = terminal::Options {
        breakpoints: all(given, "break"),
        runs: given.get_flag("run"),
        file: source.map(|it| it.to_string_lossy().into_owned()).unwrap_or_default(),
    };
    if !is_adapter {
        need_program(NAME, arguments)?;
    } else if options.runs || !options.breakpoints.is_empty() {
        return usage("with --dap, the editor sets breakpoints; leave out --break and --run");
    }
    let run = || -> io::Result<ExitCode> {
        let scratch = Scratch::new()?;
        let launcher = Launcher {
            folder: &std::path::absolute(scratch.path())?,
            command: &|session, arguments| command(session, "-g -G", arguments),
        };
        if is_adapter {
            return adapter::serve(&launcher, arguments).map(|()| ExitCode::SUCCESS);
        }
        Ok(terminal::run(&launcher, arguments, options)?.map_or(ExitCode::SUCCESS, os::exit_code))
    };
    run().map_err(|source| Error::File { action: "run", path: format!("anywarp {NAME}"), source })
}
