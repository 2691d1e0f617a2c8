//! Pure operations.

use anywarp_ir::ConvertOp::FloatToFloat;
use anywarp_ir::{BinaryOp, CompareOp, ConvertOp, Op, Type, UnaryOp, Value};

use crate::generate::{Generator, Level};

/// Any operations on any types.
pub fn operations(g: &mut Generator) {
    for _ in 0..g.random.u32(2..=5) {
        let level = g.level_up_to(Level::Thread);
        let (op, operands) = match g.random.u32(..16) {
            0..=1 => (Op::Unary(g.one_of(UnaryOp::ALL)), 1),
            2..=8 => (Op::Binary(g.one_of(BinaryOp::ALL)), 2),
            9..=11 => (Op::Compare(g.one_of(CompareOp::ALL)), 2),
            12 if g.random.bool() => (Op::Fma, 3),
            12 => (Op::Select, 2),
            _ => {
                conversion(g, level);
                continue;
            }
        };
        let ty = g.one_of(op.operand_types());
        let mut args = Vec::new();
        if op == Op::Select {
            let level = g.level_up_to(level);
            args.push(g.pick(Type::B1, level));
        }
        for _ in 0..operands {
            let level = if g.random.bool() { level } else { g.level_up_to(level) };
            args.push(g.pick(ty, level));
        }
        let is_test = matches!(op, Op::Compare(_));
        let is_float = !op.operand_types().contains(&Type::B16);
        let keeps_nan = matches!(op, Op::Unary(UnaryOp::FNeg | UnaryOp::FAbs));
        let is_approximate = op == Op::Unary(UnaryOp::FRsqrt) && ty == Type::B32;
        let mut result = g.builder().value(op, &args, if is_test { Type::B1 } else { ty });
        if is_approximate {
            result = is_inverse_root(g, result, args[0]);
        } else if is_float && !is_test && !keeps_nan {
            result = g.canonical(result);
        }
        g.keep(result, level);
    }
}

/// Whether `root` is near `1 / sqrt(x)`. The IR leaves its last bits open.
fn is_inverse_root(g: &mut Generator, root: Value, x: Value) -> Value {
    let near_root = g.op(BinaryOp::FMul, root, x);
    let near_one = g.op(BinaryOp::FMul, near_root, root);
    let error = g.op(BinaryOp::FSub, near_one, 1_f32.to_bits());
    let error = g.builder().value(Op::Unary(UnaryOp::FAbs), &[error], Type::B32);
    g.test(CompareOp::FLt, error, 1e-6_f32.to_bits())
}

fn conversion(g: &mut Generator, level: Level) {
    let op = g.one_of(ConvertOp::ALL);
    let pairs = Type::ALL.iter().flat_map(|&from| Type::ALL.iter().map(move |&to| (from, to)));
    let (from, to) =
        g.one_of(&pairs.filter(|&(from, to)| op.accepts(from, to)).collect::<Vec<_>>());
    let value = g.pick(from, level);
    let mut result = g.builder().convert(op, value, to);
    if op == FloatToFloat {
        let float = if to == Type::B16 { value } else { result };
        let is_nan = g.test(CompareOp::FUnordered, float, float);
        result = g.unless(is_nan, result);
    }
    g.keep(result, level);
}

/// A chain of the operations that indices are made with, across widths and wrapping around.
pub fn strides(g: &mut Generator) {
    let mut value = g.fresh(Level::Thread);
    for _ in 0..g.random.u32(1..=4) {
        value = match g.random.u32(..6) {
            0..=1 => {
                let ty = g.one_of(&[Type::B8, Type::B16, Type::B32, Type::B64, Type::B64]);
                g.resize(value, ty)
            }
            2 => {
                let level = g.level_up_to(Level::Thread);
                let (other, op) = (g.fresh(level), g.one_of(&[BinaryOp::Add, BinaryOp::Sub]));
                let other = g.resize(other, g.ty(value));
                g.op(op, other, value)
            }
            _ => g.nearly_affine(value),
        };
    }
    g.keep(value, Level::Thread);
}
