//! The back end for NVIDIA's cards: their installed driver compiles and runs the program's PTX.
//!
//! It is a device behind the runtime like any other, so textures, graphs and whatever else is
//! written against the runtime need no second implementation. A queue is a stream of the driver.
//!
//! | module | job |
//! |---|---|
//! | `os`, `driver` | find the driver, and bind its functions |
//! | `card` | one card and its context |
//! | `memory`, `virtual_memory`, `queue` | the device traits, call for call |
//! | `module` | hands PTX to the driver, with the little that it must be told |

mod card;
mod driver;
mod memory;
mod module;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod os;
mod queue;
mod virtual_memory;

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Device, Error, Info, LoadedKernel, Memory, Pace, PtxLoader, Queue};
use anywarp_ir::Kernel;

use card::Card;
pub use driver::Unavailable;
use driver::{Driver, get, text_in};

/// The compute capability that programs are compiled for unless they say otherwise.
const USUAL_CAPABILITY: u32 = 80;
/// Older drivers know too little of the PTX that our compiler may write.
const USUAL_DRIVER: i32 = 12000;

/// One of the cards that the driver shows.
#[derive(Clone)]
pub struct Nvidia {
    card: &'static Card,
    info: Info,
}

impl Nvidia {
    /// The cards that `CUDA_VISIBLE_DEVICES` leaves visible, in the driver's order. A card gets
    /// its context when it is first used.
    pub fn all() -> std::result::Result<Vec<Self>, Unavailable> {
        let driver = Driver::get()?;
        // SAFETY: the driver is initialised.
        let count = get(|it| unsafe { (driver.cuDeviceGetCount)(it) });
        let all = count.and_then(|count| (0..count).map(|it| Self::open(driver, it)).collect());
        let all: Vec<_> = all.map_err(|status| Unavailable::Broken(status.to_string()))?;
        if all.is_empty() { Err(Unavailable::Absent) } else { Ok(all) }
    }

    fn open(driver: &'static Driver, ordinal: i32) -> driver::Outcome<Self> {
        let card = Card::open(driver, ordinal)?;
        let mut name = [0; 256];
        // SAFETY: the buffer is as long as is said.
        let memory_bytes = unsafe {
            (driver.cuDeviceGetName)(name.as_mut_ptr(), name.len() as i32, card.device).ok()?;
            get(|it| (driver.cuDeviceTotalMem_v2)(it, card.device))?
        };
        let multiprocessors = card.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as u32;
        Ok(Self { card, info: Info { name: text_in(&name), multiprocessors, memory_bytes } })
    }

    /// Why some programs that run on the CPU would be refused here, if there is a reason.
    pub fn shortcoming(&self) -> Option<String> {
        let (capability, version) = (self.card.capability, self.card.driver.version);
        if capability < USUAL_CAPABILITY {
            let (major, minor) = (capability / 10, capability % 10);
            Some(format!("its compute capability {major}.{minor} is below 8.0"))
        } else {
            let (major, minor) = (version / 1000, version % 1000 / 10);
            (version < USUAL_DRIVER)
                .then(|| format!("its driver for CUDA {major}.{minor} is older than 12.0"))
        }
    }
}

impl Device for Nvidia {
    fn info(&self) -> Info {
        self.info.clone()
    }

    /// The card's own, but the runtime has no more than compute capability 8.0 to offer.
    fn attribute(&self, attribute: u32) -> Option<i32> {
        let capability = self.card.capability.min(USUAL_CAPABILITY) as i32;
        match attribute {
            CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR => Some(capability / 10),
            CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR => Some(capability % 10),
            CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH
            | CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY
            | CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS
            | CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM
            | CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT
            | CU_DEVICE_ATTRIBUTE_INTEGRATED
            | CU_DEVICE_ATTRIBUTE_ECC_ENABLED
            | CU_DEVICE_ATTRIBUTE_COMPUTE_MODE
            | CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
            | CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR
            | CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK
            | CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK
            | CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR
            | CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR
            | CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR
            | CU_DEVICE_ATTRIBUTE_CLOCK_RATE
            | CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE
            | CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH
            | CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE
            | CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT
            | CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO => {
                self.card.attribute(attribute).ok()
            }
            _ => None,
        }
    }

    fn memory(&self) -> &dyn Memory {
        self.card
    }

    fn load(&self, _kernel: Arc<Kernel>) -> std::result::Result<Arc<dyn LoadedKernel>, Error> {
        Err(Error::Unsupported("watching a kernel on NVIDIA's driver".into()))
    }

    fn ptx_loader(&self) -> Option<&dyn PtxLoader> {
        Some(self)
    }

    fn queue(&self) -> Box<dyn Queue> {
        Box::new(queue::Stream::new(self.card))
    }

    fn pace(&self) -> Pace {
        Pace::Eager
    }

    fn set_limit(&self, limit: u32, value: u64) -> std::result::Result<(), Error> {
        Ok(self.card.set_limit(limit, value)?)
    }

    fn reset(&self) {
        self.card.reset();
    }
}
