//! Stores that go past the caches.
//!
//! An ordinary store first reads its cache line, which is wasted on output that is too large to
//! stay cached. The distance from the array's start tells when that is so.

use anywarp_ir::{Inst, Op, Space};

use super::Emitter;
use super::address::Place;
use super::llvm::Val;
use super::masks::Mask;
use crate::plan::array_of;

const CACHE_LINE: u32 = 64;

impl Emitter<'_> {
    /// Whether a store to `places` should stream, if it can: it fills whole lines of an array that
    /// the region does not read.
    pub(super) fn should_stream(
        &mut self,
        inst: &Inst,
        places: &[Place],
        mask: &Mask,
    ) -> Option<Val> {
        let (least, structure) = (self.plan.streams_from?, &self.gang.structure);
        let (&[address, value], Place::Strided(first, stride)) = (&inst.args[..], &places[0])
        else {
            return None;
        };
        let (array, bytes) =
            (array_of(self.func, structure, address), self.func.values[value].bytes());
        let reads = |other: &Inst| {
            matches!(other.op, Op::Load(_))
                && array_of(self.func, structure, other.args[0]) == array
        };
        let fits = mask.is_full()
            && inst.op.access()?.space == Space::Global
            && *stride == i64::from(bytes)
            && self.gang.spread(address).lanes == self.gang.lanes()
            && bytes * self.gang.width >= CACHE_LINE / 2
            && bytes * self.gang.lanes() >= CACHE_LINE
            && self.gang.whole().is_uniform(array)
            && !self.func.insts().any(reads);
        fits.then_some(())?;

        let (start, here) =
            (self.scalar(array, 0), self.w.cast("ptrtoint", first, first.ty.ints(64)));
        let start = self.w.int(&start);
        let (distance, within) =
            (self.w.binary("sub", &here, &start), self.w.binary_imm("and", &here, CACHE_LINE - 1));
        let is_far = self.w.compare_imm("icmp sge", &distance, least);
        let is_aligned = self.w.compare_imm("icmp eq", &within, 0);
        self.has_streamed = true;
        Some(self.w.binary("and", &is_far, &is_aligned))
    }

    pub(super) fn stream(&mut self, inst: &Inst, places: &[Place]) {
        for (place, part) in places.iter().zip(0..) {
            let Place::Strided(pointer, _) = place else {
                unreachable!("all parts have one shape")
            };
            let vector = self.vector(inst.args[1], part);
            let align = CACHE_LINE.min(vector.ty.bytes() * vector.ty.lanes);
            self.w.statement(format_args!(
                "store {vector}, {pointer}, align {align}, !nontemporal !{{i32 1}}"
            ));
        }
    }

    /// Makes streamed stores visible, which no other fence promises to.
    pub(super) fn finish_streams(&mut self) {
        if self.has_streamed {
            let call = self.w.call("void", "llvm.x86.sse.sfence", &[]);
            self.w.statement(call);
        }
    }
}
