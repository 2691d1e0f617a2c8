//! Control flow under masks.
//!
//! Blocks are written in the order of their [`Structure`](anywarp_ir::analysis::Structure). An
//! edge records its lanes and arguments in the variables of its target, which runs later if any
//! lane arrived. Branches on which the gang agrees stay branches.

use std::mem::offset_of;

use anywarp_ir::analysis::{Loop, Shape};
use anywarp_ir::{Block, BlockData, Edge, Op, Terminator, Type, Value};

use super::Emitter;
use super::llvm::{Label, Ty, Var};
use super::masks::Mask;
use super::notes::Note;
use crate::exec::{Frame, Status};

/// A block of up to this many instructions runs without testing whether it has lanes.
const CHEAP: usize = 5;

/// What has arrived at a block.
#[derive(Clone)]
pub struct Arrival {
    lanes: Arrived,
    /// The variables of each parameter's pieces.
    params: Vec<Vec<Var>>,
    /// Whether an edge to it has been written.
    written: bool,
    /// For a loop's header, where an iteration starts with a mask, and where with all lanes.
    heads: [Label; 2],
}

#[derive(Clone)]
enum Arrived {
    /// All of the parent's lanes.
    Always,
    /// All of them or none.
    Flag(Var),
    /// These.
    Mask(Vec<Var>),
}

impl Emitter<'_> {
    /// Writes `block` and all that is nested in or after it.
    pub(super) fn emit_tree(&mut self, block: Block, entered: &Mask) {
        let structure = &self.gang.structure;
        structure.after(block).iter().for_each(|&exit| self.open(exit));
        match structure.loops.headed_by(block) {
            Some(found) => self.emit_loop(found, entered),
            None => self.emit_block(block, entered),
        }
        structure.after(block).iter().for_each(|&exit| self.enter(exit, entered));
    }

    /// A loop that lanes leave one by one is written twice if there is room: without masks for as
    /// long as all stay, and with them for the rest.
    fn emit_loop(&mut self, of: &Loop, entered: &Mask) {
        let thins = self.gang.whole().divergence.is_thinning(of.header);
        let parts = if thins { 0..self.gang.parts } else { 0..0 };
        let variables: Vec<_> =
            parts.map(|part| self.w.variable_with(&self.mask_part(entered, part))).collect();
        let (head, done) = (self.w.label(), self.w.label());
        let is_twice = thins
            && entered.is_full()
            && self.gang.structure.loops.is_leaf(of)
            && self.take_budget(&of.blocks);
        let heads = [head, if is_twice { self.w.label() } else { head }];
        self.arrivals.entry(of.header).and_modify(|arrival| {
            (arrival.heads, arrival.lanes) = (heads, Arrived::Mask(variables.clone()))
        });
        self.w.join(heads[1]);
        if is_twice {
            self.emit_block(of.header, entered);
            self.w.jump(done);
            self.w.start(head);
        }
        let mask = if thins { self.read_mask(&variables).occupied() } else { entered.clone() };
        self.emit_block(of.header, &mask);
        self.w.join(done);
    }

    /// Writes `block` and all that is nested in it.
    fn emit_block(&mut self, block: Block, mask: &Mask) {
        let (structure, data) = (&self.gang.structure, &self.func.blocks[block]);
        if block != self.func.entry() {
            self.take_params(block);
        }
        structure.inside(block).iter().for_each(|&child| self.open(child));
        data.insts.iter().for_each(|inst| self.emit_inst(block, inst, mask));

        let mut done = Vec::new();
        match &data.term {
            Terminator::Jump(edge) => self.emit_edge(block, edge, mask),
            Terminator::Branch(condition, edges)
                if self.gang.whole().divergence.is_divergent(block) =>
            {
                done.extend(self.emit_divergent(block, *condition, edges, mask));
            }
            Terminator::Branch(condition, edges) => {
                let condition = self.scalar(*condition, 0);
                self.either(&condition, |this, holds| {
                    let edge = &edges[usize::from(!holds)];
                    this.emit_edge(block, edge, mask);
                    if this.follows_only(block, edge.target) {
                        this.emit_tree(edge.target, mask);
                        done.push(edge.target);
                    }
                });
            }
            Terminator::Return(values) => self.emit_exit(values, mask),
            Terminator::Exit => {}
            &Terminator::Trap(trap) => {
                let status = self.frame_address(offset_of!(Frame, status));
                self.w.store(&Ty::I32.constant(Status::of_trap(trap)), &status);
                self.w.leave("ret void");
            }
        }
        for &child in structure.inside(block).iter().filter(|child| !done.contains(child)) {
            self.enter(child, mask);
        }
    }

    /// Whether `target` can be written right at its only edge, which comes from `block`.
    fn follows_only(&self, block: Block, target: Block) -> bool {
        let structure = &self.gang.structure;
        structure.cfg.preds(target).len() == 1 && structure.inside(block).contains(&target)
    }

    /// Splits the lanes at a branch. Where all are active and may well take the same side, that
    /// side is also written for this case, without masks; it is then returned as done.
    fn emit_divergent(
        &mut self,
        block: Block,
        condition: Value,
        edges: &[Edge; 2],
        mask: &Mask,
    ) -> Option<Block> {
        let structure = &self.gang.structure;
        let around = structure.loops.innermost(block);
        let leaves = around.is_some_and(|around| {
            edges.iter().any(|edge| !structure.loops.contains(around.header, edge.target))
        });
        self.loc = self.func.blocks[block].term_loc;
        if self.loc.line > 0 {
            self.note(if leaves { Note::MaskedLoop } else { Note::MaskedBranch });
        }
        let pattern = self.lane_pattern(condition, 1);
        let split = |this: &mut Self| {
            for (edge, wanted) in edges.iter().zip([true, false]) {
                let lanes = match &pattern {
                    Some(pattern) if mask.is_full() => {
                        this.constant_mask(|lane| pattern[lane as usize] == wanted.into())
                    }
                    _ => this.restrict(mask, condition, wanted),
                };
                this.emit_edge(block, edge, &lanes);
            }
        };

        let sides = [0, 1].into_iter().filter(|&side| self.follows_only(block, edges[side].target));
        let main = sides.max_by_key(|&side| {
            (
                self.repeats_region(edges[side].target),
                self.size_of(structure.subtree(edges[side].target)),
            )
        });
        let stays_whole = leaves && around.is_some_and(|around| matches!(self.arrivals[&around.header].heads, [masked, whole] if masked != whole));
        let main = main.filter(|&side| {
            mask.is_full()
                && pattern.is_none()
                && (stays_whole || self.take_copy(edges[side].target))
        });
        let Some((edge, wanted)) = main.map(|side| (&edges[side], side == 0)) else {
            split(self);
            return None;
        };
        let agree = self.surely(condition, wanted, 4).unwrap_or_else(|| {
            let lanes = self.restrict(mask, condition, wanted);
            self.all(&lanes)
        });
        self.either(&agree, |this, agree| {
            if agree {
                this.emit_edge(block, edge, mask);
                this.emit_tree(edge.target, mask);
            } else {
                split(this);
                this.enter_copied(edge.target, mask, false);
            }
        });
        Some(edge.target)
    }

    /// Makes the variables of `block`, with nothing arrived.
    fn open(&mut self, block: Block) {
        let lanes = if self.gang.whole().divergence.is_narrowed(block) {
            Arrived::Mask(
                (0..self.gang.parts)
                    .map(|_| self.w.variable_with(&self.mask_type().zero()))
                    .collect(),
            )
        } else if self.gang.structure.is_certain(block) {
            Arrived::Always
        } else {
            Arrived::Flag(self.w.variable_with(&Ty::I1.zero()))
        };
        let mut params = Vec::new();
        for &param in &self.func.blocks[block].params {
            let pieces = self.pieces(param);
            let ty = if self.is_flag_vector(param) {
                self.mask_type()
            } else {
                self.type_of(param).times(pieces[0].count)
            };
            params.push(pieces.iter().map(|_| self.w.variable_with(&ty.zero())).collect());
        }
        self.arrivals
            .insert(block, Arrival { lanes, params, written: false, heads: Default::default() });
    }

    fn is_flag_vector(&self, value: Value) -> bool {
        self.func.values[value] == Type::B1 && self.gang.spread(value).shape == Shape::Varying
    }

    fn take_params(&mut self, block: Block) {
        for (&param, variables) in
            self.func.blocks[block].params.iter().zip(self.arrivals[&block].params.clone())
        {
            let mut pieces: Vec<_> =
                variables.iter().map(|variable| self.w.get(variable)).collect();
            if self.is_flag_vector(param) {
                pieces = pieces.iter().map(|piece| self.narrow(piece)).collect();
            }
            self.define(param, pieces);
        }
    }

    fn read_mask(&mut self, variables: &[Var]) -> Mask {
        Mask::Some {
            parts: variables.iter().map(|variable| self.w.get(variable)).collect(),
            occupied: false,
        }
    }

    fn emit_edge(&mut self, from: Block, edge: &Edge, mask: &Mask) {
        let structure = &self.gang.structure;
        let arrival = self.arrivals[&edge.target].clone();
        self.arrivals.entry(edge.target).and_modify(|arrival| arrival.written = true);
        let goes_back = structure.position(edge.target) <= structure.position(from);
        // Arguments may overwrite other lanes unless those could have arrived before.
        let leaves_loop = structure
            .loops
            .innermost(from)
            .is_some_and(|around| !structure.loops.contains(around.header, edge.target));
        let keeps_others = !goes_back && !mask.is_full() && (arrival.written || leaves_loop);
        let is_join = self.gang.whole().divergence.is_join(edge.target);

        for (index, variables) in arrival.params.iter().enumerate() {
            let param = self.func.blocks[edge.target].params[index];
            for ((piece, variable), part) in self.pieces(param).iter().zip(variables).zip(0..) {
                let mut value = self.read(edge.args[index], piece);
                if self.is_flag_vector(param) {
                    value = self.widen(&value);
                }
                if keeps_others && (is_join || !mask.is_occupied()) {
                    let taken =
                        if piece.count > 1 { self.flags(mask, part) } else { self.any(mask) };
                    let old = self.w.get(variable);
                    value = self.w.select(&taken, &value, &old);
                }
                if self.is_flag_vector(param) {
                    value = self.seal(&value);
                }
                self.w.set(variable, &value);
            }
        }

        match &arrival.lanes {
            Arrived::Always => {}
            Arrived::Flag(flag) => {
                let (any, old) = (self.any(mask), self.w.get(flag));
                let any = self.w.binary("or", &old, &any);
                self.w.set(flag, &any);
            }
            Arrived::Mask(variables) => {
                for (variable, part) in variables.iter().zip(0..) {
                    let mut lanes = self.mask_part(mask, part);
                    if keeps_others {
                        let old = self.w.get(variable);
                        lanes = self.w.binary("or", &old, &lanes);
                    }
                    self.w.set(variable, &lanes);
                }
            }
        }
        if goes_back {
            self.w.jump(arrival.heads[usize::from(mask.is_full())]);
            let unreachable = self.w.label();
            self.w.start(unreachable);
        }
    }

    /// Writes a nested block, to run if lanes have arrived.
    fn enter(&mut self, block: Block, parent: &Mask) {
        self.enter_copied(block, parent, parent.is_full());
    }

    fn enter_copied(&mut self, block: Block, parent: &Mask, may_copy: bool) {
        let data = &self.func.blocks[block];
        if data.insts.is_empty() && data.term == Terminator::Exit {
            return;
        }
        match self.arrivals[&block].lanes.clone() {
            Arrived::Always => self.emit_tree(block, parent),
            Arrived::Flag(flag) => {
                let arrived = self.w.get(&flag);
                self.when(&arrived, |this| this.emit_tree(block, parent));
            }
            Arrived::Mask(variables) => {
                let mask = self.read_mask(&variables);
                if self.is_cheap(block) {
                    return self.emit_tree(block, &mask);
                }
                let masked = |this: &mut Self| {
                    let any = this.any(&mask);
                    this.when(&any, |this| this.emit_tree(block, &mask.occupied()));
                };
                if may_copy
                    && self.gang.structure.cfg.preds(block).len() > 1
                    && self.take_copy(block)
                {
                    let all = self.all(&mask);
                    self.either(&all, |this, all| {
                        if all { this.emit_tree(block, &Mask::Full) } else { masked(this) }
                    });
                } else {
                    masked(self);
                }
            }
        }
    }

    /// Whether running `block` for no lanes is harmless, and cheaper than a test.
    fn is_cheap(&self, block: Block) -> bool {
        let (structure, data) = (&self.gang.structure, &self.func.blocks[block]);
        let Terminator::Jump(edge) = &data.term else { return false };
        let is_light = |inst: &&anywarp_ir::Inst| match inst.op {
            Op::Load(access) => !access.is_strong() && self.is_maskable_load(inst),
            Op::Binary(op) => !super::arithmetic::is_slow(op),
            _ => inst.op.is_pure(),
        };
        let vectors = data.insts.iter().filter(|inst| {
            inst.results.iter().any(|&result| self.gang.spread(result).shape == Shape::Varying)
        });
        structure.subtree(block).len() == 1
            && structure.position(edge.target) > structure.position(block)
            && data.insts.iter().all(|inst| is_light(&inst))
            && vectors.count() <= CHEAP
    }

    /// Whether to write a subtree a second time without masks: it stores or loops, and is small.
    fn take_copy(&mut self, block: Block) -> bool {
        let structure = &self.gang.structure;
        let gains = |&block: &Block| {
            let data = &self.func.blocks[block];
            structure.loops.headed_by(block).is_some()
                || matches!(data.term, Terminator::Return(_))
                || data.insts.iter().any(|inst| inst.op.access().is_some())
        };
        let blocks = structure.subtree(block);
        !self.is_cheap(block) && blocks.iter().any(gains) && self.take_budget(blocks)
    }

    fn size_of(&self, blocks: &[Block]) -> usize {
        let size = |data: &BlockData| data.insts.len() + data.term.uses().count() + 1;
        blocks.iter().map(|&block| size(&self.func.blocks[block])).sum::<usize>()
            * self.gang.parts as usize
    }

    fn take_budget(&mut self, blocks: &[Block]) -> bool {
        self.copy_budget
            .checked_sub(self.size_of(blocks))
            .map(|rest| self.copy_budget = rest)
            .is_some()
    }
}
