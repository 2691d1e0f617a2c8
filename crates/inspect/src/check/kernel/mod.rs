//! Watches a launch. Each block has a `block::Watch` of its own; this is what they share.

mod addresses;
mod async_copies;
mod block;
mod flow;
mod meetings;
mod order;
mod plan;
mod races;
mod services;
mod stacks;
mod undefined;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anywarp_device::{Fault, FaultKind, Launch};
use anywarp_interp::observer::{BlockMemory, BlockObserver, Detail, LaunchObserver, Observer};
use anywarp_ir::Kernel;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::Checker;
use super::report::{Cause, Finding, Severity};
use super::timeline::{Actor, Unordered};
use crate::source::Location;
use crate::threads::position;
pub use plan::Plan;
pub use services::Services;

const STICKY: &str = "every later CUDA call of the program fails too";

thread_local! {
    static CULPRIT: RefCell<Option<(u32, String)>> = const { RefCell::new(None) };
}

/// The thread of the block and the message, if a hook on this host thread has reported an error.
/// Only a [companion](super::Companion) is told.
pub fn take_culprit() -> Option<(u32, String)> {
    CULPRIT.take()
}

/// A kernel and the shape that it is launched in.
#[derive(Clone)]
pub struct Grid {
    pub plan: Arc<Plan>,
    pub size: [u32; 3],
    pub block: [u32; 3],
}

/// The coordinates of an index in a box, without the axes that it does not use.
fn coordinates(index: u32, size: [u32; 3]) -> String {
    let [x, y, z] = position(index, size);
    match size {
        [_, 1, 1] => x.to_string(),
        [_, _, 1] => format!("({x}, {y})"),
        _ => format!("({x}, {y}, {z})"),
    }
}

impl Grid {
    pub fn blocks(&self) -> u64 {
        self.size.into_iter().map(u64::from).product()
    }

    pub fn threads(&self) -> u32 {
        self.block.into_iter().product()
    }

    /// As in "thread 3 of block (0, 1)".
    pub fn thread(&self, block: u32, thread: u32) -> String {
        let (thread, block) = (coordinates(thread, self.block), coordinates(block, self.size));
        format!("thread {thread} of block {block}")
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [size, block] = [self.size, self.block].map(|extent| match extent {
            [x, 1, 1] => x.to_string(),
            [x, y, 1] => format!("dim3({x}, {y})"),
            [x, y, z] => format!("dim3({x}, {y}, {z})"),
        });
        write!(out, "`{}<<<{size}, {block}>>>`", self.plan.name)
    }
}

/// The interpreter's observer for one launch, or without an actor for loading a kernel.
pub struct Start {
    pub checker: &'static Checker,
    pub actor: Option<(Arc<Actor>, Unordered)>,
}

impl Observer for Start {
    fn detail(&self, _: &Kernel) -> Detail {
        Detail::Instructions
    }

    fn launch<'a>(&'a self, _: &'a Kernel, launch: &Launch<'a>) -> Box<dyn LaunchObserver + 'a> {
        let (actor, unordered) = self.actor.as_ref().expect("a launch has an actor");
        Box::new(Run {
            checker: self.checker,
            grid: actor.grid.as_ref().expect("its actor has a grid"),
            actor,
            unordered,
            dynamic_shared_bytes: launch.dynamic_shared_bytes,
            releases: order::Releases::default(),
            undefined: Mutex::default(),
            racing_places: Mutex::default(),
            stuck: Mutex::default(),
            has_bad_address: AtomicBool::new(false),
            has_failed: AtomicBool::new(false),
        })
    }
}

/// A launch that is under way.
struct Run<'a> {
    checker: &'static Checker,
    grid: &'a Grid,
    actor: &'a Arc<Actor>,
    /// Work of other streams that it may overlap with.
    unordered: &'a Unordered,
    dynamic_shared_bytes: u32,
    releases: order::Releases,
    /// Uses of undefined values, by the place that read them. They wait for the end of the launch,
    /// because a race may turn out to be their cause.
    undefined: Mutex<BTreeMap<u32, undefined::Use>>,
    racing_places: Mutex<FxHashSet<u32>>,
    /// Where threads were waiting when a block was abandoned.
    stuck: Mutex<Vec<(Option<Location>, String)>>,
    has_bad_address: AtomicBool,
    /// Whether what ends the launch has been reported at its line.
    has_failed: AtomicBool,
}

impl Run<'_> {
    fn tell<'a>(
        &self,
        topic: &str,
        places: impl IntoIterator<Item = Option<&'a Location>>,
        severity: Severity,
        finding: impl FnOnce() -> Finding,
    ) -> Option<String> {
        let places: Vec<_> = places.into_iter().flatten().collect();
        // Without lines, the kernel is all that tells causes apart.
        let kernel = if places.is_empty() { &self.grid.plan.name[..] } else { "" };
        let cause = Cause::new(format!("{topic} {kernel}"), places);
        self.checker.reporter.tell(cause, severity, || self.actor.annotate(finding()))
    }

    /// Leaves word of the thread that an error was just reported for.
    fn blame(&self, thread: u32, severity: Severity, message: Option<String>) {
        if let Some(message) = message
            && severity == Severity::Error
            && self.checker.companion.is_some()
        {
            CULPRIT.set(Some((thread, message)));
        }
    }

    /// Reports the end of a kernel, unless what led to it is reported already.
    fn failed(&self, fault: &Fault) {
        let is_address =
            matches!(fault.kind, FaultKind::IllegalAddress | FaultKind::MisalignedAddress);
        if is_address && self.has_bad_address.load(Ordering::Relaxed)
            || self.has_failed.load(Ordering::Relaxed)
        {
            return;
        }
        let finding = if fault.kind == FaultKind::Deadlock {
            let finding = Finding::error("deadlock", "threads wait for each other for ever");
            let stuck = std::mem::take(&mut *self.stuck.lock());
            stuck.into_iter().fold(finding, |it, (place, text)| it.at(place, text)).help(
                "all threads must reach each barrier, and all lanes in a mask the same operation",
            )
        } else {
            Finding::error("kernel-failed", format!("a kernel stopped: {fault}")).help(STICKY)
        };
        self.checker.reporter.tell_now(self.actor.annotate(finding));
    }
}

impl LaunchObserver for Run<'_> {
    fn block(&self, id: [u32; 3], memory: &BlockMemory) -> Option<Box<dyn BlockObserver + '_>> {
        let [width, height, _] = self.grid.size;
        let index = id[2].wrapping_mul(height).wrapping_add(id[1]).wrapping_mul(width);
        Some(Box::new(block::Watch::new(self, index.wrapping_add(id[0]), memory)))
    }

    fn finish(&self, result: Result<(), &Fault>) {
        let racing = self.racing_places.lock();
        for (place, usage) in std::mem::take(&mut *self.undefined.lock()) {
            if !racing.contains(&place) {
                usage.report(self);
            }
        }
        if let Err(fault) = result {
            self.failed(fault);
        }
    }
}
