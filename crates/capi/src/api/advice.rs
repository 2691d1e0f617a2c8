//! Advice about managed memory.

use anywarp_abi::*;
use anywarp_runtime::memory::{Hint, Residence};

use crate::call::Call;

pub use self::{
    cudaMemRangeGetAttribute as cuMemRangeGetAttribute,
    cudaMemRangeGetAttributes as cuMemRangeGetAttributes,
    cudaStreamAttachMemAsync as cuStreamAttachMemAsync,
};

/// A location as a device's ordinal or `cudaCpuDeviceId`.
fn ordinal(location_type: u32, id: i32) -> i32 {
    match location_type {
        cudaMemLocationTypeDevice if id >= 0 => id,
        cudaMemLocationTypeHost..=cudaMemLocationTypeHostNumaCurrent => cudaCpuDeviceId,
        _ => cudaInvalidDeviceId,
    }
}

fn checked(call: &Call, device: i32) -> Result<i32> {
    if device == cudaCpuDeviceId { Ok(device) } else { Ok(call.device(device)?.ordinal) }
}

pub fn cuMemAdvise(call: &Call, address: u64, bytes: u64, advice: u32, device: i32) -> Result {
    let runtime = call.context()?.runtime;
    let (hint, value) = match advice {
        cudaMemAdviseSetReadMostly => (Hint::ReadMostly, Some(0)),
        cudaMemAdviseUnsetReadMostly => (Hint::ReadMostly, None),
        cudaMemAdviseSetPreferredLocation => {
            (Hint::PreferredLocation, Some(checked(call, device)?))
        }
        cudaMemAdviseUnsetPreferredLocation => (Hint::PreferredLocation, None),
        cudaMemAdviseSetAccessedBy => (Hint::AccessedBy(checked(call, device)?), Some(device)),
        cudaMemAdviseUnsetAccessedBy => (Hint::AccessedBy(checked(call, device)?), None),
        _ => return Err(Error::InvalidValue),
    };
    runtime.advise(address, bytes, hint, value)
}

pub fn cudaMemAdvise(
    call: &Call,
    address: u64,
    bytes: u64,
    advice: u32,
    at: cudaMemLocation,
) -> Result {
    cuMemAdvise(call, address, bytes, advice, ordinal(at.r#type, at.id))
}

pub fn cuMemAdvise_v2(
    call: &Call,
    address: u64,
    bytes: u64,
    advice: u32,
    at: CUmemLocation,
) -> Result {
    cuMemAdvise(call, address, bytes, advice, ordinal(at.r#type, at.id))
}

pub fn cuMemPrefetchAsync(
    call: &Call,
    address: u64,
    bytes: u64,
    device: i32,
    stream: u64,
) -> Result {
    call.stream(stream)?.prefetch(address, bytes, checked(call, device)?)
}

pub fn cudaMemPrefetchAsync(
    call: &Call,
    address: u64,
    bytes: u64,
    to: cudaMemLocation,
    flags: u32,
    stream: u64,
) -> Result {
    require(flags == 0)?;
    cuMemPrefetchAsync(call, address, bytes, ordinal(to.r#type, to.id), stream)
}

pub fn cuMemPrefetchAsync_v2(
    call: &Call,
    address: u64,
    bytes: u64,
    to: CUmemLocation,
    flags: u32,
    stream: u64,
) -> Result {
    require(flags == 0)?;
    cuMemPrefetchAsync(call, address, bytes, ordinal(to.r#type, to.id), stream)
}

/// The host and all streams may use managed memory at any time, so attaching changes nothing.
pub fn cudaStreamAttachMemAsync(
    call: &Call,
    stream: u64,
    address: u64,
    _bytes: u64,
    flags: u32,
) -> Result {
    let allocation = call.stream(stream)?.context.runtime.allocation(address);
    require([cudaMemAttachGlobal, cudaMemAttachHost, cudaMemAttachSingle].contains(&flags))?;
    require(allocation.is_some_and(|it| it.residence == Residence::Managed))
}

pub fn cudaMemRangeGetAttribute(
    call: &Call,
    out: u64,
    size: u64,
    attribute: u32,
    address: u64,
    bytes: u64,
) -> Result {
    let runtime = call.context()?.runtime;
    let advice = |hint| runtime.advice(address, bytes, hint);
    let out = call.pointer::<i32>(out);
    if attribute == cudaMemRangeAttributeAccessedBy {
        require(size > 0 && size.is_multiple_of(4))?;
        let devices = (0..runtime.devices().len() as i32).chain([cudaCpuDeviceId]);
        let users = devices.map(|it| advice(Hint::AccessedBy(it))).collect::<Result<Vec<_>>>()?;
        let padded = users.into_iter().flatten().chain(std::iter::repeat(cudaInvalidDeviceId));
        return out.write_all(padded.take(size as usize / 4));
    }
    require(size == 4)?;
    let id = |hint| advice(hint).map(|device| device.unwrap_or(cudaInvalidDeviceId));
    let location_type = |hint| {
        id(hint).map(|device| match device {
            cudaInvalidDeviceId => cudaMemLocationTypeInvalid as i32,
            cudaCpuDeviceId => cudaMemLocationTypeHost as i32,
            _ => cudaMemLocationTypeDevice as i32,
        })
    };
    out.write(match attribute {
        cudaMemRangeAttributeReadMostly => advice(Hint::ReadMostly)?.is_some().into(),
        cudaMemRangeAttributePreferredLocation | cudaMemRangeAttributePreferredLocationId => {
            id(Hint::PreferredLocation)?
        }
        cudaMemRangeAttributeLastPrefetchLocation | cudaMemRangeAttributeLastPrefetchLocationId => {
            id(Hint::LastPrefetch)?
        }
        cudaMemRangeAttributePreferredLocationType => location_type(Hint::PreferredLocation)?,
        cudaMemRangeAttributeLastPrefetchLocationType => location_type(Hint::LastPrefetch)?,
        _ => return Err(Error::InvalidValue),
    })
}

pub fn cudaMemRangeGetAttributes(
    call: &Call,
    outs: Ptr<u64>,
    sizes: Ptr<u64>,
    attributes: Ptr<u32>,
    count: u64,
    address: u64,
    bytes: u64,
) -> Result {
    attributes.read_all(count)?.into_iter().enumerate().try_for_each(|(index, attribute)| {
        let (out, size) = (outs.element(index).read()?, sizes.element(index).read()?);
        cudaMemRangeGetAttribute(call, out, size, attribute, address, bytes)
    })
}
