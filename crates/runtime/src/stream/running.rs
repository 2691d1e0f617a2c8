//! Which thread runs a stream, and how the others wait for it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anywarp_device::Pace;
use parking_lot::MutexGuard;

use super::{Flight, State, Stream};
use crate::work::Work;

/// How long a waiter spins for the running thread to hand the stream over, before it sleeps.
const HANDOVER_SPIN: Duration = Duration::from_micros(20);

impl Stream {
    /// On an eager device, issues what needs no waiting.
    #[inline]
    pub(super) fn start_or_watch(self: &Arc<Self>, state: &mut MutexGuard<State>) {
        if self.context.device.pace == Pace::Eager && !self.is_running.load(Ordering::Relaxed) {
            self.run(state, u64::MAX, |flight, next| {
                next.is_some_and(|work| work.is_queued() && flight.admits(work))
            });
        } else {
            self.watch(state);
        }
    }

    /// Sees to it that pending work runs even if nobody waits for it.
    #[inline]
    pub(super) fn watch(self: &Arc<Self>, state: &mut State) {
        if !state.is_watched && !state.pending.is_empty() {
            state.is_watched = true;
            self.context.runtime.scheduler.watch(self.clone());
        }
    }

    pub(super) fn start_in_background(self: &Arc<Self>) {
        if !self.is_running.load(Ordering::Acquire)
            && !self.is_dispatched.swap(true, Ordering::AcqRel)
        {
            self.context.runtime.scheduler.dispatch(self.clone());
        }
    }

    pub(super) fn wait(self: &Arc<Self>, ticket: u64) {
        if !self.has_completed(ticket) {
            self.wait_locked(self.state.lock(), ticket);
        }
    }

    #[inline]
    pub(super) fn wait_locked(self: &Arc<Self>, state: MutexGuard<State>, ticket: u64) {
        if self.has_work_left_behind() {
            drop(state);
            return self.wait_briefly(ticket);
        }
        self.wait_fully(state, ticket);
    }

    pub(super) fn wait_fully(self: &Arc<Self>, mut state: MutexGuard<State>, ticket: u64) {
        let is_blocked = || !self.has_completed(ticket) && self.is_running.load(Ordering::Acquire);
        while !self.has_completed(ticket) {
            if !is_blocked() {
                self.run(&mut state, ticket, |flight, _| flight.landed < ticket);
                continue;
            }
            self.helpers.fetch_add(1, Ordering::Relaxed);
            MutexGuard::unlocked(&mut state, || {
                let start = Instant::now();
                while is_blocked() && start.elapsed() < HANDOVER_SPIN {
                    std::hint::spin_loop();
                }
            });
            self.helpers.fetch_sub(1, Ordering::Relaxed);
            if is_blocked() {
                state.wake_at = Some(state.wake_at.map_or(ticket, |other| other.min(ticket)));
                self.progress.wait(&mut state);
            }
        }
    }

    /// Runs the stream until it is empty, or a waiting thread offers to take over.
    pub(super) fn run_in_background(self: &Arc<Self>) {
        let mut state = self.state.lock();
        self.is_dispatched.store(false, Ordering::Release);
        if !self.is_running.load(Ordering::Relaxed) {
            let scheduler = &self.context.runtime.scheduler;
            self.run(&mut state, u64::MAX, |_, _| {
                self.helpers.load(Ordering::Relaxed) == 0 && !scheduler.is_stopped()
            });
        }
    }

    /// Executes pending work up to the ticket `last` on this thread, while `go_on` holds of what
    /// is in flight and what comes next. Nobody else is running the stream.
    fn run(
        self: &Arc<Self>,
        state: &mut MutexGuard<State>,
        last: u64,
        go_on: impl Fn(&Flight, Option<&Work>) -> bool,
    ) {
        self.is_running.store(true, Ordering::Release);
        let open = || Box::new(Flight::new(self.context.device.backend.queue()));
        let mut flight = state.flight.take().unwrap_or_else(open);
        while go_on(&flight, state.pending.front()) {
            let is_next = |work: &Work| flight.issued() < last && flight.admits(work);
            if state.pending.front().is_some_and(is_next)
                && let Some(work) = state.pending.pop_front()
            {
                MutexGuard::unlocked(state, || flight.issue(self, work));
            } else if flight.is_empty() {
                break;
            } else {
                MutexGuard::unlocked(state, || flight.land(self));
            }
            let ticket = flight.landed;
            self.completed.store(ticket, Ordering::Release);
            if state.wake_at.take_if(|earliest| *earliest <= ticket).is_some() {
                self.progress.notify_all();
            }
        }
        if !flight.is_empty() {
            flight.flush(self);
        }
        state.flight = Some(flight);
        self.is_running.store(false, Ordering::Release);
        if state.wake_at.take().is_some() {
            self.progress.notify_all();
        }
        self.watch(state);
    }
}
