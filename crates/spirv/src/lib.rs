//! Compiles kernels to SPIR-V for Vulkan. Nothing here calls Vulkan.
//!
//! A back end describes its device in [`Features`], completes them with the [`probe`], and calls
//! [`compile`] for each kernel and [`Options`]. The [`Shader`] says how to dispatch it, and the
//! [`mailbox`] brings back faults and calls of services. Textures need nothing of their own: the
//! headers sample them from a descriptor in device memory.

#![forbid(unsafe_code)]
#![allow(dead_code)]

mod features;
pub mod mailbox;
pub mod probe;
mod shader;

use anywarp_ir::Kernel;

pub use features::{Atomics, Features, Floats, Options};
pub use shader::{Dispatch, LOCK_BYTES, Shader};

/// What a kernel needs and the device cannot give, as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Quickly refuses a kernel that [`compile`] would refuse whatever the options.
pub fn check(_kernel: &Kernel, _features: &Features) -> Result<(), Refusal> {
    Ok(())
}

/// Compiles a kernel. Equal inputs give equal words.
pub fn compile(_: &Kernel, _: &Features, _: &Options) -> Result<Shader, Refusal> {
    Err(Refusal("compiling to SPIR-V".into()))
}
