//! What anywarp needs from the machine it runs on: clang, and a place to keep compiled code.
//!
//! The runtime library links this crate, so it stays light and starts no process on its usual path.

#![forbid(unsafe_code)]

pub mod cache;
pub mod child;
pub mod choice;
pub mod clang;
mod digest;
pub mod dump;
pub mod encoding;
pub mod files;

use std::fmt::Display;
use std::io::Write;

use anywarp_os::files as os;
pub use digest::{Digest, Hasher};

/// Tells the user something, in one line on stderr.
pub fn report(message: impl Display) {
    show(format_args!("anywarp: {message}\n"));
}

/// Writes to stderr in one piece. Unlike `eprint!`, it does not panic if the reader has gone.
pub fn show(text: impl Display) {
    let _ = std::io::stderr().write_all(text.to_string().as_bytes());
}
