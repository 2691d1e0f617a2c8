//! CUDA's compilers, on top of clang.
//!
//! A command line becomes [`Options`]. The [`driver`] sends each input on its way: CUDA and HIP
//! sources are brought from nvcc's dialect to clang's (`dialect`) and compiled twice (`compile`),
//! for the device into PTX and for the host into an object that carries that PTX; other sources
//! and the link go to the host compiler. The [`Toolkit`] is the folder of headers and libraries
//! that all of this, and other build systems, work against.

#![forbid(unsafe_code)]

mod artifacts;
mod compile;
mod diagnostics;
mod dialect;
pub mod driver;
mod elf;
mod error;
mod invocation;
pub mod nvvm;
pub mod options;
mod os;
mod process;
pub mod rtc;
mod rules;
pub mod toolkit;

pub use error::{Error, Result};
pub use options::Options;
pub use process::shell_quoted;
pub use toolkit::Toolkit;

/// The release of CUDA that anywarp presents: major, minor and build.
pub const CUDA_VERSION: [u32; 3] = [13, 0, 0];

/// The release of HIP that anywarp presents.
pub const HIP_VERSION: &str = "6.4.0";
