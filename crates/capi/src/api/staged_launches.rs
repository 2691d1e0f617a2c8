//! Launches from before CUDA 4, whose block shape and arguments are set on the function first.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anywarp_abi::*;

use super::cuLaunchKernel;
use super::functions::function;
use crate::call::Call;

const MOST_PARAMETER_BYTES: usize = 4096;

#[derive(Clone, Default)]
struct Stage {
    block: [u32; 3],
    shared_bytes: u32,
    parameters: Vec<u8>,
    parameter_bytes: u64,
}

/// By function. Handles are never reused.
static STAGES: Mutex<BTreeMap<u64, Stage>> = Mutex::new(BTreeMap::new());

fn with_stage<T>(call: &Call, name: u64, work: impl FnOnce(&mut Stage) -> T) -> Result<T> {
    function(call, name)?;
    Ok(work(STAGES.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_default()))
}

pub fn cuFuncSetBlockShape(call: &Call, name: u64, x: i32, y: i32, z: i32) -> Result {
    require(x.min(y).min(z) > 0)?;
    with_stage(call, name, |stage| stage.block = [x, y, z].map(|size| size as u32))
}

pub fn cuFuncSetSharedSize(call: &Call, name: u64, bytes: u32) -> Result {
    with_stage(call, name, |stage| stage.shared_bytes = bytes)
}

pub fn cuParamSetSize(call: &Call, name: u64, bytes: u32) -> Result {
    require(bytes as usize <= MOST_PARAMETER_BYTES)?;
    with_stage(call, name, |stage| stage.parameter_bytes = bytes.into())
}

fn set_parameter(call: &Call, name: u64, offset: i32, bytes: &[u8]) -> Result {
    let start = usize::try_from(offset).or(Err(Error::InvalidValue))?;
    require(start + bytes.len() <= MOST_PARAMETER_BYTES)?;
    with_stage(call, name, |stage| {
        stage.parameters.resize(MOST_PARAMETER_BYTES, 0);
        stage.parameters[start..][..bytes.len()].copy_from_slice(bytes);
    })
}

pub fn cuParamSeti(call: &Call, name: u64, offset: i32, value: u32) -> Result {
    set_parameter(call, name, offset, &value.to_ne_bytes())
}

pub fn cuParamSetf(call: &Call, name: u64, offset: i32, value: f32) -> Result {
    set_parameter(call, name, offset, &value.to_ne_bytes())
}

pub fn cuParamSetv(call: &Call, name: u64, offset: i32, data: u64, bytes: u32) -> Result {
    set_parameter(call, name, offset, call.pointer(data).bytes(bytes as usize)?)
}

pub fn cuLaunchGridAsync(call: &Call, name: u64, width: i32, height: i32, stream: u64) -> Result {
    let Stage { block: [x, y, z], shared_bytes, mut parameters, parameter_bytes } =
        with_stage(call, name, |stage| stage.clone())?;
    parameters.resize(MOST_PARAMETER_BYTES, 0);
    let extra = [
        CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT.into(),
        parameters.as_ptr() as u64,
        CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT.into(),
        &raw const parameter_bytes as u64,
        CU_LAUNCH_PARAM_END_AS_INT.into(),
    ];
    let (width, height, extra) = (width as u32, height as u32, call.pointer(extra.as_ptr() as u64));
    cuLaunchKernel(call, name, width, height, 1, x, y, z, shared_bytes, stream, Ptr::NULL, extra)
}

pub fn cuLaunchGrid(call: &Call, name: u64, width: i32, height: i32) -> Result {
    cuLaunchGridAsync(call, name, width, height, 0)
}

pub fn cuLaunch(call: &Call, name: u64) -> Result {
    cuLaunchGrid(call, name, 1, 1)
}
