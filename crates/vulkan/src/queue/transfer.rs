//! Copies and fills. Memory that only the host reaches goes through staging memory, in pieces, so
//! that the processor's part of the copy overlaps the GPU's.

use std::ops::Range;

use anywarp_device::{Fault, FaultKind, Rows};
use ash::vk;

use super::recorder::{Delivery, Recorder, Stage};
use crate::memory::Location;

const PIECE_BYTES: u64 = 1 << 20;
/// The most regions in one command.
const PIECE_ROWS: u64 = 512;

/// A part of a copy: some whole rows, or a part of one.
struct Piece {
    rows: Range<u64>,
    offset: u64,
    bytes: u64,
}

fn pieces(rows: Rows, limit: u64) -> impl Iterator<Item = Piece> {
    let together = (limit / rows.bytes).clamp(1, PIECE_ROWS);
    (0..rows.count).step_by(together as usize).flat_map(move |first| {
        (0..rows.bytes).step_by(limit as usize).map(move |offset| Piece {
            rows: first..rows.count.min(first + together),
            offset,
            bytes: limit.min(rows.bytes - offset),
        })
    })
}

impl Piece {
    fn size(&self) -> u64 {
        self.bytes * (self.rows.end - self.rows.start)
    }

    /// The offset of each row in `rows`, and in staging memory.
    fn offsets(&self, rows: Rows) -> impl Iterator<Item = (u64, u64)> {
        let offset =
            move |row| (row * rows.pitch + self.offset, (row - self.rows.start) * self.bytes);
        self.rows.clone().map(offset)
    }
}

fn region(to: Location, from: Location, size: u64) -> vk::BufferCopy {
    vk::BufferCopy { src_offset: from.offset, dst_offset: to.offset, size }
}

/// Whether the sides of a copy may share a byte.
pub fn may_overlap(a: Rows, b: Rows) -> bool {
    let end = |rows: Rows| rows.start(rows.count - 1) + rows.bytes;
    let interleave = a.pitch == b.pitch
        && a.pitch > a.bytes
        && (a.bytes..=a.pitch - a.bytes).contains(&(a.address.abs_diff(b.address) % a.pitch));
    a.address < end(b) && b.address < end(a) && !interleave
}

pub fn one_row(address: u64, bytes: u64) -> Rows {
    Rows { address, pitch: bytes, bytes, count: 1 }
}

impl Recorder {
    /// # Safety
    /// As for [`Recorder::copy`].
    pub unsafe fn copy_bytes(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.copy(one_row(to, bytes), one_row(from, bytes)) }
    }

    /// Memory that only the host reaches is read or written within the call.
    ///
    /// # Safety
    /// Both sides stay valid until the commands have ended.
    pub unsafe fn copy(&mut self, to: Rows, from: Rows) -> Result<(), Fault> {
        if to.bytes == 0 || to.count == 0 {
            return Ok(());
        }
        let at = |address, rows| Rows { address, ..rows };
        // SAFETY: the caller's promise.
        unsafe {
            match [to, from].map(|rows| self.store.locate(rows.address)) {
                [Ok(_), Ok(_)] if may_overlap(to, from) => {
                    let mut between = vec![0_u8; (to.bytes * to.count) as usize];
                    let address = between.as_mut_ptr() as u64;
                    let between = Rows { address, pitch: to.bytes, ..to };
                    self.copy(between, from).and_then(|()| self.copy(to, between))
                }
                [Ok(target), Ok(source)] => self.copy_on_device(target, to, source, from),
                [Ok(target), Err(source)] => self.upload(target, to, at(source, from)),
                [Err(target), Ok(source)] => self.download(at(target, to), source, from),
                [Err(target), Err(source)] => self.finish().map(|()| {
                    for row in 0..to.count {
                        let (to, from) = (at(target, to), at(source, from));
                        (to.start(row) as *mut u8).copy_from(from.start(row) as _, to.bytes as _);
                    }
                }),
            }
        }
    }

    fn copy_regions(
        &mut self,
        to: Location,
        from: Location,
        regions: &[vk::BufferCopy],
    ) -> Result<(), Fault> {
        let commands = self.next(Stage::Transfer)?;
        // SAFETY: the regions lie in their buffers, and do not overlap.
        unsafe { self.gpu.device.cmd_copy_buffer(commands, from.buffer, to.buffer, regions) };
        Ok(())
    }

    fn copy_on_device(
        &mut self,
        target: Location,
        to: Rows,
        source: Location,
        from: Rows,
    ) -> Result<(), Fault> {
        for piece in pieces(to, 1 << 30) {
            let regions: Vec<_> = (piece.offsets(to).zip(piece.offsets(from)))
                .map(|((to, _), (from, _))| region(target.plus(to), source.plus(from), piece.bytes))
                .collect();
            self.copy_regions(target, source, &regions)?;
            self.recorded()?;
        }
        Ok(())
    }

    unsafe fn upload(&mut self, target: Location, to: Rows, from: Rows) -> Result<(), Fault> {
        for piece in pieces(to, PIECE_BYTES) {
            let staged = self.stage(piece.size())?;
            for (offset, packed) in piece.offsets(from) {
                let (to, from) = ((staged.host + packed) as *mut u8, from.address + offset);
                // SAFETY: the caller's promise, and the staging memory is new.
                unsafe { to.copy_from_nonoverlapping(from as _, piece.bytes as usize) };
            }
            let regions: Vec<_> = (piece.offsets(to))
                .map(|(to, packed)| {
                    region(target.plus(to), staged.location.plus(packed), piece.bytes)
                })
                .collect();
            self.copy_regions(target, staged.location, &regions)?;
            if piece.size() > PIECE_BYTES / 2 { self.flush() } else { self.recorded() }?;
        }
        Ok(())
    }

    unsafe fn download(&mut self, to: Rows, source: Location, from: Rows) -> Result<(), Fault> {
        let queued = pieces(to, PIECE_BYTES).try_for_each(|piece| {
            let (staged, bytes) = (self.stage(piece.size())?, piece.bytes);
            let regions: Vec<_> = (piece.offsets(from))
                .map(|(from, packed)| {
                    region(staged.location.plus(packed), source.plus(from), bytes)
                })
                .collect();
            self.copy_regions(staged.location, source, &regions)?;
            let delivery = |(offset, packed)| Delivery {
                to: to.address + offset,
                from: staged.host + packed,
                bytes,
            };
            self.batch()?.deliveries.extend(piece.offsets(to).map(delivery));
            self.flush()
        });
        queued.and(self.finish())
    }

    /// Zeroes a range of a block.
    pub fn clear(&mut self, range: Range<u64>) -> Result<(), Fault> {
        match self.store.space.locate(range.start) {
            Some(target) => {
                self.fill_on_device(target, one_row(0, range.end - range.start), [0; 4])
            }
            None => Err(Fault::new(FaultKind::IllegalAddress, "a fill lies outside device memory")),
        }
    }

    /// # Safety
    /// The rows stay valid until the commands have ended, and are aligned to the pattern.
    pub unsafe fn fill(&mut self, to: Rows, pattern: &[u8]) -> Result<(), Fault> {
        if to.bytes == 0 || to.count == 0 {
            return Ok(());
        }
        let word = std::array::from_fn(|index| pattern[index % pattern.len()]);
        match self.store.locate(to.address) {
            Ok(target) => self.fill_on_device(target, to, word),
            Err(address) => self.finish().map(|()| {
                for start in (0..to.count).map(|row| address + row * to.pitch) {
                    // SAFETY: the caller's promise.
                    let row = unsafe { std::slice::from_raw_parts_mut(start as _, to.bytes as _) };
                    row.iter_mut().zip(pattern.iter().cycle()).for_each(|(to, from)| *to = *from);
                }
            }),
        }
    }

    /// Vulkan fills whole words only. The bytes before and after them are copied.
    fn fill_on_device(&mut self, target: Location, to: Rows, word: [u8; 4]) -> Result<(), Fault> {
        for piece in pieces(to, 1 << 30) {
            let (commands, mut edges) = (self.next(Stage::Transfer)?, Vec::new());
            for (offset, _) in piece.offsets(to) {
                let (start, end) = (target.offset + offset, target.offset + offset + piece.bytes);
                let first = start.next_multiple_of(4).min(end);
                let last = (end / 4 * 4).max(first);
                if first < last {
                    let (device, word) = (&self.gpu.device, u32::from_le_bytes(word));
                    // SAFETY: the range lies in the buffer, and is aligned.
                    unsafe {
                        device.cmd_fill_buffer(commands, target.buffer, first, last - first, word)
                    };
                }
                edges.extend([start..first, last..end].into_iter().filter(|it| !it.is_empty()));
            }
            if !edges.is_empty() {
                let staged = self.stage(4)?;
                // SAFETY: the staging memory is new.
                unsafe { (staged.host as *mut [u8; 4]).write(word) };
                let edge = |edge: Range<u64>| {
                    let to = Location { offset: edge.start, ..target };
                    region(to, staged.location.plus(edge.start % 4), edge.end - edge.start)
                };
                let regions: Vec<_> = edges.into_iter().map(edge).collect();
                self.copy_regions(target, staged.location, &regions)?;
            }
            self.recorded()?;
        }
        Ok(())
    }
}
