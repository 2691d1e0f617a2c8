//! What an address is.

use anywarp_abi::*;
use anywarp_runtime::memory::{Allocation, Origin, Residence};

use crate::call::Call;

pub fn cudaPointerGetAttributes(
    call: &Call,
    out: Ptr<cudaPointerAttributes>,
    address: u64,
) -> Result {
    let allocation = call.runtime()?.allocation(address);
    let residence = allocation.as_ref().map_or(Residence::Pageable, |it| it.residence);
    let device_address = allocation.as_ref().map_or(Ok(0), |it| it.device_address(address))?;
    out.write(cudaPointerAttributes {
        r#type: match residence {
            Residence::Pageable => cudaMemoryTypeUnregistered,
            Residence::Pinned => cudaMemoryTypeHost,
            Residence::Device => cudaMemoryTypeDevice,
            Residence::Managed => cudaMemoryTypeManaged,
        },
        device: allocation.map_or(cudaInvalidDeviceId, |it| it.context.device.ordinal),
        devicePointer: device_address,
        hostPointer: if residence == Residence::Device { 0 } else { address },
        ..Default::default()
    })
}

/// The size of an attribute's value.
fn size_of_attribute(attribute: u32) -> Result<usize> {
    Ok(match attribute {
        // Callers take these as a `bool` or a zeroed `int`.
        CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE
        | CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE
        | CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE
        | CU_POINTER_ATTRIBUTE_MAPPED => 1,
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE
        | CU_POINTER_ATTRIBUTE_SYNC_MEMOPS
        | CU_POINTER_ATTRIBUTE_IS_MANAGED
        | CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
        | CU_POINTER_ATTRIBUTE_ACCESS_FLAGS => 4,
        CU_POINTER_ATTRIBUTE_P2P_TOKENS => return Err(Error::InvalidValue),
        CU_POINTER_ATTRIBUTE_CONTEXT..=CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID => 8,
        _ => return Err(Error::InvalidValue),
    })
}

fn attribute_of(allocation: &Allocation, attribute: u32, address: u64) -> Option<u64> {
    let Allocation { range, residence, context, .. } = allocation;
    Some(match attribute {
        CU_POINTER_ATTRIBUTE_CONTEXT => context.handle,
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE if *residence == Residence::Pinned => {
            CU_MEMORYTYPE_HOST.into()
        }
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE => CU_MEMORYTYPE_DEVICE.into(),
        CU_POINTER_ATTRIBUTE_HOST_POINTER if *residence == Residence::Device => return None,
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER => allocation.device_address(address).ok()?,
        CU_POINTER_ATTRIBUTE_HOST_POINTER => address,
        CU_POINTER_ATTRIBUTE_BUFFER_ID | CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID => allocation.id,
        CU_POINTER_ATTRIBUTE_IS_MANAGED => (*residence == Residence::Managed).into(),
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL => context.device.ordinal as u64,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR | CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR => {
            range.start
        }
        CU_POINTER_ATTRIBUTE_RANGE_SIZE | CU_POINTER_ATTRIBUTE_MAPPING_SIZE => {
            range.end - range.start
        }
        CU_POINTER_ATTRIBUTE_MAPPED => 1,
        CU_POINTER_ATTRIBUTE_ACCESS_FLAGS => CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE.into(),
        CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => match &allocation.origin {
            Origin::Pool(pool) => pool.handle,
            _ => 0,
        },
        _ => 0,
    })
}

fn write_attribute(call: &Call, out: u64, attribute: u32, value: u64) -> Result {
    call.pointer(out).write_all(value.to_le_bytes().into_iter().take(size_of_attribute(attribute)?))
}

pub fn cuPointerGetAttribute(call: &Call, out: u64, attribute: u32, address: u64) -> Result {
    let allocation = call.runtime()?.allocation(address);
    let value = allocation.and_then(|it| attribute_of(&it, attribute, address));
    write_attribute(call, out, attribute, value.ok_or(Error::InvalidValue)?)
}

/// Unlike [`cuPointerGetAttribute`], it gives defaults for what an address lacks.
pub fn cuPointerGetAttributes(
    call: &Call,
    count: u32,
    attributes: Ptr<u32>,
    outs: Ptr<u64>,
    address: u64,
) -> Result {
    let allocation = call.runtime()?.allocation(address);
    attributes.read_all(count)?.into_iter().zip(outs.read_all(count)?).try_for_each(
        |(attribute, out)| {
            let default = if attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL {
                CU_DEVICE_INVALID
            } else {
                0
            };
            let value = allocation.as_ref().and_then(|it| attribute_of(it, attribute, address));
            write_attribute(call, out, attribute, value.unwrap_or(default as u64))
        },
    )
}
