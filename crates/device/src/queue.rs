//! The work of one stream, as a back end sees it.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use crate::{Fault, Launch, LoadedKernel};

/// When the runtime gives work to a device's queues, and when it waits for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Each piece of work is finished before the next one starts.
    Serial,
    /// Work gathers until a thread waits for it or a moment has passed. Then all of it is given to
    /// the queue, which is finished once.
    Batched,
    /// Work reaches the queue within the program's call, and is finished when a thread waits.
    Eager,
}

/// A place in a queue, which an event stands for.
pub trait Mark: Any + Send + Sync {
    /// The time from `other` to this mark, if both are timed, reached and of one device.
    fn seconds_since(&self, other: &dyn Mark) -> Option<f64>;
}

/// Rows of equal length.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    /// Where the first row starts.
    pub address: u64,
    /// The distance between rows.
    pub pitch: u64,
    /// The length of a row.
    pub bytes: u64,
    /// How many there are.
    pub count: u64,
}

impl Rows {
    /// Where a row starts.
    pub fn start(&self, row: u64) -> u64 {
        self.address + row * self.pitch
    }
}

/// Work that runs in order. A call may do the work on the calling thread, or leave it running
/// until [`Queue::finish`]. The fault of work that was left running comes from a later call.
pub trait Queue: Send {
    /// Does now what [`Queue::launch`] would have to do first, such as compiling, so that the two
    /// can be timed apart.
    fn prepare(&mut self, _kernel: &dyn LoadedKernel, _launch: &Launch) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs a kernel. What `launch` borrows is valid during the call only, so a kernel that needs
    /// [`Launch::host`] ends within it.
    ///
    /// # Safety
    /// The kernel is trusted like native code: it may touch any memory that it has an address of.
    /// It and its variables stay alive until the queue is finished.
    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault>;

    /// Copies between device or host addresses.
    ///
    /// # Safety
    /// Both ranges stay valid until the queue is finished.
    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault>;

    /// Copies rows; both sides have the same length and count.
    ///
    /// # Safety
    /// As for [`Queue::copy`].
    unsafe fn copy_rows(&mut self, to: Rows, from: Rows) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        (0..to.count)
            .try_for_each(|row| unsafe { self.copy(to.start(row), from.start(row), to.bytes) })
    }

    /// Repeats `pattern`, of one, two or four bytes, over a range.
    ///
    /// # Safety
    /// The range stays valid until the queue is finished.
    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault>;

    /// Repeats `pattern` over each row.
    ///
    /// # Safety
    /// As for [`Queue::fill`].
    unsafe fn fill_rows(&mut self, to: Rows, pattern: &[u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        (0..to.count).try_for_each(|row| unsafe { self.fill(to.start(row), pattern, to.bytes) })
    }

    /// Advises that managed memory will next be used by this device, or by the host.
    fn prefetch(&mut self, _range: Range<u64>, _to_host: bool) {}

    /// Marks the end of the work so far. Without a mark, the runtime finishes the queue and reads
    /// the host's clock.
    fn mark(&mut self, _is_timed: bool) -> Result<Option<Arc<dyn Mark>>, Fault> {
        Ok(None)
    }

    /// Waits for the work before one of this queue's marks.
    fn reach(&mut self, _mark: &dyn Mark) -> Result<(), Fault> {
        self.finish()
    }

    /// Sees to it that all work starts without a further call.
    fn flush(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Waits for everything that was given to the queue.
    fn finish(&mut self) -> Result<(), Fault>;
}
