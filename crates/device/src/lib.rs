//! The interface between the runtime and its back ends.
//!
//! The runtime owns streams, events and their order. A back end supplies memory, turns IR into
//! something that it can run, and executes one [`Queue`] of work for each stream.

mod float_mode;
mod free_list;
pub mod host_memory;
mod launch;
mod memory;
mod queue;

use std::any::Any;
use std::sync::Arc;

use anywarp_ir::Kernel;

pub use float_mode::StandardFloats;
pub use free_list::FreeList;
pub use launch::{Fault, FaultKind, Host, Launch};
pub use memory::{Memory, MemoryKind, PhysicalMemory, VirtualMemory};
pub use queue::{Mark, Pace, Queue, Rows};

/// Why a back end refuses a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// There is no room for an allocation.
    #[error("out of memory")]
    OutOfMemory,
    /// The device lacks the named feature.
    #[error("{0} is not supported")]
    Unsupported(String),
}

/// What the runtime reports about a device.
#[derive(Clone, Debug)]
pub struct Info {
    /// The name that programs print.
    pub name: String,
    /// How many blocks make progress at the same moment.
    pub multiprocessors: u32,
    /// The size of its memory.
    pub memory_bytes: u64,
}

/// Something that runs kernels.
pub trait Device: Send + Sync {
    /// Describes the device.
    fn info(&self) -> Info;

    /// Its memory. Devices that run on the host share [`host_memory::get`].
    fn memory(&self) -> &dyn Memory;

    /// Prepares a kernel. Compilation may wait until its first launch.
    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error>;

    /// Opens a queue. Different queues may be used from different threads at once.
    fn queue(&self) -> Box<dyn Queue>;

    /// How its queues like to be fed.
    fn pace(&self) -> Pace {
        Pace::Serial
    }
}

/// A kernel in a back end's own form; only queues of the device that loaded it can run it.
pub trait LoadedKernel: Any + Send + Sync {}
