//! A clock for devices that have none: each thread counts how often it has looked.

use anywarp_ir::{Access, Function, Op, Space, Type};

use crate::code::{edit, rewrite};
use crate::memory::Layout;

/// How far each reading is from the one before, so that loops that wait for a time end soon.
const NANOSECONDS: u32 = 100;
const LOCAL: Access = Access::plain(Space::Local);

/// True if `func` reads the clock.
pub fn count_readings(func: &mut Function, layout: &mut Layout) -> bool {
    if !func.insts().any(|inst| inst.op == Op::Clock) {
        return false;
    }
    let (count, body) = (layout.add_local(Type::B64), func.split_block(func.entry(), 0));
    edit(func, |code| {
        code.store(LOCAL, code.word(count), code.constant(Type::B64, 0));
        code.jump(body, &[]);
    });
    rewrite(func, |code, inst, _| {
        (inst.op == Op::Clock).then(|| {
            let now = code.load(LOCAL, code.word(count), Type::B64) + NANOSECONDS;
            code.store(LOCAL, code.word(count), now);
            vec![now]
        })
    });
    true
}
