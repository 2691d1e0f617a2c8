//! Copies a function without its unreachable blocks, unused pure instructions and unused block
//! parameters, numbering what is left in reverse postorder.

use anywarp_ir::analysis::{Cfg, needed_values};
use anywarp_ir::{Block, Function, Value};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

pub(super) fn sweep(mut func: Function) -> Function {
    let cfg = Cfg::new(&func);
    let live = needed_values(&func, &cfg, |op| !op.is_pure());
    let kept_params: PrimaryMap<Block, Vec<bool>> =
        func.blocks.values().map(|data| data.params.iter().map(|&p| live[p]).collect()).collect();

    let (mut blocks, mut values) = (PrimaryMap::new(), PrimaryMap::new());
    let mut numbers = SecondaryMap::with_default(Value::new(0));
    for &block in cfg.order() {
        let mut data = std::mem::take(&mut func.blocks[block]);
        data.params.retain(|&param| live[param]);
        data.insts.retain(|inst| !inst.op.is_pure() || live[inst.results[0]]);
        let results = data.insts.iter_mut().flat_map(|inst| &mut inst.results);
        for value in data.params.iter_mut().chain(results) {
            numbers[*value] = values.push(func.values[*value]);
            *value = numbers[*value];
        }
        for arg in data.insts.iter_mut().flat_map(|inst| &mut inst.args) {
            *arg = numbers[*arg];
        }
        for edge in data.term.edges_mut() {
            let mut kept = kept_params[edge.target].iter();
            edge.args.retain(|_| kept.next() == Some(&true));
            edge.target = Block::new(cfg.position(edge.target));
        }
        data.term.map_uses(|value| numbers[value]);
        blocks.push(data);
    }
    Function { blocks, values, ..func }
}
