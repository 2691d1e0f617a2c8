//! The program's own objects, which graphs keep alive.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_runtime::graph::UserObject;

use super::graphs::graph;
use crate::call::Call;

pub use self::{
    cudaGraphReleaseUserObject as cuGraphReleaseUserObject,
    cudaGraphRetainUserObject as cuGraphRetainUserObject,
    cudaUserObjectCreate as cuUserObjectCreate, cudaUserObjectRelease as cuUserObjectRelease,
    cudaUserObjectRetain as cuUserObjectRetain,
};

fn user_object(call: &Call, handle: u64) -> Result<Arc<UserObject>> {
    call.runtime()?.objects.user_objects.argument(handle)
}

pub fn cudaUserObjectCreate(
    call: &Call,
    out: Ptr<u64>,
    data: u64,
    destructor: u64,
    references: u32,
    flags: u32,
) -> Result {
    require(flags == cudaUserObjectNoDestructorSync)?;
    out.required()?.write(UserObject::create(
        call.runtime()?,
        call.host_call(destructor, data)?,
        references,
    )?)
}

pub fn cudaUserObjectRetain(call: &Call, handle: u64, count: u32) -> Result {
    user_object(call, handle)?.add_references(count.into())
}

pub fn cudaUserObjectRelease(call: &Call, handle: u64, count: u32) -> Result {
    user_object(call, handle)?.add_references(-i64::from(count))
}

pub fn cudaGraphRetainUserObject(
    call: &Call,
    handle: u64,
    object: u64,
    count: u32,
    flags: u32,
) -> Result {
    require(flags <= cudaGraphUserObjectMove && count > 0)?;
    let (graph, object) = (graph(call, handle)?, user_object(call, object)?);
    if flags == cudaGraphUserObjectMove {
        object.add_references(-i64::from(count))?;
    }
    graph.retain(&object, count);
    Ok(())
}

pub fn cudaGraphReleaseUserObject(call: &Call, handle: u64, object: u64, count: u32) -> Result {
    graph(call, handle)?.release(object, count)
}
