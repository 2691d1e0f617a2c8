//! The ranges of memory that kernels may touch, and those that they once could.

mod allocator;
pub mod shadow;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;

use super::report::{Finding, counted};
use crate::host::CallSite;
pub use allocator::Allocator;
use shadow::Shadow;

/// How far outside a region an address may lie to be told as an overrun of it.
const NEAR: u64 = 1 << 30;

/// What a region is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Device,
    Managed,
    Pinned,
    /// A `__device__` variable, or memory that the program maps by itself.
    Variable,
    Constant,
    Shared,
    /// A block from `malloc` in a kernel.
    Heap,
    /// The runtime's own: arrays and the like. Only its bounds are checked.
    Internal,
}

impl Class {
    /// The word for its space in a finding's kind.
    pub fn space(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Constant => "constant",
            _ => "global",
        }
    }

    pub fn is_seen_by_host(self) -> bool {
        matches!(self, Self::Managed | Self::Pinned)
    }
}

/// An allocation or variable.
pub struct Region {
    pub range: Range<u64>,
    pub class: Class,
    pub shadow: Shadow,
    /// A shared variable's name.
    pub name: Arc<str>,
    /// Where the program allocated it, if it did.
    pub made_at: Option<CallSite>,
    /// Where it asked for it to be freed.
    pub freed_at: OnceLock<CallSite>,
    /// Whether it is freed, and all work that was queued before that has run.
    pub is_dead: AtomicBool,
    /// Whether no other region shares its pages, so that they can be protected.
    pub owns_pages: bool,
    /// Whether its pages are protected.
    pub is_closed: AtomicBool,
}

impl Region {
    pub fn new(range: Range<u64>, class: Class, is_defined: bool) -> Self {
        let tracked = if class == Class::Internal { 0 } else { range.end - range.start };
        Self {
            range,
            class,
            shadow: Shadow::new(tracked, is_defined),
            name: Arc::default(),
            made_at: None,
            freed_at: OnceLock::new(),
            is_dead: AtomicBool::new(false),
            owns_pages: false,
            is_closed: AtomicBool::new(false),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.range.end - self.range.start
    }

    #[inline]
    pub fn holds(&self, address: u64, bytes: u64) -> bool {
        self.range.contains(&address) && bytes <= self.range.end - address
    }

    pub fn is_dead(&self) -> bool {
        self.is_dead.load(Ordering::Acquire)
    }

    pub fn is_heap_block(&self, address: u64) -> bool {
        self.class == Class::Heap && self.range.start == address
    }

    /// How far `address` lies outside.
    pub fn distance(&self, address: u64) -> u64 {
        self.range.start.saturating_sub(address).max(address.saturating_sub(self.range.end))
    }

    /// As in "a device allocation of 16 bytes".
    pub fn title(&self) -> String {
        let what = match self.class {
            Class::Device => "a device allocation",
            Class::Managed => "a managed allocation",
            Class::Pinned => "pinned host memory",
            Class::Variable => "a device variable",
            Class::Constant => "a __constant__ variable",
            Class::Shared => &self.name,
            Class::Heap => "a block of the device heap",
            Class::Internal => "a buffer of the runtime",
        };
        format!("{what} of {}", counted(self.bytes(), "byte"))
    }

    /// Where `address` lies, as in "4 bytes before ...".
    pub fn position(&self, address: u64) -> String {
        let (title, distance) = (self.title(), counted(self.distance(address), "byte"));
        match address {
            _ if address < self.range.start => format!("{distance} before {title}"),
            _ if address == self.range.end => format!("just past the end of {title}"),
            _ if address > self.range.end => format!("{distance} past the end of {title}"),
            _ => format!("at byte {} of {title}", address - self.range.start),
        }
    }

    /// Adds where it was made and freed.
    pub fn annotate(&self, mut finding: Finding) -> Finding {
        for (site, text) in [(self.freed_at.get(), "freed"), (self.made_at.as_ref(), "allocated")] {
            if let Some(location) = site.and_then(CallSite::location) {
                finding = finding.at(Some(location), format!("{text} here"));
            }
        }
        finding
    }
}

/// All regions but shared variables, by start. None overlaps another.
#[derive(Default)]
pub struct Regions(RwLock<BTreeMap<u64, Arc<Region>>>);

impl Regions {
    /// Adds a region in place of those that it overlaps.
    pub fn insert(&self, region: Region) -> Arc<Region> {
        let region = Arc::new(region);
        self.remove(&region.range);
        self.0.write().insert(region.range.start, region.clone());
        region
    }

    pub fn remove(&self, range: &Range<u64>) {
        for region in self.overlapping(range) {
            self.0.write().remove(&region.range.start);
        }
    }

    pub fn overlapping(&self, range: &Range<u64>) -> Vec<Arc<Region>> {
        let regions = self.0.read();
        let before = regions.range(..range.end).rev().map(|(_, region)| region);
        before.take_while(|region| region.range.end > range.start).cloned().collect()
    }

    /// The region that holds `address`, or else the nearest, if that is near.
    pub fn nearest(&self, address: u64) -> Option<Arc<Region>> {
        let regions = self.0.read();
        let around = [regions.range(..=address).next_back(), regions.range(address..).next()];
        let rank = |it: &&Arc<Region>| (!it.range.contains(&address), it.distance(address));
        let nearest = around.into_iter().flatten().map(|(_, region)| region).min_by_key(rank);
        nearest.filter(|region| region.distance(address) < NEAR).cloned()
    }
}
