//! The pieces of work that streams and graphs hold, and their execution on a queue.
//!
//! Work is checked when it is made, so that misuse fails the call that caused it. What can still
//! go wrong later is a fault, which the context keeps for the next synchronisation.

mod callback;
mod copy;
mod fill;
mod launch;
mod moment;
mod params;
mod routine;
mod word;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Fault, FaultKind, Queue};
use anywarp_ir::Trap;

use crate::Context;
use crate::graph::Branches;
use crate::stream::Point;
pub(crate) use callback::call_program;
pub use callback::{HostCall, is_in_callback};
pub use copy::{Place, Storage, Transfer};
pub use fill::Fill;
pub use launch::{KernelLaunch, Shape};
pub use moment::Moment;
pub use params::Params;
pub use routine::{Routine, Workplace};
pub use word::Watch;

/// See the [module](self).
#[derive(Clone)]
pub enum Work {
    /// Runs a kernel.
    Kernel(KernelLaunch),
    /// Copies memory.
    Copy(Transfer),
    /// Sets memory.
    Fill(Fill),
    /// Writes these bytes to an address.
    Write(u64, Arc<[u8]>),
    /// Moves managed memory to the stream's device, or if true to the host.
    Prefetch(std::ops::Range<u64>, bool),
    /// Waits for a value in memory.
    Watch(Watch),
    /// Calls the program.
    Host(HostCall),
    /// Runs a library's code on the host.
    Routine(Routine),
    /// Runs the branches of a graph's conditional node.
    Conditional(Arc<Branches>),
    /// Waits for another stream.
    Wait(Point),
    /// The runtime's own; it runs even after a fault.
    Call(Arc<dyn Fn() + Send + Sync>),
    /// The same, but later work need not wait for it.
    After(Arc<dyn Fn() + Send + Sync>),
    /// An event's record.
    Mark(Arc<Moment>),
}

pub(crate) type Outcome = std::result::Result<(), Fault>;

impl Work {
    /// Does nothing but keep `object` alive.
    pub(crate) fn keeping(object: Arc<dyn Any + Send + Sync>) -> Self {
        Self::After(Arc::new(move || _ = &object))
    }

    /// Whether a device's queue keeps it in order, with no thread waiting.
    #[inline]
    pub(crate) fn is_queued(&self) -> bool {
        matches!(
            self,
            Self::Kernel(_)
                | Self::Copy(_)
                | Self::Fill(_)
                | Self::Write(..)
                | Self::Prefetch(..)
                | Self::After(_)
                | Self::Mark(_)
        )
    }

    /// Does the work to its end, on a queue with nothing running.
    #[inline]
    pub(crate) fn run(&self, context: &'static Context, queue: &mut dyn Queue) -> Outcome {
        let outcome = self.start(context, queue).and(queue.finish());
        self.end();
        outcome
    }

    /// Does the work, or if it [is queued](Self::is_queued) may leave it running. Then it must
    /// stay alive until the queue has passed it.
    pub(crate) fn start(&self, context: &'static Context, queue: &mut dyn Queue) -> Outcome {
        match self {
            Self::Call(call) => call(),
            Self::After(_) => {}
            Self::Mark(moment) => moment.place(queue)?,
            _ if context.check().is_err() => {}
            Self::Kernel(launch) => return launch.start(context, queue),
            Self::Copy(transfer) => transfer.start(context, queue)?,
            Self::Fill(fill) => fill.start(queue)?,
            Self::Write(address, bytes) => {
                let (from, bytes) = (bytes.as_ptr() as u64, bytes.len() as u64);
                Transfer::on_device(*address, from, bytes).start(context, queue)?;
            }
            Self::Prefetch(range, to_host) => queue.prefetch(range.clone(), *to_host),
            Self::Watch(watch) => watch.wait(context, queue)?,
            Self::Host(call) => call_program(context.runtime, || (call.function)(call.data)),
            Self::Routine(routine) => routine.run(context, queue)?,
            Self::Conditional(branches) => branches.run(context, queue)?,
            Self::Wait(point) => point.wait(),
        }
        Ok(())
    }

    /// What is left to do when the queue has passed it.
    #[inline]
    pub(crate) fn end(&self) {
        if let Self::After(call) = self {
            call();
        }
    }
}

/// Leaves any failure of `step` with the context.
#[inline]
pub(crate) fn attempt(context: &Context, step: impl FnOnce() -> Outcome) {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(Ok(())) => {}
        Ok(Err(fault)) => fail(context, &fault),
        // The panic has printed its own message.
        Err(_) => context.fail(Error::Unknown, true),
    }
}

/// Tells the user of a fault, and leaves its error with the context.
#[cold]
fn fail(context: &Context, fault: &Fault) {
    let is_exiting = fault.kind == FaultKind::Lost && context.runtime.scheduler.is_stopped();
    let (error, is_sticky) = match fault.kind {
        _ if is_exiting => (Error::CudartUnloading, true),
        FaultKind::IllegalAddress => (Error::IllegalAddress, true),
        FaultKind::MisalignedAddress => (Error::MisalignedAddress, true),
        FaultKind::Trap(Trap::Explicit) => (Error::LaunchFailure, true),
        FaultKind::Trap(Trap::BadCall) => (Error::InvalidPc, true),
        FaultKind::Trap(Trap::StackOverflow) => (Error::IllegalAddress, true),
        FaultKind::Assert => (Error::Assert, true),
        FaultKind::Deadlock => (Error::LaunchTimeout, true),
        FaultKind::Unsupported => (Error::NotSupported, false),
        FaultKind::Lost => (Error::LaunchFailure, true),
        FaultKind::Code(code) => (Error::from_code(code), Error::from_code(code).is_sticky()),
        FaultKind::Compile => (Error::JitCompilerNotFound, false),
    };
    // A failed assertion has said all there is to say, and so has an earlier fault.
    if fault.kind != FaultKind::Assert && context.check().is_ok() && !is_exiting {
        crate::report(fault);
    }
    context.fail(error, is_sticky);
}
