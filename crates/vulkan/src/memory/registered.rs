//! The program's own memory, made reachable for kernels: registered ranges and `__managed__`
//! variables. Kernels know it by another address, an *alias*, which launches put in the place of
//! the host's.
//!
//! The driver imports the pages where it can. Otherwise the range has a *mirror*, which is filled
//! before each kernel that may use it, and whose changes are written back afterwards.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use ash::prelude::VkResult;
use parking_lot::{ReentrantMutex, RwLock};

use super::space::{Block, Location};
use super::store::{Staging, Store};

#[derive(Default)]
pub struct Registered {
    /// By start.
    entries: RwLock<BTreeMap<u64, Arc<Entry>>>,
    /// Whether there are entries; it changes only under their lock.
    has_entries: AtomicBool,
    /// Held while a kernel uses mirrors.
    lending: ReentrantMutex<()>,
}

struct Entry {
    range: Range<u64>,
    /// With the address of the first page that it holds.
    import: Option<(Block, u64)>,
    /// Made when its alias is first asked for.
    mirror: OnceLock<Staging>,
    /// Whether the program has its alias, and may have stored it anywhere.
    is_disclosed: AtomicBool,
}

/// A mirror keeps the alignment that its range has, up to this.
const MIRROR_ALIGNMENT: u64 = 512;

impl Entry {
    fn length(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// The alias of its first byte, if it has one yet.
    fn alias(&self) -> Option<u64> {
        match &self.import {
            Some((block, first)) => Some(block.range.start + self.range.start - first),
            None => Some(self.mirror.get()?.address + self.range.start % MIRROR_ALIGNMENT),
        }
    }

    fn alias_of(&self, store: &'static Store, address: u64) -> VkResult<u64> {
        loop {
            match self.alias() {
                Some(alias) => return Ok(alias + (address - self.range.start)),
                None => _ = self.mirror.set(store.stage(self.length() + MIRROR_ALIGNMENT)?),
            }
        }
    }

    /// The program's bytes and the mirror's.
    fn sides(&self) -> Option<(*mut u8, *mut u8)> {
        let mirror = self.mirror.get()?.host + self.range.start % MIRROR_ALIGNMENT;
        Some((self.range.start as *mut u8, mirror as *mut u8))
    }
}

impl Registered {
    pub fn add(&self, store: &Store, range: Range<u64>) {
        let import = store.gpu().support.import_alignment.and_then(|page| {
            let pages = range.start / page * page..range.end.next_multiple_of(page);
            Some((store.space.import(&pages).ok()?, pages.start))
        });
        let (mirror, is_disclosed) = (OnceLock::new(), AtomicBool::new(false));
        let mut entries = self.entries.write();
        entries.insert(range.start, Arc::new(Entry { range, import, mirror, is_disclosed }));
        self.has_entries.store(true, Ordering::Release);
    }

    pub fn remove(&self, address: u64) {
        let mut entries = self.entries.write();
        entries.remove(&address);
        self.has_entries.store(!entries.is_empty(), Ordering::Release);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_entries.load(Ordering::Acquire)
    }

    /// The entry that `address` lies in, or else one that ends there.
    fn around(&self, address: u64) -> Option<Arc<Entry>> {
        if self.is_empty() {
            return None;
        }
        let entries = self.entries.read();
        let (_, entry) = entries.range(..=address).next_back()?;
        (address <= entry.range.end).then(|| entry.clone())
    }

    fn holding(&self, address: u64) -> Option<Arc<Entry>> {
        self.around(address).filter(|entry| address < entry.range.end)
    }

    pub fn contains(&self, address: u64) -> bool {
        self.holding(address).is_some()
    }

    /// The host's address of the byte with this alias.
    pub fn host_address(&self, alias: u64) -> Option<u64> {
        if self.is_empty() {
            return None;
        }
        self.entries.read().values().find_map(|entry| {
            let offset = alias.checked_sub(entry.alias()?)?;
            (offset < entry.length()).then(|| entry.range.start + offset)
        })
    }

    /// For a registered byte or its alias: its place in a buffer, or else the host's address.
    pub fn locate(&self, address: u64) -> Option<Result<Location, u64>> {
        let address = self.host_address(address).unwrap_or(address);
        Some(match &self.holding(address)?.import {
            Some((block, first)) => Ok(block.locate(block.range.start + address - first)),
            None => Err(address),
        })
    }

    /// The alias of `address` for the program to keep, or `address` if it is not registered.
    pub fn disclose(&self, store: &'static Store, address: u64) -> VkResult<u64> {
        let Some(entry) = self.holding(address) else { return Ok(address) };
        entry.is_disclosed.store(true, Ordering::Release);
        entry.alias_of(store, address)
    }

    /// Puts aliases in the place of those of a launch's `words` that point into registered memory,
    /// and fills the mirrors that the kernel may use.
    pub fn lend<'a>(
        &self,
        store: &'static Store,
        words: impl Iterator<Item = &'a mut u64>,
    ) -> VkResult<Option<Loan<'_>>> {
        let is_disclosed = |entry: &&Arc<Entry>| entry.is_disclosed.load(Ordering::Acquire);
        let mut used: Vec<_> = self.entries.read().values().filter(is_disclosed).cloned().collect();
        for word in words {
            if let Some(entry) = self.around(*word) {
                *word = entry.alias_of(store, *word)?;
                used.push(entry);
            }
        }
        used.retain(|entry| entry.mirror.get().is_some());
        used.sort_by_key(|entry| entry.range.start);
        used.dedup_by_key(|entry| entry.range.start);
        Ok((!used.is_empty()).then(|| Loan { entries: used, lending: &self.lending }))
    }
}

/// The mirrors that one kernel may use.
pub struct Loan<'a> {
    entries: Vec<Arc<Entry>>,
    lending: &'a ReentrantMutex<()>,
}

impl Loan<'_> {
    /// Calls `run`, which runs the kernel to its end, with the mirrors filled. Only bytes that the
    /// kernel changed are written back, so the host may use the others meanwhile. `None` if
    /// this thread is serving a kernel that has a loan.
    pub fn during<T>(&self, run: impl FnOnce() -> T) -> Option<T> {
        (!self.lending.is_owned_by_current_thread()).then_some(())?;
        let _lending = self.lending.lock();
        let sides =
            || self.entries.iter().filter_map(|it| Some((it.sides()?, it.length() as usize)));
        // SAFETY: registered ranges are valid, and no kernel is using the mirrors.
        let fill = |((own, mirror), length): ((*mut u8, *mut u8), usize)| unsafe {
            mirror.copy_from(own, length);
            std::slice::from_raw_parts(mirror, length).to_vec()
        };
        let snapshots: Vec<_> = sides().map(fill).collect();
        let outcome = run();
        for (((own, mirror), length), before) in sides().zip(snapshots) {
            // SAFETY: as above.
            let after = unsafe { std::slice::from_raw_parts(mirror, length) };
            for index in (0..length).filter(|&index| after[index] != before[index]) {
                // SAFETY: as above.
                unsafe { own.add(index).write(after[index]) };
            }
        }
        Some(outcome)
    }
}
