//! Runs the work that no thread waits for.
//!
//! Waking a thread costs more than a small kernel, so submissions wake nobody. While a stream gets
//! submissions, one watcher looks at it every [`TICK`], and hands it to a runner thread if work
//! has been pending for a whole tick. A stream that is quiet, or is being run, stops being
//! watched; with nothing to watch, the watcher sleeps until the next submission.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anywarp_device::Pace;
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::Stream;

const TICK: Duration = Duration::from_micros(150);
/// A GPU leaves the processor idle, so its streams stay watched for this long. Waking the watcher
/// would delay each launch that follows a wait.
const LINGERING_TICKS: u32 = 64;
/// Host functions run on runners, and expect a stack like the main thread's.
const STACK_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Scheduler {
    watching: Mutex<Watching>,
    something_to_watch: Condvar,
    running: Mutex<Running>,
    something_to_run: Condvar,
    is_stopped: AtomicBool,
}

#[derive(Default)]
struct Watching {
    has_watcher: bool,
    /// The streams that the watcher has yet to take.
    new: Vec<Arc<Stream>>,
}

#[derive(Default)]
struct Running {
    ready: VecDeque<Arc<Stream>>,
    /// The runners that have no stream.
    free_runners: usize,
}

/// Failing to start a thread only delays work until someone waits for it.
pub(super) fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    let builder = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
    builder.spawn(body).is_ok()
}

impl Scheduler {
    /// From now on, background threads start no work.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    pub fn watch(&'static self, stream: Arc<Stream>) {
        let mut watching = self.watching.lock();
        watching.new.push(stream);
        if !watching.has_watcher {
            watching.has_watcher = spawn("anywarp-watch", || self.watch_forever());
        }
        drop(watching);
        self.something_to_watch.notify_one();
    }

    /// Each stream gets a runner of its own, since its work may wait for another's.
    pub fn dispatch(&'static self, stream: Arc<Stream>) {
        let mut running = self.running.lock();
        running.ready.push_back(stream);
        if running.free_runners < running.ready.len() {
            running.free_runners += usize::from(spawn("anywarp-stream", || self.run_forever()));
        }
        drop(running);
        self.something_to_run.notify_one();
    }

    fn watch_forever(&self) {
        // Each stream, with its last ticket at the previous look, and the looks since that changed.
        let mut watched: Vec<(Arc<Stream>, u64, u32)> = Vec::new();
        while !self.is_stopped() {
            let mut watching = self.watching.lock();
            while watched.is_empty() && watching.new.is_empty() {
                self.something_to_watch.wait(&mut watching);
            }
            watched.extend(watching.new.drain(..).map(|stream| {
                let ticket = stream.submitted.load(Ordering::Acquire);
                (stream, ticket, 0)
            }));
            drop(watching);

            std::thread::sleep(TICK);
            // One start a tick, so that streams with little work share a runner.
            let mut may_start = true;
            watched.retain_mut(|(stream, seen, quiet)| {
                Self::look_at(stream, seen, quiet, &mut may_start)
            });
        }
    }

    /// Gives whether the stream needs further watching.
    fn look_at(
        stream: &Arc<Stream>,
        seen: &mut u64,
        quiet: &mut u32,
        may_start: &mut bool,
    ) -> bool {
        let is_attended = || stream.is_running.load(Ordering::Acquire);
        let has_pending = || !stream.state.lock().pending.is_empty();
        if !stream.has_completed(*seen)
            && !is_attended()
            && has_pending()
            && std::mem::take(may_start)
        {
            stream.start_in_background();
        }
        let previous = std::mem::replace(seen, stream.submitted.load(Ordering::Acquire));
        *quiet = if previous == *seen { quiet.saturating_add(1) } else { 0 };
        let lingers = stream.context.device.pace == Pace::Batched && *quiet < LINGERING_TICKS;
        if *quiet == 0 || lingers {
            return true;
        }
        // Whoever leaves work behind, by submitting it or by ceasing to run, asks again.
        let mut state = stream.state.lock();
        state.is_watched = !state.pending.is_empty() && !is_attended();
        state.is_watched
    }

    fn run_forever(&self) {
        let mut running = self.running.lock();
        loop {
            match running.ready.pop_front() {
                Some(stream) => {
                    running.free_runners -= 1;
                    MutexGuard::unlocked(&mut running, move || stream.run_in_background());
                    running.free_runners += 1;
                }
                None => self.something_to_run.wait(&mut running),
            }
        }
    }
}
