//! Algebraic identities. They also fix canonical forms that analyses rely on: constants stand on
//! the right, sums carry their constant outermost, and the integer comparisons are `eq`, `ult` and
//! `slt`. Floating point is left alone.

use super::Folder;
use crate::BinaryOp::{self, *};
use crate::ConvertOp::{self, SignExtend, Truncate, ZeroExtend};
use crate::{CompareOp, Op, Type, UnaryOp, Value};

impl Folder<'_> {
    /// Something simpler that equals the expression, if there is anything.
    pub(super) fn rewrite(&mut self, op: &Op, args: &[Value], ty: Type) -> Option<Value> {
        match (op, args) {
            (Op::Unary(UnaryOp::Not), &[a]) => self.operands(a, op).map(|[positive]| positive),
            (&Op::Binary(op), &[a, b]) => self.rewrite_binary(op, a, b, ty),
            (&Op::Compare(op), &[a, b]) => self.rewrite_compare(op, a, b),
            (&Op::Convert(op), &[a]) => self.rewrite_convert(op, a, ty),
            (Op::Select, &[condition, a, b]) => self.rewrite_select(condition, a, b, ty),
            (&Op::FromGeneric(space), &[a]) => self.operands(a, &Op::ToGeneric(space)).map(|[a]| a),
            (&Op::InSpace(asked), &[a]) => match self.expressions.get(&a)?.0 {
                Op::ToGeneric(space) => Some(self.constant(ty, (space == asked).into())),
                _ => None,
            },
            _ => None,
        }
    }

    fn bits(&self, value: Value) -> Option<u64> {
        self.range(value).constant()
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.make(Op::Binary(op), &[a, b], self.func.values[a])
    }

    fn binary_imm(&mut self, op: BinaryOp, a: Value, b: u64) -> Value {
        let b = self.constant(self.func.values[a], b);
        self.binary(op, a, b)
    }

    fn compare(&mut self, op: CompareOp, a: Value, b: Value) -> Value {
        self.make(Op::Compare(op), &[a, b], Type::B1)
    }

    fn not(&mut self, a: Value) -> Value {
        self.make(Op::Unary(UnaryOp::Not), &[a], self.func.values[a])
    }

    /// `x` and `c`, if `value` is `x op c` for a constant `c`.
    fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        let [x, c] = self.operands(value, &Op::Binary(op))?;
        Some((x, self.bits(c)?))
    }

    fn rewrite_binary(&mut self, op: BinaryOp, a: Value, b: Value, ty: Type) -> Option<Value> {
        if op.is_commutative() && self.bits(a).is_some() && self.bits(b).is_none() {
            return Some(self.binary(op, b, a));
        }
        if let Some(simpler) = self.bits(b).and_then(|c| self.rewrite_with_constant(op, a, c, ty)) {
            return Some(simpler);
        }
        let (x, y) = (self.range(a), self.range(b));
        let naturals = x.is_natural() && y.is_natural();
        let ordered = |x: (i128, i128), y: (i128, i128)| match () {
            () if x.1 <= y.0 => Some([a, b]),
            () if y.1 <= x.0 => Some([b, a]),
            () => None,
        };
        Some(match op {
            And | Or | UMin | UMax | SMin | SMax if a == b => a,
            Sub | Xor if a == b => self.constant(ty, 0),
            Or if ty != Type::B1 && x.possible_bits() & y.possible_bits() == 0 => {
                self.binary(Add, a, b)
            }
            SShr if x.is_natural() => self.binary(UShr, a, b),
            SDiv if naturals => self.binary(UDiv, a, b),
            SRem if naturals => self.binary(URem, a, b),
            URem if x.unsigned().1 < y.unsigned().0 => a,
            UMin | UMax => ordered(x.unsigned(), y.unsigned())?[usize::from(op == UMax)],
            SMin | SMax => ordered(x.signed(), y.signed())?[usize::from(op == SMax)],
            _ => return None,
        })
    }

    fn rewrite_with_constant(&mut self, op: BinaryOp, a: Value, c: u64, ty: Type) -> Option<Value> {
        Some(match op {
            Add | Sub | Or | Xor | Shl | UShr | SShr if c == 0 => a,
            Mul | UDiv | SDiv if c == 1 => a,
            And if self.range(a).possible_bits() & !c == 0 => a,
            Xor if c == ty.mask() => self.not(a),
            Sub => self.binary_imm(Add, a, c.wrapping_neg()),
            Mul if c.is_power_of_two() => self.binary_imm(Shl, a, c.ilog2().into()),
            UDiv if c.is_power_of_two() => self.binary_imm(UShr, a, c.ilog2().into()),
            URem if c.is_power_of_two() => self.binary_imm(And, a, c - 1),
            Add | And | Mul => {
                let (x, inner) = self.with_constant(a, op)?;
                self.binary_imm(op, x, crate::eval::binary(op, ty, inner, c))
            }
            _ => return None,
        })
    }

    fn rewrite_compare(&mut self, op: CompareOp, a: Value, b: Value) -> Option<Value> {
        use CompareOp::{Eq, Ne, SLe, SLt, ULe, ULt};
        let ty = self.func.values[a];
        if op == SLt
            && let Some([narrow, bound]) = self.narrowed(a, b)
        {
            return Some(self.compare(SLt, narrow, bound));
        }
        let negated = match (op, self.bits(a)) {
            (Ne, _) => self.compare(Eq, a, b),
            (ULe, _) => self.compare(ULt, b, a),
            (SLe, _) => self.compare(SLt, b, a),
            // The range has already decided the case of the greatest constant.
            (ULt | SLt, Some(c)) => {
                let next = self.constant(ty, c.wrapping_add(1));
                self.compare(op, b, next)
            }
            (Eq, Some(_)) => return Some(self.compare(Eq, b, a)),
            (Eq | ULt | SLt, _) if a == b => {
                return Some(self.constant(Type::B1, (op == Eq).into()));
            }
            (Eq, _) => {
                let c = self.bits(b)?;
                let (condition, [yes, no]) = self.choice_of_constants(a)?;
                let [yes, no] = [yes, no].map(|bits| self.constant(Type::B1, (bits == c).into()));
                return Some(self.make(Op::Select, &[condition, yes, no], Type::B1));
            }
            // Compilers merge bounds checks this way, which hides the shape of each.
            (ULt | SLt, _) => {
                let [x, y] = self.operands(a, &Op::Binary(if op == ULt { UMax } else { SMax }))?;
                let (x, y) = (self.compare(op, x, b), self.compare(op, y, b));
                return Some(self.binary(And, x, y));
            }
            _ => return None,
        };
        Some(self.not(negated))
    }

    /// Both as words, if `a` is a `b64` that extends a sign and the constant `b` fits a word.
    /// Comparing these is cheaper, and lavapipe 22 gets the wide form wrong.
    fn narrowed(&mut self, a: Value, b: Value) -> Option<[Value; 2]> {
        self.operands::<1>(a, &Op::Convert(SignExtend))?;
        let bound = self.bits(b).filter(|_| self.func.values[b] == Type::B64)?;
        i32::try_from(bound as i64).ok()?;
        Some([self.make(Op::Convert(Truncate), &[a], Type::B32), self.constant(Type::B32, bound)])
    }

    /// The condition and both outcomes, if `value` is one of two constants.
    fn choice_of_constants(&self, value: Value) -> Option<(Value, [u64; 2])> {
        if let Some([flag]) = self.operands(value, &Op::Convert(ZeroExtend)) {
            return (self.func.values[flag] == Type::B1).then_some((flag, [1, 0]));
        }
        let [condition, a, b] = self.operands(value, &Op::Select)?;
        Some((condition, [self.bits(a)?, self.bits(b)?]))
    }

    fn rewrite_convert(&mut self, op: ConvertOp, a: Value, ty: Type) -> Option<Value> {
        if op == ConvertOp::UnsignedToFloat && self.range(a).is_natural() {
            return Some(self.make(Op::Convert(ConvertOp::SignedToFloat), &[a], ty));
        }
        let (&Op::Convert(inner), args) = self.expressions.get(&a).map(|(op, args)| (op, args))?
        else {
            return None;
        };
        let (x, from) = (args[0], self.func.values[args[0]]);
        let fits = self.range(x).possible_bits() <= self.func.values[a].mask();
        let combined = match (op, inner) {
            (Truncate, ZeroExtend | SignExtend) if from == ty => return Some(x),
            (ZeroExtend, Truncate) if from == ty && fits => return Some(x),
            (Truncate, ZeroExtend | SignExtend) if from < ty => inner,
            (Truncate, ZeroExtend | SignExtend | Truncate) => Truncate,
            (ZeroExtend | SignExtend, ZeroExtend) | (SignExtend, SignExtend) => inner,
            _ => return None,
        };
        Some(self.make(Op::Convert(combined), &[x], ty))
    }

    fn rewrite_select(&mut self, condition: Value, a: Value, b: Value, ty: Type) -> Option<Value> {
        if let Some([positive]) = self.operands(condition, &Op::Unary(UnaryOp::Not)) {
            return Some(self.make(Op::Select, &[positive, b, a], ty));
        }
        match (self.bits(condition), self.bits(a), self.bits(b)) {
            (Some(holds), ..) => Some([b, a][holds as usize]),
            _ if a == b => Some(a),
            _ if ty != Type::B1 => None,
            (_, Some(1), _) => Some(self.binary(Or, condition, b)),
            (_, _, Some(0)) => Some(self.binary(And, condition, a)),
            (_, Some(0), Some(1)) => Some(self.not(condition)),
            _ => None,
        }
    }
}
