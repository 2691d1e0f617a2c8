//! Surviving a kernel's wild access.
//!
//! [`catch_faults`] notes a landing place before it calls. A thread that faults while it has one
//! resumes there.

use std::arch::asm;
use std::ffi::c_void;
use std::sync::Once;

use anywarp_os::faults::{self, Fault, Room};

#[derive(Default)]
#[repr(C)]
struct Landing {
    stack: u64,
    resume: u64,
    /// The address whose access faulted.
    fault: Option<u64>,
}

/// Runs `body`, or as much of it as precedes a memory fault; the error is the faulting address.
///
/// # Safety
/// A fault abandons `body` without unwinding, so nothing that it leaves half done may matter.
pub unsafe fn catch_faults<F: FnMut()>(mut body: F) -> Result<(), u64> {
    extern "C" fn run<F: FnMut()>(body: *mut c_void) {
        // SAFETY: this is the pointer to `body` from below.
        unsafe { (*body.cast::<F>())() }
    }
    static INTERCEPTED: Once = Once::new();
    INTERCEPTED.call_once(|| faults::intercept(land, Room::Little));
    faults::stay_in_front();
    let mut landing = Landing::default();
    let landing = &raw mut landing;
    let outer = faults::note();
    // SAFETY: `landing` and `body` outlive the call.
    let fault = unsafe {
        faults::set_note(landing.cast());
        call(run::<F>, (&raw mut body).cast(), landing);
        faults::set_note(outer);
        (*landing).fault
    };
    fault.map_or(Ok(()), Err)
}

fn land(fault: &mut Fault) -> bool {
    // SAFETY: a landing is set only while it lives, and `call` expects the jump.
    unsafe {
        let Some(landing) = faults::note().cast::<Landing>().as_mut() else { return false };
        landing.fault = Some(fault.address);
        fault.resume_at(landing.resume, landing.stack);
    }
    true
}

#[cfg(all(target_arch = "x86_64", unix))]
unsafe fn call(function: extern "C" fn(*mut c_void), argument: *mut c_void, landing: *mut Landing) {
    // SAFETY: every register is either declared clobbered or restored from the stack.
    unsafe {
        asm!(
            "push rbx", "push rbp",
            "lea rax, [rip + 2f]", "mov [rdx], rsp", "mov [rdx + 8], rax",
            "call rsi",
            "2:", "pop rbp", "pop rbx",
            in("rdi") argument, in("rsi") function, in("rdx") landing,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _, clobber_abi("C"),
        );
    }
}

/// The callee owns the 32 bytes above its return address.
#[cfg(all(target_arch = "x86_64", windows))]
unsafe fn call(function: extern "C" fn(*mut c_void), argument: *mut c_void, landing: *mut Landing) {
    // SAFETY: every register is either declared clobbered or restored from the stack.
    unsafe {
        asm!(
            "push rbx", "push rbp", "sub rsp, 32",
            "lea rax, [rip + 2f]", "mov [r8], rsp", "mov [r8 + 8], rax",
            "call rdx",
            "2:", "add rsp, 32", "pop rbp", "pop rbx",
            in("rcx") argument, in("rdx") function, in("r8") landing,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _, clobber_abi("sysv64"),
        );
    }
}

#[cfg(target_arch = "aarch64")]
unsafe fn call(function: extern "C" fn(*mut c_void), argument: *mut c_void, landing: *mut Landing) {
    // SAFETY: every register is either declared clobbered or restored from the stack.
    unsafe {
        asm!(
            "stp x19, x29, [sp, -16]!",
            "mov x9, sp", "adr x10, 2f", "stp x9, x10, [x2]",
            "blr x1",
            "2:", "ldp x19, x29, [sp], 16",
            in("x0") argument, in("x1") function, in("x2") landing,
            out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
            out("x25") _, out("x26") _, out("x27") _, out("x28") _, clobber_abi("C"),
        );
    }
}
