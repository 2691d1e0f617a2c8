//! The half of the profiler that lives in the program.
//!
//! Batches are sent as API calls return, a few times a second, so a program that is killed loses
//! only its last moments.

mod device;
mod kernel;
mod log;
mod nvtx;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use anywarp_device::Device;
use anywarp_runtime::Runtime;
use anywarp_runtime::stream::Stream;
use anywarp_runtime::watch::{Event, Watcher};
use anywarp_runtime::work::Work;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::batch::{Batch, Kind, Track};
use crate::Tool;
use crate::session::Channel;
use kernel::Account;
use log::Stopwatch;
pub use nvtx::annotate;

const BATCH_NANOSECONDS: u64 = 200_000_000;

thread_local! {
    /// The API call that this thread is in.
    static CALL: Cell<Option<Stopwatch>> = const { Cell::new(None) };
    /// The stream whose work this thread started last.
    static STREAM: Cell<Track> = const { Cell::new(Track::Stream(0, 0)) };
}

fn current_stream() -> Track {
    STREAM.get()
}

struct Recorder {
    channel: Channel,
    /// A forked child has a copy of the log, which is not its to send.
    process: u32,
    wants_counters: bool,
    /// It starts after the tool, and is known from its first allocation or work.
    runtime: OnceLock<&'static Runtime>,
    devices: Mutex<Vec<String>>,
    /// Numbers, by handle.
    streams: Mutex<FxHashMap<u64, u32>>,
    accounts: Mutex<Vec<Arc<Account>>>,
    /// Launches that are queued or running.
    unfinished: AtomicU64,
    next_batch: AtomicU64,
    is_exiting: AtomicBool,
}

/// Starts profiling this process.
pub fn start(channel: Channel) -> &'static dyn Tool {
    // This is the middle of the first call.
    CALL.set(Some(Stopwatch::start()));
    Box::leak(Box::new(Recorder {
        wants_counters: channel.settings["counters"] == true,
        channel,
        process: std::process::id(),
        runtime: OnceLock::new(),
        devices: Mutex::default(),
        streams: Mutex::default(),
        accounts: Mutex::default(),
        unfinished: AtomicU64::new(0),
        next_batch: AtomicU64::new(0),
        is_exiting: AtomicBool::new(false),
    }))
}

impl Recorder {
    fn track(&self, stream: &Stream) -> Track {
        let device = stream.context.device.ordinal;
        if stream.is_legacy() {
            return Track::Stream(device, 0);
        }
        let mut streams = self.streams.lock();
        let next = streams.len() as u32 + 1;
        Track::Stream(device, *streams.entry(stream.handle).or_insert(next))
    }

    fn send_soon(&self) {
        self.next_batch.store(0, Ordering::Relaxed);
    }

    fn send_if_due(&self) {
        let is_last = self.is_exiting.load(Ordering::Relaxed);
        let is_due = is_last || log::now() >= self.next_batch.load(Ordering::Relaxed);
        if !is_due || self.process != std::process::id() {
            return;
        }
        self.next_batch.store(log::now() + BATCH_NANOSECONDS, Ordering::Relaxed);
        log::overhead("saving the profile", log::this_thread(), || {
            let mut accounts = self.accounts.lock();
            let mut kernels = Vec::new();
            accounts.retain(|account| {
                let is_loaded = Arc::strong_count(account) > 1;
                kernels.extend(account.take());
                is_loaded
            });
            let devices = std::mem::take(&mut *self.devices.lock());
            let unfinished_at_exit = is_last.then(|| self.unfinished.load(Ordering::Relaxed));
            let batch = Batch {
                process: self.process,
                devices,
                kernels,
                unfinished_at_exit,
                ..log::take()
            };
            self.channel.send(&serde_json::to_value(batch).unwrap_or_default());
        });
    }
}

impl Watcher for Recorder {
    fn notice(&self, event: Event) {
        match event {
            Event::Called(_) => CALL.set(Some(Stopwatch::start())),
            Event::Returned(name, _) => {
                // Names with underscores are the compiler's own calls.
                if let Some(call) = CALL.take().filter(|_| !name.starts_with("__")) {
                    call.stop(Kind::Api, name, log::this_thread());
                    self.send_if_due();
                }
            }
            Event::Submitted(_, Work::Kernel(_)) => {
                _ = self.unfinished.fetch_add(1, Ordering::Relaxed)
            }
            Event::Allocated(allocation) => _ = self.runtime.set(allocation.context.runtime),
            Event::Started(job, work) => {
                _ = self.runtime.set(job.stream.context.runtime);
                STREAM.set(self.track(job.stream));
                // The queue counts it again while it runs.
                self.unfinished
                    .fetch_sub(matches!(work, Work::Kernel(_)).into(), Ordering::Relaxed);
            }
            Event::Exit => {
                nvtx::close_all();
                self.is_exiting.store(true, Ordering::Relaxed);
                self.send_if_due();
            }
            _ => {}
        }
    }
}

impl Tool for Recorder {
    fn device(&'static self, plain: Box<dyn Device>) -> Box<dyn Device> {
        self.devices.lock().push(plain.info().name);
        Box::new(device::Timed { plain, recorder: self })
    }
}
