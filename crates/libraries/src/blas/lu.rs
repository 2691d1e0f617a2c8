//! Batches of LU factors, and the systems and inverses that follow from them.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::{start, stored};
use crate::algebra::{Batch, Matrix, Triangle, copy, factor, find_zero_pivots, permute, solve};
use crate::support::{Call, Job, Type, volume};

fn table(ty: Type, base: u64, leading: i64, size: [i64; 2], count: i64) -> Result<Matrix> {
    require(base != 0 || volume(&[size[0], size[1], count])? == 0)?;
    require(count >= 0)?;
    Ok(stored(ty, base, leading, size)?.batched(Batch::Table))
}

fn solve_factored(
    job: &Job,
    trans: u32,
    size: [i64; 2],
    count: i64,
    factors: Matrix,
    pivots: u64,
    b: Matrix,
) -> Result {
    let lower = factors.only(Triangle::Lower).with_unit_diagonal(true).operated(trans)?;
    let upper = factors.only(Triangle::Upper).operated(trans)?;
    if trans == CUBLAS_OP_N {
        permute(job, size, count, b, pivots, false)?;
        [lower, upper].into_iter().try_for_each(|a| solve(job, size, count, a, b))
    } else {
        [upper, lower].into_iter().try_for_each(|a| solve(job, size, count, a, b))?;
        permute(job, size, count, b, pivots, true)
    }
}

fn invert(job: &Job, n: i64, count: i64, factors: Matrix, pivots: u64, inverse: Matrix) -> Result {
    copy(job, [n, n], count, Matrix::identity(factors.ty), inverse)?;
    solve_factored(job, CUBLAS_OP_N, [n, n], count, factors, pivots, inverse)
}

pub fn cublasXgetrfBatched(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    a: u64,
    lda: i64,
    pivots: u64,
    infos: u64,
    count: i64,
) -> Result {
    let (job, a) = (start(call, handle)?, table(ty, a, lda, [n, n], count)?);
    if n == 0 || count == 0 {
        return Ok(());
    }
    let infos = if infos == 0 { job.scratch(Type::I32, count)? } else { infos };
    factor(&job, n, count, a, pivots, infos)
}

pub fn cublasXgetrsBatched(
    call: Call,
    ty: Type,
    handle: u64,
    trans: u32,
    n: i64,
    columns: i64,
    a: u64,
    lda: i64,
    pivots: u64,
    b: u64,
    ldb: i64,
    info: Ptr<i32>,
    count: i64,
) -> Result {
    let job = start(call, handle)?;
    let faults = [
        (1, trans > CUBLAS_OP_C),
        (2, n < 0),
        (3, columns < 0),
        (5, lda < n.max(1)),
        (8, ldb < n.max(1)),
    ];
    let fault = faults.iter().find(|it| it.1).map_or(0, |it| -it.0);
    info.write(fault)?;
    require(fault == 0)?;
    let (a, b) = (table(ty, a, lda, [n, n], count)?, table(ty, b, ldb, [n, columns], count)?);
    if n == 0 { Ok(()) } else { solve_factored(&job, trans, [n, columns], count, a, pivots, b) }
}

pub fn cublasXgetriBatched(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    a: u64,
    lda: i64,
    pivots: u64,
    c: u64,
    ldc: i64,
    infos: u64,
    count: i64,
) -> Result {
    let job = start(call, handle)?;
    let (a, c) = (table(ty, a, lda, [n, n], count)?, table(ty, c, ldc, [n, n], count)?);
    if n == 0 || count == 0 {
        return Ok(());
    }
    require(infos != 0)?;
    find_zero_pivots(&job, n, count, a, infos)?;
    invert(&job, n, count, a, pivots, c)
}

pub fn cublasXmatinvBatched(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    a: u64,
    lda: i64,
    c: u64,
    ldc: i64,
    infos: u64,
    count: i64,
) -> Result {
    let job = start(call, handle)?;
    let (a, c) = (table(ty, a, lda, [n, n], count)?, table(ty, c, ldc, [n, n], count)?);
    if n == 0 || count == 0 {
        return Ok(());
    }
    require(n <= 32 && infos != 0)?;
    let factors =
        Matrix::columns(ty, job.scratch(ty, n * n * count)?, n).batched(Batch::Strided(n * n));
    let pivots = job.scratch(Type::I32, n * count)?;
    copy(&job, [n, n], count, a, factors)?;
    factor(&job, n, count, factors, pivots, infos)?;
    invert(&job, n, count, factors, pivots, c)
}
