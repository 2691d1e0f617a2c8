//! The pointers that programs get.
//!
//! A pointer is a buffer's device address less a constant *bias*, which kernels add back. The bias
//! is zero unless the driver's addresses could not be the host's too. The same addresses are then
//! reserved in the process, so that no host pointer equals a device pointer, and memory that both
//! sides use is mapped right there. So one pointer, even one stored in memory, serves both.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anywarp_os::pages;
use ash::prelude::VkResult;
use ash::vk;
use parking_lot::RwLock;
use rustc_hash::FxHashSet;

use super::buffer::{Buffer, Source};
use super::shareable::Shareable;
use crate::Feature;
use crate::gpu::Gpu;

/// Addresses are reserved in pieces of this size, for good: the driver will hand them out again.
const GRANULE: u64 = 64 << 20;
/// Without a bias, this much must be free from the first buffer on.
const VICINITY: u64 = 4 << 30;
/// Where a bias moves the first buffer to, give or take [`BIAS_UNIT`].
const HOME: u64 = 0x4000_0000_0000;
/// Each further GPU gets a lower one.
const HOMES: u64 = 16;
const BIAS_UNIT: u64 = 1 << 40;
/// How many buffers at unusable addresses an allocation sets aside before it gives up.
const ATTEMPTS: usize = 32;
/// Sizes are multiples of this, which suits every kind of mapping.
pub const BLOCK_UNIT: u64 = 64 << 10;

/// A buffer with pointers.
pub struct Block {
    pub buffer: Buffer,
    pub range: Range<u64>,
    /// Where the host reaches its first byte, if it does.
    pub mapped: Option<u64>,
    /// These two go after the buffer.
    _pages: Option<Shareable>,
    _placement: Option<Placement>,
}

/// Reserved addresses that something is mapped over.
struct Placement(Range<u64>);

impl Drop for Placement {
    fn drop(&mut self) {
        if !crate::exit::has_begun() {
            // SAFETY: the block that had these addresses is gone.
            unsafe { pages::clear(&self.0) };
        }
    }
}

/// What a block is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Kernels alone.
    Device,
    /// The host and kernels, through one pointer.
    Shared,
    /// The host and kernels, each through a pointer of its own.
    Staging,
}

/// A byte of a buffer.
#[derive(Clone, Copy)]
pub struct Location {
    pub buffer: vk::Buffer,
    pub offset: u64,
}

impl Location {
    pub fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

/// See the [module](self).
pub struct Space {
    pub gpu: &'static Gpu,
    pub bias: u64,
    /// Whether device addresses are the process's own pointers, as a software driver's are.
    is_native: bool,
    state: RwLock<State>,
}

#[derive(Default)]
struct State {
    granules: FxHashSet<u64>,
    /// By start.
    blocks: BTreeMap<u64, Arc<Block>>,
}

impl Space {
    /// Learns from a first buffer where the driver's addresses lie.
    pub fn new(gpu: &'static Gpu) -> VkResult<Self> {
        let first = Buffer::new(gpu, Source::Host, BLOCK_UNIT)?;
        let address = first.device_address;
        let is_allowed = gpu.settings.allows(Feature::HostAddresses);
        let is_native = is_allowed && first.map()? == address;
        let mut space = Self { gpu, bias: 0, is_native, state: RwLock::default() };
        if !is_native {
            static SPACES: AtomicU64 = AtomicU64::new(0);
            let earlier = SPACES.fetch_add(1, Ordering::Relaxed);
            let is_direct = is_allowed && earlier == 0 && space.reserve_vicinity(address);
            let home = HOME - earlier % HOMES * 2 * BIAS_UNIT;
            space.bias =
                if is_direct { 0 } else { (address & !(BIAS_UNIT - 1)).wrapping_sub(home) };
        }
        Ok(space)
    }

    /// Fails where the program and its heap lie, as they do unless it is position-independent.
    fn reserve_vicinity(&self, address: u64) -> bool {
        let first = (address / GRANULE).max(1);
        let granules = first..first + VICINITY / GRANULE;
        let is_reserved = address < HOME
            && pages::reserve_exactly(&(granules.start * GRANULE..granules.end * GRANULE));
        self.state.write().granules.extend(granules.filter(|_| is_reserved));
        is_reserved
    }

    /// Makes a block of `bytes`, a multiple of [`BLOCK_UNIT`].
    pub fn create(&self, purpose: Use, bytes: u64) -> VkResult<Arc<Block>> {
        let source = if purpose == Use::Device { Source::Device } else { Source::Host };
        let block = match purpose {
            Use::Device => self.block(source, bytes)?,
            Use::Shared if !self.is_native => {
                self.placed(bytes).or_else(|_| self.doubled(bytes))?
            }
            Use::Shared | Use::Staging => {
                let block = self.block(source, bytes)?;
                Block { mapped: Some(block.buffer.map()?), ..block }
            }
        };
        Ok(self.insert(block))
    }

    /// Makes a block of the program's own pages. It is not listed: it may overlap others.
    pub fn import(&self, pages: &Range<u64>) -> VkResult<Block> {
        self.block(Source::Imported(pages.start), pages.end - pages.start)
    }

    /// Has the driver map its memory at the block's pointers.
    fn placed(&self, bytes: u64) -> VkResult<Block> {
        self.gpu.support.placement_alignment.ok_or(vk::Result::ERROR_EXTENSION_NOT_PRESENT)?;
        let block = self.block(Source::Host, bytes)?;
        // SAFETY: the addresses are reserved, and were given to this buffer alone.
        unsafe { block.buffer.map_at(&block.range) }?;
        let placement = Some(Placement(block.range.clone()));
        Ok(Block { mapped: Some(block.range.start), _placement: placement, ..block })
    }

    /// Gives the driver pages of ours, and maps them a second time at the block's pointers.
    fn doubled(&self, bytes: u64) -> VkResult<Block> {
        let pages = Shareable::new(bytes).map_err(|error| match error.kind() {
            std::io::ErrorKind::Unsupported => vk::Result::ERROR_EXTENSION_NOT_PRESENT,
            _ => vk::Result::ERROR_OUT_OF_HOST_MEMORY,
        })?;
        let block = self.import(&pages.range)?;
        // SAFETY: the addresses are reserved, and were given to this buffer alone.
        if unsafe { pages.show_at(&block.range) }.is_err() {
            return Err(vk::Result::ERROR_MEMORY_MAP_FAILED);
        }
        let (mapped, placement) = (Some(block.range.start), Some(Placement(block.range.clone())));
        Ok(Block { mapped, _pages: Some(pages), _placement: placement, ..block })
    }

    fn block(&self, source: Source, bytes: u64) -> VkResult<Block> {
        let mut unusable = Vec::new();
        while unusable.len() < ATTEMPTS {
            let buffer = Buffer::new(self.gpu, source, bytes)?;
            let start = buffer.device_address.wrapping_sub(self.bias);
            let range = start..start.saturating_add(bytes);
            if self.is_native || self.reserve(&range) {
                return Ok(Block { buffer, range, mapped: None, _pages: None, _placement: None });
            }
            unusable.push(buffer);
        }
        Err(vk::Result::ERROR_OUT_OF_HOST_MEMORY)
    }

    fn reserve(&self, range: &Range<u64>) -> bool {
        let granules = &mut self.state.write().granules;
        (range.start / GRANULE..range.end.div_ceil(GRANULE)).all(|index| {
            let start = index * GRANULE;
            granules.contains(&index)
                || pages::reserve_exactly(&(start..start.saturating_add(GRANULE)))
                    && granules.insert(index)
        })
    }

    fn insert(&self, block: Block) -> Arc<Block> {
        let block = Arc::new(block);
        self.state.write().blocks.insert(block.range.start, block.clone());
        block
    }

    /// Frees a block. Until its addresses are reserved again, no other can be made.
    pub fn remove(&self, start: u64) {
        let mut state = self.state.write();
        drop(state.blocks.remove(&start));
    }

    /// Looks at the block that `address` lies in.
    pub fn with_block<T>(&self, address: u64, look: impl FnOnce(&Block) -> T) -> Option<T> {
        let state = self.state.read();
        let (_, block) = state.blocks.range(..=address).next_back()?;
        block.range.contains(&address).then(|| look(block))
    }

    pub fn locate(&self, address: u64) -> Option<Location> {
        self.with_block(address, |block| block.locate(address))
    }

    /// Whether `address` is, or once was, a device pointer.
    #[inline]
    pub fn owns(&self, address: u64) -> bool {
        match self.is_native {
            true => self.with_block(address, |_| ()).is_some(),
            false => self.state.read().granules.contains(&(address / GRANULE)),
        }
    }
}

impl Block {
    pub fn locate(&self, address: u64) -> Location {
        Location { buffer: self.buffer.handle, offset: address - self.range.start }
    }
}
