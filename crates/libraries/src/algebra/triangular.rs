//! Triangular systems, and LU factors.

use anywarp_abi::*;

use super::{MATRIX_TEXT, Matrix, Product};
use crate::support::{Job, Scalar, Source, Unit, pieces, volume};

static KERNELS: Source =
    Source { name: "triangular.cu", texts: &[MATRIX_TEXT, include_str!("triangular.cu")] };

/// Larger systems are halved, which turns most of their work into products.
const LARGEST_SUBSTITUTED: i64 = 32;

fn unit(matrix: Matrix) -> Unit {
    KERNELS.computing(matrix.ty).with("STRUCTURED", true)
}

/// `b = inverse(a) b`, where `a` is triangular and `b` has `m` rows and `n` columns.
pub fn solve(job: &Job, [m, n]: [i64; 2], count: i64, a: Matrix, b: Matrix) -> Result {
    if m <= LARGEST_SUBSTITUTED || !a.has_full_storage() {
        let columns = volume(&[n, count, m.min(1)])?;
        return job.each(&unit(a), "substitute", columns, &[&[m, n, count], &a, &b]);
    }
    let cut = pieces(m / 2, LARGEST_SUBSTITUTED) * LARGEST_SUBSTITUTED;
    let halves = [(0, cut), (cut, m - cut)];
    let [(first, known), (second, unknown)] =
        if a.is_lower() { halves } else { [halves[1], halves[0]] };
    let rows_from = |row| b.starting_at([row, 0]);
    solve(job, [known, n], count, a.starting_at([first; 2]), rows_from(first))?;
    let factors = [a.general().starting_at([second, first]), rows_from(first)];
    let update = Product::new(
        [unknown, n, known],
        Scalar::real(-1.0),
        factors,
        Scalar::ONE,
        rows_from(second),
    );
    Product { count, ..update }.run(job)?;
    solve(job, [unknown, n], count, a.starting_at([second; 2]), rows_from(second))
}

/// Replaces each matrix by its LU factors, with partial pivoting unless `pivots` is null.
pub fn factor(job: &Job, n: i64, count: i64, a: Matrix, pivots: u64, infos: u64) -> Result {
    job.launch(&unit(a), "factor", count, 64, &[&n, &a, &pivots, &infos])
}

/// Exchanges the rows of `b` as [`factor`] did, or the other way round.
pub fn permute(
    job: &Job,
    [m, n]: [i64; 2],
    count: i64,
    b: Matrix,
    pivots: u64,
    is_undoing: bool,
) -> Result {
    let columns = if pivots == 0 { 0 } else { volume(&[n, count])? };
    job.each(&unit(b), "permute", columns, &[&[m, n, count], &b, &pivots, &is_undoing])
}

/// Writes the number of the first zero on each diagonal, or zero.
pub fn find_zero_pivots(job: &Job, n: i64, count: i64, a: Matrix, infos: u64) -> Result {
    job.each(&unit(a), "find_zero_pivots", count, &[&n, &count, &a, &infos])
}
