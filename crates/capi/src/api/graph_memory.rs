//! The memory that graphs' allocation nodes hold on a device.

use anywarp_abi::*;

use crate::call::Call;

pub use self::{
    cudaDeviceGetGraphMemAttribute as cuDeviceGetGraphMemAttribute,
    cudaDeviceGraphMemTrim as cuDeviceGraphMemTrim,
    cudaDeviceSetGraphMemAttribute as cuDeviceSetGraphMemAttribute,
};

pub fn cudaDeviceGetGraphMemAttribute(
    call: &Call,
    device: i32,
    attribute: u32,
    out: u64,
) -> Result {
    let usage = call.device(device)?.graph_memory();
    call.pointer(out).write(match attribute {
        cudaGraphMemAttrUsedMemCurrent | cudaGraphMemAttrReservedMemCurrent => usage.current(),
        cudaGraphMemAttrUsedMemHigh | cudaGraphMemAttrReservedMemHigh => usage.high(),
        _ => return Err(Error::InvalidValue),
    })
}

pub fn cudaDeviceSetGraphMemAttribute(
    call: &Call,
    device: i32,
    attribute: u32,
    value: u64,
) -> Result {
    require([cudaGraphMemAttrUsedMemHigh, cudaGraphMemAttrReservedMemHigh].contains(&attribute))?;
    require(call.pointer::<u64>(value).read()? == 0)?;
    call.device(device).map(|device| device.graph_memory().reset_high())
}

/// A node's memory goes with its graph, so none is kept spare.
pub fn cudaDeviceGraphMemTrim(call: &Call, device: i32) -> Result {
    call.device(device).map(drop)
}
