//! What [loads](super::load) and [stores](super::store) have in common.
//!
//! Lanes that lie close together are moved as one wide vector and shuffled. The rest are gathered,
//! or moved lane by lane. No byte of global memory is touched for an inactive lane; shared and
//! local memory belong to this thread of the host, so there a store may read, merge and write back.

use anywarp_ir::analysis::Shape;
use anywarp_ir::{Access, Inst, Order, Scope, Space};

use super::Emitter;
use super::address::Place;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::notes::Note;
use super::stretch::Stretch;
use crate::exec::{SHARED_SCRATCH, SHARED_WINDOW};

pub fn is_private(space: Space) -> bool {
    matches!(space, Space::Shared | Space::Local)
}

impl Emitter<'_> {
    /// Writes an access with the fences that its order needs.
    pub(super) fn in_order(&mut self, access: Access, body: impl FnOnce(&mut Self)) {
        if !access.is_strong() || is_private(access.space) {
            return body(self);
        }
        let fence = |this: &mut Self, orders: &[Order]| {
            let scope = if orders.contains(&access.order) { access.scope } else { Scope::Block };
            this.emit_fence(access.order, scope);
        };
        fence(self, &[Order::Release, Order::AcquireRelease, Order::Sequential]);
        body(self);
        fence(self, &[Order::Acquire, Order::AcquireRelease, Order::Sequential]);
    }

    /// A GPU does not guess branches, so kernels read data after a flag with no fence in between.
    pub(super) fn hold_back_later_loads(&mut self, inst: &Inst) {
        let is_signal = |access: Access| access.is_strong() && !is_private(access.space);
        if self.target.reorders_loads()
            && inst.op.access().is_some_and(is_signal)
            && inst.results.iter().any(|&result| self.used[result])
        {
            self.w.statement("fence acquire");
        }
    }

    /// A block runs on one thread of the host, so within it only LLVM needs holding back.
    pub(super) fn emit_fence(&mut self, order: Order, scope: Scope) {
        self.w.statement(match (scope, order) {
            (Scope::Block, _) => "fence syncscope(\"singlethread\") seq_cst",
            (_, Order::Sequential) => "fence seq_cst",
            _ => "fence acq_rel",
        });
    }

    /// Whether a load is one masked instruction for each part.
    pub(super) fn is_maskable_load(&self, inst: &Inst) -> bool {
        let (element, shape) =
            (self.type_of(inst.results[0]), self.gang.spread(inst.args[0]).shape);
        let contiguous = inst.results.len() == 1 && shape.stride() == Some(element.bytes().into());
        shape == Shape::Uniform
            || (contiguous && !shape.is_inexact() && self.target.masks_accesses_of(element.bits()))
    }

    /// The places of a part's elements: one for all, or one for each where interleaving parts them.
    pub(super) fn element_places(
        &mut self,
        inst: &Inst,
        space: Space,
        element: Ty,
        place: &Place,
    ) -> Vec<Place> {
        let (place, locals) = (place.clone(), self.plan.locals);
        let count = (inst.args.len() + inst.results.len() - 1) as u32;
        if space != Space::Local || locals.lanes == 1 || count == 1 {
            return vec![place];
        }
        let moved = |index: u32| {
            let offset = index * element.bytes();
            let bytes = offset / locals.piece * locals.piece * locals.lanes + offset % locals.piece;
            match &place {
                Place::Strided(first, stride) => {
                    Place::Strided(self.w.offset_imm(first, bytes), *stride)
                }
                Place::Indexed(base, indices, unit) => {
                    Place::Indexed(self.w.offset_imm(base, bytes), indices.clone(), *unit)
                }
                other => {
                    let pointers = self.pointers(other);
                    Place::Scattered(self.w.offset_imm(&pointers, bytes))
                }
            }
        };
        (0..count).map(moved).collect()
    }

    /// Writes `body` for the places of some parts, more than once where a test can find that all
    /// lanes are active or that their addresses are as regular as was guessed.
    pub(super) fn with_places(
        &mut self,
        inst: &Inst,
        space: Space,
        parts: &[u32],
        mask: &Mask,
        body: impl Fn(&mut Self, &Mask, &[Place]) -> Vec<Val>,
    ) -> Vec<Val> {
        let (low, high) = self.gang.ranges.get(inst.args[0]).signed();
        self.is_in_window =
            space == Space::Shared && low >= SHARED_SCRATCH.into() && high < SHARED_WINDOW as i128;
        let find = |this: &mut Self, mask: &Mask| -> Vec<_> {
            parts.iter().map(|&part| this.place(space, inst.args[0], part, mask)).collect()
        };
        let masks_well = match inst.results.first() {
            Some(&result) => self.target.masks_accesses_of(self.func.values[result].bits()),
            None => self.target.mask_registers,
        };
        let masks_well = masks_well || is_private(space);
        match self.gang.spread(inst.args[0]).shape {
            Shape::Affine(_) if !masks_well => self.unmasked_if_possible(mask, |this, mask| {
                let places = find(this, mask);
                body(this, mask, &places)
            }),
            shape => {
                let places = find(self, mask);
                let guess = self
                    .gang
                    .guesses
                    .of_access(self.func, inst)
                    .filter(|_| shape == Shape::Varying && self.guess_budget >= parts.len());
                let Some((holds, regular)) =
                    guess.and_then(|stride| self.test_stride(space, &places, stride, mask))
                else {
                    return body(self, mask, &places);
                };
                self.guess_budget -= parts.len();
                let (all, notes) = (self.all(mask), self.notes.clone());
                let holds = if masks_well { holds } else { self.w.binary("and", &holds, &all) };
                let regular_mask = if masks_well { mask } else { &Mask::Full };
                let values = self.choose(&holds, |this, holds| {
                    if holds {
                        body(this, regular_mask, &regular)
                    } else {
                        this.is_after_guess = true;
                        body(this, mask, &places)
                    }
                });
                self.is_after_guess = false;
                self.notes = notes;
                self.note(if inst.results.is_empty() {
                    Note::CheckedStore
                } else {
                    Note::CheckedLoad
                });
                values
            }
        }
    }

    pub(super) fn emit_prefetch(&mut self, inst: &Inst) {
        const CACHE_LINE: i64 = 64;
        // What so many threads ask for would flush the first cache, so it goes to the second.
        let level = if self.plan.regions[self.index].threads.is_some_and(|threads| threads > 1024) {
            2
        } else {
            3
        };
        let spread = self.gang.spread(inst.args[0]);
        let Some(stride) = spread.shape.stride() else { return };
        for first in (0..self.gang.lanes()).step_by(spread.lanes as usize) {
            let address = self.scalar(inst.args[0], first);
            let pointer = self.pointer(Space::Global, &address);
            let bytes = if self.gang.width == 1 { 1 } else { stride * i64::from(spread.lanes) };
            for offset in (0..bytes).step_by(CACHE_LINE as usize) {
                let (line, [read, locality, data]) = (
                    self.w.offset_imm(&pointer, offset),
                    [0, level, 1].map(|flag| Ty::I32.constant(flag)),
                );
                let call =
                    self.w.call("void", "llvm.prefetch.p0", &[&line, &read, &locality, &data]);
                self.w.statement(call);
            }
        }
    }

    /// A pointer that lanes share, or scratch memory if none of them is active.
    pub(super) fn if_used(&mut self, pointer: &Val, first: u32, count: u32, mask: &Mask) -> Val {
        if self.is_in_window {
            pointer.clone()
        } else {
            self.or_scratch(pointer, first, count, mask)
        }
    }

    /// Like [`Emitter::if_used`], for an access that is not harmless even in shared memory.
    pub(super) fn or_scratch(&mut self, pointer: &Val, first: u32, count: u32, mask: &Mask) -> Val {
        if mask.is_full() {
            return pointer.clone();
        }
        let any = self.any_in(mask, first, count);
        self.w.select(&any, pointer, &self.scratch.clone())
    }

    /// A flag for each element of a stretch that belongs to an active lane.
    pub(super) fn stretch_flags(&mut self, stretch: &Stretch, part: u32, mask: &Mask) -> Val {
        let owner = |index| stretch.owner(index).map_or(0, |(lane, _)| lane);
        let lanes = self.w.permute(&self.mask_part(mask, part), stretch.padded_len(), owner);
        let flags = self.narrow(&lanes);
        if !stretch.has_gaps() {
            return flags;
        }
        self.w.binary(
            "and",
            &flags,
            &flags.ty.by_lane(|index| stretch.owner(index).is_some().into()),
        )
    }
}
