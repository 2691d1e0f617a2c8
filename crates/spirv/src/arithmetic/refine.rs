//! Exact results from the inexact operations that a device has.

use anywarp_ir::{ConvertOp, Type, UnaryOp};

use super::soft::{self, Format};
use crate::code::Val;

/// Whether `x` is so far from both ends of the range that no step of a refinement leaves it.
fn is_moderate(x: Val<'_>) -> Val<'_> {
    let limit = 2_f64.powi(if x.ty() == Type::B32 { 60 } else { 480 });
    x.like(1.0 / limit).flt(x) & x.flt(limit)
}

/// How many of Newton's steps bring an estimate, good to a few ulp of `f32`, to full precision.
fn steps(x: Val) -> usize {
    if x.ty() == Type::B32 { 1 } else { 2 }
}

/// Markstein's division, where it is sound, else `fallback`. `inverts` says that `a` is one.
pub fn divide<'c>(
    a: Val<'c>,
    b: Val<'c>,
    inverts: bool,
    fallback: impl FnOnce() -> Val<'c>,
) -> Val<'c> {
    // The reciprocal of a number whose digits are all ones lies too near a tie.
    let is_awkward = (!b & (Format::of(b).min_normal() - 1)).eq(0);
    let refined = || {
        let improve = |estimate, _| b.fneg().fma(estimate, 1.0).fma(estimate, estimate);
        let reciprocal = (0..steps(b)).fold(b.like(1.0).fdiv(b), improve);
        if inverts {
            return improve(reciprocal, 0);
        }
        let correct = |quotient, _| b.fneg().fma(quotient, a).fma(reciprocal, quotient);
        (0..2).fold(a.fmul(reciprocal), correct)
    };
    a.code.choose(is_moderate(a.fabs()) & is_moderate(b.fabs()) & !is_awkward, refined, fallback)
}

/// Goldschmidt's iteration with a last correction, where it is sound, else `fallback`.
pub fn square_root<'c>(x: Val<'c>, fallback: impl FnOnce() -> Val<'c>) -> Val<'c> {
    // Next to a power of four, the root lies too near a tie.
    let is_awkward = ((x + 1) & (Format::of(x).min_normal() - 1)).ule(2);
    let refined = || {
        let estimate = x.unary(UnaryOp::FRsqrt);
        let (mut root, mut half_inverse) = (x.fmul(estimate), estimate.fmul(0.5));
        for _ in 0..steps(x) {
            let error = half_inverse.fneg().fma(root, 0.5);
            (root, half_inverse) = (root.fma(error, root), half_inverse.fma(error, half_inverse));
        }
        root.fneg().fma(root, x).fma(half_inverse, root)
    };
    x.code.choose(is_moderate(x) & !is_awkward, refined, fallback)
}

/// `a * b + c`, of `f32` values in `f64`, rounded to odd so that narrowing it rounds only once.
pub fn fma_to_odd<'c>(a: Val<'c>, b: Val<'c>, c: Val<'c>) -> Val<'c> {
    let product = a.fmul(b);
    let (sum, swaps) = (product.fadd(c), product.fabs().flt(c.fabs()));
    let (large, small) = (swaps.select(c, product), swaps.select(product, c));
    let outward = small.fsub(sum.fsub(large)) ^ soft::sign(sum);
    let (too_large, too_small) = (outward.flt(0.0), outward.like(0.0).flt(outward));
    (sum - too_large) | (too_large | too_small)
}

/// The value of the lowest bit of a subnormal `f32`.
const QUANTUM: f64 = f32::from_bits(1) as f64;

pub fn is_tiny(x: Val<'_>) -> Val<'_> {
    soft::magnitude(x).ult(Format::of(x).min_normal())
}

/// `f32` to `f64` on a device that flushes the former's subnormal numbers.
pub fn widen(x: Val<'_>) -> Val<'_> {
    let tiny = soft::magnitude(x).convert(ConvertOp::SignedToFloat, Type::B64).fmul(QUANTUM);
    let tiny = tiny | soft::sign(x).resize(Type::B64) << 32;
    is_tiny(x).select(tiny, x.convert(ConvertOp::FloatToFloat, Type::B64))
}

/// The inverse of [`widen`].
pub fn narrow(x: Val<'_>) -> Val<'_> {
    // The last place of this sum is worth one quantum.
    let quanta = x.fabs().fadd(QUANTUM * 2_f64.powi(52)).resize(Type::B32);
    let tiny = quanta | soft::sign(x).part(32, Type::B32);
    let is_tiny = x.fabs().flt(f64::from(f32::MIN_POSITIVE));
    is_tiny.select(tiny, x.convert(ConvertOp::FloatToFloat, Type::B32))
}
