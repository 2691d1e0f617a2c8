//! `atom` and `red`.

use anywarp_ir::{Access, AtomicOp, Op, Order, Scope};
use anywarp_ptx::Scalar;

use super::memory::{ORDERS, SCOPES, cache_hints, space, writable};
use super::{FLOATS, HALVES, LONG_BITS, LONG_INTS};
use crate::emit::Val;
use crate::error::Result;
use crate::float::Format;
use crate::float::narrow::{narrow, widen};
use crate::function::Context;

const OPERATIONS: &[(&str, AtomicOp)] = &[
    ("add", AtomicOp::Add),
    ("min", AtomicOp::UMin),
    ("max", AtomicOp::UMax),
    ("and", AtomicOp::And),
    ("or", AtomicOp::Or),
    ("xor", AtomicOp::Xor),
    ("inc", AtomicOp::Increment),
    ("dec", AtomicOp::Decrement),
    ("exch", AtomicOp::Exchange),
    ("cas", AtomicOp::CompareExchange),
];

pub(super) fn update(cx: &mut Context, has_result: bool) -> Result<()> {
    let op = cx.required(OPERATIONS)?;
    let ty = match op {
        AtomicOp::Add => cx.ty(&[LONG_INTS, FLOATS, HALVES])?,
        AtomicOp::CompareExchange => cx.ty(&[LONG_BITS, LONG_INTS, &[Scalar::B16]])?,
        _ => cx.ty(&[LONG_BITS, LONG_INTS])?,
    };
    let order = cx.choice(&ORDERS[2..]).unwrap_or(Order::Relaxed);
    let (scope, named_space) = (cx.choice(SCOPES).unwrap_or(Scope::Device), space(cx));
    let first = usize::from(has_result);
    let (space, address) = cx.pointer(first, named_space)?;
    writable(space)?;
    let mut args = vec![address, cx.src(first + 1, ty)?];
    if op == AtomicOp::CompareExchange {
        args.push(cx.src(first + 2, ty)?);
    }
    cx.ignore(&["noftz"]);
    cache_hints(cx, first + args.len() - 1);

    let access = Access { space, order, scope };
    let direct = |op| cx.e.value(Op::Atomic(op, access), &args, args[1].ty());
    let old = match (op, Format::of(ty)) {
        (_, Some(format)) if format.is_half() => add_halves(access, address, args[1], format),
        (_, Some(_)) => direct(AtomicOp::FAdd),
        (AtomicOp::UMin, _) if ty.is_signed() => direct(AtomicOp::SMin),
        (AtomicOp::UMax, _) if ty.is_signed() => direct(AtomicOp::SMax),
        _ => direct(op),
    };
    if has_result { cx.result(old) } else { Ok(()) }
}

/// Adds one or two 16-bit floats in a compare-and-swap loop, and gives the old value.
fn add_halves<'a>(access: Access, address: Val<'a>, addend: Val<'a>, format: Format) -> Val<'a> {
    let (e, ty) = (address.code, addend.ty());
    let guess = e.value(Op::Load(Access { order: Order::Relaxed, ..access }), &[address], ty);
    e.repeat(guess, |old| {
        let pairs = old.split(format.ty()).into_iter().zip(addend.split(format.ty()));
        let sums = pairs.map(|(a, b)| narrow(widen(a, format).fadd(widen(b, format)), format));
        let new = Val::join(&sums.collect::<Vec<_>>());
        let found =
            e.value(Op::Atomic(AtomicOp::CompareExchange, access), &[address, old, new], ty);
        (found, found.ne(old))
    })
}
