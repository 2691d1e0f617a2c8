//! Complex transforms along one axis of a dense array.

use std::collections::BTreeMap;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_tuned::Fourier;
use parking_lot::Mutex;

use super::KERNELS;
use crate::support::{Job, Type, in_parallel, pieces, volume};

/// The kernels' passes, in the order in which they are tried.
const RADICES: [(i64, &str); 5] =
    [(4, "pass4"), (2, "pass2"), (3, "pass3"), (5, "pass5"), (7, "pass7")];
/// The elements that are worth another core.
const LEAST_SHARE: i64 = 1 << 13;

/// The processor's plans, by length and sign. They are made when first used.
pub type Tuned = Mutex<BTreeMap<(i64, i64), Arc<Fourier>>>;

/// Transforms along the middle axis of `shape`. `to` may be `from`, which is otherwise kept.
pub fn transform(
    job: &Job,
    tuned: &Tuned,
    ty: Type,
    shape: [i64; 3],
    sign: i64,
    from: u64,
    to: u64,
) -> Result {
    let Some(cores) = job.cores() else { return in_kernels(job, ty, shape, sign, from, to) };
    let [outer, length, inner] = shape;
    let plan = || Arc::new(Fourier::new(length as usize, ty == Type::C64, sign > 0));
    let fourier = tuned.lock().entry((length, sign)).or_insert_with(plan).clone();
    let (lines, bytes) = (outer * inner, (outer * length * inner) as u64 * ty.bytes());
    let share = pieces(lines, 4 * cores.count() as i64).max(pieces(LEAST_SHARE, length));
    job.natively("Fourier transform", move |reach| {
        [from, to].into_iter().try_for_each(|it| reach.check(it..it.wrapping_add(bytes), ty))?;
        in_parallel(cores, pieces(lines, share) as usize, |task| {
            let own = task * share as usize..(lines as usize).min((task + 1) * share as usize);
            // SAFETY: both arrays have been checked, and tasks have different lines.
            unsafe { fourier.run(to, from, inner as usize, own) }
        });
        Ok(())
    })
}

/// The passes for a length, unless it has a larger prime factor or is one.
fn passes(mut length: i64) -> Option<Vec<(i64, &'static str)>> {
    let mut passes = Vec::new();
    for pass in RADICES {
        while length % pass.0 == 0 {
            passes.push(pass);
            length /= pass.0;
        }
    }
    (length == 1 && !passes.is_empty()).then_some(passes)
}

fn in_kernels(job: &Job, ty: Type, shape: [i64; 3], sign: i64, mut from: u64, to: u64) -> Result {
    let Some(passes) = passes(shape[1]) else { return by_chirp(job, ty, shape, sign, from, to) };
    let (unit, all) = (KERNELS.computing(ty), volume(&shape)?);
    let spare = if passes.len() > 1 { job.scratch(ty, all)? } else { to };
    let mut done = 1;
    for (radix, name) in passes {
        // Only the last pass may work in place.
        let target = if from == spare || done * radix == shape[1] { to } else { spare };
        job.each(&unit, name, all / radix, &[&shape, &done, &sign, &from, &target])?;
        (from, done) = (target, done * radix);
    }
    Ok(())
}

fn by_chirp(job: &Job, ty: Type, shape: [i64; 3], sign: i64, from: u64, to: u64) -> Result {
    let [outer, length, inner] = shape;
    let padded = (2 * length as u64).next_power_of_two() as i64;
    let (unit, longer) = (KERNELS.computing(ty), [outer, padded, inner]);
    let all = volume(&longer)?;
    let (filter, lines) = (job.scratch(ty, padded)?, job.scratch(ty, all)?);
    job.each(&unit, "chirp_filter", padded, &[&length, &padded, &sign, &filter])?;
    in_kernels(job, ty, [1, padded, 1], -1, filter, filter)?;
    job.each(&unit, "chirp_lines", all, &[&shape, &longer, &sign, &from, &lines])?;
    in_kernels(job, ty, longer, -1, lines, lines)?;
    job.each(&unit, "filter_lines", all, &[&longer, &filter, &lines])?;
    in_kernels(job, ty, longer, 1, lines, lines)?;
    job.each(&unit, "chirp_lines", volume(&shape)?, &[&longer, &shape, &sign, &lines, &to])
}
