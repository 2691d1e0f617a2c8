//! Fills of up to three dimensions.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Queue, Rows};

use super::{Outcome, Work};
use crate::Runtime;
use crate::memory::Residence;
use crate::stream::Stream;

/// A fill that has passed its checks.
#[derive(Clone, Copy)]
pub struct Fill {
    slice: cudaMemsetParams,
    slices: u64,
    slice_pitch: u64,
    residence: Residence,
}

impl Fill {
    /// Checks a fill of rows.
    pub fn new(runtime: &Runtime, rows: cudaMemsetParams) -> Result<Self> {
        Self::of_slices(runtime, rows, 1, 0)
    }

    /// Checks a fill of several slices that lie `slice_pitch` apart.
    pub fn of_slices(
        runtime: &Runtime,
        slice: cudaMemsetParams,
        slices: u64,
        slice_pitch: u64,
    ) -> Result<Self> {
        let size = u64::from(slice.elementSize);
        require([1, 2, 4].contains(&size))?;
        let mut fill = Self { slice, slices, slice_pitch, residence: Residence::Device };
        if !fill.is_empty() {
            let row_bytes = slice.width.saturating_mul(size);
            require(slice.dst.is_multiple_of(size))?;
            require(
                slice.height == 1 || slice.pitch.is_multiple_of(size) && slice.pitch >= row_bytes,
            )?;
            let end = (slice.dst.saturating_add(row_bytes))
                .saturating_add(slice.pitch.saturating_mul(slice.height - 1))
                .saturating_add(slice_pitch.saturating_mul(slices - 1));
            fill.residence = runtime.residence(slice.dst..end)?;
            require(fill.residence != Residence::Pageable)?;
        }
        Ok(fill)
    }

    /// A fill of a device range that the caller has checked.
    pub(crate) fn on_device(dst: u64, byte: u8, width: u64) -> Self {
        let value = byte.into();
        let slice = cudaMemsetParams { dst, pitch: width, value, elementSize: 1, width, height: 1 };
        Self { slice, slices: 1, slice_pitch: 0, residence: Residence::Device }
    }

    /// What it does to its first slice.
    pub fn params(&self) -> cudaMemsetParams {
        self.slice
    }

    fn is_empty(&self) -> bool {
        [self.slice.width, self.slice.height, self.slices].contains(&0)
    }

    /// Submits it. A synchronous fill waits only if the host can see the memory.
    pub fn submit(self, stream: &Arc<Stream>, is_async: bool) -> Result {
        if self.is_empty() {
            return Ok(());
        }
        if !is_async && self.residence != Residence::Device {
            return stream.run_now(Work::Fill(self));
        }
        if !is_async {
            stream.forbid_capture()?;
        }
        stream.submit(Work::Fill(self))
    }

    pub(super) fn start(&self, queue: &mut dyn Queue) -> Outcome {
        let cudaMemsetParams { dst, pitch, value, elementSize: size, width, height } = self.slice;
        let pattern = &value.to_le_bytes()[..size as usize];
        let row_bytes = width.saturating_mul(size.into());
        let (bytes, rows) =
            if pitch == row_bytes { (pitch * height, 1) } else { (row_bytes, height) };
        for slice in 0..if self.is_empty() { 0 } else { self.slices } {
            let address = dst + slice * self.slice_pitch;
            // SAFETY: the range was checked.
            unsafe { queue.fill_rows(Rows { address, pitch, bytes, count: rows }, pattern) }?;
        }
        Ok(())
    }
}
