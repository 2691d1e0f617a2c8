//! Virtual memory. A range starts on a page, and stands for every page that it touches.

use std::io;
use std::mem::zeroed;
use std::ops::Range;

use windows_sys::Win32::System::Diagnostics::Debug::FlushInstructionCache;
use windows_sys::Win32::System::Memory::{
    MEM_COMMIT, MEM_DECOMMIT, MEM_FREE, MEM_RELEASE, MEM_RESERVE, MEMORY_BASIC_INFORMATION,
    PAGE_EXECUTE_READ, PAGE_NOACCESS, PAGE_READONLY, PAGE_READWRITE, VirtualAlloc, VirtualFree,
    VirtualProtect, VirtualQuery,
};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use crate::{Access, checked, length, unsupported};

/// The size of a page.
pub fn size() -> u64 {
    4096
}

/// The size of the machine's memory.
pub fn physical_bytes() -> u64 {
    let bytes = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status = MEMORYSTATUSEX { dwLength: bytes, ..Default::default() };
    // SAFETY: the record states its own size.
    unsafe { GlobalMemoryStatusEx(&mut status) };
    status.ullTotalPhys
}

/// A start of zero lets the system choose.
fn reserve_range(range: &Range<u64>) -> io::Result<u64> {
    // SAFETY: a reservation replaces nothing.
    let start =
        unsafe { VirtualAlloc(range.start as _, length(range), MEM_RESERVE, PAGE_NOACCESS) };
    checked(!start.is_null()).map(|()| start as u64)
}

/// Reserves addresses at which every access faults.
pub fn reserve(bytes: u64) -> io::Result<u64> {
    reserve_range(&(0..bytes))
}

/// Reserves these very addresses, unless any is in use.
pub fn reserve_exactly(range: &Range<u64>) -> bool {
    range.start != 0 && reserve_range(range).is_ok()
}

/// Gives addresses back, with whatever is behind them.
///
/// # Safety
/// The range is all of one reservation, and nothing refers to it.
pub unsafe fn unreserve(range: &Range<u64>) {
    // SAFETY: the pages are the caller's.
    unsafe { VirtualFree(range.start as _, 0, MEM_RELEASE) };
}

/// Says what may be done with reserved pages. They start as zeros.
///
/// # Safety
/// The range lies in one reservation, and no reference into it needs more than `access`.
pub unsafe fn protect(range: &Range<u64>, access: Access) -> io::Result<()> {
    let protection = match access {
        Access::Nothing => PAGE_NOACCESS,
        Access::Read => PAGE_READONLY,
        Access::Write => PAGE_READWRITE,
        Access::Run => PAGE_EXECUTE_READ,
    };
    let (start, bytes) = (range.start as _, length(range));
    // SAFETY: the pages are the caller's. Those that are committed already keep their contents.
    unsafe {
        checked(!VirtualAlloc(start, bytes, MEM_COMMIT, protection).is_null())?;
        checked(VirtualProtect(start, bytes, protection, &mut 0) != 0)?;
        if access == Access::Run {
            FlushInstructionCache(GetCurrentProcess(), start, bytes);
        }
    }
    Ok(())
}

/// Asks for huge pages, which Windows keeps for privileged users.
pub fn prefer_huge(_: &Range<u64>) {}

/// Gives the pages back and keeps their addresses reserved.
///
/// # Safety
/// The range was reserved, and nothing refers to its contents.
pub unsafe fn clear(range: &Range<u64>) {
    // SAFETY: the pages are the caller's.
    unsafe { VirtualFree(range.start as _, length(range), MEM_DECOMMIT) };
}

/// Whether the process has anything at `address`.
pub fn is_mapped(address: u64) -> bool {
    // SAFETY: all zeros is a valid record, and the call changes no other memory.
    unsafe {
        let mut found: MEMORY_BASIC_INFORMATION = zeroed();
        VirtualQuery(address as _, &mut found, size_of_val(&found)) != 0 && found.State != MEM_FREE
    }
}

/// Memory that can be mapped at several addresses. Windows maps a view only where nothing is
/// reserved, or over a placeholder of just its size, so there is none yet.
pub enum Shareable {}

impl Shareable {
    /// Refuses.
    pub fn new(_: u64) -> io::Result<Self> {
        Err(unsupported("mapping memory at chosen addresses"))
    }

    /// Puts its start behind reserved pages.
    ///
    /// # Safety
    /// The range was reserved, and nothing refers to its contents.
    pub unsafe fn map_at(&self, _: &Range<u64>, _: Access) -> io::Result<()> {
        match *self {}
    }
}
