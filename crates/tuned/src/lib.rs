//! What the CPU device's libraries take from tuned crates. Each call runs on its own thread alone.
//!
//! Nothing here is generic, so that those crates are instantiated once, apart from their callers.

mod fourier;
mod product;

pub use fourier::{Array, Direction, Fourier, Team};
pub use product::{Number, Product, Strided};
