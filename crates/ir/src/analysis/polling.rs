//! Finding loops in which a thread may wait for another one.
//!
//! A loop polls if leaving it depends on something that other threads write: a `volatile` or
//! atomic read. Two idioms make progress on their own and are left out: retrying a
//! compare-and-swap with the value that it returned, and probing a bounded series of addresses.

use rustc_hash::FxHashSet;

use super::{Def, Loop, Structure};
use crate::{AtomicOp, Block, Function, Inst, Op, Terminator, Value};

/// The headers of the polling loops of a function whose loops are canonical.
pub fn polling_loops(func: &Function, structure: &Structure) -> Vec<Block> {
    let loops = structure.loops.all().iter();
    loops.filter(|found| polls(func, structure, found)).map(|found| found.header).collect()
}

fn polls(func: &Function, structure: &Structure, of: &Loop) -> bool {
    let insts = || of.blocks.iter().flat_map(|&block| &func.blocks[block].insts);
    let reads: Vec<_> = insts().filter(|inst| observes_others(func, structure, of, inst)).collect();
    if reads.is_empty() {
        return false;
    }
    let observed =
        spread(func, structure, of, reads.iter().flat_map(|read| read.results.clone()).collect());
    let steered = |block: Block| matches!(func.blocks[block].term, Terminator::Branch(condition, _) if observed.contains(&condition));
    let any_steered = of.blocks.iter().any(|&block| steered(block));
    let is_bound = |from: Block| {
        !steered(from) && (!any_steered || structure.dom.dominates(from, of.latches[0]))
    };
    let exits = structure.loops.exits(func, of);
    let bounds = exits.iter().filter(|&&(from, _)| is_bound(from)).count();
    let moves_on =
        |read: &&Inst| structure.loops.contains(of.header, structure.defs.block(read.args[0]));
    bounds == 0 || (bounds < exits.len() && !reads.iter().all(moves_on))
}

fn observes_others(func: &Function, structure: &Structure, of: &Loop, inst: &Inst) -> bool {
    match inst.op {
        Op::Load(access) => access.is_strong(),
        Op::Atomic(AtomicOp::CompareExchange, _) => {
            // A retry expects what was seen before; a lock expects the same value each time.
            let innermost =
                structure.loops.innermost(structure.defs.block(inst.results[0])).unwrap_or(of);
            !is_carried(func, structure, innermost, inst.args[1], inst.results[0])
        }
        Op::Atomic(..) => true,
        _ => false,
    }
}

/// Whether `value` is a parameter of the loop's header that receives `from` on the way round.
fn is_carried(
    func: &Function,
    structure: &Structure,
    of: &Loop,
    value: Value,
    from: Value,
) -> bool {
    let back = &func.blocks[of.latches[0]].term.edges()[0];
    matches!(structure.defs.get(value), Def::Param(block, index) if block == of.header && back.args[index as usize] == from)
}

/// The values of the loop that depend on `observed`: by data, by a branch, or through memory that
/// other threads of the block write before a barrier.
fn spread(
    func: &Function,
    structure: &Structure,
    of: &Loop,
    mut observed: FxHashSet<Value>,
) -> FxHashSet<Value> {
    let blocks = || of.blocks.iter().map(|&block| (block, &func.blocks[block]));
    let stores = |inst: &Inst| matches!(inst.op, Op::Store(_));
    let (mut branched, mut stored) = (false, false);
    loop {
        let before = (observed.len(), branched, stored);
        for (block, data) in blocks() {
            for (index, &param) in data.params.iter().enumerate() {
                let mut edges = structure.cfg.edges_into(func, block);
                if (branched && block != of.header)
                    || edges.any(|(_, edge)| observed.contains(&edge.args[index]))
                {
                    observed.insert(param);
                }
            }
            for inst in &data.insts {
                let depends = inst.args.iter().any(|arg| observed.contains(arg));
                stored |= stores(inst) && (depends || branched);
                if depends || (stored && matches!(inst.op, Op::Load(_))) {
                    observed.extend(&inst.results);
                }
            }
            branched |= matches!(data.term, Terminator::Branch(condition, _) if observed.contains(&condition));
        }
        if before == (observed.len(), branched, stored) {
            return observed;
        }
    }
}
