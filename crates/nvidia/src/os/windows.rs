//! Finds NVIDIA's driver on Windows, where it is one of the system's own libraries.

use libloading::os::windows::LOAD_LIBRARY_SEARCH_SYSTEM32;
pub use libloading::os::windows::Library;

/// The libraries that may be the driver.
pub fn candidates() -> impl Iterator<Item = Library> {
    // SAFETY: the driver has no precondition.
    unsafe { Library::load_with_flags("nvcuda.dll", LOAD_LIBRARY_SEARCH_SYSTEM32) }.into_iter()
}
