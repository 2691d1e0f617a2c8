//! `printf` and `assert`, which copy what they point to into the mailbox and go on.

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Access, BinaryOp, Function, Inst, Op, Space, Type, Value};
use rustc_hash::FxHashSet;

use super::faults::report;
use super::{LOCAL, Services, attach, put};
use crate::code::{Val, rewrite};
use crate::mailbox::{Failure, record};
use crate::memory::space_of;
use crate::shader::Field;

const GENERIC: Access = Access::plain(Space::Generic);

/// The services that need no answer, with their numbers of arguments.
const PRINT: (&str, usize) = ("vprintf", 2);
pub const ASSERT: (&str, usize) = ("__assertfail", 5);
/// What [`find_plain_prints`] makes of a call.
const PLAIN_PRINT: (&str, usize) = ("vprintf of numbers", 2);
/// The 32 values that CUDA allows.
const MOST_PLAIN_BYTES: u32 = 256;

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

/// Passes the format's address, and copies what may be values: the local memory from `values` on.
fn print_plain<'c>(service: u32, services: &Services, format: Val<'c>, values: Val<'c>) {
    let (code, first) = (format.code, values.resize(Type::B32));
    let bytes = (code.word(services.local_bytes) - first).umin(MOST_PLAIN_BYTES);
    let copy = |start: Val<'c>| {
        let copy_word = |at: Val<'c>| put(start + at, 0, code.load(LOCAL, first + at, Type::B32));
        code.count(code.word(0), bytes, 4, copy_word);
        code.truth(true)
    };
    services.post(code, service, &[format, values], |place| {
        code.choose(
            values.ne(0),
            || attach(place(1), code.word(0), bytes, copy),
            || code.truth(true),
        )
    });
}

/// Marks the calls of `printf` that need not read their format, for it is a variable of the module
/// and no value can be a string that changes. Compilers store the values just before the call.
pub fn find_plain_prints(func: &mut Function) {
    let (original, defs) = (func.clone(), Defs::new(func));
    let used: FxHashSet<_> = original.blocks.values().flat_map(|data| data.uses()).collect();
    let op = |value| defs.inst(&original, value).map(|inst| &inst.op);
    let is_variable = |value| {
        let load = defs.inst(&original, value).filter(|inst| space_of(inst) == Some(Space::Param));
        let offset = load.and_then(|load| defs.constant(&original, load.args[0]));
        matches!(offset.and_then(|offset| Field::at(offset as u32)), Some(Field::Variable(_)))
    };
    let is_number = |&value: &Value| {
        use BinaryOp::{FAdd, FDiv, FMul, FSub, Mul};
        original.values[value] < Type::B64
            || matches!(op(value), Some(Op::Const(_) | Op::Convert(_) | Op::Unary(_) | Op::Fma))
            || matches!(op(value), Some(Op::Binary(FAdd | FSub | FMul | FDiv | Mul)))
    };
    for data in func.blocks.values_mut() {
        let mut stored = Vec::new();
        for inst in &mut data.insts {
            if matches!(inst.op, Op::Store(access) if access.space == Space::Local) {
                stored.extend(&inst.args[1..]);
            } else if is_call(inst, PRINT) {
                let stored = std::mem::take(&mut stored);
                let fits = (1..=MOST_PLAIN_BYTES as usize / 8).contains(&stored.len());
                let has_numbers = match op(inst.args[1]) {
                    Some(Op::ToGeneric(Space::Local)) => fits && stored.iter().all(is_number),
                    other => other == Some(&Op::Const(0)),
                };
                if has_numbers
                    && is_variable(inst.args[0])
                    && !inst.results.iter().any(|it| used.contains(it))
                {
                    inst.op = Op::CallHost(PLAIN_PRINT.0.into());
                }
            }
        }
    }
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

/// Expands the calls.
pub fn post(func: &mut Function, services: &mut Services) {
    let used: FxHashSet<_> = func.blocks.values().flat_map(|data| data.uses()).collect();
    rewrite(func, |code, inst, args| {
        is_message(inst).then_some(())?;
        let length = |text| measure(text, code.word(u32::MAX))[0];
        let &[format, values] = args else {
            services.post(code, record::ASSERTION, args, |place| {
                let text = |index| attach_text(place(index), args[index], length(args[index]));
                text(0) & text(1) & text(3)
            });
            return Some(Vec::new());
        };
        let service = services.number(&PRINT.0.into());
        if is_call(inst, PLAIN_PRINT) {
            print_plain(service, services, format, values);
            return Some(Vec::new());
        }
        print(service, services, format, values);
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
    is_call(inst, PRINT) || is_call(inst, PLAIN_PRINT)
}

pub fn is_message(inst: &Inst) -> bool {
    is_print(inst) || is_call(inst, ASSERT)
}
