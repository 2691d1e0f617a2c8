//! Those who intercept faults, and what they are shown.

use std::sync::OnceLock;

/// Gives whether it has dealt with the fault, so that the thread can go on.
pub type Claim = fn(&mut Fault) -> bool;

/// How much stack a [`Claim`] needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    /// It fits on a stack that the program has set aside for signals.
    Little,
    /// It needs the thread's own.
    Much,
}

/// The CPU back end, the checker and room to spare. A signal's handler can take no lock.
static CLAIMS: [OnceLock<(Claim, Room)>; 4] = [const { OnceLock::new() }; 4];

/// A thread that has stopped at an access.
pub struct Fault {
    /// What it tried to reach, if the system tells.
    pub address: u64,
    counter: *mut u64,
    stack: *mut u64,
}

impl Fault {
    /// Has the thread go on elsewhere.
    ///
    /// # Safety
    /// The code at `counter` expects this stack, and any values in the other registers.
    pub unsafe fn resume_at(&mut self, counter: u64, stack: u64) {
        // SAFETY: both point into the context that the system resumes.
        unsafe { (*self.counter, *self.stack) = (counter, stack) };
    }

    /// Lets `walk` read the stack as if the access were a call. Readers of stacks take each
    /// address for that of the instruction after one.
    pub fn as_call<T>(&mut self, walk: impl FnOnce() -> T) -> T {
        // SAFETY: it points into the context, which the unwinder reads behind the compiler's back.
        unsafe {
            let counter = self.counter.read_volatile();
            self.counter.write_volatile(counter + 1);
            let walked = walk();
            self.counter.write_volatile(counter);
            walked
        }
    }
}

pub(crate) fn add(claim: Claim, room: Room) {
    assert!(CLAIMS.iter().any(|slot| slot.set((claim, room)).is_ok()), "too many claims");
}

/// Whether every claim fits on a stack for signals.
#[cfg(unix)]
pub(crate) fn need_little_room() -> bool {
    CLAIMS.iter().filter_map(OnceLock::get).all(|(_, room)| *room == Room::Little)
}

/// Asks the latest claim first.
///
/// # Safety
/// The pointers are to the program counter and the stack pointer that the thread will resume with.
pub(crate) unsafe fn offer(address: u64, [counter, stack]: [*mut u64; 2]) -> bool {
    let mut fault = Fault { address, counter, stack };
    CLAIMS.iter().rev().filter_map(OnceLock::get).any(|(claim, _)| claim(&mut fault))
}
