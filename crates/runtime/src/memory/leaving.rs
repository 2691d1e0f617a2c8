//! Memory that the program has freed in a stream's order, and that earlier work may still use.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use anywarp_abi::Result;
use parking_lot::Mutex;

use super::{Allocation, Residence};
use crate::Runtime;

/// The end and the residence of each, by its start and a serial number.
static LEAVING: Mutex<BTreeMap<[u64; 2], (u64, Residence)>> = Mutex::new(BTreeMap::new());

/// Keeps an allocation known to queued work for as long as it lives.
pub(super) struct Leaving([u64; 2]);

impl Leaving {
    pub fn new(allocation: &Allocation) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let key = [allocation.range.start, COUNT.fetch_add(1, Ordering::Relaxed)];
        LEAVING.lock().insert(key, (allocation.range.end, allocation.residence));
        Self(key)
    }
}

impl Drop for Leaving {
    fn drop(&mut self) {
        LEAVING.lock().remove(&self.0);
    }
}

impl Runtime {
    /// [`Runtime::residence`] for work that is running, behind which a free may be queued.
    pub fn residence_for_work(&self, range: Range<u64>) -> Result<Residence> {
        // An allocation is leaving before it is forgotten, so this order misses none.
        self.find_residence(range.clone()).or_else(|_| {
            let leaving = LEAVING.lock();
            let mut earlier = leaving.range(..=[range.start, u64::MAX]).rev();
            let found = earlier.find(|it| range.end <= it.1.0).map(|it| it.1.1);
            drop(leaving);
            found.map_or_else(|| self.residence(range), Ok)
        })
    }
}
