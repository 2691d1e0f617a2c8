//! Memory of ours that a driver imports, and that can be shown at a second address.

use std::io;
use std::ops::Range;

use anywarp_os::{Access, Mapping, pages};

/// Zeroed memory at an address of the system's choice.
pub struct Shareable {
    memory: pages::Shareable,
    _first: Mapping,
    pub range: Range<u64>,
}

impl Shareable {
    pub fn new(bytes: u64) -> io::Result<Self> {
        let (memory, first) = (pages::Shareable::new(bytes)?, Mapping::reserve(bytes as usize)?);
        let start = first.start() as u64;
        let this = Self { memory, _first: first, range: start..start + bytes };
        // SAFETY: the range was reserved just now.
        unsafe { this.show_at(&this.range) }.map(|()| this)
    }

    /// # Safety
    /// The range was reserved, and nothing refers to its contents.
    pub unsafe fn show_at(&self, range: &Range<u64>) -> io::Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.memory.map_at(range, Access::Write) }
    }
}
