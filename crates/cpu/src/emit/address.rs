//! From IR addresses to pointers, in the cheapest form that their shape allows.

use anywarp_ir::analysis::Shape;
use anywarp_ir::{BinaryOp, ConvertOp, Op, Space, Type, Value};

use super::Emitter;
use super::llvm::{Ty, Val};
use super::masks::Mask;
use super::values::Lanes;
use crate::exec::SHARED_SCRATCH;

/// The addresses of one part.
#[derive(Clone)]
pub enum Place {
    /// The first lane's, and the bytes from one lane to the next, which may be zero.
    Strided(Val, i64),
    /// The first lane's, and the bytes from it to each lane.
    Patterned(Val, Vec<i64>),
    /// The first lane's, and a stride that is known only at run time.
    Spaced(Val, Val),
    /// A pointer, a vector of signed 32-bit indices, and their unit in bytes.
    Indexed(Val, Val, u64),
    /// A vector of pointers.
    Scattered(Val),
}

impl Place {
    /// The first lane's pointer and the bytes from it to each lane, if those are constants.
    pub fn offsets(&self, lanes: u32) -> Option<(&Val, Vec<i64>)> {
        match self {
            Self::Strided(first, stride) => {
                Some((first, (0..lanes).map(|lane| stride.wrapping_mul(lane.into())).collect()))
            }
            Self::Patterned(first, offsets) => Some((first, offsets.clone())),
            _ => None,
        }
    }
}

/// An address as a sum of values with factors.
#[derive(Default)]
struct Sum {
    regular: Vec<(Value, u64)>,
    varying: Vec<(Value, u64)>,
}

impl Emitter<'_> {
    /// Where `address` points in the lanes of a part. Only active lanes need be right.
    pub(super) fn place(&mut self, space: Space, address: Value, part: u32, mask: &Mask) -> Place {
        let (lanes, spread) = (self.part(part), self.gang.spread(address));
        if space == Space::Local {
            return self.local_place(address, &lanes);
        }
        let Some(stride) = spread.shape.stride() else {
            if space.address_type() == Type::B64 {
                return self.global_place(address, &lanes, mask);
            } else if let Some(place) = self.patterned_place(space, address, &lanes) {
                return place;
            }
            let offsets = self.read(address, &lanes);
            return Place::Indexed(base_of(space), self.w.int(&offsets), 1);
        };
        // An inexact address is right in the lane that it is computed for, so that must be active.
        let anchor = match spread.shape.is_inexact() && !mask.is_full() {
            true => Lanes { count: 1, shift: Some(self.first_active(mask, part)), ..lanes.clone() },
            false => {
                Lanes { first: lanes.first - lanes.first % spread.lanes, count: 1, shift: None }
            }
        };
        let known = self.read(address, &anchor);
        let mut pointer = self.pointer(space, &known);
        if let Some(shift) = &anchor.shift {
            let shift = self.w.resize("zext", shift, 64);
            let back = self.w.binary_imm("mul", &shift, stride.wrapping_neg());
            pointer = self.w.offset(&pointer, &back, 1);
        }
        Place::Strided(
            self.w.offset_imm(&pointer, stride.wrapping_mul((lanes.first - anchor.first).into())),
            stride,
        )
    }

    /// Pointers for addresses outside local memory.
    pub(super) fn pointer(&mut self, space: Space, address: &Val) -> Val {
        let address = self.w.int(address);
        match space.address_type() {
            Type::B64 => self.w.cast("inttoptr", &address, Ty::PTR.times(address.ty.lanes)),
            _ => self.w.offset(&base_of(space), &address, 1),
        }
    }

    /// A 32-bit address whose lanes are the same distances apart in every gang, like `threadIdx.x ^ 1`.
    fn patterned_place(&mut self, space: Space, address: Value, lanes: &Lanes) -> Option<Place> {
        let mut sum = Sum::default();
        self.add_terms(&mut sum, address, 1, 8);
        let offsets = self.lane_distances(&sum.varying, lanes)?;
        let first = self.scalar(address, lanes.first);
        Some(Place::Patterned(self.pointer(space, &first), offsets))
    }

    /// Whether `value` grows by the same amount, modulo 2^32, from each lane to the next.
    fn is_linear(&self, value: Value, depth: u32) -> bool {
        let is_uniform = |value| self.gang.spread(value).shape == Shape::Uniform;
        let inst = self.gang.structure.defs.inst(self.func, value).filter(|_| depth > 0);
        self.gang.spread(value).shape != Shape::Varying
            || inst.is_some_and(|inst| match (&inst.op, &inst.args[..]) {
                (Op::Binary(BinaryOp::Add | BinaryOp::Sub), &[a, b]) => {
                    self.is_linear(a, depth - 1) && self.is_linear(b, depth - 1)
                }
                (Op::Binary(BinaryOp::Mul | BinaryOp::Shl), &[a, b]) if is_uniform(b) => {
                    self.is_linear(a, depth - 1)
                }
                (Op::Binary(BinaryOp::Mul), &[a, b]) if is_uniform(a) => {
                    self.is_linear(b, depth - 1)
                }
                (Op::Convert(ConvertOp::SignExtend | ConvertOp::ZeroExtend), &[a]) => {
                    self.func.values[a] == Type::B32 && self.is_linear(a, depth - 1)
                }
                _ => false,
            })
    }

    /// A [linear](Emitter::is_linear) value in one lane, computed without vectors.
    fn linear_at(&mut self, value: Value, lane: u32) -> Val {
        let inst = self.gang.structure.defs.inst(self.func, value);
        let Some(inst) = inst.filter(|_| self.gang.spread(value).shape == Shape::Varying) else {
            return self.scalar(value, lane);
        };
        let args: Vec<_> = inst.args.iter().map(|&arg| self.linear_at(arg, lane)).collect();
        self.compute(inst, &args, &Lanes { first: lane, count: 1, shift: None })
    }

    fn global_place(&mut self, address: Value, lanes: &Lanes, mask: &Mask) -> Place {
        let mut sum = Sum::default();
        self.add_terms(&mut sum, address, 1, 8);
        // Within one allocation, a wrap of an index that counts in units of two bytes or more would show.
        let is_scaled = sum.varying.iter().all(|&(_, factor)| factor % 2 == 0);
        if mask.is_full() && self.plan.inexact && is_scaled && self.is_linear(address, 6) {
            let ends = [0, 1].map(|lane| self.linear_at(address, lanes.first + lane));
            let stride = self.w.binary("sub", &ends[1], &ends[0]);
            return Place::Spaced(self.pointer(Space::Global, &ends[0]), stride);
        }
        if let [(term, factor)] = sum.varying[..]
            && factor < 1 << 16
            && let Some((index, bias)) = self.index_32(term, lanes)
        {
            let mut base = Ty::I64.constant(bias.wrapping_mul(factor));
            for (value, factor) in sum.regular {
                let value = self.scalar(value, lanes.first);
                let value = self.w.int(&value);
                let term = self.w.binary_imm("mul", &value, factor);
                base = self.w.binary("add", &term, &base);
            }
            return Place::Indexed(self.pointer(Space::Global, &base), index, factor);
        }
        let addresses = self.read(address, lanes);
        Place::Scattered(self.pointer(Space::Global, &addresses))
    }

    fn add_terms(&self, sum: &mut Sum, value: Value, factor: u64, depth: u32) {
        if self.gang.spread(value).shape == Shape::Uniform {
            return sum.regular.push((value, factor));
        }
        let inst = self.gang.structure.defs.inst(self.func, value).filter(|_| depth > 0);
        match inst.map(|inst| (&inst.op, &inst.args[..])) {
            Some((Op::Binary(BinaryOp::Add), &[a, b])) => {
                self.add_terms(sum, a, factor, depth - 1);
                self.add_terms(sum, b, factor, depth - 1);
            }
            Some((&Op::Binary(op @ (BinaryOp::Mul | BinaryOp::Shl)), &[a, b])) => {
                match self.constant(b) {
                    Some(b) => self.add_terms(
                        sum,
                        a,
                        anywarp_ir::eval::binary(op, Type::B64, factor, b),
                        depth - 1,
                    ),
                    None => sum.varying.push((value, factor)),
                }
            }
            // Only a sum that ends up in 32 bits has a truncation.
            Some((Op::Convert(ConvertOp::Truncate), &[wide])) => {
                self.add_terms(sum, wide, factor, depth - 1)
            }
            _ => sum.varying.push((value, factor)),
        }
    }

    /// A `b64` value as signed 32-bit lanes plus a constant, if it is that.
    fn index_32(&mut self, term: Value, lanes: &Lanes) -> Option<(Val, u64)> {
        let inst = self.gang.structure.defs.inst(self.func, term);
        let extended = inst.filter(|inst| {
            matches!(inst.op, Op::Convert(ConvertOp::SignExtend | ConvertOp::ZeroExtend))
        });
        let source = extended
            .map(|inst| inst.args[0])
            .filter(|&source| self.func.values[source] == Type::B32);
        let (low, high) = self.gang.ranges.get(term).signed();
        let bias = match () {
            () if low >= i32::MIN.into() && high <= i32::MAX.into() => 0,
            () if low >= 0 && high <= u32::MAX.into() => 1 << 31,
            () => return None,
        };
        let index = self.read(source.unwrap_or(term), lanes);
        let index = self.w.resize("sext", &index, 32);
        Some((self.w.binary_imm("add", &index, bias), bias))
    }

    /// The threads' numbers in local memory.
    pub(super) fn local_numbers(&mut self, lanes: &Lanes) -> Val {
        let first = if self.plan.locals.persistent { self.first.clone() } else { Ty::I32.zero() };
        self.thread_numbers(&first, lanes)
    }

    fn local_place(&mut self, address: Value, lanes: &Lanes) -> Place {
        let locals = self.plan.locals;
        let first = Lanes { count: 1, ..lanes.clone() };
        let thread = self.local_numbers(&first);
        let (run, within) = (
            self.w.binary_imm("lshr", &thread, locals.lanes.ilog2()),
            self.w.binary_imm("and", &thread, locals.lanes - 1),
        );
        let frames = self.w.offset(
            &base_of(Space::Local),
            &run,
            u64::from(locals.frame) * u64::from(locals.lanes),
        );
        let frame = self.w.offset(&frames, &within, locals.piece.into());
        let stride = locals.stride();

        let is_uniform = self.gang.spread(address).shape == Shape::Uniform;
        let offset = self.read(address, if is_uniform { &first } else { lanes });
        let mut offset = self.w.int(&offset);
        if locals.lanes > 1 {
            let pieces = self.w.binary_imm("and", &offset, -i64::from(locals.piece));
            let spacing = self.w.binary_imm("mul", &pieces, locals.lanes - 1);
            offset = self.w.binary("add", &offset, &spacing);
        }
        if is_uniform {
            return Place::Strided(
                self.w.offset(&frame, &offset, 1),
                if lanes.count == 1 { 0 } else { stride },
            );
        }
        Place::Indexed(
            frame,
            self.w.binary("add", &offset, &offset.ty.by_lane(|lane| stride * i64::from(lane))),
            1,
        )
    }

    /// Whether the active lanes of all parts are `stride` bytes apart, and the places if they are.
    pub(super) fn test_stride(
        &mut self,
        space: Space,
        places: &[Place],
        stride: i64,
        mask: &Mask,
    ) -> Option<(Val, Vec<Place>)> {
        let stride = if space == Space::Local { self.plan.locals.stride() } else { stride };
        let (mut holds, mut agree, mut regular) =
            (Ty::I1.constant(1), Ty::I1.times(self.gang.width).constant(1), Vec::new());
        for (place, part) in places.iter().zip(0..) {
            let (numbers, unit) = match place {
                Place::Indexed(_, indices, unit) if stride % (*unit).max(1) as i64 == 0 => {
                    (indices.clone(), (*unit).max(1) as i64)
                }
                Place::Scattered(pointers) => {
                    (self.w.cast("ptrtoint", pointers, pointers.ty.ints(64)), 1)
                }
                _ => return None,
            };
            let first = self.w.extract(&numbers, &Ty::I32.zero());
            let base = self.w.splat(&first, self.gang.width);
            let expected = self.w.binary(
                "add",
                &base,
                &base.ty.by_lane(|lane| stride / unit * i64::from(lane)),
            );
            let (same, active) =
                (self.w.compare("icmp eq", &numbers, &expected), self.flags(mask, part));
            let same = self.w.select(&active, &same, &same.ty.constant(1));
            agree = self.w.binary("and", &agree, &same);
            let start = match place {
                Place::Indexed(base, ..) => {
                    let is_inside = self.stays_unwrapped(&first, stride / unit);
                    holds = self.w.binary("and", &holds, &is_inside);
                    self.w.offset(base, &first, unit as u64)
                }
                _ => self.pointer(Space::Global, &first),
            };
            regular.push(Place::Strided(start, stride));
        }
        let bits = self.bits_of(&agree);
        let all = self.w.compare_imm("icmp eq", &bits, -1);
        Some((self.w.binary("and", &holds, &all), regular))
    }

    /// Whether 32-bit indices that start at `first`, and grow by `step`, do not wrap in a part.
    pub(super) fn stays_unwrapped(&mut self, first: &Val, step: i64) -> Val {
        let span = step * i64::from(self.gang.width - 1);
        if span < 0 {
            self.w.compare_imm("icmp sge", first, i64::from(i32::MIN) - span)
        } else {
            self.w.compare_imm("icmp sle", first, i64::from(i32::MAX) - span)
        }
    }

    /// A vector of pointers, or one pointer in scalar code.
    pub(super) fn pointers(&mut self, place: &Place) -> Val {
        match place {
            Place::Strided(..) | Place::Patterned(..) => {
                let (first, offsets) = place.offsets(self.gang.width).expect("these have offsets");
                self.w.offset(
                    first,
                    &Ty::I64.times(self.gang.width).by_lane(|lane| offsets[lane as usize]),
                    1,
                )
            }
            Place::Spaced(first, stride) => {
                let strides = self.w.splat(stride, self.gang.width);
                let offsets = self.w.binary("mul", &strides, &strides.ty.by_lane(i64::from));
                self.w.offset(first, &offsets, 1)
            }
            Place::Indexed(base, indices, unit) => self.w.offset(base, indices, *unit),
            Place::Scattered(pointers) => pointers.clone(),
        }
    }

    /// The pointer of every `step`th lane. Inactive lanes point to scratch memory, so no access needs a branch.
    pub(super) fn lane_pointers(
        &mut self,
        space: Space,
        place: &Place,
        part: u32,
        mask: &Mask,
        step: u32,
    ) -> Vec<Val> {
        let mut place = place.clone();
        if let (Space::Shared, false, Place::Indexed(_, offsets, _)) =
            (space, mask.is_full(), &place)
        {
            let flags = self.flags(mask, part);
            let offsets = self.w.select(&flags, offsets, &offsets.ty.constant(SHARED_SCRATCH));
            place = Place::Indexed(base_of(space), offsets, 1);
        } else if !mask.is_full() {
            let (pointers, flags) = (self.pointers(&place), self.flags(mask, part));
            let scratch = self.w.splat(&self.scratch.clone(), self.gang.width);
            place = Place::Scattered(self.w.select(&flags, &pointers, &scratch));
        }
        let pointer = |lane: u32| match &place {
            Place::Strided(first, stride) => {
                self.w.offset_imm(first, stride.wrapping_mul(lane.into()))
            }
            Place::Patterned(first, offsets) => self.w.offset_imm(first, offsets[lane as usize]),
            Place::Spaced(first, stride) => self.w.offset(first, stride, lane.into()),
            Place::Indexed(base, indices, unit) => {
                let index = self.w.extract(indices, &Ty::I32.constant(lane));
                self.w.offset(base, &index, *unit)
            }
            Place::Scattered(pointers) => self.w.extract(pointers, &Ty::I32.constant(lane)),
        };
        (0..self.gang.width).step_by(step as usize).map(pointer).collect()
    }
}

/// What the addresses of a space count from.
pub fn base_of(space: Space) -> Val {
    Ty::PTR.text(match space {
        Space::Shared => "%shared",
        Space::Local => "%local",
        Space::Param => "%params",
        Space::Generic | Space::Global | Space::Const => "null",
    })
}
