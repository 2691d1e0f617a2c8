//! What the compilers' APIs share: objects that need no runtime, and arrays of options.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anywarp_abi::*;

/// Handles are never reused, so a stale one is an error.
static NEXT_HANDLE: AtomicU64 = AtomicU64::new(1);

/// Objects by handle.
pub struct Programs<T>(Mutex<BTreeMap<u64, Arc<Mutex<T>>>>);

impl<T> Programs<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn create(&self, out: Ptr<u64>, program: T) -> Result {
        let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
        out.write(handle).map_err(|_| Error::InvalidResourceHandle)?;
        lock(&self.0).insert(handle, Arc::new(Mutex::new(program)));
        Ok(())
    }

    pub fn destroy(&self, handle: Ptr<u64>) -> Result {
        lock(&self.0).remove(&handle.read().unwrap_or(0)).ok_or(Error::InvalidResourceHandle)?;
        handle.write(0)
    }

    /// Only this program is locked meanwhile, so threads compile side by side.
    pub fn with(&self, handle: u64, work: impl FnOnce(&mut T) -> Result) -> Result {
        let program = lock(&self.0).get(&handle).cloned().ok_or(Error::InvalidResourceHandle)?;
        work(&mut lock(&program))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn strings(array: Ptr<Ptr<u8>>, count: i32) -> Result<Vec<Ptr<u8>>> {
    array.read_all(u32::try_from(count).map_err(|_| Error::InvalidValue)?)
}

pub fn texts(array: Ptr<Ptr<u8>>, count: i32) -> Result<Vec<String>> {
    strings(array, count)?.into_iter().map(Ptr::text).collect()
}

/// Adds a compiler's failure to its log, and gives the kind of failure.
pub fn logged(error: anywarp_toolchain::Error, log: &mut String) -> Error {
    *log += &format!("anywarp: error: {error}\n");
    match error {
        anywarp_toolchain::Error::Usage(_) => Error::InvalidConfiguration,
        anywarp_toolchain::Error::Refused(_) => Error::InvalidSource,
        _ => Error::JitCompilerNotFound,
    }
}
