//! The threads that help with launches, copies and fills.
//!
//! Whoever has work does it, and invites the pool to join in; no work ever depends on a helper
//! coming. Helpers poll for a moment after each job, so that a stream of launches costs no system
//! call, and then sleep.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockWriteGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crate::Options;

/// How long a thread polls before it sleeps.
const PATIENCE: Duration = Duration::from_micros(150);
/// Compiled regions keep their spilled vectors on the stack.
const STACK_BYTES: usize = 16 << 20;

type Work<'a> = dyn Fn(usize) + Sync + 'a;

struct Job {
    /// Valid while the job is posted or has helpers.
    work: &'static Work<'static>,
    helpers: AtomicUsize,
    owner: Thread,
}

#[derive(Default)]
struct Helpers {
    sleeping: usize,
    started: bool,
}

/// Each posted job, with its serial number.
type Jobs = Vec<(usize, Arc<Job>)>;

/// The process's helpers.
pub struct Pool {
    /// How many threads work on a job, its owner included.
    pub seats: usize,
    /// All helpers come to read it at once, and would put each other to sleep over a mutex.
    jobs: RwLock<Jobs>,
    helpers: Mutex<Helpers>,
    /// The serial number of the latest job.
    posted: AtomicUsize,
    alarm: Condvar,
}

impl Pool {
    /// The pool. Its threads start with the first job.
    pub fn get() -> &'static Self {
        static POOL: OnceLock<Pool> = OnceLock::new();
        POOL.get_or_init(|| {
            let seats = Options::threads()
                .ok()
                .flatten()
                .or(thread::available_parallelism().ok().map(usize::from))
                .unwrap_or(1)
                .min(Options::MOST_THREADS);
            Self {
                seats,
                jobs: RwLock::default(),
                helpers: Mutex::default(),
                posted: AtomicUsize::new(0),
                alarm: Condvar::new(),
            }
        })
    }

    fn helpers(&self) -> MutexGuard<'_, Helpers> {
        self.helpers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn jobs_mut(&self) -> RwLockWriteGuard<'_, Jobs> {
        self.jobs.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `work` with seat zero, and with its own seat on each helper that comes in time.
    /// Returns when all calls have.
    pub fn share(&'static self, work: &Work) {
        if self.seats == 1 {
            return work(0);
        }
        // SAFETY: `Posting` takes the job down and waits for its helpers before `work` ends.
        let shared = unsafe { std::mem::transmute::<&Work, &'static Work<'static>>(work) };
        let job =
            Arc::new(Job { work: shared, helpers: AtomicUsize::new(0), owner: thread::current() });
        let mut jobs = self.jobs_mut();
        jobs.push((self.posted.fetch_add(1, Ordering::Release) + 1, job.clone()));
        drop(jobs);
        let mut helpers = self.helpers();
        let (starts, wakes) =
            (!std::mem::replace(&mut helpers.started, true), helpers.sleeping > 0);
        drop(helpers);
        let _posting = Posting { pool: self, job };
        for seat in (1..self.seats).filter(|_| starts) {
            // Without the thread, the others do its share.
            let _ = thread::Builder::new()
                .name("anywarp-cpu".into())
                .stack_size(STACK_BYTES)
                .spawn(move || self.help(seat));
        }
        if wakes {
            self.alarm.notify_all();
        }
        work(0);
    }

    fn help(&self, seat: usize) {
        let mut seen = 0;
        loop {
            let is_news = || self.posted.load(Ordering::Acquire) != seen;
            if !poll(is_news) {
                let mut helpers = self.helpers();
                helpers.sleeping += 1;
                let woken = self.alarm.wait_while(helpers, |_| !is_news());
                woken.unwrap_or_else(PoisonError::into_inner).sleeping -= 1;
            }
            let jobs = self.jobs.read().unwrap_or_else(PoisonError::into_inner);
            let Some((serial, job)) = jobs.iter().find(|(serial, _)| *serial > seen).cloned()
            else {
                seen = self.posted.load(Ordering::Acquire);
                continue;
            };
            job.helpers.fetch_add(1, Ordering::Relaxed);
            drop(jobs);
            seen = serial;
            (job.work)(seat);
            if job.helpers.fetch_sub(1, Ordering::AcqRel) == 1 {
                job.owner.unpark();
            }
        }
    }
}

struct Posting {
    pool: &'static Pool,
    job: Arc<Job>,
}

impl Drop for Posting {
    fn drop(&mut self) {
        self.pool.jobs_mut().retain(|(_, job)| !Arc::ptr_eq(job, &self.job));
        let is_alone = || self.job.helpers.load(Ordering::Acquire) == 0;
        poll(is_alone);
        while !is_alone() {
            thread::park();
        }
    }
}

/// Whether `ready` came to hold within [`PATIENCE`].
fn poll(ready: impl Fn() -> bool) -> bool {
    let mut since = None;
    loop {
        for _ in 0..64 {
            if ready() {
                return true;
            }
            std::hint::spin_loop();
        }
        if since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return false;
        }
    }
}
