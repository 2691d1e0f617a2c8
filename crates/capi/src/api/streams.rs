//! Streams: their life, attributes, synchronisation and callbacks.

use anywarp_abi::*;
use anywarp_runtime::stream::Stream;
use anywarp_runtime::work::Work;

use crate::call::Call;

pub use self::{
    cudaLaunchHostFunc as cuLaunchHostFunc, cudaStreamAddCallback as cuStreamAddCallback,
    cudaStreamCopyAttributes as cuStreamCopyAttributes,
    cudaStreamCreateWithFlags as cuStreamCreate,
    cudaStreamCreateWithPriority as cuStreamCreateWithPriority,
    cudaStreamDestroy as cuStreamDestroy_v2, cudaStreamGetDevice as cuStreamGetDevice,
    cudaStreamGetFlags as cuStreamGetFlags, cudaStreamGetId as cuStreamGetId,
    cudaStreamGetPriority as cuStreamGetPriority, cudaStreamQuery as cuStreamQuery,
    cudaStreamSynchronize as cuStreamSynchronize,
};

pub fn cudaStreamCreateWithPriority(
    call: &Call,
    out: Ptr<u64>,
    flags: u32,
    priority: i32,
) -> Result {
    let context = call.context()?;
    out.required()?.write(Stream::create(context, flags, priority)?.handle)
}

pub fn cudaStreamCreateWithFlags(call: &Call, out: Ptr<u64>, flags: u32) -> Result {
    cudaStreamCreateWithPriority(call, out, flags, 0)
}

pub fn cudaStreamCreate(call: &Call, out: Ptr<u64>) -> Result {
    cudaStreamCreateWithFlags(call, out, cudaStreamDefault)
}

pub fn cudaStreamDestroy(call: &Call, stream: u64) -> Result {
    call.runtime()?.objects.streams.get(stream)?.destroy()
}

pub fn cudaStreamSynchronize(call: &Call, stream: u64) -> Result {
    call.stream(stream)?.synchronize()
}

pub fn cudaStreamQuery(call: &Call, stream: u64) -> Result {
    call.stream(stream)?.query()
}

pub fn cudaStreamGetFlags(call: &Call, stream: u64, flags: Ptr<u32>) -> Result {
    flags.write(call.any_stream(stream)?.flags())
}

pub fn cudaStreamGetPriority(call: &Call, stream: u64, priority: Ptr<i32>) -> Result {
    priority.write(call.any_stream(stream)?.priority)
}

pub fn cudaStreamGetId(call: &Call, stream: u64, id: Ptr<u64>) -> Result {
    id.write(call.any_stream(stream)?.handle)
}

pub fn cudaStreamGetDevice(call: &Call, stream: u64, device: Ptr<i32>) -> Result {
    device.write(call.any_stream(stream)?.context.device.ordinal)
}

pub fn cuStreamGetCtx(call: &Call, stream: u64, context: Ptr<u64>) -> Result {
    context.write(call.any_stream(stream)?.context.handle)
}

pub fn cuStreamGetCtx_v2(call: &Call, stream: u64, context: Ptr<u64>, green: Ptr<u64>) -> Result {
    green.write_if_wanted(0);
    cuStreamGetCtx(call, stream, context)
}

fn check_attribute(id: u32) -> Result {
    let priority_and_domains = cudaLaunchAttributePriority..=cudaLaunchAttributeMemSyncDomain;
    let others = [cudaLaunchAttributeAccessPolicyWindow, cudaLaunchAttributeSynchronizationPolicy];
    require(priority_and_domains.contains(&id) || others.contains(&id))
}

pub fn cudaStreamSetAttribute(
    call: &Call,
    stream: u64,
    id: u32,
    value: Ptr<cudaLaunchAttributeValue>,
) -> Result {
    check_attribute(id)?;
    call.stream(stream)?.attributes.lock().insert(id, value.read()?);
    Ok(())
}

pub fn cudaStreamGetAttribute(
    call: &Call,
    stream: u64,
    id: u32,
    out: Ptr<cudaLaunchAttributeValue>,
) -> Result {
    check_attribute(id)?;
    let stream = call.stream(stream)?;
    let mut default = cudaLaunchAttributeValue::default();
    match id {
        cudaLaunchAttributePriority => default.priority = stream.priority,
        cudaLaunchAttributeSynchronizationPolicy => default.syncPolicy = cudaSyncPolicyAuto,
        _ => {}
    }
    out.write(stream.attributes.lock().get(&id).copied().unwrap_or(default))
}

pub fn cuStreamSetAttribute(
    call: &Call,
    stream: u64,
    id: u32,
    value: Ptr<CUstreamAttrValue>,
) -> Result {
    cudaStreamSetAttribute(call, stream, id, value.cast())
}

pub fn cuStreamGetAttribute(
    call: &Call,
    stream: u64,
    id: u32,
    out: Ptr<CUstreamAttrValue>,
) -> Result {
    cudaStreamGetAttribute(call, stream, id, out.cast())
}

pub fn cudaStreamCopyAttributes(call: &Call, to: u64, from: u64) -> Result {
    let attributes = call.stream(from)?.attributes.lock().clone();
    *call.stream(to)?.attributes.lock() = attributes;
    Ok(())
}

pub fn cudaLaunchHostFunc(call: &Call, stream: u64, function: u64, data: u64) -> Result {
    call.stream(stream)?.submit(Work::Host(call.host_call(function, data)?))
}

pub fn cudaStreamAddCallback(
    call: &Call,
    stream: u64,
    callback: u64,
    data: u64,
    flags: u32,
) -> Result {
    require(flags == 0)?;
    let (callback, api) = (call.callback::<extern "C" fn(u64, u32, u64)>(callback)?, call.api);
    call.stream(stream)?.add_callback(move |status| callback(stream, api.code(status), data))
}
