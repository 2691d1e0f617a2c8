//! Starting programs.

use std::io;
use std::process::Command;

pub use anywarp_os::child::{exit_code, hand_over, set_own_name, wait_through_interrupts};

/// This command, to start again. In a toolkit folder its file is called `nvcc`, and would act as that.
pub fn this_command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    set_own_name(&mut command, "anywarp".as_ref());
    Ok(command)
}
