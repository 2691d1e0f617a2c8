//! A device that times the work of another, and counts its kernels before they run.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anywarp_device::{Device, Error, Fault, FaultKind, Info, Launch, LoadedKernel, Memory, Queue};
use anywarp_ir::Kernel;
use anywarp_runtime::memory::Residence;

use super::kernel::Account;
use super::{Recorder, current_stream, log};
use crate::profile::batch::{Kind, Span};

/// Getting a kernel ready is shown if it takes this long. Finding compiled code takes far less.
const NOTABLE_COMPILE_NANOSECONDS: u64 = 100_000;

pub struct Timed {
    pub plain: Box<dyn Device>,
    pub recorder: &'static Recorder,
}

struct TimedKernel {
    plain: Arc<dyn LoadedKernel>,
    account: Arc<Account>,
}

impl LoadedKernel for TimedKernel {}

impl Device for Timed {
    fn info(&self) -> Info {
        self.plain.info()
    }

    fn memory(&self) -> &dyn Memory {
        self.plain.memory()
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        let plain = self.plain.load(kernel.clone())?;
        let account = Arc::new(Account::new(kernel));
        self.recorder.accounts.lock().push(account.clone());
        Ok(Arc::new(TimedKernel { plain, account }))
    }

    fn queue(&self) -> Box<dyn Queue> {
        Box::new(TimedQueue { plain: self.plain.queue(), recorder: self.recorder, transfer: None })
    }
}

struct TimedQueue {
    plain: Box<dyn Queue>,
    recorder: &'static Recorder,
    /// The name, start and size of a copy or fill. All its rows come before the next `finish`.
    transfer: Option<(&'static str, u64, u64)>,
}

impl TimedQueue {
    fn add_transfer(&mut self, name: impl FnOnce() -> &'static str, bytes: u64) {
        if bytes > 0 {
            self.transfer.get_or_insert_with(|| (name(), log::now(), 0)).2 += bytes;
        }
    }
}

/// What a copy is called. Until the runtime has memory or work, it only uploads its own data.
fn direction(recorder: &Recorder, from: u64, to: u64) -> &'static str {
    let is_on_device = recorder.runtime.get().map_or([false, true], |runtime| {
        // An array has no residence, since the program is not meant to know its address.
        let residences = [from, to].map(|it| runtime.residence_for_work(it..it.saturating_add(1)));
        residences.map(|it| !matches!(it, Ok(Residence::Pageable | Residence::Pinned)))
    });
    match is_on_device {
        [false, false] => "host to host",
        [false, true] => "host to device",
        [true, false] => "device to host",
        [true, true] => "device to device",
    }
}

impl Queue for TimedQueue {
    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        let TimedKernel { plain, account } =
            (kernel as &dyn Any).downcast_ref().ok_or_else(|| {
                Fault::new(FaultKind::Unsupported, "the kernel was loaded for another device")
            })?;
        self.recorder.unfinished.fetch_add(1, Ordering::Relaxed);
        let track = current_stream();
        if self.recorder.wants_counters && account.wants_counting() {
            log::overhead("counting", track, || account.count(launch));
        }
        let start = log::now();
        let prepared = self.plain.prepare(&**plain, launch);
        if log::now() - start > NOTABLE_COMPILE_NANOSECONDS {
            log::add(log::span(Kind::Compile, "compiling kernels", track, start));
        }

        let start = log::now();
        // SAFETY: the caller's promise.
        let run = |()| unsafe { self.plain.launch(&**plain, launch) }.and(self.plain.finish());
        let outcome = prepared.and_then(run);
        let span = log::span(Kind::Kernel, &account.name, track, start);
        if account.add(launch, span.end - start) {
            self.recorder.send_soon();
        }
        log::add(Span { shape: Some([launch.grid, launch.block]), ..span });
        self.recorder.unfinished.fetch_sub(1, Ordering::Relaxed);
        outcome
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        let recorder = self.recorder;
        self.add_transfer(|| direction(recorder, from, to), bytes);
        // SAFETY: the caller's promise.
        unsafe { self.plain.copy(to, from, bytes) }
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault> {
        self.add_transfer(|| "memset", bytes);
        // SAFETY: the caller's promise.
        unsafe { self.plain.fill(to, pattern, bytes) }
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let outcome = self.plain.finish();
        if let Some((name, start, bytes)) = self.transfer.take() {
            let span = log::span(Kind::Copy, name, current_stream(), start);
            log::add(Span { bytes: Some(bytes), ..span });
        }
        outcome
    }
}
