//! Memory that the program does not know of.

use anywarp_abi::Result;
use anywarp_device::{Memory, MemoryKind};

use crate::{Context, backend_error};

/// Device memory that the runtime itself owns.
pub struct Buffer {
    memory: &'static dyn Memory,
    address: u64,
}

impl Buffer {
    /// A buffer whose contents are not set.
    pub fn new(context: &'static Context, kind: MemoryKind, bytes: u64) -> Result<Self> {
        let memory = context.device.memory();
        Ok(Self { memory, address: memory.allocate(bytes, kind).map_err(backend_error)? })
    }

    /// A buffer that starts with `contents` and goes on with zeros.
    pub fn holding(
        context: &'static Context,
        kind: MemoryKind,
        contents: &[u8],
        bytes: u64,
    ) -> Result<Self> {
        let buffer = Self::new(context, kind, bytes)?;
        context.initialize(buffer.address, contents, bytes)?;
        Ok(buffer)
    }

    /// Where it starts.
    pub fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.memory.free(self.address);
    }
}
