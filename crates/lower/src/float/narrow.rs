//! Conversions among the float formats and from integers, each rounded once.

use anywarp_ir::{ConvertOp, Type};

use super::{Format, Rounding, rounding};
use crate::emit::{Known, Val};

/// The exact value of `x` in a format that the IR computes with.
pub(crate) fn widen(x: Val<'_>, format: Format) -> Val<'_> {
    match format {
        Format::F16 => x.convert(ConvertOp::FloatToFloat, Type::B32),
        Format::Bf16 => x.resize(Type::B32) << 16,
        Format::F32 | Format::F64 => x,
    }
}

/// The inverse of [`widen`], to nearest.
pub(crate) fn narrow(x: Val<'_>, format: Format) -> Val<'_> {
    match format {
        Format::F16 => x.convert(ConvertOp::FloatToFloat, Type::B16),
        Format::Bf16 => {
            drop_bits(x, 16).unless(x.unordered(x), format.magnitude()).resize(Type::B16)
        }
        Format::F32 | Format::F64 => x,
    }
}

/// Shifts right, rounding to nearest even.
fn drop_bits(x: Val<'_>, count: u64) -> Val<'_> {
    (x + x.field(count, 1, false) + ((1 << (count - 1)) - 1)) >> count
}

pub(crate) fn convert(x: Val<'_>, from: Format, to: Format, mode: Rounding) -> Val<'_> {
    use Format::{Bf16, F16, F32, F64};
    let nearest = match (from, to) {
        _ if from == to => return x,
        (F16 | Bf16, _) => return convert(widen(x, from), F32, to, mode),
        (F32, F64) => return x.convert(ConvertOp::FloatToFloat, Type::B64),
        (F64, F16 | Bf16) => return convert(convert(x, F64, F32, Rounding::Odd), F32, to, mode),
        (F64, _) => x.convert(ConvertOp::FloatToFloat, Type::B32),
        (F32, _) => narrow(x, to),
    };
    mode.apply(nearest, || {
        let (exact, rounded) = (x.fabs(), convert(nearest, to, from, mode).fabs());
        [exact.flt(rounded), rounded.flt(exact)]
    })
}

/// `x` is a `b32` or a `b64`.
pub(crate) fn from_integer(x: Val<'_>, signed: bool, to: Format, mode: Rounding) -> Val<'_> {
    if to.is_half() {
        // An integer that `f32` cannot hold overflows `f16` in any case.
        let first = if to == Format::F16 { Rounding::Nearest } else { Rounding::Odd };
        return convert(from_integer(x, signed, Format::F32, first), Format::F32, to, mode);
    }
    let op = if signed { ConvertOp::SignedToFloat } else { ConvertOp::UnsignedToFloat };
    let nearest = x.convert(op, to.ty());
    mode.apply(nearest, || {
        let exact = if signed { x.abs() } else { x };
        let rounded = nearest.fabs().convert(ConvertOp::FloatToUnsigned, x.ty());
        let out_of_range = nearest.feq(2f64.powi(x.width() as i32));
        [exact.ult(rounded) | out_of_range, rounded.ult(exact)]
    })
}

/// `a * b + c` for widened 16-bit floats, such that [`narrow`] rounds it rightly.
pub(crate) fn half_fma<'a>(a: Val<'a>, b: Val<'a>, c: Val<'a>, format: Format) -> Val<'a> {
    let is = |x: Val, value: f32| x.constant() == Some(value.to_bits().into());
    // Compilers spell `bf16` sums and products as FMAs; rounding those twice does no harm.
    if is(b, 1.0) {
        a.fadd(c)
    } else if is(c, -0.0) {
        a.fmul(b)
    } else if format == Format::F16 {
        rounding::add(a.fmul(b), c, Rounding::Odd)
    } else {
        rounding::fma(a, b, c, Rounding::Odd)
    }
}

/// `tf32` is `f32` without this many of its low bits.
pub(crate) const TF32_UNUSED_BITS: u64 = 13;

/// Rounds an `f32` to `tf32`; without a mode, to nearest with ties away from zero.
pub(crate) fn to_tf32(x: Val<'_>, mode: Option<Rounding>) -> Val<'_> {
    let kept = match mode {
        None => (x + (1 << (TF32_UNUSED_BITS - 1))) >> TF32_UNUSED_BITS,
        Some(Rounding::Nearest) => drop_bits(x, TF32_UNUSED_BITS),
        Some(_) => x >> TF32_UNUSED_BITS,
    };
    kept.unless(x.unordered(x), Format::F32.magnitude() >> TF32_UNUSED_BITS) << TF32_UNUSED_BITS
}

/// An eight-bit float format.
#[derive(Clone, Copy)]
pub(crate) enum Fp8 {
    E4m3,
    E5m2,
}

impl Fp8 {
    const NAN: u64 = 0x7f;

    /// From `f32`, to nearest; what is too large becomes the largest number.
    pub fn encode(self, x: Val<'_>) -> Val<'_> {
        let (digits, bias, largest) = match self {
            Self::E4m3 => (3, 7, 448f32),
            Self::E5m2 => (2, 15, 57344f32),
        };
        let magnitude = x.fabs().umin(u64::from(largest.to_bits()));
        let normal = drop_bits(magnitude - ((127 - bias) << 23), 23 - digits);
        // The last place of this number is worth the smallest subnormal.
        let anchor = x.like((127 + 23 + 1 - bias - digits) << 23);
        let is_subnormal = magnitude.ult((127 + 1 - bias) << 23);
        let bits = normal.unless(is_subnormal, magnitude.fadd(anchor) - anchor) | (x.sign() >> 24);
        bits.unless(x.unordered(x), Self::NAN).resize(Type::B8)
    }

    /// To `f16`, exactly.
    pub fn decode(self, x: Val<'_>) -> Val<'_> {
        let x = x.resize(Type::B16);
        match self {
            Self::E5m2 => x << 8,
            Self::E4m3 => {
                let unscaled = widen((x << 8).sign() | ((x & Self::NAN) << 7), Format::F16);
                let value = narrow(unscaled.fmul(256.0), Format::F16);
                value.unless((x & Self::NAN).eq(Self::NAN), Format::F16.magnitude())
            }
        }
    }
}
