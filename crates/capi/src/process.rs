//! The process's one runtime, and what becomes of it at `fork` and at `exit`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anywarp_abi::{Error, Result};
use anywarp_os::{loader, process};
use anywarp_runtime::module::programs;
use anywarp_runtime::{Runtime, report};

use crate::devices;

static RUNTIME: OnceLock<Result<&'static Runtime>> = OnceLock::new();
/// Whether more than NVML, which only describes devices, has had the runtime.
static IS_USED: AtomicBool = AtomicBool::new(false);
/// A child has the runtime's memory but none of its threads, so it cannot use CUDA.
static IS_FORKED: AtomicBool = AtomicBool::new(false);

/// The runtime, which is started if need be.
#[inline]
pub fn start() -> Result<&'static Runtime> {
    note_use();
    start_for_description()
}

/// The same for NVML. Programs ask it for the devices so that they can still fork.
#[inline]
pub fn start_for_description() -> Result<&'static Runtime> {
    if is_forked() {
        return Err(refuse_child());
    }
    *RUNTIME.get_or_init(create)
}

/// The runtime, if it has been started.
#[inline]
pub fn started() -> Result<&'static Runtime> {
    match RUNTIME.get() {
        Some(Ok(runtime)) if !is_forked() => Ok(runtime),
        _ => Err(Error::InitializationError),
    }
}

/// Notes that the runtime may have threads and locks from now on.
#[inline]
pub fn note_use() {
    if !IS_USED.load(Ordering::Relaxed) {
        IS_USED.store(true, Ordering::Relaxed);
    }
}

/// Whether this is the child of a process that was using the runtime.
#[inline]
pub fn is_forked() -> bool {
    IS_FORKED.load(Ordering::Relaxed)
}

#[cold]
fn refuse_child() -> Error {
    static HAS_TOLD: AtomicBool = AtomicBool::new(false);
    if !HAS_TOLD.swap(true, Ordering::Relaxed) {
        report(
            "CUDA was started before this process was forked, and cannot be used in it; fork \
             first, or in Python use the 'spawn' start method",
        );
    }
    Error::InitializationError
}

fn create() -> Result<&'static Runtime> {
    process::in_forked_child(in_forked_child);
    let backends =
        devices::from_environment().and_then(anywarp_inspect::activate).map_err(|message| {
            report(message);
            Error::NoDevice
        })?;
    // SAFETY: the program that calls this library is native code itself.
    let runtime = unsafe { Runtime::start(backends) };
    programs().managed_ranges().into_iter().try_for_each(|range| runtime.adopt_managed(range))?;
    process::at_exit(at_exit);
    Ok(runtime)
}

extern "C" fn in_forked_child() {
    let is_intact = match RUNTIME.get() {
        // The thread that was starting it is not here to finish.
        None => false,
        Some(Ok(runtime)) => !IS_USED.load(Ordering::Relaxed) && !runtime.has_gpu(),
        Some(Err(_)) => true,
    };
    IS_FORKED.store(!is_intact, Ordering::Relaxed);
}

extern "C" fn at_exit() {
    let _ = std::panic::catch_unwind(|| started().map(Runtime::prepare_exit));
}

/// The start of the executable or shared library that holds `address`.
pub fn binary_holding(address: u64) -> u64 {
    loader::binary_holding(address).map_or(0, |binary| binary.start)
}
