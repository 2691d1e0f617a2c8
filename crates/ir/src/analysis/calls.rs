//! Which functions call which.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Cfg;
use crate::{FuncId, Function, Op};

/// What `func` may call, once for each call that its entry reaches.
pub fn callees(func: &Function) -> Vec<FuncId> {
    let mut callees = Vec::new();
    for inst in Cfg::new(func).order().iter().flat_map(|&block| &func.blocks[block].insts) {
        match &inst.op {
            Op::Call(callee) => callees.push(*callee),
            Op::CallIndirect(candidates) => callees.extend(candidates.iter()),
            _ => {}
        }
    }
    callees
}

/// The functions that `entry` reaches, in postorder.
pub fn callees_first(functions: &BTreeMap<FuncId, Function>, entry: FuncId) -> Vec<FuncId> {
    let (mut order, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), vec![(entry, false)]);
    while let Some((id, expanded)) = stack.pop() {
        if expanded {
            order.push(id);
        } else if seen.insert(id) {
            stack.push((id, true));
            stack.extend(callees(&functions[&id]).into_iter().map(|callee| (callee, false)));
        }
    }
    order
}
