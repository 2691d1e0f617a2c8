//! Atomic operations, used so that their order cannot matter.

use anywarp_ir::AtomicOp::{self, *};
use anywarp_ir::{Access, BinaryOp, CompareOp, ConvertOp, Op, Order, Space, Type, Value};

use crate::generate::emit::Pointer;
use crate::generate::{Generator, Level};

const COMMUTATIVE: &[AtomicOp] =
    &[Add, Add, Add, FAdd, UMin, UMax, SMin, SMax, And, Or, Xor, Increment, Decrement];
const BINS: u32 = 16;
/// Room for bins of 64 bits, and one more for a check sum.
const WORDS: u32 = 2 * (BINS + 1);

/// Updates one of the bins, always with the same operation.
fn update(g: &mut Generator, bins: Pointer, op: AtomicOp) {
    let ty = match op {
        Increment | Decrement => Type::B32,
        _ => g.one_of(&[Type::B32, Type::B32, Type::B64]),
    };
    let bins = if g.one_in(6) { g.generic(bins) } else { bins };
    let (bin_level, level) = (g.level_up_to(Level::Thread), g.level_up_to(Level::Thread));
    let bin = g.below(BINS, bin_level);
    let at = g.pointer(bins, bin, ty.bytes());
    let operand = match op {
        Increment | Decrement => g.number(37),
        FAdd => {
            let small = g.below(4, level);
            g.builder().convert(ConvertOp::UnsignedToFloat, small, ty)
        }
        _ => g.pick(ty, level),
    };
    if op == Add && g.one_in(4) {
        return add_by_exchange(g, at, operand);
    }
    let old = g.atomic(op, at, &[operand]);
    if op == Add && g.random.bool() {
        // Each thread must get its own old value. Then new² - old² sums to a fixed total.
        let sum_of_both = g.mad(old, 2, operand);
        let difference = g.op(BinaryOp::Mul, sum_of_both, operand);
        let check_sum = g.offset(bins, BINS * 8);
        g.atomic(Add, check_sum, &[difference]);
    }
}

/// The usual loop around a compare-and-swap.
fn add_by_exchange(g: &mut Generator, at: Pointer, operand: Value) {
    let ty = g.ty(operand);
    let (retry, after) = (g.join(&[ty]), g.join(&[]));
    let guess = g.load(at, Order::Relaxed, &[ty]);
    g.jump(&retry, &guess);
    let assumed = g.enter(&retry)[0];
    let new = g.op(BinaryOp::Add, assumed, operand);
    let found = g.atomic(CompareExchange, at, &[assumed, new]);
    let succeeded = g.test(CompareOp::Eq, found, assumed);
    let edges = [g.edge(&after, &[]), g.edge(&retry, &[found])];
    g.branch(succeeded, edges);
    g.enter(&after);
}

pub fn global(g: &mut Generator) {
    let op = g.one_of(COMMUTATIVE);
    let bins = if op == FAdd { g.buffer(vec![0; WORDS as usize]) } else { g.output(WORDS) };
    update(g, bins, op);
}

/// A histogram in shared memory, filled in a divergent loop or by all at once.
pub fn shared(g: &mut Generator) {
    let bins = g.zeroed_shared(WORDS);
    let op = g.one_of(COMMUTATIVE);
    if matches!(op, And | UMin) {
        let (is_first, ones) = (g.test(CompareOp::Eq, g.body.ids.thread, 0), g.word(u32::MAX));
        g.when(is_first, |g| g.repeat(0, WORDS, 1, |g, place| g.set(bins, place, ones)));
        g.barrier();
    }
    if g.random.bool() {
        let rounds = g.rounds(3);
        let count = g.below(rounds + 1, Level::Thread);
        g.repeat(0, count, 1, |g, _| update(g, bins, op));
    } else {
        update(g, bins, op);
    }
    g.barrier();
    let place = g.op(BinaryOp::URem, g.body.ids.global, WORDS);
    let value = g.get(bins, place);
    g.keep(value, Level::Thread);
    g.barrier();
}

/// Any operation but a float's, on an element that no other thread touches.
pub fn own(g: &mut Generator) {
    let op =
        g.one_of(&[Exchange, CompareExchange, CompareExchange, Increment, Decrement, SMax, Add]);
    let any = Access::plain(Space::Global);
    let ty = g.one_of(Op::Atomic(op, any).operand_types());
    let cells = g.output((g.shape.total_threads() * ty.bytes()).div_ceil(4));
    let at = g.pointer(cells, g.body.ids.global, ty.bytes());
    let mut operands = vec![g.pick(ty, Level::Thread)];
    if op == CompareExchange {
        let (present, matches) = (g.load(at, Order::Plain, &[ty])[0], g.condition(Level::Thread));
        operands.insert(0, g.builder().select(matches, present, operands[0]));
    }
    let old = g.atomic(op, at, &operands);
    // Reading the element back shows an update that was held back for too long.
    let seen = if g.random.bool() { old } else { g.load(at, Order::Plain, &[ty])[0] };
    g.keep(seen, Level::Thread);
}
