//! What a plan describes, and its execution.

use anywarp_abi::*;
use anywarp_tuned::Direction;

use super::native::{self, Operand};
use super::{KERNELS, axis};
use crate::support::{BAD_SIZE, BAD_TYPE, Job, Type, volume};

/// What an array holds. `Half` is the half of a real signal's spectrum that is stored.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Complex,
    Real,
    Half,
}

/// An array's own extents, the stride of its innermost axis, and the distance between its members.
pub type Embedding = (Vec<i64>, i64, i64);

pub struct Plan {
    /// A `cufftType`.
    pub kind: u32,
    ty: Type,
    forms: [Form; 2],
    /// The batch, and three axes of which the first may be of length one.
    size: [i64; 4],
    /// The strides of the input and the output, unless they are the usual ones.
    strides: Option<[[i64; 4]; 2]>,
    tuned: native::Tuned,
}

fn three_axes(extents: &[i64]) -> [i64; 3] {
    let mut axes = [1; 3];
    axes[3 - extents.len()..].copy_from_slice(extents);
    axes
}

fn strides([_, rows, columns]: [i64; 3], stride: i64, distance: i64) -> Result<[i64; 4]> {
    Ok([distance, volume(&[rows, columns, stride])?, volume(&[columns, stride])?, stride])
}

impl Plan {
    pub fn new(
        kind: u32,
        extents: &[i64],
        batch: i64,
        embeddings: Option<[Embedding; 2]>,
    ) -> Result<Self> {
        let forms = match kind {
            CUFFT_C2C | CUFFT_Z2Z => [Form::Complex; 2],
            CUFFT_R2C | CUFFT_D2Z => [Form::Real, Form::Half],
            CUFFT_C2R | CUFFT_Z2D => [Form::Half, Form::Real],
            _ => return Err(BAD_TYPE),
        };
        let ty = if kind >= CUFFT_Z2Z { Type::C64 } else { Type::C32 };
        let [planes, rows, columns] = three_axes(extents);
        let size = [batch, planes, rows, columns];
        require(volume(&size).is_ok_and(|all| all > 0) && columns < 1 << 31).or(Err(BAD_SIZE))?;
        let embedded = |(extents, stride, distance): &Embedding| {
            require(*stride > 0 && *distance >= 0)?;
            strides(three_axes(extents), *stride, *distance)
        };
        let strides = match &embeddings {
            Some([input, output]) => Some([embedded(input)?, embedded(output)?]),
            None => None,
        };
        Ok(Self { kind, ty, forms, size, strides, tuned: Default::default() })
    }

    /// In place, a row of real numbers is as long as that of its spectrum.
    fn usual_strides(&self, form: Form, is_in_place: bool) -> Result<[i64; 4]> {
        let [_, planes, rows, columns] = self.size;
        let columns = match form {
            Form::Half => columns / 2 + 1,
            Form::Real if is_in_place => 2 * (columns / 2 + 1),
            _ => columns,
        };
        strides([planes, rows, columns], 1, planes * rows * columns)
    }

    fn operand(&self, side: usize, base: u64, strides: [i64; 4]) -> Operand {
        let (mut ty, mut size) = (self.ty, self.size);
        match self.forms[side] {
            Form::Complex => {}
            Form::Real => ty = ty.real(),
            Form::Half => size[3] = size[3] / 2 + 1,
        }
        Operand { ty, base, size, strides }
    }

    /// Queues it. Only a complex transform has a choice of `sign`.
    pub fn run(&self, job: &Job, input: u64, output: u64, sign: i64) -> Result {
        let sign = match self.forms[0] {
            Form::Complex => sign,
            Form::Real => -1,
            Form::Half => 1,
        };
        require(input != 0 && output != 0 && sign.abs() == 1)?;
        let usual = |side: usize| self.usual_strides(self.forms[side], input == output);
        let usual = [usual(0)?, usual(1)?];
        let strides = self.strides.unwrap_or(usual);
        if let Some(cores) = job.cores() {
            let direction = match self.forms[0] {
                Form::Real => Direction::FromReal,
                Form::Half => Direction::ToReal,
                Form::Complex if sign < 0 => Direction::Forward,
                Form::Complex => Direction::Inverse,
            };
            let operands = [0, 1].map(|it| self.operand(it, [input, output][it], strides[it]));
            return native::transform(job, cores, &self.tuned, direction, operands);
        }
        let is_dense = |side: usize| {
            let agrees =
                |axis: usize| self.size[axis] == 1 || strides[side][axis] == usual[side][axis];
            self.forms[side] == Form::Complex && (0..4).all(agrees)
        };
        let (unit, all) = (KERNELS.computing(self.ty), volume(&self.size)?);
        let is_direct = is_dense(1) && (is_dense(0) || input != output);
        let dense = if is_direct { output } else { job.scratch(self.ty, all)? };
        let reorder = |name, side: usize, base: u64| {
            let form = self.forms[side] as u32;
            job.each(&unit, name, all, &[&self.size, &all, &base, &form, &strides[side], &dense])
        };
        let mut from = input;
        if !is_dense(0) || all == self.size[0] {
            reorder("gather", 0, input)?;
            from = dense;
        }
        for at in (1..4).rev().filter(|&at| self.size[at] > 1) {
            let shape = [volume(&self.size[..at])?, self.size[at], volume(&self.size[at + 1..])?];
            axis::transform(job, self.ty, shape, sign, from, dense)?;
            from = dense;
        }
        if is_direct { Ok(()) } else { reorder("scatter", 1, output) }
    }
}
