//! Products with symmetric and triangular matrices, and sums.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::{flag, operand, start, stored};
use crate::algebra::{Batch, Matrix, Product, Triangle, copy, solve};
use crate::support::{Call, Job, Scalar, Type, present, twins, volume};

/// The square factor that stands on `side` of a matrix of this size.
fn square(ty: Type, side: u32, uplo: u32, size: [i64; 2], a: u64, lda: i64) -> Result<Matrix> {
    Ok(stored(ty, a, lda, [size[usize::from(flag(side)?)]; 2])?.only(Triangle::of(uplo)?))
}

fn sided(
    side: u32,
    [m, n]: [i64; 2],
    alpha: Scalar,
    [a, b]: [Matrix; 2],
    beta: Scalar,
    c: Matrix,
) -> Product {
    match side {
        CUBLAS_SIDE_LEFT => Product::new([m, n, m], alpha, [a, b], beta, c),
        _ => Product::new([m, n, n], alpha, [b, a], beta, c),
    }
}

/// One triangle of `c = alpha a b' + beta c`. Each matrix is an address and a leading dimension.
fn rank_update(
    job: &Job,
    ty: Type,
    uplo: u32,
    trans: u32,
    [n, k]: [i64; 2],
    alpha: Scalar,
    beta: u64,
    [a, b, c]: [(u64, i64); 3],
    is_hermitian: bool,
) -> Result<Product> {
    let wrong = if is_hermitian { CUBLAS_OP_T } else { CUBLAS_OP_C };
    require(!ty.is_complex() || trans != wrong)?;
    let (a, b) = (operand(ty, a.0, a.1, trans, [n, k])?, operand(ty, b.0, b.1, trans, [n, k])?);
    let c = stored(ty, c.0, c.1, [n, n])?.only(Triangle::of(uplo)?).mirrored(is_hermitian);
    let beta = job.scalar(if is_hermitian { ty.real() } else { ty }, beta)?;
    Ok(Product::new([n, n, k], alpha, [a, b.transposed().conjugate_if(is_hermitian)], beta, c))
}

twins! {
    fn cublasXsymm, fn cublasXhemm(
        call: Call, ty: Type, handle: u64, side: u32, uplo: u32, m: i64, n: i64, alpha: u64,
        a: u64, lda: i64, b: u64, ldb: i64, beta: u64, c: u64, ldc: i64,
    ) |is_hermitian| {
        let job = start(call, handle)?;
        let a = square(ty, side, uplo, [m, n], a, lda)?.mirrored(is_hermitian);
        let (b, c) = (stored(ty, b, ldb, [m, n])?, stored(ty, c, ldc, [m, n])?);
        sided(side, [m, n], job.scalar(ty, alpha)?, [a, b], job.scalar(ty, beta)?, c).run(&job)
    }

    fn cublasXsyrk, fn cublasXherk(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, n: i64, k: i64, alpha: u64,
        a: u64, lda: i64, beta: u64, c: u64, ldc: i64,
    ) |is_hermitian| {
        let (job, matrices) = (start(call, handle)?, [(a, lda), (a, lda), (c, ldc)]);
        let alpha = job.scalar(if is_hermitian { ty.real() } else { ty }, alpha)?;
        rank_update(&job, ty, uplo, trans, [n, k], alpha, beta, matrices, is_hermitian)?.run(&job)
    }

    fn cublasXsyrkx, fn cublasXherkx(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, n: i64, k: i64, alpha: u64,
        a: u64, lda: i64, b: u64, ldb: i64, beta: u64, c: u64, ldc: i64,
    ) |is_hermitian| {
        let (job, matrices) = (start(call, handle)?, [(a, lda), (b, ldb), (c, ldc)]);
        let alpha = job.scalar(ty, alpha)?;
        rank_update(&job, ty, uplo, trans, [n, k], alpha, beta, matrices, is_hermitian)?.run(&job)
    }

    fn cublasXsyr2k, fn cublasXher2k(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, n: i64, k: i64, alpha: u64,
        a: u64, lda: i64, b: u64, ldb: i64, beta: u64, c: u64, ldc: i64,
    ) |is_hermitian| {
        let (job, matrices) = (start(call, handle)?, [(a, lda), (b, ldb), (c, ldc)]);
        let alpha = job.scalar(ty, alpha)?;
        let first = rank_update(&job, ty, uplo, trans, [n, k], alpha, beta, matrices, is_hermitian)?;
        first.run(&job)?;
        let [a, b] = [first.b, first.a].map(|it| it.transposed().conjugate_if(is_hermitian));
        let alpha = if is_hermitian { alpha.conjugate() } else { alpha };
        Product { alpha, a, b, beta: Scalar::ONE, ..first }.run(&job)
    }
}

pub fn cublasXtrmm(
    call: Call,
    ty: Type,
    handle: u64,
    side: u32,
    uplo: u32,
    trans: u32,
    diag: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
    c: u64,
    ldc: i64,
) -> Result {
    let job = start(call, handle)?;
    let a =
        square(ty, side, uplo, [m, n], a, lda)?.with_unit_diagonal(flag(diag)?).operated(trans)?;
    let (mut b, c) = (stored(ty, b, ldb, [m, n])?, stored(ty, c, ldc, [m, n])?);
    let alpha = job.scalar(ty, alpha)?;
    if b.base == c.base {
        let held = Matrix::columns(ty, job.scratch(ty, volume(&[m, n])?)?, m);
        copy(&job, [m, n], 1, b, held)?;
        b = held;
    }
    sided(side, [m, n], alpha, [a, b], Scalar::ZERO, c).run(&job)
}

fn trsm(
    job: Job,
    ty: Type,
    [side, uplo, trans, diag]: [u32; 4],
    [m, n]: [i64; 2],
    alpha: u64,
    [a, b]: [(u64, i64); 2],
    batch: Batch,
    count: i64,
) -> Result {
    let a = square(ty, side, uplo, [m, n], a.0, a.1)?.with_unit_diagonal(flag(diag)?);
    let (a, b) = (a.operated(trans)?.batched(batch), stored(ty, b.0, b.1, [m, n])?.batched(batch));
    let alpha = job.scalar(ty, alpha)?;
    if volume(&[m, n, count])? == 0 {
        return Ok(());
    }
    require(alpha == Scalar::ZERO || present([a.base, b.base]).is_ok())?;
    if alpha != Scalar::ONE {
        Product { count, ..Product::sum([m, n], alpha, b, Scalar::ZERO, b) }.combine(&job)?;
    }
    match side {
        _ if alpha == Scalar::ZERO => Ok(()),
        CUBLAS_SIDE_LEFT => solve(&job, [m, n], count, a, b),
        _ => solve(&job, [n, m], count, a.transposed(), b.transposed()),
    }
}

pub fn cublasXtrsm(
    call: Call,
    ty: Type,
    handle: u64,
    side: u32,
    uplo: u32,
    trans: u32,
    diag: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
) -> Result {
    let (job, form) = (start(call, handle)?, [side, uplo, trans, diag]);
    trsm(job, ty, form, [m, n], alpha, [(a, lda), (b, ldb)], Batch::Strided(0), 1)
}

pub fn cublasXtrsmBatched(
    call: Call,
    ty: Type,
    handle: u64,
    side: u32,
    uplo: u32,
    trans: u32,
    diag: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
    count: i64,
) -> Result {
    let (job, form) = (start(call, handle)?, [side, uplo, trans, diag]);
    trsm(job, ty, form, [m, n], alpha, [(a, lda), (b, ldb)], Batch::Table, count)
}

pub fn cublasXgeam(
    call: Call,
    ty: Type,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    beta: u64,
    b: u64,
    ldb: i64,
    c: u64,
    ldc: i64,
) -> Result {
    let (job, d) = (start(call, handle)?, stored(ty, c, ldc, [m, n])?);
    let (a, b) = (operand(ty, a, lda, ta, [m, n])?, operand(ty, b, ldb, tb, [m, n])?);
    require([a, b].iter().all(|&it| it.base != c || it == d))?;
    let sum = Product::sum([m, n], job.scalar(ty, alpha)?, a, job.scalar(ty, beta)?, b);
    Product { d, ..sum }.combine(&job)
}

pub fn cublasXdgmm(
    call: Call,
    ty: Type,
    handle: u64,
    side: u32,
    m: i64,
    n: i64,
    a: u64,
    lda: i64,
    x: u64,
    incx: i64,
    c: u64,
    ldc: i64,
) -> Result {
    let job = start(call, handle)?;
    let (a, c) = (stored(ty, a, lda, [m, n])?, stored(ty, c, ldc, [m, n])?);
    require(x != 0 || m.min(n) == 0)?;
    let diagonal = match flag(side)? {
        false => Matrix::vector(ty, x, m, incx),
        true => Matrix::vector(ty, x, n, incx).transposed(),
    };
    Product::new([m, n, 0], Scalar::ONE, [a, diagonal], Scalar::ZERO, c).combine(&job)
}
