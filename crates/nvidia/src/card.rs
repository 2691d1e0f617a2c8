//! A card and its primary context, which all of the runtime's contexts on the card share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anywarp_abi::*;
use parking_lot::Mutex;

use crate::driver::{Driver, Outcome, Status, get};
use crate::memory::Ledger;

pub struct Card {
    pub driver: &'static Driver,
    /// Its `CUdevice`.
    pub device: i32,
    /// Such as 86.
    pub capability: u32,
    pub ledger: Mutex<Ledger>,
    /// Zero while there is none. It changes only under `starting`.
    context: AtomicU64,
    starting: Mutex<()>,
    /// Counts the resets, each of which ends every handle.
    era: AtomicU64,
    has_limits_set: AtomicBool,
}

impl Card {
    pub fn open(driver: &'static Driver, ordinal: i32) -> Outcome<&'static Self> {
        let mut card = Self {
            driver,
            // SAFETY: the driver checks the ordinal.
            device: get(|it| unsafe { (driver.cuDeviceGet)(it, ordinal) })?,
            capability: 0,
            ledger: Mutex::default(),
            context: AtomicU64::new(0),
            starting: Mutex::new(()),
            era: AtomicU64::new(0),
            has_limits_set: AtomicBool::new(false),
        };
        let major = card.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        let minor = card.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        card.capability = (10 * major + minor) as u32;
        Ok(Box::leak(Box::new(card)))
    }

    pub fn attribute(&self, attribute: u32) -> Outcome<i32> {
        // SAFETY: the driver checks the attribute.
        get(|it| unsafe { (self.driver.cuDeviceGetAttribute)(it, attribute, self.device) })
    }

    /// Makes the context current on this thread, and gives the functions to call in it.
    #[inline]
    pub fn enter(&self) -> Outcome<&'static Driver> {
        let context = match self.context.load(Ordering::Acquire) {
            0 => self.start()?,
            context => context,
        };
        // SAFETY: the context is retained.
        unsafe { (self.driver.cuCtxSetCurrent)(context) }.ok().map(|()| self.driver)
    }

    #[cold]
    fn start(&self) -> Outcome<u64> {
        let _starting = self.starting.lock();
        if !self.is_started() {
            // SAFETY: the device is the driver's own.
            let context =
                get(|it| unsafe { (self.driver.cuDevicePrimaryCtxRetain)(it, self.device) })?;
            // SAFETY: the context is retained.
            unsafe { (self.driver.cuCtxSetCurrent)(context) }.ok()?;
            self.ledger.lock().register_again(self.driver);
            self.context.store(context, Ordering::Release);
        }
        Ok(self.context.load(Ordering::Acquire))
    }

    pub fn is_started(&self) -> bool {
        self.context.load(Ordering::Acquire) != 0
    }

    pub fn set_limit(&self, limit: u32, value: u64) -> Outcome {
        if ![cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize].contains(&limit)
        {
            return Ok(());
        }
        self.has_limits_set.store(true, Ordering::Relaxed);
        // SAFETY: the driver checks both numbers.
        unsafe { (self.enter()?.cuCtxSetLimit)(limit, value) }.ok()
    }

    /// Gives the card a new context if the old one holds what the runtime cannot undo: a fault, or
    /// a changed limit. After most faults, the driver refuses this process another.
    pub fn reset(&self) {
        if !self.is_started() {
            return;
        }
        // SAFETY: it has no precondition.
        let health = self.enter().and_then(|driver| unsafe { (driver.cuCtxSynchronize)() }.ok());
        if !self.has_limits_set.swap(false, Ordering::Relaxed) && health.is_ok() {
            return;
        }
        let _starting = self.starting.lock();
        self.era.fetch_add(1, Ordering::AcqRel);
        self.context.store(0, Ordering::Release);
        self.ledger.lock().forget_allocations();
        // SAFETY: no handle of the old era is used again. If this fails, so does the next start.
        unsafe {
            let _ = (self.driver.cuDevicePrimaryCtxReset_v2)(self.device);
            let _ = (self.driver.cuDevicePrimaryCtxRelease_v2)(self.device);
        }
    }
}

/// A stream, event, module or piece of physical memory of the driver's.
pub struct Handle {
    pub card: &'static Card,
    raw: u64,
    era: u64,
    destroy: unsafe extern "C" fn(u64) -> Status,
}

impl Handle {
    /// Owns what `create` makes in the card's context.
    pub fn new(
        card: &'static Card,
        destroy: unsafe extern "C" fn(u64) -> Status,
        create: impl FnOnce(&Driver, &mut u64) -> Status,
    ) -> Outcome<Self> {
        let driver = card.enter()?;
        let raw = get(|it| create(driver, it))?;
        Ok(Self { card, raw, era: card.era.load(Ordering::Acquire), destroy })
    }

    /// The driver's number for it, unless a reset has ended it.
    #[inline]
    pub fn get(&self) -> Outcome<u64> {
        let is_alive = self.era == self.card.era.load(Ordering::Acquire);
        if is_alive { Ok(self.raw) } else { Err(Status(CUDA_ERROR_CONTEXT_IS_DESTROYED)) }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if self.get().is_ok() && self.card.enter().is_ok() {
            // SAFETY: the handle is alive and is never used again. After a fault this fails, and
            // the context takes the object with it.
            let _ = unsafe { (self.destroy)(self.raw) };
        }
    }
}
