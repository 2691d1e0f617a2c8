//! Makes loads wider and earlier.

use std::collections::BTreeMap;

use anywarp_ir::analysis::{Bounds, Cfg, Defs};
use anywarp_ir::{Access, BinaryOp, Function, Inst, Op, Order, Space, Type, Value};
use rustc_hash::FxHashSet;

use crate::code::{ranges, rewrite};
use crate::memory::elements::shape;

/// An address as a base and a constant.
fn split(func: &Function, defs: &Defs, address: Value) -> (Value, u32) {
    let sum = defs.inst(func, address).filter(|sum| sum.op == Op::Binary(BinaryOp::Add));
    let parts = sum.and_then(|sum| Some((sum.args[0], defs.constant(func, sum.args[1])? as u32)));
    parts.unwrap_or((address, 0))
}

/// Merges loads of neighbouring words of shared memory into vectors, where those are aligned.
pub fn merge_shared(func: &mut Function, bounds: Bounds) {
    let (defs, ranges) = (Defs::new(func), ranges(func, bounds));
    let plain = Op::Load(Access::plain(Space::Shared));
    // For each word that is part of a vector: its vector, and its place there.
    let mut merged = BTreeMap::<Value, (usize, u32)>::new();
    let mut vectors = Vec::<(Value, u32, usize)>::new();
    for &block in Cfg::new(func).order() {
        for run in func.blocks[block].insts.split(|inst| inst.op.has_effect()) {
            let is_word = |inst: &&Inst| inst.op == plain && shape(func, inst) == (Type::B32, 1);
            let mut words: BTreeMap<_, _> = (run.iter().filter(is_word))
                .map(|inst| (split(func, &defs, inst.args[0]), inst.results[0]))
                .collect();
            for count in [4_u32, 2] {
                for (base, start) in words.keys().copied().collect::<Vec<_>>() {
                    let places = (0..count).map(|index| (base, start.wrapping_add(4 * index)));
                    let zeros = ranges.get(base).zeros().min(start.trailing_zeros());
                    if zeros >= (4 * count).ilog2()
                        && places.clone().all(|at| words.contains_key(&at))
                    {
                        let results = places.filter_map(|place| words.remove(&place));
                        merged.extend(results.zip(0..).map(|(it, at)| (it, (vectors.len(), at))));
                        vectors.push((base, start, count as usize));
                    }
                }
            }
        }
    }
    let mut loaded = BTreeMap::<usize, Vec<Value>>::new();
    rewrite(func, |code, inst, _| {
        let &(vector, place) = merged.get(inst.results.first()?)?;
        let (base, start, count) = vectors[vector];
        let words = loaded.entry(vector).or_insert_with(|| {
            let words =
                code.inst(plain.clone(), &[code.val(base) + start], &vec![Type::B32; count]);
            words.iter().map(|word| word.id).collect()
        });
        Some(vec![code.val(words[place as usize])])
    });
}

/// Moves loads of memory that nothing writes above the stores before them. A driver cannot know
/// that they are independent.
pub fn hoist(func: &mut Function) {
    /// Each takes a register meanwhile.
    const MOST_LOADS: usize = 16;
    let is_invariant =
        |inst: &Inst| matches!(inst.op, Op::Load(access) if access.order == Order::Invariant);
    let is_obstacle = |inst: &Inst| inst.op.has_effect() && inst.op.access().is_none();
    for run in func.blocks.values_mut().flat_map(|data| data.insts.split_mut(is_obstacle)) {
        let Some(store) = run.iter().position(|inst| inst.op.has_effect()) else { continue };
        let (run, mut pinned, mut loads) = (&mut run[store..], FxHashSet::default(), Vec::new());
        for inst in run.iter() {
            if inst.args.iter().any(|arg| pinned.contains(arg))
                || !(inst.op.is_pure() || is_invariant(inst))
            {
                pinned.extend(inst.results.iter().copied());
            } else if is_invariant(inst) {
                loads.push(inst.results[0]);
            }
        }
        let mut early: FxHashSet<Value> = loads.into_iter().take(MOST_LOADS).collect();
        let is_among = |inst: &Inst, values: &FxHashSet<Value>| {
            inst.results.iter().any(|it| values.contains(it))
        };
        for inst in run.iter().rev() {
            if is_among(inst, &early) {
                early.extend(&inst.args);
            }
        }
        run.sort_by_key(|inst| !is_among(inst, &early));
    }
}
