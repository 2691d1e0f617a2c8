//! The names of operations, in both directions.

use std::fmt;

use crate::{
    Access, AtomicOp, BarrierOp, BinaryOp, CompareOp, ConvertOp, Dim, MatrixOp, Op, Order, Scope,
    Space, Special, UnaryOp, WarpOp,
};

/// The operations that are one word.
const WORDS: [(&str, Op); 11] = [
    ("fma", Op::Fma),
    ("select", Op::Select),
    ("lane_id", Op::Special(Special::LaneId)),
    ("dynamic_shared_bytes", Op::Special(Special::DynamicSharedBytes)),
    ("grid_workspace", Op::Special(Special::GridWorkspace)),
    ("stack_top", Op::StackTop),
    ("set_stack_top", Op::SetStackTop),
    ("active_mask", Op::ActiveMask),
    ("pause", Op::Pause),
    ("prefetch", Op::Prefetch),
    ("clock", Op::Clock),
];

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Const(bits @ ..0x10000) => write!(f, "const {bits}"),
            Self::Const(bits) => write!(f, "const {bits:#x}"),
            Self::Unary(op) => f.write_str(op.name()),
            Self::Binary(op) => f.write_str(op.name()),
            Self::Compare(op) => f.write_str(op.name()),
            Self::Convert(op) => f.write_str(op.name()),
            Self::Special(Special::ThreadId(dim)) => write!(f, "thread_id.{}", dim.name()),
            Self::Special(Special::BlockDim(dim)) => write!(f, "block_dim.{}", dim.name()),
            Self::Special(Special::BlockId(dim)) => write!(f, "block_id.{}", dim.name()),
            Self::Special(Special::GridDim(dim)) => write!(f, "grid_dim.{}", dim.name()),
            Self::GlobalAddr(variable) => write!(f, "global_addr {variable}"),
            Self::SharedAddr(index) => write!(f, "shared_addr {index}"),
            Self::LocalAddr(index) => write!(f, "local_addr {index}"),
            Self::ToGeneric(space) => write!(f, "to_generic.{}", space.name()),
            Self::FromGeneric(space) => write!(f, "from_generic.{}", space.name()),
            Self::InSpace(space) => write!(f, "in_space.{}", space.name()),
            Self::Load(access) => write!(f, "load.{access}"),
            Self::Store(access) => write!(f, "store.{access}"),
            Self::Atomic(op, access) => write!(f, "atomic.{}.{access}", op.name()),
            Self::Fence(order, scope) => write!(f, "fence.{}.{}", order.name(), scope.name()),
            Self::Warp(op) => write!(f, "warp.{}", op.name()),
            Self::Matrix(op) => write!(f, "matrix.{}", op.name()),
            Self::Barrier(op) => write!(f, "barrier.{}", op.name()),
            Self::Call(callee) => write!(f, "call {callee}"),
            Self::CallIndirect(candidates) => write!(f, "call_indirect {candidates:?}"),
            Self::CallHost(name) => write!(f, "call_host {}", super::lex::quote(name)),
            _ => f.write_str(WORDS.iter().find(|(_, op)| op == self).ok_or(fmt::Error)?.0),
        }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plain = Self::plain(self.space);
        f.write_str(self.space.name())?;
        if self.order != plain.order {
            write!(f, ".{}", self.order.name())?;
        }
        if self.scope != plain.scope {
            write!(f, ".{}", self.scope.name())?;
        }
        Ok(())
    }
}

/// The operation with this name, for those that have no immediate.
pub fn operation(mnemonic: &str) -> Option<Op> {
    let parts: Vec<&str> = mnemonic.split('.').collect();
    Some(match parts[..] {
        [word] => (UnaryOp::from_name(word).map(Op::Unary))
            .or_else(|| BinaryOp::from_name(word).map(Op::Binary))
            .or_else(|| CompareOp::from_name(word).map(Op::Compare))
            .or_else(|| ConvertOp::from_name(word).map(Op::Convert))
            .or_else(|| WORDS.into_iter().find_map(|(name, op)| (name == word).then_some(op)))?,
        ["thread_id", dim] => Op::Special(Special::ThreadId(Dim::from_name(dim)?)),
        ["block_dim", dim] => Op::Special(Special::BlockDim(Dim::from_name(dim)?)),
        ["block_id", dim] => Op::Special(Special::BlockId(Dim::from_name(dim)?)),
        ["grid_dim", dim] => Op::Special(Special::GridDim(Dim::from_name(dim)?)),
        ["to_generic", space] => Op::ToGeneric(Space::from_name(space)?),
        ["from_generic", space] => Op::FromGeneric(Space::from_name(space)?),
        ["in_space", space] => Op::InSpace(Space::from_name(space)?),
        ["load", ref rest @ ..] => Op::Load(access(rest)?),
        ["store", ref rest @ ..] => Op::Store(access(rest)?),
        ["atomic", op, ref rest @ ..] => Op::Atomic(AtomicOp::from_name(op)?, access(rest)?),
        ["fence", order, scope] => Op::Fence(Order::from_name(order)?, Scope::from_name(scope)?),
        ["warp", op] => Op::Warp(WarpOp::from_name(op)?),
        ["matrix", op] => Op::Matrix(MatrixOp::from_name(op)?),
        ["barrier", op] => Op::Barrier(BarrierOp::from_name(op)?),
        _ => return None,
    })
}

fn access(parts: &[&str]) -> Option<Access> {
    let (space, modifiers) = parts.split_first()?;
    let mut access = Access::plain(Space::from_name(space)?);
    for modifier in modifiers {
        match Order::from_name(modifier) {
            Some(order) => access.order = order,
            None => access.scope = Scope::from_name(modifier)?,
        }
    }
    Some(access)
}
