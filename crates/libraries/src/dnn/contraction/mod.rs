//! A product of matrices of which the second is never stored, but read from images through a
//! window. Each pass of a convolution is one, or a few.
//!
//! Columns and terms are numbers of four digits. The first picks an image or a channel, and the
//! others each move along an axis of space. Outside the images lie zeros.

mod native;

use anywarp_abi::*;

use super::tensor::Tensor;
use super::{Factors, TENSOR_TEXT, append_pairs, unit};
use crate::support::{Argument, Job, MOST_SMALL_TERMS, Source, Type, pieces};

static KERNELS: Source =
    Source { name: "contraction.cu", texts: &[TENSOR_TEXT, include_str!("contraction.cu")] };

/// With fewer rows than this, tiles and packed panels would be mostly empty.
const THIN: i64 = 8;
/// The blocks that keep a large GPU busy. Sums are split until there are so many.
const MANY_BLOCKS: i64 = 512;
/// The terms that are worth a block.
const LEAST_SHARE: i64 = 128;

/// The columns or the terms.
#[derive(Clone, Copy)]
pub struct Digits {
    pub size: [i64; 4],
    /// Whether the first digit changes fastest, and not slowest.
    pub is_rotated: bool,
    /// The stride of the first digit in the images.
    pub image_stride: i64,
    /// How far each other digit moves along its axis.
    pub steps: [i64; 3],
    /// In the result for columns, and in the first factor for terms.
    pub matrix_strides: [i64; 4],
}

impl Digits {
    fn count(&self) -> i64 {
        self.size.iter().product()
    }

    /// The digits, fastest first.
    fn order(&self) -> [usize; 4] {
        if self.is_rotated { [0, 3, 2, 1] } else { [3, 2, 1, 0] }
    }

    /// The fastest digit that changes at all.
    fn fastest(&self) -> usize {
        self.order().into_iter().find(|&digit| self.size[digit] > 1).unwrap_or(3)
    }

    /// The stride of the fastest digit in the images.
    fn pace(&self, images: &Tensor) -> i64 {
        match self.fastest() {
            0 => self.image_stride,
            digit => self.steps[digit - 1] * images.strides[digit + 1],
        }
    }

    fn numbers(&self) -> Vec<i64> {
        let middle = [self.is_rotated.into(), self.count(), self.image_stride];
        [&self.size[..], &middle, &self.steps, &self.matrix_strides].concat()
    }
}

/// `d = alpha a b + beta d`, for each group. Strides are in elements.
#[derive(Clone, Copy)]
pub struct Contraction {
    pub a: u64,
    pub b: Tensor,
    pub d: u64,
    pub mix: Factors<2>,
    pub rows: i64,
    /// In `a` and `d`.
    pub row_strides: [i64; 2],
    pub columns: Digits,
    pub terms: Digits,
    /// The position in `b` of the first term of the first column.
    pub origin: [i64; 3],
    pub groups: i64,
    /// In `a`, `b` and `d`.
    pub group_strides: [i64; 3],
}

impl Contraction {
    /// Queues it.
    pub fn run(self, job: &Job) -> Result {
        let (columns, terms) = (self.columns.count(), self.terms.count());
        let elements = self.groups * self.rows * columns;
        let is_thin = self.rows < THIN || terms == 0;
        if let Some(cores) = job.cores().filter(|_| !is_thin) {
            return native::run(job, cores, self);
        }
        let (ty, wide) = (self.b.ty, self.b.ty.wide());
        let tiles = |side: i64| self.groups * pieces(self.rows, 64) * pieces(columns, 16 * side);
        let is_large = wide == Type::F32
            && !is_thin
            && columns > 64
            && tiles(8) * (terms / (2 * LEAST_SHARE)).max(1) >= MANY_BLOCKS / 2;
        let side = if is_large { 8 } else { 4 };
        let (kernel, blocks, threads) = match is_thin {
            true => ("by_threads", pieces(elements, 256), 256),
            false => ("by_tiles", tiles(side), 1024 / side as u32),
        };
        let wanted = (MANY_BLOCKS / blocks).min(terms / LEAST_SHARE).max(1);
        let share = pieces(terms.max(1), 16 * wanted) * 16;
        let share = if job.wants_small_kernels() { share.min(MOST_SMALL_TERMS) } else { share };
        let splits = pieces(terms.max(1), share);

        let term_stride = self.terms.matrix_strides[self.terms.fastest()];
        let is_deep = self.origin[0] != 0
            || self.b.size[2] > 1
            || self.columns.size[1].max(self.terms.size[1]) > 1;
        let unit = |out: Type| {
            (unit(&KERNELS, ty).with_type("Out", out))
                .with("DEEP", is_deep)
                .with("SIDE", side)
                .with("IS_SMALL", job.wants_small_kernels())
                .with("A_BY_TERMS", is_thin || term_stride.abs() <= self.row_strides[0])
                .with("B_BY_TERMS", !is_thin && self.is_along_terms())
        };
        let split = |whole| Split { whole, splits, share, stride: elements };
        if splits == 1 {
            return job.launch(&unit(ty), kernel, blocks, threads, &[&split(self)]);
        }
        let sums = job.scratch(wide, splits * elements)?;
        job.launch(&unit(wide), kernel, blocks * splits, threads, &[&split(self.dense(sums))])?;
        job.each(&unit(ty), "finish", elements, &[&split(self), &sums])
    }

    /// Whether terms make longer runs of nearby elements in the images than columns do.
    fn is_along_terms(&self) -> bool {
        let run = |digits: Digits| match digits.pace(&self.b).abs() {
            pace @ 1..=2 => digits.size[digits.fastest()].min(16) / pace,
            _ => 0,
        };
        run(self.terms) > run(self.columns)
    }

    /// The same with a plain result, stored by rows.
    fn dense(mut self, d: u64) -> Self {
        let mut stride = 1;
        for digit in self.columns.order() {
            self.columns.matrix_strides[digit] = stride;
            stride *= self.columns.size[digit];
        }
        (self.row_strides[1], self.group_strides[2]) = (stride, stride * self.rows);
        Self { d, mix: Factors::new(self.b.ty, [1.0, 0.0]), ..self }
    }
}

/// The kernels' `Contraction`.
struct Split {
    whole: Contraction,
    splits: i64,
    share: i64,
    stride: i64,
}

impl Argument for Split {
    fn append(&self, words: &mut Vec<u64>) {
        let it = &self.whole;
        words.extend([it.a, it.b.base, it.d]);
        it.mix.append(words);
        let numbers = [
            &it.columns.numbers()[..],
            &it.terms.numbers(),
            &it.origin,
            &it.b.size[2..],
            &it.b.strides[2..],
            &[it.rows],
            &it.row_strides,
            &[it.groups],
            &it.group_strides,
            &[self.splits, self.share, self.stride],
        ];
        append_pairs(words, &numbers.concat());
    }
}
