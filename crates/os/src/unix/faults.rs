//! Accesses that the processor refuses.
//!
//! Our handler offers each to those who intercept faults. What none of them claims goes to the
//! handler that ours replaced.
//!
//! A handler that the program installs later would take a kernel's fault for a crash, so ours is
//! put back in front of it. That one may pass signals on to ours in turn. To keep the chain from
//! becoming a ring, each installation is a *layer* with an entry point and a successor of its own.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::{from_ref, null, null_mut};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::flavour;
use crate::claims;
pub use crate::claims::{Claim, Fault, Room};

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

const SIGNALS: [c_int; 2] = [libc::SIGSEGV, libc::SIGBUS];

static LAYERS: [Handler; 8] = [
    handle::<0>,
    handle::<1>,
    handle::<2>,
    handle::<3>,
    handle::<4>,
    handle::<5>,
    handle::<6>,
    handle::<7>,
];

/// What each layer replaced, for each of [`SIGNALS`].
static REPLACED: [[OnceLock<libc::sigaction>; 8]; 2] =
    [const { [const { OnceLock::new() }; 8] }; 2];

/// Holds each thread's note. A handler's first use of a thread-local variable may call `malloc`.
static NOTE: OnceLock<libc::pthread_key_t> = OnceLock::new();

/// Offers every later fault to `claim`, on the thread that made it.
pub fn intercept(claim: Claim, room: Room) {
    claims::add(claim, room);
    (0..SIGNALS.len()).for_each(install);
}

/// Sees to it that this thread's faults are offered, whatever the program has done with signals.
/// The system calls cost as much as a small launch, so a thread makes them once in a tick of the
/// coarse clock.
#[inline]
pub fn stay_in_front() {
    thread_local!(static CHECKED: Cell<(i64, i64)> = const { Cell::new((-1, -1)) });
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call fills `time`.
    unsafe { libc::clock_gettime(flavour::COARSE_CLOCK, &raw mut time) };
    let now = (time.tv_sec, time.tv_nsec);
    if CHECKED.replace(now) != now {
        unblock();
        (0..SIGNALS.len()).for_each(install);
    }
}

/// What this thread has left for a [`Claim`], or null.
#[inline]
pub fn note() -> *mut c_void {
    // SAFETY: the key is never deleted.
    NOTE.get().map_or(null_mut(), |&key| unsafe { libc::pthread_getspecific(key) })
}

/// Sets this thread's [`note`].
///
/// # Safety
/// It is null, or what the claim that reads it expects.
#[inline]
pub unsafe fn set_note(note: *mut c_void) {
    // SAFETY: the first call fills `key`, which is never deleted, and the note is only stored.
    unsafe {
        let key = NOTE.get_or_init(|| {
            let mut key = 0;
            assert_eq!(libc::pthread_key_create(&raw mut key, None), 0, "no thread key is left");
            key
        });
        libc::pthread_setspecific(*key, note);
    }
}

/// Servers block all signals in their threads. A fault then kills the process, whatever the handler.
fn unblock() {
    // SAFETY: all zeros is an empty set, and the calls only use it.
    unsafe {
        let mut set: libc::sigset_t = zeroed();
        SIGNALS.into_iter().for_each(|signal| _ = libc::sigaddset(&raw mut set, signal));
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &raw const set, null_mut());
    }
}

/// Makes a layer the handler of one of [`SIGNALS`].
#[cold]
fn install(index: usize) {
    static INSTALLING: Mutex<()> = Mutex::new(());
    let _alone = INSTALLING.lock().unwrap_or_else(PoisonError::into_inner);
    let present = replace_action(SIGNALS[index], None);
    // The handler behind ours runs with the stack and the blocked signals that it asked for.
    let mut ours = present;
    if LAYERS.iter().all(|&layer| layer as usize != present.sa_sigaction) {
        // A handler that comes and goes gets the same layer each time.
        let key = |action: &libc::sigaction| (action.sa_sigaction, action.sa_flags);
        let leads_there = |next: &OnceLock<_>| key(next.get_or_init(|| present)) == key(&present);
        let Some(layer) = REPLACED[index].iter().position(leads_there) else { return };
        ours.sa_sigaction = LAYERS[layer] as usize;
        ours.sa_flags = present.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO;
        if !is_handler(&present) {
            ours.sa_flags |= libc::SA_ONSTACK;
        }
    }
    if !claims::need_little_room() {
        ours.sa_flags &= !libc::SA_ONSTACK;
    }
    if (ours.sa_sigaction, ours.sa_flags) != (present.sa_sigaction, present.sa_flags) {
        replace_action(SIGNALS[index], Some(&ours));
    }
}

fn is_handler(action: &libc::sigaction) -> bool {
    ![libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction)
}

fn replace_action(signal: c_int, new: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and the library is never unloaded.
    unsafe {
        let mut previous = zeroed();
        libc::sigaction(signal, new.map_or(null(), from_ref), &mut previous);
        previous
    }
}

extern "C" fn handle<const LAYER: usize>(
    signal: c_int,
    info: *mut libc::siginfo_t,
    context: *mut c_void,
) {
    // SAFETY: the pointers are the system's, or null from a handler that passes no details on.
    unsafe {
        let fault = info.as_ref().filter(|info| flavour::is_fault(info));
        if let Some((fault, context)) = fault.zip(context.cast::<libc::ucontext_t>().as_mut())
            && claims::offer(fault.si_addr() as u64, flavour::registers(context))
        {
            return;
        }
        let Some(next) = REPLACED[usize::from(signal != SIGNALS[0])][LAYER].get() else { return };
        if is_handler(next) {
            if next.sa_flags & libc::SA_RESETHAND != 0 {
                libc::signal(signal, libc::SIG_DFL);
            }
            // A handler of one argument ignores the others.
            std::mem::transmute::<usize, Handler>(next.sa_sigaction)(signal, info, context);
        } else {
            // A fault happens again on return; a signal that was sent must be sent again.
            replace_action(signal, Some(next));
            if fault.is_none() {
                libc::raise(signal);
            }
        }
    }
}
