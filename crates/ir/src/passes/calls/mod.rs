//! Turning a kernel into one function without calls.
//!
//! Indirect calls become comparisons and direct calls. Calls are then inlined while the code stays
//! within a budget. What remains, recursion included, becomes jumps over an explicit stack.

mod inline;
mod stack;

use std::collections::BTreeMap;

use super::simplify;
use crate::analysis::{Bounds, Cfg};
use crate::{Block, Builder, CompareOp, FuncId, Function, Inst, Kernel, Op, Terminator, Trap};

type Functions = BTreeMap<FuncId, Function>;

/// The kernel as one function, in which threads end by `exit`, and without calls to device
/// functions or stack operations. Calls that are not inlined get `stack_bytes` for each thread.
pub fn remove_calls(kernel: &Kernel, stack_bytes: u32) -> Function {
    let mut functions = kernel.functions.clone();
    functions.values_mut().for_each(make_calls_direct);
    inline::inline(&mut functions, kernel.entry);
    let needs_stack = |inst: &Inst| matches!(inst.op, Op::Call(_) | Op::StackTop | Op::SetStackTop);
    let mut body = if functions[&kernel.entry].insts().any(needs_stack) {
        functions.values_mut().for_each(|func| simplify(func, Bounds::ANY));
        stack::flatten(&functions, kernel.entry, stack_bytes)
    } else {
        functions.remove(&kernel.entry).expect("the entry is among the functions")
    };
    for data in body.blocks.values_mut().filter(|data| matches!(data.term, Terminator::Return(_))) {
        data.term = Terminator::Exit;
    }
    body
}

/// A call that was taken out of its block. The block jumps to `after`, whose parameters are the
/// call's results, but the edge still lacks their arguments.
struct Site {
    block: Block,
    call: Inst,
    after: Block,
}

/// Takes out the calls that `picks` names.
fn take_calls(func: &mut Function, mut picks: impl FnMut(&Op) -> bool) -> Vec<Site> {
    let mut sites = Vec::new();
    for &block in Cfg::new(func).order() {
        let indices =
            func.blocks[block].insts.iter().enumerate().filter(|(_, inst)| picks(&inst.op));
        let indices: Vec<_> = indices.map(|(index, _)| index).collect();
        let first = sites.len();
        for &index in indices.iter().rev() {
            let after = func.split_block(block, index + 1);
            let call = func.blocks[block].insts.remove(index);
            func.blocks[after].params = call.results.to_vec();
            if let Some(Site { block: later, .. }) = sites[first..].last_mut() {
                *later = after;
            }
            sites.push(Site { block, call, after });
        }
    }
    sites
}

fn make_calls_direct(func: &mut Function) {
    for Site { block, call, after } in take_calls(func, |op| matches!(op, Op::CallIndirect(_))) {
        let Op::CallIndirect(candidates) = &call.op else { continue };
        let types: Vec<_> = call.results.iter().map(|&result| func.values[result]).collect();
        let mut builder = Builder { func, block, loc: call.loc };
        for &candidate in candidates.iter() {
            let matches = builder.compare_imm(CompareOp::Eq, call.args[0], candidate.address());
            let (chosen, rest) = (builder.func.add_block(), builder.func.add_block());
            builder.branch(matches, chosen, rest);
            builder.block = chosen;
            let results = builder.inst(Op::Call(candidate), &call.args[1..], &types);
            builder.jump(after, &results);
            builder.block = rest;
        }
        builder.finish(Terminator::Trap(Trap::BadCall));
    }
}
