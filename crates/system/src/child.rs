//! Running a compiler from inside the user's program, whatever that does with processes and signals.
//!
//! The streams are files in memory. A pipe would never end if the program forked while it was open,
//! and a write to one whose reader had died would kill the program.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};

use anywarp_os::child::was_interrupted;

use crate::files::{self, Scratch};
use crate::os;

/// How often [`filter`] starts a command that Ctrl-C keeps ending.
const MOST_STARTS: usize = 3;

/// A command that has been started.
#[derive(Debug)]
pub struct Running {
    child: Child,
    stdout: File,
    stderr: File,
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// Whether it did its job.
    pub succeeded: bool,
    /// Its standard output.
    pub output: Vec<u8>,
    /// Its standard error, and then a line on the signal that ended it, if one did.
    pub messages: String,
    /// A program that ignores `SIGCHLD`, or reaps all its children, takes this from us.
    status: Option<ExitStatus>,
}

impl Running {
    /// Starts `command`, and collects what it writes.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let (stdout, stderr) = (nameless_file()?, nameless_file()?);
        let child = command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
        Ok(Self { child, stdout, stderr })
    }

    /// Waits for its end.
    pub fn wait(mut self) -> io::Result<Outcome> {
        let status = self.child.wait().ok();
        let mut messages = String::from_utf8_lossy(&contents(self.stderr)?).into_owned();
        if let Some(status) = status.filter(|status| status.code().is_none()) {
            messages += &format!("error: the compiler was ended by {status}\n");
        }
        let succeeded = status.map_or_else(|| !messages.contains("error: "), |it| it.success());
        Ok(Outcome { succeeded, output: contents(self.stdout)?, messages, status })
    }
}

/// Runs a command that turns `input` into some output. Ctrl-C reaches it too, so if the program has
/// survived that, it is started again.
pub fn filter(command: &mut Command, input: &[u8]) -> io::Result<Outcome> {
    let mut stdin = nameless_file()?;
    files::check_size(input.len()).and_then(|()| stdin.write_all(input))?;
    let mut starts = 0;
    loop {
        stdin.rewind()?;
        let mut outcome = Running::start(command.stdin(stdin.try_clone()?))?.wait()?;
        starts += 1;
        if starts == MOST_STARTS || !outcome.status.is_some_and(was_interrupted) {
            outcome.succeeded &= !outcome.output.is_empty();
            return Ok(outcome);
        }
    }
}

fn nameless_file() -> io::Result<File> {
    os::in_memory().map_or_else(|| File::create_new(Scratch::new()?.path().join("stream")), Ok)
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}
