//! How many blocks of a kernel are resident at once.

use anywarp_abi::*;
use anywarp_ir::WARP_SIZE;

use super::Function;
use crate::attributes::*;

impl Function {
    /// How many blocks of this size one multiprocessor holds.
    pub fn resident_blocks(&self, threads: i32, dynamic_shared_bytes: u64) -> Result<u32> {
        require(threads > 0)?;
        let threads = threads as u32;
        if threads > self.max_threads()
            || dynamic_shared_bytes > self.max_dynamic_shared_bytes()?.into()
        {
            return Ok(0);
        }
        if let Some(blocks) = self.prepared()?.loaded.resident_blocks(threads, dynamic_shared_bytes)
        {
            return Ok(blocks);
        }
        let reserved = SHARED_BYTES_PER_MULTIPROCESSOR - MAX_SHARED_BYTES;
        let shared_bytes = self.prepared()?.shared_bytes + dynamic_shared_bytes as u32 + reserved;
        Ok(BLOCKS_PER_MULTIPROCESSOR
            .min(THREADS_PER_MULTIPROCESSOR / threads.next_multiple_of(WARP_SIZE))
            .min(SHARED_BYTES_PER_MULTIPROCESSOR / shared_bytes))
    }

    /// The most dynamic shared memory with which `blocks` are resident on a multiprocessor.
    pub fn shared_bytes_for(&self, blocks: i32, threads: i32) -> Result<u64> {
        require(blocks > 0 && self.resident_blocks(threads, 0)? >= blocks as u32)?;
        let (mut enough, mut too_much) = (0_u64, u64::from(self.max_dynamic_shared_bytes()?) + 1);
        while enough + 1 < too_much {
            let bytes = enough.midpoint(too_much);
            let fits = self.resident_blocks(threads, bytes)? >= blocks as u32;
            *(if fits { &mut enough } else { &mut too_much }) = bytes;
        }
        Ok(enough)
    }

    /// The grid and block size with the most resident threads; the larger block among equals.
    pub fn best_shape(&self, limit: i32, shared_bytes: impl Fn(i32) -> u64) -> Result<(i32, i32)> {
        require(limit >= 0)?;
        let (most, warp) = (self.max_threads() as i32, WARP_SIZE as i32);
        let mut size = if limit == 0 { most } else { limit.min(most) };
        let mut best = (0, 0);
        while size > 0 {
            let blocks = self.resident_blocks(size, shared_bytes(size))? as i32;
            if blocks * size > best.0 * best.1 {
                best = (blocks, size);
            }
            size = (size - 1) / warp * warp;
        }
        Ok((best.0 * self.module.context.device.info.multiprocessors as i32, best.1))
    }
}
