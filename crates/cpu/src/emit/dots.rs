//! Dot products of signed bytes, through the instruction that multiplies pairs of 16-bit numbers
//! and adds them.

use anywarp_ir::{BinaryOp, Op, Type, Value};

use super::Emitter;
use super::llvm::{Ty, Val, Writer};

impl Emitter<'_> {
    /// The two words and the addend, if `sum` adds the products of their bytes in order, as
    /// `dp4a` does. The addend may have been folded away.
    pub(super) fn as_byte_dot(&self, sum: Value) -> Option<([Value; 2], Option<Value>)> {
        let (mut rest, mut words) = (Some(sum), None);
        for byte in (0..4).rev() {
            let term = match self.operands_of(rest?, BinaryOp::Add) {
                Some([earlier, term]) => rest.replace(earlier).and(Some(term))?,
                None => rest.take()?,
            };
            let [a, b] = self.operands_of(term, BinaryOp::Mul)?.map(|it| self.word_of(it, byte));
            (*words.get_or_insert([a?, b?]) == [a?, b?]).then_some(())?;
        }
        Some((words?, rest)).filter(|_| self.func.values[sum] == Type::B32)
    }

    /// The word whose `byte`, with its sign, `value` is.
    fn word_of(&self, value: Value, byte: u64) -> Option<Value> {
        let before_shift = |value, op, count| {
            let [shifted, by] = self.operands_of(value, op)?;
            (self.constant(by) == Some(count)).then_some(shifted)
        };
        let at_top = before_shift(value, BinaryOp::SShr, 24)?;
        if byte == 3 { Some(at_top) } else { before_shift(at_top, BinaryOp::Shl, 24 - 8 * byte) }
    }

    fn operands_of(&self, value: Value, op: BinaryOp) -> Option<[Value; 2]> {
        let inst = self.gang.structure.defs.inst(self.func, value)?;
        inst.args[..].try_into().ok().filter(|_| inst.op == Op::Binary(op))
    }

    /// What [`Emitter::as_byte_dot`] found, in the lanes of a part.
    pub(super) fn byte_dot(&mut self, words: [Value; 2], addend: Option<Value>, part: u32) -> Val {
        let [a, b] = words.map(|word| {
            let word = self.vector(word, part);
            byte_pairs(&mut self.w, &word)
        });
        let start = addend.map_or(a[0].ty.zero(), |addend| self.vector(addend, part));
        let start = self.w.int(&start);
        a.iter().zip(&b).fold(start, |sum, (a, b)| add_pair_products(&mut self.w, a, b, &sum))
    }
}

/// The even bytes of each word, and the odd ones, as words of two 16-bit numbers.
pub fn byte_pairs(w: &mut Writer, words: &Val) -> [Val; 2] {
    let halves = w.bitcast(words, halves_of(words));
    [8, 0].map(|above| {
        let at_top = w.binary_imm("shl", &halves, above);
        let bytes = w.binary_imm("ashr", &at_top, 8);
        w.bitcast(&bytes, words.ty.ints(32))
    })
}

/// `sum`, plus the products of the two 16-bit numbers in each word of `a` with those of `b`.
pub fn add_pair_products(w: &mut Writer, a: &Val, b: &Val, sum: &Val) -> Val {
    let [a, b] = [a, b].map(|words| {
        let halves = w.bitcast(words, halves_of(words));
        w.resize("sext", &halves, 32)
    });
    let products = w.binary("mul", &a, &b);
    let [low, high] = [0, 1].map(|at| w.permute(&products, sum.ty.lanes, |lane| 2 * lane + at));
    // Fenced, so that LLVM does not spread the two halves over a longer sum.
    let pairs = w.binary("add", &low, &high);
    let pairs = w.fenced(&pairs);
    w.binary("add", sum, &pairs)
}

fn halves_of(words: &Val) -> Ty {
    Ty::int(16).times(2 * words.ty.lanes)
}
