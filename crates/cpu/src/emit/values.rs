//! How IR values are held: as one scalar for each group of lanes in which they are regular, or as
//! one vector for each part.

use anywarp_ir::analysis::Shape;
use anywarp_ir::{BinaryOp, CompareOp, ConvertOp, Function, Inst, Op, Type, UnaryOp, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::Emitter;
use super::llvm::{Ty, Val};

/// The LLVM form of a value.
#[derive(Clone, Debug, Default)]
pub enum Operand {
    /// Computed where it is used: its shape is inexact, so no one scalar stands for it.
    #[default]
    Deferred,
    /// The first lane of each group.
    Scalars(Vec<Val>),
    /// Each part.
    Vectors(Vec<Val>),
    /// Loaded where it is used, from the array at this offset of the state.
    Array(u32),
}

/// Lanes of the gang: `count` of them from `first`, moved up by `shift` lanes within their part.
#[derive(Clone)]
pub struct Lanes {
    pub first: u32,
    pub count: u32,
    pub shift: Option<Val>,
}

/// The values that float operations give or take. Keeping them in float types spares moves
/// between register files.
pub fn find_floats(func: &Function) -> SecondaryMap<Value, bool> {
    let mut floats = SecondaryMap::<Value, bool>::new();
    let mut copies = Vec::new();
    for inst in func.insts() {
        let (takes, gives) = float_sides(&inst.op);
        inst.args.iter().for_each(|&arg| floats[arg] |= takes);
        inst.results.iter().for_each(|&result| floats[result] |= gives);
        if inst.op == Op::Select {
            copies.extend(inst.args[1..].iter().map(|&arg| (arg, inst.results[0])));
        }
    }
    for edge in func.blocks.values().flat_map(|data| data.term.edges()) {
        copies
            .extend(edge.args.iter().copied().zip(func.blocks[edge.target].params.iter().copied()));
    }
    copies.iter().for_each(|&(from, to)| floats[to] |= floats[from]);
    copies.iter().rev().for_each(|&(from, to)| floats[from] |= floats[to]);
    floats
}

/// Whether an operation takes floats, and whether it gives one.
pub fn float_sides(op: &Op) -> (bool, bool) {
    use BinaryOp::{FAdd, FDiv, FMax, FMin, FMul, FSub};
    match op {
        Op::Unary(
            UnaryOp::Not | UnaryOp::Popcount | UnaryOp::LeadingZeros | UnaryOp::ReverseBits,
        ) => (false, false),
        Op::Unary(_)
        | Op::Fma
        | Op::Binary(FAdd | FSub | FMul | FDiv | FMin | FMax)
        | Op::Convert(ConvertOp::FloatToFloat) => (true, true),
        Op::Compare(CompareOp::FEq | CompareOp::FLt | CompareOp::FLe | CompareOp::FUnordered)
        | Op::Convert(ConvertOp::FloatToSigned | ConvertOp::FloatToUnsigned) => (true, false),
        Op::Convert(ConvertOp::SignedToFloat | ConvertOp::UnsignedToFloat) => (false, true),
        _ => (false, false),
    }
}

impl Emitter<'_> {
    /// The scalar type in which `value` is best held.
    pub(super) fn type_of(&self, value: Value) -> Ty {
        let ty = self.func.values[value];
        let int = Ty::int(ty.bits());
        if self.floats[value] && ty >= Type::B32 { int.floats(ty.bits()) } else { int }
    }

    pub(super) fn constant(&self, value: Value) -> Option<u64> {
        self.gang.structure.defs.constant(self.func, value)
    }

    /// The lanes of a part.
    pub(super) fn part(&self, part: u32) -> Lanes {
        Lanes { first: part * self.gang.width, count: self.gang.width, shift: None }
    }

    /// The pieces in which `value` is held: single lanes, or parts.
    pub(super) fn pieces(&self, value: Value) -> Vec<Lanes> {
        let spread = self.gang.spread(value);
        let count = if spread.shape == Shape::Varying { spread.lanes } else { 1 };
        (0..self.gang.lanes())
            .step_by(spread.lanes as usize)
            .map(|first| Lanes { first, count, shift: None })
            .collect()
    }

    /// Gives `value` its [pieces](Emitter::pieces).
    pub(super) fn define(&mut self, value: Value, pieces: Vec<Val>) {
        let varies = self.gang.spread(value).shape == Shape::Varying;
        self.operands[value] =
            if varies { Operand::Vectors(pieces) } else { Operand::Scalars(pieces) };
    }

    /// Gives `value` the same scalar in all lanes.
    pub(super) fn define_uniform(&mut self, value: Value, scalar: Val) {
        let pieces =
            self.pieces(value).iter().map(|piece| self.w.splat(&scalar, piece.count)).collect();
        self.define(value, pieces);
    }

    pub(super) fn scalar(&mut self, value: Value, lane: u32) -> Val {
        self.read(value, &Lanes { first: lane, count: 1, shift: None })
    }

    pub(super) fn vector(&mut self, value: Value, part: u32) -> Val {
        self.read(value, &self.part(part))
    }

    /// `value` in some lanes of one part.
    pub(super) fn read(&mut self, value: Value, lanes: &Lanes) -> Val {
        self.read_deferred(value, lanes, &mut FxHashMap::default())
    }

    fn read_deferred(
        &mut self,
        value: Value,
        lanes: &Lanes,
        known: &mut FxHashMap<Value, Val>,
    ) -> Val {
        let spread = self.gang.spread(value);
        let (group, within) = ((lanes.first / spread.lanes) as usize, lanes.first % spread.lanes);
        match &self.operands[value] {
            Operand::Scalars(scalars) => {
                let mut scalar = scalars[group].clone();
                let stride = spread.shape.stride().unwrap_or(0);
                if stride == 0 {
                    return self.w.splat(&scalar, lanes.count);
                }
                scalar = self.w.int(&scalar);
                if let Some(shift) = &lanes.shift {
                    let shift = self.w.resize("zext", shift, scalar.ty.bits());
                    let moved = self.w.binary_imm("mul", &shift, stride);
                    scalar = self.w.binary("add", &scalar, &moved);
                }
                let steps = scalar
                    .ty
                    .times(lanes.count)
                    .by_lane(|lane| stride.wrapping_mul((within + lane).into()));
                let base = self.w.splat(&scalar, lanes.count);
                if &*steps.text == "0" { base } else { self.w.binary("add", &base, &steps) }
            }
            Operand::Vectors(vectors) if lanes.count > 1 => vectors[group].clone(),
            Operand::Vectors(vectors) => {
                let lane = lanes.shift.clone().unwrap_or(Ty::I32.constant(within));
                self.w.extract(&vectors[group].clone(), &lane)
            }
            &Operand::Array(offset) => {
                let ty = self.type_of(value);
                let address = self.array_address(offset, ty, lanes);
                self.w.load(ty.times(lanes.count), &address)
            }
            Operand::Deferred => {
                if let Some(known) = known.get(&value) {
                    return known.clone();
                }
                let inst = self
                    .gang
                    .structure
                    .defs
                    .inst(self.func, value)
                    .expect("parameters are never deferred");
                let args: Vec<_> =
                    inst.args.iter().map(|&arg| self.read_deferred(arg, lanes, known)).collect();
                let result = self.compute(inst, &args, lanes);
                known.insert(value, result.clone());
                result
            }
        }
    }

    pub(super) fn emit_pure(&mut self, inst: &Inst) {
        let result = inst.results[0];
        if self.gang.spread(result).shape.is_inexact() {
            return;
        }
        let pieces = self.pieces(result);
        let dot = self.as_byte_dot(result);
        let compute = |lanes: &Lanes| {
            if let (Some((words, addend)), 4..) = (dot, lanes.count) {
                return self.byte_dot(words, addend, lanes.first / lanes.count);
            }
            let args: Vec<_> = inst.args.iter().map(|&arg| self.read(arg, lanes)).collect();
            self.compute(inst, &args, lanes)
        };
        let pieces = pieces.iter().map(compute).collect();
        self.define(result, pieces);
    }

    /// The thread numbers of `lanes`, counted from `first`.
    pub(super) fn thread_numbers(&mut self, first: &Val, lanes: &Lanes) -> Val {
        let mut number = self.w.binary_imm("add nuw nsw", first, lanes.first);
        if let Some(shift) = &lanes.shift {
            number = self.w.binary("add", &number, shift);
        }
        let base = self.w.splat(&number, lanes.count);
        if lanes.count == 1 {
            base
        } else {
            self.w.binary("add", &base, &base.ty.by_lane(i64::from))
        }
    }
}
