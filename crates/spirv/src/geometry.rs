//! Makes the block's shape and the addresses of variables known, and numbers threads along one axis.
//!
//! Afterwards `BlockId` and `GridDim` are the workgroup's place in its dispatch, and the size of that.

use anywarp_ir::{Dim, Function, Kernel, Op, Special, WARP_SIZE};

use crate::code::{Code, Val, rewrite};
use crate::shader::Field;

/// The thread's place along one axis of a block of this shape.
pub fn coordinate(code: &Code, block: [u32; 3], dim: Dim) -> Val<'_> {
    code.thread() / block[..dim as usize].iter().product::<u32>() % block[dim as usize]
}

pub fn apply(func: &mut Function, kernel: &Kernel, block: [u32; 3]) {
    rewrite(func, |code, inst, _| {
        Some(vec![match inst.op {
            Op::Special(Special::ThreadId(dim)) => coordinate(code, block, dim),
            Op::Special(Special::BlockDim(dim)) => code.word(block[dim as usize]),
            Op::Special(special @ Special::BlockId(dim)) => {
                code.special(special) + code.field(Field::FirstBlock(dim as usize))
            }
            Op::Special(Special::GridDim(dim)) => code.field(Field::Grid(dim as usize)),
            Op::Special(Special::LaneId) => code.thread() % WARP_SIZE,
            Op::Special(Special::DynamicSharedBytes) => code.field(Field::DynamicSharedBytes),
            Op::Special(Special::GridWorkspace) => code.field(Field::GridWorkspace),
            Op::GlobalAddr(variable) => code.field(Field::Variable(variable)),
            Op::SharedAddr(index) => code.word(kernel.shared[index as usize].offset),
            _ => return None,
        }])
    });
}
