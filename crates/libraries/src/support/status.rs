//! Each library's own status codes, from the runtime's errors.

use std::ffi::CStr;

use anywarp_abi::*;

/// A size that the library has a code of its own for.
pub const BAD_SIZE: Error = Error::InvalidConfiguration;
/// The same for a type.
pub const BAD_TYPE: Error = Error::InvalidChannelDescriptor;
/// Calls that are valid alone, but not in this order or together.
pub const BAD_USE: Error = Error::IllegalState;

/// A family of status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Library {
    Blas,
    Rand,
    Fft,
    Dnn,
    Sparse,
    Solver,
    Collectives,
}

impl Library {
    /// The status for a failure.
    pub fn code(self, error: Error) -> u32 {
        use Error::*;
        let is_absent = matches!(error, NoDevice | InitializationError | DeviceUninitialized);
        let is_unknown = is_absent || error == InvalidResourceHandle;
        match (self, error) {
            (Self::Blas, _) if is_unknown => CUBLAS_STATUS_NOT_INITIALIZED,
            (Self::Blas, InvalidValue) => CUBLAS_STATUS_INVALID_VALUE,
            (Self::Blas, MemoryAllocation) => CUBLAS_STATUS_ALLOC_FAILED,
            (Self::Blas, NotSupported) => CUBLAS_STATUS_NOT_SUPPORTED,
            (Self::Blas, InvalidMemcpyDirection) => CUBLAS_STATUS_MAPPING_ERROR,
            (Self::Blas, _) => CUBLAS_STATUS_EXECUTION_FAILED,

            (Self::Rand, _) if is_absent => CURAND_STATUS_INITIALIZATION_FAILED,
            (Self::Rand, InvalidResourceHandle) => CURAND_STATUS_NOT_INITIALIZED,
            (Self::Rand, InvalidValue) => CURAND_STATUS_OUT_OF_RANGE,
            (Self::Rand, MemoryAllocation) => CURAND_STATUS_ALLOCATION_FAILED,
            (Self::Rand, BAD_SIZE) => CURAND_STATUS_LENGTH_NOT_MULTIPLE,
            (Self::Rand, BAD_TYPE | NotSupported) => CURAND_STATUS_TYPE_ERROR,
            (Self::Rand, _) if error.is_sticky() => CURAND_STATUS_PREEXISTING_FAILURE,
            (Self::Rand, _) => CURAND_STATUS_LAUNCH_FAILURE,

            (Self::Fft, _) if is_absent => CUFFT_SETUP_FAILED,
            (Self::Fft, InvalidResourceHandle | BAD_USE) => CUFFT_INVALID_PLAN,
            (Self::Fft, InvalidValue) => CUFFT_INVALID_VALUE,
            (Self::Fft, MemoryAllocation) => CUFFT_ALLOC_FAILED,
            (Self::Fft, BAD_SIZE) => CUFFT_INVALID_SIZE,
            (Self::Fft, BAD_TYPE) => CUFFT_INVALID_TYPE,
            (Self::Fft, NotSupported) => CUFFT_NOT_SUPPORTED,
            (Self::Fft, _) => CUFFT_EXEC_FAILED,

            (Self::Dnn, _) if is_absent => CUDNN_STATUS_NOT_INITIALIZED,
            (Self::Dnn, InvalidValue | InvalidResourceHandle) => CUDNN_STATUS_BAD_PARAM,
            (Self::Dnn, MemoryAllocation) => CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED,
            (Self::Dnn, NotSupported) => CUDNN_STATUS_NOT_SUPPORTED,
            (Self::Dnn, _) => CUDNN_STATUS_EXECUTION_FAILED,

            (Self::Sparse, _) if is_absent => CUSPARSE_STATUS_NOT_INITIALIZED,
            (Self::Sparse, InvalidValue | InvalidResourceHandle) => CUSPARSE_STATUS_INVALID_VALUE,
            (Self::Sparse, MemoryAllocation) => CUSPARSE_STATUS_ALLOC_FAILED,
            (Self::Sparse, NotSupported) => CUSPARSE_STATUS_NOT_SUPPORTED,
            (Self::Sparse, _) => CUSPARSE_STATUS_EXECUTION_FAILED,

            (Self::Solver, _) => CUSOLVER_STATUS_NOT_SUPPORTED,

            (Self::Collectives, InvalidValue | InvalidResourceHandle | InvalidDevice) => {
                ncclInvalidArgument
            }
            (Self::Collectives, BAD_USE | NotSupported) => ncclInvalidUsage,
            (Self::Collectives, OperatingSystem) => ncclSystemError,
            (Self::Collectives, _) => ncclUnhandledCudaError,
        }
    }

    /// The enumerator of a status of cuBLAS, cuDNN or cuSPARSE.
    pub(crate) fn status_name(prefix: &str, code: u32, unknown: &'static CStr) -> Ptr<u8> {
        let is_it =
            |it: &&(u32, &CStr)| it.0 == code && it.1.to_bytes().starts_with(prefix.as_ref());
        Ptr::to_text(LIBRARY_STATUSES.iter().find(is_it).map_or(unknown, |it| it.1))
    }
}

/// Writes the part of a version that a `libraryPropertyType` names.
pub fn property(version: [i32; 3], part: u32, out: Ptr<i32>) -> Result {
    out.write(*version.get(part as usize).ok_or(Error::InvalidValue)?)
}
