//! The float formats, and the operations that need only their bits.

use anywarp_ir::Type;
use anywarp_ptx::Scalar;

use crate::emit::{Known, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    F16,
    Bf16,
    F32,
    F64,
}

impl Format {
    /// The format of a float type's elements.
    pub fn of(ty: Scalar) -> Option<Self> {
        Some(match ty {
            Scalar::F16 | Scalar::F16x2 => Self::F16,
            Scalar::Bf16 | Scalar::Bf16x2 => Self::Bf16,
            Scalar::F32 | Scalar::Tf32 => Self::F32,
            Scalar::F64 => Self::F64,
            _ => return None,
        })
    }

    pub fn ty(self) -> Type {
        match self {
            Self::F16 | Self::Bf16 => Type::B16,
            Self::F32 => Type::B32,
            Self::F64 => Type::B64,
        }
    }

    pub fn is_half(self) -> bool {
        self.ty() == Type::B16
    }

    /// The bits of the smallest normal number.
    pub fn min_normal(self) -> u64 {
        match self {
            Self::F16 => 1 << 10,
            Self::Bf16 => 1 << 7,
            Self::F32 => 1 << 23,
            Self::F64 => 1 << 52,
        }
    }

    /// All bits but the sign, which is also the NaN that a GPU makes.
    pub fn magnitude(self) -> u64 {
        self.ty().mask() >> 1
    }

    pub fn infinity(self) -> u64 {
        self.magnitude() & !(self.min_normal() - 1)
    }

    pub fn one(self) -> u64 {
        (self.infinity() >> 1) & self.infinity()
    }

    pub fn is_nan(self, x: Val<'_>) -> Val<'_> {
        match self.is_half() {
            true => x.like(self.infinity()).ult(x & self.magnitude()),
            false => x.unordered(x),
        }
    }

    pub fn neg(self, x: Val<'_>) -> Val<'_> {
        if self.is_half() { x ^ !self.magnitude() } else { x.fneg() }
    }

    pub fn abs(self, x: Val<'_>) -> Val<'_> {
        if self.is_half() { x & self.magnitude() } else { x.fabs() }
    }

    /// `.ftz`, if `enabled`: a subnormal becomes a zero of the same sign.
    pub fn flush(self, x: Val<'_>, enabled: bool) -> Val<'_> {
        if !enabled || x.is_flushed() {
            return x;
        }
        x.unless((x & self.infinity()).eq(0), x.sign()).mark_flushed()
    }

    /// `.ftz` for a rounded result, given also twice the true value, rounded. A GPU rounds as if
    /// the exponent had no limit, and so flushes some values that IEEE rounds up to a normal number.
    pub fn flush_rounded<'a>(self, x: Val<'a>, doubled: Val<'a>) -> Val<'a> {
        x.unless(self.abs(doubled).ult(2 * self.min_normal()), x.sign()).mark_flushed()
    }

    /// `.sat`: clamps to [0, 1], and NaN becomes zero.
    pub fn saturate(self, x: Val<'_>) -> Val<'_> {
        x.ule(self.infinity()).select(x.umin(self.one()), 0)
    }

    /// `.relu`: a negative number becomes zero.
    pub fn relu(self, x: Val<'_>) -> Val<'_> {
        x.smax(0).unless(self.is_nan(x), self.magnitude())
    }

    /// `.satfinite`: an infinity becomes the largest number, which is `step` below it.
    pub fn make_finite(self, x: Val<'_>, step: u64) -> Val<'_> {
        x.unless((x & self.magnitude()).eq(self.infinity()), x - step)
    }
}
