//! Compiles kernels to SPIR-V for Vulkan. Nothing here calls Vulkan.
//!
//! A back end describes its device in [`Features`], completes them with the [`probe`], and calls
//! [`compile`] for each kernel and [`Options`]. The [`Shader`] says how to dispatch it, and the
//! [`mailbox`] brings back faults and calls of services. Textures need nothing of their own: the
//! headers sample them from a descriptor in device memory.

#![forbid(unsafe_code)]

mod arithmetic;
mod clock;
mod code;
mod emit;
mod features;
mod geometry;
pub mod mailbox;
mod memory;
mod prepare;
pub mod probe;
mod services;
mod shader;
mod threads;
mod tune;

use anywarp_ir::Kernel;

pub use features::{Atomics, Features, Floats, Options};
pub use shader::{CONSTANT_BYTES, Dispatch, LOCK_BYTES, Shader};

/// What a kernel needs and the device cannot give, as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Quickly refuses a kernel that [`compile`] would refuse for any device.
pub fn check(kernel: &Kernel) -> Result<(), Refusal> {
    let sizes = kernel.functions.values().flat_map(|func| &func.locals).map(|local| local.size);
    prepare::check_local_bytes(sizes.fold(0, u32::saturating_add))
}

/// Compiles a kernel. Equal inputs give equal words.
pub fn compile(kernel: &Kernel, features: &Features, options: &Options) -> Result<Shader, Refusal> {
    check(kernel)?;
    let mut program = prepare::Program::new(kernel, features, options)?;
    Ok(Shader {
        words: emit::module(&mut program, features)?,
        subgroup_size: program.mapping.subgroup_size,
        arguments_in_memory: program.arguments.in_memory,
        scratch_bytes: program.layout.scratch_bytes,
        may_fault: program.may_fault,
        needs_host: program.mapping.suspends || !program.services.names.is_empty(),
        fallbacks: program.fallbacks,
        layout: program.arguments.words,
        services: program.services.names,
    })
}
