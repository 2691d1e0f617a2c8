//! Accesses that the processor refuses.
//!
//! One handler offers each to those who intercept faults, before any frame is unwound. What none
//! of them claims goes on to the program's own handlers.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::Once;

use windows_sys::Win32::Foundation::EXCEPTION_ACCESS_VIOLATION;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS,
};

pub use crate::claims::{Claim, Fault, Room};

thread_local!(static NOTE: Cell<*mut c_void> = const { Cell::new(std::ptr::null_mut()) });

/// Offers every later fault to `claim`, on the thread that made it.
pub fn intercept(claim: Claim, room: Room) {
    static INSTALLED: Once = Once::new();
    crate::claims::add(claim, room);
    INSTALLED.call_once(|| {
        super::loader::stay_loaded();
        // SAFETY: the handler stays valid.
        unsafe { AddVectoredExceptionHandler(true.into(), Some(handle)) };
    });
}

/// Does nothing: a handler that the program adds does not replace ours.
pub fn stay_in_front() {}

/// What this thread has left for a [`Claim`], or null.
pub fn note() -> *mut c_void {
    NOTE.get()
}

/// Sets this thread's [`note`].
///
/// # Safety
/// It is null, or what the claim that reads it expects.
pub unsafe fn set_note(note: *mut c_void) {
    NOTE.set(note);
}

unsafe extern "system" fn handle(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes valid pointers.
    let is_claimed = unsafe {
        let (record, context) = (&*(*exception).ExceptionRecord, (*exception).ContextRecord);
        let registers = [&raw mut (*context).Rip, &raw mut (*context).Rsp];
        record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION
            && crate::claims::offer(record.ExceptionInformation[1] as u64, registers)
    };
    if is_claimed { EXCEPTION_CONTINUE_EXECUTION } else { EXCEPTION_CONTINUE_SEARCH }
}
