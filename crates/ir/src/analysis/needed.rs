//! Which values a function cannot do without.

use cranelift_entity::SecondaryMap;

use super::{Cfg, Def, Defs};
use crate::{Function, Op, Terminator, Value};

/// The function's parameters, and all that a branch, a return or an operation that `stays` depends on.
pub fn needed_values(
    func: &Function,
    cfg: &Cfg,
    stays: impl Fn(&Op) -> bool,
) -> SecondaryMap<Value, bool> {
    let defs = Defs::new(func);
    let mut work = func.blocks[func.entry()].params.clone();
    for data in cfg.order().iter().map(|&block| &func.blocks[block]) {
        work.extend(data.insts.iter().filter(|inst| stays(&inst.op)).flat_map(|inst| &inst.args));
        match &data.term {
            Terminator::Branch(condition, _) => work.push(*condition),
            Terminator::Return(values) => work.extend(values),
            _ => {}
        }
    }
    let mut needed = SecondaryMap::<Value, bool>::new();
    while let Some(value) = work.pop() {
        if std::mem::replace(&mut needed[value], true) {
            continue;
        }
        match defs.get(value) {
            Def::Inst(block, index) => work.extend(&func.blocks[block].insts[index as usize].args),
            Def::Param(block, index) => {
                work.extend(cfg.edges_into(func, block).map(|(_, edge)| edge.args[index as usize]));
            }
        }
    }
    needed
}
