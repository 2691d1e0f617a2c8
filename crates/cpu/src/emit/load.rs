//! Loads.

use anywarp_ir::{Access, Inst, Space};

use super::Emitter;
use super::address::Place;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::memory::is_private;
use super::notes::Note;
use super::stretch::Stretch;
use super::values::Lanes;
use crate::plan::{Bundle, Effort};

impl Emitter<'_> {
    pub(super) fn emit_load(&mut self, inst: &Inst, access: Access, mask: &Mask) {
        let (element, count) = (self.type_of(inst.results[0]), inst.results.len());
        let pieces = self.pieces(inst.results[0]);
        let load_all = |this: &mut Self, mask: &Mask, places: &[Place]| {
            let mut loaded = Vec::new();
            for (piece, place) in pieces.iter().zip(places) {
                let part = piece.first / this.gang.width;
                let places = this.element_places(inst, access.space, element, place);
                for place in &places {
                    let count = (count / places.len()) as u32;
                    loaded.extend(match place {
                        Place::Strided(pointer, 0) => {
                            this.load_once(inst, access, pointer, element.times(count), piece, mask)
                        }
                        Place::Indexed(..) if this.may_be_two_runs(inst, access.space, element) => {
                            this.load_two_runs(access.space, place, element, part, mask)
                        }
                        _ => this.load_part(access.space, place, element.times(count), part, mask),
                    });
                }
            }
            loaded
        };
        let parts: Vec<_> = pieces.iter().map(|piece| piece.first / self.gang.width).collect();
        let loaded = self.with_places(inst, access.space, &parts, mask, load_all);
        for (index, &result) in inst.results.iter().enumerate() {
            self.define(result, loaded.iter().skip(index).step_by(count).cloned().collect());
        }
    }

    /// The `elements` at an address that all lanes of a piece share.
    fn load_once(
        &mut self,
        inst: &Inst,
        access: Access,
        pointer: &Val,
        elements: Ty,
        piece: &Lanes,
        mask: &Mask,
    ) -> Vec<Val> {
        let fixed = self.constant(inst.args[0]).is_some();
        let is_param = access.space == Space::Param && fixed;
        if !is_param {
            self.note(Note::SharedLoad);
        }
        let sharing = self.gang.spread(inst.results[0]).lanes;
        let pointer = if is_param {
            pointer.clone()
        } else {
            self.if_used(pointer, piece.first, sharing, mask)
        };
        let whole = access.is_strong().then(|| self.w.load(elements, &pointer));
        let load = |index: u32| {
            let address = self.w.offset_imm(&pointer, index * elements.bytes());
            let scalar = match &whole {
                Some(whole) => self.w.extract(whole, &Ty::I32.constant(index)),
                None if is_param => self.w.load_invariant(elements.times(1), &address),
                None => self.w.load(elements.times(1), &address),
            };
            self.w.splat(&scalar, piece.count)
        };
        (0..elements.lanes).map(load).collect()
    }

    /// Whether a load that was guessed contiguous, and is not, is worth trying as two pieces.
    fn may_be_two_runs(&self, inst: &Inst, space: Space, element: Ty) -> bool {
        self.plan.effort == Effort::Tuned
            && self.is_after_guess
            && space != Space::Local
            && self.gang.width >= 8
            && self.target.masks_accesses_of(element.bits())
            && inst.results.len() == 1
            && self.gang.guesses.of_access(self.func, inst) == Some(element.bytes().into())
    }

    /// Loads lanes that run on from the first one or up to the last one, as where a row of a tile
    /// ends in their middle. Any others are gathered.
    fn load_two_runs(
        &mut self,
        space: Space,
        place: &Place,
        element: Ty,
        part: u32,
        mask: &Mask,
    ) -> Vec<Val> {
        let (width, bytes) = (self.gang.width, u64::from(element.bytes()));
        let (base, indices, unit) = match place {
            Place::Indexed(base, indices, unit) if *unit > 0 && bytes % unit == 0 => {
                (base, indices, *unit)
            }
            _ => return self.load_part(space, place, element, part, mask),
        };
        let step = (bytes / unit) as i64;
        let starts =
            self.w.binary("sub", indices, &indices.ty.by_lane(|lane| step * i64::from(lane)));
        let active = self.flags(mask, part);
        let mut holds = Ty::I1.constant(1);
        let runs = [0, width - 1].map(|lane| {
            let start = self.w.extract(&starts, &Ty::I32.constant(lane));
            let (is_inside, spread) =
                (self.stays_unwrapped(&start, step), self.w.splat(&start, width));
            holds = self.w.binary("and", &holds, &is_inside);
            let members = self.w.compare("icmp eq", &starts, &spread);
            (self.w.offset(base, &start, unit), self.w.binary("and", &members, &active))
        });
        let covered = self.w.binary("or", &runs[0].1, &runs[1].1);
        let [covered, active] = [covered, active].map(|flags| self.bits_of(&flags));
        let is_covered = self.w.compare("icmp eq", &covered, &active);
        let holds = self.w.binary("and", &holds, &is_covered);
        self.choose(&holds, |this, holds| {
            if !holds {
                return this.load_part(space, place, element, part, mask);
            }
            let ty = element.times(width);
            let name = format!("llvm.masked.load.{}.p0", ty.suffix());
            let [low, high] =
                runs.each_ref().map(|(start, flags)| this.w.masked_load(ty, &name, start, flags));
            vec![this.w.select(&runs[0].1, &low, &high)]
        })
    }

    /// The `elements` of each lane of a part, as one vector for each element.
    fn load_part(
        &mut self,
        space: Space,
        place: &Place,
        elements: Ty,
        part: u32,
        mask: &Mask,
    ) -> Vec<Val> {
        let (width, count) = (self.gang.width, elements.lanes);
        let maskable = self.target.masks_accesses_of(elements.bits());
        if let Some((first, offsets)) = place.offsets(width)
            && !(self.is_quads(elements) && mask.is_full())
            && let Some(stretch) = Stretch::new(&offsets, elements.bytes(), count)
            && (mask.is_full() || (maskable && !stretch.overlaps()) || is_private(space))
        {
            let start = self.w.offset_imm(first, stretch.lead);
            self.note(if stretch.is_in_order() { Note::VectorLoad } else { Note::ShuffledLoad });
            let ty = elements.times(stretch.padded_len());
            // Nothing past the last lane may be touched, so the vector's halves overlap in memory.
            let (half, excess) = (
                ty.lanes / 2,
                if is_private(space) || !mask.is_full() { 0 } else { ty.lanes - stretch.len() },
            );
            // Reading inactive lanes is harmless in private memory, where a masked load would have to
            // wait for recent stores.
            let wide = if excess > 0 {
                let halves = [0, half - excess].map(|index| {
                    let address = self.w.offset_imm(&start, index * elements.bytes());
                    self.w.load(elements.times(half), &address)
                });
                self.w.concat(&halves)
            } else if mask.is_full()
                || (is_private(space) && !self.target.mask_registers)
                || stretch.overlaps()
            {
                let start = self.if_used(&start, part * width, width, mask);
                self.w.load(ty, &start)
            } else {
                let flags = self.stretch_flags(&stretch, part, mask);
                let name = format!("llvm.masked.load.{}.p0", ty.suffix());
                self.w.masked_load(ty, &name, &start, &flags)
            };
            let position = |index: u32| if index < half { index } else { index + excess };
            return self.deal(&wide, count, |lane, index| position(stretch.start_of(lane) + index));
        }
        self.load_scattered(space, place, elements, part, mask)
    }

    /// Like [`Emitter::load_part`], for lanes that no one vector of memory holds.
    fn load_scattered(
        &mut self,
        space: Space,
        place: &Place,
        elements: Ty,
        part: u32,
        mask: &Mask,
    ) -> Vec<Val> {
        let (width, count, is_quads) = (self.gang.width, elements.lanes, self.is_quads(elements));
        let is_regular =
            matches!(place, Place::Strided(..) | Place::Patterned(..) | Place::Spaced(..));
        let bundle = self.bundle.filter(|bundle| !(is_quads && bundle.is_dense));
        self.note(match bundle {
            Some(_) => Note::BundledLoad,
            None if is_quads && is_regular => Note::ShuffledLoad,
            None => Note::Gather,
        });
        if self.target.gathers
            && bundle.is_none()
            && count == 1
            && width >= 4
            && elements.bits() >= 32
            && !(is_regular && mask.is_full())
        {
            let (ty, pointers, flags) =
                (elements.times(width), self.pointers(place), self.flags(mask, part));
            let name = format!("llvm.masked.gather.{}.{}", ty.suffix(), pointers.ty.suffix());
            return vec![self.w.masked_load(ty, &name, &pointers, &flags)];
        }
        let bundle = bundle.unwrap_or(Bundle::LANE);
        let pieces: Vec<_> = self
            .lane_pointers(space, place, part, mask, bundle.lanes)
            .iter()
            .map(|pointer| self.w.load(elements.times(count * bundle.records()), pointer))
            .collect();
        if is_quads && bundle.lanes == 1 {
            let rows = [0, 1, 2, 3].map(|row| {
                self.w.concat(&pieces[row..].iter().step_by(4).cloned().collect::<Vec<_>>())
            });
            return self.w.transpose_quads(&rows).to_vec();
        }
        let wide = self.w.concat(&pieces);
        self.deal(&wide, count, |lane, index| {
            lane * bundle.records() / bundle.lanes * count + index
        })
    }

    /// Whether a lane's `elements` fill a small vector. Transposing those is cheaper than dealing.
    fn is_quads(&self, elements: Ty) -> bool {
        elements.lanes == 4 && elements.bits() == 32 && self.gang.width >= 4
    }

    /// A vector for each of the lanes' `count` elements, given the `position` of each in `wide`.
    /// Small elements move in the words that they form, which a kernel often puts together again.
    fn deal(&mut self, wide: &Val, count: u32, position: impl Fn(u32, u32) -> u32) -> Vec<Val> {
        let (width, bits) = (self.gang.width, wide.ty.bits());
        let most = (32 / bits).clamp(1, count);
        let is_in_words = |lane| (0..count).all(|at| position(lane, at) % most == at % most);
        let together = if width > 1 && (0..width).all(is_in_words) { most } else { 1 };
        let words = match together {
            1 => wide.clone(),
            _ => self.w.bitcast(wide, Ty::int(bits * together).times(wide.ty.lanes / together)),
        };
        let element = |index: u32| {
            let word = self.w.permute(&words, width, |lane| position(lane, index) / together);
            let lowest = self.w.binary_imm("lshr", &word, index % together * bits);
            self.w.cast("trunc", &lowest, wide.ty.times(width))
        };
        (0..count).map(element).collect()
    }
}
