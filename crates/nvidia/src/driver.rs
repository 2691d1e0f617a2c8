//! The functions of NVIDIA's driver that the back end calls. All are in its documented API.

use std::ffi::{CStr, c_char};
use std::fmt;
use std::sync::OnceLock;

use anywarp_abi::*;
use anywarp_device::{Fault, FaultKind};

use crate::os;

/// The driver of CUDA 11.2, which has every function below and takes PTX for `sm_80`.
const OLDEST_VERSION: i32 = 11020;

/// A `CUresult`.
#[repr(transparent)]
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub u32);

pub type Outcome<T = ()> = std::result::Result<T, Status>;

impl Status {
    pub fn ok(self) -> Outcome {
        if self.0 == CUDA_SUCCESS { Ok(()) } else { Err(self) }
    }

    /// Whether a kernel has faulted, after which every call in its context gives this.
    pub fn is_sticky(self) -> bool {
        Error::from_code(self.0).is_sticky()
    }
}

/// The value that a function gives through its first parameter.
pub fn get<T: Default>(call: impl FnOnce(&mut T) -> Status) -> Outcome<T> {
    let mut value = T::default();
    call(&mut value).ok().map(|()| value)
}

/// The terminated text that a function left in a buffer.
pub fn text_in(buffer: &[u8]) -> String {
    CStr::from_bytes_until_nul(buffer).unwrap_or_default().to_string_lossy().into_owned()
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ErrorText::find(DRIVER_ERRORS, self.0) {
            Some(error) => write!(f, "NVIDIA's driver says: {}", error.text.to_string_lossy()),
            None => write!(f, "NVIDIA's driver gave error {}", self.0),
        }
    }
}

impl From<Status> for anywarp_device::Error {
    fn from(status: Status) -> Self {
        match status.0 {
            CUDA_ERROR_OUT_OF_MEMORY => Self::OutOfMemory,
            code => Self::Driver { code, detail: status.to_string() },
        }
    }
}

impl From<Status> for Fault {
    fn from(status: Status) -> Self {
        let kind = match status.0 {
            CUDA_ERROR_ILLEGAL_ADDRESS => FaultKind::IllegalAddress,
            CUDA_ERROR_ASSERT => FaultKind::Assert,
            code => FaultKind::Code(code),
        };
        Self::new(kind, status.to_string())
    }
}

macro_rules! functions {
    ($($name:ident($($parameter:ty),*);)*) => {
        /// The driver, initialised. Handles and addresses are `u64`.
        #[allow(non_snake_case)]
        pub struct Driver {
            /// The newest CUDA that it supports, such as 12040.
            pub version: i32,
            $(pub $name: unsafe extern "C" fn($($parameter),*) -> Status,)*
        }

        impl Driver {
            fn bind(library: &os::Library) -> Option<Self> {
                // SAFETY: these are the types in cuda.h.
                unsafe {
                    Some(Self {
                        version: 0,
                        $($name: *library.get(concat!(stringify!($name), "\0").as_bytes()).ok()?,)*
                    })
                }
            }
        }
    };
}

functions! {
    cuInit(u32);
    cuDriverGetVersion(&mut i32);
    cuDeviceGetCount(&mut i32);
    cuDeviceGet(&mut i32, i32);
    cuDeviceGetName(*mut u8, i32, i32);
    cuDeviceTotalMem_v2(&mut u64, i32);
    cuDeviceGetAttribute(&mut i32, u32, i32);

    cuDevicePrimaryCtxRetain(&mut u64, i32);
    cuDevicePrimaryCtxRelease_v2(i32);
    cuDevicePrimaryCtxReset_v2(i32);
    cuCtxSetCurrent(u64);
    cuCtxSynchronize();
    cuCtxSetLimit(u32, u64);

    cuMemAlloc_v2(&mut u64, u64);
    cuMemAllocManaged(&mut u64, u64, u32);
    cuMemHostAlloc(&mut u64, u64, u32);
    cuMemFree_v2(u64);
    cuMemFreeHost(u64);
    cuMemGetInfo_v2(&mut u64, &mut u64);
    cuMemHostRegister_v2(u64, u64, u32);
    cuMemHostUnregister(u64);
    cuMemHostGetDevicePointer_v2(&mut u64, u64, u32);
    cuPointerGetAttributes(u32, *const u32, *const *mut i32, u64);

    cuMemGetAllocationGranularity(&mut u64, &CUmemAllocationProp, u32);
    cuMemAddressReserve(&mut u64, u64, u64, u64, u64);
    cuMemAddressFree(u64, u64);
    cuMemCreate(&mut u64, u64, &CUmemAllocationProp, u64);
    cuMemRelease(u64);
    cuMemMap(u64, u64, u64, u64, u64);
    cuMemUnmap(u64, u64);
    cuMemSetAccess(u64, u64, &CUmemAccessDesc, u64);

    cuStreamCreate(&mut u64, u32);
    cuStreamDestroy_v2(u64);
    cuStreamSynchronize(u64);
    cuEventCreate(&mut u64, u32);
    cuEventDestroy_v2(u64);
    cuEventRecord(u64, u64);
    cuEventSynchronize(u64);
    cuEventElapsedTime(&mut f32, u64, u64);
    cuMemcpyAsync(u64, u64, u64, u64);
    cuMemcpy2DAsync_v2(&CUDA_MEMCPY2D, u64);
    cuMemsetD8Async(u64, u8, u64, u64);
    cuMemsetD16Async(u64, u16, u64, u64);
    cuMemsetD32Async(u64, u32, u64, u64);
    cuMemsetD2D8Async(u64, u64, u8, u64, u64, u64);
    cuMemsetD2D16Async(u64, u64, u16, u64, u64, u64);
    cuMemsetD2D32Async(u64, u64, u32, u64, u64, u64);
    cuMemPrefetchAsync(u64, u64, i32, u64);

    cuModuleLoadDataEx(&mut u64, *const u8, u32, *const u32, *mut u64);
    cuModuleUnload(u64);
    cuModuleGetFunction(&mut u64, u64, *const c_char);
    cuModuleGetGlobal_v2(&mut u64, &mut u64, u64, *const c_char);
    cuLinkCreate_v2(u32, *const u32, *mut u64, &mut u64);
    cuLinkAddData_v2(u64, u32, *const u8, u64, *const c_char, u32, *const u32, *mut u64);
    cuLinkComplete(u64, &mut u64, &mut u64);
    cuLinkDestroy(u64);

    cuFuncGetAttribute(&mut i32, u32, u64);
    cuFuncSetAttribute(u64, u32, i32);
    cuOccupancyMaxActiveBlocksPerMultiprocessor(&mut i32, u64, i32, u64);
    cuLaunchKernel(u64, u32, u32, u32, u32, u32, u32, u32, u64, *const u64, *const u64);
    cuLaunchCooperativeKernel(u64, u32, u32, u32, u32, u32, u32, u32, u64, *const u64);
}

/// Why no card can be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unavailable {
    /// There is no driver, or it shows no card.
    Absent,
    /// A driver is installed and does not work, for this reason.
    Broken(String),
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => f.write_str("no NVIDIA driver with a visible card was found"),
            Self::Broken(reason) => f.write_str(reason),
        }
    }
}

impl Driver {
    /// The installed driver. It is looked for once, and never unloaded.
    pub fn get() -> std::result::Result<&'static Self, Unavailable> {
        static DRIVER: OnceLock<std::result::Result<Driver, Unavailable>> = OnceLock::new();
        let search = || {
            let mut reason = Unavailable::Absent;
            for library in os::candidates() {
                match Self::start(Box::leak(Box::new(library))) {
                    Ok(driver) => return Ok(driver),
                    Err(Unavailable::Absent) => {}
                    Err(broken) => reason = broken,
                }
            }
            Err(reason)
        };
        DRIVER.get_or_init(search).as_ref().map_err(Clone::clone)
    }

    fn start(library: &os::Library) -> std::result::Result<Self, Unavailable> {
        let too_old = || Unavailable::Broken("NVIDIA's driver is older than CUDA 11.2".into());
        let driver = Self::bind(library).ok_or_else(too_old)?;
        // SAFETY: neither has a precondition.
        let version = unsafe {
            (driver.cuInit)(0).ok().and_then(|()| get(|it| (driver.cuDriverGetVersion)(it)))
        };
        match version {
            Ok(version) if version < OLDEST_VERSION => Err(too_old()),
            Ok(version) => Ok(Self { version, ..driver }),
            Err(Status(CUDA_ERROR_NO_DEVICE | CUDA_ERROR_STUB_LIBRARY)) => Err(Unavailable::Absent),
            Err(status) => Err(Unavailable::Broken(status.to_string())),
        }
    }
}
