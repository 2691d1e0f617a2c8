//! What the system and the processor's calling convention ask of compiled code.

mod fault;

use std::ffi::CString;

pub use anywarp_device::StandardFloats;
pub use anywarp_os::{Mapping, PAGE};
pub use fault::catch_faults;

/// Objects are ELF everywhere. macOS calls as Linux does, but Windows has its own convention.
pub const X86_TRIPLE: &str =
    if cfg!(windows) { "x86_64-pc-windows-elf" } else { "x86_64-unknown-linux-gnu" };

/// The address of a function that compiled code calls for want of an instruction.
pub fn library_function(name: &str) -> Option<u64> {
    anywarp_os::support_function(&CString::new(name).ok()?)
}
