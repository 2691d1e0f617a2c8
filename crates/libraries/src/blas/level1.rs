//! Operations on vectors. As in BLAS, a length below one is no error, and means nothing to do.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::{Integers, start};
use crate::algebra::{MATRIX_TEXT, Matrix, Product, copy};
use crate::support::{Call, Scalar, Source, Type, Unit, pieces, present};

static KERNELS: Source =
    Source { name: "level1.cu", texts: &[MATRIX_TEXT, include_str!("level1.cu")] };

/// The kernels' `Partial` fits in two of the largest type.
const PARTIAL: (Type, i64) = (Type::C64, 2);

#[derive(Clone, Copy)]
enum Reduction {
    Dot,
    Sum,
    Norm,
    Largest,
    Smallest,
}

fn unit(ty: Type) -> Unit {
    KERNELS.computing(ty.wide()).with_type("In", ty).with("STRUCTURED", false)
}

fn pair(ty: Type, n: i64, x: u64, incx: i64, y: u64, incy: i64) -> Result<[Matrix; 2]> {
    require(n <= 0 || present([x, y]).is_ok())?;
    Ok([Matrix::vector(ty, x, n, incx), Matrix::vector(ty, y, n, incy)])
}

/// The one floating type of all the vectors of an `Ex` function.
fn common_type(vectors: &[u32], execution: u32) -> Result<Type> {
    let ty = Type::of(vectors[0])?;
    let is_common = vectors.iter().all(|&it| it == vectors[0]) && !ty.is_integer();
    match is_common && Type::of(execution)?.real() == ty.wide().real() {
        true => Ok(ty),
        false => Err(unsupported("this combination of types")),
    }
}

fn reduce(
    call: Call,
    handle: u64,
    kind: Reduction,
    n: i64,
    [x, y]: [Matrix; 2],
    out: (u64, u64),
) -> Result {
    let (job, unit, n) = (start(call, handle)?, unit(x.ty), n.max(0));
    let (kind, blocks) = (kind as u32, pieces(n, 4096).min(256));
    job.with_scalars(&[out], |result| {
        let partials = job.scratch(PARTIAL.0, PARTIAL.1 * blocks)?;
        job.launch(&unit, "reduce", blocks, 256, &[&kind, &n, &x, &y, &partials])?;
        job.launch(&unit, "conclude", 1, 256, &[&kind, &blocks, &partials, &result[0], &out.1])
    })
}

fn reduce_one(
    call: Call,
    ty: Type,
    handle: u64,
    kind: Reduction,
    n: i64,
    x: u64,
    incx: i64,
    out: (u64, u64),
) -> Result {
    let n = if incx > 0 { n } else { 0 };
    reduce(call, handle, kind, n, pair(ty, n, x, incx, x, incx)?, out)
}

fn index(out: Integers) -> (u64, u64) {
    match out {
        Integers::Narrow(pointer) => (pointer.address(), 4),
        Integers::Wide(pointer) => (pointer.address(), 8),
    }
}

pub fn cublasXdot(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    out: u64,
) -> Result {
    reduce(call, handle, Reduction::Dot, n, pair(ty, n, x, incx, y, incy)?, (out, ty.bytes()))
}
pub use cublasXdot as cublasXdotu;

pub fn cublasXdotc(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    out: u64,
) -> Result {
    let [x, y] = pair(ty, n, x, incx, y, incy)?;
    reduce(call, handle, Reduction::Dot, n, [x.conjugate_if(true), y], (out, ty.bytes()))
}

pub fn cublasXasum(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    out: u64,
) -> Result {
    reduce_one(call, ty, handle, Reduction::Sum, n, x, incx, (out, ty.real().bytes()))
}

pub fn cublasXnrm2(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    out: u64,
) -> Result {
    reduce_one(call, ty, handle, Reduction::Norm, n, x, incx, (out, ty.real().bytes()))
}

pub fn cublasIXamax(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    out: Integers,
) -> Result {
    reduce_one(call, ty, handle, Reduction::Largest, n, x, incx, index(out))
}

pub fn cublasIXamin(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    out: Integers,
) -> Result {
    reduce_one(call, ty, handle, Reduction::Smallest, n, x, incx, index(out))
}

pub fn cublasXaxpy(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    alpha: u64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
) -> Result {
    let (job, [x, y]) = (start(call, handle)?, pair(ty, n, x, incx, y, incy)?);
    Product::sum([n.max(0), 1], job.scalar(ty.wide(), alpha)?, x, Scalar::ONE, y).combine(&job)
}

fn scale(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    alpha: (Type, u64),
    x: u64,
    incx: i64,
) -> Result {
    let (job, x) = (start(call, handle)?, Matrix::vector(ty, x, n, incx));
    let n = if incx > 0 { n.max(0) } else { 0 };
    Product::sum([n, 1], job.scalar(alpha.0, alpha.1)?, x, Scalar::ZERO, x).combine(&job)
}

pub fn cublasXscal(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    alpha: u64,
    x: u64,
    incx: i64,
) -> Result {
    scale(call, ty, handle, n, (ty, alpha), x, incx)
}

pub fn cublasXRscal(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    alpha: u64,
    x: u64,
    incx: i64,
) -> Result {
    scale(call, ty, handle, n, (ty.real(), alpha), x, incx)
}

pub fn cublasXcopy(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
) -> Result {
    let (job, [x, y]) = (start(call, handle)?, pair(ty, n, x, incx, y, incy)?);
    copy(&job, [n.max(0), 1], 1, x, y)
}

pub fn cublasXswap(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
) -> Result {
    start(call, handle)?.each(
        &unit(ty),
        "exchange",
        n.max(0),
        &[&n, &pair(ty, n, x, incx, y, incy)?],
    )
}

fn rotate(call: Call, handle: u64, n: i64, vectors: [Matrix; 2], c: u64, s: (Type, u64)) -> Result {
    let (job, ty) = (start(call, handle)?, vectors[0].ty);
    let angle = [job.scalar(ty.real(), c)?, job.scalar(s.0, s.1)?].map(|it| it.words(ty));
    job.each(&unit(ty), "rotate", n.max(0), &[&n, &vectors, &angle])
}

pub fn cublasXrot(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    c: u64,
    s: u64,
) -> Result {
    rotate(call, handle, n, pair(ty, n, x, incx, y, incy)?, c, (ty, s))
}

pub fn cublasXRrot(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    c: u64,
    s: u64,
) -> Result {
    rotate(call, handle, n, pair(ty, n, x, incx, y, incy)?, c, (ty.real(), s))
}

pub fn cublasXrotm(
    call: Call,
    ty: Type,
    handle: u64,
    n: i64,
    x: u64,
    incx: i64,
    y: u64,
    incy: i64,
    param: u64,
) -> Result {
    let job = start(call, handle)?;
    let part = |index: u64| job.scalar(ty, param + index * ty.bytes()).map(|it| it.words(ty));
    let parts = [part(0)?, part(1)?, part(2)?, part(3)?, part(4)?];
    job.each(&unit(ty), "rotate_modified", n.max(0), &[&n, &pair(ty, n, x, incx, y, incy)?, &parts])
}

pub fn cublasXrotg(call: Call, ty: Type, handle: u64, a: u64, b: u64, c: u64, s: u64) -> Result {
    let (job, bytes) = (start(call, handle)?, ty.bytes());
    job.with_scalars(&[(a, bytes), (b, bytes), (c, ty.real().bytes()), (s, bytes)], |at| {
        job.launch(&unit(ty), "make_rotation", 1, 1, &[&[at[0], at[1], at[2], at[3]]])
    })
}

pub fn cublasXrotmg(
    call: Call,
    ty: Type,
    handle: u64,
    d1: u64,
    d2: u64,
    x: u64,
    y: u64,
    param: u64,
) -> Result {
    let (job, bytes) = (start(call, handle)?, ty.bytes());
    job.with_scalars(
        &[(d1, bytes), (d2, bytes), (x, bytes), (y, bytes), (param, 5 * bytes)],
        |at| {
            job.launch(
                &unit(ty),
                "make_modified_rotation",
                1,
                1,
                &[&[at[0], at[1], at[2], at[3], at[4]]],
            )
        },
    )
}

pub fn cublasAxpyEx(
    call: Call,
    handle: u64,
    n: i64,
    alpha: u64,
    alpha_type: u32,
    x: u64,
    x_type: u32,
    incx: i64,
    y: u64,
    y_type: u32,
    incy: i64,
    execution: u32,
) -> Result {
    require(alpha_type == execution)?;
    cublasXaxpy(
        call,
        common_type(&[x_type, y_type], execution)?,
        handle,
        n,
        alpha,
        x,
        incx,
        y,
        incy,
    )
}

pub fn cublasScalEx(
    call: Call,
    handle: u64,
    n: i64,
    alpha: u64,
    alpha_type: u32,
    x: u64,
    x_type: u32,
    incx: i64,
    execution: u32,
) -> Result {
    let (ty, factor) = (common_type(&[x_type], execution)?, Type::of(alpha_type)?);
    require(factor == ty.wide() || factor == ty.wide().real())?;
    scale(call, ty, handle, n, (factor, alpha), x, incx)
}

pub fn cublasDotEx(
    call: Call,
    handle: u64,
    n: i64,
    x: u64,
    x_type: u32,
    incx: i64,
    y: u64,
    y_type: u32,
    incy: i64,
    out: u64,
    out_type: u32,
    execution: u32,
) -> Result {
    cublasXdot(
        call,
        common_type(&[x_type, y_type, out_type], execution)?,
        handle,
        n,
        x,
        incx,
        y,
        incy,
        out,
    )
}

pub fn cublasDotcEx(
    call: Call,
    handle: u64,
    n: i64,
    x: u64,
    x_type: u32,
    incx: i64,
    y: u64,
    y_type: u32,
    incy: i64,
    out: u64,
    out_type: u32,
    execution: u32,
) -> Result {
    cublasXdotc(
        call,
        common_type(&[x_type, y_type, out_type], execution)?,
        handle,
        n,
        x,
        incx,
        y,
        incy,
        out,
    )
}

pub fn cublasNrm2Ex(
    call: Call,
    handle: u64,
    n: i64,
    x: u64,
    x_type: u32,
    incx: i64,
    out: u64,
    out_type: u32,
    execution: u32,
) -> Result {
    let ty = common_type(&[x_type], execution)?;
    require(Type::of(out_type)? == ty.real())?;
    cublasXnrm2(call, ty, handle, n, x, incx, out)
}
