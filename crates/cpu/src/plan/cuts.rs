//! Choosing where a thread hands over to the other threads of its block.
//!
//! A *cut* is a block at which threads stop. The code between cuts is a *region*, run as a loop
//! over the block's threads. Cuts follow barriers, warp operations that need a
//! [rendezvous], and iterations of [polling] and
//! [interchanged](super::interchange) loops. Further cuts, at which nobody waits, give each region
//! one entry and no part of a cut loop's cycle, so no code is copied.
//!
//! The scheduler always runs the first cut in [`Structure`] order that it may. Threads therefore
//! meet again just as under masks, and what is uniform in the block is stored once. That fails
//! after a point where some threads wait while others pass them; such blocks are *unsettled*.

use anywarp_ir::analysis::{
    Bounds, Def, Defs, Group, Influence, Ranges, Shapes, Structure, ends_in_barrier, flood,
    polling, rendezvous,
};
use anywarp_ir::{
    BarrierOp, Block, Function, Inst, Op, Order, Terminator, Value, WARP_SIZE, WarpOp, passes,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

/// What threads wait for at a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Nothing but their turn.
    Turn,
    /// Until no other thread of the block can go on.
    Yield,
    /// For all threads that have not exited, which come to this same cut.
    Block(BarrierOp),
    /// For those that the barrier's operands name, wherever they are.
    Barrier(BarrierOp),
    /// For the members of a warp operation.
    Warp(WarpOp),
}

/// The cuts of a function. A cut that follows a barrier or warp operation has one predecessor,
/// which ends in that instruction.
pub struct Cuts {
    /// The function's analyses.
    pub structure: Structure,
    /// The wait at each cut; the entry is one.
    pub waits: SecondaryMap<Block, Option<Wait>>,
    /// Whether all threads of a block run each basic block at once, if any does.
    pub complete: SecondaryMap<Block, bool>,
    /// The shapes within a whole block.
    pub shapes: Shapes,
}

/// Whether `inst` is a barrier for some of a block's warps.
pub fn is_partial_barrier(func: &Function, defs: &Defs, inst: &Inst) -> bool {
    matches!(inst.op, Op::Barrier(_))
        && (defs.constant(func, inst.args[0]).is_none()
            || defs.constant(func, inst.args[1]) != Some(0))
}

/// Whether another thread may change what `inst` gives.
fn reads_mutable(inst: &Inst) -> bool {
    inst.op == Op::Clock || matches!(inst.op, Op::Load(access) if access.order != Order::Invariant)
}

struct Cutter<'f> {
    func: &'f mut Function,
    bounds: Bounds,
    waits: SecondaryMap<Block, Option<Wait>>,
}

impl Cuts {
    /// Cuts a function whose loops are canonical and closed.
    pub fn new(func: &mut Function, bounds: Bounds, interchanged: &[Block]) -> Self {
        let mut cutter = Cutter { func, bounds, waits: SecondaryMap::new() };
        cutter.waits[cutter.func.entry()] = Some(Wait::Turn);
        cutter.cut_at_barriers();
        cutter.cut_polls_and_meetings();
        interchanged.iter().for_each(|&header| cutter.waits[header] = Some(Wait::Turn));
        let mut cuts = cutter.settle();
        if cutter.isolate_steering_reads(&cuts) {
            cuts = cutter.settle();
        }
        // Loops stay closed only where threads leave them at different times.
        passes::remove_trivial_params(func, |block, _| !cuts.shapes.divergence.is_join(block));
        cuts.structure.defs = Defs::new(func);
        cuts
    }
}

impl Cutter<'_> {
    fn cut_before(&mut self, block: Block, index: usize, wait: Wait) {
        let cut = self.func.split_block(block, index);
        self.waits[cut] = Some(wait);
    }

    fn shapes(&self, structure: &Structure, group: Group) -> Shapes {
        let ranges = Ranges::new(self.func, &structure.cfg, &structure.defs, self.bounds, &[]);
        Shapes::new(self.func, structure, &ranges, group)
    }

    fn cut_at_barriers(&mut self) {
        for block in self.func.blocks.keys() {
            for index in (0..self.func.blocks[block].insts.len()).rev() {
                if let Op::Barrier(op) = self.func.blocks[block].insts[index].op {
                    self.cut_before(block, index + 1, Wait::Block(op));
                }
            }
        }
    }

    fn cut_polls_and_meetings(&mut self) {
        let structure = Structure::new(self.func);
        let polling = polling::polling_loops(self.func, &structure);
        let mut meetings = Vec::new();
        if self.func.insts().any(|inst| matches!(inst.op, Op::Warp(_))) {
            let varies = |value| {
                structure
                    .defs
                    .inst(self.func, value)
                    .and_then(|inst| inst.op.access())
                    .is_some_and(|access| access.is_strong())
            };
            let warp = self.shapes(
                &structure,
                Group { width: Some(WARP_SIZE), within: None, inexact: false, varies: &varies },
            );
            meetings = rendezvous::find(self.func, &structure, &warp, &polling);
        }
        for latch in
            polling.iter().filter_map(|&header| Some(structure.loops.headed_by(header)?.latches[0]))
        {
            self.cut_before(latch, self.func.blocks[latch].insts.len(), Wait::Yield);
        }
        for (block, index) in meetings.into_iter().rev() {
            if let Op::Warp(op) = self.func.blocks[block].insts[index].op {
                self.cut_before(block, index + 1, Wait::Warp(op));
            }
        }
    }

    /// Adds the cuts that the others make necessary, and finds what is uniform and complete.
    fn settle(&mut self) -> Cuts {
        let structure = Structure::new(self.func);
        self.give_regions_one_entry(&structure);
        let func = &*self.func;
        let cuts_where = |test: fn(Wait) -> bool| -> Vec<Block> {
            structure
                .order()
                .iter()
                .copied()
                .filter(|&block| self.waits[block].is_some_and(test))
                .collect()
        };
        let overtaken = cuts_where(|wait| matches!(wait, Wait::Yield | Wait::Warp(_)));
        let mut unsettled = flood(func, &overtaken, |block| !ends_in_barrier(func, block));
        let mut shapes = self.block_shapes(&structure, &unsettled);

        let (disorder, early) = barrier_hazards(func, &structure, &shapes);
        let disordered = flood(func, &disorder, |_| true);
        let mut waits = self.waits.clone();
        if !disordered.is_empty() {
            for &block in &disordered {
                if let Some(Wait::Block(op)) = waits[block] {
                    waits[block] = Some(Wait::Barrier(op));
                }
            }
            unsettled.extend(disordered);
            shapes = self.block_shapes(&structure, &unsettled);
        }
        let mut complete = shapes.divergence.complete_blocks(&structure);
        unsettled
            .into_iter()
            .chain(flood(func, &early, |_| true))
            .for_each(|block| complete[block] = false);
        Cuts { structure, waits, complete, shapes }
    }

    fn give_regions_one_entry(&mut self, structure: &Structure) {
        let Structure { loops, cfg, .. } = structure;
        let mut turns = Vec::new();
        for found in loops
            .all()
            .iter()
            .filter(|found| found.blocks.iter().any(|&block| self.waits[block].is_some()))
        {
            turns.push(found.header);
            let exits = loops.exits(self.func, found).into_iter().map(|(_, target)| target);
            turns.extend(exits.filter(|&exit| {
                self.func.blocks[exit].term != Terminator::Exit
                    || !self.func.blocks[exit].insts.is_empty()
            }));
        }
        turns
            .into_iter()
            .for_each(|block| self.waits[block] = self.waits[block].or(Some(Wait::Turn)));

        let mut region = SecondaryMap::<Block, Option<Block>>::new();
        for &block in structure.order() {
            let mut sources = cfg.preds(block).iter().filter_map(|&pred| region[pred]);
            let only = sources.next().filter(|&first| sources.all(|other| other == first));
            if only.is_none() {
                self.waits[block].get_or_insert(Wait::Turn);
            }
            region[block] = only.filter(|_| self.waits[block].is_none()).or(Some(block));
        }
    }

    fn block_shapes(&self, structure: &Structure, unsettled: &FxHashSet<Block>) -> Shapes {
        let varies = |value| {
            let block = structure.defs.block(value);
            let Some(inst) = structure.defs.inst(self.func, value) else {
                return unsettled.contains(&block);
            };
            // A read in a loop that each thread runs by itself cannot be made once for all.
            let repeated = structure
                .loops
                .innermost(block)
                .is_some_and(|around| self.waits[around.header].is_none());
            match inst.op {
                Op::Barrier(_) => self.func.successors(block).any(|cut| unsettled.contains(&cut)),
                _ => reads_mutable(inst) && (repeated || unsettled.contains(&block)),
            }
        };
        self.shapes(structure, Group { width: None, within: None, inexact: false, varies: &varies })
    }

    /// Gives a region of its own to each read that decides for the whole block which cut comes
    /// next. It then happens once, so threads agree even while another block writes the location.
    fn isolate_steering_reads(&mut self, cuts: &Cuts) -> bool {
        let (func, structure) = (&*self.func, &cuts.structure);
        if cuts.waits.values().flatten().count() == 1 {
            return false;
        }
        let mut work = Vec::new();
        for &block in structure.order().iter().filter(|&&block| cuts.complete[block]) {
            if let Terminator::Branch(condition, _) = func.blocks[block].term
                && cuts.shapes.is_uniform(condition)
            {
                let Influence { area, loops, .. } = Influence::of(func, structure, block);
                work.extend(
                    area.iter()
                        .chain(&loops)
                        .any(|&block| cuts.waits[block].is_some())
                        .then_some(condition),
                );
            }
        }
        let (mut seen, mut reads) = (FxHashSet::<Value>::default(), Vec::new());
        while let Some(value) = work.pop() {
            match structure.defs.get(value) {
                _ if !seen.insert(value) => {}
                Def::Param(block, index) => {
                    work.extend(
                        structure
                            .cfg
                            .edges_into(func, block)
                            .map(|(_, edge)| edge.args[index as usize]),
                    );
                    // Which edge brings the value is decided above the block's dominator.
                    let decider =
                        structure.dom.parent(block).map(|parent| &func.blocks[parent].term);
                    if let Some(&Terminator::Branch(condition, _)) = decider {
                        work.extend(cuts.shapes.is_uniform(condition).then_some(condition));
                    }
                }
                Def::Inst(block, index) => {
                    let inst = &func.blocks[block].insts[index as usize];
                    if reads_mutable(inst) && cuts.complete[block] {
                        reads.push((block, index as usize));
                    }
                    work.extend(inst.args.iter().filter(|&&arg| cuts.shapes.is_uniform(arg)));
                }
            }
        }
        reads.sort_unstable();
        reads.dedup();
        for &(block, index) in reads.iter().rev() {
            self.cut_before(block, index + 1, Wait::Turn);
            if index > 0 || self.waits[block].is_none() {
                self.cut_before(block, index, Wait::Turn);
            }
        }
        !reads.is_empty()
    }
}

/// The blocks from which on threads may wait at different barriers, and those that threads enter
/// on their way out while others wait at a barrier.
fn barrier_hazards(
    func: &Function,
    structure: &Structure,
    shapes: &Shapes,
) -> (Vec<Block>, Vec<Block>) {
    let barriers: Vec<_> =
        structure.order().iter().copied().filter(|&block| ends_in_barrier(func, block)).collect();
    let (mut leads_to_barrier, mut work) = (FxHashSet::default(), barriers.clone());
    while let Some(block) = work.pop() {
        if leads_to_barrier.insert(block) {
            work.extend(structure.cfg.preds(block));
        }
    }
    let is_partial = |block: &Block| {
        func.blocks[*block]
            .insts
            .last()
            .is_some_and(|last| is_partial_barrier(func, &structure.defs, last))
    };
    let mut disorder: Vec<_> = barriers
        .iter()
        .filter(|block| is_partial(block))
        .flat_map(|&block| func.successors(block))
        .collect();
    let mut early = Vec::new();
    for &branch in structure.order().iter().filter(|&block| leads_to_barrier.contains(block)) {
        if !shapes.divergence.is_divergent(branch) {
            continue;
        }
        let Influence { area, loops, .. } = Influence::of(func, structure, branch);
        let repeated = loops
            .iter()
            .filter_map(|&header| structure.loops.headed_by(header))
            .flat_map(|found| &found.blocks);
        if area.iter().chain(repeated).any(|&block| ends_in_barrier(func, block)) {
            match func.successors(branch).find(|side| !leads_to_barrier.contains(side)) {
                Some(side) => early.push(side),
                None => disorder.extend(func.successors(branch)),
            }
        }
    }
    (disorder, early)
}
