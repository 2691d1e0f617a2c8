//! What the compilers' APIs share: objects that need no runtime, and arrays of options.

use std::sync::{Mutex, PoisonError};

use anywarp_abi::*;
use anywarp_runtime::Table;

/// Objects by handle.
pub struct Programs<T>(Table<Mutex<T>>);

impl<T> Programs<T> {
    pub const fn new() -> Self {
        Self(Table::new())
    }

    pub fn create(&self, out: Ptr<u64>, program: T) -> Result {
        let out = out.required().or(Err(Error::InvalidResourceHandle))?;
        out.write(self.0.add(Mutex::new(program)))
    }

    pub fn destroy(&self, handle: Ptr<u64>) -> Result {
        self.0.remove(handle.read().unwrap_or(0))?;
        handle.write(0)
    }

    /// Only this program is locked meanwhile, so threads compile side by side.
    pub fn with(&self, handle: u64, work: impl FnOnce(&mut T) -> Result) -> Result {
        work(&mut self.0.get(handle)?.lock().unwrap_or_else(PoisonError::into_inner))
    }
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
