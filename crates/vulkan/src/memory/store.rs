//! All the memory of one GPU.

use ash::prelude::VkResult;

use super::heap::Heap;
use super::registered::Registered;
use super::space::{Location, Space, Use};
use crate::gpu::Gpu;

pub struct Store {
    pub space: Space,
    pub device: Heap,
    /// Pinned and managed memory.
    pub shared: Heap,
    staging: Heap,
    pub registered: Registered,
}

/// Memory through which the back end itself talks to the GPU.
pub struct Staging {
    store: &'static Store,
    /// Its pointer in kernels.
    pub address: u64,
    /// Its pointer on the host.
    pub host: u64,
    pub location: Location,
    pub bytes: u64,
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.store.staging.free(&self.store.space, self.address);
    }
}

impl Store {
    pub fn new(gpu: &'static Gpu) -> VkResult<Self> {
        Ok(Self {
            space: Space::new(gpu)?,
            device: Heap::new(Use::Device),
            shared: Heap::new(Use::Shared),
            staging: Heap::new(Use::Staging),
            registered: Registered::default(),
        })
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.space.gpu
    }

    pub fn stage(&'static self, bytes: u64) -> VkResult<Staging> {
        let address = self.staging.allocate(&self.space, bytes, drop)?;
        let found = self.space.with_block(address, |block| {
            let location = block.locate(address);
            Some((location, block.mapped? + location.offset))
        });
        let (location, host) = found.flatten().expect("staging memory is in a mapped block");
        Ok(Staging { store: self, address, host, location, bytes })
    }

    /// Where the GPU finds `address`, or else the host's pointer to it.
    pub fn locate(&self, address: u64) -> Result<Location, u64> {
        (self.registered.locate(address))
            .or_else(|| self.space.locate(address).map(Ok))
            .unwrap_or(Err(address))
    }
}
