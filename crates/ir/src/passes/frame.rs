//! Laying out local memory.

use crate::{Function, Local, Op};

/// Puts all locals of `func` in one frame, and makes their addresses constants.
pub fn merge_locals(func: &mut Function) {
    let (mut offsets, mut frame) = (Vec::new(), Local { name: "frame".into(), size: 0, align: 1 });
    for local in &func.locals {
        offsets.push(frame.size.next_multiple_of(local.align));
        frame.size = frame.size.next_multiple_of(local.align) + local.size;
        frame.align = frame.align.max(local.align);
    }
    for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
        if let Op::LocalAddr(local) = inst.op {
            inst.op = Op::Const(offsets[local as usize].into());
        }
    }
    func.locals = vec![frame];
}
