//! The interpreter: the device that defines what a kernel means.
//!
//! It runs IR as it is given, a warp at a time, and checks every access.
//!
//! - Lanes on one path run in lock step. They meet again after a branch, loop or call, and at the
//!   end of each round of a loop.
//! - Lanes, warps and blocks that poll memory in vain make way for the others, so those that wait
//!   for each other make progress. Blocks that could do so start in order.
//! - A warp operation or barrier waits for no thread that has exited. If all threads of a block
//!   wait at such meetings, the launch fails with a deadlock.
//! - Generic addresses are addresses in this process, for shared, local and parameter memory too.
//!
//! `program` decodes a kernel into `step`s, which work on all 32 lanes of `registers` at once;
//! `run` decides which lanes run next. An [`observer`] sees it all happen.

mod buffer;
pub mod observer;
mod program;
mod registers;
mod rehearsal;
mod run;
mod step;

use std::any::Any;
use std::num::NonZero;
use std::sync::Arc;

use anywarp_device::{
    Device, Error, Fault, FaultKind, Info, Launch, LoadedKernel, Memory, Queue, host_memory,
};
use anywarp_ir::Kernel;

use observer::Observer;
use program::Program;
pub use rehearsal::Director;

/// The order in which the threads of a launch run. A kernel without races cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    /// Warps take turns in order, and each core runs one block until that ends or waits.
    #[default]
    InOrder,
    /// Warps of several blocks take turns in an order that follows from this seed.
    ShuffleWarps(u64),
    /// Besides, the lanes of a warp drift apart, which breaks code that relies on lock step.
    ShuffleLanes(u64),
}

/// See the [crate](self).
#[derive(Clone)]
pub struct Interpreter {
    threads: NonZero<usize>,
    schedule: Schedule,
    observer: Option<Arc<dyn Observer>>,
}

impl Interpreter {
    /// An interpreter that uses all cores.
    pub fn new() -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { threads, schedule: Schedule::InOrder, observer: None }
    }

    /// Runs each launch on this many host threads at most. With one, launches are reproducible.
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Runs threads in another order.
    pub fn with_schedule(self, schedule: Schedule) -> Self {
        Self { schedule, ..self }
    }

    /// Reports everything that kernels do to `observer`.
    pub fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new()
    }
}

impl Device for Interpreter {
    fn info(&self) -> Info {
        Info {
            name: "anywarp interpreter".into(),
            multiprocessors: self.threads.get() as u32,
            memory_bytes: host_memory::get().capacity(),
        }
    }

    fn memory(&self) -> &dyn Memory {
        host_memory::get()
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        // Steps touch registers unchecked, which is sound for well-formed IR alone.
        anywarp_ir::verify(&kernel)
            .map_err(|error| Error::Unsupported(format!("malformed IR ({error})")))?;
        let detail = self.observer.as_ref().map(|observer| observer.detail(&kernel));
        Ok(Arc::new(Program::new(kernel, detail)))
    }

    fn queue(&self) -> Box<dyn Queue> {
        Box::new(self.clone())
    }
}

impl LoadedKernel for Program {}

fn program_of(kernel: &dyn LoadedKernel) -> Result<&Program, Fault> {
    (kernel as &dyn Any).downcast_ref().ok_or_else(|| {
        Fault::new(FaultKind::Unsupported, "the kernel was loaded for another device")
    })
}

/// All work is done before the call returns.
impl Queue for Interpreter {
    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        // Helper threads inherit the mode.
        let _floats = anywarp_device::StandardFloats::enter();
        run::launch(self, program_of(kernel)?, launch, None)
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller vouches for both ranges.
        unsafe { std::ptr::copy(from as *const u8, to as *mut u8, bytes as usize) };
        Ok(())
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault> {
        const CHUNK: usize = 1024;
        let chunk: [u8; CHUNK] = std::array::from_fn(|index| pattern[index % pattern.len()]);
        for done in (0..bytes).step_by(CHUNK) {
            let count = (bytes - done).min(CHUNK as u64);
            // SAFETY: the caller vouches for the range, of which this is a part.
            unsafe { self.copy(to + done, chunk.as_ptr() as u64, count)? };
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}
