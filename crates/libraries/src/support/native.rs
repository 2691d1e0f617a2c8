//! What routines share that run on the processor's own threads, in place of a kernel.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anywarp_abi::*;
use anywarp_device::Cores;
use anywarp_runtime::Context;
use anywarp_runtime::memory::{Buffer, Residence};

use super::Type;

/// The memory that a routine may touch: the program's device memory, and its call's scratch.
#[derive(Clone)]
pub struct Reach {
    pub(super) context: &'static Context,
    pub(super) buffers: Vec<Arc<Buffer>>,
    pub(super) ranges: Vec<Range<u64>>,
}

impl Reach {
    /// Fails as a kernel would, unless there is an array at `base`. An axis is a count and a stride.
    pub fn check(&self, ty: Type, base: u64, axes: impl IntoIterator<Item = (i64, i64)>) -> Result {
        if !base.is_multiple_of(ty.real().bytes()) {
            return Err(Error::MisalignedAddress);
        }
        let range = extent(base, ty.bytes(), axes).ok_or(Error::IllegalAddress)?;
        let is_own = self.ranges.iter().any(|it| it.start <= range.start && range.end <= it.end);
        let is_known = || {
            let residence = self.context.runtime.residence_for_work(range.clone());
            residence.is_ok_and(|it| it != Residence::Pageable)
        };
        if is_own || is_known() { Ok(()) } else { Err(Error::IllegalAddress) }
    }

    /// Reads a value from device memory.
    pub fn read(&self, address: u64, ty: Type) -> Result<[f64; 2]> {
        self.check(ty, address, [])?;
        // SAFETY: just checked.
        unsafe { ty.read(address) }
    }

    /// Reads a pointer from device memory.
    pub fn pointer(&self, address: u64) -> Result<u64> {
        self.check(Type::I64, address, [])?;
        // SAFETY: just checked.
        unsafe { Ptr::at(address) }.read()
    }
}

/// The addresses from an array's lowest element to its highest, unless they leave the address space.
fn extent(base: u64, bytes: u64, axes: impl IntoIterator<Item = (i64, i64)>) -> Option<Range<u64>> {
    axes.into_iter().try_fold(base..base.checked_add(bytes)?, |all, (count, stride)| {
        let span = (count - 1).max(0).checked_mul(stride)?.checked_mul(bytes as i64)?;
        Some(all.start.checked_add_signed(span.min(0))?..all.end.checked_add_signed(span.max(0))?)
    })
}

/// How many cores a product of this size can keep busy.
pub fn cores_worth([m, n, k]: [i64; 3]) -> i64 {
    const LEAST_MULTIPLICATIONS: i64 = 1 << 19;
    ((m * n).saturating_mul(k) / LEAST_MULTIPLICATIONS).max(1)
}

/// Does each of `count` tasks once, on as many cores as come.
pub fn in_parallel(cores: &'static dyn Cores, count: usize, task: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let work = || std::iter::from_fn(take).for_each(&task);
    if count > 1 { cores.share(&work) } else { work() }
}

#[cfg(test)]
mod tests {
    use super::extent;

    #[test]
    fn an_extent_takes_in_both_directions_and_never_wraps() {
        assert_eq!(extent(1000, 4, [(3, -10), (5, 1), (0, 7)]), Some(920..1020));
        assert_eq!(extent(16, 4, [(3, -10)]), None);
        assert_eq!(extent(16, 4, [(5, 1 << 60)]), None);
    }
}
