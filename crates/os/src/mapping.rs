//! Address space that is given back when its owner goes.

use std::io;
use std::ops::Range;

use crate::{Access, pages};

/// A multiple of every page size.
pub const PAGE: usize = 64 << 10;

/// A range of addresses that faults except where it has been opened.
pub struct Mapping(Range<u64>);

impl Mapping {
    /// Reserves `bytes` without using memory.
    pub fn reserve(bytes: usize) -> io::Result<Self> {
        let start = pages::reserve(bytes as u64)?;
        Ok(Self(start..start + bytes as u64))
    }

    /// A copy of `code` that can be run but not written.
    pub fn executable(code: &[u8]) -> io::Result<Self> {
        let bytes = code.len().max(1);
        let this = Self::reserve(bytes)?;
        // SAFETY: the range was just opened, and is as long as `code`.
        unsafe { this.open(0, bytes)?.copy_from_nonoverlapping(code.as_ptr(), code.len()) };
        this.protect(0, bytes, Access::Run)?;
        Ok(this)
    }

    /// The first address.
    pub fn start(&self) -> *mut u8 {
        self.0.start as _
    }

    /// Makes a range, which starts at a multiple of [`PAGE`], readable and writable.
    pub fn open(&self, offset: usize, bytes: usize) -> io::Result<*mut u8> {
        self.protect(offset, bytes, Access::Write)
    }

    fn protect(&self, offset: usize, bytes: usize, access: Access) -> io::Result<*mut u8> {
        let start = self.0.start + offset as u64;
        let range = start..start + bytes as u64;
        assert!(range.end <= self.0.end, "the range lies outside the mapping");
        // SAFETY: the range is part of this mapping, to which no reference exists.
        unsafe { pages::protect(&range, access) }.map(|()| start as _)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the range that `reserve` gave.
        unsafe { pages::unreserve(&self.0) };
    }
}
