//! Speeding up a thread that walks along an array by itself, as over a row of a sparse matrix.
//!
//! A 32-bit index must be widened in every iteration, since PTX does not say that it cannot wrap.
//! But two successive accesses on different sides of a wrap would be over 4 GiB apart, so while no
//! allocation is that large a pointer can advance instead. The next threads usually go on where
//! this one ends, so memory further along is asked for too.

use anywarp_ir::analysis::{Induction, Loop, Structure};
use anywarp_ir::{BinaryOp, Builder, ConvertOp, Function, Inst, Op, Space, Type, Value};

/// How many bytes ahead to prefetch.
const AHEAD: u64 = 2048;

/// The address `base + (extend(offset + counter) << shift)`.
struct Walk {
    base: Value,
    extend: ConvertOp,
    offset: Option<Value>,
    start: Value,
    shift: u64,
    /// The bytes from one iteration to the next.
    stride: u64,
}

/// Gives each walk in the canonical loops of `func` a pointer; false if there is none.
pub fn advance_pointers(func: &mut Function) -> bool {
    let structure = Structure::new(func);
    let mut walks = Vec::new();
    for of in structure.loops.all().iter().filter(|found| structure.loops.is_leaf(found)) {
        let counters = Induction::find(func, &structure, of);
        for &block in
            of.blocks.iter().filter(|&&block| structure.dom.dominates(block, of.latches[0]))
        {
            for (index, inst) in func.blocks[block].insts.iter().enumerate() {
                let walk = find(func, &structure, of, &counters, inst);
                walks.extend(walk.map(|walk| (of, block, index, walk)));
            }
        }
    }
    for &(of, block, index, ref walk) in &walks {
        let (preheader, latch) = (structure.cfg.preds(of.header)[0], of.latches[0]);
        let mut builder = Builder::new(func, preheader);
        let first = walk
            .offset
            .map_or(walk.start, |offset| builder.binary(BinaryOp::Add, offset, walk.start));
        let first = builder.convert(walk.extend, first, Type::B64);
        let bytes = builder.binary_imm(BinaryOp::Shl, first, walk.shift);
        let first = builder.binary(BinaryOp::Add, walk.base, bytes);
        let later = builder.binary_imm(BinaryOp::Add, first, AHEAD);
        builder.inst(Op::Prefetch, &[later], &[]);
        let pointer = func.add_param(of.header, Type::B64);
        let next = Builder::new(func, latch).binary_imm(BinaryOp::Add, pointer, walk.stride);
        func.blocks[preheader].term.edges_mut()[0].args.push(first);
        func.blocks[latch].term.edges_mut()[0].args.push(next);
        func.blocks[block].insts[index].args[0] = pointer;
    }
    !walks.is_empty()
}

fn find(
    func: &Function,
    structure: &Structure,
    of: &Loop,
    counters: &[Induction],
    inst: &Inst,
) -> Option<Walk> {
    let Structure { defs, loops, .. } = structure;
    let is_fixed = |value| !loops.contains(of.header, defs.block(value));
    let operands = |value, op| {
        defs.inst(func, value)
            .filter(|inst| inst.op == Op::Binary(op))
            .map(|inst| [inst.args[0], inst.args[1]])
    };
    let fixed_plus = |value| {
        let [a, b] = operands(value, BinaryOp::Add)?;
        [(a, b), (b, a)].into_iter().find(|&(fixed, _)| is_fixed(fixed))
    };
    inst.op.access().filter(|access| access.space == Space::Global)?;
    let (base, bytes) = fixed_plus(inst.args[0])?;
    let [wide, shift] = operands(bytes, BinaryOp::Shl)?;
    let shift = defs.constant(func, shift).filter(|shift| (1..=4).contains(shift))?;
    let widening = defs.inst(func, wide)?;
    let Op::Convert(extend @ (ConvertOp::SignExtend | ConvertOp::ZeroExtend)) = widening.op else {
        return None;
    };
    let index = Some(widening.args[0]).filter(|&index| func.values[index] == Type::B32)?;
    let (offset, counter) =
        fixed_plus(index).map_or((None, index), |(offset, rest)| (Some(offset), rest));
    let counter = counters.iter().find(|found| found.param == counter)?;
    let step = defs.constant(func, counter.step).filter(|step| (1..=16).contains(step))?;
    Some(Walk { base, extend, offset, start: counter.start, shift, stride: step << shift })
}
