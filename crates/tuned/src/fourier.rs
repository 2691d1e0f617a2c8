//! Complex Fourier transforms of one length, not normalised.

use std::ops::Range;
use std::sync::Arc;

use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection, FftNum, FftPlanner};

/// How many neighbouring strided lines are gathered at once, so that cache lines are used whole.
const GATHERED: usize = 16;

enum Plan {
    Single(Arc<dyn Fft<f32>>),
    Double(Arc<dyn Fft<f64>>),
}

/// A planned transform.
pub struct Fourier(Plan);

impl Fourier {
    /// Plans one.
    pub fn new(length: usize, is_double: bool, is_inverse: bool) -> Self {
        let direction = if is_inverse { FftDirection::Inverse } else { FftDirection::Forward };
        Self(match is_double {
            true => Plan::Double(FftPlanner::new().plan_fft(length, direction)),
            false => Plan::Single(FftPlanner::new().plan_fft(length, direction)),
        })
    }

    /// Transforms `lines` along the middle axis of a dense `[outer][length][inner]` array. Line
    /// `l` is at `[l / inner][..][l % inner]`.
    ///
    /// # Safety
    /// Those lines are valid and aligned in both arrays, which are the same or lie apart, and
    /// nothing else uses those of `to`.
    pub unsafe fn run(&self, to: u64, from: u64, inner: usize, lines: Range<usize>) {
        // SAFETY: as the caller promises.
        unsafe {
            match &self.0 {
                Plan::Single(fft) => run(&**fft, to as _, from as _, inner, lines),
                Plan::Double(fft) => run(&**fft, to as _, from as _, inner, lines),
            }
        }
    }
}

/// # Safety
/// As for [`Fourier::run`].
unsafe fn run<T: FftNum>(
    fft: &dyn Fft<T>,
    to: *mut Complex<T>,
    from: *const Complex<T>,
    inner: usize,
    lines: Range<usize>,
) {
    let (length, zero) = (fft.len(), Complex::new(T::zero(), T::zero()));
    let mut scratch = vec![zero; fft.get_inplace_scratch_len()];
    if inner == 1 {
        for start in lines.map(|line| line * length) {
            // SAFETY: the line is ours in both arrays.
            let line = unsafe {
                if from != to {
                    to.add(start).copy_from(from.add(start), length);
                }
                std::slice::from_raw_parts_mut(to.add(start), length)
            };
            fft.process_with_scratch(line, &mut scratch);
        }
        return;
    }
    let mut gathered = vec![zero; GATHERED.min(inner).min(lines.len()) * length];
    let mut line = lines.start;
    while line < lines.end {
        let count = GATHERED.min(lines.end - line).min(inner - line % inner);
        let start = line / inner * inner * length + line % inner;
        let places = || (0..length).flat_map(|at| (0..count).map(move |next| (at, next)));
        // SAFETY: the elements belong to our lines.
        unsafe {
            places().for_each(|(at, next)| {
                gathered[next * length + at] = *from.add(start + at * inner + next);
            });
            fft.process_with_scratch(&mut gathered[..count * length], &mut scratch);
            places().for_each(|(at, next)| {
                *to.add(start + at * inner + next) = gathered[next * length + at];
            });
        }
        line += count;
    }
}
