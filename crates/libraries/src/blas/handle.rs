//! Handles and their settings, and copies between host and device.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::CUDA_VERSION;
use anywarp_runtime::work::{Place, Transfer};

use super::flag;
use crate::support::{Call, Handles, Library, Session, property, volume};

/// The settings beside the session allow shortcuts. None is taken, so they are only remembered.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub session: Session,
    math_mode: u32,
    atomics_mode: u32,
    emulation: u32,
    multiprocessors: i32,
}

pub(super) static HANDLES: Handles<Handle> = Handles::new(*b"bl");

pub fn cublasCreate(call: Call, out: Ptr<u64>) -> Result {
    let session = Session::new(call)?;
    HANDLES.create(
        out,
        Handle { session, math_mode: 0, atomics_mode: 0, emulation: 0, multiprocessors: 0 },
    )
}

pub fn cublasDestroy(_: Call, handle: u64) -> Result {
    HANDLES.destroy(handle)
}

pub fn cublasGetVersion(_: Call, _handle: u64, out: Ptr<i32>) -> Result {
    out.write(CUDA_VERSION * 10)
}

pub fn cublasGetProperty(_: Call, part: u32, out: Ptr<i32>) -> Result {
    property([CUDA_VERSION / 1000, 0, 0], part, out)
}

pub fn cublasGetCudartVersion(_: Call) -> u64 {
    CUDA_VERSION as u64
}

pub fn cublasLtGetVersion(_: Call) -> u64 {
    CUDA_VERSION as u64 * 10
}

pub fn cublasGetStatusName(_: Call, status: u32) -> Ptr<u8> {
    Library::status_name("CUBLAS", status, c"<unknown>")
}

pub fn cublasGetStatusString(_: Call, status: u32) -> Ptr<u8> {
    Ptr::to_text(match status {
        CUBLAS_STATUS_SUCCESS => c"success",
        CUBLAS_STATUS_NOT_INITIALIZED => c"the library was not initialized",
        CUBLAS_STATUS_ALLOC_FAILED => c"the resource allocation failed",
        CUBLAS_STATUS_INVALID_VALUE => {
            c"an unsupported value or parameter was passed to the function"
        }
        CUBLAS_STATUS_ARCH_MISMATCH => {
            c"the function requires an architectural feature absent from the device"
        }
        CUBLAS_STATUS_MAPPING_ERROR => c"an access to GPU memory space failed",
        CUBLAS_STATUS_EXECUTION_FAILED => c"the function failed to launch on the GPU",
        CUBLAS_STATUS_INTERNAL_ERROR => c"an internal operation failed",
        CUBLAS_STATUS_NOT_SUPPORTED => c"the requested functionality is not supported",
        _ => c"<unknown>",
    })
}

pub use {
    cublasGetCudartVersion as cublasLtGetCudartVersion, cublasGetProperty as cublasLtGetProperty,
    cublasGetStatusName as cublasLtGetStatusName, cublasGetStatusString as cublasLtGetStatusString,
};

pub fn cublasSetStream(_: Call, handle: u64, stream: u64) -> Result {
    HANDLES.set(handle, |it| it.session.stream = stream)
}

pub fn cublasGetStream(_: Call, handle: u64, out: Ptr<u64>) -> Result {
    out.write(HANDLES.get(handle)?.session.stream)
}

pub fn cublasSetPointerMode(_: Call, handle: u64, mode: u32) -> Result {
    let is_device = flag(mode)?;
    HANDLES.set(handle, |it| it.session.has_device_scalars = is_device)
}

pub fn cublasGetPointerMode(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(HANDLES.get(handle)?.session.has_device_scalars.into())
}

pub fn cublasSetMathMode(_: Call, handle: u64, mode: u32) -> Result {
    let base = mode & !CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    require(base <= CUBLAS_FP32_EMULATED_BF16X9_MATH)?;
    HANDLES.set(handle, |it| it.math_mode = mode)
}

pub fn cublasGetMathMode(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(HANDLES.get(handle)?.math_mode)
}

pub fn cublasSetAtomicsMode(_: Call, handle: u64, mode: u32) -> Result {
    flag(mode)?;
    HANDLES.set(handle, |it| it.atomics_mode = mode)
}

pub fn cublasGetAtomicsMode(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(HANDLES.get(handle)?.atomics_mode)
}

pub fn cublasSetEmulationStrategy(_: Call, handle: u64, strategy: u32) -> Result {
    require(strategy <= CUDA_EMULATION_STRATEGY_EAGER)?;
    HANDLES.set(handle, |it| it.emulation = strategy)
}

pub fn cublasGetEmulationStrategy(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(HANDLES.get(handle)?.emulation)
}

pub fn cublasSetSmCountTarget(_: Call, handle: u64, count: i32) -> Result {
    require(count >= 0)?;
    HANDLES.set(handle, |it| it.multiprocessors = count)
}

pub fn cublasGetSmCountTarget(_: Call, handle: u64, out: Ptr<i32>) -> Result {
    out.write(HANDLES.get(handle)?.multiprocessors)
}

/// Each call brings its own scratch memory, so the program's is never used.
pub fn cublasSetWorkspace(_: Call, handle: u64, workspace: u64, _bytes: u64) -> Result {
    HANDLES.get(handle)?;
    require(workspace.is_multiple_of(256))
}

/// Each side is an address and a leading dimension. With no stream, the copy is waited for.
fn transfer(
    call: Call,
    [rows, columns]: [i64; 2],
    bytes: i64,
    sides: [(u64, i64); 2],
    stream: Option<u64>,
) -> Result {
    require(bytes > 0 && sides.iter().all(|side| side.1 >= rows.max(1)))?;
    if volume(&[rows, columns, bytes])? == 0 {
        return Ok(());
    }
    let place = |(address, leading)| -> Result<Place> {
        Ok(Place::pitched(address, volume(&[leading, bytes])? as u64, columns as u64))
    };
    let (from, to) = (place(sides[0])?, place(sides[1])?);
    let extent = [(rows * bytes) as u64, columns as u64, 1];
    let copy = Transfer::new(call.context()?.runtime, to, from, extent, cudaMemcpyDefault);
    let copy = copy.or(Err(Error::InvalidMemcpyDirection))?;
    copy.submit(&call.stream(stream.unwrap_or(0))?, stream.is_some())
}

fn transfer_vector(
    call: Call,
    n: i64,
    bytes: i64,
    sides: [(u64, i64); 2],
    stream: Option<u64>,
) -> Result {
    match sides {
        [(from, 1), (to, 1)] => {
            transfer(call, [n, 1], bytes, [(from, n.max(1)), (to, n.max(1))], stream)
        }
        _ => transfer(call, [1, n], bytes, sides, stream),
    }
}

pub fn cublasSetVector(
    call: Call,
    n: i64,
    bytes: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
) -> Result {
    transfer_vector(call, n, bytes, [(x, incx), (y, incy)], None)
}

pub fn cublasSetVectorAsync(
    call: Call,
    n: i64,
    bytes: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    stream: u64,
) -> Result {
    transfer_vector(call, n, bytes, [(x, incx), (y, incy)], Some(stream))
}

pub fn cublasSetMatrix(
    call: Call,
    m: i64,
    n: i64,
    bytes: i64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
) -> Result {
    transfer(call, [m, n], bytes, [(a, lda), (b, ldb)], None)
}

pub fn cublasSetMatrixAsync(
    call: Call,
    m: i64,
    n: i64,
    bytes: i64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
    stream: u64,
) -> Result {
    transfer(call, [m, n], bytes, [(a, lda), (b, ldb)], Some(stream))
}

pub use {
    cublasSetMatrix as cublasGetMatrix, cublasSetMatrixAsync as cublasGetMatrixAsync,
    cublasSetVector as cublasGetVector, cublasSetVectorAsync as cublasGetVectorAsync,
};
