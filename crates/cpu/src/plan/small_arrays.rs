//! Indexing small local arrays without gathers.
//!
//! One element of all lanes' arrays is a vector. Where lanes want different elements of a short
//! array, it is cheaper to visit every element, and have each lane pick its own, than to gather.

use anywarp_ir::analysis::{Ranges, Shapes, Structure};
use anywarp_ir::{Builder, CompareOp, Function, Inst, Op, Space, Type};

use super::guesses::Guesses;

/// The most elements that a function's accesses may visit in all.
const BUDGET: usize = 300;

/// Rewrites the accesses that vary within a `vector` of `lanes`, and can reach only a few elements.
pub fn visit_elements(
    func: &mut Function,
    structure: &Structure,
    ranges: &Ranges,
    vector: &Shapes,
    guesses: &Guesses,
    lanes: u32,
) {
    let frame = i128::from(func.locals[0].size);
    let mut budget = BUDGET;
    for block in func.blocks.keys() {
        let insts = std::mem::take(&mut func.blocks[block].insts);
        let in_loop = structure.loops.innermost(block).is_some();
        for inst in insts {
            // A loop's counter is the same in all lanes that are still in it.
            let may_agree = || in_loop && guesses.of_access(func, &inst).is_some();
            let element = element_type(func, &inst)
                .filter(|_| !vector.is_uniform(inst.args[0]) && !may_agree());
            let offsets = element.map(|ty| {
                let ((low, high), bytes) = (ranges.get(inst.args[0]).signed(), ty.bytes() as usize);
                let first = (low.max(0) as u64).next_multiple_of(bytes as u64);
                let end = (high + 1).min(frame - bytes as i128 + 1).max(0) as u64;
                (first..end).step_by(bytes).take(2 * lanes as usize + 1).collect::<Vec<_>>()
            });
            match element.zip(offsets) {
                Some((ty, offsets))
                    if (2..=budget.min(2 * lanes as usize)).contains(&offsets.len()) =>
                {
                    budget -= offsets.len();
                    visit(&mut Builder::new(func, block), &inst, ty, &offsets);
                }
                _ => func.blocks[block].insts.push(inst),
            }
        }
    }
}

/// The type of the one local element that `inst` loads or stores.
fn element_type(func: &Function, inst: &Inst) -> Option<Type> {
    match (&inst.op, &inst.args[..], &inst.results[..]) {
        (Op::Load(access), [_], &[element]) | (Op::Store(access), &[_, element], []) => {
            (access.space == Space::Local).then(|| func.values[element])
        }
        _ => None,
    }
}

fn visit(builder: &mut Builder, inst: &Inst, ty: Type, offsets: &[u64]) {
    let Some(access) = inst.op.access() else { return };
    builder.loc = inst.loc;
    let mut picked = None;
    for &offset in offsets {
        let address = builder.constant(Type::B32, offset);
        let is_here = builder.compare(CompareOp::Eq, inst.args[0], address);
        let old = builder.value(Op::Load(access), &[address], ty);
        if let Some(&new) = inst.args.get(1) {
            let merged = builder.select(is_here, new, old);
            builder.inst(Op::Store(access), &[address, merged], &[]);
        } else {
            picked = Some(picked.map_or(old, |other| builder.select(is_here, old, other)));
        }
    }
    if let (Some(&result), Some(last)) =
        (inst.results.first(), builder.func.blocks[builder.block].insts.last_mut())
    {
        last.results[0] = result;
    }
}
