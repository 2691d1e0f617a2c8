//! The types that each operation takes and gives. The verifier holds instructions to them, and the
//! parser infers from them what text leaves out.

use crate::{
    AtomicOp, BarrierOp, BinaryOp, CompareOp, ConvertOp, Op, Special, Type, UnaryOp, WarpOp,
};

/// The type of an operand or result.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// Always this one.
    Is(Type),
    /// The same in all such slots of an instruction.
    T,
    /// Not decided by the operation alone.
    Any,
}

/// The types of an instruction.
pub struct Signature {
    pub args: Vec<Slot>,
    pub results: Vec<Slot>,
    /// What [`Slot::T`] may be.
    pub choices: &'static [Type],
}

const NUMBERS: &[Type] = &[Type::B8, Type::B16, Type::B32, Type::B64];
const WORDS: &[Type] = &[Type::B32, Type::B64];

/// The signature of `op`. Where their number is free, it has `args` operands and `results` results.
pub fn of(op: &Op, args: usize, results: usize) -> Signature {
    use Slot::{Any, T};
    const B1: Slot = Slot::Is(Type::B1);
    const B32: Slot = Slot::Is(Type::B32);
    const B64: Slot = Slot::Is(Type::B64);

    let address = op.access().map_or(Any, |access| Slot::Is(access.space.address_type()));
    let elements = |count| vec![T; if matches!(count, 2 | 4) { count } else { 1 }];
    let (args, results) = match op {
        Op::Const(_) => (vec![], vec![T]),
        Op::Unary(_) => (vec![T], vec![T]),
        Op::Binary(_) => (vec![T, T], vec![T]),
        Op::Compare(_) => (vec![T, T], vec![B1]),
        Op::Convert(_) => (vec![T], vec![Any]),
        Op::Fma => (vec![T, T, T], vec![T]),
        Op::Select => (vec![B1, T, T], vec![T]),
        Op::Special(Special::GridWorkspace) | Op::GlobalAddr(_) | Op::Clock => (vec![], vec![B64]),
        Op::Special(_) | Op::SharedAddr(_) | Op::LocalAddr(_) | Op::StackTop | Op::ActiveMask => {
            (vec![], vec![B32])
        }
        Op::ToGeneric(_) => (vec![B32], vec![B64]),
        Op::FromGeneric(_) => (vec![B64], vec![B32]),
        Op::InSpace(_) => (vec![B64], vec![B1]),
        Op::Load(_) => (vec![address], elements(results)),
        Op::Store(_) => ([vec![address], elements(args.saturating_sub(1))].concat(), vec![]),
        Op::Atomic(AtomicOp::CompareExchange, _) => (vec![address, T, T], vec![T]),
        Op::Atomic(..) => (vec![address, T], vec![T]),
        Op::Fence(..) | Op::Pause => (vec![], vec![]),
        Op::Prefetch => (vec![Slot::Is(Type::B64)], vec![]),
        Op::SetStackTop | Op::Warp(WarpOp::Sync) => (vec![B32], vec![]),
        Op::Warp(WarpOp::Shuffle) => (vec![B32, B32, B32], vec![B32]),
        Op::Warp(WarpOp::Ballot) => (vec![B32, B1], vec![B32]),
        Op::Warp(WarpOp::Match) => (vec![B32, T], vec![B32]),
        Op::Warp(_) => (vec![B32, B32], vec![B32]),
        Op::Matrix(op) => (vec![B32; 6 + op.sum_words()], vec![B32; op.sum_words()]),
        Op::Barrier(BarrierOp::Count) => (vec![B32, B32, B1], vec![B32]),
        Op::Barrier(_) => (vec![B32, B32], vec![]),
        Op::Call(_) => (vec![Any; args], vec![Any; results]),
        Op::CallIndirect(_) => {
            ([vec![B64], vec![Any; args.saturating_sub(1)]].concat(), vec![Any; results])
        }
        Op::CallHost(_) => (vec![Any; args], vec![Any; results.min(1)]),
    };
    Signature { args, results, choices: op.operand_types() }
}

impl Op {
    /// What the `T` of the operation's description may be.
    pub fn operand_types(&self) -> &'static [Type] {
        use {BinaryOp as B, CompareOp as C, UnaryOp as U};
        match self {
            Self::Unary(U::Not) | Self::Binary(B::And | B::Or | B::Xor) => Type::ALL,
            Self::Unary(U::Popcount | U::LeadingZeros | U::ReverseBits) => NUMBERS,
            Self::Atomic(AtomicOp::CompareExchange, _) => &NUMBERS[1..],
            Self::Unary(_)
            | Self::Binary(B::FAdd | B::FSub | B::FMul | B::FDiv | B::FMin | B::FMax)
            | Self::Compare(C::FEq | C::FLt | C::FLe | C::FUnordered)
            | Self::Fma
            | Self::Atomic(..) => WORDS,
            Self::Binary(_) | Self::Compare(_) | Self::Load(_) | Self::Store(_) => NUMBERS,
            _ => Type::ALL,
        }
    }
}

impl ConvertOp {
    /// Whether the conversion exists between these types.
    pub fn accepts(self, from: Type, to: Type) -> bool {
        match self {
            Self::ZeroExtend | Self::SignExtend => from < to,
            Self::Truncate => from > to,
            Self::FloatToFloat => {
                matches!(
                    (from.min(to), from.max(to)),
                    (Type::B16, Type::B32) | (Type::B32, Type::B64)
                )
            }
            _ => WORDS.contains(&from) && WORDS.contains(&to),
        }
    }
}
