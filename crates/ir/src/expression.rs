//! Writing IR as Rust expressions, for code that expands one operation into many.
//!
//! A second operand may be a plain number, which takes the first's type. `>>` shifts in zeros, and a
//! shift by the width or more gives zero. `/` and `%` are unsigned.

use std::cmp::Ordering;
use std::ops;

use smallvec::SmallVec;

use crate::{BinaryOp, CompareOp, ConvertOp, Op, Type, UnaryOp, Value};

/// A function under construction, to which expressions append their instructions.
pub trait Sink: Sized {
    /// The type of `value`.
    fn value_type(&self, value: Value) -> Type;

    /// The result of a pure operation.
    fn pure<'a>(&'a self, op: Op, args: &[Val<'a, Self>], ty: Type) -> Val<'a, Self>;

    /// Hears that `whole` is made of a low and a high half.
    fn note_halves(&self, _whole: Value, _halves: [Value; 2]) {}

    /// The high half of `whole`, if it remembers that.
    fn high_half(&self, _whole: Value) -> Option<Value> {
        None
    }
}

/// A value with operators.
pub struct Val<'a, S> {
    /// The function that it belongs to.
    pub code: &'a S,
    /// Its number there.
    pub id: Value,
}

impl<S> Clone for Val<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Val<'_, S> {}

/// A value, or a number that becomes a constant.
pub trait Operand<'a, S> {
    /// This as a value. A number takes the type of `other`.
    fn beside(self, other: Val<'a, S>) -> Val<'a, S>;
}

impl<'a, S> Operand<'a, S> for Val<'a, S> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

impl<'a, S: Sink> Operand<'a, S> for u64 {
    fn beside(self, other: Val<'a, S>) -> Val<'a, S> {
        let ty = other.ty();
        other.code.pure(Op::Const(self & ty.mask()), &[], ty)
    }
}

impl<'a, S: Sink> Operand<'a, S> for f64 {
    fn beside(self, other: Val<'a, S>) -> Val<'a, S> {
        match other.ty() {
            Type::B64 => self.to_bits().beside(other),
            _ => u64::from((self as f32).to_bits()).beside(other),
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<'a, S: Sink, T: Operand<'a, S>> ops::$trait<T> for Val<'a, S> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(BinaryOp::$op, other)
            }
        }
    )*};
}

operators! {
    Add add Add, Sub sub Sub, Mul mul Mul, Div div UDiv, Rem rem URem,
    BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor, Shl shl Shl, Shr shr UShr,
}

impl<S: Sink> ops::Not for Val<'_, S> {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(UnaryOp::Not)
    }
}

impl<S: Sink> ops::Neg for Val<'_, S> {
    type Output = Self;

    fn neg(self) -> Self {
        self.like(0) - self
    }
}

macro_rules! methods {
    ($via:ident $kind:ident: $($method:ident $op:ident,)*) => {$(
        #[doc = concat!("See [`", stringify!($kind), "::", stringify!($op), "`].")]
        pub fn $method(self, other: impl Operand<'a, S>) -> Self {
            self.$via($kind::$op, other)
        }
    )*};
}

impl<'a, S: Sink> Val<'a, S> {
    methods! { binary BinaryOp:
        sar SShr, umin UMin, umax UMax, smin SMin, smax SMax, mul_high UMulHigh,
        fadd FAdd, fsub FSub, fmul FMul, fdiv FDiv,
    }
    methods! { compare CompareOp:
        eq Eq, ne Ne, ult ULt, ule ULe, slt SLt, sle SLe,
        feq FEq, flt FLt, fle FLe, unordered FUnordered,
    }

    /// Another value of the same function.
    pub fn sibling(self, id: Value) -> Self {
        Self { id, ..self }
    }

    /// The numbers of `values`.
    pub fn ids(values: &[Self]) -> SmallVec<[Value; 4]> {
        values.iter().map(|value| value.id).collect()
    }

    /// Its type.
    pub fn ty(self) -> Type {
        self.code.value_type(self.id)
    }

    /// In bits.
    pub fn width(self) -> u64 {
        self.ty().bits().into()
    }

    /// `other` as a value; a number gets the type of this one.
    pub fn like(self, other: impl Operand<'a, S>) -> Self {
        other.beside(self)
    }

    /// See [`UnaryOp`].
    pub fn unary(self, op: UnaryOp) -> Self {
        self.code.pure(Op::Unary(op), &[self], self.ty())
    }

    /// See [`BinaryOp`]. `other` is resized, so the count of a shift may have any type.
    pub fn binary(self, op: BinaryOp, other: impl Operand<'a, S>) -> Self {
        let ty = self.ty();
        self.code.pure(Op::Binary(op), &[self, self.like(other).resize(ty)], ty)
    }

    /// See [`CompareOp`].
    pub fn compare(self, op: CompareOp, other: impl Operand<'a, S>) -> Self {
        self.code.pure(Op::Compare(op), &[self, self.like(other)], Type::B1)
    }

    /// See [`ConvertOp`].
    pub fn convert(self, op: ConvertOp, to: Type) -> Self {
        self.code.pure(Op::Convert(op), &[self], to)
    }

    /// `then` if this holds, else `otherwise`.
    pub fn select(self, then: Self, otherwise: impl Operand<'a, S>) -> Self {
        self.code.pure(Op::Select, &[self, then, then.like(otherwise)], then.ty())
    }

    /// The choice whose index has these `b1` bits, the lowest first.
    pub fn pick(bits: &[Self], choices: &[Self]) -> Self {
        let Some((top, rest)) = bits.split_last() else { return choices[0] };
        let (low, high) = choices.split_at(choices.len() / 2);
        top.select(Self::pick(rest, high), Self::pick(rest, low))
    }

    /// This value, but `other` where `condition` holds.
    pub fn unless(self, condition: Self, other: impl Operand<'a, S>) -> Self {
        condition.select(self.like(other), self)
    }

    /// See [`Op::Fma`].
    pub fn fma(self, factor: impl Operand<'a, S>, addend: impl Operand<'a, S>) -> Self {
        self.code.pure(Op::Fma, &[self, self.like(factor), self.like(addend)], self.ty())
    }

    /// Whether this float is the greater.
    pub fn fgt(self, other: impl Operand<'a, S>) -> Self {
        self.like(other).flt(self)
    }

    /// See [`UnaryOp::FNeg`].
    pub fn fneg(self) -> Self {
        self.unary(UnaryOp::FNeg)
    }

    /// See [`UnaryOp::FAbs`].
    pub fn fabs(self) -> Self {
        self.unary(UnaryOp::FAbs)
    }

    /// The value with only its top bit left.
    pub fn sign(self) -> Self {
        self & (1 << (self.width() - 1))
    }

    /// Whether its top bit is set.
    pub fn is_negative(self) -> Self {
        self.slt(0)
    }

    /// Whether bit `index` is set.
    pub fn has_bit(self, index: impl Operand<'a, S>) -> Self {
        ((self >> index) & 1).ne(0)
    }

    /// As a `b32`.
    pub fn leading_zeros(self) -> Self {
        self.unary(UnaryOp::LeadingZeros).resize(Type::B32)
    }

    /// As a `b32`.
    pub fn trailing_zeros(self) -> Self {
        self.unary(UnaryOp::ReverseBits).leading_zeros()
    }

    /// The magnitude of a signed integer.
    pub fn abs(self) -> Self {
        self.smax(-self)
    }

    /// The smaller integer.
    pub fn min(self, other: impl Operand<'a, S>, signed: bool) -> Self {
        if signed { self.smin(other) } else { self.umin(other) }
    }

    /// The larger integer.
    pub fn max(self, other: impl Operand<'a, S>, signed: bool) -> Self {
        if signed { self.smax(other) } else { self.umax(other) }
    }

    /// Shifts in zeros or the sign.
    pub fn shift_right(self, count: impl Operand<'a, S>, signed: bool) -> Self {
        if signed { self.sar(count) } else { self >> count }
    }

    /// Truncates, or extends with zeros.
    pub fn resize(self, to: Type) -> Self {
        self.extend(to, false)
    }

    /// Truncates, or extends with zeros or the sign.
    pub fn extend(self, to: Type, signed: bool) -> Self {
        match to.cmp(&self.ty()) {
            Ordering::Equal => self,
            Ordering::Less => self.convert(ConvertOp::Truncate, to),
            Ordering::Greater if signed => self.convert(ConvertOp::SignExtend, to),
            Ordering::Greater => self.convert(ConvertOp::ZeroExtend, to),
        }
    }

    /// `bits` bits from bit `at` on, extended to the value's own type.
    pub fn field(self, at: u64, bits: u64, signed: bool) -> Self {
        match self.width() - at - bits {
            0 => self.shift_right(at, signed),
            above if signed => (self << above).sar(above + at),
            _ => (self >> at) & ((1 << bits) - 1),
        }
    }

    /// The `ty` that starts at bit `at`.
    pub fn part(self, at: u64, ty: Type) -> Self {
        match (self.code.high_half(self.id), at.checked_sub(self.width() / 2)) {
            (Some(high), Some(within)) => self.sibling(high).part(within, ty),
            _ => (self >> at).resize(ty),
        }
    }

    /// Its parts of type `ty`, the lowest first.
    pub fn split(self, ty: Type) -> Vec<Self> {
        (0..self.width()).step_by(ty.bits() as usize).map(|at| self.part(at, ty)).collect()
    }

    /// The inverse of [`Val::split`], for some parts that have at most 64 bits together.
    pub fn join(parts: &[Self]) -> Self {
        let ty = Type::holding(parts[0].ty().bits() * parts.len() as u32);
        let add = |whole, (part, i): (&Self, u64)| whole | part.resize(ty) << (i * part.width());
        let whole = parts[1..].iter().zip(1..).fold(parts[0].resize(ty), add);
        if let [low, high] = parts {
            whole.code.note_halves(whole.id, [low.id, high.id]);
        }
        whole
    }

    /// This value with `part` in place of the bits from `at` on.
    pub fn insert(self, at: u64, part: Self) -> Self {
        if part.width() * 2 == self.width() && at.is_multiple_of(part.width()) {
            let mut halves = self.split(part.ty());
            halves[usize::from(at != 0)] = part;
            return Self::join(&halves);
        }
        (self & !(part.ty().mask() << at)) | (part.resize(self.ty()) << at)
    }
}
