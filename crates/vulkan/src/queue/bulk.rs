//! Large copies within device memory. A kernel does them several times faster than the copy engine
//! of a discrete GPU.

use anywarp_device::{Fault, Rows};
use anywarp_ir::Kernel;

use super::GpuQueue;
use super::launch::own_launch;
use super::transfer::may_overlap;

const LEAST_BYTES: u64 = 1 << 20;
const THREADS: u32 = 256;
const THREAD_BYTES: u64 = 16;
const BLOCK_BYTES: u64 = THREADS as u64 * THREAD_BYTES;

/// Each block copies [`BLOCK_BYTES`].
pub fn copy_kernel() -> Kernel {
    let text = format!(
        r#"
        param offset 0 size 8
        param offset 8 size 8
        kernel "cudaMemcpy" {{
          to: b64 = load.param 0
          from: b64 = load.param 8
          block = block_id.x
          thread = thread_id.x
          wide_block: b64 = zext block
          wide_thread: b64 = zext thread
          start = mul wide_block, {BLOCK_BYTES}
          within = mul wide_thread, {THREAD_BYTES}
          offset = add start, within
          source = add from, offset
          target = add to, offset
          a: b32, b: b32, c: b32, d: b32 = load.global source
          store.global target, a, b, c, d
          exit
        }}"#
    );
    text.parse().expect("the kernel is well formed")
}

impl GpuQueue {
    /// Copies the start of a range if a kernel suits it, and gives how much.
    pub(super) fn copy_in_bulk(&mut self, to: Rows, from: Rows) -> Result<u64, Fault> {
        let is_on_device = |rows: Rows| {
            let unmapped = self.store().space.with_block(rows.address, |it| it.mapped.is_none());
            rows.address.is_multiple_of(THREAD_BYTES) && unmapped == Some(true)
        };
        let suits = to.count == 1
            && to.bytes >= LEAST_BYTES
            && is_on_device(to)
            && is_on_device(from)
            && !may_overlap(to, from);
        let Some(kernel) = self.copier.filter(|_| suits) else { return Ok(0) };
        let blocks = (to.bytes / BLOCK_BYTES).min(i32::MAX as u64);
        let params = [to.address, from.address].map(u64::to_le_bytes);
        self.start(kernel, &own_launch(blocks as u32, THREADS, params.as_flattened()))?;
        Ok(blocks * BLOCK_BYTES)
    }
}
