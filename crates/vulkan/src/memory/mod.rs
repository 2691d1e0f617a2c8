//! The GPU's [`Memory`].

mod buffer;
mod constants;
mod heap;
mod registered;
mod shareable;
mod space;
mod store;

use std::collections::hash_map::Entry;
use std::ops::Range;

use anywarp_device::{Error, Fault, Memory, MemoryKind, VirtualMemory};
use anywarp_spirv::{CONSTANT_BYTES, LOCK_BYTES};
use ash::vk;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::queue::Recorder;
use constants::Constants;
pub use space::Location;
pub use store::{Staging, Store};

/// No block lies here. A launch with such an argument gets code that tests its addresses.
pub const FAULTING: Range<u64> = 0x5400_0000_0000..0x5500_0000_0000;
/// Calls to the host read device memory in pieces of this size.
const LINE_BYTES: usize = 4096;

pub struct GpuMemory {
    pub store: &'static Store,
    /// The address of the locks with which shaders emulate atomics.
    pub locks: u64,
    pub constants: Constants,
    /// For the back end's own fills and reads.
    recorder: Mutex<Recorder>,
    /// What [`Memory::read`] has fetched since a kernel last ended, by address.
    lines: Mutex<FxHashMap<u64, Vec<u8>>>,
}

impl GpuMemory {
    pub fn new(store: &'static Store) -> Result<Self, vk::Result> {
        let recorder = Mutex::new(Recorder::new(store, store.gpu().service_queue()));
        let constants =
            Constants::new(store.device.allocate(&store.space, CONSTANT_BYTES, drop)?);
        let memory = Self { store, locks: 0, constants, recorder, lines: Mutex::default() };
        let locks = memory.allocate_on_device(LOCK_BYTES)?;
        memory.clear(locks..locks + LOCK_BYTES);
        Ok(Self { locks, ..memory })
    }

    /// Device memory may have changed.
    pub fn forget_reads(&self) {
        self.lines.lock().clear();
    }

    /// A lost device fails the program's next work instead.
    fn clear(&self, range: Range<u64>) {
        let mut recorder = self.recorder.lock();
        let _ = recorder.clear(range).and_then(|()| recorder.finish());
    }

    fn allocate_on_device(&self, bytes: u64) -> Result<u64, vk::Result> {
        self.store.device.allocate(&self.store.space, bytes, |range| self.clear(range))
    }

    fn allocate_shared(&self, bytes: u64) -> Result<u64, vk::Result> {
        // SAFETY: the range is mapped, and nobody else has it yet.
        let clear = |range: Range<u64>| unsafe {
            (range.start as *mut u8).write_bytes(0, (range.end - range.start) as usize);
        };
        self.store.shared.allocate(&self.store.space, bytes, clear)
    }

    /// The line of a block that `address` lies in.
    fn line(&self, address: u64) -> Option<Range<u64>> {
        let start = address - address % LINE_BYTES as u64;
        self.store.space.with_block(address, |block| {
            start.max(block.range.start)..(start + LINE_BYTES as u64).min(block.range.end)
        })
    }
}

fn allocation_error(error: vk::Result) -> Error {
    match error {
        vk::Result::ERROR_EXTENSION_NOT_PRESENT
        | vk::Result::ERROR_MEMORY_MAP_FAILED
        | vk::Result::ERROR_INVALID_EXTERNAL_HANDLE => Error::Unsupported(
            "pinned or managed memory with this Vulkan driver (use --device cpu)".into(),
        ),
        _ => Error::OutOfMemory,
    }
}

impl Memory for GpuMemory {
    fn allocate(&self, bytes: u64, kind: MemoryKind) -> Result<u64, Error> {
        if kind == MemoryKind::Constant
            && let Some(address) = self.constants.allocate(bytes)
        {
            return Ok(address);
        }
        let allocated = match kind {
            MemoryKind::Device | MemoryKind::Constant if bytes <= self.available() => {
                self.allocate_on_device(bytes)
            }
            MemoryKind::Pinned | MemoryKind::Managed
                if bytes <= self.store.gpu().support.largest_heap() =>
            {
                self.allocate_shared(bytes)
            }
            _ => return Err(Error::OutOfMemory),
        };
        let largest = self.store.gpu().support.largest_allocation();
        if allocated.is_err() && bytes > largest {
            let mebibytes = largest >> 20;
            anywarp_system::report(format_args!(
                "this Vulkan driver allocates at most {mebibytes} MiB at once"
            ));
        }
        allocated.map_err(allocation_error)
    }

    fn free(&self, address: u64) {
        let Store { space, device, shared, .. } = self.store;
        let _ = self.constants.free(address)
            || device.free(space, address)
            || shared.free(space, address);
    }

    fn available(&self) -> u64 {
        self.store.gpu().support.capacity().saturating_sub(self.store.device.used())
    }

    fn register(&self, range: Range<u64>) -> Result<(), Error> {
        if !self.store.registered.contains(range.start) {
            self.store.registered.add(self.store, range);
        }
        Ok(())
    }

    fn device_address(&self, address: u64) -> Result<u64, Error> {
        self.store.registered.disclose(self.store, address).map_err(allocation_error)
    }

    fn host_address(&self, address: u64) -> u64 {
        self.store.registered.host_address(address).unwrap_or(address)
    }

    unsafe fn read(&self, mut address: u64, mut bytes: &mut [u8]) -> Result<(), Fault> {
        let mut lines = self.lines.lock();
        while !bytes.is_empty()
            && let Some(line) = self.line(address)
        {
            if let Entry::Vacant(entry) = lines.entry(line.start) {
                let mut contents = vec![0; (line.end - line.start) as usize];
                let (to, length) = (contents.as_mut_ptr() as u64, contents.len() as u64);
                // SAFETY: the line is in a block, and a copy to the host ends within the call.
                unsafe { self.recorder.lock().copy_bytes(to, line.start, length) }?;
                entry.insert(contents);
            }
            let rest = &lines[&line.start][(address - line.start) as usize..];
            let (piece, later) = bytes.split_at_mut(rest.len().min(bytes.len()));
            piece.copy_from_slice(&rest[..piece.len()]);
            (address, bytes) = (address + piece.len() as u64, later);
        }
        if !bytes.is_empty() {
            // SAFETY: the caller's promise.
            unsafe { bytes.as_mut_ptr().copy_from(self.host_address(address) as _, bytes.len()) };
        }
        Ok(())
    }

    fn unregister(&self, address: u64) {
        self.store.registered.remove(address);
    }

    #[inline]
    fn owns(&self, address: u64) -> bool {
        self.store.space.owns(address)
            || self.store.registered.contains(address)
            || FAULTING.contains(&address)
    }

    fn is_host_pointer(&self, address: u64) -> bool {
        !self.owns(address) && anywarp_os::pages::is_mapped(address)
    }

    fn is_mapped(&self, address: u64) -> bool {
        self.store.space.locate(address).is_some()
            || self.store.registered.locate(address).is_some()
    }

    fn faulting_address(&self) -> u64 {
        FAULTING.start.midpoint(FAULTING.end)
    }

    fn virtual_memory(&self) -> Option<&dyn VirtualMemory> {
        None
    }
}
