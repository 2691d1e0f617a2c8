//! The end of the process. A driver tears itself down in exit handlers of its own, and the
//! program's handlers may free device objects after that.

use std::sync::atomic::{AtomicBool, Ordering};

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

/// Call this once a driver is loaded, so that we learn of the exit before it does.
pub fn watch() {
    extern "C" fn note() {
        HAS_BEGUN.store(true, Ordering::Release);
    }
    // SAFETY: the handler stays valid, because the library is never unloaded.
    unsafe { libc::atexit(note) };
}

pub fn has_begun() -> bool {
    HAS_BEGUN.load(Ordering::Acquire)
}
