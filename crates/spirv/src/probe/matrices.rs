//! Tries whether a device's cooperative matrices hold their elements in the lanes that CUDA's do.

use anywarp_ir::{Access, ConvertOp, Function, MatrixOp, Op, Space, Type, WARP_SIZE, eval};

use crate::code::edit;
use crate::{Features, Refusal, Shader};

/// The operands of a lane, padded. Its results replace the first.
const WORDS: usize = 10;

/// A small whole number without a pattern. Every sum of products of these is exact in `f16`.
fn entry(matrix: u32, row: u32, column: u32) -> i32 {
    let mixed = (matrix << 16 | row << 8 | column).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 28) as i32 - 8
}

/// The words that hold `numbers`, each in `width` bits.
fn pack(op: MatrixOp, width: Type, numbers: impl Iterator<Item = i32>) -> Vec<u32> {
    let bits = |number: i32| match (op, width, (number as f32).to_bits()) {
        (MatrixOp::BytesToWords, ..) => number as u32 & width.mask() as u32,
        (_, Type::B32, single) => single,
        (_, _, single) => {
            eval::convert(ConvertOp::FloatToFloat, Type::B32, width, single.into()) as u32
        }
    };
    let word =
        |parts: &[u32]| parts.iter().zip(0..).map(|(it, at)| it << (at * width.bits())).sum();
    numbers.map(bits).collect::<Vec<_>>().chunks(4 / width.bytes() as usize).map(word).collect()
}

/// A lane's words of a matrix of 16 rows and 8 columns.
fn sums(op: MatrixOp, lane: u32, at: impl Fn(u32, u32) -> i32) -> Vec<u32> {
    pack(op, op.elements().1, (0..4).map(|i| at(lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2)))
}

/// The shader that multiplies.
pub fn shader(op: MatrixOp, features: &Features) -> Result<Shader, Refusal> {
    let mut func = Function::new("probe");
    edit(&mut func, |code| {
        let (global, count) = (Access::plain(Space::Global), op.sum_words());
        let own = super::buffer(code) + code.thread() * (4 * WORDS as u32);
        let load = |at| code.load(global, own + 4 * at, Type::B32);
        let args: Vec<_> = (0..6 + count as u32).map(load).collect();
        let results = code.inst(Op::Matrix(op), &args, &vec![Type::B32; count]);
        results.into_iter().zip(0_u32..).for_each(|(it, at)| code.store(global, own + 4 * at, it));
    });
    super::compile(func, WARP_SIZE, features)
}

/// What the shader's buffer starts with.
pub fn input(op: MatrixOp) -> Vec<u32> {
    let (width, run) = (op.elements().0, op.depth() / 8);
    let of_lane = |lane: u32| {
        let (group, depth) = (lane / 4, |half, i| (half * 4 + lane % 4) * run + i % run);
        let a = (0..4 * run).map(|i| entry(0, group + i / run % 2 * 8, depth(i / run / 2, i)));
        let b = (0..2 * run).map(|i| entry(1, depth(i / run, i), group));
        let mut words = pack(op, width, a.chain(b));
        words.extend(sums(op, lane, |row, column| entry(2, row, column)));
        words.resize(WORDS, 0);
        words
    };
    (0..WARP_SIZE).flat_map(of_lane).collect()
}

/// Whether the shader has left the product.
pub fn is_right(op: MatrixOp, output: &[u32]) -> bool {
    let product = |row, column| {
        let terms = (0..op.depth()).map(|k| entry(0, row, k) * entry(1, k, column));
        terms.sum::<i32>() + entry(2, row, column)
    };
    (0..WARP_SIZE).all(|lane| {
        let found = output.get(lane as usize * WORDS..).unwrap_or_default();
        found.starts_with(&sums(op, lane, product))
    })
}
