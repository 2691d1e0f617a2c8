//! Calling the program from a stream.

use std::cell::Cell;

use crate::Runtime;

/// A function of the program, with its argument.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct HostCall {
    pub function: extern "C" fn(u64),
    pub data: u64,
}

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is inside a function that a stream called, which may make no CUDA call.
#[inline]
pub fn is_in_callback() -> bool {
    IS_IN_CALLBACK.get()
}

pub(crate) fn call_program(runtime: &Runtime, call: impl FnOnce()) {
    runtime.output.flush();
    let outer = IS_IN_CALLBACK.replace(true);
    call();
    IS_IN_CALLBACK.set(outer);
}
