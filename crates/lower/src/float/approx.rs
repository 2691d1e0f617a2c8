//! The `.approx` functions of `f32`, as minimax polynomials within the manual's error bounds.

use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2, LOG2_E};

use anywarp_ir::{ConvertOp, Type, UnaryOp};

use super::Format;
use crate::emit::{Known, Val};

/// `(2^x - 1) / x` on [0, 1].
const EXP2: [f64; 6] =
    [0.693147063, 0.240229309, 0.0554852858, 0.00967544224, 0.00124679343, 0.000216126107];
/// `log2(1 + x) / x` for `1 + x` between the square roots of a half and of two.
const LOG2: [f64; 9] = [
    LOG2_E,
    -0.721347213,
    0.480910271,
    -0.360716254,
    0.287939072,
    -0.238675818,
    0.215212524,
    -0.208933011,
    0.129262552,
];
/// `sin(pi x) / x` and `cos(pi x)` on [-0.5, 0.5], in powers of `x^2`.
const SIN: [f64; 5] = [std::f64::consts::PI, -5.1677103, 2.55007768, -0.598292172, 0.0776594207];
const COS: [f64; 5] = [1.0, -4.93479538, 4.05845118, -1.33209383, 0.220080614];

/// Added to a small whole number, this leaves that number in the low bits.
const INTEGER_ANCHOR: f64 = (3 << 22) as f64;

/// The coefficients start with the constant one.
fn polynomial<'a>(x: Val<'a>, coefficients: &[f64]) -> Val<'a> {
    let (low, highest) = coefficients.split_at(coefficients.len() - 1);
    low.iter().rfold(x.like(highest[0]), |sum, &coefficient| sum.fma(x, coefficient))
}

/// Two to a whole power from -126 to 127; zero and infinity just outside.
fn power_of_two(exponent: Val<'_>) -> Val<'_> {
    exponent.fadd(INTEGER_ANCHOR + 127.0) << 23
}

pub(crate) fn exp2(x: Val<'_>, ftz: bool) -> Val<'_> {
    let lowest = if ftz { -127.0 } else { -152.0 };
    let x = x.unless(x.flt(lowest), lowest);
    let x = x.unless(x.fgt(128.0), 128.0);
    let whole = x.unary(UnaryOp::FFloor);
    let fraction = x.fsub(whole);
    let mantissa = polynomial(fraction, &EXP2).fma(fraction, 1.0);
    if ftz {
        return mantissa.fmul(power_of_two(whole)).mark_flushed();
    }
    let first = whole.flt(0.0).select(x.like(-64.0), 0.0);
    mantissa.fmul(power_of_two(first)).fmul(power_of_two(whole.fsub(first)))
}

pub(crate) fn log2(x: Val<'_>, ftz: bool) -> Val<'_> {
    let is_tiny = (x & Format::F32.infinity()).eq(0);
    let scaled = is_tiny & u64::from(!ftz);
    let normal = x.unless(scaled, x.fmul(2f64.powi(24)));
    let exponent = (normal - x.like(FRAC_1_SQRT_2)).sar(23);
    let fraction = (normal - (exponent << 23)).fsub(1.0);
    let exponent = exponent - scaled.select(x.like(24), 0);
    let exponent = exponent.convert(ConvertOp::SignedToFloat, Type::B32);
    let log = polynomial(fraction, &LOG2).fma(fraction, exponent);
    let log = x.flt(f64::INFINITY).select(log, x).unless(x.flt(0.0), f64::NAN);
    log.unless(if ftz { is_tiny } else { x.feq(0.0) }, f64::NEG_INFINITY).mark_flushed()
}

/// `|x|` in half turns: what is left after the nearest whole number, and that number's parity as a
/// sign bit.
fn half_turns(x: Val<'_>) -> (Val<'_>, Val<'_>) {
    let turns = x.fabs().fmul(FRAC_1_PI);
    let whole = turns.unary(UnaryOp::FNearest);
    (turns.fsub(whole), whole.fadd(INTEGER_ANCHOR) << 31)
}

pub(crate) fn sin(x: Val<'_>, ftz: bool) -> Val<'_> {
    let (rest, parity) = half_turns(x);
    // Adding zero gives a zero result the sign of `x`.
    let sine = polynomial(rest.fmul(rest), &SIN).fma(rest ^ parity, 0.0);
    Format::F32.flush(sine ^ x.sign(), ftz)
}

pub(crate) fn cos(x: Val<'_>, _ftz: bool) -> Val<'_> {
    let (rest, parity) = half_turns(x);
    (polynomial(rest.fmul(rest), &COS) ^ parity).mark_flushed()
}

pub(crate) fn tanh(x: Val<'_>, _ftz: bool) -> Val<'_> {
    let magnitude = x.fabs();
    let decay = exp2(magnitude.fmul(-2.0 * LOG2_E), true);
    let far = x.like(1.0).fsub(decay).fdiv(decay.fadd(1.0));
    let near = polynomial(x.fmul(x), &[1.0, -1.0 / 3.0]).fmul(magnitude);
    magnitude.flt(1.0 / 32.0).select(near, far) | x.sign()
}
