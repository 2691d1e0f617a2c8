//! Calls that need an answer from the host, such as `malloc`.

use anywarp_ir::{Function, Op, Space, Type};

use super::messages::is_message;
use super::{LOCAL, PLAIN, Services, at, attach, put};
use crate::code::rewrite;
use crate::mailbox::record;
use crate::memory::spaces::is_in;

/// The call that [`post`] leaves: it returns when the host has served the mailbox.
pub const AWAIT: &str = "";

/// Expands each call but messages into a record and a wait. One argument may point into local
/// memory, which then travels to the host and back.
pub fn post(func: &mut Function, services: &mut Services) {
    let escapes = func.insts().any(|inst| inst.op == Op::ToGeneric(Space::Local));
    rewrite(func, |code, inst, args| {
        let Op::CallHost(name) = &inst.op else { return None };
        if is_message(inst) {
            return None;
        }
        let (zero, size) = (code.word(0), code.word(services.local_bytes));
        let pointers = args.iter().enumerate().filter(|(_, arg)| escapes && arg.ty() == Type::B64);
        let (mut which, mut offset) = (code.word(u32::MAX), zero);
        for (index, &arg) in pointers {
            let is_local = is_in(arg, Space::Local);
            which = which.unless(is_local, index as u32);
            offset = offset.unless(is_local, arg.resize(Type::B32));
        }
        let service = services.number(name);
        let lends = which.ne(-1);
        let [call] = code.repeat([zero], |_| {
            let call = services.post(code, service, args, |place| {
                let lend = |start| {
                    put(place(0) - record::ARGUMENTS, record::LOAN, start);
                    code.count(zero, size, 4, |it| {
                        put(start + it, 0, code.load(LOCAL, it, Type::B32))
                    });
                    code.truth(true)
                };
                let lend = || attach(place(0) + which * 8, offset, size, lend);
                code.choose(lends, lend, || code.truth(true))
            });
            code.inst(Op::CallHost(AWAIT.into()), &[], &[]);
            (call.eq(0), [call])
        });
        code.when(lends, || {
            let start = code.load(PLAIN, at(call + record::LOAN), Type::B32);
            code.count(zero, size, 4, |it| {
                code.store(LOCAL, it, code.load(PLAIN, at(start + it), Type::B32))
            });
        });
        let result = code.load(PLAIN, at(call + record::RESULT), Type::B64);
        Some(code.result_types(inst).into_iter().map(|ty| result.resize(ty)).collect())
    });
}
