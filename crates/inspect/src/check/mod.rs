//! `anywarp check`: finds a program's mistakes while its kernels run in the interpreter.
//!
//! - `memory` knows every allocation, and keeps a shadow of who last read and wrote each word.
//! - `timeline` knows which work the program has ordered before which, and before the host.
//! - `kernel` watches threads: their addresses, races, barriers and undefined values.
//! - `host` watches the program itself: its API calls, and its own accesses through page protection.
//! - `rewrite` changes PTX so that local arrays and asynchronous copies can be told apart.
//! - `report` words, merges and suppresses the findings.
//!
//! Where the checker cannot tell, it says nothing: a false report is worse than a missed one.

mod device;
mod host;
mod kernel;
mod memory;
mod report;
mod rewrite;
mod timeline;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use anywarp_device::Device;
use anywarp_interp::observer::Observer;
use parking_lot::Mutex;

use crate::Tool;
use crate::session::Channel;
pub(crate) use kernel::{Grid, take_culprit};
pub use report::{Severity, Summary, Suppressions};

/// The name of the command.
pub const NAME: &str = "check";

/// Signal and exit handlers find the checker here.
static CHECKER: OnceLock<Checker> = OnceLock::new();

/// A tool that looks over the checker's shoulder, and may hold a launch up for as long as it likes.
pub(crate) trait Companion: Sync {
    /// These PTX texts have been linked into a module with these variables.
    fn linked(&self, texts: &[&str], variables: Vec<String>);

    /// The observer of a launch, which passes every hook on to `checker`.
    fn observer(&'static self, grid: Grid, checker: Arc<dyn Observer>) -> Arc<dyn Observer>;
}

/// The checker's half in the program.
struct Checker {
    companion: Option<&'static dyn Companion>,
    reporter: report::Reporter,
    regions: memory::Regions,
    timeline: Mutex<timeline::Timeline>,
    guard: Mutex<host::Guard>,
    calls: host::Calls,
    /// Whether running work seems to wait for the host or another stream.
    is_stalled: AtomicBool,
    /// From then on, work runs only when the program waits for it.
    is_exiting: AtomicBool,
}

/// Starts checking this process.
pub(crate) fn start(channel: Channel) -> &'static dyn Tool {
    start_with(channel, None)
}

pub(crate) fn start_with(
    channel: Channel,
    companion: Option<&'static dyn Companion>,
) -> &'static dyn Tool {
    let checker = CHECKER.get_or_init(|| Checker {
        companion,
        reporter: report::Reporter::new(channel),
        regions: memory::Regions::default(),
        timeline: Mutex::default(),
        guard: Mutex::default(),
        calls: host::Calls::new(),
        is_stalled: AtomicBool::new(false),
        is_exiting: AtomicBool::new(false),
    });
    host::os::catch_faults();
    checker
}

/// Lets running work read these addresses, if one live allocation or variable holds them.
pub(crate) fn open_for_reading(address: u64, bytes: u64) -> bool {
    let Some(checker) = CHECKER.get() else { return false };
    let region = checker.regions.nearest(address);
    let region = region.filter(|it| it.holds(address, bytes) && !it.is_dead());
    region.inspect(|region| checker.open(region)).is_some()
}

impl Tool for Checker {
    fn device(&'static self, _plain: Box<dyn Device>) -> Box<dyn Device> {
        Box::new(device::CheckedDevice::new(self))
    }
}
