//! A kernel's calls to the runtime: the heap of `malloc`, and failed assertions.

use std::sync::atomic::Ordering;

use anywarp_device::{Fault, Host};
use anywarp_interp::observer::Moment;

use super::block::Watch;
use crate::check::Checker;
use crate::check::memory::{Class, Region};
use crate::check::report::{Finding, Severity};
use crate::threads::members;

/// What follows each block of the heap, while there is room.
const HEAP_GAP: u64 = 32;

/// Serves a launch as `runtime` does, and makes a region of each block of the heap.
pub struct Services<'a> {
    pub checker: &'static Checker,
    pub runtime: &'a dyn Host,
}

impl Host for Services<'_> {
    unsafe fn call(
        &self,
        name: &str,
        args: &[u64],
        block: [u32; 3],
        thread: [u32; 3],
    ) -> Result<u64, Fault> {
        // SAFETY: the caller's promise; only a size is changed.
        let call = |args: &[u64]| unsafe { self.runtime.call(name, args, block, thread) };
        match (name, args) {
            ("malloc", &[bytes]) => {
                let padded = call(&[bytes.saturating_add(HEAP_GAP)])?;
                let address = if padded == 0 { call(args)? } else { padded };
                if address != 0 {
                    let range = address..address + bytes.max(1);
                    self.checker.regions.insert(Region::new(range, Class::Heap, false));
                }
                Ok(address)
            }
            ("free", &[address]) => {
                let block = self.checker.regions.nearest(address);
                if let Some(block) = block.filter(|it| it.is_heap_block(address)) {
                    block.is_dead.store(true, Ordering::Release);
                }
                call(args)
            }
            _ => call(args),
        }
    }
}

impl Watch<'_> {
    pub(super) fn call_service(&mut self, at: &Moment, name: &str) {
        match name {
            "malloc" => {}
            "vprintf" => self.print(at),
            "free" => self.check_free(at),
            "__assertfail" => self.fail(
                at,
                at.lanes.trailing_zeros(),
                Finding::error("kernel-failed", "an assertion fails"),
                "finds this false",
            ),
            _ => self.stacks.get_mut(at.warp as usize).map_or((), |it| it.define_all(at.lanes)),
        }
    }

    fn check_free(&self, at: &Moment) {
        let Some(addresses) = at.inst().and_then(|inst| at.value(*inst.args.first()?)) else {
            return;
        };
        for lane in members(at.lanes).filter(|&lane| addresses[lane as usize] != 0) {
            let address = addresses[lane as usize];
            let earlier = at.lanes & !(u32::MAX << lane);
            let is_repeat = members(earlier).any(|other| addresses[other as usize] == address);
            let block = self.run.checker.regions.nearest(address);
            let finding = match block.filter(|it| it.is_heap_block(address)) {
                Some(block) if !block.is_dead() && !is_repeat => continue,
                Some(block) => {
                    Finding::error("double-free", format!("{} is freed twice", block.title()))
                        .help("let one thread free it, once")
                }
                None => Finding::error("invalid-free", "free cannot free this pointer")
                    .help("pass a pointer that malloc or new returned in a kernel"),
            };
            return self.fail(at, lane, finding, &format!("frees {address:#x}"));
        }
    }

    /// Reports what is about to end the launch.
    pub(super) fn fail(&self, at: &Moment, lane: u32, finding: Finding, deed: &str) {
        if self.run.has_failed.swap(true, Ordering::Relaxed) {
            return;
        }
        let (thread, place) = (at.warp * 32 + lane, self.run.grid.plan.locate(at.site.loc));
        self.tell(thread, "failure", [place.as_ref()], Severity::Error, || {
            let finding = finding.at(place.clone(), format!("{} {deed}", self.thread(thread)));
            finding.or_help(super::STICKY)
        });
    }
}
