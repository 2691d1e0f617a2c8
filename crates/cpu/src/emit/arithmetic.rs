//! Pure operations, on scalars and vectors alike. None may trap or give poison, since inactive
//! lanes compute them on any bits.

use std::mem::offset_of;

use anywarp_ir::{
    BinaryOp, CompareOp, ConvertOp, Dim, Inst, Op, Special, Type, UnaryOp, Value, eval,
};

use super::Emitter;
use super::llvm::{Ty, Val};
use super::values::{Lanes, float_sides};
use crate::exec::Frame;

/// Whether an operation takes many cycles.
pub fn is_slow(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem | BinaryOp::FDiv)
}

impl Emitter<'_> {
    /// The result of a pure instruction in `lanes`, where its operands are `args`.
    pub(super) fn compute(&mut self, inst: &Inst, args: &[Val], lanes: &Lanes) -> Val {
        let ty = Ty::int(self.func.values[inst.results[0]].bits()).times(lanes.count);
        if inst.op == Op::Select {
            let [yes, no] = [1, 2].map(|side| self.with_exact_nan(inst.args[side], &args[side]));
            let yes = self.w.bitcast(&yes, self.type_of(inst.results[0]).times(lanes.count));
            return self.w.select(&args[0], &yes, &no);
        }
        let takes_floats = float_sides(&inst.op).0;
        let args: Vec<_> = args
            .iter()
            .map(|arg| if takes_floats { self.w.float(arg) } else { self.w.int(arg) })
            .collect();
        match (&inst.op, &args[..]) {
            (&Op::Const(bits), []) => ty.constant(bits),
            (&Op::Unary(op), [a]) => self.unary(op, a),
            (&Op::Binary(op), [a, b]) => {
                // One order lets both halves of a butterfly reduction share their code.
                let swaps =
                    op.is_commutative() && self.constant(inst.args[1]).is_none() && b.text < a.text;
                if swaps { self.binary(inst, op, b, a) } else { self.binary(inst, op, a, b) }
            }
            (&Op::Compare(op), [a, b]) => self.w.compare(predicate(op), a, b),
            (&Op::Convert(op), [a]) => self.convert(op, a, ty),
            (Op::Fma, [a, b, c]) => self.w.intrinsic("fma", a.ty, &[a, b, c]),
            (&Op::Special(special), []) => self.special(special, ty, lanes),
            (&Op::GlobalAddr(variable), []) => {
                let table = self.frame_field(Ty::PTR, offset_of!(Frame, variables));
                let entry = self.w.offset_imm(&table, 8 * u64::from(variable.as_u32()));
                self.w.load_invariant(ty, &entry)
            }
            (&Op::ToGeneric(space), [a]) => {
                let (base, offset) = (self.window(space, lanes), self.w.resize("sext", a, 64));
                self.w.binary("add", &base, &offset)
            }
            (&Op::FromGeneric(space), [a]) => {
                let base = self.window(space, lanes);
                let offset = self.w.binary("sub", a, &base);
                self.w.resize("sext", &offset, 32)
            }
            (&Op::InSpace(space), [a]) => self.is_in_space(space, a),
            _ => unreachable!("planning leaves no `{}` in a region", inst.op),
        }
    }

    /// Hides a constant NaN from LLVM, which would take any other NaN for it.
    fn with_exact_nan(&mut self, value: Value, operand: &Val) -> Val {
        let ty = self.func.values[value];
        let is_nan = |&bits: &u64| {
            ty >= Type::B32
                && self.floats[value]
                && eval::compare(CompareOp::FUnordered, ty, bits, bits)
        };
        let Some(bits) = self.constant(value).filter(is_nan) else { return operand.clone() };
        let hidden = self.w.opaque(&Ty::int(ty.bits()).constant(bits), "r");
        self.w.splat(&hidden, operand.ty.lanes)
    }

    /// A reciprocal root from AVX-512's estimate and one step of Newton's method, in every width, so
    /// that a thread's result does not depend on how its kernel was vectorised.
    fn estimate_root(&mut self, a: &Val) -> Val {
        let wide = self.w.permute(a, a.ty.lanes.max(4), |lane| lane % a.ty.lanes);
        let name = format!("llvm.x86.avx512.rsqrt14.ps.{}", 32 * wide.ty.lanes);
        let call = self.w.call(
            wide.ty,
            &name,
            &[&wide, &wide.ty.zero(), &Ty::int(wide.ty.lanes.max(8)).constant(-1)],
        );
        let estimate = self.w.pure(wide.ty, call);
        let estimate = self.w.permute(&estimate, a.ty.lanes, |lane| lane);
        let root = self.w.binary("fmul", a, &estimate);
        let root = self.unary(UnaryOp::FNeg, &root);
        let error = self.w.intrinsic("fma", a.ty, &[&root, &estimate, &a.ty.float_constant(1.0)]);
        let half = self.w.binary("fmul", &estimate, &a.ty.float_constant(0.5));
        let better = self.w.intrinsic("fma", a.ty, &[&half, &error, &estimate]);
        // For zero and infinity the estimate is exact, and the step gives NaN.
        let is_number = self.w.compare("fcmp ord", &error, &error);
        self.w.select(&is_number, &better, &estimate)
    }

    fn special(&mut self, special: Special, ty: Ty, lanes: &Lanes) -> Val {
        if let (Special::BlockId(Dim::X), Some(block)) = (special, &self.swept) {
            return block.clone();
        }
        let axis = |dim: Dim| 4 * dim as usize;
        let offset = match special {
            Special::ThreadId(_) | Special::LaneId => {
                return self.thread_numbers(&self.first.clone(), lanes);
            }
            Special::BlockDim(dim) => offset_of!(Frame, block_dim) + axis(dim),
            Special::BlockId(dim) => offset_of!(Frame, block_id) + axis(dim),
            Special::GridDim(dim) => offset_of!(Frame, grid_dim) + axis(dim),
            Special::DynamicSharedBytes => offset_of!(Frame, dynamic_shared_bytes),
            Special::GridWorkspace => offset_of!(Frame, grid_workspace),
        };
        self.frame_field(ty, offset)
    }

    fn unary(&mut self, op: UnaryOp, a: &Val) -> Val {
        let name = match op {
            UnaryOp::Not => return self.w.binary_imm("xor", a, -1),
            UnaryOp::FNeg => return self.w.pure(a.ty, format_args!("fneg {a}")),
            UnaryOp::LeadingZeros => return self.w.intrinsic("ctlz", a.ty, &[a, &Ty::I1.zero()]),
            UnaryOp::FRsqrt if self.plan.estimates_roots && a.ty.bits() == 32 => {
                return self.estimate_root(a);
            }
            UnaryOp::FRsqrt => {
                let root = self.unary(UnaryOp::FSqrt, a);
                return self.w.binary("fdiv", &a.ty.float_constant(1.0), &root);
            }
            UnaryOp::Popcount => "ctpop",
            UnaryOp::ReverseBits => "bitreverse",
            UnaryOp::FAbs => "fabs",
            UnaryOp::FSqrt => "sqrt",
            UnaryOp::FFloor => "floor",
            UnaryOp::FCeil => "ceil",
            UnaryOp::FTrunc => "trunc",
            UnaryOp::FNearest => "rint",
        };
        self.w.intrinsic(name, a.ty, &[a])
    }

    fn binary(&mut self, inst: &Inst, op: BinaryOp, a: &Val, b: &Val) -> Val {
        use BinaryOp::*;
        let range = |index: usize| self.gang.ranges.get(inst.args[index]);
        let (left, right) = (range(0), range(1));
        let bits = a.ty.bits();
        match op {
            Shl | UShr | SShr => {
                let name = if op == Shl {
                    "shl"
                } else if op == UShr {
                    "lshr"
                } else {
                    "ashr"
                };
                // A range says nothing of what an inactive lane reads from the state.
                if right.constant().is_some_and(|count| count < bits.into()) {
                    self.w.binary(name, a, b)
                } else if op == SShr {
                    let count = self.w.intrinsic("umin", b.ty, &[b, &b.ty.constant(bits - 1)]);
                    self.w.binary(name, a, &count)
                } else {
                    let (fits, shifted) =
                        (self.w.compare_imm("icmp ult", b, bits), self.w.binary(name, a, b));
                    self.w.select(&fits, &shifted, &a.ty.zero())
                }
            }
            UMulHigh | SMulHigh => {
                let [a, b] = [a, b].map(|factor| {
                    self.w.resize(if op == UMulHigh { "zext" } else { "sext" }, factor, 2 * bits)
                });
                let product = self.w.binary("mul", &a, &b);
                let high = self.w.binary_imm("lshr", &product, bits);
                self.w.resize("zext", &high, bits)
            }
            UDiv | SDiv | URem | SRem => {
                let ty = self.func.values[inst.results[0]];
                let divisor = self
                    .constant(inst.args[1])
                    .filter(|&divisor| divisor != 0 && divisor != ty.mask());
                let small = [left, right].iter().all(|range| range.unsigned().1 < 1 << 23)
                    || ty < Type::B32;
                match divisor {
                    Some(_) => self.w.binary(op.name(), a, b),
                    None => self.divide(op, a, b, small),
                }
            }
            FMin | FMax => self.float_extreme(op == FMin, a, b, self.constant(inst.args[1])),
            _ => self.combine(op, a, b),
        }
    }

    /// An operation that atomics and reductions have too. The operands have the right type.
    pub(super) fn combine(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Val {
        use BinaryOp::{SMax, SMin, UMax, UMin};
        match op {
            UMin | UMax | SMin | SMax => self.w.intrinsic(op.name(), a.ty, &[a, b]),
            _ => self.w.binary(op.name(), a, b),
        }
    }

    /// Division by any value. Vectors have no integer division, but the truncated quotient of two
    /// floats that hold the operands exactly is exact.
    fn divide(&mut self, op: BinaryOp, a: &Val, b: &Val, small: bool) -> Val {
        let (signed, bits) = (matches!(op, BinaryOp::SDiv | BinaryOp::SRem), a.ty.bits());
        let by_zero = self.w.compare_imm("icmp eq", b, 0);
        // Dividing by one instead leaves quotients that fit a signed integer.
        let by_unit = self.w.compare_imm("icmp eq", b, if signed { -1 } else { 1 });
        let special = self.w.binary("or", &by_zero, &by_unit);
        let divisor = self.w.select(&special, &b.ty.constant(if signed { 1 } else { 2 }), b);
        let quotient = if a.ty.lanes == 1 || bits == 64 {
            self.w.binary(if signed { "sdiv" } else { "udiv" }, a, &divisor)
        } else {
            let float = a.ty.floats(if small { 32 } else { 64 });
            let [a, b] = [a, &divisor].map(|operand| {
                let operand = self.w.resize(if signed { "sext" } else { "zext" }, operand, 32);
                self.w.cast(if signed || small { "sitofp" } else { "uitofp" }, &operand, float)
            });
            let quotient = self.w.binary("fdiv", &a, &b);
            let quotient = self.w.cast("fptosi", &quotient, float.ints(32));
            let quotient = self.w.pure(quotient.ty, format_args!("freeze {quotient}"));
            self.w.resize("zext", &quotient, bits)
        };
        let of_unit = if signed { self.w.binary("sub", &a.ty.zero(), a) } else { a.clone() };
        let quotient = self.w.select(&by_unit, &of_unit, &quotient);
        if matches!(op, BinaryOp::UDiv | BinaryOp::SDiv) {
            return self.w.select(&by_zero, &a.ty.constant(-1), &quotient);
        }
        let whole = self.w.binary("mul", &quotient, b);
        self.w.binary("sub", a, &whole)
    }

    fn float_extreme(&mut self, minimum: bool, a: &Val, b: &Val, constant: Option<u64>) -> Val {
        let ty = if a.ty.bits() == 32 { Type::B32 } else { Type::B64 };
        let wins = self.w.compare(if minimum { "fcmp olt" } else { "fcmp ogt" }, a, b);
        let plain = self.w.select(&wins, a, b);
        // That is right unless `b` is NaN, or a zero that loses to the other zero.
        let losing_zero = if minimum { 0 } else { 1 << (ty.bits() - 1) };
        if constant.is_some_and(|b| b != losing_zero && eval::compare(CompareOp::FEq, ty, b, b)) {
            return plain;
        }
        let (equal, [x, y]) =
            (self.w.compare("fcmp oeq", a, b), [a, b].map(|side| self.w.int(side)));
        let merged = self.w.binary(if minimum { "or" } else { "and" }, &x, &y);
        let merged = self.w.float(&merged);
        let ordered = self.w.select(&equal, &merged, &plain);
        let is_nan = self.w.compare("fcmp uno", b, b);
        self.w.select(&is_nan, a, &ordered)
    }

    fn convert(&mut self, op: ConvertOp, a: &Val, to: Ty) -> Val {
        let float = to.floats(to.bits());
        match op {
            ConvertOp::ZeroExtend | ConvertOp::Truncate => self.w.resize("zext", a, to.bits()),
            ConvertOp::SignExtend => self.w.resize("sext", a, to.bits()),
            ConvertOp::FloatToFloat => {
                self.w.cast(if to.bits() < a.ty.bits() { "fptrunc" } else { "fpext" }, a, float)
            }
            ConvertOp::SignedToFloat => self.w.cast("sitofp", a, float),
            ConvertOp::UnsignedToFloat => self.w.cast("uitofp", a, float),
            ConvertOp::FloatToSigned | ConvertOp::FloatToUnsigned => {
                let signed = op == ConvertOp::FloatToSigned;
                let beyond = 1_i128 << (to.bits() - u32::from(signed));
                let least = a.ty.float_constant(if signed { -beyond as f64 } else { 0.0 });
                let above = self.w.compare("fcmp ogt", a, &least);
                let clamped = self.w.select(&above, a, &least);
                let whole = self.w.cast(if signed { "fptosi" } else { "fptoui" }, &clamped, to);
                let overflows = self.w.compare("fcmp oge", a, &a.ty.float_constant(beyond as f64));
                let saturated = self.w.select(&overflows, &to.constant(beyond - 1), &whole);
                let is_nan =
                    if signed { self.w.compare("fcmp uno", a, a) } else { return saturated };
                self.w.select(&is_nan, &to.zero(), &saturated)
            }
        }
    }
}

fn predicate(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Eq => "icmp eq",
        CompareOp::Ne => "icmp ne",
        CompareOp::ULt => "icmp ult",
        CompareOp::ULe => "icmp ule",
        CompareOp::SLt => "icmp slt",
        CompareOp::SLe => "icmp sle",
        CompareOp::FEq => "fcmp oeq",
        CompareOp::FLt => "fcmp olt",
        CompareOp::FLe => "fcmp ole",
        CompareOp::FUnordered => "fcmp uno",
    }
}
