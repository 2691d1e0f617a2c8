//! Warp operations in a gang that is one warp, all of whose members are active here.

use anywarp_ir::{BinaryOp, Inst, Space, Value, WARP_SIZE, WarpOp};

use super::Emitter;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::notes::Note;
use super::serial::Spilled;
use super::values::Lanes;

impl Emitter<'_> {
    pub(super) fn emit_warp(&mut self, inst: &Inst, op: WarpOp, mask: &Mask) {
        self.note(Note::Permute);
        let one_group = self.gang.whole().is_uniform(inst.args[0]);
        match (op, op.as_binary()) {
            (WarpOp::Sync, _) => {}
            (WarpOp::Shuffle, _) => self.emit_shuffle(inst),
            (WarpOp::Ballot, _) => {
                let parts = 0..self.gang.parts;
                let vote = |part| {
                    let (votes, active) = (self.vector(inst.args[1], part), self.flags(mask, part));
                    self.w.binary("and", &votes, &active)
                };
                let votes: Vec<_> = parts.map(vote).collect();
                let ballot = self.pack(&votes);
                let pieces = self.pieces(inst.results[0]);
                let of_members = |piece| {
                    let members = self.read(inst.args[0], piece);
                    let (members, ballot) =
                        (self.w.int(&members), self.w.splat(&ballot, piece.count));
                    self.w.binary("and", &members, &ballot)
                };
                let pieces = pieces.iter().map(of_members).collect();
                self.define(inst.results[0], pieces);
            }
            (_, Some(op)) if one_group => {
                let total = self.reduce(op, inst.args[1], mask);
                self.define_uniform(inst.results[0], total);
            }
            (_, reduction) => self.emit_among_groups(inst, reduction, mask),
        }
    }

    fn emit_shuffle(&mut self, inst: &Inst) {
        let (value, source, result) = (inst.args[1], inst.args[2], inst.results[0]);
        let pieces = self.pieces(result);
        let parts: Vec<_> = (0..self.gang.parts).map(|part| self.vector(value, part)).collect();
        let shuffled = if let Some(sources) = self.lane_pattern(source, (WARP_SIZE - 1).into()) {
            let width = self.gang.width;
            let permute = |piece: &Lanes| {
                let sources = &sources[piece.first as usize..][..piece.count as usize];
                // Within one part, equal results stay the same value, and later steps are shared.
                let first = sources[0] as u32 / width;
                let is_within = sources.iter().all(|&source| source as u32 / width == first);
                let from =
                    if is_within { parts[first as usize].clone() } else { self.w.concat(&parts) };
                self.w.permute(&from, piece.count, |lane| {
                    sources[lane as usize] as u32 % from.ty.lanes
                })
            };
            pieces.iter().map(permute).collect()
        } else {
            let spilled = self.spill_parts(&parts);
            let Spilled::Array(array, element) = &spilled else { return };
            let fetch = |piece: &Lanes| {
                let lanes = self.read(source, piece);
                let lanes = self.w.int(&lanes);
                let lanes = self.w.binary_imm("and", &lanes, WARP_SIZE - 1);
                match piece.count {
                    1 => self.lane_of(&spilled, &lanes),
                    _ => self.look_up(&parts, array, *element, &lanes),
                }
            };
            pieces.iter().map(fetch).collect()
        };
        self.define(result, shuffled);
    }

    /// The lanes of a warp, given as parts and as an array, that a vector of indices names.
    fn look_up(&mut self, parts: &[Val], array: &Val, element: Ty, indices: &Val) -> Val {
        let Some(permute) = self.target.variable_permute(self.gang.width) else {
            let place = super::address::Place::Indexed(
                array.clone(),
                indices.clone(),
                element.bytes().into(),
            );
            let lanes: Vec<_> = self
                .lane_pointers(Space::Generic, &place, 0, &Mask::Full, 1)
                .iter()
                .map(|pointer| self.w.load(element, pointer))
                .collect();
            return self.w.concat(&lanes);
        };
        let mut found = indices.ty.zero();
        for (part, number) in parts.iter().zip(0..) {
            let part = self.w.int(part);
            let call = self.w.call(part.ty, permute, &[&part, indices]);
            let (picked, here) = (
                self.w.pure(part.ty, call),
                self.w.compare_imm("icmp sge", indices, number * self.gang.width),
            );
            found = if number == 0 { picked } else { self.w.select(&here, &picked, &found) };
        }
        found
    }

    /// Folds `value` over the active lanes.
    pub(super) fn reduce(&mut self, op: BinaryOp, value: Value, mask: &Mask) -> Val {
        let ty = Ty::int(self.func.values[value].bits()).times(self.gang.width);
        let mut total = identity(op, ty);
        for part in 0..self.gang.parts {
            let (vector, active) = (self.vector(value, part), self.flags(mask, part));
            let vector = self.w.int(&vector);
            let counted = self.w.select(&active, &vector, &identity(op, ty));
            total = self.combine(op, &total, &counted);
        }
        self.w.intrinsic(&format!("vector.reduce.{}", op.name()), ty.times(1), &[&total])
    }

    /// A match, or a reduction in which lanes name different members: each active lane in turn
    /// shows its value to those that count it in.
    fn emit_among_groups(&mut self, inst: &Inst, reduction: Option<BinaryOp>, mask: &Mask) {
        let ty = Ty::I32.times(self.gang.width);
        let start = reduction.map_or(ty.zero(), |op| identity(op, ty));
        let totals: Vec<_> = (0..self.gang.parts).map(|_| self.w.variable_with(&start)).collect();
        let spilled = self.spill(inst.args[1]);
        self.each_lane(mask, 1, |this, lane| {
            let (shown, bit) =
                (this.lane_of(&spilled, lane), this.w.binary("shl", &Ty::I32.constant(1), lane));
            let shown = this.w.int(&shown);
            let [shown, bit] = [shown, bit].map(|scalar| this.w.splat(&scalar, ty.lanes));
            for (total, part) in totals.iter().zip(0..) {
                let [members, own] = [0, 1].map(|index| this.vector(inst.args[index], part));
                let [members, own] = [members, own].map(|vector| this.w.int(&vector));
                let (member, old) = (this.w.binary("and", &members, &bit), this.w.get(total));
                let (counts, new) = match reduction {
                    Some(op) => {
                        (this.w.compare_imm("icmp ne", &member, 0), this.combine(op, &old, &shown))
                    }
                    None => (
                        this.w.compare("icmp eq", &own, &shown),
                        this.w.binary("or", &old, &member),
                    ),
                };
                let new = this.w.select(&counts, &new, &old);
                this.w.set(total, &new);
            }
        });
        let parts: Vec<_> = totals.iter().map(|total| self.w.get(total)).collect();
        let (warp, pieces) = (self.w.concat(&parts), self.pieces(inst.results[0]));
        let pieces = pieces
            .iter()
            .map(|piece| self.w.permute(&warp, piece.count, |lane| piece.first + lane))
            .collect();
        self.define(inst.results[0], pieces);
    }
}

/// The value that changes nothing under `op`.
fn identity(op: BinaryOp, ty: Ty) -> Val {
    let sign = 1_i128 << (ty.bits() - 1);
    ty.constant(match op {
        BinaryOp::And | BinaryOp::UMin => -1,
        BinaryOp::SMin => sign - 1,
        BinaryOp::SMax => sign,
        _ => 0,
    })
}
