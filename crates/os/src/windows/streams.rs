//! The standard streams, and sockets between processes of this machine.

use std::ffi::c_uint;
use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;

pub use uds_windows::{UnixListener as Listener, UnixStream as Socket};

unsafe extern "C" {
    safe fn __acrt_iob_func(index: c_uint) -> *mut libc::FILE;
}

pub(crate) fn c_stdout() -> *mut libc::FILE {
    __acrt_iob_func(1)
}

/// Standard input with no buffer, so that what is not read is left for other processes.
pub fn unbuffered_stdin() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}
