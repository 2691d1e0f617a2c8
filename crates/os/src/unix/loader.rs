//! The binaries in this process.

use std::ffi::CStr;

pub(crate) use super::flavour::SUPPORT_LIBRARIES;
pub use super::flavour::versioned_name;
use crate::{Binary, files};

/// The one that holds `address`.
pub fn binary_holding(address: u64) -> Option<Binary> {
    // SAFETY: all zeros is a valid `Dl_info`, and `dladdr` only compares the address.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address as _, &mut info);
        let name = (!info.dli_fname.is_null()).then(|| CStr::from_ptr(info.dli_fname))?;
        Some(Binary { start: info.dli_fbase as u64, path: files::text(name.to_bytes()).into() })
    }
}

/// The address of what the program, or else a library that it has loaded, exports as `name`.
pub fn global_symbol(name: &CStr) -> Option<usize> {
    // SAFETY: the name is NUL-terminated.
    let address = unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
    (!address.is_null()).then_some(address as usize)
}
