//! Virtual memory. A range starts on a page, and stands for every page that it touches.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;

use super::flavour;
pub use super::flavour::prefer_huge;
use crate::{Access, checked, length};

const UNBACKED: c_int = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

/// The size of a page.
pub fn size() -> u64 {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

/// The size of the machine's memory.
pub fn physical_bytes() -> u64 {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }.max(0) as u64 * size()
}

fn protection(access: Access) -> c_int {
    match access {
        Access::Nothing => libc::PROT_NONE,
        Access::Read => libc::PROT_READ,
        Access::Write => libc::PROT_READ | libc::PROT_WRITE,
        Access::Run => libc::PROT_READ | libc::PROT_EXEC,
    }
}

/// Without `MAP_FIXED` the range's start is a hint, and nothing is replaced.
unsafe fn map(range: &Range<u64>, access: Access, flags: c_int, file: c_int) -> io::Result<u64> {
    debug_assert!(flags & libc::MAP_FIXED == 0 || range.start.is_multiple_of(size()));
    // SAFETY: the caller's promise.
    let start =
        unsafe { libc::mmap(range.start as _, length(range), protection(access), flags, file, 0) };
    checked(start != libc::MAP_FAILED).map(|()| start as u64)
}

/// Reserves addresses at which every access faults.
pub fn reserve(bytes: u64) -> io::Result<u64> {
    // SAFETY: the system picks an unused address.
    unsafe { map(&(0..bytes), Access::Nothing, UNBACKED, -1) }
}

/// Reserves these very addresses, unless any is in use.
pub fn reserve_exactly(range: &Range<u64>) -> bool {
    // SAFETY: the address is only a hint.
    let Ok(start) = (unsafe { map(range, Access::Nothing, UNBACKED, -1) }) else { return false };
    let is_granted = start == range.start && start != 0;
    if !is_granted {
        // SAFETY: the mapping was made just now.
        unsafe { unreserve(&(start..start + length(range) as u64)) };
    }
    is_granted
}

/// Gives addresses back, with whatever is behind them.
///
/// # Safety
/// The range is all of one reservation, and nothing refers to it.
pub unsafe fn unreserve(range: &Range<u64>) {
    // SAFETY: the pages are the caller's.
    unsafe { libc::munmap(range.start as _, length(range)) };
}

/// Says what may be done with reserved pages. They start as zeros.
///
/// # Safety
/// The range lies in one reservation, and no reference into it needs more than `access`.
pub unsafe fn protect(range: &Range<u64>, access: Access) -> io::Result<()> {
    debug_assert!(range.start.is_multiple_of(size()));
    // SAFETY: the pages are the caller's.
    unsafe {
        checked(libc::mprotect(range.start as _, length(range), protection(access)) == 0)?;
        if access == Access::Run {
            flavour::flush_instructions(range);
        }
    }
    Ok(())
}

/// Gives the pages back and keeps their addresses reserved.
///
/// # Safety
/// The range was reserved, and nothing refers to its contents.
pub unsafe fn clear(range: &Range<u64>) {
    // SAFETY: only the caller's pages are replaced.
    let _ = unsafe { map(range, Access::Nothing, UNBACKED | libc::MAP_FIXED, -1) };
}

/// Whether the process has anything at `address`.
pub fn is_mapped(address: u64) -> bool {
    // SAFETY: the call changes no memory.
    unsafe { libc::msync((address - address % size()) as _, 1, libc::MS_ASYNC) == 0 }
}

/// Memory that can be mapped at several addresses.
pub struct Shareable(File);

impl Shareable {
    /// It starts as zeros.
    pub fn new(bytes: u64) -> io::Result<Self> {
        let file = flavour::memory_file()?;
        file.set_len(bytes).map(|()| Self(file))
    }

    /// Puts its start behind reserved pages.
    ///
    /// # Safety
    /// The range was reserved, and nothing refers to its contents.
    pub unsafe fn map_at(&self, range: &Range<u64>, access: Access) -> io::Result<()> {
        let flags = libc::MAP_SHARED | libc::MAP_FIXED;
        // SAFETY: only the caller's pages are replaced.
        unsafe { map(range, access, flags, self.0.as_raw_fd()) }.map(drop)
    }
}
