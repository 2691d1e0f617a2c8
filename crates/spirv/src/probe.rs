//! Measures a device's floating point, of which Vulkan promises little.
//!
//! Run [`shader`] as one block, whose one parameter is the address of a copy of [`input`]. Then
//! give what it leaves there to [`conclude`]. The outcome depends only on the device and driver.

use crate::{Features, Refusal, Shader};

/// The shader that measures.
pub fn shader(_features: &Features) -> Result<Shader, Refusal> {
    Err(Refusal("measuring floating point".into()))
}

/// What the shader's buffer starts with.
pub fn input() -> Vec<u64> {
    Vec::new()
}

/// Sets the measured fields of `features`.
pub fn conclude(_features: &mut Features, _output: &[u64]) {}
