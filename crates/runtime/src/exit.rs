//! The end of the process, which work that is still queued must not hold up for long.

use std::time::{Duration, Instant};

use crate::{Runtime, watch};

/// How long an exiting program waits for kernels that may still print.
pub(crate) const PATIENCE_AT_EXIT: Duration = Duration::from_secs(3);
/// The same where a driver may have to compile them first.
const PATIENCE_WITH_GPU_COMPILER: Duration = Duration::from_secs(30);

impl Runtime {
    /// Prepares for the end of the process: kernels that may print, or run on a GPU, get a moment
    /// to finish, and then no more work starts unless a thread waits for it.
    pub fn prepare_exit(&self) {
        let has_gpu = self.has_gpu();
        let is_awaited = has_gpu || self.output.is_expected();
        let is_slow = has_gpu && self.output.is_expected();
        let patience = if is_slow { PATIENCE_WITH_GPU_COMPILER } else { PATIENCE_AT_EXIT };
        if is_awaited {
            comes_true(patience, || self.poll());
        }
        self.scheduler.stop();
        self.contexts.read().iter().for_each(|it| it.for_each_stream(|it| it.leave_behind()));
        self.output.flush();
        watch::tell(watch::Event::Exit);
    }
}

/// Waits for a condition, but no longer than `patience`.
pub(crate) fn comes_true(patience: Duration, condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > patience {
            return false;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    true
}
