//! A thread takes some neighbouring lines at a time, and gathers them if they are strided.

use std::slice::{from_raw_parts, from_raw_parts_mut};
use std::sync::Arc;

use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection, FftNum, FftPlanner};

use super::real::Tangle;
use super::transpose::{Strip, exchange};
use super::{Array, Direction, Method, Spare, Team, with_vectors};

/// The bytes of a strided array that are used in one place.
const STRIP_BYTES: usize = 128;
/// The bytes of lines that stay in the nearest cache.
const GROUP_BYTES: usize = 16 << 10;
/// The elements that are worth another core.
const LEAST_SHARE: usize = 1 << 13;

pub struct Lines<T> {
    length: usize,
    direction: Direction,
    fft: Arc<dyn Fft<T>>,
    tangle: Option<Tangle<T>>,
    /// Nothing, or a factor for each element of each resulting line.
    pub factors: Vec<Complex<T>>,
    spare: Spare<T>,
}

impl<T> Strip<T> {
    fn line(self, line: usize) -> *mut Complex<T> {
        self.start.wrapping_add(line * self.across).cast()
    }

    fn of_pairs(self) -> Strip<Complex<T>> {
        Strip { start: self.start.cast(), across: self.across / 2, along: self.along }
    }
}

/// Here a strip counts `across` in real numbers, and `along` in elements of so many `parts`.
///
/// # Safety
/// As for [`exchange`].
unsafe fn exchange_parts<T: Copy, const GATHERS: bool>(
    [strided, dense]: [Strip<T>; 2],
    parts: usize,
    count: usize,
    length: usize,
) {
    // SAFETY: as the caller promises.
    unsafe {
        match parts {
            1 => exchange::<_, GATHERS>(strided, dense, count, length),
            _ => exchange::<_, GATHERS>(strided.of_pairs(), dense.of_pairs(), count, length),
        }
    }
}

impl<T: FftNum> Lines<T> {
    pub fn new(length: usize, direction: Direction) -> Self {
        let tangle = Tangle::new(length, direction);
        let way =
            if direction.is_inverse() { FftDirection::Inverse } else { FftDirection::Forward };
        let fft = FftPlanner::new().plan_fft(length >> u32::from(tangle.is_some()), way);
        Self { length, direction, fft, tangle, factors: Vec::new(), spare: Spare::new() }
    }

    /// # Safety
    /// As for [`Self::dense`].
    unsafe fn complex(&self, to: Strip<T>, from: Strip<T>, count: usize, room: &mut [Complex<T>]) {
        let are_packed = [to.across, from.across] == [2 * self.fft.len(); 2];
        let together = if are_packed { count } else { 1 };
        for line in (0..count).step_by(together) {
            let (to, from, all) = (to.line(line), from.line(line), together * self.fft.len());
            // SAFETY: as the caller promises.
            let output = unsafe { from_raw_parts_mut(to, all) };
            if to == from {
                self.fft.process_with_scratch(output, room);
            } else {
                // SAFETY: as the caller promises.
                let input = unsafe { from_raw_parts(from, all) };
                self.fft.process_immutable_with_scratch(input, output, room);
            }
        }
    }

    /// A real line of odd length is transformed as a complex one.
    ///
    /// # Safety
    /// As for [`Self::dense`].
    unsafe fn odd(&self, to: *mut Complex<T>, from: *const Complex<T>, room: &mut [Complex<T>]) {
        let ((line, room), bins) = (room.split_at_mut(self.length), self.length / 2 + 1);
        // SAFETY: as the caller promises; `from` is read before `to` is written.
        unsafe {
            if self.direction == Direction::FromReal {
                let signal = from_raw_parts(from.cast::<T>(), self.length);
                line.iter_mut().zip(signal).for_each(|(to, &from)| *to = from.into());
                self.fft.process_with_scratch(line, room);
                line[0].im = T::zero();
                to.copy_from(line.as_ptr(), bins);
            } else {
                let (low, high) = line.split_at_mut(bins);
                low.copy_from_slice(from_raw_parts(from, bins));
                high.iter_mut().zip(low.iter().rev()).for_each(|(to, from)| *to = from.conj());
                self.fft.process_with_scratch(line, room);
                let signal = from_raw_parts_mut(to.cast::<T>(), self.length);
                signal.iter_mut().zip(line).for_each(|(to, from)| *to = from.re);
            }
        }
    }

    /// Transforms lines that have no gaps.
    ///
    /// # Safety
    /// As for [`super::Fourier::run`].
    unsafe fn dense(&self, to: Strip<T>, from: Strip<T>, count: usize, room: &mut [Complex<T>]) {
        // SAFETY: as the caller promises.
        unsafe {
            match (&self.tangle, self.direction) {
                (None, Direction::Forward | Direction::Inverse) => {
                    self.complex(to, from, count, room)
                }
                (None, _) => (0..count).for_each(|it| self.odd(to.line(it), from.line(it), room)),
                (Some(tangle), Direction::FromReal) => {
                    self.complex(to, from, count, room);
                    for line in 0..count {
                        tangle.undo_ends(to.line(line));
                        tangle.cross(to.line(line), 0..tangle.pairs());
                    }
                }
                (Some(tangle), _) => {
                    for line in 0..count {
                        tangle.start(to.line(line), from.line(line));
                        tangle.cross(to.line(line), 0..tangle.pairs());
                    }
                    self.complex(to, to, count, room);
                }
            }
        }
    }
}

#[inline(always)]
fn multiply<T: FftNum>(line: &mut [Complex<T>], factors: &[Complex<T>]) {
    line.iter_mut().zip(factors).for_each(|(value, factor)| *value = *value * factor);
}

impl<T: FftNum> Method for Lines<T> {
    unsafe fn run(&self, team: Team, to: Array, from: Array, counts: [usize; 3]) {
        let (parts, lengths) = (self.direction.parts(), self.direction.lengths(self.length));
        let (bytes, is_strided) = (size_of::<Complex<T>>(), to.along != 1 || from.along != 1);
        let least = if is_strided { STRIP_BYTES / bytes } else { 1 };
        let group = (GROUP_BYTES / bytes / self.length / least).max(1) * least;
        let (group, strips) = (group.min(counts[2]), counts[2].div_ceil(group));
        let all = counts[0] * counts[1] * strips;
        let share = all.div_ceil(4 * team.size).max(LEAST_SHARE / (group * self.length));
        // Long lines are a cache line further apart, or they would all fall into the same sets.
        let width = (lengths[0] * parts[0]).max(lengths[1] * parts[1]).div_ceil(2);
        let pitch = width + if group * width * bytes > GROUP_BYTES { 64 / bytes } else { 0 };
        let gathered = if is_strided { (group * pitch).next_multiple_of(8) } else { 0 };
        let room = self.fft.get_inplace_scratch_len().max(self.fft.get_immutable_scratch_len())
            + if self.direction.is_real() && self.tangle.is_none() { self.length } else { 0 };

        let run_strip = |strip: usize, memory: &mut [Complex<T>]| {
            let (row, column) = (strip / strips, strip % strips * group);
            let (first, count) = (row * counts[2] + column, group.min(counts[2] - column));
            let (own, room) = memory.split_at_mut(gathered);
            let own = Strip { start: own.as_mut_ptr().cast(), across: 2 * pitch, along: 1 };
            let [from, to] = [(from, parts[0]), (to, parts[1])].map(|(array, parts)| Strip::<T> {
                start: array.line(first, counts, parts),
                across: array.across[2] * parts,
                along: array.along,
            });
            let [input, output] = [from, to].map(|it| if it.along == 1 { it } else { own });
            // SAFETY: as the caller promises; strips have different lines, and `own` is large enough.
            unsafe {
                if from.along != 1 {
                    exchange_parts::<T, true>([from, own], parts[0], count, lengths[0]);
                }
                self.dense(output, input, count, room);
                let factors = self.factors.chunks(self.length).skip(first).take(count);
                for (line, factors) in factors.enumerate() {
                    let line = from_raw_parts_mut(output.line(line), self.length);
                    with_vectors(
                        #[inline(always)]
                        || multiply(line, factors),
                    );
                }
                if to.along != 1 {
                    exchange_parts::<T, false>([to, own], parts[1], count, lengths[1]);
                }
            }
        };
        (team.each)(all.div_ceil(share), &|task| {
            let strips = task * share..all.min((task + 1) * share);
            self.spare.lend(gathered + room, |memory| strips.for_each(|it| run_strip(it, memory)));
        });
    }
}
