//! Allocating, registering and freeing linear memory, and finding variables.

use anywarp_abi::*;
use anywarp_device::MemoryKind;
use anywarp_runtime::memory::{Allocation, PITCH_ALIGNMENT, Residence};

use crate::call::Call;

pub use self::{
    cudaFree as cuMemFree_v2, cudaFreeHost as cuMemFreeHost, cudaHostAlloc as cuMemHostAlloc,
    cudaHostGetDevicePointer as cuMemHostGetDevicePointer_v2,
    cudaHostGetFlags as cuMemHostGetFlags, cudaHostRegister as cuMemHostRegister_v2,
    cudaHostUnregister as cuMemHostUnregister, cudaMallocHost as cuMemAllocHost_v2,
    cudaMemGetInfo as cuMemGetInfo_v2,
};

fn allocate(call: &Call, out: Ptr<u64>, bytes: u64, kind: MemoryKind, flags: u32) -> Result {
    let context = call.context()?;
    out.write(0)?;
    out.write(context.allocate(bytes, kind, flags)?)
}

pub fn cudaMalloc(call: &Call, out: Ptr<u64>, bytes: u64) -> Result {
    allocate(call, out, bytes, MemoryKind::Device, 0)
}

pub fn cuMemAlloc_v2(call: &Call, out: Ptr<u64>, bytes: u64) -> Result {
    cudaMalloc(call, out, bytes).and(require(bytes > 0))
}

pub fn cudaMallocManaged(call: &Call, out: Ptr<u64>, bytes: u64, flags: u32) -> Result {
    require([cudaMemAttachGlobal, cudaMemAttachHost].contains(&flags))?;
    allocate(call, out, bytes, MemoryKind::Managed, flags)
}

pub fn cuMemAllocManaged(call: &Call, out: Ptr<u64>, bytes: u64, flags: u32) -> Result {
    cudaMallocManaged(call, out, bytes, flags).and(require(bytes > 0))
}

pub fn cudaHostAlloc(call: &Call, out: Ptr<u64>, bytes: u64, flags: u32) -> Result {
    require(flags < 2 * cudaHostAllocWriteCombined)?;
    allocate(call, out, bytes, MemoryKind::Pinned, flags)
}

pub fn cudaMallocHost(call: &Call, out: Ptr<u64>, bytes: u64) -> Result {
    cudaHostAlloc(call, out, bytes, cudaHostAllocDefault)
}

fn pitch_for(width: u64) -> Result<u64> {
    width.checked_next_multiple_of(PITCH_ALIGNMENT).ok_or(Error::MemoryAllocation)
}

pub fn cudaMallocPitch(
    call: &Call,
    out: Ptr<u64>,
    pitch: Ptr<u64>,
    width: u64,
    height: u64,
) -> Result {
    pitch.write(pitch_for(width)?)?;
    cudaMalloc(call, out, pitch_for(width)?.saturating_mul(height))
}

pub fn cuMemAllocPitch_v2(
    call: &Call,
    out: Ptr<u64>,
    pitch: Ptr<u64>,
    width: u64,
    height: u64,
    element: u32,
) -> Result {
    require([4, 8, 16].contains(&element) && width > 0 && height > 0)?;
    cudaMallocPitch(call, out, pitch, width, height)
}

pub fn cudaMalloc3D(call: &Call, out: Ptr<cudaPitchedPtr>, extent: cudaExtent) -> Result {
    let (context, pitch) = (call.context()?, pitch_for(extent.width)?);
    let bytes = pitch.saturating_mul(extent.height).saturating_mul(extent.depth);
    let ptr = out.required().and_then(|_| context.allocate(bytes, MemoryKind::Device, 0))?;
    out.write(cudaPitchedPtr { ptr, pitch, xsize: extent.width, ysize: extent.height })
}

pub fn cudaFree(call: &Call, address: u64) -> Result {
    let runtime = call.runtime_for_release()?;
    if address == 0 { Ok(()) } else { runtime.free(address) }
}

pub fn cudaFreeHost(call: &Call, address: u64) -> Result {
    let runtime = call.runtime_for_release()?;
    if address == 0 { Ok(()) } else { runtime.free_pinned(address) }
}

pub fn cudaHostRegister(call: &Call, address: u64, bytes: u64, flags: u32) -> Result {
    require(flags < 2 * cudaHostRegisterReadOnly)?;
    call.context()?.register(address, bytes, flags)
}

pub fn cudaHostUnregister(call: &Call, address: u64) -> Result {
    require(address != 0)?;
    call.runtime_for_release()?.unregister(address)
}

fn reachable_by_both(call: &Call, address: u64) -> Result<Allocation> {
    let allocation = call.context()?.runtime.allocation(address);
    allocation.filter(|it| it.residence != Residence::Device).ok_or(Error::InvalidValue)
}

pub fn cudaHostGetDevicePointer(call: &Call, out: Ptr<u64>, address: u64, flags: u32) -> Result {
    let allocation = reachable_by_both(call, address)?;
    require(flags == 0)?;
    out.write(allocation.device_address(address)?)
}

pub fn cudaHostGetFlags(call: &Call, flags: Ptr<u32>, address: u64) -> Result {
    flags.write(reachable_by_both(call, address)?.flags | cudaHostAllocMapped)
}

pub fn cudaMemGetInfo(call: &Call, free: Ptr<u64>, total: Ptr<u64>) -> Result {
    let device = call.context()?.device;
    free.write_if_wanted(device.memory().available());
    total.write_if_wanted(device.info.memory_bytes);
    Ok(())
}

pub fn cuMemGetAddressRange_v2(
    call: &Call,
    base: Ptr<u64>,
    bytes: Ptr<u64>,
    address: u64,
) -> Result {
    let range = call.context()?.runtime.allocation(address).ok_or(Error::SymbolNotFound)?.range;
    base.write_if_wanted(range.start);
    bytes.write_if_wanted(range.end - range.start);
    Ok(())
}

pub fn cudaGetSymbolAddress(call: &Call, address: Ptr<u64>, symbol: u64) -> Result {
    address.write(call.context()?.symbol(symbol)?.start)
}

pub fn cudaGetSymbolSize(call: &Call, bytes: Ptr<u64>, symbol: u64) -> Result {
    let range = call.context()?.symbol(symbol)?;
    bytes.write(range.end - range.start)
}
