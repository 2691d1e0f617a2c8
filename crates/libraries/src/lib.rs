//! CUDA's libraries, written against the runtime, so that one source serves every device.
//!
//! An entry point checks its arguments, and then queues kernels on its stream, or routines of the
//! host where the device is the processor. Nothing waits unless a result goes to the host, so a
//! graph can capture the calls. Kernels are CUDA C++, compiled when a program first needs them.
//!
//! `anywarp-capi` exports each function of [`api`] under its C name. In a name of cuBLAS, `X`
//! stands for the letter of the element type, which is then the first argument.

#![allow(non_snake_case, non_upper_case_globals, clippy::too_many_arguments)]

mod algebra;
mod blas;
mod collectives;
mod dnn;
mod fft;
mod rand;
mod sparse;
mod support;

pub use support::{Caller, Library, Type};

/// The implemented entry points.
pub mod api {
    pub use crate::blas::api::*;
    pub use crate::collectives::api::*;
    pub use crate::dnn::api::*;
    pub use crate::fft::api::*;
    pub use crate::rand::*;
    pub use crate::sparse::*;
}
