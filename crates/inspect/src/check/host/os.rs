//! What watching the host needs of the system: page protection, faults and exit.

use std::ops::Range;

use anywarp_os::faults::{self, Fault, Room};
pub use anywarp_os::pages::size as page;
use anywarp_os::{Access, pages};

use crate::check::CHECKER;
use crate::host::CallSite;

/// Protects the pages that hold a part of an allocation which owns them. Gives whether it could.
pub fn protect(range: &Range<u64>, access: Access) -> bool {
    let start = range.start - range.start % page();
    // SAFETY: no Rust reference points into device memory, and faults there are handled.
    unsafe { pages::protect(&(start..range.end), access) }.is_ok()
}

/// Sends faults to the checker first.
pub fn catch_faults() {
    faults::intercept(on_fault, Room::Much);
}

/// The checker's own code touches no protected page, so the thread holds none of its locks.
fn on_fault(fault: &mut Fault) -> bool {
    let address = fault.address;
    let mut site = || fault.as_call(CallSite::here);
    CHECKER.get().is_some_and(|checker| checker.host_fault(address, &mut site))
}

extern "C" fn conclude() {
    let _ = std::panic::catch_unwind(|| CHECKER.get().map(|checker| checker.conclude()));
}

// The destructors of the program's statics may still free memory.
anywarp_os::after_destructors!(conclude);
