//! `anywarp debug`: stops kernels that run under the checker, and shows their variables.
//!
//! - `target` lives in the program. It follows each thread, decides when to stop, and answers.
//! - `symbols` reads the DWARF that `-G` leaves in PTX; `value` evaluates expressions with it.
//! - `front` lives in the command: a prompt, and the Debug Adapter Protocol.
//! - `protocol` is what the two halves say to each other.

mod front;
mod protocol;
mod symbols;
mod target;
mod value;

pub use front::{Launcher, adapter, terminal};
pub(crate) use target::start;

/// The name of the command.
pub const NAME: &str = "debug";
