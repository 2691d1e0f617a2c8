//! Reporting why a launch fails.

use anywarp_ir::{AtomicOp, Block, Function, Terminator};

use super::{ATOMIC, at, put};
use crate::code::{Code, Val, edit};
use crate::mailbox::{Failure, header};
use crate::shader::Field;

pub fn report(code: &Code, failure: Failure) {
    let args = [at(code.word(header::FAILURE)), code.word(0), code.word(failure.code())];
    let earlier = code.atomic(AtomicOp::CompareExchange, ATOMIC, &args);
    code.when(earlier.eq(0), || put(code.word(0), header::TAG, code.field(Field::Tag)));
}

/// Ends the thread with a fault if `condition` holds.
pub fn fail_if(code: &Code, condition: Val, failure: Failure) {
    let failed = code.block(&[]);
    code.jump_if(condition, failed, &[]);
    let rest = code.current();
    code.enter(failed);
    report(code, failure);
    code.enter(rest);
}

/// Makes a trap a report and an exit.
pub fn report_traps(func: &mut Function) {
    let blocks: Vec<_> =
        func.blocks.iter().map(|(block, data)| (block, data.term.clone())).collect();
    edit(func, |code| {
        for (block, term) in blocks {
            if let Terminator::Trap(trap) = term {
                code.enter(block);
                report(code, Failure::Trap(trap));
            }
        }
    });
}

/// Checks in `last`, where all threads end, that a loop still runs twice. Once lavapipe has counted
/// too many iterations, it ends every loop after one.
pub fn notice_loop_limit(func: &mut Function, last: Block) {
    edit(func, |code| {
        code.enter(last);
        let first = [code.field(Field::Two), code.word(0)];
        let [_, rounds] =
            code.repeat(first, |[left, rounds]| (left.ne(1), [left >> 1, rounds + 1]));
        code.when(rounds.ne(2), || report(code, Failure::LoopLimit));
    });
}
