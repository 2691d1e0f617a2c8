//! Generated kernels that hold a back end to the interpreter.
//!
//! A seed gives a [`Case`]: a small kernel without races, with its launch and inputs. It is made of
//! a few of the [`features`], nested at random. Everything that it computes ends up in memory, and
//! nothing there depends on what the IR leaves open, so two devices must agree bit for bit.
//!
//! ```
//! # use anywarp_interp::{Interpreter, Schedule};
//! let reference = Interpreter::new();
//! let candidate = Interpreter::new().with_schedule(Schedule::ShuffleWarps(1));
//! for seed in anywarp_testgen::seeds(0..3) {
//!     anywarp_testgen::compare(seed, &reference, &candidate).unwrap();
//! }
//! ```

mod case;
mod compare;
mod generate;

pub use case::{Case, Outcome};
pub use compare::{Mismatch, compare, parse_seeds, seeds};
pub use generate::{Recipe, features};
