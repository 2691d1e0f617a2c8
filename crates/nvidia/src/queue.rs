//! A queue is a stream of the driver's, and a mark is an event. The runtime orders the streams
//! among themselves, so the driver's take no notice of each other.

use std::any::Any;
use std::ops::Range;
use std::ptr::null;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Fault, FaultKind, Launch, LoadedKernel, Mark, Queue, Rows};

use crate::card::{Card, Handle};
use crate::driver::{Driver, Outcome, Status, get};
use crate::module::Function;

type Done = std::result::Result<(), Fault>;

/// The longest pitch that the driver's copies of rows take.
const MAX_PITCH: u64 = i32::MAX as u64;

pub struct Stream {
    card: &'static Card,
    /// Made on first use, and again after a reset.
    handle: Option<Handle>,
    is_busy: bool,
    /// The latest kernel since the stream was last seen idle, and whether others came before it.
    suspect: Option<(Arc<str>, bool)>,
    arguments: Vec<u64>,
}

struct Event(Handle);

impl Mark for Event {
    fn seconds_since(&self, other: &dyn Mark) -> Option<f64> {
        let Self(start) = (other as &dyn Any).downcast_ref()?;
        let (start, end, driver) =
            (start.get().ok()?, self.0.get().ok()?, self.0.card.enter().ok()?);
        // SAFETY: both events are alive.
        let milliseconds = get(|it| unsafe { (driver.cuEventElapsedTime)(it, start, end) });
        milliseconds.ok().map(|it: f32| f64::from(it) / 1e3)
    }
}

impl Stream {
    pub fn new(card: &'static Card) -> Self {
        Self { card, handle: None, is_busy: false, suspect: None, arguments: Vec::new() }
    }

    #[inline]
    fn call(&mut self, call: impl FnOnce(&Driver, u64) -> Status) -> Outcome {
        let stream = match self.handle.as_ref().map(Handle::get) {
            Some(Ok(stream)) => stream,
            _ => self.open()?,
        };
        self.is_busy = true;
        call(self.card.enter()?, stream).ok()
    }

    #[cold]
    fn open(&mut self) -> Outcome<u64> {
        // SAFETY: it has no precondition.
        let handle =
            Handle::new(self.card, self.card.driver.cuStreamDestroy_v2, |it, out| unsafe {
                (it.cuStreamCreate)(out, CU_STREAM_NON_BLOCKING)
            })?;
        self.suspect = None;
        self.handle.insert(handle).get()
    }

    fn submit(&mut self, call: impl FnOnce(&Driver, u64) -> Status) -> Done {
        self.call(call).map_err(|status| self.fault(status))
    }

    /// The driver does not say which kernel has faulted.
    #[cold]
    fn fault(&self, status: Status) -> Fault {
        let fault = Fault::from(status);
        let Some((name, has_company)) = self.suspect.as_ref().filter(|_| status.is_sticky()) else {
            return fault;
        };
        let others = if *has_company { " or one before it" } else { "" };
        let hint = "`anywarp check` shows the source line";
        Fault::new(fault.kind, format!("kernel {name}{others} failed: {fault}; {hint}"))
    }

    /// # Safety
    /// As for [`Queue::launch`].
    unsafe fn start(&mut self, function: &Function, launch: &Launch) -> Outcome {
        let params = launch.params.as_ptr() as u64;
        self.arguments.clear();
        self.arguments.extend(function.offsets.iter().map(|offset| params + offset));
        let (name, args, shared) =
            (function.handle()?, self.arguments.as_ptr(), launch.dynamic_shared_bytes);
        let ([gx, gy, gz], [bx, by, bz]) = (launch.grid, launch.block);
        // SAFETY: the caller's promise. The driver copies the arguments before it returns.
        self.call(|driver, stream| unsafe {
            match launch.grid_workspace {
                0 => (driver.cuLaunchKernel)(
                    name,
                    gx,
                    gy,
                    gz,
                    bx,
                    by,
                    bz,
                    shared,
                    stream,
                    args,
                    null(),
                ),
                _ => (driver.cuLaunchCooperativeKernel)(
                    name, gx, gy, gz, bx, by, bz, shared, stream, args,
                ),
            }
        })?;
        match &mut self.suspect {
            Some((name, _)) if Arc::ptr_eq(name, &function.name) => {}
            other => *other = Some((function.name.clone(), other.is_some())),
        }
        Ok(())
    }
}

impl Queue for Stream {
    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Done {
        let function: &Function = (kernel as &dyn Any).downcast_ref().ok_or_else(|| {
            Fault::new(FaultKind::Unsupported, "the kernel was loaded for another device")
        })?;
        // SAFETY: the caller's promise.
        let start = |stream: &mut Self| match unsafe { stream.start(function, launch) } {
            // This is an earlier kernel's fault, which the next wait reports.
            Err(status) if status.is_sticky() => Ok(()),
            outcome => Ok(outcome?),
        };
        match &function.log {
            Some(log) => log.serve(self, launch.host, start),
            None => start(self),
        }
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Done {
        if bytes == 0 {
            return Ok(());
        }
        // SAFETY: the caller's promise.
        self.submit(|driver, stream| unsafe { (driver.cuMemcpyAsync)(to, from, bytes, stream) })
    }

    unsafe fn copy_rows(&mut self, to: Rows, from: Rows) -> Done {
        let copy = CUDA_MEMCPY2D {
            srcMemoryType: CU_MEMORYTYPE_UNIFIED,
            srcDevice: from.address,
            srcPitch: from.pitch,
            dstMemoryType: CU_MEMORYTYPE_UNIFIED,
            dstDevice: to.address,
            dstPitch: to.pitch,
            WidthInBytes: to.bytes,
            Height: to.count,
            ..Default::default()
        };
        if to.count > 1 && to.pitch.max(from.pitch) <= MAX_PITCH {
            // SAFETY: the caller's promise.
            match self.call(|driver, stream| unsafe { (driver.cuMemcpy2DAsync_v2)(&copy, stream) })
            {
                // It may refuse pitches that it has not chosen itself.
                Err(Status(CUDA_ERROR_INVALID_VALUE)) => {}
                outcome => return outcome.map_err(|status| self.fault(status)),
            }
        }
        // SAFETY: the caller's promise.
        (0..to.count)
            .try_for_each(|row| unsafe { self.copy(to.start(row), from.start(row), to.bytes) })
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Done {
        // SAFETY: the caller's promise.
        unsafe { self.fill_rows(Rows { address: to, pitch: bytes, bytes, count: 1 }, pattern) }
    }

    unsafe fn fill_rows(&mut self, to: Rows, pattern: &[u8]) -> Done {
        let Rows { address, pitch, bytes, count } = to;
        if bytes == 0 {
            return Ok(());
        }
        let value = pattern.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        let width = bytes / pattern.len() as u64;
        // SAFETY: the caller's promise.
        self.submit(|it, stream| unsafe {
            match (pattern.len(), count) {
                (1, 1) => (it.cuMemsetD8Async)(address, value as u8, width, stream),
                (2, 1) => (it.cuMemsetD16Async)(address, value as u16, width, stream),
                (_, 1) => (it.cuMemsetD32Async)(address, value, width, stream),
                (1, _) => (it.cuMemsetD2D8Async)(address, pitch, value as u8, width, count, stream),
                (2, _) => {
                    (it.cuMemsetD2D16Async)(address, pitch, value as u16, width, count, stream)
                }
                _ => (it.cuMemsetD2D32Async)(address, pitch, value, width, count, stream),
            }
        })
    }

    fn prefetch(&mut self, range: Range<u64>, to_host: bool) {
        let place = if to_host { CU_DEVICE_CPU } else { self.card.device };
        let bytes = range.end - range.start;
        // SAFETY: the driver checks the range. Where it has no prefetching, pages move on demand.
        let _ = self.call(|it, stream| unsafe {
            (it.cuMemPrefetchAsync)(range.start, bytes, place, stream)
        });
    }

    fn mark(&mut self, is_timed: bool) -> std::result::Result<Option<Arc<dyn Mark>>, Fault> {
        let flags = if is_timed { CU_EVENT_DEFAULT } else { CU_EVENT_DISABLE_TIMING };
        // SAFETY: it has no precondition.
        let event = Handle::new(self.card, self.card.driver.cuEventDestroy_v2, |it, out| unsafe {
            (it.cuEventCreate)(out, flags)
        });
        let event = event.map_err(|status| self.fault(status))?;
        let raw = event.get()?;
        // SAFETY: the event is alive.
        self.submit(|driver, stream| unsafe { (driver.cuEventRecord)(raw, stream) })?;
        Ok(Some(Arc::new(Event(event))))
    }

    fn reach(&mut self, mark: &dyn Mark) -> Done {
        let Some(Event(event)) = (mark as &dyn Any).downcast_ref() else { return self.finish() };
        let raw = event.get()?;
        // SAFETY: the event is alive.
        self.submit(|driver, _| unsafe { (driver.cuEventSynchronize)(raw) })
    }

    fn finish(&mut self) -> Done {
        if self.is_busy {
            // SAFETY: the stream is alive.
            self.submit(|driver, stream| unsafe { (driver.cuStreamSynchronize)(stream) })?;
            (self.is_busy, self.suspect) = (false, None);
        }
        Ok(())
    }
}
