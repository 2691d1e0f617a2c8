//! The operating system's virtual memory.

use std::fs::File;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};

fn length(range: &Range<u64>) -> usize {
    (range.end - range.start) as usize
}

const UNBACKED: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

/// Sets these very addresses aside, unless any is in use.
pub fn reserve(range: &Range<u64>) -> bool {
    // SAFETY: without `MAP_FIXED` the address is a hint, and nothing is replaced.
    let start =
        unsafe { libc::mmap(range.start as _, length(range), libc::PROT_NONE, UNBACKED, -1, 0) };
    let is_granted = start as u64 == range.start && range.start != 0;
    if !is_granted && start != libc::MAP_FAILED {
        // SAFETY: the mapping was made just now.
        unsafe { libc::munmap(start, length(range)) };
    }
    is_granted
}

/// Whether the process has anything at `address`.
pub fn is_mapped(address: u64) -> bool {
    // SAFETY: neither call changes memory.
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as u64;
        libc::msync((address / page * page) as _, 1, libc::MS_ASYNC) == 0
    }
}

/// Makes reserved addresses fault again.
///
/// # Safety
/// The range was reserved, and nothing refers to its contents.
pub unsafe fn clear(range: &Range<u64>) {
    let flags = UNBACKED | libc::MAP_FIXED;
    // SAFETY: only the caller's pages are replaced.
    unsafe { libc::mmap(range.start as _, length(range), libc::PROT_NONE, flags, -1, 0) };
}

/// Zeroed memory at an address of the system's choice, which can be shown at a second one.
pub struct Shareable {
    file: File,
    pub range: Range<u64>,
}

impl Shareable {
    pub fn new(bytes: u64) -> Option<Self> {
        // SAFETY: the name is NUL-terminated.
        let descriptor = unsafe { libc::memfd_create(c"anywarp".as_ptr(), libc::MFD_CLOEXEC) };
        // SAFETY: the descriptor is new, so nothing else owns it.
        let file = (descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) })?;
        file.set_len(bytes).ok()?;
        // SAFETY: the system picks an unused address.
        let start = unsafe { map(&file, &(0..bytes), 0) }?;
        Some(Self { file, range: start..start + bytes })
    }

    /// # Safety
    /// The range was reserved, and nothing refers to its contents.
    pub unsafe fn show_at(&self, range: &Range<u64>) -> bool {
        // SAFETY: only the caller's pages are replaced.
        unsafe { map(&self.file, range, libc::MAP_FIXED) }.is_some()
    }
}

impl Drop for Shareable {
    fn drop(&mut self) {
        // SAFETY: the mapping is this object's own.
        unsafe { libc::munmap(self.range.start as _, length(&self.range)) };
    }
}

unsafe fn map(file: &File, range: &Range<u64>, flags: i32) -> Option<u64> {
    let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | flags);
    // SAFETY: the caller's promise.
    let start =
        unsafe { libc::mmap(range.start as _, length(range), access, flags, file.as_raw_fd(), 0) };
    (start != libc::MAP_FAILED).then_some(start as u64)
}
