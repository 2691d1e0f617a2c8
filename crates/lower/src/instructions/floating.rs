//! Floating-point arithmetic. The 16-bit formats compute in `f32`, which has enough digits that
//! rounding a sum or a product twice does no harm.

use anywarp_ir::{BinaryOp, UnaryOp};
use anywarp_ptx::Scalar;

use super::{FLOATS, HALVES};
use crate::emit::{Known, Val};
use crate::error::{Result, invalid, unsupported};
use crate::float::narrow::{half_fma, narrow, widen};
use crate::float::{Format, Rounding, rounding};
use crate::function::Context;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Fma,
    Div,
    Reciprocal,
    Sqrt,
    Rsqrt,
}

/// Takes a float type from the `classes`.
fn float_type(cx: &mut Context, classes: &[&[Scalar]]) -> Result<(Scalar, Format)> {
    let ty = cx.ty(classes)?;
    Ok((ty, Format::of(ty).ok_or_else(|| invalid("expected a float type"))?))
}

/// Writes `compute` of the first `count` sources, for each element of a packed type.
fn elementwise<'a>(
    cx: &mut Context<'a>,
    (ty, format): (Scalar, Format),
    count: usize,
    compute: impl Fn(&[Val<'a>]) -> Val<'a>,
) -> Result<()> {
    let sources = (1..=count).map(|index| cx.src(index, ty)).collect::<Result<Vec<_>>>()?;
    let element =
        |at| compute(&sources.iter().map(|x| x.part(at, format.ty())).collect::<Vec<_>>());
    let places = (0..ty.bits().into()).step_by(format.ty().bits() as usize);
    cx.result(Val::join(&places.map(element).collect::<Vec<_>>()))
}

pub(super) fn arithmetic<'a>(cx: &mut Context<'a>, op: Arithmetic) -> Result<()> {
    use Arithmetic::{Add, Div, Fma, Mul, Reciprocal, Rsqrt, Sqrt, Sub};
    let is_basic = matches!(op, Add | Sub | Mul | Fma);
    let (ty, format) = float_type(cx, if is_basic { &[FLOATS, HALVES] } else { &[FLOATS] })?;
    let mode = cx.choice(Rounding::MODIFIERS).unwrap_or(Rounding::Nearest);
    let is_approximate = !is_basic && (cx.flag("approx") || cx.flag("full"));
    if mode != Rounding::Nearest && (format.is_half() || op == Rsqrt) {
        return Err(unsupported("this rounding mode is not supported here"));
    }
    let (ftz, sat, relu) = (cx.flag("ftz"), cx.flag("sat"), cx.flag("relu"));
    let count = match op {
        Reciprocal | Sqrt | Rsqrt => 1,
        Add | Sub | Mul | Div => 2,
        Fma => 3,
    };
    elementwise(cx, (ty, format), count, |sources| {
        let source = |index: usize| widen(format.flush(sources[index.min(count - 1)], ftz), format);
        let [a, b, c] = match op {
            Reciprocal => [source(0).like(1.0), source(0), source(0)],
            _ => [0, 1, 2].map(source),
        };
        let compute = |a: Val<'a>, c: Val<'a>| match op {
            Add => rounding::add(a, b, mode),
            Sub if mode == Rounding::Nearest => a.fsub(b),
            Sub => rounding::add(a, b.fneg(), mode),
            Mul => rounding::mul(a, b, mode),
            Fma if format.is_half() => half_fma(a, b, c, format),
            Fma => rounding::fma(a, b, c, mode),
            Div | Reciprocal => rounding::div(a, b, mode),
            Sqrt => rounding::sqrt(a, mode).mark_flushed(),
            Rsqrt => a.unary(UnaryOp::FRsqrt).mark_flushed(),
        };
        let result = narrow(compute(a, c), format);
        let result = match op {
            Mul | Fma | Div | Reciprocal if ftz && !is_approximate => {
                format.flush_rounded(result, narrow(compute(a.fadd(a), c.fadd(c)), format))
            }
            _ => format.flush(result, ftz),
        };
        match (sat, relu) {
            (true, _) => format.saturate(result),
            (_, true) => format.relu(result),
            _ => result,
        }
    })
}

/// `abs` and `neg`.
pub(super) fn sign(cx: &mut Context, change: fn(Format, Val<'_>) -> Val<'_>) -> Result<()> {
    let ((ty, format), ftz) = (float_type(cx, &[FLOATS, HALVES])?, cx.flag("ftz"));
    elementwise(cx, (ty, format), 1, |sources| change(format, format.flush(sources[0], ftz)))
}

/// `min` and `max`.
pub(super) fn extreme(cx: &mut Context, op: BinaryOp) -> Result<()> {
    let (ty, format) = float_type(cx, &[FLOATS, HALVES])?;
    let (ftz, keeps_nan) = (cx.flag("ftz"), cx.flag("NaN"));
    let by_magnitude = cx.flag("xorsign") && cx.flag("abs");
    elementwise(cx, (ty, format), 2, |sources| {
        let [a, b] = [0, 1].map(|index| widen(format.flush(sources[index], ftz), format));
        let result = match by_magnitude {
            true => a.fabs().binary(op, b.fabs()) | (a ^ b).sign(),
            false => a.binary(op, b),
        };
        let result = narrow(result, format);
        if keeps_nan { result.unless(a.unordered(b), format.magnitude()) } else { result }
    })
}

pub(super) fn approximate(cx: &mut Context, function: fn(Val<'_>, bool) -> Val<'_>) -> Result<()> {
    cx.required(&[("approx", ())])?;
    let ((ty, format), ftz) = (float_type(cx, &[&[Scalar::F32], HALVES])?, cx.flag("ftz"));
    elementwise(cx, (ty, format), 1, |sources| {
        narrow(function(widen(sources[0], format), ftz || format == Format::F16), format)
    })
}

pub(super) fn copysign(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[FLOATS])?;
    let [sign, magnitude] = cx.srcs(1, ty)?;
    cx.result(magnitude.fabs() | sign.sign())
}

pub(super) fn testp(cx: &mut Context) -> Result<()> {
    let (ty, format) = float_type(cx, &[FLOATS])?;
    let (least, infinity) = (format.min_normal(), format.infinity());
    // Each class is a range of magnitudes; PTX counts zero as normal.
    let (from, below, with_zero) = cx.required(&[
        ("finite", (0, infinity, false)),
        ("infinite", (infinity, infinity + 1, false)),
        ("number", (0, infinity + 1, false)),
        ("notanumber", (infinity + 1, format.magnitude() + 1, false)),
        ("normal", (least, infinity, true)),
        ("subnormal", (1, least, false)),
    ])?;
    let magnitude = cx.src(1, ty)?.fabs();
    cx.result((magnitude - from).ult(below - from) | (magnitude.eq(0) & u64::from(with_zero)))
}
