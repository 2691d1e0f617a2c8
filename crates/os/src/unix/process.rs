//! This process's `exit` and `fork`. Handlers stay valid, because the library is never unloaded.

pub use super::flavour::at_exit_with_status;

/// Has `exit` call `handler`, while the other threads still run.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: see the module.
    unsafe { libc::atexit(handler) };
}

/// Has `fork` call `handler` in the child.
pub fn in_forked_child(handler: extern "C" fn()) {
    // SAFETY: see the module.
    unsafe { libc::pthread_atfork(None, None, Some(handler)) };
}
