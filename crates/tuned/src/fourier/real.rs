//! A real signal of even length is a complex one of half that length, with a spectrum in which
//! those of the even and the odd samples are tangled.

use std::ops::Range;
use std::slice::from_raw_parts_mut;

use rustfft::FftNum;
use rustfft::num_complex::Complex;

use super::{Direction, narrowed, with_vectors};

pub struct Tangle<T> {
    half: usize,
    scale: T,
    /// For each pair of mirrored bins.
    roots: Vec<Complex<T>>,
}

impl<T: FftNum> Tangle<T> {
    /// `None` unless the transform is real and its length even.
    pub fn new(length: usize, direction: Direction) -> Option<Self> {
        let factor = Complex::new(0.0, if direction.is_inverse() { 1.0 } else { -0.5 });
        let root = |bin| narrowed(factor * direction.root(bin, length));
        (direction.is_real() && length.is_multiple_of(2)).then(|| Self {
            half: length / 2,
            scale: narrowed(factor.norm().into()).re,
            roots: (1..length.div_ceil(4)).map(root).collect(),
        })
    }

    pub fn pairs(&self) -> usize {
        self.roots.len()
    }

    /// Finishes a real spectrum's bins that have no mirror image.
    ///
    /// # Safety
    /// `line` is ours, and has room for the spectrum.
    pub unsafe fn undo_ends(&self, line: *mut Complex<T>) {
        // SAFETY: as the caller promises.
        let line = unsafe { from_raw_parts_mut(line, self.half + 1) };
        let Complex { re, im } = line[0];
        (line[0], line[self.half]) = ((re + im).into(), (re - im).into());
        if self.half.is_multiple_of(2) {
            line[self.half / 2] = line[self.half / 2].conj();
        }
    }

    /// Copies a real spectrum, and tangles its bins that have no mirror image.
    ///
    /// # Safety
    /// `from` holds the spectrum, and `to` is ours and has room for the signal.
    pub unsafe fn start(&self, to: *mut Complex<T>, from: *const Complex<T>) {
        // SAFETY: as the caller promises.
        let (last, line) = unsafe {
            if from != to {
                to.copy_from(from, self.half);
            }
            ((*from.add(self.half)).re, from_raw_parts_mut(to, self.half))
        };
        line[0] = Complex::new(line[0].re + last, line[0].re - last);
        if self.half.is_multiple_of(2) {
            line[self.half / 2] = line[self.half / 2].conj() * (T::one() + T::one());
        }
    }

    /// Tangles or untangles some of the pairs.
    ///
    /// # Safety
    /// Those of `line` are ours.
    pub unsafe fn cross(&self, line: *mut Complex<T>, pairs: Range<usize>) {
        #[inline(always)]
        fn cross<T: FftNum>(
            low: &mut [Complex<T>],
            high: &mut [Complex<T>],
            roots: &[Complex<T>],
            scale: T,
        ) {
            for ((low, high), root) in low.iter_mut().zip(high.iter_mut().rev()).zip(roots) {
                let (even, odd) = ((*low + high.conj()) * scale, (*low - high.conj()) * root);
                (*low, *high) = (even + odd, (even - odd).conj());
            }
        }
        // SAFETY: as the caller promises; the two ranges lie on either side of the middle.
        let [low, high] = [1 + pairs.start, self.half - pairs.end]
            .map(|first| unsafe { from_raw_parts_mut(line.add(first), pairs.len()) });
        with_vectors(
            #[inline(always)]
            || cross(low, high, &self.roots[pairs], self.scale),
        );
    }
}
