//! Stores.

use anywarp_ir::{Access, Inst, Space, Value};

use super::Emitter;
use super::address::Place;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::memory::is_private;
use super::notes::Note;
use super::stretch::Stretch;
use crate::plan::{Bundle, Effort};

impl Emitter<'_> {
    pub(super) fn emit_store(&mut self, inst: &Inst, access: Access, mask: &Mask) {
        let (element, values) = (self.type_of(inst.args[1]), &inst.args[1..]);
        if self.gang.whole().is_uniform(inst.args[0]) && access.space != Space::Local {
            let address = self.scalar(inst.args[0], 0);
            let pointer = self.pointer(access.space, &address);
            let values: Vec<_> =
                values.iter().map(|&value| self.of_last_active(value, mask)).collect();
            let values: Vec<_> =
                values.iter().map(|value| self.w.bitcast(value, element)).collect();
            let whole = self.w.concat(&values);
            return self.w.store(&whole, &pointer);
        }
        let store_all = |this: &mut Self, mask: &Mask, places: &[Place]| {
            for (place, part) in places.iter().zip(0..) {
                let places = this.element_places(inst, access.space, element, place);
                for (place, values) in places.iter().zip(values.chunks(values.len() / places.len()))
                {
                    let vectors: Vec<_> =
                        values.iter().map(|&value| this.vector(value, part)).collect();
                    let vectors: Vec<_> = vectors
                        .iter()
                        .map(|vector| this.w.bitcast(vector, element.times(vector.ty.lanes)))
                        .collect();
                    this.store_part(access.space, place, &vectors, part, mask);
                }
            }
        };
        let store = |this: &mut Self, mask: &Mask, places: &[Place]| {
            match this.should_stream(inst, places, mask) {
                Some(streams) => this.either(&streams, |this, streams| {
                    if streams { this.stream(inst, places) } else { store_all(this, mask, places) }
                }),
                None => store_all(this, mask, places),
            }
            Vec::new()
        };
        self.with_places(inst, access.space, &Vec::from_iter(0..self.gang.parts), mask, store);
    }

    fn store_part(&mut self, space: Space, place: &Place, vectors: &[Val], part: u32, mask: &Mask) {
        let (width, count, element) =
            (self.gang.width, vectors.len() as u32, vectors[0].ty.times(1));
        if let (Place::Strided(pointer, 0), 2..) = (place, width) {
            let (pointer, lane) =
                (self.or_scratch(pointer, part * width, width, mask), self.last_active(mask, part));
            let own: Vec<_> = vectors.iter().map(|vector| self.w.extract(vector, &lane)).collect();
            let own = self.w.concat(&own);
            return self.w.store(&own, &pointer);
        }
        if let (Ok(columns), 32, 4..) = (vectors.try_into(), element.bits(), width) {
            self.note(if matches!(place, Place::Strided(..)) {
                Note::ShuffledStore
            } else {
                Note::Scatter
            });
            let rows = self.w.transpose_quads(columns);
            for (pointer, lane) in self.lane_pointers(space, place, part, mask, 1).iter().zip(0..) {
                let own = self.w.permute(&rows[lane as usize % 4], 4, |index| lane / 4 * 4 + index);
                self.w.store(&own, pointer);
            }
            return;
        }
        let all = self.w.concat(vectors);
        if let Some((first, offsets)) = place.offsets(width)
            && let Some(stretch) = Stretch::new(&offsets, element.bytes(), count)
            && (mask.is_full() || !stretch.overlaps())
        {
            let is_solid = mask.is_full() && !stretch.has_gaps();
            let maskable = self.target.masks_accesses_of(element.bits())
                && (self.target.mask_registers || !stretch.has_gaps());
            if is_solid || maskable || is_private(space) {
                self.note(if stretch.is_in_order() {
                    Note::VectorStore
                } else {
                    Note::ShuffledStore
                });
                let start = self.w.offset_imm(first, stretch.lead);
                let wide = self.w.permute(&all, stretch.padded_len(), |index| {
                    stretch.owner(index).map_or(0, |(lane, nth)| nth * width + lane)
                });
                if is_solid {
                    return self.w.store(&wide, &start);
                }
                let flags = self.stretch_flags(&stretch, part, mask);
                if is_private(space) && !self.target.mask_registers {
                    let start = self.if_used(&start, part * width, width, mask);
                    let old = self.w.load(wide.ty, &start);
                    let merged = self.w.select(&flags, &wide, &old);
                    return self.w.store(&merged, &start);
                }
                let name = format!("llvm.masked.store.{}.p0", wide.ty.suffix());
                let call =
                    self.w.call("void", &name, &[&wide, &start, &Ty::I32.constant(1), &flags]);
                if self.target.mask_registers || self.plan.effort == Effort::Quick {
                    return self.w.statement(call);
                }
                // A masked store is slow on some processors, and at an edge only one part needs it.
                let (bits, any) = (self.bits_of(&flags), self.any_in(mask, part * width, width));
                let all = self.w.compare_imm("icmp eq", &bits, -1);
                return self.either(&all, |this, all| {
                    if all {
                        this.w.store(&wide, &start)
                    } else {
                        this.when(&any, |this| this.w.statement(&call))
                    }
                });
            }
        }

        self.note(if self.bundle.is_some() { Note::BundledStore } else { Note::Scatter });
        if self.target.mask_registers
            && self.bundle.is_none()
            && count == 1
            && width >= 4
            && element.bits() >= 32
            && !mask.is_full()
        {
            let (pointers, flags) = (self.pointers(place), self.flags(mask, part));
            let name = format!("llvm.masked.scatter.{}.{}", all.ty.suffix(), pointers.ty.suffix());
            let call = self.w.call("void", &name, &[&all, &pointers, &Ty::I32.constant(1), &flags]);
            return self.w.statement(call);
        }
        let bundle = self.bundle.unwrap_or(Bundle::LANE);
        let pointers = self.lane_pointers(space, place, part, mask, bundle.lanes);
        for (pointer, number) in pointers.iter().zip(1..) {
            // Of lanes with one address, the last one wins.
            let first = number * bundle.lanes - bundle.records();
            let pick = |index| index % count * width + first + index / count;
            let own = self.w.permute(&all, bundle.records() * count, pick);
            self.w.store(&own, pointer);
        }
    }

    /// `value` in the last active lane, of which there is one.
    pub(super) fn of_last_active(&mut self, value: Value, mask: &Mask) -> Val {
        if mask.is_full() || self.gang.whole().is_uniform(value) {
            return self.scalar(value, self.gang.lanes() - 1);
        }
        let bits = self.mask_bits(mask);
        let zeros = self.w.intrinsic("ctlz", bits.ty, &[&bits, &Ty::I1.constant(1)]);
        let lane = self.w.binary_imm("xor", &zeros, bits.ty.bits() - 1);
        let spilled = self.spill(value);
        self.lane_of(&spilled, &lane)
    }
}
