//! Votes and warp operations through shared memory, where the whole block comes to each together.

use anywarp_ir::{Access, AtomicOp, BarrierOp, Function, Op, Space, Type, WARP_SIZE, WarpOp};

use crate::code::{Val, relaxed, rewrite};
use crate::memory::Layout;

const SHARED: Access = Access::plain(Space::Shared);

/// What changes nothing in a reduction. A ballot is a reduction by `or`.
pub fn identity(op: WarpOp) -> u32 {
    match op {
        WarpOp::UMin | WarpOp::And => u32::MAX,
        WarpOp::SMin => i32::MAX as u32,
        WarpOp::SMax => i32::MIN as u32,
        _ => 0,
    }
}

/// Expands counting barriers, and with `warps` all warp operations.
pub fn expand(func: &mut Function, layout: &mut Layout, threads: u32, warps: bool) {
    let mut start = None;
    rewrite(func, |code, inst, args| {
        let mut words = || {
            let bytes = if warps { 4 * threads } else { 4 };
            code.word(*start.get_or_insert_with(|| layout.add_shared(bytes)))
        };
        let result = match inst.op {
            Op::Barrier(BarrierOp::Count) => {
                let total = words();
                code.when(code.thread().eq(0), || code.store(SHARED, total, code.word(0)));
                gather(total, || {
                    let add = [total, code.word(1)];
                    code.when(args[2], || {
                        _ = code.atomic(AtomicOp::Add, relaxed(Space::Shared), &add)
                    });
                })
            }
            _ if !warps => return None,
            Op::ActiveMask | Op::Warp(WarpOp::Sync) => {
                code.barrier();
                code.word(u32::MAX)
            }
            Op::Warp(op) => meet(op, words(), args),
            _ => return None,
        };
        Some(vec![result])
    });
}

/// Reads the word at `total` once all threads have run `contribute`.
fn gather(total: Val<'_>, contribute: impl FnOnce()) -> Val<'_> {
    total.code.barrier();
    contribute();
    collect(total, || total.code.load(SHARED, total, Type::B32))
}

/// Runs `read` after all earlier writes, and before all later ones.
fn collect<'c>(any: Val<'c>, read: impl FnOnce() -> Val<'c>) -> Val<'c> {
    any.code.barrier();
    let result = read();
    any.code.barrier();
    result
}

/// `words` has one for each thread.
fn meet<'c>(op: WarpOp, words: Val<'c>, args: &[Val<'c>]) -> Val<'c> {
    let (code, members, value) = (words.code, args[0], args[1]);
    let lane = code.thread() % WARP_SIZE;
    let word_of = |other: Val<'c>| words + (code.thread() - lane + other % WARP_SIZE) * 4;
    let read = |other| code.load(SHARED, word_of(other), Type::B32);
    let publish = |value| code.store(SHARED, word_of(lane), value);
    let update = match op {
        WarpOp::Shuffle => {
            publish(value);
            return collect(words, || read(args[2]));
        }
        WarpOp::Match => {
            publish(value);
            let compare = |[other, equal]: [Val<'c>; 2]| {
                (
                    other.ne(WARP_SIZE - 1),
                    [other + 1, equal | read(other).eq(value).resize(Type::B32) << other],
                )
            };
            return collect(words, || code.repeat([code.word(0); 2], compare)[1] & members);
        }
        _ => AtomicOp::ALL
            .iter()
            .find(|it| op.as_binary().is_some() && it.as_binary() == op.as_binary()),
    };
    let value = if op == WarpOp::Ballot { value.resize(Type::B32) << lane } else { value };
    let total = word_of(members.trailing_zeros());
    publish(code.word(identity(op)));
    gather(total, || {
        code.atomic(*update.unwrap_or(&AtomicOp::Or), relaxed(Space::Shared), &[total, value]);
    })
}
