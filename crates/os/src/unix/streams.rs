//! The standard streams, and sockets between processes of this machine.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
pub use std::os::unix::net::{UnixListener as Listener, UnixStream as Socket};

pub(crate) fn c_stdout() -> *mut libc::FILE {
    // SAFETY: the C library keeps it valid.
    unsafe { super::flavour::stdout }
}

/// Standard input with no buffer, so that what is not read is left for other processes.
pub fn unbuffered_stdin() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}
