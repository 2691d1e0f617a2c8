//! Turns the IR's memory into what Vulkan has.

pub mod arguments;
pub mod atomics;
pub mod checks;
pub mod elements;
pub mod spaces;

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Access, Function, Inst, Op, Space, Type};

use crate::code::{Code, Val, rewrite};
use crate::shader::Field;

/// The memory of a block, which passes add to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub shared_bytes: u32,
    /// For each thread.
    pub local_bytes: u32,
    /// The part of local memory that may be reached by computed addresses. Each word beyond it
    /// becomes a variable.
    pub indexed_bytes: u32,
    pub scratch_bytes: u64,
}

impl Layout {
    pub fn add_shared(&mut self, bytes: u32) -> u32 {
        let start = self.shared_bytes.next_multiple_of(16);
        self.shared_bytes = start + bytes;
        start
    }

    pub fn add_local(&mut self, ty: Type) -> u32 {
        let bytes = ty.bytes().max(4);
        let start = self.local_bytes.next_multiple_of(bytes);
        self.local_bytes = start + bytes;
        start
    }

    pub fn add_scratch(&mut self, bytes: u64) -> u64 {
        let start = self.scratch_bytes;
        self.scratch_bytes += bytes.next_multiple_of(16);
        start
    }
}

/// The address of `offset` in the block's scratch memory.
pub fn scratch(code: &Code, offset: u64) -> Val<'_> {
    let stride = code.field(Field::ScratchStride);
    code.field(Field::Scratch) + stride * code.workgroup() + offset
}

/// Writes the access `inst`, whose operands are `args`, with another space and address.
pub fn redirect<'c>(inst: &Inst, args: &[Val<'c>], space: Space, address: Val<'c>) -> Vec<Val<'c>> {
    let mut op = inst.op.clone();
    if let Op::Load(access) | Op::Store(access) | Op::Atomic(_, access) = &mut op {
        access.space = space;
    }
    address.code.inst(op, &[&[address], &args[1..]].concat(), &address.code.result_types(inst))
}

pub fn space_of(inst: &Inst) -> Option<Space> {
    inst.op.access().map(|access| access.space)
}

/// Keeps shared memory in scratch memory.
pub fn move_shared(func: &mut Function, layout: &mut Layout) {
    /// Hardware forgives reads a little past the end.
    const PADDING: u64 = 1024;
    let bytes = std::mem::take(&mut layout.shared_bytes);
    let start = layout.add_scratch(u64::from(bytes) + PADDING);
    rewrite(func, |code, inst, args| {
        (space_of(inst)? == Space::Shared).then(|| {
            let address = scratch(code, start) + args[0].extend(Type::B64, true);
            redirect(inst, args, Space::Global, address)
        })
    });
}

/// Keeps the indexed part of local memory, which is accessed in words, in scratch memory. The same
/// word of all `invocations` lies side by side.
pub fn move_local(func: &mut Function, layout: &mut Layout, invocations: u32) {
    let (original, defs, indexed) = (func.clone(), Defs::new(func), layout.indexed_bytes);
    let start = layout.add_scratch(u64::from(indexed) * u64::from(invocations));
    rewrite(func, |code, inst, args| {
        space_of(inst).filter(|&space| space == Space::Local)?;
        let is_slot = defs.constant(&original, inst.args[0]).is_some_and(|it| it >= indexed.into());
        (!is_slot).then(|| {
            let offset = args[0].umin(indexed - 4) * invocations + code.thread() * 4;
            redirect(inst, args, Space::Global, scratch(code, start) + offset)
        })
    });
}

/// Turns pointers into buffer device addresses.
pub fn offset_addresses(func: &mut Function, offset: u64) {
    rewrite(func, |_, inst, args| {
        let Access { space, .. } = inst.op.access()?;
        (space.address_type() == Type::B64).then(|| redirect(inst, args, space, args[0] + offset))
    });
}
