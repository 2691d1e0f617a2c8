//! Runs a block on a smaller workgroup.
//!
//! Barriers, to which all threads come together, cut the code into regions. An invocation runs a
//! region for each of its threads in turn, and then takes the barrier. Each thread has a frame of
//! its own in the invocation's local memory.

use anywarp_ir::analysis::Cfg;
use anywarp_ir::{Dim, Edge, Function, Op, Space, Special, Terminator, Type};

use super::slots;
use crate::code::{edit, rewrite};
use crate::memory::{Layout, redirect, space_of};

pub fn fold(func: &mut Function, layout: &mut Layout, threads: u32, invocations: u32) {
    let mut regions = vec![slots::split_prologue(func)];
    // Each block that ends a region, and the region that follows, if any does.
    let mut ends = Vec::new();
    for mut block in Cfg::new(func).order()[1..].iter().copied() {
        let is_barrier = |inst: &anywarp_ir::Inst| matches!(inst.op, Op::Barrier(_));
        while let Some(index) = func.blocks[block].insts.iter().position(is_barrier) {
            func.blocks[block].insts.remove(index);
            ends.push((block, regions.len() as u32));
            block = func.split_block(block, index);
            regions.push(block);
        }
        ends.extend((func.blocks[block].term == Terminator::Exit).then_some((block, u32::MAX)));
    }
    slots::demote(func, layout, &regions);

    let (turns, frame) = (threads.div_ceil(invocations), layout.local_bytes.next_multiple_of(16));
    (layout.local_bytes, layout.indexed_bytes) = (turns * frame, turns * frame);
    let [turn, region, following] = [(); 3].map(|()| func.values.push(Type::B32));
    rewrite(func, |code, inst, args| match inst.op {
        Op::Special(Special::ThreadId(Dim::X)) => {
            Some(vec![code.val(turn) * invocations + code.thread()])
        }
        _ if space_of(inst)? == Space::Local => {
            Some(redirect(inst, args, Space::Local, code.val(turn) * frame + args[0]))
        }
        _ => None,
    });

    let header = func.split_block(func.entry(), 0);
    func.blocks[header].params = vec![turn, region, following];
    edit(func, |code| {
        let [turn, region, following] = [turn, region, following].map(|value| code.val(value));
        code.jump(header, &[code.word(0); 3]);
        let ended = code.block(&[Type::B32]);
        code.enter(header);
        code.jump_if(!(turn * invocations + code.thread()).ult(threads), ended, &[following]);
        code.switch(region, &regions);
        for (block, next) in ends {
            code.enter(block);
            code.jump(ended, &[code.word(next)]);
        }
        let next = code.enter(ended)[0];
        let is_last = turn.eq(turns - 1);
        code.when(is_last & next.ne(-1), || code.barrier());
        let state = [(turn + 1).unless(is_last, 0), region.unless(is_last, next), next];
        let again = Edge { target: header, args: state.map(|value| value.id).to_vec() };
        let done = Edge::to(code.block(&[]));
        code.finish(Terminator::Branch((is_last & next.eq(-1)).id, [done, again]));
    });
}
