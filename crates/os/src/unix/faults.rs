//! Accesses that the processor refuses.
//!
//! One handler offers each to those who intercept faults. What none of them claims goes to the
//! handler that was there before.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::{from_ref, null};
use std::sync::OnceLock;

use super::flavour;
pub use crate::claims::{Claim, Fault, Room};

const SIGNALS: [c_int; 2] = [libc::SIGSEGV, libc::SIGBUS];

static PREVIOUS: OnceLock<[libc::sigaction; 2]> = OnceLock::new();

/// Offers every later fault to `claim`, on the thread that made it.
pub fn intercept(claim: Claim, room: Room) {
    let room = crate::claims::add(claim, room);
    PREVIOUS.get_or_init(|| SIGNALS.map(|signal| replace_action(signal, None)));
    // SAFETY: all zeros is a valid `sigaction`.
    let mut ours: libc::sigaction = unsafe { zeroed() };
    ours.sa_sigaction = handle as *const () as usize;
    ours.sa_flags = libc::SA_SIGINFO | if room == Room::Little { libc::SA_ONSTACK } else { 0 };
    for signal in SIGNALS {
        replace_action(signal, Some(&ours));
    }
}

fn replace_action(signal: c_int, new: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and the library is never unloaded.
    unsafe {
        let mut previous = zeroed();
        libc::sigaction(signal, new.map_or(null(), from_ref), &mut previous);
        previous
    }
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes valid pointers.
    unsafe {
        let is_fault = flavour::is_fault(&*info);
        let registers = flavour::registers(&mut *context.cast());
        if is_fault && crate::claims::offer((*info).si_addr() as u64, registers) {
            return;
        }
        let Some(previous) = PREVIOUS.get().map(|all| all[usize::from(signal != SIGNALS[0])])
        else {
            return;
        };
        if [libc::SIG_DFL, libc::SIG_IGN].contains(&previous.sa_sigaction) {
            // A fault happens again on return; a signal that was sent must be sent again.
            replace_action(signal, Some(&previous));
            if !is_fault {
                libc::raise(signal);
            }
        } else {
            // A handler of one argument ignores the others.
            type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
            std::mem::transmute::<usize, Handler>(previous.sa_sigaction)(signal, info, context);
        }
    }
}
