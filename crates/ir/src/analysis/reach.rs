//! What threads can reach from a point.

use rustc_hash::FxHashSet;

use crate::{Block, Function, Op};

/// Whether the last instruction of `block` is a barrier.
pub fn ends_in_barrier(func: &Function, block: Block) -> bool {
    func.blocks[block].insts.last().is_some_and(|last| matches!(last.op, Op::Barrier(_)))
}

/// `starts` and what they reach, leaving only blocks that `passes`.
pub fn flood(
    func: &Function,
    starts: &[Block],
    passes: impl Fn(Block) -> bool,
) -> FxHashSet<Block> {
    let (mut reached, mut work) = (FxHashSet::default(), starts.to_vec());
    while let Some(block) = work.pop() {
        if reached.insert(block) && passes(block) {
            work.extend(func.successors(block));
        }
    }
    reached
}
