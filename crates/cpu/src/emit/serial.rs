//! Work that is done for one lane after another, and calls to the runtime.

use std::mem::offset_of;

use anywarp_ir::{Inst, Value};

use super::Emitter;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::notes::Note;
use crate::exec::Frame;

/// A value for each lane of the gang, in a form that takes a computed lane number.
pub enum Spilled {
    /// The same in all.
    Same(Val),
    /// In an array, with the type of its elements.
    Array(Val, Ty),
}

impl Emitter<'_> {
    pub(super) fn spill(&mut self, value: Value) -> Spilled {
        if self.gang.whole().is_uniform(value) {
            return Spilled::Same(self.scalar(value, 0));
        }
        let parts: Vec<_> = (0..self.gang.parts).map(|part| self.vector(value, part)).collect();
        self.spill_parts(&parts)
    }

    pub(super) fn spill_parts(&mut self, parts: &[Val]) -> Spilled {
        Spilled::Array(self.spill_to_array(parts), parts[0].ty.times(1))
    }

    pub(super) fn spill_to_array(&mut self, parts: &[Val]) -> Val {
        let element = parts[0].ty.times(1);
        let array = self.w.buffer(self.gang.lanes() * element.bytes());
        // Processors forward single lanes from a store of 32 bytes, but not from a wider one.
        let (width, step) = (self.gang.width, self.gang.width.min(32 / element.bytes()));
        for first in (0..self.gang.lanes()).step_by(step as usize) {
            let piece =
                self.w.permute(&parts[(first / width) as usize], step, |lane| first % width + lane);
            let address = self.w.offset_imm(&array, first * element.bytes());
            self.w.store(&piece, &address);
        }
        array
    }

    pub(super) fn lane_of(&mut self, spilled: &Spilled, lane: &Val) -> Val {
        match spilled {
            Spilled::Same(scalar) => scalar.clone(),
            Spilled::Array(array, element) => {
                let address = self.w.offset(array, lane, element.bytes().into());
                self.w.load(*element, &address)
            }
        }
    }

    /// Writes a loop over the active lanes in order; if all are, with `unroll` of them in each trip.
    pub(super) fn each_lane(
        &mut self,
        mask: &Mask,
        unroll: u32,
        mut body: impl FnMut(&mut Self, &Val),
    ) {
        if self.gang.lanes() == 1 {
            return body(self, &Ty::I32.zero());
        }
        let start = if mask.is_full() { Ty::I32.zero() } else { self.mask_bits(mask) };
        let progress = self.w.variable_with(&start);
        let (head, done) = (self.w.label(), self.w.label());
        self.w.join(head);
        let now = self.w.get(&progress);
        let (lane, next, end) = if mask.is_full() {
            let unroll = unroll.min(self.gang.lanes());
            for step in 0..unroll - 1 {
                let lane = self.w.binary_imm("add nuw nsw", &now, step);
                body(self, &lane);
            }
            let [last, next] =
                [unroll - 1, unroll].map(|step| self.w.binary_imm("add nuw nsw", &now, step));
            (last, next, self.gang.lanes())
        } else {
            let lane = self.w.intrinsic("cttz", now.ty, &[&now, &Ty::I1.constant(1)]);
            let below = self.w.binary_imm("add", &now, -1);
            (self.w.resize("zext", &lane, 32), self.w.binary("and", &now, &below), 0)
        };
        body(self, &lane);
        self.w.set(&progress, &next);
        let more = self.w.compare_imm("icmp ne", &next, end);
        self.w.branch(&more, head, done);
        self.w.start(done);
    }

    /// An array in which each lane can leave its `result`, if that is used at all.
    pub(super) fn result_array(&mut self, result: Option<Value>) -> Option<Spilled> {
        let ty = self.type_of(result.filter(|&result| self.used[result])?).times(self.gang.width);
        Some(self.spill_parts(&vec![ty.zero(); self.gang.parts as usize]))
    }

    pub(super) fn set_lane(&mut self, results: Option<&Spilled>, lane: &Val, value: &Val) {
        if let Some(Spilled::Array(array, element)) = results {
            let address = self.w.offset(array, lane, element.bytes().into());
            self.w.store(value, &address);
        }
    }

    pub(super) fn define_from_array(&mut self, inst: &Inst, results: Option<Spilled>) {
        let Some(Spilled::Array(array, element)) = results else { return };
        let load = |part| {
            let address = self.w.offset_imm(&array, part * self.gang.width * element.bytes());
            self.w.load(element.times(self.gang.width), &address)
        };
        let parts = (0..self.gang.parts).map(load).collect();
        self.define(inst.results[0], parts);
    }

    pub(super) fn emit_host_call(&mut self, inst: &Inst, name: &str, mask: &Mask) {
        self.note(Note::SerialCall);
        let service = self
            .services
            .iter()
            .position(|service| (&*service.0, service.1) == (name, inst.args.len()));
        let service = Ty::I32.constant(service.expect("every host call is listed") as u64);
        let spilled: Vec<_> = inst.args.iter().map(|&arg| self.spill(arg)).collect();
        let (args, results) = (
            self.w.buffer(8 * spilled.len() as u32),
            self.result_array(inst.results.first().copied()),
        );
        self.each_lane(mask, 1, |this, lane| {
            for (arg, index) in spilled.iter().zip(0..) {
                let arg = this.lane_of(arg, lane);
                let (arg, address) =
                    (this.w.resize("zext", &arg, 64), this.w.offset_imm(&args, 8 * index));
                this.w.store(&arg, &address);
            }
            let (thread, callee) = (
                this.w.binary("add", &this.first.clone(), lane),
                this.frame_field(Ty::PTR, offset_of!(Frame, call_host)),
            );
            let result = this.w.effect(
                Ty::I64,
                format_args!("call i64 {}(ptr %frame, {service}, {thread}, {args})", callee.text),
            );
            let status = this.frame_address(offset_of!(Frame, status));
            let status = this.w.load(Ty::I32, &status);
            let failed = this.w.compare_imm("icmp ne", &status, 0);
            this.when(&failed, |this| this.w.leave("ret void"));
            let bits = inst.results.first().map_or(64, |&result| this.func.values[result].bits());
            let result = this.w.resize("zext", &result, bits);
            this.set_lane(results.as_ref(), lane, &result);
        });
        self.define_from_array(inst, results);
    }

    pub(super) fn emit_clock(&mut self, inst: &Inst) {
        let clock = self.frame_field(Ty::PTR, offset_of!(Frame, clock));
        let now = self.w.effect(Ty::I64, format_args!("call i64 {}()", clock.text));
        self.define_uniform(inst.results[0], now);
    }
}
