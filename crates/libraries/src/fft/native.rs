//! Transforms on the processor: a pass of tuned code for each axis, straight from array to array.

use std::collections::BTreeMap;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::Cores;
use anywarp_tuned::{Array, Direction, Fourier, Team};
use parking_lot::Mutex;

use crate::support::{Job, Type, in_parallel, volume};

/// What [`Fourier::new`] has made of a length, a direction and `are_few`.
pub type Tuned = Mutex<BTreeMap<(i64, Direction, bool), Arc<Fourier>>>;

/// A batch of three axes, in memory.
#[derive(Clone, Copy)]
pub struct Operand {
    pub ty: Type,
    pub base: u64,
    pub size: [i64; 4],
    pub strides: [i64; 4],
}

impl Operand {
    /// The elements from its first to its last.
    fn span(&self) -> Result<i64> {
        (0..4).try_fold(1, |all, it| Ok(all + volume(&[self.size[it] - 1, self.strides[it]])?))
    }

    /// Whether each row of `self` can take the place of the same row of `other`.
    fn replaces(&self, other: &Self) -> bool {
        let step = |it: &Self, axis: usize| it.strides[axis] * it.ty.bytes() as i64;
        let agrees = |axis: usize| self.size[axis] == 1 || step(self, axis) == step(other, axis);
        (0..3).all(agrees)
            && if self.ty == other.ty { agrees(3) } else { self.strides[3] * other.strides[3] == 1 }
    }

    fn dense_like(&self, job: &Job) -> Result<Self> {
        let strides = [1, 2, 3, 4].map(|first| self.size[first..].iter().product());
        Ok(Self { base: job.scratch(self.ty, volume(&self.size)?)?, strides, ..*self })
    }
}

struct Pass {
    fourier: Arc<Fourier>,
    arrays: [Array; 2],
    counts: [usize; 3],
}

/// The lines along an axis, with the other axes merged where they can be.
fn lines(axis: usize, operands: [Operand; 2]) -> ([Array; 2], [usize; 3]) {
    let mut arrays = operands.map(|it| Array {
        address: it.base,
        across: [0; 3],
        along: it.strides[axis] as usize,
    });
    let size = operands[0].size;
    let mut others = Vec::from_iter((0..4).filter(|&it| it != axis && size[it] > 1));
    others.sort_by_key(|&it| operands[1].strides[it]);
    let (mut counts, mut at) = ([1; 3], 3);
    for other in others {
        let strides = operands.map(|it| it.strides[other] as usize);
        if at == 3 || (0..2).any(|it| arrays[it].across[at] * counts[at] != strides[it]) {
            at -= 1;
            (0..2).for_each(|it| arrays[it].across[at] = strides[it]);
        }
        counts[at] *= size[other] as usize;
    }
    (arrays, counts)
}

/// Queues a transform whose last axis goes in this `direction`. It keeps an input that lies apart.
pub fn transform(
    job: &Job,
    cores: &'static dyn Cores,
    tuned: &Tuned,
    direction: Direction,
    [mut input, output]: [Operand; 2],
) -> Result {
    let (given, span) = (input, input.span()?);
    let spans = [(input, span), (output, output.span()?)];
    if input.base == output.base && !output.replaces(&input) {
        input.base = job.scratch(input.ty, span)?;
    }
    let is_to_real = direction == Direction::ToReal;
    let complex = match direction {
        Direction::Forward | Direction::FromReal => Direction::Forward,
        Direction::Inverse | Direction::ToReal => Direction::Inverse,
    };
    let mut axes = Vec::from_iter([2, 1].into_iter().filter(|&it| input.size[it] > 1));
    axes.insert(if is_to_real { axes.len() } else { 0 }, 3);
    let middle = match is_to_real && axes.len() > 1 {
        true if given.base == output.base => input,
        true => input.dense_like(job)?,
        false => output,
    };
    let pass = |(at, &axis): (usize, &usize)| {
        let from = if at == 0 { input } else { middle };
        let to = if at + 1 == axes.len() { output } else { middle };
        let (arrays, counts) = lines(axis, [from, to]);
        let length = from.size[axis].max(to.size[axis]);
        let direction = if axis == 3 { direction } else { complex };
        let are_few = arrays.iter().all(|it| it.along == 1)
            && counts.iter().product::<usize>() < 4 * cores.count();
        let is_double = from.ty.real() == Type::F64;
        let plan = || Arc::new(Fourier::new(length as usize, direction, is_double, are_few));
        let fourier = tuned.lock().entry((length, direction, are_few)).or_insert_with(plan).clone();
        Pass { fourier, arrays, counts }
    };
    let passes = Vec::from_iter(axes.iter().enumerate().map(pass));
    job.natively("Fourier transform", move |reach| {
        spans.iter().try_for_each(|&(it, span)| reach.check(it.ty, it.base, [(span, 1)]))?;
        let team =
            Team { size: cores.count(), each: &|count, task| in_parallel(cores, count, task) };
        // SAFETY: the program's arrays have been checked, and the others are the call's own. Rows
        // that would overwrite others are read from a copy.
        unsafe {
            if input.base != given.base {
                let bytes = (span as u64 * input.ty.bytes()) as usize;
                (input.base as *mut u8).copy_from(given.base as *const u8, bytes);
            }
            for Pass { fourier, arrays: [from, to], counts } in &passes {
                fourier.run(team, *to, *from, *counts);
            }
        }
        Ok(())
    })
}
