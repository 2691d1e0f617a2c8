//! Choosing loops to run outside the loop over threads.
//!
//! A loop that is coalesced for a GPU makes one thread jump through memory while its neighbours
//! fill the gaps. If all threads take each iteration in turn, memory streams instead. The price is
//! that values carried by the loop live in memory, so only light loops qualify.

use anywarp_ir::analysis::{Induction, Loop, Shape, Shapes, Structure};
use anywarp_ir::{Block, Function, Inst, Op, Space, Special, Value};

/// Up to this many bytes from one iteration to the next, caches and prefetchers cope.
const NEAR: u64 = 2048;
/// How many instructions for each streamed access still leave a loop bound by memory.
const LIGHT: usize = 40;

/// Whether `value` is computed, in a few pure steps, from something that satisfies `test`.
fn derives_from(
    func: &Function,
    structure: &Structure,
    value: Value,
    test: &dyn Fn(Value) -> bool,
) -> bool {
    let (mut work, mut budget) = (vec![value], 64);
    while let Some(value) = work.pop().filter(|_| budget > 0) {
        if test(value) {
            return true;
        }
        budget -= 1;
        let inst = structure.defs.inst(func, value).filter(|inst| inst.op.is_pure());
        work.extend(inst.into_iter().flat_map(|inst| &inst.args));
    }
    false
}

/// Whether a counter of the loop advances by a multiple of the grid's size.
pub fn strides_by_grid(func: &Function, structure: &Structure, of: &Loop) -> bool {
    let is_grid = |value| {
        structure
            .defs
            .inst(func, value)
            .is_some_and(|inst| matches!(inst.op, Op::Special(Special::GridDim(_))))
    };
    Induction::find(func, structure, of)
        .iter()
        .any(|counter| derives_from(func, structure, counter.step, &is_grid))
}

/// Whether a loop carries nothing but counters, and has only a few instructions for each access.
pub fn only_moves_data(func: &Function, structure: &Structure, of: &Loop) -> bool {
    let insts = || of.blocks.iter().flat_map(|&block| &func.blocks[block].insts);
    let moves = |inst: &&Inst| matches!(inst.op, Op::Load(access) | Op::Store(access) if access.space == Space::Global);
    func.blocks[of.header].params.len() == Induction::find(func, structure, of).len()
        && insts().count() <= LIGHT / 5 * insts().filter(moves).count()
}

/// The headers of the loops to interchange. `span` has the shapes in a run of threads that is too
/// long for one gang, so an access that is contiguous there is shared by none of them.
pub fn choose(func: &Function, structure: &Structure, span: &Shapes) -> Vec<Block> {
    let worthwhile = |of: &&Loop| {
        let is_far = |counter: &Induction| {
            let step = structure.defs.constant(func, counter.step);
            step.is_none_or(|step| func.values[counter.step].signed(step).unsigned_abs() > NEAR)
        };
        let counters = Induction::find(func, structure, of);
        let far: Vec<_> = counters
            .iter()
            .filter(|counter| is_far(counter))
            .map(|counter| counter.param)
            .collect();
        let insts = || of.blocks.iter().flat_map(|&block| &func.blocks[block].insts);
        let streams = insts().filter(|inst| {
            let in_memory = inst.op.access().is_some_and(|access| matches!(access.space, Space::Global | Space::Generic));
            in_memory
                && matches!(span.get(inst.args[0]), Shape::Affine(affine) if affine.stride.unsigned_abs() <= 32)
                && derives_from(func, structure, inst.args[0], &|value| far.contains(&value))
        });
        let streams = streams.count();
        let carried = func.blocks[of.header].params.len() - counters.len();
        let prints = insts().any(|inst| super::lock_step::is_observable(&inst.op));
        structure.loops.is_leaf(of)
            && !prints
            && insts().count() <= LIGHT * streams
            && carried <= 2 * streams + 1
    };
    structure.loops.all().iter().filter(worthwhile).map(|found| found.header).collect()
}
