//! Fourier transforms of the lines of an array, not normalised.

mod lines;
mod long;
mod real;
mod transpose;

use rustfft::FftNum;
use rustfft::num_complex::Complex;

use lines::Lines;
use long::Long;

/// What a line holds before and after. Of a real signal's spectrum, only the first half is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Direction {
    Forward,
    Inverse,
    FromReal,
    ToReal,
}

/// Lines in memory. Strides are in its own elements, which are real or complex.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    /// Where its first element is.
    pub address: u64,
    /// From line to line, along each of three axes.
    pub across: [usize; 3],
    /// Within a line.
    pub along: usize,
}

type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// The threads that share a transform.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    /// How many there are.
    pub size: usize,
    /// Does each of a number of tasks once.
    pub each: &'a dyn Fn(usize, Task),
}

trait Method: Send + Sync {
    /// # Safety
    /// As for [`Fourier::run`].
    unsafe fn run(&self, team: Team, to: Array, from: Array, counts: [usize; 3]);
}

/// A planned transform.
pub struct Fourier(Box<dyn Method>);

impl Fourier {
    /// Plans one. If lines `are_few`, threads may share each, and `along` must then be one.
    pub fn new(length: usize, direction: Direction, is_double: bool, are_few: bool) -> Self {
        fn plan<T: FftNum>(length: usize, direction: Direction, are_few: bool) -> Fourier {
            match are_few.then(|| Long::<T>::new(length, direction)).flatten() {
                Some(long) => Fourier(Box::new(long)),
                None => Fourier(Box::new(Lines::<T>::new(length, direction))),
            }
        }
        (if is_double { plan::<f64> } else { plan::<f32> })(length, direction, are_few)
    }

    /// Transforms `counts` lines along the three axes. Those along the last should lie closest.
    ///
    /// # Safety
    /// All lines are valid and aligned, and nothing else uses those of `to`. A line of `to` shares
    /// memory with no other line, unless with its own in `from`, which then starts where it does.
    pub unsafe fn run(&self, team: Team, to: Array, from: Array, counts: [usize; 3]) {
        // SAFETY: as the caller promises.
        unsafe { self.0.run(team, to, from, counts) }
    }
}

impl Direction {
    fn is_inverse(self) -> bool {
        matches!(self, Self::Inverse | Self::ToReal)
    }

    fn is_real(self) -> bool {
        matches!(self, Self::FromReal | Self::ToReal)
    }

    /// How many numbers make an element of the input, and of the output.
    fn parts(self) -> [usize; 2] {
        [Self::FromReal, Self::ToReal].map(|real| if self == real { 1 } else { 2 })
    }

    /// The elements of a line of the input, and of the output.
    fn lengths(self, length: usize) -> [usize; 2] {
        self.parts().map(|parts| if self.is_real() && parts == 2 { length / 2 + 1 } else { length })
    }

    /// The root of unity that turns `part / whole` of the way round.
    fn root(self, part: usize, whole: usize) -> Complex<f64> {
        let sign = if self.is_inverse() { 1.0 } else { -1.0 };
        Complex::cis(sign * std::f64::consts::TAU * part as f64 / whole as f64)
    }
}

impl Array {
    /// The start of the line with this number, if an element has so many `parts`.
    fn line<T>(&self, line: usize, [_, rows, columns]: [usize; 3], parts: usize) -> *mut T {
        let place = [line / columns / rows, line / columns % rows, line % columns];
        let offset: usize = place.iter().zip(self.across).map(|(at, stride)| at * stride).sum();
        (self.address as *mut T).wrapping_add(offset * parts)
    }
}

fn narrowed<T: FftNum>(value: Complex<f64>) -> Complex<T> {
    let [re, im] = [value.re, value.im].map(|it| T::from_f64(it).unwrap_or_else(T::zero));
    Complex::new(re, im)
}

/// Runs a closure that is always inlined, with wide vectors if the processor has them.
#[inline(always)]
fn with_vectors(body: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide(body: impl FnOnce()) {
            body();
        }
        // SAFETY: just detected.
        return unsafe { wide(body) };
    }
    body();
}

/// Working memory, which is kept because fresh pages are slow.
struct Spare<T>(std::sync::Mutex<Vec<Vec<Complex<T>>>>);

impl<T: FftNum> Spare<T> {
    fn new() -> Self {
        Self(Default::default())
    }

    /// Lends `count` elements that start a cache line.
    fn lend(&self, count: usize, borrower: impl FnOnce(&mut [Complex<T>])) {
        let all = || self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut memory = all().pop().unwrap_or_default();
        memory.resize(memory.len().max(count + 8), Complex::new(T::zero(), T::zero()));
        let skipped = memory.as_ptr().align_offset(64).min(8);
        borrower(&mut memory[skipped..][..count]);
        all().push(memory);
    }
}
