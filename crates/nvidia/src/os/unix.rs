//! Finds NVIDIA's driver on Linux. On macOS there is none to find.
//!
//! Our own library is also called `libcuda.so.1`, and usually comes first in the search path. So
//! each candidate is opened by its absolute path, with its symbols kept local, and ours is skipped.

use std::ffi::{OsStr, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use libloading::os::unix::Library;
use libloading::os::unix::{RTLD_LOCAL, RTLD_NOW};

const NAME: &str = "libcuda.so.1";
const LOADER_CACHE: &str = "/etc/ld.so.cache";
/// Where the driver is if the loader's cache does not say: containers, WSL and NixOS.
const FOLDERS: [&str; 3] =
    ["/usr/local/nvidia/lib64", "/usr/lib/wsl/lib", "/run/opengl-driver/lib"];
/// Every build of our library exports this.
const OUR_SYMBOL: &[u8] = b"__anywarpRegisterManagedVar\0";

/// The libraries that may be the driver, in the loader's order.
pub fn candidates() -> impl Iterator<Item = Library> {
    let search_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let searched: Vec<_> = env::split_paths(&search_path).map(|folder| folder.join(NAME)).collect();
    let cached = paths_in_cache(&fs::read(LOADER_CACHE).unwrap_or_default());
    let usual = FOLDERS.map(|folder| Path::new(folder).join(NAME));
    searched.into_iter().chain(cached).chain(usual).filter_map(|path| open(&path))
}

/// The cache ends in a table of terminated strings, among which are the libraries' paths.
fn paths_in_cache(cache: &[u8]) -> Vec<PathBuf> {
    let strings = cache.split(|&byte| byte == 0).filter(|it| it.ends_with(NAME.as_bytes()));
    strings.map(|bytes| PathBuf::from(OsStr::from_bytes(bytes))).collect()
}

fn open(path: &Path) -> Option<Library> {
    let file = fs::canonicalize(path).ok().filter(|_| path.is_absolute())?;
    if file.file_name()?.as_bytes().starts_with(b"libanywarp") {
        return None;
    }
    // SAFETY: a library of this name is ours or the driver, and neither has a precondition.
    unsafe {
        // Once the driver is loaded, its soname would answer a program that asks for ours by
        // name. The loader remembers what a name has meant before.
        std::mem::forget(Library::open(Some(NAME), RTLD_NOW | RTLD_LOCAL));
        Library::open(Some(file), RTLD_NOW | RTLD_LOCAL).ok().filter(|library| !is_ours(library))
    }
}

/// Recognises a copy of our library under another name.
fn is_ours(library: &Library) -> bool {
    let holder = |symbol: &[u8]| {
        // SAFETY: the address is only compared.
        let address = unsafe { *library.get::<*const c_void>(symbol).ok()? };
        Some(anywarp_os::loader::binary_holding(address as u64)?.start)
    };
    holder(OUR_SYMBOL) == holder(b"cuInit\0")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_gives_each_path_of_the_driver() {
        let cache = b"glibc-ld.so.cache1.1\x03\0/lib/libcudart.so.13\0/lib64/libcuda.so.1\0\
            /lib/libcuda.so\0/opt/a b/libcuda.so.1\0";
        let expected = ["/lib64/libcuda.so.1", "/opt/a b/libcuda.so.1"].map(PathBuf::from);
        assert_eq!(paths_in_cache(cache), expected);
    }
}
