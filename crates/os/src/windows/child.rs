//! Starting the user's program.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitCode, ExitStatus};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

/// Sets the name that the program sees as its own, where that can differ from its file's.
pub fn set_own_name(_: &mut Command, _: &OsStr) {}

/// Runs the program, and ends with its exit status. Returns only on failure.
pub fn hand_over(command: &mut Command) -> io::Error {
    match wait_through_interrupts(command) {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

/// The status, or 255 for one that does not fit in a byte, such as a crash's.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX))
}

/// Runs the program to its end. Ctrl-C stops it and not us, so that we can still report on it.
pub fn wait_through_interrupts(command: &mut Command) -> io::Result<ExitStatus> {
    extern "system" fn ignore(event: u32) -> BOOL {
        (event == CTRL_C_EVENT).into()
    }
    let mut child = command.spawn()?;
    // SAFETY: the handler does nothing, and is removed again.
    unsafe {
        SetConsoleCtrlHandler(Some(ignore), true.into());
        let status = child.wait();
        SetConsoleCtrlHandler(Some(ignore), false.into());
        status
    }
}

/// Whether Ctrl-C ended a process.
pub fn was_interrupted(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}
