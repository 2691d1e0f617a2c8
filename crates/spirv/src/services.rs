//! The shader's side of the [mailbox](crate::mailbox).

use std::sync::Arc;

use anywarp_ir::{Access, AtomicOp, Dim, Function, Inst, Op, Space, Special, Terminator, Type};

use rustc_hash::FxHashSet;

use crate::code::{Code, Val, edit, relaxed, rewrite};
use crate::geometry;
use crate::mailbox::{Failure, HEADER_BYTES, header, record};
use crate::memory::spaces::is_in;
use crate::shader::Field;

const PLAIN: Access = Access::plain(Space::Global);
const GENERIC: Access = Access::plain(Space::Generic);
const LOCAL: Access = Access::plain(Space::Local);
const ATOMIC: Access = relaxed(Space::Global);

/// The services that need no answer, with their numbers of arguments.
const PRINT: (&str, usize) = ("vprintf", 2);
pub const ASSERT: (&str, usize) = ("__assertfail", 5);
/// The call that [`post_requests`] leaves: it returns when the host has served the mailbox.
pub const AWAIT: &str = "";

/// Writes calls of services.
pub struct Services {
    /// The services that the host must serve, by number.
    pub names: Vec<Arc<str>>,
    /// The shape of a block.
    pub block: [u32; 3],
}

impl Services {
    fn number(&mut self, name: &Arc<str>) -> u32 {
        let known = self.names.iter().position(|other| other == name);
        self.names.extend(known.is_none().then(|| name.clone()));
        known.unwrap_or(self.names.len() - 1) as u32
    }

    /// Makes the record of a call. `complete` may add data, and gives whether there was room for it.
    /// Gives the record's offset, or zero if the host will not see it.
    fn post<'c>(
        &self,
        code: &'c Code,
        service: u32,
        args: &[Val<'c>],
        complete: impl FnOnce(&dyn Fn(usize) -> Val<'c>) -> Val<'c>,
    ) -> Val<'c> {
        let call = reserve(code.word(record::ARGUMENTS + 8 * args.len() as u32), record::VOID);
        let fill = || {
            for (axis, &dim) in Dim::ALL.iter().enumerate() {
                let block =
                    code.special(Special::BlockId(dim)) + code.field(Field::FirstBlock(axis));
                put(call, record::CALLER + 4 * axis as u32, block);
            }
            let [x, y, z] =
                [Dim::X, Dim::Y, Dim::Z].map(|dim| geometry::coordinate(code, self.block, dim));
            put(call, record::THREAD, x | y << record::AXIS_BITS | z << (2 * record::AXIS_BITS));
            let place = |index: usize| call + (record::ARGUMENTS + 8 * index as u32);
            args.iter()
                .enumerate()
                .for_each(|(index, arg)| put(place(index), 0, arg.resize(Type::B64)));
            let is_whole = complete(&place);
            code.when(is_whole, || put(call, record::KIND, code.word(service)));
            is_whole.select(call, 0)
        };
        code.choose(call.ne(0), fill, || call)
    }
}

/// The address of an offset in the mailbox.
fn at(offset: Val<'_>) -> Val<'_> {
    offset.code.field(Field::Mailbox) + offset
}

fn put<'c>(record: Val<'c>, field: u32, value: Val<'c>) {
    record.code.store(PLAIN, at(record + field), value);
}

/// Tells the host to dispatch the block again.
pub fn note_suspension(code: &Code) {
    code.store(ATOMIC, at(code.word(header::SUSPENDED)), code.word(1));
}

/// Whether `func`, which is simplified, reads the mailbox's address.
pub fn uses_mailbox(func: &Function) -> bool {
    let defs = anywarp_ir::analysis::Defs::new(func);
    let mut loads = func.insts().filter(|inst| crate::memory::space_of(inst) == Some(Space::Param));
    loads.any(|load| defs.constant(func, load.args[0]) == Some(Field::Mailbox.offset().into()))
}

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

/// Makes every thread end by checking that a loop still runs twice. Once lavapipe has counted too
/// many iterations, it ends every loop after one.
pub fn notice_loop_limit(func: &mut Function) {
    let ends = func.blocks.iter().filter(|(_, data)| data.term == Terminator::Exit);
    let ends: Vec<_> = ends.map(|(block, _)| block).collect();
    edit(func, |code| {
        let last = code.block(&[]);
        for end in ends {
            code.enter(end);
            code.jump(last, &[]);
        }
        code.enter(last);
        let first = [code.field(Field::Two), code.word(0)];
        let [_, rounds] =
            code.repeat(first, |[left, rounds]| (left.ne(1), [left >> 1, rounds + 1]));
        code.when(rounds.ne(2), || report(code, Failure::LoopLimit));
    });
}

/// Gives the offset of a new record with `bytes`, a multiple of eight; zero if there is no room.
fn reserve(bytes: Val<'_>, kind: u32) -> Val<'_> {
    let code = bytes.code;
    let (used, room) = (at(code.word(header::USED)), code.field(Field::MailboxRoom));
    let before = code.atomic(AtomicOp::Add, ATOMIC, &[used, bytes]);
    let fits = || {
        let start = code.load(PLAIN, at(code.word(header::START)), Type::B32);
        let offset = start + before + HEADER_BYTES as u32;
        put(offset, record::BYTES, bytes);
        put(offset, record::KIND, code.word(kind));
        offset
    };
    code.choose((before + bytes).ule(room), fits, || {
        code.atomic(AtomicOp::UMax, ATOMIC, &[at(code.word(header::OVERFLOW)), !before]);
        // The count must not wrap.
        code.atomic(AtomicOp::UMin, ATOMIC, &[used, room]);
        code.word(0)
    })
}

/// Makes a record for `bytes` of data, and makes the argument at `pointer` lead `offset` into them.
/// `fill` gets their offset. Gives whether there was room, and what `fill` gives.
fn attach<'c>(
    pointer: Val<'c>,
    offset: Val<'c>,
    bytes: Val<'c>,
    fill: impl FnOnce(Val<'c>) -> Val<'c>,
) -> Val<'c> {
    let data = reserve((bytes + (record::CONTENTS + 7)) & -8, record::DATA);
    let fits = || {
        put(data, record::POINTER, pointer);
        put(pointer, 0, offset.resize(Type::B64));
        fill(data + record::CONTENTS)
    };
    data.code.choose(data.ne(0), fits, || data.code.truth(false))
}

fn character<'c>(text: Val<'c>, index: Val<'c>) -> Val<'c> {
    text.code.load(GENERIC, text + index, Type::B8).resize(Type::B32)
}

/// Whether `character` is in `set`, whose members are less than 64 apart.
fn is_among<'c>(character: Val<'c>, set: &[u8]) -> Val<'c> {
    let least = u32::from(set.iter().copied().min().unwrap_or(0));
    let mask = set.iter().fold(0, |mask, &member| mask | 1 << (u32::from(member) - least));
    character.code.constant(Type::B64, mask).has_bit(character - least)
}

/// The length of `text` up to `limit`, and how many of its characters may take an argument.
fn measure<'c>(text: Val<'c>, limit: Val<'c>) -> [Val<'c>; 2] {
    /// A string without an end stops here.
    const LONGEST: u32 = 1 << 20;
    let (code, zero) = (text.code, limit.like(0));
    code.repeat([zero, zero], |[length, marks]| {
        let goes_on = text.ne(0) & length.ult(limit.umin(LONGEST));
        let next = code.choose(goes_on, || character(text, length), || zero);
        (next.ne(0), [length + next.ne(0), marks + is_among(next, b"%*")])
    })
}

/// Copies `length` characters of `text`, unless it is null, for the argument at `pointer`.
fn attach_text<'c>(pointer: Val<'c>, text: Val<'c>, length: Val<'c>) -> Val<'c> {
    let code = text.code;
    let copy = |start: Val<'c>| {
        let put_byte = |index, byte: Val<'c>| put(start + index, 0, byte.resize(Type::B8));
        code.count(code.word(0), length, 1, |index| put_byte(index, character(text, index)));
        put_byte(length, code.word(0));
        code.truth(true)
    };
    code.choose(text.ne(0), || attach(pointer, code.word(0), length + 1, copy), || code.truth(true))
}

/// Walks `format` as the host will, and copies each value from `values` to the offset `start`.
/// Gives the number of values, and whether there was room for their strings.
fn copy_values<'c>(
    format: Val<'c>,
    length: Val<'c>,
    values: Val<'c>,
    start: Val<'c>,
) -> [Val<'c>; 2] {
    let (code, zero, no) = (format.code, length.like(0), format.code.truth(false));
    let (unlimited, yes) = (!zero, !no);
    let first = [zero, zero, zero, no, no, no, unlimited, yes];
    let [_, _, count, .., is_whole] = code.repeat(first, |state| {
        let [index, offset, count, in_conversion, is_long, in_precision, precision, is_whole] =
            state;
        let next = code.choose(index.ult(length), || character(format, index), || zero);
        let is = |set: &[u8]| in_conversion & is_among(next, set);
        let is_wide = is(b"peEfFgGaAs") | (is_long & is(b"diouxX"));
        let takes = is_wide | is(b"diouxXc") | is(b"*");
        let size = is_wide.select(zero + 8, 4);
        let place = (offset + size - 1) & -size;
        let copy = || {
            let load = |ty| code.load(GENERIC, values + place, ty);
            let value =
                code.choose(is_wide, || load(Type::B64), || load(Type::B32).resize(Type::B64));
            put(start + place, 0, value.resize(Type::B32));
            code.when(is_wide, || put(start + place, 4, value.part(32, Type::B32)));
            let text = || attach_text(start + place, value, measure(value, precision)[0]);
            vec![value.resize(Type::B32), code.choose(is(b"s"), text, || yes)]
        };
        let copied = code.choose_all(takes & values.ne(0), copy, || vec![zero, yes]);

        let precision = precision.unless(in_precision & is(b"*"), copied[0]).unless(is(b"."), 0);
        let digit = next - u32::from(b'0');
        let precision = precision.unless(in_precision & digit.ult(10), precision * 10 + digit);
        let stays = is(b"0123456789#- +.*") | is(b"hlzjtL");
        let state = [
            index + 1,
            offset.unless(takes, place + size),
            count + takes,
            stays | (!in_conversion & next.eq(u32::from(b'%'))),
            stays & (is_long | is(b"lzjtL")),
            stays & (in_precision | is(b".")),
            stays.select(precision, unlimited),
            is_whole & copied[1],
        ];
        (index.ult(length), state)
    });
    [count, is_whole]
}

fn print<'c>(service: u32, services: &Services, format: Val<'c>, values: Val<'c>) {
    let code = format.code;
    let [length, marks] = measure(format, code.word(u32::MAX));
    services.post(code, service, &[format, values], |place| {
        let has_values = || {
            attach(place(1), code.word(0), marks * 8, |start| {
                copy_values(format, length, values, start)[1]
            })
        };
        attach_text(place(0), format, length)
            & code.choose(values.ne(0), has_values, || code.truth(true))
    });
}

/// Sends every failed assertion to one place, where the thread reports it and exits.
pub fn merge_assertions(func: &mut Function) {
    let mut failed = None;
    rewrite(func, |code, inst, args| {
        is_call(inst, ASSERT).then_some(())?;
        let site = code.current();
        let args: Vec<_> = args.iter().map(|arg| arg.resize(Type::B64)).collect();
        let target = *failed.get_or_insert_with(|| {
            let block = code.block(&[Type::B64; 5]);
            code.inst(inst.op.clone(), &code.enter(block), &[]);
            report(code, Failure::Assertion);
            block
        });
        code.enter(site);
        code.jump_if(code.truth(true), target, &args);
        Some(code.result_types(inst).into_iter().map(|ty| code.constant(ty, 0)).collect())
    });
}

/// Expands `printf` and `assert`, which go on without an answer.
pub fn post_messages(func: &mut Function, services: &mut Services) {
    let used: FxHashSet<_> = func.blocks.values().flat_map(|data| data.uses()).collect();
    rewrite(func, |code, inst, args| {
        let Op::CallHost(name) = &inst.op else { return None };
        let length = |text| measure(text, code.word(u32::MAX))[0];
        let &[format, values] = args else {
            services.post(code, record::ASSERTION, args, |place| {
                let text = |index| attach_text(place(index), args[index], length(args[index]));
                text(0) & text(1) & text(3)
            });
            return Some(Vec::new());
        };
        print(services.number(name), services, format, values);
        let count = |&result| {
            let count = copy_values(format, length(format), format.like(0), code.word(0))[0];
            count.unless(format.eq(0), -1).resize(code.val(result).ty())
        };
        Some(inst.results.iter().filter(|it| used.contains(it)).map(count).collect())
    });
}

fn is_call(inst: &Inst, (service, arity): (&str, usize)) -> bool {
    matches!(&inst.op, Op::CallHost(name) if &**name == service && inst.args.len() == arity)
}

pub fn is_print(inst: &Inst) -> bool {
    is_call(inst, PRINT)
}

/// Expands all other calls into a record and a wait. One argument may point into the `local_bytes`
/// of local memory, which then travel to the host and back.
pub fn post_requests(func: &mut Function, services: &mut Services, local_bytes: u32) {
    let escapes = func.insts().any(|inst| inst.op == Op::ToGeneric(Space::Local));
    rewrite(func, |code, inst, args| {
        let Op::CallHost(name) = &inst.op else { return None };
        if is_call(inst, PRINT) || is_call(inst, ASSERT) {
            return None;
        }
        let (zero, size) = (code.word(0), code.word(local_bytes));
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
