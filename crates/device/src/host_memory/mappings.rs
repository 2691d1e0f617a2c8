//! Which addresses are accessible, answered with no lock.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::HUGE_PAGE;

/// For each huge page of the range, the one mapping that touches it: its two bounds, as 32-bit
/// counts of [`Mappings::UNIT`] from the start of the range.
pub struct Mappings {
    start: u64,
    entries: Box<[AtomicU64]>,
}

impl Mappings {
    const UNIT: u64 = 64 << 10;

    pub fn new(range: &Range<u64>) -> Self {
        // Zeros from the allocator cost nothing until they are written.
        let zeros = vec![0_u64; ((range.end - range.start) / HUGE_PAGE) as usize];
        // SAFETY: on 64-bit targets `AtomicU64` has the layout of `u64`.
        let entries = unsafe { Box::from_raw(Box::into_raw(zeros.into_boxed_slice()) as *mut _) };
        Self { start: range.start, entries }
    }

    pub fn insert(&self, mapping: Range<u64>) {
        let units = |address: u64| (address - self.start) / Self::UNIT;
        self.fill(&mapping, units(mapping.start) << 32 | units(mapping.end));
    }

    pub fn remove(&self, mapping: Range<u64>) {
        self.fill(&mapping, 0);
    }

    fn fill(&self, mapping: &Range<u64>, value: u64) {
        for entry in &self.entries[self.index(mapping.start)..=self.index(mapping.end - 1)] {
            entry.store(value, Ordering::Release);
        }
    }

    #[inline]
    fn index(&self, address: u64) -> usize {
        ((address - self.start) / HUGE_PAGE) as usize
    }

    #[inline]
    pub fn find(&self, address: u64) -> Option<Range<u64>> {
        let entry = self.entries[self.index(address)].load(Ordering::Acquire);
        let bound = |units: u64| self.start + units * Self::UNIT;
        Some(bound(entry >> 32)..bound(entry & 0xffff_ffff)).filter(|it| it.contains(&address))
    }
}
