//! Decides how a shader gets its parameters, and what it reads of its launch.
//!
//! Only the words that are read are passed, as push constants. If they do not fit, or an address in
//! the parameters is computed, they go in memory.

use std::collections::{BTreeMap, BTreeSet};

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Access, Function, Order, Space, Type, Value};

use super::{redirect, space_of};
use crate::code::rewrite;

#[derive(Default)]
pub struct Arguments {
    /// The offset in the parameter space of each word.
    pub words: Vec<u32>,
    pub in_memory: bool,
}

/// Makes every load of parameters one of `b32` or `b64` from a constant offset in push constants.
/// Loads from constant offsets have one element each.
pub fn place(func: &mut Function, param_bytes: u32, max_push_bytes: u32) -> Arguments {
    let defs = Defs::new(func);
    // The words or pairs of words to pass, pairs first so that all are aligned.
    let (mut items, mut offsets) = (BTreeSet::new(), BTreeMap::<Value, u32>::new());
    let item = |offset: u32, ty: Type| (ty != Type::B64, offset & !3);
    let mut is_indexed = false;
    for inst in func.insts().filter(|inst| space_of(inst) == Some(Space::Param)) {
        match defs.constant(func, inst.args[0]).filter(|_| inst.results.len() == 1) {
            Some(offset) => {
                offsets.insert(inst.results[0], offset as u32);
                items.insert(item(offset as u32, func.values[inst.results[0]]));
            }
            None => is_indexed = true,
        }
    }
    let whole = if is_indexed { param_bytes.next_multiple_of(8) } else { 0 };
    let (mut words, mut places) = ((0..whole).step_by(4).collect::<Vec<_>>(), BTreeMap::new());
    for (is_single, offset) in items {
        places.insert((is_single, offset), 4 * words.len() as u32);
        words.extend(&[offset, offset + 4][..2 - usize::from(is_single)]);
    }

    let in_memory = is_indexed || 4 * words.len() as u32 > max_push_bytes;
    let pushed = Access { order: Order::Invariant, ..Access::plain(Space::Param) };
    rewrite(func, |code, inst, args| {
        space_of(inst).filter(|&space| space == Space::Param)?;
        let start = || code.load(pushed, code.word(0), Type::B64);
        let Some(&offset) = offsets.get(&inst.results[0]) else {
            return Some(redirect(inst, args, Space::Const, start() + args[0]));
        };
        let ty = code.result_types(inst)[0];
        let (place, wide) = (places[&item(offset, ty)], ty.max(Type::B32));
        let word = match in_memory {
            true => code.load(Access { space: Space::Const, ..pushed }, start() + place, wide),
            false => code.load(pushed, code.word(place), wide),
        };
        Some(vec![word.part(u64::from(offset % 4 * 8), ty)])
    });
    Arguments { words, in_memory }
}
