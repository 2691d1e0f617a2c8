//! Measures a device's floating point, of which Vulkan promises little.

use anywarp_ir::{
    Access, BinaryOp, CompareOp, ConvertOp, Function, Op, Space, Type, UnaryOp, eval,
};

use crate::code::edit;
use crate::{Features, Floats, Refusal, Shader};

/// Each thread does every trial once.
const THREADS: u32 = 128;
/// Three operands; the result replaces the first.
const WORDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Subnormals,
    Fusion,
    Division,
    Root,
    Extremes,
    Halves,
}

/// An operation, from and to a type, that must be exact for the answer to be yes.
type Trial = (Question, Op, Type, Type);

fn trials() -> Vec<Trial> {
    use Question::{Division, Extremes, Fusion, Halves, Root, Subnormals};
    let resize = Op::Convert(ConvertOp::FloatToFloat);
    let of_type = |ty| {
        [
            (Subnormals, Op::Binary(BinaryOp::FAdd)),
            (Subnormals, Op::Binary(BinaryOp::FMul)),
            (Subnormals, Op::Binary(BinaryOp::FMax)),
            (Subnormals, Op::Fma),
            (Subnormals, Op::Compare(CompareOp::FLt)),
            (Subnormals, Op::Unary(UnaryOp::FCeil)),
            (Fusion, Op::Fma),
            (Division, Op::Binary(BinaryOp::FDiv)),
            (Root, Op::Unary(UnaryOp::FSqrt)),
            (Extremes, Op::Binary(BinaryOp::FMin)),
            (Extremes, Op::Binary(BinaryOp::FMax)),
        ]
        .map(|(question, op)| {
            let to = if matches!(op, Op::Compare(_)) { Type::B1 } else { ty };
            (question, op, ty, to)
        })
    };
    let halves = [(Type::B16, Type::B32), (Type::B32, Type::B16)];
    let halves = halves.map(|(from, to)| (Halves, resize.clone(), from, to));
    [Type::B32, Type::B64].into_iter().flat_map(of_type).chain(halves).collect()
}

/// Special values first, then arbitrary ones.
fn operands(&(question, _, ty, _): &Trial, thread: u32) -> [u64; WORDS] {
    let mut state = u64::from(thread) + 1;
    let random = [(); WORDS].map(|()| {
        state = (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state >> (64 - ty.bits())
    });
    let bits = |x: f64| if ty == Type::B32 { (x as f32).to_bits().into() } else { x.to_bits() };
    let fraction = (1 << if ty == Type::B32 { 23 } else { 52 }) - 1;
    let moderate = random.map(|it| it & fraction | bits(1.0));
    let specials = [0.0, -0.0, 1.5, -3.0, f64::INFINITY, f64::NAN].map(bits);
    let index = thread as usize;
    match question {
        Question::Subnormals => {
            [random[0] & fraction, [moderate[1], random[1] & fraction][index % 2], 0]
        }
        Question::Halves if ty == Type::B16 => [random[0] >> (index % 8), 0, 0],
        // Ties, in and beyond the range of halves.
        Question::Halves => [(100 + u64::from(thread) % 46) << 23 | random[0] & 0x7f_f000, 0, 0],
        _ if index < 36 => [specials[index % 6], specials[index / 6], specials[index % 5]],
        Question::Fusion => {
            let product = eval::binary(BinaryOp::FMul, ty, moderate[0], moderate[1]);
            [moderate[0], moderate[1], eval::unary(UnaryOp::FNeg, ty, product)]
        }
        _ if index.is_multiple_of(4) => random,
        _ => moderate,
    }
}

/// The shader that measures.
pub fn shader(features: &Features) -> Result<Shader, Refusal> {
    let mut func = Function::new("probe");
    edit(&mut func, |code| {
        let (global, size) = (Access::plain(Space::Global), 8 * WORDS as u32);
        let own = super::buffer(code) + code.thread() * size;
        for ((_, op, from, to), index) in trials().into_iter().zip(0..) {
            let count = match op {
                Op::Fma => 3,
                Op::Binary(_) | Op::Compare(_) => 2,
                _ => 1,
            };
            if from != Type::B64 || features.doubles {
                let start = own + index * THREADS * size;
                let args: Vec<_> =
                    (0..count).map(|at| code.load(global, start + 8 * at, from)).collect();
                code.store(global, start, code.value(op, &args, to).resize(Type::B64));
            }
        }
    });
    // A device that is taken to be exact gets its own instructions.
    let mut trusted = features.clone();
    answer(&mut trusted, |_, _| true);
    super::compile(func, THREADS, &trusted)
}

/// What the shader's buffer starts with.
pub fn input() -> Vec<u64> {
    let of_trial =
        |trial: &Trial| (0..THREADS).flat_map(|it| operands(trial, it)).collect::<Vec<_>>();
    trials().iter().flat_map(of_trial).collect()
}

fn answer(features: &mut Features, holds: impl Fn(Question, Type) -> bool) {
    for (floats, ty) in [(&mut features.single, Type::B32), (&mut features.double, Type::B64)] {
        *floats = Floats {
            keeps_subnormals: holds(Question::Subnormals, ty),
            fuses: holds(Question::Fusion, ty),
            exact_division: holds(Question::Division, ty),
            exact_root: holds(Question::Root, ty),
            exact_extremes: holds(Question::Extremes, ty),
            ..*floats
        };
    }
    features.exact_halves = holds(Question::Halves, Type::B32);
}

/// Sets the measured fields of `features`.
pub fn conclude(features: &mut Features, output: &[u64]) {
    let trials = trials();
    let is_exact = |index: usize, trial @ (question, op, from, to): &Trial| {
        let value = |bits, ty| match ty {
            Type::B1 | Type::B64 => f64::from_bits(bits),
            _ => f64::from_bits(eval::convert(ConvertOp::FloatToFloat, ty, Type::B64, bits)),
        };
        let least = if *to == Type::B64 { f64::MIN_POSITIVE } else { f32::MIN_POSITIVE.into() };
        (0..THREADS).all(|thread| {
            let args = operands(trial, thread);
            let result = |count| eval::arithmetic(op, *from, *to, &args[..count]);
            let expected = (1..=WORDS).find_map(result).expect("it is arithmetic");
            let Some(&found) = output.get((index * THREADS as usize + thread as usize) * WORDS)
            else {
                return false;
            };
            // Whether subnormal numbers are kept is a question of its own.
            let is_tiny =
                |bits, ty| bits << (65 - Type::bits(ty)) != 0 && value(bits, ty).abs() < least;
            let is_excused = *question != Question::Subnormals
                && (is_tiny(expected, *to) || args.iter().any(|&arg| is_tiny(arg, *from)));
            found == expected
                || is_excused
                || (value(found, *to).is_nan() && value(expected, *to).is_nan())
        })
    };
    answer(features, |question, ty| {
        let asks = |(_, trial): &(usize, &Trial)| trial.0 == question && trial.2.max(trial.3) == ty;
        trials.iter().enumerate().filter(asks).all(|(index, trial)| is_exact(index, trial))
    });
}
