//! Which barriers must order global memory. The others order only shared memory, which costs less.

use anywarp_ir::analysis::{Cfg, Defs, Liveness, flood};
use anywarp_ir::{Block, Function, Inst, Op, Order, Space, Value, WarpOp};
use rustc_hash::FxHashSet;

use crate::code::dependents;

/// Instructions, by block and index.
pub type Sites = FxHashSet<(Block, usize)>;

fn is_in(space: Space, inst: &Inst) -> bool {
    inst.op.access().is_some_and(|access| access.space == space)
}

/// Whether it writes global memory, or reads other threads' writes.
fn communicates(inst: &Inst) -> bool {
    inst.op.has_effect() && is_in(Space::Global, inst)
}

fn is_barrier(inst: &Inst) -> bool {
    matches!(inst.op, Op::Barrier(_) | Op::Warp(WarpOp::Sync))
}

/// Those that may follow a write, and those that may lie between an unfinished read and a write.
pub fn global(func: &Function) -> Sites {
    let mut found = Sites::default();
    if func.insts().any(is_barrier) {
        after_writes(func, &mut found);
        after_reads(func, &mut found);
    }
    found
}

fn writers(func: &Function) -> impl Iterator<Item = Block> {
    func.blocks.keys().filter(|&block| func.blocks[block].insts.iter().any(communicates))
}

fn after_writes(func: &Function, found: &mut Sites) {
    let next: Vec<_> = writers(func).flat_map(|block| func.successors(block)).collect();
    let later = flood(func, &next, |_| true);
    for (block, data) in &func.blocks {
        let mut follows = later.contains(&block);
        for (index, inst) in data.insts.iter().enumerate() {
            follows |= communicates(inst);
            if follows && is_barrier(inst) {
                found.insert((block, index));
            }
        }
    }
}

/// The values that are computed from global memory which the kernel may write. A driver is free to
/// put off the read until one of them is needed.
fn unfinished_reads(func: &Function) -> FxHashSet<Value> {
    let is_plain = |inst: &&Inst| matches!(inst.op, Op::Load(it) if it.order == Order::Plain);
    let reads = func.insts().filter(|inst| is_in(Space::Global, inst)).filter(is_plain);
    dependents(func, reads.flat_map(|inst| inst.results.iter().copied()), |inst| inst.op.is_pure())
}

fn after_reads(func: &Function, found: &mut Sites) {
    let unfinished = unfinished_reads(func);
    let is_unfinished = |value: &Value| unfinished.contains(value);
    // Local memory may be registers too.
    let is_kept = |inst: &Inst| is_in(Space::Local, inst) && inst.args.iter().any(is_unfinished);
    let (is_any_kept, cfg) = (func.insts().any(is_kept), Cfg::new(func));
    let liveness = Liveness::new(func, &cfg, &Defs::new(func));

    let (mut before_write, mut work) = (FxHashSet::default(), writers(func).collect::<Vec<_>>());
    while let Some(block) = work.pop() {
        work.extend(cfg.preds(block).iter().filter(|&&earlier| before_write.insert(earlier)));
    }
    for (block, data) in func.blocks.iter().filter(|it| it.1.insts.iter().any(is_barrier)) {
        let later = func.successors(block).flat_map(|next| liveness.at(next)).copied();
        let mut live: FxHashSet<_> = later.chain(data.term.uses()).filter(is_unfinished).collect();
        let mut writes = before_write.contains(&block);
        for (index, inst) in data.insts.iter().enumerate().rev() {
            for result in &inst.results {
                live.remove(result);
            }
            if is_barrier(inst) && writes && (is_any_kept || !live.is_empty()) {
                found.insert((block, index));
            }
            live.extend(inst.args.iter().copied().filter(is_unfinished));
            writes |= communicates(inst);
        }
    }
}

#[cfg(test)]
mod tests {
    use anywarp_ir::Kernel;

    fn count(before: &str, after: &str) -> usize {
        let text = format!(
            "param offset 0 size 8\nkernel fn0 \"k\" {{\np: b64 = load.param 0\n\
             v: b32 = load.global p\nw = add v, 1\n{before}\nbarrier.sync 0, 0\njump next\n\
             next:\n{after}\nexit\n}}"
        );
        super::global(text.parse::<Kernel>().unwrap().body()).len()
    }

    #[test]
    fn a_barrier_orders_global_memory_if_an_access_could_cross_it() {
        assert_eq!(count("store.global p, w", ""), 1);
        assert_eq!(count("", "store.global p, w"), 1);
        assert_eq!(count("", "store.shared 0, w"), 0);
        assert_eq!(count("store.shared 0, w", "x: b32 = load.shared 4\nstore.global p, x"), 0);
    }
}
