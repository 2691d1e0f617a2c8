//! Holds expanded arithmetic to [`eval`], on a model of the worst device that Vulkan allows.

use anywarp_ir::analysis::Bounds;
use anywarp_ir::{
    BinaryOp, CompareOp, ConvertOp, Function, Op, Terminator, Type, UnaryOp, Value, eval, passes,
};
use cranelift_entity::SecondaryMap;
use fastrand::Rng;

use super::soft::Format;
use super::{Routines, floats, integers};
use crate::code::edit;
use crate::{Features, Floats};

struct Device<'a> {
    features: &'a Features,
    routines: &'a Routines,
    random: Rng,
}

fn flush(bits: u64, ty: Type) -> u64 {
    let magnitude = bits & ty.mask() >> 1;
    if magnitude < Format(ty).min_normal() { bits ^ magnitude } else { bits }
}

impl Device<'_> {
    fn execute(&mut self, op: &Op, from: Type, to: Type, args: &[u64]) -> u64 {
        use BinaryOp::*;
        let exact = |args: &[u64]| eval::arithmetic(op, from, to, args).unwrap();
        let is_float = matches!(
            op,
            Op::Fma
                | Op::Binary(FAdd | FSub | FMul | FDiv)
                | Op::Unary(UnaryOp::FSqrt | UnaryOp::FRsqrt | UnaryOp::FFloor | UnaryOp::FCeil)
                | Op::Convert(ConvertOp::FloatToFloat)
        );
        assert!(self.features.doubles || !is_float || from.max(to) < Type::B64, "{op:?}");
        let flushes = !self.features.single.keeps_subnormals;
        let flushed =
            |bits, ty| if is_float && flushes && ty == Type::B32 { flush(bits, ty) } else { bits };
        let args: Vec<_> = args.iter().map(|&arg| flushed(arg, from)).collect();
        match (op, &args[..]) {
            (Op::Binary(Shl | UShr | SShr), &[_, count]) if count >= to.bits().into() => {
                self.random.u64(..) & to.mask()
            }
            (Op::Binary(UDiv | SDiv), [_, 0]) => panic!("division by zero"),
            (Op::Binary(FDiv) | Op::Unary(UnaryOp::FSqrt | UnaryOp::FRsqrt), _) => {
                let error = if to == Type::B32 { 2 } else { 1 << 29 };
                let result = flushed(exact(&args), to);
                let is_ordinary = (1 << 30..to.mask() >> 2).contains(&(result & to.mask() >> 1))
                    || to == Type::B32;
                result.wrapping_add_signed(i64::from(is_ordinary) * self.random.i64(-error..=error))
            }
            _ => flushed(exact(&args), to),
        }
    }

    fn run(&mut self, func: &Function, args: &[u64]) -> u64 {
        let mut values = SecondaryMap::<Value, u64>::new();
        let (mut block, mut args) = (func.entry(), args.to_vec());
        loop {
            let data = &func.blocks[block];
            data.params.iter().zip(args).for_each(|(&param, arg)| values[param] = arg);
            for inst in &data.insts {
                let args: Vec<_> = inst.args.iter().map(|&arg| values[arg]).collect();
                let to = func.values[inst.results[0]];
                let from = inst.args.first().map_or(to, |&arg| func.values[arg]);
                values[inst.results[0]] = match inst.op {
                    Op::Call(id) => self.run(&self.routines.functions[id.as_u32() as usize], &args),
                    _ => self.execute(&inst.op, from, to, &args),
                };
            }
            let edge = match &data.term {
                Terminator::Return(results) => return values[results[0]],
                Terminator::Branch(condition, edges) => {
                    &edges[usize::from(values[*condition] == 0)]
                }
                term => &term.edges()[0],
            };
            (block, args) = (edge.target, edge.args.iter().map(|&arg| values[arg]).collect());
        }
    }
}

/// Bits with runs of ones and zeros, which find ties, carries and the ends of the range.
fn operand(random: &mut Rng, ty: Type) -> u64 {
    let mut runs = || match random.u32(..5) {
        0 => random.u64(..),
        1 => random.u64(..3),
        2 => !random.u64(..3),
        _ => (u64::MAX >> random.u32(..64)) ^ (u64::MAX >> random.u32(..64)) ^ random.u64(..2),
    };
    let (low, high) = (runs(), runs());
    if ty < Type::B16 || random.u32(..4) == 0 {
        return low & ty.mask();
    }
    let digits = Format(ty).fraction_bits();
    let middle = (ty.mask() >> 2 >> digits) + random.u64(..8) * random.u64(..9) - 4;
    let exponent = if random.bool() { high } else { middle };
    (exponent << digits ^ low & ((1 << digits) - 1) ^ random.u64(..2) << (ty.bits() - 1))
        & ty.mask()
}

fn agrees(features: &Features, op: Op, count: usize, from: Type, to: Type, gives_float: bool) {
    let (mut func, mut routines) = (Function::new("tested"), Routines::default());
    func.results.push(to);
    let inverts = count == 1 && op == Op::Binary(BinaryOp::FDiv);
    (0..count).for_each(|_| _ = func.add_param(func.entry(), from));
    edit(&mut func, |code| {
        let mut args = code.enter(code.current());
        if inverts {
            args.insert(0, args[0].like(1.0));
        }
        let result = code.value(op.clone(), &args, to);
        code.finish(Terminator::Return(vec![result.id]));
    });
    floats::expand(&mut func, &mut routines, features, true);
    for func in routines.functions.iter_mut().chain([&mut func]) {
        integers::expand(func, Bounds::ANY);
        passes::simplify(func, Bounds::ANY);
        anywarp_ir::verify_function(func).unwrap();
    }
    let mut device = Device { features, routines: &routines, random: Rng::with_seed(1) };
    for _ in 0..if gives_float { 6000 } else { 600 } {
        let mut args: Vec<_> = (0..count).map(|_| operand(&mut device.random, from)).collect();
        if count == 3 && device.random.bool() {
            let product = eval::binary(BinaryOp::FMul, from, args[0], args[1]);
            args[2] = eval::unary(UnaryOp::FNeg, from, product) ^ device.random.u64(..3);
        }
        let found = device.run(&func, &args);
        if inverts {
            args.insert(0, Format(from).one());
        }
        let expected = eval::arithmetic(&op, from, to, &args).unwrap();
        let infinity = || to.mask() >> 1 & !(Format(to).min_normal() - 1);
        let is_nan = |bits: u64| gives_float && bits & to.mask() >> 1 > infinity();
        assert!(
            found == expected || (is_nan(found) && is_nan(expected)),
            "{op:?} of {args:x?} gives {found:x}, not {expected:x}"
        );
    }
}

fn all_agree(features: &Features) {
    for &ty in Type::ALL {
        let unary = UnaryOp::ALL.iter().filter(|&&op| op != UnaryOp::FRsqrt);
        let ops = (unary.map(|&op| (Op::Unary(op), 1, ty)))
            .chain(BinaryOp::ALL.iter().map(|&op| (Op::Binary(op), 2, ty)))
            .chain(CompareOp::ALL.iter().map(|&op| (Op::Compare(op), 2, Type::B1)))
            .chain([(Op::Fma, 3, ty), (Op::Binary(BinaryOp::FDiv), 1, ty)]);
        for (op, count, to) in ops.filter(|(op, ..)| op.operand_types().contains(&ty)) {
            let gives_float = to == ty && !op.operand_types().contains(&Type::B8);
            agrees(features, op, count, ty, to, gives_float);
        }
        for (&op, &to) in
            ConvertOp::ALL.iter().flat_map(|op| Type::ALL.iter().map(move |to| (op, to)))
        {
            if op.accepts(ty, to) {
                agrees(
                    features,
                    Op::Convert(op),
                    1,
                    ty,
                    to,
                    matches!(op.name(), "stof" | "utof" | "fconvert"),
                );
            }
        }
    }
}

#[test]
fn everything_is_exact_with_integers_alone() {
    all_agree(&Features::minimal());
}

#[test]
fn everything_is_exact_with_inexact_doubles() {
    let double = Floats { keeps_subnormals: true, fuses: true, ..Floats::default() };
    all_agree(&Features { doubles: true, double, ..Features::minimal() });
}

#[test]
fn refinement_rounds_correctly_whatever_the_estimate() {
    let single = Floats { keeps_subnormals: true, fuses: true, ..Floats::default() };
    let features = Features { single, ..Features::minimal() };
    agrees(&features, Op::Binary(BinaryOp::FDiv), 2, Type::B32, Type::B32, true);
    agrees(&features, Op::Binary(BinaryOp::FDiv), 1, Type::B32, Type::B32, true);
    agrees(&features, Op::Unary(UnaryOp::FSqrt), 1, Type::B32, Type::B32, true);
}
