//! The process's one runtime, and what becomes of it at `fork` and at `exit`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anywarp_abi::{Error, Result};
use anywarp_os::{loader, process};
use anywarp_runtime::module::programs;
use anywarp_runtime::{Runtime, report};

use crate::devices;

static RUNTIME: OnceLock<Result<&'static Runtime>> = OnceLock::new();
/// A child has the runtime's memory but none of its threads, so it cannot use CUDA.
static IS_FORKED: AtomicBool = AtomicBool::new(false);

/// The runtime, which is started if need be.
#[inline]
pub fn start() -> Result<&'static Runtime> {
    if IS_FORKED.load(Ordering::Relaxed) {
        return Err(Error::InitializationError);
    }
    *RUNTIME.get_or_init(create)
}

/// The runtime, if it has been started.
#[inline]
pub fn started() -> Result<&'static Runtime> {
    match RUNTIME.get() {
        Some(Ok(runtime)) if !IS_FORKED.load(Ordering::Relaxed) => Ok(runtime),
        _ => Err(Error::InitializationError),
    }
}

fn create() -> Result<&'static Runtime> {
    let backends =
        devices::from_environment().and_then(anywarp_inspect::activate).map_err(|message| {
            report(message);
            Error::NoDevice
        })?;
    // SAFETY: the program that calls this library is native code itself.
    let runtime = unsafe { Runtime::start(backends) };
    programs().managed_ranges().into_iter().try_for_each(|range| runtime.adopt_managed(range))?;
    process::in_forked_child(in_forked_child);
    process::at_exit(at_exit);
    Ok(runtime)
}

extern "C" fn in_forked_child() {
    IS_FORKED.store(true, Ordering::Relaxed);
}

extern "C" fn at_exit() {
    let _ = std::panic::catch_unwind(|| started().map(Runtime::prepare_exit));
}

/// The start of the executable or shared library that holds `address`.
pub fn binary_holding(address: u64) -> u64 {
    loader::binary_holding(address).map_or(0, |binary| binary.start)
}
