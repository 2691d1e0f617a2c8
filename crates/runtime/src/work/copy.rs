//! Copies of up to three dimensions, between linear memory and arrays.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Queue, Rows};

use super::{Outcome, Work};
use crate::memory::{Array, Residence};
use crate::stream::Stream;
use crate::{Context, Device, Runtime};

/// An asynchronous upload from pageable memory is set aside up to this size; a larger one waits.
const MAX_STAGED_BYTES: u64 = 1 << 20;
const RELAYED_BYTES: u64 = 16 << 20;

/// What one side of a copy lies in.
#[derive(Clone)]
pub enum Storage {
    /// Host or device memory.
    Linear {
        /// Where position zero is.
        address: u64,
        /// The distance between rows.
        pitch: u64,
        /// The rows in a slice.
        rows: u64,
    },
    /// An array.
    Array(Arc<Array>),
}

/// One side of a copy.
#[derive(Clone)]
pub struct Place {
    /// What it lies in.
    pub storage: Storage,
    /// The byte within the row, the row, and the slice.
    pub position: [u64; 3],
}

impl Place {
    /// The start of rows that lie `pitch` apart.
    pub fn pitched(address: u64, pitch: u64, rows: u64) -> Self {
        Self { storage: Storage::Linear { address, pitch, rows }, position: [0; 3] }
    }

    /// The base address, and the distances between rows and between slices.
    fn layout(&self) -> (u64, u64, u64) {
        match &self.storage {
            Storage::Linear { address, pitch, rows } => {
                (*address, *pitch, pitch.saturating_mul(*rows))
            }
            Storage::Array(array) => (array.address(), array.row_bytes(), array.slice_bytes()),
        }
    }

    /// The address of a row, counted from the position. It saturates, and so fails its check.
    fn row(&self, row: u64, slice: u64) -> u64 {
        let (base, pitch, slice_pitch) = self.layout();
        let [x, y, z] = self.position;
        let steps =
            [(x, 1), (y.saturating_add(row), pitch), (z.saturating_add(slice), slice_pitch)];
        steps
            .iter()
            .fold(base, |sum, (count, size)| sum.saturating_add(count.saturating_mul(*size)))
    }

    /// Checks that `extent`, which is not empty, lies inside.
    fn check(&self, runtime: &Runtime, extent: [u64; 3]) -> Result<Residence> {
        let [width, height, depth] = extent;
        let end = [0, 1, 2].map(|axis| self.position[axis].saturating_add(extent[axis]));
        match &self.storage {
            Storage::Array(array) => {
                let limits = [array.row_bytes(), array.rows(), array.slices()];
                require((0..3).all(|axis| end[axis] <= limits[axis]))?;
                Ok(Residence::Device)
            }
            Storage::Linear { pitch, rows, .. } => {
                if (height > 1 || depth > 1) && width > *pitch {
                    return Err(Error::InvalidPitchValue);
                }
                require(depth == 1 || end[1] <= *rows)?;
                let last = self.row(height - 1, depth - 1).saturating_add(width);
                runtime.residence(self.row(0, 0)..last)
            }
        }
    }
}

/// A copy that has passed its checks.
#[derive(Clone)]
pub struct Transfer {
    to: Place,
    from: Place,
    extent: [u64; 3],
    residences: [Residence; 2],
    kind: u32,
}

impl Transfer {
    /// Checks a copy. `extent` is in bytes, rows and slices; `kind` is a `cudaMemcpyKind`.
    pub fn new(
        runtime: &Runtime,
        to: Place,
        from: Place,
        extent: [u64; 3],
        kind: u32,
    ) -> Result<Self> {
        if kind > cudaMemcpyDefault {
            return Err(Error::InvalidMemcpyDirection);
        }
        let mut residences = [Residence::Device; 2];
        if !extent.contains(&0) {
            let on_device = [
                [cudaMemcpyHostToDevice, cudaMemcpyDeviceToDevice].contains(&kind),
                [cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice].contains(&kind),
            ];
            for (side, place) in [&to, &from].into_iter().enumerate() {
                let is_array = matches!(place.storage, Storage::Array(_));
                if is_array && !on_device[side] && kind != cudaMemcpyDefault {
                    return Err(Error::InvalidMemcpyDirection);
                }
                residences[side] = place.check(runtime, extent)?;
                require(!on_device[side] || residences[side] != Residence::Pageable)?;
            }
        }
        Ok(Self { to, from, extent, residences, kind })
    }

    /// Checks a copy of consecutive bytes.
    pub fn linear(runtime: &Runtime, to: u64, from: u64, bytes: u64, kind: u32) -> Result<Self> {
        let [to, from] = [to, from].map(|address| Place::pitched(address, bytes, 1));
        Self::new(runtime, to, from, [bytes, 1, 1], kind)
    }

    /// The same for a routine that is running, behind which a free may be queued.
    pub fn for_work(runtime: &Runtime, to: u64, from: u64, bytes: u64) -> Result<Self> {
        let residence = |it: u64| runtime.residence_for_work(it..it.saturating_add(bytes));
        let residences = [residence(to)?, residence(from)?];
        Ok(Self { residences, kind: cudaMemcpyDefault, ..Self::on_device(to, from, bytes) })
    }

    /// A copy between device ranges that the caller has checked.
    pub(crate) fn on_device(to: u64, from: u64, bytes: u64) -> Self {
        let [to, from] = [to, from].map(|address| Place::pitched(address, bytes, 1));
        let (residences, kind) = ([Residence::Device; 2], cudaMemcpyDeviceToDevice);
        Self { to, from, extent: [bytes, 1, 1], residences, kind }
    }

    /// The destination, the source, the extent and the kind that it was made with.
    pub fn parts(&self) -> (&Place, &Place, [u64; 3], u32) {
        (&self.to, &self.from, self.extent, self.kind)
    }

    /// Where the destination and the source lie.
    pub fn residences(&self) -> [Residence; 2] {
        self.residences
    }

    /// Submits it with CUDA's rules for when the call returns: a synchronous copy waits unless it
    /// stays on the device, and an asynchronous one is done with pageable memory on return.
    pub fn submit(self, stream: &Arc<Stream>, is_async: bool) -> Result {
        let [to, from] = self.residences;
        let [bytes, rows, slices] = self.extent;
        if self.extent.contains(&0) {
            Ok(())
        } else if !is_async && self.residences != [Residence::Device; 2] {
            stream.run_now(Work::Copy(self))
        } else if !is_async {
            stream.forbid_capture()?;
            stream.submit(Work::Copy(self))
        } else if stream.is_capturing()? || !self.residences.contains(&Residence::Pageable) {
            stream.submit(Work::Copy(self))
        } else if to == Residence::Device
            && from == Residence::Pageable
            && bytes <= MAX_STAGED_BYTES
            && [rows, slices] == [1, 1]
            && stream.may_stage(bytes)
        {
            // SAFETY: host addresses are trusted, by the contract of `Runtime::start`.
            let source = unsafe { Ptr::<u8>::at(self.from.row(0, 0)) };
            stream.submit(Work::Write(self.to.row(0, 0), source.bytes(bytes as usize)?.into()))
        } else {
            stream.run_now(Work::Copy(self))
        }
    }

    pub(super) fn start(&self, context: &Context, queue: &mut dyn Queue) -> Outcome {
        let [mut bytes, mut rows, mut slices] = self.extent;
        let layouts = [self.to.layout(), self.from.layout()];
        if layouts.iter().all(|&(_, pitch, _)| pitch == bytes) {
            bytes *= std::mem::replace(&mut rows, 1);
            if layouts.iter().all(|&(_, _, slice_pitch)| slice_pitch == bytes) {
                bytes *= std::mem::replace(&mut slices, 1);
            }
        }
        for slice in 0..if bytes == 0 { 0 } else { slices } {
            let [to, from] = [&self.to, &self.from].map(|place| Rows {
                address: place.row(0, slice),
                pitch: place.layout().1,
                bytes,
                count: rows,
            });
            match [to, from].map(|rows| context.foreign_owner(rows.address)) {
                // SAFETY: device ranges were checked, and host addresses are trusted.
                [None, None] => unsafe { queue.copy_rows(to, from) }?,
                owners => queue.finish().and_then(|()| relay(context, owners, to, from))?,
            }
        }
        Ok(())
    }
}

/// Copies through the host, where a side belongs to a device that the context's cannot reach.
#[cold]
fn relay(context: &Context, owners: [Option<&Device>; 2], to: Rows, from: Rows) -> Outcome {
    let [mut writer, mut reader] = owners.map(|it| it.unwrap_or(context.device).backend.queue());
    let mut piece = vec![0_u8; to.bytes.min(RELAYED_BYTES) as usize];
    let host = piece.as_mut_ptr() as u64;
    for row in 0..to.count {
        for offset in (0..to.bytes).step_by(RELAYED_BYTES as usize) {
            let bytes = RELAYED_BYTES.min(to.bytes - offset);
            // SAFETY: both sides were checked, and `piece` outlives each `finish`.
            unsafe {
                reader.copy(host, from.start(row) + offset, bytes).and(reader.finish())?;
                writer.copy(to.start(row) + offset, host, bytes).and(writer.finish())?;
            }
        }
    }
    Ok(())
}
