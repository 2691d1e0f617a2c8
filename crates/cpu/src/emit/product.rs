//! Matrix products in a gang that is one warp. A region with many calls a routine for each, since
//! so many copies would take minutes to compile.

use anywarp_ir::{Inst, MatrixOp, Op, Type, WARP_SIZE};

use super::Emitter;
use super::dots::{add_pair_products, byte_pairs};
use super::llvm::{Ty, Val, Writer};
use super::notes::Note;

const MOST_INLINE: usize = 4;
const WORDS: Ty = Ty { lanes: WARP_SIZE, ..Ty::I32 };
/// The operands of each half of the depth: for the upper rows of `a`, its lower rows, and `b`.
const HALVES: [[usize; 3]; 2] = [[0, 1, 4], [2, 3, 5]];

impl Emitter<'_> {
    pub(super) fn emit_product(&mut self, inst: &Inst, op: MatrixOp) {
        self.note(Note::Permute);
        let (width, parts) = (self.gang.width, self.gang.parts);
        let is_padded = HALVES[1].iter().all(|&index| self.constant(inst.args[index]) == Some(0));
        let factors = HALVES[..if is_padded { 1 } else { 2 }].concat();
        let whole = |index: usize| {
            let parts: Vec<_> =
                (0..parts).map(|part| self.vector(inst.args[index], part)).collect();
            let parts: Vec<_> = parts.iter().map(|part| self.w.int(part)).collect();
            self.w.concat(&parts)
        };
        let args: Vec<_> = (6..inst.args.len()).chain(factors).map(whole).collect();

        let mut products = self.func.insts().filter(|inst| matches!(inst.op, Op::Matrix(_)));
        let sums = if products.nth(MOST_INLINE).is_some() {
            let ty = WORDS.times(WARP_SIZE * op.sum_words() as u32);
            let name = format!("matrix.{}.{}", op.name(), args.len());
            self.w.call_routine(ty, &name, &args, |w, params| product(w, op, params))
        } else {
            product(&mut self.w, op, &args)
        };
        for (&result, index) in inst.results.iter().zip(0..) {
            let first = |part| index * WARP_SIZE + part * width;
            let part = |part| self.w.permute(&sums, width, |lane| first(part) + lane);
            let pieces = (0..parts).map(part).collect();
            self.define(result, pieces);
        }
    }
}

/// The words of `d`, one after another, from those of `c` and of each half of the depth. Sums run in
/// the interpreter's order.
fn product(w: &mut Writer, op: MatrixOp, args: &[Val]) -> Val {
    let ((addends, halves), (factor, sum)) = (args.split_at(op.sum_words()), op.elements());
    let mut sums: Vec<_> = match op {
        MatrixOp::HalvesToFloats => addends.iter().map(|words| w.float(words)).collect(),
        _ => addends.iter().flat_map(|words| unpack(w, sum, words)).collect(),
    };
    for half in halves.chunks(3) {
        let [upper, lower, columns] = [0, 1, 2].map(|index| unpack(w, factor, &half[index]));
        for (word, element) in (0..4).flat_map(|word| (0..upper.len()).map(move |it| (word, it))) {
            for (sum, index) in sums.iter_mut().zip(0..) {
                let rows = if index < 2 { &upper } else { &lower };
                let a = w.permute(&rows[element], WARP_SIZE, |lane| lane / 4 * 4 + word);
                let holder = |lane| (lane % 4 * 2 + index % 2) * 4 + word;
                let b = w.permute(&columns[element], WARP_SIZE, holder);
                *sum = match op {
                    MatrixOp::BytesToWords => add_pair_products(w, &a, &b, sum),
                    _ => w.intrinsic("fma", sum.ty, &[&a, &b, sum]),
                };
            }
        }
    }
    let word = |sums: &[Val]| match sums {
        [low, high] => {
            let [low, high] = [low, high].map(|sum| {
                let half = w.cast("fptrunc", sum, WORDS.floats(16));
                w.resize("zext", &half, 32)
            });
            let high = w.binary_imm("shl", &high, 16);
            w.binary("or", &low, &high)
        }
        _ => w.int(&sums[0]),
    };
    let words: Vec<_> = sums.chunks(sums.len() / addends.len()).map(word).collect();
    w.concat(&words)
}

/// The elements of `words` as they are computed with: bytes in pairs, and halves as floats.
fn unpack(w: &mut Writer, ty: Type, words: &Val) -> Vec<Val> {
    let half = |at| {
        let low = w.binary_imm("lshr", words, at);
        let bits = w.resize("zext", &low, 16);
        let half = w.float(&bits);
        w.cast("fpext", &half, WORDS.floats(32))
    };
    match ty {
        Type::B16 => [0, 16].map(half).into(),
        Type::B8 => byte_pairs(w, words).into(),
        _ => vec![words.clone()],
    }
}
