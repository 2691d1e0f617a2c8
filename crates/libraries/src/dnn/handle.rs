//! Handles, versions and the names of statuses.
#![allow(missing_docs)]

use anywarp_abi::*;

use crate::support::{Call, Handles, Library, Session, property};

pub(super) static HANDLES: Handles<Session> = Handles::new(*b"nn");

pub fn cudnnCreate(call: Call, out: Ptr<u64>) -> Result {
    HANDLES.create(out, Session::new(call)?)
}

pub fn cudnnDestroy(_: Call, handle: u64) -> Result {
    HANDLES.release(handle)
}

pub fn cudnnSetStream(_: Call, handle: u64, stream: u64) -> Result {
    HANDLES.set(handle, |it| it.stream = stream)
}

pub fn cudnnGetStream(_: Call, handle: u64, out: Ptr<u64>) -> Result {
    out.write(HANDLES.get(handle)?.stream)
}

pub fn cudnnGetVersion(_: Call) -> u64 {
    91000
}

pub fn cudnnGetProperty(_: Call, part: u32, out: Ptr<i32>) -> Result {
    property([9, 10, 0], part, out)
}

pub fn cudnnGetErrorString(_: Call, status: u32) -> Ptr<u8> {
    Library::status_name("CUDNN", status, c"CUDNN_UNKNOWN_STATUS")
}

/// The latest compute capability that is known, as 100 times its major and 10 times its minor part.
pub fn cudnnGetMaxDeviceVersion(_: Call) -> u64 {
    1200
}

/// All parts are in one library, so their versions agree.
pub fn cudnnOpsVersionCheck(_: Call) -> Result {
    Ok(())
}

pub use crate::blas::api::cublasGetCudartVersion as cudnnGetCudartVersion;
pub use {
    cudnnOpsVersionCheck as cudnnAdvVersionCheck, cudnnOpsVersionCheck as cudnnCnnVersionCheck,
    cudnnOpsVersionCheck as cudnnGraphVersionCheck,
};
