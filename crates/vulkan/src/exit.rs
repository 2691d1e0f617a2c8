//! The end of the process. A driver tears itself down in exit handlers of its own. By then none of
//! our threads may be inside it, and the program's later handlers may still free device objects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anywarp_os::{c_library, process};
use parking_lot::{RwLock, RwLockReadGuard};

/// How long the exit waits for threads to leave the driver.
const PATIENCE: Duration = Duration::from_secs(10);

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
static IN_DRIVER: RwLock<()> = RwLock::new(());
static IS_GPU_BUSY: AtomicBool = AtomicBool::new(false);

/// Call this once a driver has been used, so that we learn of the exit before it does.
pub fn watch() {
    fn begin(status: Option<i32>) {
        if !HAS_BEGUN.swap(true, Ordering::AcqRel) {
            drop(IN_DRIVER.try_write_for(PATIENCE));
            // A driver that is torn down under a running kernel may crash, so the remaining
            // handlers are skipped, where that does not lose the status.
            if let Some(status) = status.filter(|_| IS_GPU_BUSY.load(Ordering::Acquire)) {
                c_library::exit_at_once(status);
            }
        }
    }
    /// A child has none of the driver's threads.
    extern "C" fn in_forked_child() {
        HAS_BEGUN.store(true, Ordering::Release);
    }
    process::at_exit_with_status(&begin);
    process::in_forked_child(in_forked_child);
}

/// A thread has stopped waiting for the GPU because of the exit.
pub fn leave_work_running() {
    IS_GPU_BUSY.store(true, Ordering::Release);
}

pub fn has_begun() -> bool {
    HAS_BEGUN.load(Ordering::Acquire)
}

/// Holds the exit back during a long call of the driver's. `None` if it is too late for one.
pub fn delay() -> Option<RwLockReadGuard<'static, ()>> {
    Some(IN_DRIVER.read_recursive()).filter(|_| !has_begun())
}
