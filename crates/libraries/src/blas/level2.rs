//! Matrices with vectors.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::{flag, start, stored};
use crate::algebra::{Batch, Matrix, Product, Triangle, copy, solve};
use crate::support::{Call, Job, Scalar, Type, present, twins};

/// A vector's address and increment.
type Vector = (u64, i64);

fn vector(ty: Type, n: i64, (base, increment): Vector) -> Result<Matrix> {
    require(n >= 0 && increment != 0).map(|()| Matrix::vector(ty, base, n, increment))
}

fn full(ty: Type, uplo: u32, n: i64, a: u64, lda: i64) -> Result<Matrix> {
    Ok(stored(ty, a, lda, [n, n])?.only(Triangle::of(uplo)?))
}

fn band(ty: Type, uplo: u32, k: i64, a: u64, lda: i64) -> Result<Matrix> {
    require(k >= 0 && lda > k)?;
    Ok(Matrix::banded(ty, a, lda, Triangle::of(uplo)?.band(k)))
}

fn packed(ty: Type, uplo: u32, n: i64, a: u64) -> Result<Matrix> {
    Ok(Matrix::packed(ty, a, n, Triangle::of(uplo)?))
}

/// `y = alpha operation(a) x + beta y`, which leaves `y` alone if `a` is empty.
fn applying(
    job: &Job,
    operation: u32,
    [m, n]: [i64; 2],
    [alpha, beta]: [u64; 2],
    a: Matrix,
    x: Vector,
    y: Vector,
) -> Result<Product> {
    let [m, n] = if operation == CUBLAS_OP_N { [m, n] } else { [n, m] };
    let factors = [a.operated(operation)?, vector(a.ty, n, x)?];
    let (alpha, beta) = (job.scalar(a.ty, alpha)?, job.scalar(a.ty, beta)?);
    Ok(Product::new([m, n.min(1), n], alpha, factors, beta, vector(a.ty, m, y)?))
}

fn apply_batch(job: &Job, product: Product, [a, x, y]: [Batch; 3], count: i64) -> Result {
    let (a, b, c) = (product.a.batched(a), product.b.batched(x), product.c.batched(y));
    Product { count, a, b, c, d: c, ..product }.run(job)
}

pub fn cublasXgemv(
    call: Call,
    ty: Type,
    handle: u64,
    trans: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    x: u64,
    incx: i64,
    beta: u64,
    y: u64,
    incy: i64,
) -> Result {
    cublasXgemvStridedBatched(
        call, ty, handle, trans, m, n, alpha, a, lda, 0, x, incx, 0, beta, y, incy, 0, 1,
    )
}

pub fn cublasXgemvStridedBatched(
    call: Call,
    ty: Type,
    handle: u64,
    trans: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    a_step: i64,
    x: u64,
    incx: i64,
    x_step: i64,
    beta: u64,
    y: u64,
    incy: i64,
    y_step: i64,
    count: i64,
) -> Result {
    let (job, a) = (start(call, handle)?, stored(ty, a, lda, [m, n])?);
    let product = applying(&job, trans, [m, n], [alpha, beta], a, (x, incx), (y, incy))?;
    apply_batch(&job, product, [a_step, x_step, y_step].map(Batch::Strided), count)
}

pub fn cublasXgemvBatched(
    call: Call,
    ty: Type,
    handle: u64,
    trans: u32,
    m: i64,
    n: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    x: u64,
    incx: i64,
    beta: u64,
    y: u64,
    incy: i64,
    count: i64,
) -> Result {
    let (job, a) = (start(call, handle)?, stored(ty, a, lda, [m, n])?);
    let product = applying(&job, trans, [m, n], [alpha, beta], a, (x, incx), (y, incy))?;
    apply_batch(&job, product, [Batch::Table; 3], count)
}

pub fn cublasXgbmv(
    call: Call,
    ty: Type,
    handle: u64,
    trans: u32,
    m: i64,
    n: i64,
    below: i64,
    above: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    x: u64,
    incx: i64,
    beta: u64,
    y: u64,
    incy: i64,
) -> Result {
    let job = start(call, handle)?;
    require(below >= 0 && above >= 0 && lda > below.saturating_add(above))?;
    let a = Matrix::banded(ty, a, lda, [below, above]);
    applying(&job, trans, [m, n], [alpha, beta], a, (x, incx), (y, incy))?.run(&job)
}

/// `a += alpha x y'`; and with `is_twofold`, its mirror image too.
fn update(
    job: &Job,
    [m, n]: [i64; 2],
    alpha: Scalar,
    x: Vector,
    y: Vector,
    a: Matrix,
    is_conjugate: bool,
    is_twofold: bool,
) -> Result {
    let (x, y) = (vector(a.ty, m, x)?, vector(a.ty, n, y)?);
    let add = |alpha, x, y: Matrix| {
        let factors = [x, y.transposed().conjugate_if(is_conjugate)];
        Product::new([m, n, 1], alpha, factors, Scalar::ONE, a).run(job)
    };
    add(alpha, x, y)?;
    if is_twofold {
        add(if is_conjugate { alpha.conjugate() } else { alpha }, y, x)
    } else {
        Ok(())
    }
}

fn apply_square(job: Job, n: i64, scalars: [u64; 2], a: Matrix, x: Vector, y: Vector) -> Result {
    applying(&job, CUBLAS_OP_N, [n, n], scalars, a, x, y)?.run(&job)
}

/// An update of rank one, whose factor is real if `a` is Hermitian; or with `y`, of rank two.
fn update_square(
    job: Job,
    n: i64,
    alpha: u64,
    x: Vector,
    y: Option<Vector>,
    a: Matrix,
    is_hermitian: bool,
) -> Result {
    let alpha = job.scalar(if is_hermitian && y.is_none() { a.ty.real() } else { a.ty }, alpha)?;
    update(
        &job,
        [n, n],
        alpha,
        x,
        y.unwrap_or(x),
        a.mirrored(is_hermitian),
        is_hermitian,
        y.is_some(),
    )
}

twins! {
    fn cublasXger, fn cublasXgerc(
        call: Call, ty: Type, handle: u64, m: i64, n: i64, alpha: u64, x: u64, incx: i64,
        y: u64, incy: i64, a: u64, lda: i64,
    ) |is_conjugate| {
        let (job, a) = (start(call, handle)?, stored(ty, a, lda, [m, n])?);
        update(&job, [m, n], job.scalar(ty, alpha)?, (x, incx), (y, incy), a, is_conjugate, false)
    }

    fn cublasXsymv, fn cublasXhemv(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, a: u64, lda: i64,
        x: u64, incx: i64, beta: u64, y: u64, incy: i64,
    ) |is_hermitian| {
        let a = full(ty, uplo, n, a, lda)?.mirrored(is_hermitian);
        apply_square(start(call, handle)?, n, [alpha, beta], a, (x, incx), (y, incy))
    }

    fn cublasXsbmv, fn cublasXhbmv(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, k: i64, alpha: u64, a: u64, lda: i64,
        x: u64, incx: i64, beta: u64, y: u64, incy: i64,
    ) |is_hermitian| {
        let a = band(ty, uplo, k, a, lda)?.mirrored(is_hermitian);
        apply_square(start(call, handle)?, n, [alpha, beta], a, (x, incx), (y, incy))
    }

    fn cublasXspmv, fn cublasXhpmv(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, a: u64,
        x: u64, incx: i64, beta: u64, y: u64, incy: i64,
    ) |is_hermitian| {
        let a = packed(ty, uplo, n, a)?.mirrored(is_hermitian);
        apply_square(start(call, handle)?, n, [alpha, beta], a, (x, incx), (y, incy))
    }

    fn cublasXsyr, fn cublasXher(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, x: u64, incx: i64,
        a: u64, lda: i64,
    ) |is_hermitian| {
        let a = full(ty, uplo, n, a, lda)?;
        update_square(start(call, handle)?, n, alpha, (x, incx), None, a, is_hermitian)
    }

    fn cublasXspr, fn cublasXhpr(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, x: u64, incx: i64, a: u64,
    ) |is_hermitian| {
        let a = packed(ty, uplo, n, a)?;
        update_square(start(call, handle)?, n, alpha, (x, incx), None, a, is_hermitian)
    }

    fn cublasXsyr2, fn cublasXher2(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, x: u64, incx: i64,
        y: u64, incy: i64, a: u64, lda: i64,
    ) |is_hermitian| {
        let a = full(ty, uplo, n, a, lda)?;
        update_square(start(call, handle)?, n, alpha, (x, incx), Some((y, incy)), a, is_hermitian)
    }

    fn cublasXspr2, fn cublasXhpr2(
        call: Call, ty: Type, handle: u64, uplo: u32, n: i64, alpha: u64, x: u64, incx: i64,
        y: u64, incy: i64, a: u64,
    ) |is_hermitian| {
        let a = packed(ty, uplo, n, a)?;
        update_square(start(call, handle)?, n, alpha, (x, incx), Some((y, incy)), a, is_hermitian)
    }
}
pub use cublasXger as cublasXgeru;

/// Multiplies `x` with a triangular matrix or its inverse, in place.
fn triangular(
    job: Job,
    is_inverse: bool,
    trans: u32,
    diag: u32,
    n: i64,
    a: Matrix,
    x: Vector,
) -> Result {
    let (a, x) = (a.with_unit_diagonal(flag(diag)?).operated(trans)?, vector(a.ty, n, x)?);
    require(n == 0 || present([a.base, x.base]).is_ok())?;
    if is_inverse {
        return solve(&job, [n, 1], 1, a, x);
    }
    let held = Matrix::columns(a.ty, job.scratch(a.ty, n)?, n);
    copy(&job, [n, 1], 1, x, held)?;
    Product::new([n, 1, n], Scalar::ONE, [a, held], Scalar::ZERO, x).run(&job)
}

twins! {
    fn cublasXtrmv, fn cublasXtrsv(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, diag: u32, n: i64,
        a: u64, lda: i64, x: u64, incx: i64,
    ) |is_inverse| {
        let a = full(ty, uplo, n, a, lda)?;
        triangular(start(call, handle)?, is_inverse, trans, diag, n, a, (x, incx))
    }

    fn cublasXtbmv, fn cublasXtbsv(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, diag: u32, n: i64, k: i64,
        a: u64, lda: i64, x: u64, incx: i64,
    ) |is_inverse| {
        let a = band(ty, uplo, k, a, lda)?;
        triangular(start(call, handle)?, is_inverse, trans, diag, n, a, (x, incx))
    }

    fn cublasXtpmv, fn cublasXtpsv(
        call: Call, ty: Type, handle: u64, uplo: u32, trans: u32, diag: u32, n: i64,
        a: u64, x: u64, incx: i64,
    ) |is_inverse| {
        let a = packed(ty, uplo, n, a)?;
        triangular(start(call, handle)?, is_inverse, trans, diag, n, a, (x, incx))
    }
}

pub fn cublasXtpttr(
    call: Call,
    ty: Type,
    handle: u64,
    uplo: u32,
    n: i64,
    from: u64,
    a: u64,
    lda: i64,
) -> Result {
    copy(&start(call, handle)?, [n, n], 1, packed(ty, uplo, n, from)?, full(ty, uplo, n, a, lda)?)
}

pub fn cublasXtrttp(
    call: Call,
    ty: Type,
    handle: u64,
    uplo: u32,
    n: i64,
    a: u64,
    lda: i64,
    to: u64,
) -> Result {
    copy(&start(call, handle)?, [n, n], 1, full(ty, uplo, n, a, lda)?, packed(ty, uplo, n, to)?)
}
