//! The occupancy calculator.

use anywarp_abi::*;

use super::functions::function;
use crate::call::Call;

pub use self::{
    cudaOccupancyAvailableDynamicSMemPerBlock as cuOccupancyAvailableDynamicSMemPerBlock,
    cudaOccupancyMaxActiveBlocksPerMultiprocessor as cuOccupancyMaxActiveBlocksPerMultiprocessor,
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags as cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
};

pub fn cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    call: &Call,
    blocks: Ptr<i32>,
    name: u64,
    threads: i32,
    shared_bytes: u64,
) -> Result {
    blocks.write(function(call, name)?.resident_blocks(threads, shared_bytes)? as i32)
}

pub fn cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    call: &Call,
    blocks: Ptr<i32>,
    name: u64,
    threads: i32,
    shared_bytes: u64,
    flags: u32,
) -> Result {
    require(flags <= cudaOccupancyDisableCachingOverride)?;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(call, blocks, name, threads, shared_bytes)
}

pub fn cudaOccupancyAvailableDynamicSMemPerBlock(
    call: &Call,
    bytes: Ptr<u64>,
    name: u64,
    blocks: i32,
    threads: i32,
) -> Result {
    bytes.write(function(call, name)?.shared_bytes_for(blocks, threads)?)
}

pub fn cuOccupancyMaxPotentialBlockSize(
    call: &Call,
    grid: Ptr<i32>,
    block: Ptr<i32>,
    name: u64,
    shared_bytes_of: u64,
    shared_bytes: u64,
    limit: i32,
) -> Result {
    let varying = call.callback::<extern "C" fn(i32) -> u64>(shared_bytes_of);
    let shared_bytes = |threads| varying.map_or(shared_bytes, |bytes_of| bytes_of(threads));
    let (blocks, threads) = function(call, name)?.best_shape(limit, shared_bytes)?;
    grid.write(blocks).and(block.write(threads))
}

pub fn cuOccupancyMaxPotentialBlockSizeWithFlags(
    call: &Call,
    grid: Ptr<i32>,
    block: Ptr<i32>,
    name: u64,
    shared_bytes_of: u64,
    shared_bytes: u64,
    limit: i32,
    flags: u32,
) -> Result {
    require(flags <= cudaOccupancyDisableCachingOverride)?;
    cuOccupancyMaxPotentialBlockSize(call, grid, block, name, shared_bytes_of, shared_bytes, limit)
}
