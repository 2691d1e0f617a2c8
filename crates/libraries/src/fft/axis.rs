//! Complex transforms along one axis of a dense array, in kernels.

use anywarp_abi::*;

use super::KERNELS;
use crate::support::{Job, Type, volume};

/// The kernels' passes, in the order in which they are tried.
const RADICES: [(i64, &str); 5] =
    [(4, "pass4"), (2, "pass2"), (3, "pass3"), (5, "pass5"), (7, "pass7")];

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

/// Transforms along the middle axis of `shape`. `to` may be `from`, which is otherwise kept.
pub fn transform(
    job: &Job,
    ty: Type,
    shape: [i64; 3],
    sign: i64,
    mut from: u64,
    to: u64,
) -> Result {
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
    transform(job, ty, [1, padded, 1], -1, filter, filter)?;
    job.each(&unit, "chirp_lines", all, &[&shape, &longer, &sign, &from, &lines])?;
    transform(job, ty, longer, -1, lines, lines)?;
    job.each(&unit, "filter_lines", all, &[&longer, &filter, &lines])?;
    transform(job, ty, longer, 1, lines, lines)?;
    job.each(&unit, "chirp_lines", volume(&shape)?, &[&longer, &shape, &sign, &lines, &to])
}
