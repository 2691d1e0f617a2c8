//! Catches the host touching memory that it must not, by protecting pages.
//!
//! Device memory and freed memory are closed, and each region opens when work touches it. Managed
//! and pinned memory is closed where work has touched it that the host has not waited for.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anywarp_os::Access;

use super::os;
use crate::check::Checker;
use crate::check::memory::shadow::{Manner, Stamp};
use crate::check::memory::{Class, Region};
use crate::check::report::Finding;
use crate::check::timeline::Unordered;
use crate::host::CallSite;

/// See the [module](self).
#[derive(Default)]
pub struct Guard {
    /// How many pieces of work are running. While any is, nothing is newly closed.
    running: u32,
    /// Regions to close as a whole, by start.
    to_close: BTreeMap<u64, Arc<Region>>,
    /// The closed spans of managed and pinned memory.
    spans: Vec<Range<u64>>,
    /// The pages in them that the host has read, and may go on reading.
    readable: Vec<u64>,
    in_flight: Unordered,
}

fn is_forbidden(region: &Region) -> bool {
    region.owns_pages && (region.class == Class::Device || region.is_dead())
}

fn open(region: &Region) {
    if region.is_closed.load(Ordering::Acquire) {
        os::protect(&region.range, Access::Write);
        region.is_closed.store(false, Ordering::Release);
    }
}

impl Guard {
    pub fn start_work(&mut self) {
        self.running += 1;
        self.open_spans();
    }

    pub fn end_work(&mut self) {
        self.running -= 1;
    }

    pub fn close_later(&mut self, region: Arc<Region>) {
        self.open_spans();
        if is_forbidden(&region) {
            self.to_close.insert(region.range.start, region);
        }
    }

    /// Leaves a region's pages open for good.
    pub fn forget(&mut self, region: &Region) {
        self.to_close.remove(&region.range.start);
        open(region);
    }

    fn open_spans(&mut self) {
        self.spans.drain(..).for_each(|span| _ = os::protect(&span, Access::Write));
        self.readable.clear();
    }
}

/// The pages to close for a span. A system call on a closed page fails, so pinned memory, which is
/// what programs read files into, keeps open the pages that it uses in part.
fn pages_of(region: &Region, span: Range<u64>) -> Range<u64> {
    let page = os::page();
    if region.class == Class::Managed || region.bytes() <= page {
        return span;
    }
    let end = if span.end == region.range.end { span.end } else { span.end - span.end % page };
    span.start.next_multiple_of(page)..end
}

impl Checker {
    /// Lets running work touch a region.
    pub(in crate::check) fn open(&self, region: &Arc<Region>) {
        if region.is_closed.load(Ordering::Acquire) {
            let mut guard = self.guard.lock();
            open(region);
            guard.close_later(region.clone());
        }
    }

    /// Closes all that the host must not touch now.
    pub(super) fn seal(&self) {
        let mut guard = self.guard.lock();
        if guard.running > 0 {
            return;
        }
        guard.open_spans();
        for region in std::mem::take(&mut guard.to_close).into_values() {
            region.is_closed.store(true, Ordering::Release);
            os::protect(&region.range, Access::Nothing);
        }
        guard.in_flight = self.timeline.lock().in_flight();
        let mut spans = Vec::new();
        for actor in guard.in_flight.iter() {
            let exposed = actor.exposed.lock();
            let live = exposed.iter().filter(|(region, _)| region.owns_pages && !region.is_dead());
            spans.extend(live.map(|(region, span)| pages_of(region, span.clone())));
        }
        spans.sort_unstable_by_key(|span| (span.start, span.end));
        spans.dedup();
        spans.retain(|span| !span.is_empty() && os::protect(span, Access::Nothing));
        guard.spans = spans;
    }

    /// Handles a fault at `address`, and gives whether the access can now succeed.
    pub(super) fn host_fault(&self, address: u64, site: &mut dyn FnMut() -> CallSite) -> bool {
        let page = address - address % os::page();
        let region = self.regions.nearest(page).filter(|it| it.owns_pages && it.holds(page, 1));
        let Some(region) = region else { return false };
        let mut guard = self.guard.lock();
        if is_forbidden(&region) {
            // Running work reaches memory through the runtime's services too.
            if guard.running == 0 && region.is_closed.load(Ordering::Acquire) {
                self.reporter.tell_now(forbidden_access(&region, address, &site()));
            }
            open(&region);
            guard.close_later(region);
            return os::protect(&(page..page + 1), Access::Write);
        }
        // A page is opened for reading first, so a second fault there is a write.
        let is_write = guard.readable.contains(&page);
        let (mut stamps, offset) = (Vec::<Stamp>::new(), address - region.range.start);
        if offset < region.bytes() {
            region.shadow.visit(offset..offset + 1, false, |cell, byte| {
                let reads = cell.reads.iter().filter(|_| is_write);
                stamps.extend(reads.chain([&cell.write]).filter(|it| it.bytes() & byte != 0));
            });
        }
        let rival = stamps.into_iter().find_map(|stamp| {
            let actor = guard.in_flight.author(stamp)?;
            let is_polled =
                stamp.manner().has(Manner::STRONG) && !stamp.manner().has(Manner::ATOMIC);
            (!is_polled && !actor.has_signalled.load(Ordering::Relaxed)).then_some((actor, stamp))
        });
        if let Some((actor, stamp)) = rival {
            let message = "the host touches memory that queued work may still be using";
            let deed = if is_write { "writes" } else { "accesses memory" };
            let finding = Finding::error("missing-stream-sync", message)
                .at(site().location(), format!("the host {deed} {}", region.position(address)));
            self.reporter.tell_now(
                region.annotate(actor.annotate(actor.label(finding, stamp))).help(
                    "launches and asynchronous copies return before they are done: call \
                 cudaStreamSynchronize or cudaDeviceSynchronize first",
                ),
            );
            guard.open_spans();
            return os::protect(&(page..page + 1), Access::Write);
        }
        guard.readable.push(page);
        os::protect(&(page..page + 1), if is_write { Access::Write } else { Access::Read })
    }
}

fn forbidden_access(region: &Region, address: u64, site: &CallSite) -> Finding {
    let finding = match region.is_dead() {
        true => Finding::error("use-after-free", "the host touches memory that has been freed")
            .help("free it after its last use"),
        false => Finding::error("device-pointer-on-host", "the host follows a device pointer")
            .help("copy the data with cudaMemcpy, or allocate it with cudaMallocManaged"),
    };
    region.annotate(finding.at(site.location(), format!("accessed {}", region.position(address))))
}
