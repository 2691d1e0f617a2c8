//! Follows the host program through the runtime's events.
//!
//! A call that submits work returns only when that is done, unless the work waits for something.
//! So while the host runs, nothing else touches memory, and pages can be protected against it.

mod calls;
mod guard;
pub mod os;

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anywarp_runtime::Runtime;
use anywarp_runtime::memory::{Allocation, Origin, Residence};
use anywarp_runtime::watch::{Awaited, Event, Job, Watcher};
use anywarp_runtime::work::Work;

use super::memory::{Class, Region};
use super::timeline::Submission;
use super::{CHECKER, Checker};
use crate::host::CallSite;
pub use calls::Calls;
pub use guard::Guard;

/// How long a call waits for a kernel, and for work that may depend on the host.
const PATIENCE: Duration = Duration::from_secs(60);
const SHORT_PATIENCE: Duration = Duration::from_millis(20);
const POLL_INTERVAL: Duration = Duration::from_micros(50);

// None has a destructor, so that they work in those of the program's statics.
thread_local! {
    /// The API function that this thread is in, or was in last.
    static FUNCTION: Cell<&'static str> = const { Cell::new("") };
    /// Set if that call has submitted work.
    static TO_AWAIT: Cell<Option<(&'static Runtime, Duration)>> = const { Cell::new(None) };
    /// Whether that call has changed what the host may touch.
    static HAS_CHANGED: Cell<bool> = const { Cell::new(false) };
    static RUNNING: Cell<Option<(u64, u64)>> = const { Cell::new(None) };
}

/// The stream and ticket of the work that this thread is running.
pub fn running_job() -> Option<(u64, u64)> {
    RUNNING.get()
}

impl Watcher for Checker {
    fn notice(&self, event: Event) {
        match event {
            Event::Called(function) => {
                FUNCTION.set(function);
                crate::python::call_begins();
            }
            Event::Returned(function, result) => {
                self.call_returned(function, result);
                crate::python::call_ends();
                if let Some((runtime, patience)) = TO_AWAIT.take() {
                    self.await_work(runtime, patience);
                }
                if HAS_CHANGED.take() {
                    self.seal();
                }
            }
            Event::Allocated(allocation) => self.allocated(allocation),
            Event::Freed(allocation) => self.freed(allocation),
            Event::Misaddressed(range) => calls::note_misaddressed(range),
            Event::Submitted(job, work) => self.submitted(job, work),
            Event::Started(job, _) => {
                RUNNING.set(Some((job.stream.handle, job.ticket)));
                self.guard.lock().start_work();
            }
            Event::Finished(job) => {
                RUNNING.set(None);
                self.guard.lock().end_work();
                let mut timeline = self.timeline.lock();
                timeline.finish(job);
                self.is_stalled.fetch_and(!timeline.is_idle(), Ordering::Relaxed);
            }
            Event::Recorded(event, stream) => self.timeline.lock().record(event, stream),
            Event::HeldBack(event, stream) => self.timeline.lock().hold_back(event, stream),
            Event::Synchronized(awaited) => {
                self.timeline.lock().synchronize(awaited);
                HAS_CHANGED.set(true);
            }
            Event::Linked(texts, module) => {
                if let Some(companion) = self.companion {
                    let names = module.variables().iter().map(|it| it.name.clone());
                    companion.linked(texts, names.collect());
                }
            }
            Event::Exit => self.is_exiting.store(true, Ordering::Relaxed),
        }
    }

    fn rewrite(&self, ptx: &str) -> Option<String> {
        super::rewrite::rewrite(ptx)
    }
}

impl Checker {
    fn submitted(&self, job: Job, work: &Work) {
        let function = FUNCTION.get();
        let is_callback = matches!(work, Work::Host(_)) || function.contains("AddCallback");
        let is_watch = matches!(work, Work::Watch(_));
        let is_inert = is_watch
            || matches!(
                work,
                Work::Host(_) | Work::Wait(_) | Work::Call(_) | Work::After(_) | Work::Mark(_)
            );
        let submission = (!is_inert).then(|| Submission { function, site: CallSite::here() });
        let mut timeline = self.timeline.lock();
        timeline.submit(job, submission, is_watch);
        // Through these the host can learn how far the stream is, with no further call.
        if is_callback || function.contains("WriteValue") || function.contains("BatchMemOp") {
            timeline.synchronize(Awaited::Stream(job.stream));
        }
        let for_kernels = if self.companion.is_some() { Duration::MAX } else { PATIENCE };
        let patience = if is_callback || is_watch { SHORT_PATIENCE } else { for_kernels };
        let patience = TO_AWAIT.get().map_or(patience, |(_, other)| patience.min(other));
        TO_AWAIT.set(Some((job.stream.context.runtime, patience)));
        HAS_CHANGED.set(true);
    }

    fn await_work(&self, runtime: &Runtime, patience: Duration) {
        let start = Instant::now();
        let gives_up =
            || [&self.is_stalled, &self.is_exiting].iter().any(|it| it.load(Ordering::Relaxed));
        while !runtime.poll() && !gives_up() {
            if start.elapsed() > patience {
                let timeline = self.timeline.lock();
                return self.is_stalled.store(!timeline.is_idle(), Ordering::Relaxed);
            }
            std::thread::sleep(POLL_INTERVAL.max(start.elapsed() / 16).min(SHORT_PATIENCE));
        }
    }

    fn allocated(&self, allocation: &Allocation) {
        let range = allocation.range.clone();
        let is_programs = matches!(allocation.origin, Origin::Allocated | Origin::Pool(_));
        let class = match allocation.residence {
            Residence::Managed => Class::Managed,
            Residence::Pinned | Residence::Pageable => Class::Pinned,
            Residence::Device if is_programs => Class::Device,
            _ if anywarp_device::host_memory::constant_range().contains(&range.start) => {
                Class::Constant
            }
            Residence::Device => Class::Variable,
        };
        let allocator = CHECKER.get().map(Checker::allocator);
        let owns_pages = is_programs && allocator.is_some_and(|it| it.owns_pages(range.start));
        // A pool may hand out memory again before it has freed it.
        self.regions.overlapping(&range).iter().for_each(|old| self.guard.lock().forget(old));
        let region = self.regions.insert(Region {
            made_at: is_programs.then(CallSite::here),
            owns_pages,
            ..Region::new(range, class, class != Class::Device)
        });
        self.guard.lock().close_later(region);
        HAS_CHANGED.set(true);
    }

    fn freed(&self, allocation: &Allocation) {
        if matches!(allocation.origin, Origin::Mapped) {
            self.regions.remove(&allocation.range);
        }
        for region in self.regions.overlapping(&allocation.range) {
            region.freed_at.get_or_init(CallSite::here);
        }
        HAS_CHANGED.set(true);
    }
}
