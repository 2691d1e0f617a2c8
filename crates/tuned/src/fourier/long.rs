//! A long line is taken for a matrix. Its columns are transformed, turned into rows and twiddled,
//! and then the new columns are. So threads share it, and each works within its cache.

use rustfft::FftNum;
use rustfft::num_complex::Complex;

use super::lines::Lines;
use super::real::Tangle;
use super::{Array, Direction, Method, Spare, Team, narrowed};

/// A shorter line of complex numbers is faster in one piece.
const LEAST_BYTES: usize = 1 << 20;
const LEAST_SIDE: usize = 32;

pub struct Long<T> {
    direction: Direction,
    sides: [usize; 2],
    passes: [Lines<T>; 2],
    tangle: Option<Tangle<T>>,
    spare: Spare<T>,
}

impl<T: FftNum> Long<T> {
    /// `None` if the length is short or has no two fair factors.
    pub fn new(whole: usize, direction: Direction) -> Option<Self> {
        let step = if direction.is_real() { 2 } else { 1 };
        let length = whole / step;
        if !whole.is_multiple_of(step) || length * size_of::<Complex<T>>() < LEAST_BYTES {
            return None;
        }
        let rows = (LEAST_SIDE..=length.isqrt()).rfind(|&it| length.is_multiple_of(it))?;
        let sides = [rows, length / rows];
        let way = if direction.is_inverse() { Direction::Inverse } else { Direction::Forward };
        let mut passes = sides.map(|side| Lines::new(side, way));
        let twiddle = |at| narrowed(way.root(at / rows * (at % rows), length));
        passes[0].factors = (0..length).map(twiddle).collect();
        let tangle = Tangle::new(whole, direction);
        Some(Self { direction, sides, passes, tangle, spare: Spare::new() })
    }

    /// # Safety
    /// The lines are valid, and the last two are ours. Only `middle` and `from` must lie apart.
    unsafe fn complex(&self, team: Team, from: u64, middle: u64, to: u64) {
        let [rows, columns] = self.sides;
        let by_columns = |address, along| Array { address, across: [0, 0, 1], along };
        let turned = Array { address: middle, across: [0, 0, rows], along: 1 };
        // SAFETY: as the caller promises.
        unsafe {
            self.passes[0].run(team, turned, by_columns(from, columns), [1, 1, columns]);
            self.passes[1].run(team, by_columns(to, rows), by_columns(middle, rows), [1, 1, rows]);
        }
    }

    /// # Safety
    /// Both lines are valid, and are the same or lie apart, and `to` is ours.
    unsafe fn line(&self, team: Team, to: u64, from: u64) {
        let cross = |tangle: &Tangle<T>| {
            let (pairs, tasks) = (tangle.pairs(), 4 * team.size);
            // SAFETY: as the caller promises; tasks have different pairs.
            (team.each)(tasks, &|task| unsafe {
                tangle.cross(to as _, pairs * task / tasks..pairs * (task + 1) / tasks);
            });
        };
        let complex = |from| match from == to {
            // SAFETY: as the caller promises.
            false => unsafe { self.complex(team, from, to, to) },
            // SAFETY: as the caller promises, and the middle is our own.
            true => self.spare.lend(self.sides[0] * self.sides[1], |middle| unsafe {
                self.complex(team, from, middle.as_mut_ptr() as u64, to);
            }),
        };
        match &self.tangle {
            None => complex(from),
            Some(tangle) if self.direction == Direction::FromReal => {
                complex(from);
                // SAFETY: as the caller promises.
                unsafe { tangle.undo_ends(to as _) };
                cross(tangle);
            }
            Some(tangle) => {
                // SAFETY: as the caller promises.
                unsafe { tangle.start(to as _, from as _) };
                cross(tangle);
                complex(to);
            }
        }
    }
}

impl<T: FftNum> Method for Long<T> {
    unsafe fn run(&self, team: Team, to: Array, from: Array, counts: [usize; 3]) {
        let parts = self.direction.parts();
        for line in 0..counts.iter().product() {
            let start = |array: Array, parts| array.line::<T>(line, counts, parts) as u64;
            // SAFETY: as the caller promises.
            unsafe { self.line(team, start(to, parts[1]), start(from, parts[0])) }
        }
    }
}
