//! Laying out local memory.

use crate::{FrameLayout, Function, Local, Op};

/// Puts all locals of `func` in one frame, and makes their addresses constants.
pub fn merge_locals(func: &mut Function) {
    let FrameLayout { offsets, bytes, align } = FrameLayout::of(func);
    for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
        if let Op::LocalAddr(local) = inst.op {
            inst.op = Op::Const(offsets[local as usize].into());
        }
    }
    func.locals = vec![Local { name: "frame".into(), size: bytes, align }];
}
