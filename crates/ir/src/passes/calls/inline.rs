//! Inlining, callees first.

use std::collections::{BTreeMap, BTreeSet};

use super::{Functions, Site, take_calls};
use crate::analysis::{Cfg, callees, callees_first, cycles};
use crate::passes::Copier;
use crate::{Builder, Edge, FuncId, Function, Local, Op, Terminator, Type};

/// The [`size`] that a function may grow by for callees that are called from several places.
const BUDGET: usize = 20_000;
/// How deep inlined calls may nest. Each level copies all below it once more.
const MOST_LEVELS: usize = 256;

/// What inlining has made of a function.
struct Outcome {
    size: usize,
    levels: usize,
    /// For each of its locals, the function that declared it and its index there.
    locals: Vec<(FuncId, usize)>,
}

/// Inlines what is not recursive and fits the budget, and drops functions that are left uncalled.
pub fn inline(functions: &mut Functions, entry: FuncId) {
    let ids: Vec<_> = functions.keys().copied().collect();
    let recursive: BTreeSet<_> =
        cycles(&ids, |id| callees(&functions[&id])).concat().into_iter().collect();
    let sites = count(functions.values().flat_map(callees));
    let mut outcomes = BTreeMap::<FuncId, Outcome>::new();

    for id in callees_first(functions, entry) {
        let mut func = functions.remove(&id).expect("every callee is defined");
        let mut counts = count(callees(&func));
        counts.retain(|callee, _| {
            !recursive.contains(callee) && outcomes[callee].levels < MOST_LEVELS
        });
        let cost = |(callee, count)| (outcomes[&callee].size * count, callee);
        let mut costs: Vec<_> = counts.into_iter().map(cost).collect();
        costs.sort_unstable();
        let mut spent = 0;
        costs.retain(|&(cost, callee)| {
            spent += if sites[&callee] == 1 { 0 } else { cost };
            spent <= BUDGET || sites[&callee] == 1
        });

        // An inlined function is never active twice, so all its copies share its locals.
        let mut origins: Vec<_> = (0..func.locals.len()).map(|index| (id, index)).collect();
        let (mut places, mut frames) = (BTreeMap::new(), BTreeMap::<FuncId, Vec<u32>>::new());
        for (_, callee) in costs {
            let place = |(&origin, local): (_, &Local)| {
                *places.entry(origin).or_insert_with(|| {
                    origins.push(origin);
                    func.locals.push(local.clone());
                    func.locals.len() as u32 - 1
                })
            };
            let locals = outcomes[&callee].locals.iter().zip(&functions[&callee].locals);
            frames.insert(callee, locals.map(place).collect());
        }
        for site in take_calls(
            &mut func,
            |op| matches!(op, Op::Call(callee) if frames.contains_key(callee)),
        ) {
            let Op::Call(callee) = site.call.op else { continue };
            splice(&mut func, &site, &functions[&callee], &frames[&callee]);
        }
        let levels = frames.keys().map(|callee| outcomes[callee].levels + 1).max().unwrap_or(0);
        for callee in frames.keys().filter(|callee| sites[callee] == 1) {
            functions.remove(callee);
            outcomes.remove(callee);
        }
        outcomes.insert(id, Outcome { size: size(&func), levels, locals: origins });
        functions.insert(id, func);
    }
    let called: BTreeSet<_> = callees_first(functions, entry).into_iter().collect();
    functions.retain(|id, _| called.contains(id));
}

fn count(ids: impl IntoIterator<Item = FuncId>) -> BTreeMap<FuncId, usize> {
    let mut counts = BTreeMap::new();
    ids.into_iter().for_each(|id| *counts.entry(id).or_default() += 1);
    counts
}

/// Blocks count where they outnumber instructions, as they do once empty functions are inlined.
fn size(func: &Function) -> usize {
    func.insts().count().max(func.blocks.len())
}

fn splice(func: &mut Function, site: &Site, callee: &Function, frame: &[u32]) {
    let blocks = Cfg::new(callee).order().to_vec();
    let mut copier = Copier::default();
    copier.copy(callee, &blocks, func);
    let mut builder = Builder { func, block: site.block, loc: site.call.loc };
    let moves_stack = callee.insts().any(|inst| inst.op == Op::SetStackTop);
    let stack_top = moves_stack.then(|| builder.value(Op::StackTop, &[], Type::B32));
    builder.jump(copier.blocks[&callee.entry()], &site.call.args);
    for block in blocks {
        builder.block = copier.blocks[&block];
        let data = &mut builder.func.blocks[builder.block];
        for inst in &mut data.insts {
            if let Op::LocalAddr(local) = &mut inst.op {
                *local = frame[*local as usize];
            }
        }
        if let Terminator::Return(values) = &mut data.term {
            data.term = Terminator::Jump(Edge { target: site.after, args: std::mem::take(values) });
            if let Some(top) = stack_top {
                builder.inst(Op::SetStackTop, &[top], &[]);
            }
        }
    }
}
