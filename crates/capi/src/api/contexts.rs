//! Contexts, and the settings that the runtime API calls a device's.

use std::sync::atomic::Ordering;

use anywarp_abi::*;
use anywarp_runtime::stream::PRIORITIES;
use anywarp_runtime::{Context, unsupported};

use crate::call::Call;

/// What every context since CUDA 3.2 reports.
const CONTEXT_API_VERSION: u32 = 3020;

pub use self::{
    cuCtxDestroy_v2 as cuCtxDetach, cudaCtxResetPersistingL2Cache as cuCtxResetPersistingL2Cache,
    cudaDeviceGetCacheConfig as cuCtxGetCacheConfig,
    cudaDeviceGetCacheConfig as cudaThreadGetCacheConfig, cudaDeviceGetLimit as cuCtxGetLimit,
    cudaDeviceGetLimit as cudaThreadGetLimit,
    cudaDeviceGetSharedMemConfig as cuCtxGetSharedMemConfig,
    cudaDeviceGetStreamPriorityRange as cuCtxGetStreamPriorityRange,
    cudaDeviceSetCacheConfig as cuCtxSetCacheConfig,
    cudaDeviceSetCacheConfig as cudaThreadSetCacheConfig, cudaDeviceSetLimit as cuCtxSetLimit,
    cudaDeviceSetLimit as cudaThreadSetLimit,
    cudaDeviceSetSharedMemConfig as cuCtxSetSharedMemConfig,
    cudaDeviceSynchronize as cuCtxSynchronize, cudaDeviceSynchronize as cudaThreadSynchronize,
    cudaGetDeviceFlags as cuCtxGetFlags, cudaSetDeviceFlags as cuCtxSetFlags,
};

pub fn cudaDeviceSynchronize(call: &Call) -> Result {
    call.context()?.synchronize()
}

pub fn cuCtxSynchronize_v2(call: &Call, context: u64) -> Result {
    call.context_or_current(context)?.synchronize()
}

fn check_flags(flags: u32) -> Result {
    require(flags <= cudaDeviceMask && (flags & cudaDeviceScheduleMask).count_ones() <= 1)
}

fn set_flags(context: &Context, flags: u32) -> Result {
    check_flags(flags).map(|()| context.flags.store(flags, Ordering::Relaxed))
}

pub fn cuCtxCreate_v2(call: &Call, out: Ptr<u64>, flags: u32, device: i32) -> Result {
    let device = call.device(device)?;
    check_flags(flags).and(out.required())?;
    let context = Context::new(call.runtime()?, device);
    call.thread.contexts.push(context);
    set_flags(context, flags).and(out.write(context.handle))
}

pub fn cuCtxCreate_v3(
    call: &Call,
    out: Ptr<u64>,
    _affinities: Ptr<CUexecAffinityParam>,
    count: i32,
    flags: u32,
    device: i32,
) -> Result {
    require(count == 0).or(Err(Error::UnsupportedExecAffinity))?;
    cuCtxCreate_v2(call, out, flags, device)
}

pub fn cuCtxCreate_v4(
    call: &Call,
    out: Ptr<u64>,
    params: Ptr<CUctxCreateParams>,
    flags: u32,
    device: i32,
) -> Result {
    let params = params.read().unwrap_or_default();
    if !params.cigParams.is_null() {
        return Err(unsupported("a context that shares a graphics queue"));
    }
    cuCtxCreate_v3(
        call,
        out,
        params.execAffinityParams,
        params.numExecAffinityParams,
        flags,
        device,
    )
}

fn named(call: &Call, handle: u64) -> Result<&'static Context> {
    let runtime = call.runtime()?;
    require(handle != 0)?;
    runtime.context(handle)
}

pub fn cuCtxDestroy_v2(call: &Call, handle: u64) -> Result {
    named(call, handle)?.destroy()?;
    if call.thread.contexts.top().is_some_and(|current| current.handle == handle) {
        call.thread.contexts.pop();
    }
    Ok(())
}

pub fn cuCtxPushCurrent_v2(call: &Call, context: u64) -> Result {
    named(call, context).map(|context| call.thread.contexts.push(context))
}

pub fn cuCtxPopCurrent_v2(call: &Call, out: Ptr<u64>) -> Result {
    out.write_if_wanted(call.current()?.handle);
    cuCtxSetCurrent(call, 0)
}

pub fn cuCtxSetCurrent(call: &Call, context: u64) -> Result {
    call.runtime()?;
    match context {
        0 => _ = call.thread.contexts.pop(),
        _ => call.thread.contexts.replace_top(named(call, context)?),
    }
    Ok(())
}

pub fn cuCtxGetCurrent(call: &Call, out: Ptr<u64>) -> Result {
    call.runtime()?;
    out.write(call.thread.contexts.top().map_or(0, |context| context.handle))
}

pub fn cuCtxGetDevice_v2(call: &Call, device: Ptr<i32>, context: u64) -> Result {
    device.write(call.context_or_current(context)?.device.ordinal)
}

pub fn cuCtxGetId(call: &Call, context: u64, id: Ptr<u64>) -> Result {
    id.write(call.context_or_current(context)?.id.load(Ordering::Relaxed))
}

pub fn cuCtxGetApiVersion(call: &Call, context: u64, version: Ptr<u32>) -> Result {
    call.context_or_current(context)?;
    version.write(CONTEXT_API_VERSION)
}

pub fn cuDevicePrimaryCtxRetain(call: &Call, out: Ptr<u64>, device: i32) -> Result {
    let context = call.primary(device)?;
    out.write(context.handle).map(|()| context.retain())
}

pub fn cuDevicePrimaryCtxRelease_v2(call: &Call, device: i32) -> Result {
    call.primary(device)?.release()
}

pub fn cuDevicePrimaryCtxReset_v2(call: &Call, device: i32) -> Result {
    call.primary(device).map(Context::reset)
}

pub fn cuDevicePrimaryCtxSetFlags_v2(call: &Call, device: i32, flags: u32) -> Result {
    set_flags(call.primary(device)?, flags)
}

pub fn cuDevicePrimaryCtxGetState(
    call: &Call,
    device: i32,
    flags: Ptr<u32>,
    active: Ptr<i32>,
) -> Result {
    let context = call.primary(device)?;
    flags.write(context.flags.load(Ordering::Relaxed))?;
    active.write(context.is_active().into())
}

pub fn cudaSetDeviceFlags(call: &Call, flags: u32) -> Result {
    set_flags(call.current()?, flags)
}

/// Host memory can always be mapped.
pub fn cudaGetDeviceFlags(call: &Call, flags: Ptr<u32>) -> Result {
    flags.write(call.current()?.flags.load(Ordering::Relaxed) | cudaDeviceMapHost)
}

pub fn cudaDeviceGetLimit(call: &Call, value: Ptr<u64>, limit: u32) -> Result {
    value.write(call.context()?.limit(limit)?)
}

pub fn cudaDeviceSetLimit(call: &Call, limit: u32, value: u64) -> Result {
    call.context()?.set_limit(limit, value)
}

pub fn cudaDeviceGetCacheConfig(call: &Call, config: Ptr<u32>) -> Result {
    config.write(call.context()?.cache_config.load(Ordering::Relaxed))
}

pub fn cudaDeviceSetCacheConfig(call: &Call, config: u32) -> Result {
    require(config <= cudaFuncCachePreferEqual)?;
    call.context().map(|context| context.cache_config.store(config, Ordering::Relaxed))
}

/// The bank size is fixed, as on every GPU since Maxwell, and setting it does nothing.
pub fn cudaDeviceGetSharedMemConfig(call: &Call, config: Ptr<u32>) -> Result {
    call.context()?;
    config.write(cudaSharedMemBankSizeFourByte)
}

pub fn cudaDeviceSetSharedMemConfig(call: &Call, config: u32) -> Result {
    call.context()?;
    require(config <= cudaSharedMemBankSizeEightByte)
}

/// No cache line is ever made to persist.
pub fn cudaCtxResetPersistingL2Cache(call: &Call) -> Result {
    call.context().map(drop)
}

pub fn cudaDeviceGetStreamPriorityRange(
    call: &Call,
    least: Ptr<i32>,
    greatest: Ptr<i32>,
) -> Result {
    call.context()?;
    least.write_if_wanted(PRIORITIES.0);
    greatest.write_if_wanted(PRIORITIES.1);
    Ok(())
}

pub fn cudaDeviceEnablePeerAccess(call: &Call, peer: i32, flags: u32) -> Result {
    cuCtxEnablePeerAccess(call, call.primary(peer)?.handle, flags)
}

pub fn cudaDeviceDisablePeerAccess(call: &Call, peer: i32) -> Result {
    cuCtxDisablePeerAccess(call, call.primary(peer)?.handle)
}

pub fn cuCtxEnablePeerAccess(call: &Call, peer: u64, flags: u32) -> Result {
    require(flags == 0)?;
    call.context()?.enable_peer(call.runtime()?.context(peer)?)
}

pub fn cuCtxDisablePeerAccess(call: &Call, peer: u64) -> Result {
    call.context()?.disable_peer(call.runtime()?.context(peer)?)
}
