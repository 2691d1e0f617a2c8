//! Streams: work that runs in order, on whichever thread gets to it.
//!
//! Submitting only appends to a list. A thread that waits for a stream runs its pending work
//! itself, so a launch and a synchronisation involve no second thread and no system call. Work
//! that nobody waits for is noticed by the [`Scheduler`] and given to a background thread. One
//! thread at a time runs a stream, and holds no lock while it executes a piece of work.
//!
//! A GPU's queue takes many pieces before it is waited for; see [`anywarp_device::Pace`].
//!
//! Each piece has a ticket, counted from one. A [`Point`] names one; it only ever refers to work
//! that was submitted earlier, so waits form no cycle.

mod backlog;
mod capture;
mod event;
mod exit;
mod flight;
mod running;
mod scheduler;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};

use anywarp_abi::*;
use parking_lot::{Condvar, Mutex};

use crate::graph::Action;
use crate::watch::{self, Awaited, Job};
use crate::work::Work;
use crate::{Context, handles};
use backlog::MAX_PENDING;
pub(crate) use capture::Captures;
pub use capture::{CaptureInfo, exchange_capture_mode};
pub use event::Event;
use flight::Flight;
pub(crate) use scheduler::Scheduler;

/// The least and the greatest priority. Priorities are recorded, and change no order.
pub const PRIORITIES: (i32, i32) = (0, -5);

/// The end of a piece of work in a stream.
#[derive(Clone)]
pub struct Point {
    stream: Arc<Stream>,
    ticket: u64,
}

impl Point {
    fn is_reached(&self) -> bool {
        self.stream.has_completed(self.ticket)
    }

    pub(crate) fn wait(&self) {
        self.stream.wait(self.ticket);
    }

    /// Whether it is reached. If not, someone is asking, so the work is started at once.
    pub(crate) fn poll(&self) -> bool {
        let is_reached = self.is_reached();
        if !is_reached {
            self.stream.start_in_background();
        }
        is_reached
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Legacy,
    Blocking,
    NonBlocking,
}

/// See the [module](self).
pub struct Stream {
    /// Its `cudaStream_t`.
    pub handle: u64,
    /// Its owner.
    pub context: &'static Context,
    /// Within [`PRIORITIES`].
    pub priority: i32,
    /// Hints that the program has set, by `cudaLaunchAttributeID`.
    pub attributes: Mutex<BTreeMap<u32, cudaLaunchAttributeValue>>,
    kind: Kind,
    state: Mutex<State>,
    progress: Condvar,
    /// The last ticket given out. This and the next two change only under the lock of `state`.
    submitted: AtomicU64,
    completed: AtomicU64,
    is_running: AtomicBool,
    /// Whether a background thread has been asked to run it.
    is_dispatched: AtomicBool,
    /// The threads that are spinning to take it over.
    helpers: AtomicU32,
    is_destroyed: AtomicBool,
    /// What uploads have set aside since it was last seen idle.
    staged_bytes: AtomicU64,
    /// The last ticket at the start of the process's exit.
    left_behind: AtomicU64,
    capture: Mutex<Option<capture::Membership>>,
}

#[derive(Default)]
struct State {
    pending: VecDeque<Work>,
    /// Absent before the first use, and while the stream runs.
    flight: Option<Box<Flight>>,
    is_watched: bool,
    /// The earliest ticket that a sleeping thread waits for.
    wake_at: Option<u64>,
    /// The legacy stream's last ticket that this stream is ordered after.
    legacy_ticket: u64,
}

impl Stream {
    /// A new stream, with its handle. `flags` may be `cudaStreamNonBlocking`.
    pub fn create(context: &'static Context, flags: u32, priority: i32) -> Result<Arc<Self>> {
        require(flags <= cudaStreamNonBlocking)?;
        let kind = if flags == cudaStreamDefault { Kind::Blocking } else { Kind::NonBlocking };
        let stream = Self::new(context, kind, priority.clamp(PRIORITIES.1, PRIORITIES.0));
        let stream = context.runtime.objects.streams.insert(stream.handle, stream);
        Self::see_off_departing(context);
        context.streams.write().push(stream.clone());
        Ok(stream)
    }

    pub(crate) fn legacy(context: &'static Context) -> Arc<Self> {
        Arc::new(Self::new(context, Kind::Legacy, 0))
    }

    fn new(context: &'static Context, kind: Kind, priority: i32) -> Self {
        Self {
            handle: handles::fresh(),
            context,
            priority,
            attributes: Mutex::default(),
            kind,
            state: Mutex::default(),
            progress: Condvar::new(),
            submitted: AtomicU64::new(0),
            completed: AtomicU64::new(0),
            is_running: AtomicBool::new(false),
            is_dispatched: AtomicBool::new(false),
            helpers: AtomicU32::new(0),
            is_destroyed: AtomicBool::new(false),
            staged_bytes: AtomicU64::new(0),
            left_behind: AtomicU64::new(0),
            capture: Mutex::new(None),
        }
    }

    /// Ends the handle's life. Work that is queued still runs.
    pub fn destroy(self: &Arc<Self>) -> Result {
        self.context.runtime.objects.streams.remove(self.handle)?;
        self.is_destroyed.store(true, Ordering::Relaxed);
        self.abandon_capture();
        Ok(())
    }

    /// Whether it is its context's legacy default stream.
    pub fn is_legacy(&self) -> bool {
        self.kind == Kind::Legacy
    }

    /// The flags that it was created with.
    pub fn flags(&self) -> u32 {
        if self.kind == Kind::NonBlocking { cudaStreamNonBlocking } else { cudaStreamDefault }
    }

    /// Queues `work`, or adds it to the graph that the stream is capturing.
    #[inline]
    pub fn submit(self: &Arc<Self>, work: Work) -> Result {
        if self.is_capturing()? {
            return self.capture(Action::Work(work));
        }
        self.push(work);
        Ok(())
    }

    /// Runs `work` after all that is queued, and waits for it.
    pub fn run_now(self: &Arc<Self>, work: Work) -> Result {
        self.forbid_capture()?;
        let mut state = self.state.lock();
        self.order_with_legacy(&mut state);
        let ticket = self.append(&mut state, work);
        self.wait_locked(state, ticket);
        self.synchronized()
    }

    /// Waits for the stream's work; the legacy stream's includes that of all blocking streams.
    pub fn synchronize(self: &Arc<Self>) -> Result {
        self.forbid_capture()?;
        self.drain();
        self.implicit_dependencies().iter().for_each(Point::wait);
        self.synchronized()
    }

    #[inline]
    fn synchronized(&self) -> Result {
        watch::tell(watch::Event::Synchronized(Awaited::Stream(self)));
        self.context.synchronized()
    }

    /// Like [`Stream::synchronize`], but gives [`Error::NotReady`] in place of waiting.
    pub fn query(self: &Arc<Self>) -> Result {
        self.forbid_capture()?;
        let points = self.implicit_dependencies().into_iter().chain([self.end()]);
        match points.filter(|point| !point.poll()).count() {
            0 => self.synchronized(),
            _ => Err(Error::NotReady),
        }
    }

    /// Calls `callback` in stream order with the state of the context, even after a fault.
    pub fn add_callback(
        self: &Arc<Self>,
        callback: impl Fn(Result) + Send + Sync + 'static,
    ) -> Result {
        self.forbid_capture()?;
        let context = self.context;
        self.push(Work::Call(Arc::new(move || {
            crate::work::call_program(context.runtime, || callback(context.check()));
        })));
        Ok(())
    }

    fn has_completed(&self, ticket: u64) -> bool {
        self.completed.load(Ordering::Acquire) >= ticket
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.has_completed(self.submitted.load(Ordering::SeqCst))
    }

    /// The end of all that has been submitted.
    pub(crate) fn end(self: &Arc<Self>) -> Point {
        Point { stream: self.clone(), ticket: self.submitted.load(Ordering::SeqCst) }
    }

    /// Where the next submission would start.
    pub(crate) fn next_start(self: &Arc<Self>) -> Point {
        let mut state = self.state.lock();
        self.order_with_legacy(&mut state);
        self.watch(&mut state);
        self.end()
    }

    pub(crate) fn drain(self: &Arc<Self>) {
        self.wait(self.submitted.load(Ordering::Acquire));
    }

    /// For the legacy stream, the ends of the blocking streams that are busy.
    fn implicit_dependencies(&self) -> Vec<Point> {
        if self.kind != Kind::Legacy {
            return Vec::new();
        }
        let streams = self.context.streams.read();
        let busy =
            streams.iter().filter(|stream| stream.kind == Kind::Blocking && !stream.is_idle());
        busy.map(Stream::end).collect()
    }

    /// Queues `work`, whatever is being captured, and gives its ticket.
    pub(crate) fn push(self: &Arc<Self>, work: Work) -> u64 {
        let mut state = self.state.lock();
        self.order_with_legacy(&mut state);
        let ticket = self.append(&mut state, work);
        self.start_or_watch(&mut state);
        if state.pending.len() as u64 > MAX_PENDING {
            self.wait_locked(state, ticket - MAX_PENDING / 2);
        }
        ticket
    }

    /// Queues the runtime's own bookkeeping, which needs no order with other streams.
    pub(crate) fn push_unordered(self: &Arc<Self>, work: Work) {
        let mut state = self.state.lock();
        self.append(&mut state, work);
        self.start_or_watch(&mut state);
    }

    pub(crate) fn push_wait(self: &Arc<Self>, point: Point) {
        if !point.is_reached() && point.stream.handle != self.handle {
            self.push(Work::Wait(point));
        }
    }

    #[inline]
    fn append(&self, state: &mut State, work: Work) -> u64 {
        let ticket = self.submitted.load(Ordering::Relaxed) + 1;
        watch::tell(watch::Event::Submitted(Job { stream: self, ticket }, &work));
        state.pending.push_back(work);
        if self.kind == Kind::Blocking {
            self.submitted.store(ticket, Ordering::SeqCst);
            let advanced = &self.context.blocking_streams_advanced;
            if !advanced.load(Ordering::SeqCst) {
                advanced.store(true, Ordering::SeqCst);
            }
        } else {
            self.submitted.store(ticket, Ordering::Release);
        }
        ticket
    }

    /// Makes the legacy stream wait for blocking streams, and them for it.
    #[inline]
    fn order_with_legacy(&self, state: &mut State) {
        let advanced = &self.context.blocking_streams_advanced;
        if self.kind == Kind::Legacy && advanced.load(Ordering::SeqCst) {
            advanced.store(false, Ordering::SeqCst);
            for point in self.implicit_dependencies() {
                self.append(state, Work::Wait(point));
            }
        } else if self.kind == Kind::Blocking && !self.context.legacy_stream().is_idle() {
            let point = self.context.legacy_stream().end();
            if std::mem::replace(&mut state.legacy_ticket, point.ticket) != point.ticket {
                self.append(state, Work::Wait(point));
            }
        }
    }
}
