//! NVML: the list of devices and their memory. A handle is a device's ordinal plus one.

use anywarp_abi::*;
use anywarp_runtime::{CUDA_VERSION, Device};

use super::cuDeviceComputeCapability;
use crate::call::Call;
use crate::process;

/// The first driver that has CUDA 13.0; programs compare with it.
const DRIVER_VERSION: &str = "580.0.0";

pub use self::nvmlSystemGetCudaDriverVersion as nvmlSystemGetCudaDriverVersion_v2;

fn device(call: &Call, handle: u64) -> Result<&'static Device> {
    let index = handle.wrapping_sub(1) as usize;
    call.runtime()?.devices().get(index).ok_or(Error::InvalidValue)
}

fn write_handle(out: Ptr<u64>, device: &Device) -> Result {
    out.write(device.ordinal as u64 + 1)
}

fn write_whole(out: Ptr<u8>, capacity: u32, text: &str) -> Result {
    out.required()?;
    require(text.len() < capacity as usize).or(Err(Error::MemoryValueTooLarge))?;
    out.write_text(text, capacity.into()).map(drop)
}

fn uuid_text(device: &Device) -> String {
    let hex = format!("{:032x}", u128::from_be_bytes(device.uuid()));
    format!("GPU-{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
}

pub fn nvmlErrorString(_: &Call, code: u32) -> Ptr<u8> {
    Ptr::to_text(ErrorText::find(NVML_ERRORS, code).map_or(c"Unknown Error", |it| it.text))
}

pub fn nvmlInit_v2(_: &Call) -> Result {
    process::start_for_description().map(drop)
}

pub fn nvmlInitWithFlags(call: &Call, _flags: u32) -> Result {
    nvmlInit_v2(call)
}

/// The devices are the runtime's, and stay.
pub fn nvmlShutdown(call: &Call) -> Result {
    call.runtime().map(drop)
}

pub fn nvmlSystemGetCudaDriverVersion(_: &Call, version: Ptr<i32>) -> Result {
    version.write(CUDA_VERSION)
}

pub fn nvmlSystemGetDriverVersion(_: &Call, out: Ptr<u8>, capacity: u32) -> Result {
    write_whole(out, capacity, DRIVER_VERSION)
}

pub fn nvmlSystemGetNVMLVersion(_: &Call, out: Ptr<u8>, capacity: u32) -> Result {
    write_whole(out, capacity, &format!("{NVML_API_VERSION}.{DRIVER_VERSION}"))
}

pub fn nvmlDeviceGetCount_v2(call: &Call, count: Ptr<u32>) -> Result {
    count.write(call.runtime()?.devices().len() as u32)
}

pub fn nvmlDeviceGetHandleByIndex_v2(call: &Call, index: u32, out: Ptr<u64>) -> Result {
    write_handle(out, device(call, u64::from(index) + 1)?)
}

pub fn nvmlDeviceGetHandleByPciBusId_v2(call: &Call, id: Ptr<u8>, out: Ptr<u64>) -> Result {
    write_handle(out, call.runtime()?.device_by_pci_bus_id(&id.text()?)?)
}

pub fn nvmlDeviceGetHandleByUUID(call: &Call, uuid: Ptr<u8>, out: Ptr<u64>) -> Result {
    let uuid = uuid.text()?;
    let found = call.runtime()?.devices().iter().find(|device| uuid_text(device) == uuid);
    write_handle(out, found.ok_or(Error::InvalidDevice)?)
}

pub fn nvmlDeviceGetCudaComputeCapability(
    call: &Call,
    handle: u64,
    major: Ptr<i32>,
    minor: Ptr<i32>,
) -> Result {
    cuDeviceComputeCapability(call, major, minor, device(call, handle)?.ordinal)
}

pub fn nvmlDeviceGetBrand(call: &Call, handle: u64, brand: Ptr<u32>) -> Result {
    device(call, handle)?;
    brand.write(NVML_BRAND_UNKNOWN)
}

pub fn nvmlDeviceGetIndex(call: &Call, handle: u64, index: Ptr<u32>) -> Result {
    index.write(device(call, handle)?.ordinal as u32)
}

pub fn nvmlDeviceGetMemoryInfo(call: &Call, handle: u64, out: Ptr<nvmlMemory_t>) -> Result {
    let device = device(call, handle)?;
    let (total, free) = (device.info.memory_bytes, device.memory().available());
    out.write(nvmlMemory_t { total, free, used: total.saturating_sub(free) })
}

pub fn nvmlDeviceGetName(call: &Call, handle: u64, out: Ptr<u8>, capacity: u32) -> Result {
    write_whole(out, capacity, &device(call, handle)?.info.name)
}

pub fn nvmlDeviceGetUUID(call: &Call, handle: u64, out: Ptr<u8>, capacity: u32) -> Result {
    write_whole(out, capacity, &uuid_text(device(call, handle)?))
}

pub fn nvmlDeviceGetPciInfo_v3(call: &Call, handle: u64, out: Ptr<nvmlPciInfo_t>) -> Result {
    let device = device(call, handle)?;
    let mut info = nvmlPciInfo_t { bus: device.pci_bus() as u32, ..Default::default() };
    let (short, long) = (device.pci_bus_id(), format!("0000{}", device.pci_bus_id()));
    info.busIdLegacy[..short.len()].copy_from_slice(short.as_bytes());
    info.busId[..long.len()].copy_from_slice(long.as_bytes());
    out.write(info)
}
