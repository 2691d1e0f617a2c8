//! The simplifications that let a general expansion collapse when some operands are constant.

use anywarp_ir::{BinaryOp, CompareOp, ConvertOp, Op, Type, UnaryOp, Value, eval};
use smallvec::SmallVec;

use super::{Known, Val};

/// What is remembered of how a value was made.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Unknown,
    Const(u64),
    Not(Value),
    /// A narrower value, extended in either way.
    Extended(Value),
    /// A low and a high half.
    Packed(Value, Value),
    /// A float that is not subnormal.
    Flushed,
}

impl Shape {
    pub(super) fn of(op: &Op, args: &[Val]) -> Self {
        match op {
            Op::Const(bits) => Self::Const(*bits),
            Op::Unary(UnaryOp::Not) => Self::Not(args[0].id),
            Op::Convert(ConvertOp::ZeroExtend | ConvertOp::SignExtend) => {
                Self::Extended(args[0].id)
            }
            _ => Self::Unknown,
        }
    }
}

/// A value that equals the operation's result and is cheaper, if one is known.
pub(super) fn simplify<'a>(op: &Op, args: &[Val<'a>], ty: Type) -> Option<Val<'a>> {
    let &first = args.first()?;
    let constants: Option<SmallVec<[u64; 3]>> = args.iter().map(|arg| arg.constant()).collect();
    if let Some(bits) = constants.and_then(|args| eval::arithmetic(op, first.ty(), ty, &args)) {
        return Some(first.code.int(ty, bits));
    }
    match (op, first.code.shape(first.id), args) {
        (Op::Unary(UnaryOp::Not), Shape::Not(inverse), _) => Some(first.sibling(inverse)),
        (Op::Convert(ConvertOp::Truncate), Shape::Extended(low) | Shape::Packed(low, _), _) => {
            Some(first.sibling(low)).filter(|low| low.ty() >= ty).map(|low| low.resize(ty))
        }
        (Op::Select, Shape::Const(holds), &[_, a, b]) => Some(if holds != 0 { a } else { b }),
        (Op::Select, Shape::Not(inverse), &[_, a, b]) => Some(first.sibling(inverse).select(b, a)),
        (Op::Select, _, &[_, a, b]) if a.id == b.id => Some(a),
        (Op::Compare(CompareOp::ULe), Shape::Const(0), _) => Some(first.code.truth(true)),
        (&Op::Binary(op), _, &[a, b]) => binary(op, a, b),
        _ => None,
    }
}

fn binary<'a>(op: BinaryOp, a: Val<'a>, b: Val<'a>) -> Option<Val<'a>> {
    use BinaryOp::{Add, And, Mul, Or, SShr, Shl, Sub, UShr, Xor};
    let (ones, width) = (a.ty().mask(), a.ty().bits().into());
    match (op, a.constant(), b.constant()) {
        (Add | Mul | And | Or | Xor, Some(_), None) => Some(b.binary(op, a)),
        (Add | Sub | Or | Xor | Shl | UShr | SShr, _, Some(0)) | (Mul, _, Some(1)) => Some(a),
        (Shl | UShr | SShr, Some(0), _) => Some(a),
        (Mul | And, _, Some(0)) => Some(b),
        (And, _, Some(mask)) if mask == ones => Some(a),
        (Or, _, Some(mask)) if mask == ones => Some(b),
        (Xor, _, Some(mask)) if mask == ones => Some(!a),
        (Shl | UShr, _, Some(count)) if count >= width => Some(a.like(0)),
        (And | Or, ..) if a.id == b.id => Some(a),
        _ => None,
    }
}
