//! Waits during the exit of the process. Destructors of the program's statics free memory and
//! synchronise, and a kernel that was left running may never end.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anywarp_abi::Error;

use super::{Stream, scheduler};
use crate::exit::{PATIENCE_AT_EXIT, comes_true};
use crate::report;

impl Stream {
    /// From now on, nobody waits long for the work that is queued.
    pub(crate) fn leave_behind(&self) {
        self.left_behind.store(self.submitted.load(Ordering::Acquire), Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn has_work_left_behind(&self) -> bool {
        !self.has_completed(self.left_behind.load(Ordering::Relaxed))
    }

    /// Lets another thread run the work. If it takes too long, the context fails as CUDA's does.
    #[cold]
    pub(super) fn wait_briefly(self: &Arc<Self>, ticket: u64) {
        if self.context.check().is_err() {
            return;
        }
        let stream = self.clone();
        scheduler::spawn("anywarp-stream", move || stream.wait_fully(stream.state.lock(), ticket));
        if !comes_true(PATIENCE_AT_EXIT, || self.has_completed(ticket)) {
            report("the program is exiting with a kernel still running, which is abandoned");
            self.context.fail(Error::CudartUnloading, true);
        }
    }
}
