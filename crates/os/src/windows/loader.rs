//! The binaries in this process.

use std::ffi::{CStr, OsString};
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::HMODULE;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN,
    GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, GetModuleFileNameW, GetModuleHandleExW,
    GetProcAddress,
};
use windows_sys::Win32::System::ProcessStatus::K32EnumProcessModules;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use crate::Binary;

/// The second has `__chkstk`, which functions with large frames call.
pub(crate) const SUPPORT_LIBRARIES: &[&str] = &["ucrtbase.dll", "ntdll.dll"];

const LONGEST_PATH: usize = 1 << 15;
const MOST_MODULES: usize = 1 << 12;

/// The file name of a shared library's major version.
pub fn versioned_name(name: &str, version: u32) -> String {
    format!("lib{name}-{version}.dll")
}

fn module_holding(address: u64, flag: u32) -> Option<HMODULE> {
    let (flags, mut module) = (GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flag, null_mut());
    // SAFETY: with the first flag the address is only compared.
    (unsafe { GetModuleHandleExW(flags, address as _, &mut module) } != 0).then_some(module)
}

/// Keeps our code in the process, for the sake of its threads and handlers.
pub(super) fn stay_loaded() {
    module_holding(stay_loaded as *const () as u64, GET_MODULE_HANDLE_EX_FLAG_PIN);
}

/// The one that holds `address`.
pub fn binary_holding(address: u64) -> Option<Binary> {
    // A null address would stand for the executable.
    let module = module_holding(address.max(1), GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT)?;
    let mut name = vec![0; LONGEST_PATH];
    // SAFETY: the buffer is as long as it is said to be.
    let length = unsafe { GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32) };
    let path = OsString::from_wide(&name[..length as usize]).into();
    Some(Binary { start: module as u64, path })
}

/// The address of what the program, or else a library that it has loaded, exports as `name`.
pub fn global_symbol(name: &CStr) -> Option<usize> {
    let (mut modules, mut needed) = (vec![null_mut(); MOST_MODULES], 0);
    let bytes = size_of_val(&modules[..]) as u32;
    // SAFETY: the buffer is as long as it is said to be, and the name is NUL-terminated.
    unsafe {
        K32EnumProcessModules(GetCurrentProcess(), modules.as_mut_ptr(), bytes, &mut needed);
        modules.truncate(needed as usize / size_of::<HMODULE>());
        let exported = |module| GetProcAddress(module, name.as_ptr().cast());
        modules.into_iter().find_map(exported).map(|function| function as usize)
    }
}
