//! Which accesses of a launch happen before which.
//!
//! Barriers and warp operations are exact: each block has a clock that ticks at them, so their
//! order does not depend on the schedule. Order through memory is approximated from the safe side.
//! A fence *releases* what its threads know, under the launch's next sequence number, and a
//! volatile or atomic read of any word *acquires* all releases so far.

use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::check::memory::shadow::Stamp;
use crate::threads::members;

/// After so many releases that do not cover an access, one is assumed to.
const MAX_SEARCH: usize = 4096;

/// How far a release reaches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// An atomic store with no fence. It covers reads alone, whose values have arrived by then.
    Reads,
    /// An exchange with no fence before it: it works in practice, and is promised nowhere.
    Unfenced,
    Block,
    Device,
}

#[derive(Clone, Copy)]
struct Release {
    sequence: u32,
    reach: Reach,
    warp: u32,
    lanes: u32,
    /// It covers earlier accesses: of its lanes, of its warp, and of its block.
    times: [u32; 3],
}

/// The releases of a launch, in order for each block.
#[derive(Default)]
pub struct Releases {
    sequence: AtomicU32,
    by_block: RwLock<FxHashMap<u32, Vec<Release>>>,
}

impl Releases {
    /// The widest reach of the releases up to `horizon` that cover an access, or any of `enough`.
    pub fn reach(&self, access: Stamp, horizon: u32, enough: Reach) -> Option<Reach> {
        let by_block = self.by_block.read();
        let (releases, time) = (by_block.get(&access.serial())?, access.time());
        let later = &releases[releases.partition_point(|it| it.times[0] <= time)..];
        let (warp, lane) = (access.thread() / 32, access.thread() % 32);
        let mut widest = None;
        for (index, it) in later.iter().take_while(|it| it.sequence <= horizon).enumerate() {
            let in_warp = it.warp == warp && (it.lanes >> lane & 1 != 0 || it.times[1] > time);
            if in_warp || it.times[2] > time {
                widest = widest.max(Some(it.reach));
            }
            if widest >= Some(enough) || index == MAX_SEARCH {
                return Some(enough);
            }
        }
        widest
    }
}

#[derive(Default)]
struct Warp {
    /// When all its lanes last met, and when any did.
    all_met: u32,
    any_met: u32,
    /// When each lane last heard from each other, once only some have met.
    heard: Option<Box<[[u32; 32]; 32]>>,
    /// The last sequence number that each lane has acquired.
    horizons: [u32; 32],
    /// The block's latest release when a lane last acquired, which its own releases pass on.
    relayed: u32,
}

/// The order in one block.
pub struct Clock<'a> {
    releases: &'a Releases,
    pub serial: u32,
    pub now: u32,
    /// When all threads last met.
    pub barrier: u32,
    warps: Vec<Warp>,
    /// The warp and lanes whose read was still to be made at the last event.
    acquiring: Option<(u32, u32)>,
    latest: Option<Release>,
    /// Whether memory was touched, other than by polling, since `latest`.
    pub has_news: bool,
}

impl<'a> Clock<'a> {
    pub fn new(releases: &'a Releases, serial: u32, warps: u32) -> Self {
        Self {
            releases,
            serial,
            now: 0,
            barrier: 0,
            warps: (0..warps).map(|_| Warp::default()).collect(),
            acquiring: None,
            latest: None,
            has_news: true,
        }
    }

    /// When time runs out, the clock stops and everything counts as before.
    fn tick(&mut self) -> u32 {
        self.now = Stamp::LAST_TIME.min(self.now + 1);
        if self.now == Stamp::LAST_TIME {
            self.barrier = u32::MAX;
        }
        self.now
    }

    /// Whether barriers and warp operations put an access of this block before `thread`'s next.
    #[inline]
    pub fn is_before(&self, access: Stamp, thread: u32) -> bool {
        let (other, time) = (access.thread(), access.time());
        if other == thread || time < self.barrier {
            return true;
        }
        let warp = &self.warps[thread as usize / 32];
        let heard = |times: &[[u32; 32]; 32]| times[thread as usize % 32][other as usize % 32];
        other / 32 == thread / 32
            && (time < warp.all_met || warp.heard.as_deref().is_some_and(|it| time < heard(it)))
    }

    pub fn has_released(&self) -> bool {
        self.latest.is_some()
    }

    /// Zero if the thread has acquired nothing.
    pub fn horizon(&self, thread: u32) -> u32 {
        self.warps[thread as usize / 32].horizons[thread as usize % 32]
    }

    /// These lanes are about to read. What they may see is known only afterwards.
    pub fn will_acquire(&mut self, warp: u32, lanes: u32) {
        self.acquiring = Some((warp, lanes));
    }

    /// Completes the acquire of the previous event.
    #[inline]
    pub fn settle(&mut self) {
        if let Some((warp, lanes)) = self.acquiring.take() {
            self.acquire(warp, lanes);
        }
    }

    pub fn acquire(&mut self, warp: u32, lanes: u32) {
        let horizon = self.releases.sequence.load(Ordering::SeqCst).saturating_add(1);
        let warp = &mut self.warps[warp as usize];
        members(lanes).for_each(|lane| warp.horizons[lane as usize] = horizon);
        warp.relayed = self.latest.map_or(0, |it| it.times[0]);
    }

    pub fn release(&mut self, warp: u32, lanes: u32, reach: Reach) {
        let state = &self.warps[warp as usize];
        let (warp_time, block_time) = (state.any_met, self.barrier.max(state.relayed));
        let is_repeat = |it: Release| it.warp == warp && it.lanes == lanes && it.reach >= reach;
        if !std::mem::take(&mut self.has_news) && self.latest.is_some_and(is_repeat) {
            return;
        }
        let times = [self.tick(), warp_time, block_time];
        let mut by_block = self.releases.by_block.write();
        let sequence = self.releases.sequence.load(Ordering::SeqCst).saturating_add(1);
        self.releases.sequence.store(sequence, Ordering::SeqCst);
        // Horizons are one ahead, so that they are never zero.
        let release = Release { sequence: sequence.saturating_add(1), reach, warp, lanes, times };
        by_block.entry(self.serial).or_default().push(release);
        self.latest = Some(release);
    }

    pub fn all_meet(&mut self) {
        self.barrier = self.barrier.max(self.tick());
        self.has_news = true;
        let horizon = self.warps.iter().flat_map(|warp| warp.horizons).max().unwrap_or(0);
        if horizon != 0 {
            self.warps.iter_mut().for_each(|warp| warp.horizons = [horizon; 32]);
        }
    }

    pub fn lanes_meet(&mut self, warp: u32, lanes: u32) {
        let now = self.tick();
        self.has_news = true;
        let warp = &mut self.warps[warp as usize];
        warp.any_met = now;
        let horizon = members(lanes).map(|lane| warp.horizons[lane as usize]).max().unwrap_or(0);
        members(lanes).for_each(|lane| warp.horizons[lane as usize] = horizon);
        if lanes == u32::MAX {
            warp.all_met = now;
            return;
        }
        let (heard, mut all) = (warp.heard.get_or_insert_default(), [0; 32]);
        for lane in members(lanes).map(|lane| lane as usize) {
            all = std::array::from_fn(|other| heard[lane][other].max(all[other]));
            all[lane] = now;
        }
        members(lanes).for_each(|lane| heard[lane as usize] = all);
    }
}
