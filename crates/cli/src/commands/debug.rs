//! `anywarp debug`: runs a program under the debugger, at a prompt or for an editor.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anywarp_inspect::debug::{Launcher, NAME, adapter, terminal};
use anywarp_system::files::Scratch;
use anywarp_toolchain::{Error, Result};

use super::inspect::{command, need_program, take_option};
use crate::{os, usage};

pub fn main(mut arguments: &[OsString]) -> Result<ExitCode> {
    let (mut options, mut is_adapter) = (terminal::Options::default(), false);
    loop {
        arguments = super::take_device(arguments)?;
        if let Some(place) = take_option(&mut arguments, "--break")? {
            options.breakpoints.push(place.to_string_lossy().into_owned());
            continue;
        }
        match arguments.first().and_then(|first| first.to_str()) {
            Some("--run") => options.runs = true,
            Some("--dap") => is_adapter = true,
            _ => break,
        }
        arguments = &arguments[1..];
    }
    if !is_adapter {
        need_program(NAME, arguments)?;
    } else if options.runs || !options.breakpoints.is_empty() {
        return usage("with --dap, the editor sets breakpoints; leave out --break and --run");
    }
    let source = arguments.iter().find(|argument| super::run::is_input(argument));
    options.file = source.map(|it| it.to_string_lossy().into_owned()).unwrap_or_default();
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
