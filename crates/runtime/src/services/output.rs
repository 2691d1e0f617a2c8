//! What kernels print. As on a GPU, it appears when the host synchronises, and goes through C's
//! `stdout` so that it keeps its place among the program's own lines.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

/// With more than this waiting, it is written at once. A GPU would lose the oldest.
const MAX_WAITING_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Output {
    /// Whether `waiting` holds anything; it changes only under that lock.
    has_text: AtomicBool,
    /// For stdout and for stderr.
    waiting: Mutex<[Vec<u8>; 2]>,
    is_expected: AtomicBool,
}

impl Output {
    /// Notes that some kernel may print.
    pub fn expect(&self) {
        self.is_expected.store(true, Ordering::Relaxed);
    }

    pub fn is_expected(&self) -> bool {
        self.is_expected.load(Ordering::Relaxed)
    }

    pub fn print(&self, text: &[u8]) {
        self.append(0, text);
    }

    pub fn complain(&self, text: &str) {
        self.append(1, text.as_bytes());
    }

    fn append(&self, stream: usize, text: &[u8]) {
        let mut waiting = self.waiting.lock();
        waiting[stream].extend(text);
        self.has_text.store(true, Ordering::Release);
        if waiting[stream].len() > MAX_WAITING_BYTES {
            self.write(&mut waiting);
        }
    }

    #[inline]
    pub fn flush(&self) {
        if self.has_text.load(Ordering::Acquire) {
            self.write(&mut self.waiting.lock());
        }
    }

    #[cold]
    fn write(&self, waiting: &mut [Vec<u8>; 2]) {
        let [printed, complaints] = std::mem::take(waiting);
        anywarp_os::c_library::print(&printed);
        // A closed stderr is no reason to fail.
        let _ = std::io::stderr().write_all(&complaints);
        self.has_text.store(false, Ordering::Release);
    }
}
