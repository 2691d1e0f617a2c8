//! A stream's work on the GPU.

mod bulk;
mod launch;
mod marks;
mod recorder;
mod slices;
mod transfer;

use std::any::Any;
use std::io::Write;
use std::sync::Arc;

use anywarp_device::{Fault, FaultKind, Launch, LoadedKernel, Mark, Queue, Rows};
use anywarp_spirv::mailbox;

use crate::gpu::HardwareQueue;
use crate::kernel::{GpuKernel, Variant};
use crate::memory::{GpuMemory, Staging, Store};
pub use bulk::copy_kernel;
pub use launch::own_launch;
use marks::GpuMark;
pub use marks::Queries;
pub use recorder::Recorder;
pub use slices::Pacing;
use transfer::one_row;

pub struct GpuQueue {
    /// It is dropped first, which waits for the work that uses the rest.
    recorder: Recorder,
    memory: &'static GpuMemory,
    /// The [`copy_kernel`]; absent until the GPU has been probed.
    copier: Option<&'static GpuKernel>,
    /// The kernels launched since the queue was last finished. A fault's tag is a place here.
    launched: Vec<Arc<Variant>>,
    /// The mailbox, no more than a header, of kernels that are not waited for.
    faults: Option<Staging>,
    scratch: launch::Scratch,
    /// The fewest blocks that keep the GPU busy.
    least_slice: u64,
    arguments: Vec<u8>,
}

impl GpuQueue {
    pub fn new(
        memory: &'static GpuMemory,
        copier: Option<&'static GpuKernel>,
        queue: &'static HardwareQueue,
    ) -> Self {
        let store = memory.store;
        Self {
            recorder: Recorder::new(store, queue),
            memory,
            copier,
            launched: Vec::new(),
            faults: None,
            scratch: launch::Scratch::new(store),
            least_slice: 32 * u64::from(store.gpu().support.multiprocessors()),
            arguments: Vec::new(),
        }
    }

    pub fn store(&self) -> &'static Store {
        self.memory.store
    }

    fn own<'a>(&self, kernel: &'a dyn LoadedKernel) -> Result<&'a GpuKernel, Fault> {
        let kernel = (kernel as &dyn Any).downcast_ref::<GpuKernel>();
        kernel.filter(|it| std::ptr::eq(it.gpu, self.recorder.gpu)).ok_or_else(foreign)
    }

    /// The fault that a kernel has left, with its tag.
    fn posted_fault(&self) -> Option<(u32, Fault)> {
        let header = self.faults.as_ref()?.host as *const [u8; mailbox::HEADER_BYTES];
        // SAFETY: the mailbox is mapped.
        mailbox::take_fault(&mut unsafe { header.read_volatile() })
    }

    /// Adds to the outcome of a wait what kernels have reported, and names the kernel at fault.
    #[inline]
    fn verdict(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        let (culprit, fault) = match (outcome, self.posted_fault()) {
            (Ok(()), None) => return Ok(()),
            (Ok(()), Some(_)) => {
                self.recorder.finish()?;
                let Some((tag, fault)) = self.posted_fault() else { return Ok(()) };
                if let Some(faults) = self.faults.take() {
                    // SAFETY: the mailbox is mapped, and the queue is idle.
                    let bytes =
                        unsafe { std::slice::from_raw_parts(faults.host as _, faults.bytes as _) };
                    // A closed stderr is no reason to fail.
                    let _ =
                        std::io::stderr().write_all(mailbox::failed_assertions(bytes).as_bytes());
                }
                (self.launched.get(tag as usize).map(|it| format!("kernel {}", it.name)), fault)
            }
            (Err(fault), _) => match &self.launched[..] {
                [] => (None, fault),
                [only] => (Some(format!("kernel {}", only.name)), fault),
                [.., last] => (Some(format!("kernel {} or an earlier one", last.name)), fault),
            },
        };
        self.launched.clear();
        let detail = culprit.map(|culprit| format!("{culprit} failed: {fault}"));
        Err(Fault::new(fault.kind, detail.unwrap_or(fault.detail)))
    }
}

fn foreign() -> Fault {
    Fault::new(FaultKind::Unsupported, "it belongs to another device")
}

impl Queue for GpuQueue {
    fn prepare(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        self.choose_variant(self.own(kernel)?, launch).map(drop)
    }

    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        self.start(self.own(kernel)?, launch)
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.copy_rows(one_row(to, bytes), one_row(from, bytes)) }
    }

    unsafe fn copy_rows(&mut self, to: Rows, from: Rows) -> Result<(), Fault> {
        let done = self.copy_in_bulk(to, from)?;
        let [to, from] = [to, from].map(|rows| Rows {
            address: rows.address + done,
            bytes: rows.bytes - done,
            ..rows
        });
        // SAFETY: the caller's promise.
        unsafe { self.recorder.copy(to, from) }.or_else(|fault| self.verdict(Err(fault)))
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.fill_rows(one_row(to, bytes), pattern) }
    }

    unsafe fn fill_rows(&mut self, to: Rows, pattern: &[u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.recorder.fill(to, pattern) }
    }

    fn mark(&mut self, is_timed: bool) -> Result<Option<Arc<dyn Mark>>, Fault> {
        self.recorder.mark(is_timed)
    }

    fn reach(&mut self, mark: &dyn Mark) -> Result<(), Fault> {
        let mark: &GpuMark = (mark as &dyn Any).downcast_ref().ok_or_else(foreign)?;
        let outcome = self.recorder.reach(mark.value);
        self.verdict(outcome)?;
        if self.recorder.is_idle() {
            self.launched.clear();
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Fault> {
        self.recorder.flush()
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let outcome = self.recorder.finish();
        self.verdict(outcome).map(|()| self.launched.clear())
    }
}
