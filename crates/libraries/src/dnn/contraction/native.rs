//! Contractions on the processor. A core unfolds what its cache holds, and calls the tuned product.

use std::ops::Range;

use anywarp_abi::*;
use anywarp_device::Cores;
use anywarp_tuned::{Number, Product, Strided};
use half::{bf16, f16};

use super::{Contraction, Digits};
use crate::support::{Job, Reach, Type, cores_worth, in_parallel, pieces};

/// The most columns and terms of a panel.
const PANEL: [i64; 2] = [384, 320];

trait Element: Copy {
    type Wide: Copy + Default;
    const NUMBER: Number;

    fn widen(self) -> Self::Wide;
    /// `alpha sum + beta self`, where `beta` of zero hides what `self` is.
    fn mixed(self, mix: [f64; 2], sum: Self::Wide) -> Self;
}

macro_rules! elements {
    ($($ty:ty: $wide:ty, $number:ident, $narrow:expr;)*) => {$(
        impl Element for $ty {
            type Wide = $wide;
            const NUMBER: Number = Number::$number;

            fn widen(self) -> $wide {
                self.into()
            }

            fn mixed(self, [alpha, beta]: [f64; 2], sum: $wide) -> Self {
                let part = |factor, value| if factor == 0.0 { 0.0 } else { factor as $wide * value };
                $narrow(part(alpha, sum) + part(beta, self.widen()))
            }
        }
    )*};
}

elements! {
    f16: f32, F32, f16::from_f32;
    bf16: f32, F32, bf16::from_f32;
    f32: f32, F32, f32::from;
    f64: f64, F64, f64::from;
}

/// Columns or terms that differ only in their fastest digit; and where the first of them is.
#[derive(Clone, Copy)]
struct Run {
    length: i64,
    image: i64,
    position: [i64; 3],
    matrix: i64,
}

/// Some consecutive columns or terms.
struct Stretch {
    runs: Vec<Run>,
    /// What each next member of a run adds. Its length is that of all runs together.
    step: Run,
}

impl Stretch {
    fn new(of: &Contraction, digits: &Digits, origin: [i64; 3], range: Range<i64>) -> Self {
        let place = |length, number: [i64; 4], origin: [i64; 3]| {
            let position = [0, 1, 2].map(|it| origin[it] + number[it + 1] * digits.steps[it]);
            let dot = |a: &[i64], b: &[i64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<i64>();
            let image = number[0] * digits.image_stride + dot(&position, &of.b.strides[2..]);
            Run { length, image, position, matrix: dot(&number, &digits.matrix_strides) }
        };
        let (fastest, mut runs, mut next) = (digits.fastest(), Vec::new(), range.start);
        while next < range.end {
            let (mut number, mut rest) = ([0; 4], next);
            for digit in digits.order() {
                (number[digit], rest) = (rest % digits.size[digit], rest / digits.size[digit]);
            }
            let length = (digits.size[fastest] - number[fastest]).min(range.end - next);
            runs.push(place(length, number, origin));
            next += length;
        }
        let one = [0, 1, 2, 3].map(|digit| i64::from(digit == fastest));
        Self { runs, step: place(range.end - range.start, one, [0; 3]) }
    }

    fn member(&self, run: &Run, at: i64) -> Run {
        Run {
            length: 1,
            image: run.image + at * self.step.image,
            position: [0, 1, 2].map(|it| run.position[it] + at * self.step.position[it]),
            matrix: run.matrix + at * self.step.matrix,
        }
    }

    fn members(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().flat_map(move |run| (0..run.length).map(move |at| self.member(run, at)))
    }

    /// Which members lie within `limits` if all are moved by `shift`, with the offset of each range
    /// in the images. What lies between two points of a box is in the box.
    fn inside(&self, shift: [i64; 3], limits: &[i64]) -> Vec<(Range<usize>, i64)> {
        let mut start = 0;
        let part = |run: &Run| {
            let is_inside = |&at: &i64| {
                let position = self.member(run, at).position;
                (0..3).all(|it| ((shift[it] + position[it]) as u64) < limits[it] as u64)
            };
            let own = start;
            start += run.length;
            let first = (0..run.length).find(is_inside)?;
            let end = (first..run.length).rfind(is_inside)? + 1;
            Some(((own + first) as usize..(own + end) as usize, self.member(run, first).image))
        };
        self.runs.iter().filter_map(part).collect()
    }

    fn matrix_offsets(&self) -> Vec<isize> {
        self.members().map(|it| it.matrix as isize).collect()
    }

    /// The offset of the first member in its matrix, and the stride of all, if they have one.
    fn progression(&self) -> Option<[i64; 2]> {
        let follows = |pair: &[Run]| pair[1].matrix == self.member(&pair[0], pair[0].length).matrix;
        self.runs.windows(2).all(follows).then(|| [self.runs[0].matrix, self.step.matrix])
    }
}

/// Fills `to` with every `stride`th element from `from` on.
///
/// # Safety
/// Those can be read.
unsafe fn read<E: Element>(to: &mut [E::Wide], from: *const E, stride: i64) {
    // SAFETY: as the caller promises.
    let at =
        |index: usize, stride| unsafe { *from.offset((index as i64 * stride) as isize) }.widen();
    match stride {
        1 => to.iter_mut().enumerate().for_each(|(index, to)| *to = at(index, 1)),
        _ => to.iter_mut().enumerate().for_each(|(index, to)| *to = at(index, stride)),
    }
}

/// Fills `panel` with a line of all of `inner` for each of `outer`. Lines at one position, such as
/// those of all channels, meet the same borders.
///
/// # Safety
/// All within `limits` can be read.
unsafe fn unfold<E: Element>(
    panel: &mut [E::Wide],
    images: *const E,
    limits: &[i64],
    [outer, inner]: [&Stretch; 2],
) {
    let width = inner.step.length as usize;
    let mut lines = Vec::from_iter(outer.members().zip(panel.chunks_exact_mut(width)));
    lines.sort_by_key(|(line, _)| line.position);
    for alike in lines.chunk_by_mut(|a, b| a.0.position == b.0.position) {
        let parts = inner.inside(alike[0].0.position, limits);
        let is_whole = parts.iter().map(|it| it.0.len()).sum::<usize>() == width;
        for (line, values) in alike {
            if !is_whole {
                values.fill(E::Wide::default());
            }
            for (range, offset) in &parts {
                let from = images.wrapping_offset((line.image + offset) as isize);
                // SAFETY: these are within the limits.
                unsafe { read(&mut values[range.clone()], from, inner.step.image) };
            }
        }
    }
}

/// Computes one block of a group's result.
///
/// # Safety
/// The operands have been checked, and nothing else uses that block.
unsafe fn block<E: Element>(of: &Contraction, group: i64, rows: Range<i64>, columns: Range<i64>) {
    let at = |base: u64, operand: usize, offset: i64| {
        (base as *mut E).wrapping_offset((group * of.group_strides[operand] + offset) as isize)
    };
    let (m, n, all_terms) = (rows.end - rows.start, columns.end - columns.start, of.terms.count());
    let depth = pieces(all_terms, pieces(all_terms, PANEL[1]));
    let columns = Stretch::new(of, &of.columns, of.origin, columns);
    let zeros = |count: i64| vec![E::Wide::default(); count as usize];
    let (mut left, mut right, mut sums) = (Vec::new(), zeros(depth * n), zeros(m * n));
    let view = |values: *const E::Wide, strides| Strided { address: values as u64, strides };
    let is_by_terms = of.terms.size[of.terms.fastest()] > of.columns.size[of.columns.fastest()];
    for first in (0..all_terms).step_by(depth as usize) {
        let terms = Stretch::new(of, &of.terms, [0; 3], first..all_terms.min(first + depth));
        let k = terms.step.length;
        let a = match terms.progression().filter(|_| size_of::<E>() == size_of::<E::Wide>()) {
            Some([offset, stride]) => {
                let corner = at(of.a, 0, rows.start * of.row_strides[0] + offset);
                view(corner.cast(), [of.row_strides[0], stride])
            }
            None => {
                left.resize((m * k) as usize, E::Wide::default());
                let offsets = terms.matrix_offsets();
                for (row, values) in rows.clone().zip(left.chunks_exact_mut(k as usize)) {
                    let line = at(of.a, 0, row * of.row_strides[0]);
                    for (value, &offset) in values.iter_mut().zip(&offsets) {
                        // SAFETY: as the caller promises.
                        *value = unsafe { *line.wrapping_offset(offset) }.widen();
                    }
                }
                view(left.as_ptr(), [k, 1])
            }
        };
        let (order, strides) =
            if is_by_terms { ([&columns, &terms], [1, k]) } else { ([&terms, &columns], [n, 1]) };
        // SAFETY: as the caller promises; the panels are our own, and as large as is said.
        unsafe {
            unfold(&mut right, at(of.b.base, 1, 0), &of.b.size[2..], order);
            let (b, c) = (view(right.as_ptr(), strides), view(sums.as_mut_ptr(), [n, 1]));
            let (size, beta) = ([m, n, k].map(|it| it as usize), [f64::from(first > 0), 0.0]);
            Product { number: E::NUMBER, size, alpha: [1.0, 0.0], beta, a, b, c }.run();
        }
    }
    let offsets = columns.matrix_offsets();
    for (row, sums) in rows.zip(sums.chunks(n as usize)) {
        let line = at(of.d, 2, row * of.row_strides[1]);
        for (&offset, &sum) in offsets.iter().zip(sums) {
            // SAFETY: as the caller promises.
            let out = unsafe { &mut *line.wrapping_offset(offset) };
            *out = out.mixed(of.mix.values, sum);
        }
    }
}

fn check_operands(reach: &Reach, of: &Contraction) -> Result {
    let matrix = |base, digits: Digits, row_stride, group_stride| {
        let outer = [(of.rows, row_stride), (of.groups, group_stride)];
        reach.check(of.b.ty, base, digits.size.into_iter().zip(digits.matrix_strides).chain(outer))
    };
    matrix(of.a, of.terms, of.row_strides[0], of.group_strides[0])?;
    matrix(of.d, of.columns, of.row_strides[1], of.group_strides[2])?;
    reach.check(of.b.ty, of.b.base, of.b.size.into_iter().zip(of.b.strides))
}

pub fn run(job: &Job, cores: &'static dyn Cores, of: Contraction) -> Result {
    let (m, n, k) = (of.rows, of.columns.count(), of.terms.count());
    let parts = (cores.count() as i64).min(cores_worth([m, n, k]));
    let parts = pieces(parts, of.groups);
    // Columns that are few are not cut, for each piece would pack all rows again.
    let across = match pieces(n, PANEL[0]) {
        1 if n < m => 1,
        panels => pieces(panels, parts) * parts,
    };
    let cut = |length, count| pieces(length, 16 * count) * 16;
    let [height, width] = [cut(m, pieces(parts, across)), cut(n, across)];
    let [down, across] = [pieces(m, height), pieces(n, width)];
    let block = match of.b.ty {
        Type::F16 => block::<f16>,
        Type::BF16 => block::<bf16>,
        Type::F32 => block::<f32>,
        _ => block::<f64>,
    };
    job.natively("convolution", move |reach| {
        check_operands(reach, &of)?;
        in_parallel(cores, (of.groups * down * across) as usize, |task| {
            let task = task as i64;
            let (top, side) = (task % down * height, task / down % across * width);
            let (rows, columns) = (top..m.min(top + height), side..n.min(side + width));
            // SAFETY: just checked, and tasks have different blocks.
            unsafe { block(&of, task / down / across, rows, columns) }
        });
        Ok(())
    })
}
