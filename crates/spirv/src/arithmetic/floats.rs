//! Gives float operations the IR's meaning, in stages. Each stage may use what later ones emulate.

use anywarp_ir::BinaryOp::{FAdd, FDiv, FMax, FMin, FMul, FSub};
use anywarp_ir::CompareOp::{FEq, FLe, FLt, FUnordered};
use anywarp_ir::ConvertOp::{
    FloatToFloat, FloatToSigned, FloatToUnsigned, SignedToFloat, UnsignedToFloat,
};
use anywarp_ir::UnaryOp::{FCeil, FFloor, FNearest, FRsqrt, FSqrt, FTrunc};
use anywarp_ir::{Function, Inst, Op, Type};

use super::soft::Format;
use super::{Routines, expand_values, refine, soft};
use crate::code::Val;
use crate::{Features, Floats};

/// Makes `func` exact on a device with `features`. Subnormal numbers are flushed if the device does
/// that, unless `exact_subnormals` is set.
pub fn expand(
    func: &mut Function,
    routines: &mut Routines,
    features: &Features,
    exact_subnormals: bool,
) -> Vec<&'static str> {
    let loses = |floats: Floats| exact_subnormals && !floats.keeps_subnormals;
    let has_doubles = features.doubles && !loses(features.double);
    let native = |ty| match ty {
        Type::B32 => features.single,
        _ if has_doubles => features.double,
        _ => Floats::default(),
    };
    let mut fallbacks = Vec::new();
    if loses(features.single) {
        expand_values(func, keep_subnormals);
    }
    expand_values(func, |op, args, ty| match (op, args) {
        (Op::Unary(FRsqrt), &[x]) if ty == Type::B64 => Some(x.like(1.0).fdiv(x.unary(FSqrt))),
        (Op::Fma, &[a, b, c]) if ty == Type::B32 && !features.single.fuses => {
            let [a, b, c] = [a, b, c].map(|x| x.convert(FloatToFloat, Type::B64));
            Some(refine::fma_to_odd(a, b, c).convert(FloatToFloat, Type::B32))
        }
        _ => None,
    });
    let is_one = |inst: &&Inst| matches!(inst.op, Op::Const(bits) if bits == Format(func.values[inst.results[0]]).one());
    let ones: Vec<_> = func.insts().filter(is_one).map(|inst| inst.results[0]).collect();
    expand_values(func, |op, args, ty| {
        let from = args.first()?.ty();
        let is_double = is_on_doubles(op, from, ty);
        if is_double && !has_doubles {
            fallbacks.push("double precision");
            return in_software(routines, op, args, ty);
        }
        let floats = native(ty);
        let mut software = || in_software(routines, op, args, ty).expect("it is a float operation");
        Some(match (op, args) {
            (Op::Fma, _) if !floats.fuses => software(),
            (Op::Binary(FDiv), &[a, b]) if !floats.exact_division => match floats.fuses {
                true => refine::divide(a, b, ones.contains(&a.id), software),
                false => software(),
            },
            (Op::Unary(FSqrt), &[x]) if !floats.exact_root => match floats.fuses {
                true => refine::square_root(x, software),
                false => software(),
            },
            (Op::Binary(FMin | FMax), _) if !floats.exact_extremes => software(),
            (Op::Convert(FloatToFloat), _)
                if from.min(ty) == Type::B16 && !features.exact_halves =>
            {
                software()
            }
            (&Op::Convert(op @ (FloatToSigned | FloatToUnsigned)), &[x]) => {
                let sign_bits = u32::from(op == FloatToSigned);
                let (most, limit) =
                    (ty.mask() >> sign_bits, 2_f64.powi((ty.bits() - sign_bits) as i32));
                let whole = x.convert(op, ty).unless(x.like(limit).fle(x), most);
                match op {
                    FloatToSigned => whole.unless(x.fle(-limit), !most).unless(!x.feq(x), 0),
                    _ => x.like(0.0).flt(x).select(whole, 0),
                }
            }
            _ => return None,
        })
    });
    fallbacks
}

/// Whether `op`, from and to these types, takes or gives an `f64`.
fn is_on_doubles(op: &Op, from: Type, to: Type) -> bool {
    match op {
        Op::Fma
        | Op::Unary(FSqrt | FFloor | FCeil | FTrunc | FNearest)
        | Op::Binary(FAdd | FSub | FMul | FDiv | FMin | FMax)
        | Op::Compare(FEq | FLt | FLe | FUnordered)
        | Op::Convert(FloatToSigned | FloatToUnsigned) => from == Type::B64,
        Op::Convert(SignedToFloat | UnsignedToFloat) => to == Type::B64,
        Op::Convert(FloatToFloat) => from.max(to) == Type::B64,
        _ => false,
    }
}

/// Computes `f32` in `f64`, which has enough digits that rounding twice does no harm.
fn keep_subnormals<'c>(op: &Op, args: &[Val<'c>], ty: Type) -> Option<Val<'c>> {
    let is_single = args.first()?.ty() == Type::B32;
    let wide = || args.iter().copied().map(refine::widen).collect::<Vec<_>>();
    Some(match (op, args) {
        (Op::Convert(FloatToFloat), &[x]) if x.ty() == Type::B64 => refine::narrow(x),
        _ if !is_single => return None,
        (Op::Convert(FloatToFloat), &[x]) if ty == Type::B64 => refine::widen(x),
        (Op::Binary(FAdd | FSub | FMul | FDiv) | Op::Unary(FSqrt), &[x, ..]) => {
            refine::narrow(x.code.value(op.clone(), &wide(), Type::B64))
        }
        (Op::Fma, _) => {
            let wide = wide();
            refine::narrow(refine::fma_to_odd(wide[0], wide[1], wide[2]))
        }
        (Op::Unary(FRsqrt), &[x]) => {
            let scaled = refine::widen(x).fmul(2_f64.powi(48)).convert(FloatToFloat, Type::B32);
            let tiny = scaled.unary(FRsqrt).fmul(2_f64.powi(24));
            refine::is_tiny(x).select(tiny, x.unary(FRsqrt))
        }
        (&Op::Unary(op @ (FFloor | FCeil)), &[x]) => soft::to_whole(op, x),
        (&Op::Binary(op @ (FMin | FMax)), &[a, b]) => soft::extreme(op == FMax, a, b),
        (&Op::Compare(op @ (FEq | FLt | FLe)), &[a, b]) => soft::compare(op, a, b),
        _ => return None,
    })
}

/// Long sequences become calls.
fn in_software<'c>(
    routines: &mut Routines,
    op: &Op,
    args: &[Val<'c>],
    ty: Type,
) -> Option<Val<'c>> {
    match (op, args) {
        (Op::Binary(FSub), &[a, b]) => in_software(routines, &Op::Binary(FAdd), &[a, b.fneg()], ty),
        (&Op::Binary(op @ (FMin | FMax)), &[a, b]) => Some(soft::extreme(op == FMax, a, b)),
        (&Op::Compare(op), &[a, b]) => Some(soft::compare(op, a, b)),
        _ => Some(routines.call(op, args, ty, |args| match *op {
            Op::Binary(FAdd) => soft::add(args[0], args[1]),
            Op::Binary(FMul) => soft::multiply(args[0], args[1]),
            Op::Binary(_) => soft::divide(args[0], args[1]),
            Op::Unary(FSqrt) => soft::square_root(args[0]),
            Op::Unary(op) => soft::to_whole(op, args[0]),
            Op::Convert(FloatToFloat) => soft::resize(args[0], ty),
            Op::Convert(op @ (SignedToFloat | UnsignedToFloat)) => {
                soft::from_integer(args[0], op == SignedToFloat, ty)
            }
            Op::Convert(op) => soft::to_integer(args[0], op == FloatToSigned, ty),
            _ => soft::fma(args[0], args[1], args[2]),
        })),
    }
}
