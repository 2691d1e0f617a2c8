//! Kernels: their names, parameters and attributes.

use anywarp_abi::*;
use anywarp_runtime::module::{Function, Library};

use crate::call::{Api, Call};

pub use self::{
    cudaFuncGetName as cuFuncGetName, cudaFuncGetParamInfo as cuFuncGetParamInfo,
    cudaFuncSetAttribute as cuFuncSetAttribute, cudaFuncSetCacheConfig as cuFuncSetCacheConfig,
    cudaFuncSetSharedMemConfig as cuFuncSetSharedMemConfig,
    cudaGetFuncBySymbol as cuKernelGetFunction,
};

/// The kernel that a host stub, a `CUkernel` or a `CUfunction` names in the current context.
#[inline]
pub(super) fn function(call: &Call, name: u64) -> Result<Function> {
    let context = call.context()?;
    require(name != 0).or(Err(Error::InvalidDeviceFunction))?;
    context.function(name)
}

/// Like [`function`], where the driver API takes nothing but a `CUfunction`.
fn strict_function(call: &Call, name: u64) -> Result<Function> {
    if call.api == Api::Driver { call.runtime()?.function(name) } else { function(call, name) }
}

/// A `CUkernel` on a device: in the current context if that is there, else in the primary one.
fn kernel_on(call: &Call, kernel: u64, device: i32) -> Result<Function> {
    let current = call.thread.contexts.top().filter(|it| it.device.ordinal == device);
    current.map_or_else(|| call.primary(device), Ok)?.function(kernel)
}

pub fn cudaGetFuncBySymbol(call: &Call, out: Ptr<u64>, name: u64) -> Result {
    out.write(function(call, name)?.handle())
}

pub fn cudaGetKernel(call: &Call, out: Ptr<u64>, stub: u64) -> Result {
    let function = function(call, stub)?;
    out.write(function.module.library.kernel_handle(function.index))
}

pub fn cuFuncGetModule(call: &Call, out: Ptr<u64>, name: u64) -> Result {
    out.write(strict_function(call, name)?.module.handle)
}

pub fn cuKernelGetLibrary(call: &Call, out: Ptr<u64>, kernel: u64) -> Result {
    out.write(call.runtime()?.kernel(kernel)?.0.handle)
}

fn write_name(call: &Call, library: &Library, index: usize, out: Ptr<Ptr<u8>>) -> Result {
    out.write(call.pointer(library.kernel_name(index).as_ptr() as u64))
}

pub fn cudaFuncGetName(call: &Call, out: Ptr<Ptr<u8>>, name: u64) -> Result {
    let function = function(call, name)?;
    write_name(call, &function.module.library, function.index, out)
}

pub fn cuKernelGetName(call: &Call, out: Ptr<Ptr<u8>>, kernel: u64) -> Result {
    let (library, index) = call.runtime()?.kernel(kernel)?;
    write_name(call, &library, index, out)
}

fn write_param(
    library: &Library,
    kernel: usize,
    param: u64,
    offset: Ptr<u64>,
    size: Ptr<u64>,
) -> Result {
    let param = library.kernels()[kernel].params.get(param as usize).ok_or(Error::InvalidValue)?;
    size.write_if_wanted(param.size.into());
    offset.write(param.offset.into())
}

pub fn cudaFuncGetParamInfo(
    call: &Call,
    name: u64,
    param: u64,
    offset: Ptr<u64>,
    size: Ptr<u64>,
) -> Result {
    let function = function(call, name)?;
    write_param(&function.module.library, function.index, param, offset, size)
}

pub fn cuKernelGetParamInfo(
    call: &Call,
    kernel: u64,
    param: u64,
    offset: Ptr<u64>,
    size: Ptr<u64>,
) -> Result {
    let (library, index) = call.runtime()?.kernel(kernel)?;
    write_param(&library, index, param, offset, size)
}

pub fn cuFuncIsLoaded(call: &Call, state: Ptr<u32>, name: u64) -> Result {
    state.write(strict_function(call, name)?.is_prepared().into())
}

pub fn cuFuncLoad(call: &Call, name: u64) -> Result {
    strict_function(call, name)?.prepare()
}

pub fn cudaFuncGetAttributes(call: &Call, out: Ptr<cudaFuncAttributes>, name: u64) -> Result {
    let function = function(call, name)?;
    let get = |attribute| function.attribute(attribute);
    out.write(cudaFuncAttributes {
        sharedSizeBytes: get(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as u64,
        constSizeBytes: get(CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES)? as u64,
        localSizeBytes: get(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)? as u64,
        maxThreadsPerBlock: get(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
        numRegs: get(CU_FUNC_ATTRIBUTE_NUM_REGS)?,
        ptxVersion: get(CU_FUNC_ATTRIBUTE_PTX_VERSION)?,
        binaryVersion: get(CU_FUNC_ATTRIBUTE_BINARY_VERSION)?,
        maxDynamicSharedSizeBytes: get(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)?,
        preferredShmemCarveout: get(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)?,
        ..Default::default()
    })
}

pub fn cuFuncGetAttribute(call: &Call, value: Ptr<i32>, attribute: u32, name: u64) -> Result {
    value.write(strict_function(call, name)?.attribute(attribute)?)
}

pub fn cuKernelGetAttribute(
    call: &Call,
    value: Ptr<i32>,
    attribute: u32,
    kernel: u64,
    device: i32,
) -> Result {
    value.write(kernel_on(call, kernel, device)?.attribute(attribute)?)
}

pub fn cudaFuncSetAttribute(call: &Call, name: u64, attribute: u32, value: i32) -> Result {
    strict_function(call, name)?.set_attribute(attribute, value)
}

pub fn cuKernelSetAttribute(
    call: &Call,
    attribute: u32,
    value: i32,
    kernel: u64,
    device: i32,
) -> Result {
    kernel_on(call, kernel, device)?.set_attribute(attribute, value)
}

pub fn cudaKernelSetAttributeForDevice(
    call: &Call,
    kernel: u64,
    attribute: u32,
    value: i32,
    device: i32,
) -> Result {
    cuKernelSetAttribute(call, attribute, value, kernel, device)
}

/// A preference that CUDA is free to ignore.
pub fn cudaFuncSetCacheConfig(call: &Call, name: u64, config: u32) -> Result {
    strict_function(call, name)?;
    require(config <= cudaFuncCachePreferEqual)
}

pub fn cuKernelSetCacheConfig(call: &Call, kernel: u64, config: u32, device: i32) -> Result {
    cudaFuncSetCacheConfig(call, kernel_on(call, kernel, device)?.handle(), config)
}

/// The bank size is fixed, and setting it does nothing.
pub fn cudaFuncSetSharedMemConfig(call: &Call, name: u64, config: u32) -> Result {
    strict_function(call, name)?;
    require(config <= cudaSharedMemBankSizeEightByte)
}
