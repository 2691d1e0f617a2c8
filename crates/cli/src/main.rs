//! The `anywarp` command. Under the name of a toolkit's program, such as `nvcc`, it is that program.
//!
//! A user's program keeps its standard output and exit status; our own messages go to standard
//! error. The runtime is not linked in: the few commands that need it load the toolkit's library.

mod commands;
mod library;
mod offer;
mod os;
mod self_test;
mod tools;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anywarp_toolchain::toolkit::{Contents, Tool};
use anywarp_toolchain::{Error, Result, Toolkit};

fn main() -> ExitCode {
    let mut arguments = std::env::args_os();
    let called = arguments.next().unwrap_or_default();
    let name = Path::new(&called).file_name().unwrap_or_default().to_string_lossy();
    let arguments: Vec<OsString> = arguments.collect();
    let outcome = match Tool::named(&name) {
        Some(tool) => tools::main(tool, &arguments),
        None => commands::main(&arguments).or_else(offer::after),
    };
    outcome.unwrap_or_else(|error| {
        say(format!("anywarp: error: {error}"));
        ExitCode::FAILURE
    })
}

/// The toolkit that belongs to this build of the command.
fn toolkit() -> Result<Toolkit> {
    Toolkit::open(&include!(concat!(env!("OUT_DIR"), "/contents.rs")))
}

/// Prints a command's answer and a line break.
fn answer(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    print_exactly(&[text.as_ref(), b"\n"].concat())
}

/// A reader that has gone away is no error.
fn print_exactly(text: &[u8]) -> Result<ExitCode> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        Err(source) if source.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::File { action: "write to", path: "standard output".to_owned(), source })
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Prints a line on standard error, whose reader may have gone away.
fn say(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

fn usage<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Usage(message.into()))
}
