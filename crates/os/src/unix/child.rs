//! Starting the user's program.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};

/// Sets the name that the program sees as its own.
pub fn set_own_name(command: &mut Command, name: &OsStr) {
    command.arg0(name);
}

/// Becomes the program, so that signals and the exit status are its own. Returns only on failure.
pub fn hand_over(command: &mut Command) -> io::Error {
    command.exec()
}

/// The status that a shell would report.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}

/// Runs the program to its end. Ctrl-C stops it and not us, so that we can still report on it.
pub fn wait_through_interrupts(command: &mut Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    // SAFETY: ignoring a signal has no preconditions, and the old handler is put back.
    unsafe {
        let handler = libc::signal(libc::SIGINT, libc::SIG_IGN);
        let status = child.wait();
        libc::signal(libc::SIGINT, handler);
        status
    }
}

/// Whether Ctrl-C ended a process.
pub fn was_interrupted(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGINT)
}
