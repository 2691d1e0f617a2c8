//! Questions about a kernel's control flow, and about the statements that it was compiled from.

use anywarp_ir::{Block, Function, Op, Terminator};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::{self, Location};

/// An instruction's block, and its index there.
pub type Point = (Block, u32);

/// Whether control can go from just after `from` to `to`.
pub fn leads_to(function: &Function, from: Point, to: Point) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![from.0]);
    while let Some(block) = pending.pop() {
        pending.extend(function.successors(block).filter(|&next| seen.insert(next)));
    }
    from.0 == to.0 && from.1 < to.1 || seen.contains(&to.0)
}

/// The branches at which a thread leaves the function's last barrier behind, each with the index of
/// the edge on which it does.
pub fn escapes(function: &Function) -> FxHashMap<Block, usize> {
    let cfg = anywarp_ir::analysis::Cfg::new(function);
    let may_wait = |op: &Op| matches!(op, Op::Barrier(_));
    let waits = |block: &Block| function.blocks[*block].insts.iter().any(|inst| may_wait(&inst.op));
    let mut pending: Vec<Block> = cfg.order().iter().copied().filter(waits).collect();
    let mut before: FxHashSet<Block> = pending.iter().copied().collect();
    while let Some(block) = pending.pop() {
        pending.extend(cfg.preds(block).iter().filter(|&&it| before.insert(it)));
    }
    let escape = |&block: &Block| match &function.blocks[block].term {
        Terminator::Branch(_, edges) => {
            Some((block, edges.iter().position(|edge| !before.contains(&edge.target))?))
        }
        _ => None,
    };
    before.iter().filter_map(escape).collect()
}

/// Whether a branch is that of an `if` or loop that has a barrier in it, and no way to return.
/// Compiled code does not tell that from an early `return`, so the source is read.
pub fn only_skips_barrier(branch: &Location) -> bool {
    let lines = source::lines(&branch.file).unwrap_or_default();
    let lines = lines.iter().skip(branch.line as usize - 1);
    let code = lines.map(|line| line.split("//").next().unwrap_or_default());
    let text = code.collect::<Vec<_>>().join("\n");
    let words = |text| str::split(text, |it: char| !it.is_alphanumeric() && it != '_');
    let (mut depth, mut end) = (0, text.len());
    for (at, character) in text.char_indices() {
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        if depth <= 0
            && ";}".contains(character)
            && !text[at + 1..].trim_start().starts_with("else")
        {
            end = at;
            break;
        }
    }
    let has = |wanted: &[&str]| words(&text[..end]).any(|word| wanted.contains(&word));
    let first = words(&text).find(|word| !word.is_empty());
    matches!(first, Some("if" | "for" | "while"))
        && has(&["__syncthreads"])
        && !has(&["return", "goto", "asm"])
}
