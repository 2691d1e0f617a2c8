//! Removing blocks, parameters and instructions that do nothing.

use cranelift_entity::SecondaryMap;

use crate::analysis::{Cfg, needed_values};
use crate::{Block, BlockData, Function, Op, Terminator, Value};

/// Values that stand for other values.
#[derive(Default)]
pub struct Aliases(SecondaryMap<Value, Option<Value>>);

impl Aliases {
    /// Makes `value` stand for `to`.
    pub fn set(&mut self, value: Value, to: Value) {
        self.0[value] = Some(to);
    }

    /// What `value` stands for in the end.
    pub fn resolve(&mut self, value: Value) -> Value {
        let mut last = value;
        while let Some(next) = self.0[last] {
            last = next;
        }
        let mut passed = value;
        while let Some(next) = self.0[passed] {
            (self.0[passed], passed) = (Some(last), next);
        }
        last
    }

    /// Replaces every use in `func`.
    pub fn apply(&mut self, func: &mut Function) {
        func.blocks.values_mut().for_each(|data| data.map_uses(|value| self.resolve(value)));
    }
}

/// Skips empty blocks, joins straight-line ones and empties unreachable ones. True if the graph
/// changed.
pub fn tidy_blocks(func: &mut Function) -> bool {
    let mut changed = skip_empty_blocks(func);
    let cfg = Cfg::new(func);
    let mut aliases = Aliases::default();
    for block in func.blocks.keys() {
        if !cfg.is_reachable(block) {
            changed |= std::mem::take(&mut func.blocks[block]) != BlockData::default();
        }
    }
    for &block in cfg.order() {
        while let Terminator::Jump(edge) = &func.blocks[block].term
            && cfg.preds(edge.target).len() == 1
        {
            let edge = edge.clone();
            let next = std::mem::take(&mut func.blocks[edge.target]);
            next.params.iter().zip(edge.args).for_each(|(&param, arg)| aliases.set(param, arg));
            let data = &mut func.blocks[block];
            data.insts.extend(next.insts);
            (data.term, data.term_loc) = (next.term, next.term_loc);
            changed = true;
        }
    }
    aliases.apply(func);
    changed
}

fn skip_empty_blocks(func: &mut Function) -> bool {
    let mut changed = false;
    for &block in Cfg::new(func).order().iter().rev() {
        let mut term = std::mem::take(&mut func.blocks[block].term);
        for edge in term.edges_mut() {
            let target = &func.blocks[edge.target];
            if let (Terminator::Jump(onward), [], []) =
                (&target.term, &target.params[..], &target.insts[..])
                && onward.target != edge.target
            {
                *edge = onward.clone();
                changed = true;
            }
        }
        if let Terminator::Branch(_, [a, b]) = &term
            && a == b
        {
            term = Terminator::Jump(a.clone());
        }
        func.blocks[block].term = term;
    }
    changed
}

/// Replaces each parameter that can only be one other value, where `allows` that for its block and
/// that value. True if there was any.
pub fn remove_trivial_params(func: &mut Function, allows: impl Fn(Block, Value) -> bool) -> bool {
    let cfg = Cfg::new(func);
    let mut aliases = Aliases::default();
    let (mut any, mut changed) = (false, true);
    while std::mem::take(&mut changed) {
        for &block in &cfg.order()[1..] {
            for (index, &param) in func.blocks[block].params.iter().enumerate() {
                if aliases.resolve(param) != param {
                    continue;
                }
                let args =
                    cfg.edges_into(func, block).map(|(_, edge)| aliases.resolve(edge.args[index]));
                let mut others = args.filter(|&arg| arg != param);
                if let Some(only) = others
                    .next()
                    .filter(|&first| others.all(|other| other == first) && allows(block, first))
                {
                    aliases.set(param, only);
                    (any, changed) = (true, true);
                }
            }
        }
    }
    retain_params(func, |param| aliases.resolve(param) == param);
    aliases.apply(func);
    any
}

fn retain_params(func: &mut Function, mut keep: impl FnMut(Value) -> bool) {
    let mut kept = SecondaryMap::<Block, Vec<bool>>::new();
    for (block, data) in func.blocks.iter_mut().skip(1) {
        kept[block] = data.params.iter().map(|&param| keep(param)).collect();
        let mut flags = kept[block].iter();
        data.params.retain(|_| flags.next() == Some(&true));
    }
    for edge in func.blocks.values_mut().flat_map(|data| data.term.edges_mut()) {
        let mut flags = kept[edge.target].iter();
        edge.args.retain(|_| flags.next() == Some(&true));
    }
}

/// Drops the instructions and block parameters that no effect or branch depends on.
pub fn remove_dead_values(func: &mut Function) {
    let live = needed_values(func, &Cfg::new(func), Op::has_effect);
    for data in func.blocks.values_mut() {
        data.insts
            .retain(|inst| inst.op.has_effect() || inst.results.iter().any(|&result| live[result]));
    }
    retain_params(func, |param| live[param]);
}
