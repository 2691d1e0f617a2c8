//! Values with operators. A literal takes the type of the value beside it.

use std::ops;

use anywarp_ir::{BinaryOp, CompareOp, ConvertOp, Op, Type, UnaryOp, Value};

use super::Code;

#[derive(Clone, Copy)]
pub struct Val<'c> {
    pub code: &'c Code,
    pub id: Value,
}

/// A value or a literal.
pub trait Operand<'c> {
    fn beside(self, other: Val<'c>) -> Val<'c>;
}

impl<'c> Operand<'c> for Val<'c> {
    fn beside(self, _: Val<'c>) -> Val<'c> {
        self
    }
}

impl<'c> Operand<'c> for f64 {
    fn beside(self, other: Val<'c>) -> Val<'c> {
        match other.ty() {
            Type::B32 => (self as f32).to_bits().beside(other),
            _ => self.to_bits().beside(other),
        }
    }
}

macro_rules! integer_literals {
    ($($ty:ty),*) => {$(
        impl<'c> Operand<'c> for $ty {
            fn beside(self, other: Val<'c>) -> Val<'c> {
                other.code.constant(other.ty(), self as u64)
            }
        }
    )*};
}
integer_literals!(i32, u32, u64);

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<'c, T: Operand<'c>> ops::$trait<T> for Val<'c> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(BinaryOp::$op, other)
            }
        }
    )*};
}
operators!(
    Add add Add, Sub sub Sub, Mul mul Mul, Div div UDiv, Rem rem URem, BitAnd bitand And,
    BitOr bitor Or, BitXor bitxor Xor, Shl shl Shl, Shr shr UShr
);

impl ops::Not for Val<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(UnaryOp::Not)
    }
}

impl ops::Neg for Val<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.like(0) - self
    }
}

macro_rules! methods {
    ($through:ident $kind:ident: $($method:ident $op:ident),*) => {$(
        pub fn $method(self, other: impl Operand<'c>) -> Self {
            self.$through($kind::$op, other)
        }
    )*};
}

impl<'c> Val<'c> {
    methods!(binary BinaryOp: umin UMin, umax UMax, smin SMin, smax SMax, sar SShr,
        mul_high UMulHigh, fadd FAdd, fsub FSub, fmul FMul, fdiv FDiv);
    methods!(compare CompareOp: eq Eq, ne Ne, ult ULt, ule ULe, slt SLt, feq FEq, flt FLt, fle FLe);

    pub fn ty(self) -> Type {
        self.code.func().values[self.id]
    }

    /// `other` in the type of this value.
    pub fn like(self, other: impl Operand<'c>) -> Self {
        other.beside(self)
    }

    pub fn unary(self, op: UnaryOp) -> Self {
        self.code.value(Op::Unary(op), &[self], self.ty())
    }

    /// The count of a shift may have any type.
    pub fn binary(self, op: BinaryOp, other: impl Operand<'c>) -> Self {
        let other = self.like(other).resize(self.ty());
        self.code.value(Op::Binary(op), &[self, other], self.ty())
    }

    pub fn compare(self, op: CompareOp, other: impl Operand<'c>) -> Self {
        self.code.value(Op::Compare(op), &[self, self.like(other)], Type::B1)
    }

    pub fn convert(self, op: ConvertOp, to: Type) -> Self {
        self.code.value(Op::Convert(op), &[self], to)
    }

    /// Truncates, or extends with zeros.
    pub fn resize(self, to: Type) -> Self {
        match self.ty().cmp(&to) {
            std::cmp::Ordering::Less => self.convert(ConvertOp::ZeroExtend, to),
            std::cmp::Ordering::Equal => self,
            std::cmp::Ordering::Greater => self.convert(ConvertOp::Truncate, to),
        }
    }

    /// Truncates, or extends the sign.
    pub fn resize_signed(self, to: Type) -> Self {
        if self.ty() < to { self.convert(ConvertOp::SignExtend, to) } else { self.resize(to) }
    }

    /// The bits from `first` on, in type `ty`.
    pub fn part(self, first: u32, ty: Type) -> Self {
        (self >> first).resize(ty)
    }

    /// One value of `parts`, the first lowest.
    pub fn join(parts: &[Self], ty: Type) -> Self {
        let shifted = (0..).zip(parts).map(|(at, part)| part.resize(ty) << (at * part.ty().bits()));
        shifted.reduce(|sum, part| sum | part).expect("there is a part")
    }

    pub fn is_negative(self) -> Self {
        self.slt(0)
    }

    pub fn leading_zeros(self) -> Self {
        self.unary(UnaryOp::LeadingZeros).resize(Type::B32)
    }

    pub fn trailing_zeros(self) -> Self {
        self.unary(UnaryOp::ReverseBits).leading_zeros()
    }

    /// Whether bit `index` is set.
    pub fn has_bit(self, index: impl Operand<'c>) -> Self {
        ((self >> index) & 1).ne(0)
    }

    /// `then` if this holds, else `otherwise`.
    pub fn select(self, then: Self, otherwise: impl Operand<'c>) -> Self {
        self.code.value(Op::Select, &[self, then, then.like(otherwise)], then.ty())
    }

    /// This value, but `other` if `condition` holds.
    pub fn unless(self, condition: Self, other: impl Operand<'c>) -> Self {
        condition.select(self.like(other), self)
    }

    pub fn fneg(self) -> Self {
        self.unary(UnaryOp::FNeg)
    }

    pub fn fabs(self) -> Self {
        self.unary(UnaryOp::FAbs)
    }

    pub fn fma(self, factor: Self, addend: impl Operand<'c>) -> Self {
        self.code.value(Op::Fma, &[self, factor, self.like(addend)], self.ty())
    }
}
