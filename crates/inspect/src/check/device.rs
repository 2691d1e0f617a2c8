//! The device that a checked program gets: the interpreter, with every launch and copy watched.

use std::any::Any;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use anywarp_device::{Device, Error, Fault, FaultKind, Info, Launch, LoadedKernel, Memory, Queue};
use anywarp_interp::Interpreter;
use anywarp_ir::Kernel;

use super::Checker;
use super::host::running_job;
use super::kernel::{Grid, Plan, Services, Start};
use super::memory::shadow::{Manner, Stamp};
use super::memory::{Allocator, Class, Region};
use super::report::{Cause, Finding, Severity};
use super::rewrite::FRAME_GROWTH;
use super::timeline::{Actor, Unordered};

pub struct CheckedDevice {
    checker: &'static Checker,
    interpreter: Interpreter,
}

impl CheckedDevice {
    pub fn new(checker: &'static Checker) -> Self {
        Self { checker, interpreter: Interpreter::new() }
    }
}

struct Loaded {
    plan: Arc<Plan>,
    program: Arc<dyn LoadedKernel>,
}

impl LoadedKernel for Loaded {}

impl Device for CheckedDevice {
    fn info(&self) -> Info {
        self.interpreter.info()
    }

    fn memory(&self) -> &dyn Memory {
        self.checker.allocator()
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        let plan = Arc::new(Plan::new(&kernel));
        let start = Start { checker: self.checker, actor: None };
        let program = self.interpreter.clone().with_observer(Arc::new(start));
        Ok(Arc::new(Loaded { program: program.load(plan.kernel.clone())?, plan }))
    }

    fn queue(&self) -> Box<dyn Queue> {
        let interpreter = self.interpreter.clone();
        Box::new(CheckedQueue { checker: self.checker, interpreter, copier: None })
    }
}

struct CheckedQueue {
    checker: &'static Checker,
    interpreter: Interpreter,
    /// The actor of the copies and fills since the last `finish`.
    copier: Option<(Arc<Actor>, Unordered)>,
}

impl CheckedQueue {
    /// Notes that a copy or fill touches `range`, and gives whether any of it had a value.
    fn touch(&mut self, range: Range<u64>, manner: Manner, defines: bool) -> bool {
        let checker = self.checker;
        if self.copier.is_none() {
            self.copier = running_job().and_then(|job| checker.timeline.lock().start(job, None));
        }
        let regions = checker.regions.overlapping(&range);
        let mut has_value = regions.is_empty();
        for region in &regions {
            checker.open(region);
            let span = range.start.max(region.range.start)..range.end.min(region.range.end);
            has_value |= region.class == Class::Internal
                || self.touch_region(
                    region,
                    span,
                    manner,
                    defines || region.class != Class::Device,
                );
        }
        has_value
    }

    fn touch_region(
        &self,
        region: &Arc<Region>,
        span: Range<u64>,
        how: Manner,
        sets: bool,
    ) -> bool {
        let nobody = Unordered::default();
        let (serial, unordered) = match &self.copier {
            Some((actor, unordered)) if !actor.serials.is_empty() => {
                (actor.serials.start, unordered)
            }
            _ => (0, &nobody),
        };
        let is_before = |other| unordered.author(other).is_none();
        let (mut rival, mut has_value) = (None, false);
        let offsets = span.start - region.range.start..span.end - region.range.start;
        region.shadow.visit(offsets, how.has(Manner::WRITE), |cell, bytes| {
            let stamp = Stamp::new(serial, 0, 0, 0, how, bytes);
            has_value |= cell.defined & bytes != 0;
            if how.has(Manner::WRITE) {
                cell.write(stamp, 0, is_before, |other, _| rival = Some((stamp, other)));
                cell.defined &= if sets { u8::MAX } else { !bytes };
            } else if let Some(other) = cell.read(stamp, is_before) {
                rival = Some((stamp, other));
            }
        });
        let Some((actor, _)) = &self.copier else { return has_value };
        if region.class.is_seen_by_host() {
            actor.expose(region, span);
        }
        // A copy is how the host polls or sets the flag of a kernel that keeps running.
        if let Some((stamp, other)) = rival.filter(|(_, other)| !other.manner().has(Manner::STRONG))
            && let Some(author) = unordered.author(other)
            && !author.has_signalled.load(Ordering::Relaxed)
        {
            self.checker.report_stream_race([(actor, stamp), (author, other)], region);
        }
        has_value
    }
}

impl Queue for CheckedQueue {
    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        let Loaded { plan, program } = (kernel as &dyn Any).downcast_ref().ok_or_else(|| {
            Fault::new(FaultKind::Unsupported, "the kernel was loaded for another device")
        })?;
        let grid = Grid { plan: plan.clone(), size: launch.grid, block: launch.block };
        let actor = running_job()
            .and_then(|job| self.checker.timeline.lock().start(job, Some(grid.clone())));
        let actor = Some(actor.unwrap_or_else(|| Actor::detached(grid.clone())));
        let (checker, interpreter) = (self.checker, self.interpreter.clone());
        let start = Arc::new(Start { checker, actor });
        let mut interpreter = match checker.companion {
            // On one thread, blocks come in the same order each time.
            Some(companion) => interpreter
                .with_threads(NonZero::<usize>::MIN)
                .with_observer(companion.observer(grid, start)),
            None => interpreter.with_observer(start),
        };
        let host = &Services { checker, runtime: launch.host };
        let stack_bytes = launch.stack_bytes.saturating_mul(FRAME_GROWTH);
        // SAFETY: the caller's promise.
        unsafe { interpreter.launch(&**program, &Launch { host, stack_bytes, ..*launch }) }
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        if bytes == 0 {
            return Ok(());
        }
        let has_value = self.touch(from..from + bytes, Manner::READ, true);
        self.touch(to..to + bytes, Manner::WRITE, has_value);
        // SAFETY: the caller's promise.
        unsafe { self.interpreter.copy(to, from, bytes) }
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault> {
        if bytes == 0 {
            return Ok(());
        }
        self.touch(to..to + bytes, Manner::WRITE, true);
        // SAFETY: the caller's promise.
        unsafe { self.interpreter.fill(to, pattern, bytes) }
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.copier = None;
        Ok(())
    }
}

impl Checker {
    /// The memory that all devices share.
    pub(super) fn allocator(&'static self) -> &'static Allocator {
        static ALLOCATOR: OnceLock<Allocator> = OnceLock::new();
        ALLOCATOR.get_or_init(|| Allocator::new(self))
    }

    /// Reports two accesses by work in different streams, the later first. Gives the message
    /// of a new error.
    pub(super) fn report_stream_race(
        &self,
        sides: [(&Arc<Actor>, Stamp); 2],
        region: &Region,
    ) -> Option<String> {
        let places = sides.map(|(actor, stamp)| actor.location(stamp));
        let cause = Cause::new("stream-race", places.iter().flatten());
        let is_harmless = sides.iter().any(|(_, stamp)| stamp.manner().has(Manner::SILENT));
        let severity = if is_harmless { Severity::Warning } else { Severity::Error };
        let message = self.reporter.tell(cause, severity, || {
            let message = format!("work in two streams races on {}", region.title());
            let finding = Finding::new(severity, "stream-race", message);
            let finding = sides.iter().fold(finding, |it, (actor, stamp)| actor.label(it, *stamp));
            let finding = sides.iter().fold(finding, |it, (actor, _)| actor.annotate(it));
            region.annotate(finding).help(
                "use one stream for both, or call cudaEventRecord after the first and \
                 cudaStreamWaitEvent before the second",
            )
        });
        message.filter(|_| !is_harmless)
    }
}
