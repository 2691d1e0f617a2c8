//! IEEE 754 arithmetic in integers, to nearest even and with subnormal numbers.

use anywarp_ir::{CompareOp, Type, UnaryOp};

use crate::code::Val;

/// A float format, by its width.
#[derive(Clone, Copy)]
pub struct Format(pub Type);

/// A finite number's magnitude.
struct Parts<'c> {
    /// Biased, as a `b32`; below one for what was subnormal.
    exponent: Val<'c>,
    /// Zero, or with its leading bit where the hidden one is.
    digits: Val<'c>,
}

impl Format {
    pub fn of(x: Val) -> Self {
        Self(x.ty())
    }

    pub fn fraction_bits(self) -> u32 {
        match self.0 {
            Type::B16 => 10,
            Type::B32 => 23,
            _ => 52,
        }
    }

    pub fn min_normal(self) -> u64 {
        1 << self.fraction_bits()
    }

    fn magnitude(self) -> u64 {
        self.0.mask() >> 1
    }

    fn infinity(self) -> u64 {
        self.magnitude() & !(self.min_normal() - 1)
    }

    pub fn one(self) -> u64 {
        self.infinity() >> 1 & self.infinity()
    }

    fn bias(self) -> u32 {
        (self.infinity() >> self.fraction_bits()) as u32 / 2
    }

    /// The nearest magnitude to `digits`, whose second highest bit has the biased `exponent`. Its
    /// lowest bit may stand for all that were lost, and its highest is clear.
    fn round<'c>(self, exponent: Val<'c>, digits: Val<'c>) -> Val<'c> {
        let (room, fraction) = (digits.leading_zeros() - 1, self.fraction_bits());
        let exponent = exponent - room;
        let aligned = shift_keeping_trace(digits << room, (exponent.like(1) - exponent).smax(0));
        let extra = digits.ty().bits() - 2 - fraction;
        let rounded = (aligned + ((1_u64 << (extra - 1)) - 1) + ((aligned >> extra) & 1)) >> extra;
        let below = (exponent.smax(1) - 1).umin(2 * self.bias()).resize(digits.ty());
        let bits = ((below << fraction) + rounded).umin(self.infinity());
        bits.unless(digits.eq(0), 0).resize(self.0)
    }
}

/// Shifts right, and sets the lowest bit if that loses any.
fn shift_keeping_trace<'c>(x: Val<'c>, count: Val<'c>) -> Val<'c> {
    let kept = x >> count;
    kept | (kept << count).ne(x)
}

pub fn magnitude(x: Val<'_>) -> Val<'_> {
    x & Format::of(x).magnitude()
}

pub fn sign(x: Val<'_>) -> Val<'_> {
    x & !Format::of(x).magnitude()
}

fn is_zero(x: Val<'_>) -> Val<'_> {
    magnitude(x).eq(0)
}

fn is_infinite(x: Val<'_>) -> Val<'_> {
    magnitude(x).eq(Format::of(x).infinity())
}

fn is_nan(x: Val<'_>) -> Val<'_> {
    !magnitude(x).ule(Format::of(x).infinity())
}

/// `result`, or else an infinity, with `sign`; or else a NaN.
fn finish<'c>(result: Val<'c>, infinite: Val<'c>, sign: Val<'c>, nan: Val<'c>) -> Val<'c> {
    let format = Format::of(result);
    (result.unless(infinite, format.infinity()) | sign).unless(nan, format.magnitude())
}

fn parts(x: Val<'_>) -> Parts<'_> {
    let format = Format::of(x);
    let field = magnitude(x).part(format.fraction_bits().into(), Type::B32);
    let fraction = x & (format.min_normal() - 1);
    let digits = fraction.unless(field.ne(0), fraction | format.min_normal());
    let room = digits.leading_zeros() - (x.ty().bits() - 1 - format.fraction_bits());
    Parts { exponent: field.umax(1) - room, digits: digits << room }
}

pub fn add<'c>(a: Val<'c>, b: Val<'c>) -> Val<'c> {
    let (format, swaps) = (Format::of(a), magnitude(a).ult(magnitude(b)));
    let (large, small) = (swaps.select(b, a), swaps.select(a, b));
    let (x, y, subtracts) = (parts(large), parts(small), (a ^ b).is_negative());
    let room = a.ty().bits() - 3 - format.fraction_bits();
    let addend = shift_keeping_trace(y.digits << room, x.exponent - y.exponent);
    let sum = (x.digits << room) + addend.unless(subtracts, -addend);
    let sign = sign(large.unless(sum.eq(0), a & b));
    let nan = is_nan(large) | (is_infinite(small) & subtracts);
    finish(format.round(x.exponent + 1, sum), is_infinite(large), sign, nan)
}

/// Whether `a * b` is infinite, and whether it is no number.
fn special_product<'c>(a: Val<'c>, b: Val<'c>) -> (Val<'c>, Val<'c>) {
    let infinite = is_infinite(a) | is_infinite(b);
    (infinite, is_nan(a) | is_nan(b) | (infinite & (is_zero(a) | is_zero(b))))
}

/// For `f64`.
pub fn multiply<'c>(a: Val<'c>, b: Val<'c>) -> Val<'c> {
    let (format, x, y) = (Format::of(a), parts(a), parts(b));
    let Wide(high, low) = Wide::product(x.digits << 11, y.digits << 10);
    let product = format.round(x.exponent + y.exponent - (format.bias() - 1), high | low.ne(0));
    let (infinite, nan) = special_product(a, b);
    finish(product, infinite, sign(a ^ b), nan)
}

/// The high and low halves of 128 bits.
#[derive(Clone, Copy)]
struct Wide<'c>(Val<'c>, Val<'c>);

impl<'c> Wide<'c> {
    fn product(a: Val<'c>, b: Val<'c>) -> Self {
        Self(a.mul_high(b), a * b)
    }

    fn unless(self, condition: Val<'c>, other: Self) -> Self {
        Self(self.0.unless(condition, other.0), self.1.unless(condition, other.1))
    }

    fn negated_if(self, condition: Val<'c>) -> Self {
        self.unless(condition, Self(!self.0 + self.1.eq(0), -self.1))
    }

    fn plus(self, other: Self) -> Self {
        let low = self.1 + other.1;
        Self(self.0 + other.0 + low.ult(other.1), low)
    }

    fn shifted_keeping_trace(self, count: Val<'c>) -> Self {
        let Self(high, low) = self;
        let near = shift_keeping_trace(low, count) | high << (count.like(64) - count);
        let far = shift_keeping_trace(high, count - 64) | low.ne(0);
        Self(high >> count, count.ult(64).select(near, far))
    }
}

/// For `f64`.
pub fn fma<'c>(a: Val<'c>, b: Val<'c>, c: Val<'c>) -> Val<'c> {
    /// The exponent of a zero, which is then the term that is shifted.
    const LEAST: i32 = -10_000;
    let (format, x, y, z) = (Format::of(a), parts(a), parts(b), parts(c));
    // Both terms are scaled so that their exponent is that of bit 125.
    let product = Wide::product(x.digits << 10, y.digits << 10);
    let addend = Wide(z.digits << 9, c.like(0));
    let of_product = (x.exponent + y.exponent - (format.bias() - 1)).unless(product.0.eq(0), LEAST);
    let of_addend = z.exponent.unless(is_zero(c), LEAST);
    let (swaps, exponent) = (of_product.slt(of_addend), of_product.smax(of_addend));
    let (large, small) = (product.unless(swaps, addend), addend.unless(swaps, product));
    let small = small.shifted_keeping_trace(exponent - of_product.smin(of_addend));
    let subtracts = (a ^ b ^ c).is_negative();
    let sum = large.plus(small.negated_if(subtracts));
    let Wide(high, low) = sum.negated_if(sum.0.is_negative());

    // Cancellation may leave the leading bit anywhere.
    let is_low = high.eq(0);
    let room = is_low.select(high.like(63).resize(Type::B32), high.leading_zeros() - 1);
    let digits = high << room | low >> (room.like(64) - room) | (low << room).ne(0);
    let is_exact = is_low & !low.is_negative();
    let digits = digits.unless(is_exact, low);
    let result = format.round(exponent + 1 - room - is_exact, digits);

    let (infinite, nan) = special_product(a, b);
    let signed = (swaps.select(c, a ^ b) ^ sum.0).unless(digits.eq(0), (a ^ b) & c);
    let signed = signed.unless(is_infinite(c), c).unless(infinite, a ^ b);
    let nan = nan | is_nan(c) | (infinite & is_infinite(c) & subtracts);
    finish(result, infinite | is_infinite(c), sign(signed), nan)
}

fn is_ordinary(x: Val<'_>) -> Val<'_> {
    (magnitude(x) - 1).ult(Format::of(x).infinity() - 1)
}

pub fn divide<'c>(a: Val<'c>, b: Val<'c>) -> Val<'c> {
    let (code, format) = (a.code, Format::of(a));
    let long_division = || {
        let (x, y, steps) = (parts(a), parts(b), format.fraction_bits() + 4);
        let first = [x.digits, a.like(0), code.word(steps)];
        let [rest, quotient, _] = code.repeat(first, |[rest, quotient, left]| {
            let fits = y.digits.ule(rest);
            let rest = rest.unless(fits, rest - y.digits) << 1;
            (left.ne(1), [rest, quotient << 1 | fits, left - 1])
        });
        let digits = quotient << (a.ty().bits() - 1 - steps) | rest.ne(0);
        format.round(x.exponent - y.exponent + format.bias(), digits)
    };
    let quotient = code.choose(is_ordinary(a) & is_ordinary(b), long_division, || a.like(0));
    let nan = is_nan(a) | is_nan(b) | (!is_ordinary(a) & magnitude(a).eq(magnitude(b)));
    finish(quotient, is_infinite(a) | is_zero(b), sign(a ^ b), nan)
}

pub fn square_root(a: Val<'_>) -> Val<'_> {
    let (code, format) = (a.code, Format::of(a));
    let digit_by_digit = || {
        let Parts { exponent, digits } = parts(a);
        let exponent = exponent + format.bias();
        let first = [digits << ((exponent & 1) + 1), a.like(0), a.like(format.min_normal() << 1)];
        let [rest, root, _] = code.repeat(first, |[rest, root, bit]| {
            let trial = (root << 1) + bit;
            let fits = trial.ule(rest);
            let rest = rest.unless(fits, rest - trial) << 1;
            (bit.ne(1), [rest, root.unless(fits, root + bit), bit >> 1])
        });
        let digits = root << (a.ty().bits() - 3 - format.fraction_bits()) | rest.ne(0);
        format.round(exponent >> 1, digits)
    };
    let special = || a.unless(a.is_negative() & !is_zero(a), format.magnitude());
    code.choose(is_ordinary(a) & !a.is_negative(), digit_by_digit, special)
}

/// A key whose signed order is that of the numbers, with -0 below +0.
fn key(x: Val<'_>) -> Val<'_> {
    x ^ (x.sar(x.ty().bits() - 1) >> 1)
}

pub fn compare<'c>(op: CompareOp, a: Val<'c>, b: Val<'c>) -> Val<'c> {
    let (unordered, equal) = (is_nan(a) | is_nan(b), a.eq(b) | is_zero(a | b));
    match op {
        CompareOp::FEq => !unordered & equal,
        CompareOp::FLt => !unordered & !equal & key(a).slt(key(b)),
        CompareOp::FLe => !unordered & (equal | key(a).slt(key(b))),
        _ => unordered,
    }
}

pub fn extreme<'c>(is_max: bool, a: Val<'c>, b: Val<'c>) -> Val<'c> {
    let a_wins = if is_max { key(b).slt(key(a)) } else { key(a).slt(key(b)) };
    (is_nan(b) | (a_wins & !is_nan(a))).select(a, b)
}

/// To a whole number, in the direction that `op` names.
pub fn to_whole(op: UnaryOp, x: Val<'_>) -> Val<'_> {
    let format = Format::of(x);
    let one = format.one();
    let exponent = magnitude(x).part(format.fraction_bits().into(), Type::B32) - format.bias();
    let fraction = x.like(format.min_normal() - 1) >> exponent;
    let away = |away| (x.like(0).unless(away, fraction), away & !is_zero(x));
    let (nudge, becomes_one) = match op {
        UnaryOp::FFloor => away(x.is_negative()),
        UnaryOp::FCeil => away(!x.is_negative()),
        UnaryOp::FTrunc => away(x.code.truth(false)),
        _ => {
            let is_odd = (x & (fraction + 1)).ne(0) & fraction.ne(0);
            ((fraction >> 1) + is_odd, !magnitude(x).ule(one - format.min_normal()))
        }
    };
    let small = sign(x) | becomes_one.select(x.like(one), 0);
    exponent.is_negative().select(small, (x + nudge) & !fraction)
}

pub fn resize(x: Val<'_>, to: Type) -> Val<'_> {
    let (from, format, Parts { exponent, digits }) = (Format::of(x), Format(to), parts(x));
    let wide = to.max(x.ty());
    let digits = digits.resize(wide) << (wide.bits() - 2 - from.fraction_bits());
    let result = format.round(exponent - from.bias() + format.bias(), digits);
    finish(result, is_infinite(x), x.is_negative().resize(to) << (to.bits() - 1), is_nan(x))
}

pub fn from_integer(x: Val<'_>, is_signed: bool, to: Type) -> Val<'_> {
    let x = x.extend(Type::B64, is_signed);
    let is_negative = x.is_negative() & u32::from(is_signed);
    let size = x.unless(is_negative, -x);
    let excess = size.part(63, Type::B32);
    let rounded =
        Format(to).round(excess + (Format(to).bias() + 62), shift_keeping_trace(size, excess));
    rounded | is_negative.resize(to) << (to.bits() - 1)
}

/// Truncates and saturates.
pub fn to_integer(x: Val<'_>, is_signed: bool, to: Type) -> Val<'_> {
    let (format, Parts { exponent, digits }) = (Format::of(x), parts(x));
    let exponent = exponent - format.bias();
    let top = digits.resize(Type::B64) << (63 - format.fraction_bits());
    let size = (top >> (exponent.like(63) - exponent)).resize(to);
    let is_huge = !exponent.slt(to.bits() - u32::from(is_signed));
    let size = size.unless(is_huge, to.mask() >> u32::from(is_signed));
    let negative = if is_signed { -size - is_huge } else { size.like(0) };
    size.unless(x.is_negative(), negative).unless(is_nan(x), 0)
}
