//! Atomic operations.
//!
//! One thread of the host owns a block's shared memory, so there they are plain updates. Lanes
//! that all name the same global location combine their updates and make one atomic access.
//! Those that [may wait](crate::plan::Deferral) are handed to the thread's table instead.

use std::mem::offset_of;

use anywarp_ir::{Access, AtomicOp, BinaryOp, Inst, Order, Space};

use super::Emitter;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::notes::Note;
use super::serial::Spilled;
use crate::exec::Frame;
use crate::plan::is_deferred;

impl Emitter<'_> {
    pub(super) fn emit_atomic(&mut self, inst: &Inst, op: AtomicOp, access: Access, mask: &Mask) {
        if let Some(op) = op.as_binary().filter(|_| is_deferred(&inst.op)) {
            return self.emit_deferred(inst, op, mask);
        }
        let result = inst.results[0];
        let ty = Ty::int(self.func.values[result].bits());
        let ty = if op == AtomicOp::FAdd { ty.floats(ty.bits()) } else { ty };
        let is_private = matches!(access.space, Space::Shared | Space::Local);
        let order = if access.order <= Order::Relaxed { "monotonic" } else { "seq_cst" };
        let update = |this: &mut Self, pointer: &Val, operands: &[Val]| {
            if !is_private {
                return this.update_atomically(op, pointer, operands, order);
            }
            let old = this.w.load(ty, pointer);
            let new = this.updated(op, &old, operands);
            this.w.store(&new, pointer);
            old
        };

        let same_place = self.gang.lanes() > 1
            && self.gang.whole().is_uniform(inst.args[0])
            && access.space != Space::Local;
        self.note(if same_place { Note::CombinedAtomic } else { Note::SerialAtomic });
        let address = same_place.then(|| self.scalar(inst.args[0], 0));
        let pointer = address.map(|address| self.pointer(access.space, &address));
        let reduction = op.as_binary().filter(|&op| op != BinaryOp::FAdd && !self.used[result]);
        if let (Some(pointer), Some(reduction)) = (&pointer, reduction) {
            let total = self.reduce(reduction, inst.args[1], mask);
            update(self, pointer, &[total]);
            return;
        }

        let spilled: Vec<_> = inst.args[1..].iter().map(|&arg| self.spill(arg)).collect();
        let operands = |this: &mut Self, lane: &Val| -> Vec<Val> {
            let operand = |spilled| {
                let operand = this.lane_of(spilled, lane);
                this.w.bitcast(&operand, ty)
            };
            spilled.iter().map(operand).collect()
        };
        let results = self.result_array(Some(result));
        if let Some(pointer) = pointer {
            // The lanes update a copy in turn, which rounds and answers as if each were atomic.
            let in_turn = |this: &mut Self, first: &Val| {
                let copy = this.w.variable_with(first);
                this.each_lane(mask, 4, |this, lane| {
                    let (old, operands) = (this.w.get(&copy), operands(this, lane));
                    this.set_lane(results.as_ref(), lane, &old);
                    let new = this.updated(op, &old, &operands);
                    this.w.set(&copy, &new);
                });
                this.w.get(&copy)
            };
            if is_private {
                let old = self.w.load(ty, &pointer);
                let new = in_turn(self, &old);
                self.w.store(&new, &pointer);
            } else {
                self.retry(ty, &pointer, order, in_turn);
            }
        } else {
            let pointer_of = self.spill_pointers(inst, access.space);
            self.each_lane(mask, if is_private { 8 } else { 1 }, |this, lane| {
                let (address, operands) = (this.lane_of(&pointer_of, lane), operands(this, lane));
                let pointer = if access.space == Space::Local {
                    address
                } else {
                    this.pointer(access.space, &address)
                };
                let old = update(this, &pointer, &operands);
                this.set_lane(results.as_ref(), lane, &old);
            });
        }
        self.define_from_array(inst, results);
    }

    fn emit_deferred(&mut self, inst: &Inst, op: BinaryOp, mask: &Mask) {
        self.note(Note::DeferredAtomic);
        let is_wide = self.func.values[inst.results[0]].bits() == 64;
        let (lanes, arrays) = if self.gang.whole().is_uniform(inst.args[0])
            && self.gang.width > 1
            && op != BinaryOp::FAdd
        {
            let both = [self.scalar(inst.args[0], 0), self.reduce(op, inst.args[1], mask)];
            let arrays = both.map(|scalar| {
                let (scalar, array) = (self.w.resize("zext", &scalar, 64), self.w.buffer(8));
                self.w.store(&scalar, &array);
                array
            });
            (Ty::I64.constant(1), arrays)
        } else {
            let arrays = [0, 1].map(|index| {
                let parts = (0..self.gang.parts).map(|part| {
                    let vector = self.vector(inst.args[index], part);
                    self.w.resize("zext", &vector, 64)
                });
                let parts: Vec<_> = parts.collect();
                self.spill_to_array(&parts)
            });
            let lanes = self.mask_bits(mask);
            (self.w.resize("zext", &lanes, 64), arrays)
        };
        let callee = self.frame_field(Ty::PTR, offset_of!(Frame, defer));
        let ([addresses, operands], op, is_wide) = (arrays, op as u32, u32::from(is_wide));
        self.w.statement(format_args!(
            "call void {}(i32 {op}, i32 {is_wide}, {lanes}, {addresses}, {operands})",
            callee.text
        ));
    }

    /// Each lane's address; for local memory, its pointer.
    fn spill_pointers(&mut self, inst: &Inst, space: Space) -> Spilled {
        if space != Space::Local {
            return self.spill(inst.args[0]);
        }
        let parts = 0..self.gang.parts;
        let pointers = |part| {
            let place = self.place(space, inst.args[0], part, &Mask::Full);
            self.pointers(&place)
        };
        let parts: Vec<_> = parts.map(pointers).collect();
        self.spill_parts(&parts)
    }

    /// What an operation leaves in memory that held `old`.
    fn updated(&mut self, op: AtomicOp, old: &Val, operands: &[Val]) -> Val {
        let operand = &operands[0];
        match (op.as_binary(), op) {
            (Some(op), _) => self.combine(op, old, operand),
            (_, AtomicOp::Increment) => {
                let (wraps, more) =
                    (self.w.compare("icmp uge", old, operand), self.w.binary_imm("add", old, 1));
                self.w.select(&wraps, &old.ty.zero(), &more)
            }
            (_, AtomicOp::Decrement) => {
                let less = self.w.binary_imm("add", old, -1);
                self.combine(BinaryOp::UMin, &less, operand)
            }
            (_, AtomicOp::CompareExchange) => {
                let matches = self.w.compare("icmp eq", old, operand);
                self.w.select(&matches, &operands[1], old)
            }
            _ => operand.clone(),
        }
    }

    fn update_atomically(
        &mut self,
        op: AtomicOp,
        pointer: &Val,
        operands: &[Val],
        order: &str,
    ) -> Val {
        let name = match op {
            AtomicOp::CompareExchange => {
                return self.compare_exchange(pointer, &operands[0], &operands[1], order);
            }
            AtomicOp::Exchange => "xchg",
            AtomicOp::SMin => "min",
            AtomicOp::SMax => "max",
            AtomicOp::Increment => "uinc_wrap",
            AtomicOp::Decrement => "udec_wrap",
            _ => op.name(),
        };
        self.w.effect(
            operands[0].ty,
            format_args!("atomicrmw {name} {pointer}, {} {order}", operands[0]),
        )
    }

    /// Gives the old value.
    fn compare_exchange(&mut self, pointer: &Val, expected: &Val, new: &Val, order: &str) -> Val {
        let pair = self.w.effect(
            expected.ty,
            format_args!("cmpxchg {pointer}, {expected}, {new} {order} {order}"),
        );
        self.w.pure(
            expected.ty,
            format_args!("extractvalue {{{}, i1}} {}, 0", expected.ty, pair.text),
        )
    }

    /// Replaces the value at `pointer` by `change` of it, again if another thread came between.
    fn retry(
        &mut self,
        ty: Ty,
        pointer: &Val,
        order: &str,
        change: impl FnOnce(&mut Self, &Val) -> Val,
    ) {
        let bits = ty.ints(ty.bits());
        let first = self.w.effect(
            bits,
            format_args!("load atomic {bits}, {pointer} monotonic, align {}", ty.bytes()),
        );
        let seen = self.w.variable_with(&first);
        let (head, done) = (self.w.label(), self.w.label());
        self.w.join(head);
        let old = self.w.get(&seen);
        let typed = self.w.bitcast(&old, ty);
        let new = change(self, &typed);
        let new = self.w.int(&new);
        let found = self.compare_exchange(pointer, &old, &new, order);
        self.w.set(&seen, &found);
        let succeeded = self.w.compare("icmp eq", &found, &old);
        self.w.branch(&succeeded, done, head);
        self.w.start(done);
    }
}
