//! The program's C library, whose buffers hold what the program has printed.

/// Writes through C's `stdout`, so that the text keeps its place among the program's own lines.
pub fn print(text: &[u8]) {
    let stdout = crate::streams::c_stdout();
    // SAFETY: the buffer is as long as it is said to be, and C keeps `stdout` valid.
    unsafe {
        libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout);
        libc::fflush(stdout);
    }
}

/// Ends the process with its output written, but without its exit handlers.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: neither call has a precondition.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(status)
    }
}
