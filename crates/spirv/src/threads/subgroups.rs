//! Warp operations whose members are together in a subgroup.

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Function, Op, Type, Value, WARP_SIZE, WarpOp};
use rustc_hash::FxHashSet;

use super::exchange::identity;
use crate::code::rewrite;

/// Builds matches, and reductions over less than a whole subgroup, from shuffles. Drops votes
/// that only served to bring a warp together.
pub fn expand(func: &mut Function, subgroup_size: u32) {
    let (original, defs) = (func.clone(), Defs::new(func));
    let used: FxHashSet<Value> = func.blocks.values().flat_map(|data| data.uses()).collect();
    rewrite(func, |code, inst, args| {
        let Op::Warp(op) = inst.op else { return None };
        if op == WarpOp::Ballot && !used.contains(&inst.results[0]) {
            return Some(Vec::new());
        }
        let is_whole = subgroup_size == WARP_SIZE
            && defs.constant(&original, inst.args[0]) == Some(u32::MAX.into());
        if op != WarpOp::Match && (op.as_binary().is_none() || is_whole) {
            return None;
        }
        let (members, value) = (args[0], args[1]);
        let present = code.value(Op::Warp(WarpOp::Ballot), &[members, code.truth(true)], Type::B32);
        let [_, result] = code.repeat([code.word(0), code.word(identity(op))], |[lane, sum]| {
            let other = code.value(Op::Warp(WarpOp::Shuffle), &[members, value, lane], Type::B32);
            let next = match op.as_binary() {
                Some(op) => sum.binary(op, other),
                None => sum | other.eq(value).resize(Type::B32) << lane,
            };
            (lane.ne(WARP_SIZE - 1), [lane + 1, present.has_bit(lane).select(next, sum)])
        });
        Some(vec![result])
    });
}
