//! Integer arithmetic. After a subtraction, the carry flag holds the borrow.

use anywarp_ir::{BinaryOp, Type};
use anywarp_ptx::Scalar;

use super::{INTS, WORD_INTS};
use crate::emit::Val;
use crate::error::{Result, invalid};
use crate::function::Context;

/// Which part of a product an instruction keeps.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Low,
    High,
    Wide,
}

const PARTS: &[(&str, Part)] = &[("lo", Part::Low), ("hi", Part::High), ("wide", Part::Wide)];

/// `result`, or the signed limit on the side of `a` where the top bit of `overflow` is set.
fn saturate<'a>(result: Val<'a>, a: Val<'a>, overflow: Val<'a>) -> Val<'a> {
    result.unless(overflow.is_negative(), a.sar(a.width() - 1) ^ (a.ty().mask() >> 1))
}

pub(super) fn saturating_add<'a>(a: Val<'a>, b: Val<'a>) -> Val<'a> {
    let sum = a + b;
    saturate(sum, a, (a ^ sum) & (b ^ sum))
}

/// Writes `a + b`, taking `.sat` and `.cc`.
fn write_sum<'a>(cx: &mut Context<'a>, a: Val<'a>, b: Val<'a>, carry_in: bool) -> Result<()> {
    if !carry_in && cx.flag("sat") {
        return cx.result(saturating_add(a, b));
    }
    let partial = a + b;
    let sum = if carry_in { partial + cx.e.get(cx.carry).resize(a.ty()) } else { partial };
    if cx.flag("cc") {
        let carry = partial.ult(a);
        cx.assign(cx.carry, if carry_in { carry | sum.ult(partial) } else { carry });
    }
    cx.result(sum)
}

pub(super) fn add(cx: &mut Context, carry_in: bool) -> Result<()> {
    let ty = cx.ty(&[INTS])?;
    let [a, b] = cx.srcs(1, ty)?;
    write_sum(cx, a, b, carry_in)
}

pub(super) fn sub(cx: &mut Context, borrow_in: bool) -> Result<()> {
    let ty = cx.ty(&[INTS])?;
    let [a, b] = cx.srcs(1, ty)?;
    let partial = a - b;
    if !borrow_in && cx.flag("sat") {
        return cx.result(saturate(partial, a, (a ^ b) & (a ^ partial)));
    }
    let borrow = if borrow_in { cx.e.get(cx.carry) } else { cx.e.truth(false) };
    if cx.flag("cc") {
        cx.assign(cx.carry, a.ult(b) | (a.eq(b) & borrow));
    }
    cx.result(partial - borrow.resize(a.ty()))
}

/// The product of the first two sources, and the type of an addend for it.
fn product<'a>(cx: &mut Context<'a>) -> Result<(Val<'a>, Scalar)> {
    let (part, ty) = (cx.required(PARTS)?, cx.ty(&[INTS])?);
    let ([a, b], signed) = (cx.srcs(1, ty)?, ty.is_signed());
    Ok(match (part, a.ty()) {
        (Part::Low, _) => (a * b, ty),
        (Part::High, _) if signed => (a.binary(BinaryOp::SMulHigh, b), ty),
        (Part::High, _) => (a.binary(BinaryOp::UMulHigh, b), ty),
        (Part::Wide, Type::B64) => return Err(invalid(".wide takes 16 or 32 bits")),
        (Part::Wide, narrow) => {
            let wide = if narrow == Type::B16 { Scalar::B32 } else { Scalar::B64 };
            let [a, b] = [a, b].map(|x| x.extend(Type::holding(wide.bits()), signed));
            (a * b, wide)
        }
    })
}

pub(super) fn mul(cx: &mut Context) -> Result<()> {
    let (product, _) = product(cx)?;
    cx.result(product)
}

pub(super) fn mad(cx: &mut Context, carry_in: bool) -> Result<()> {
    let (product, ty) = product(cx)?;
    let addend = cx.src(3, ty)?;
    write_sum(cx, product, addend, carry_in)
}

pub(super) fn mul24(cx: &mut Context, adds: bool) -> Result<()> {
    let (part, ty) = (cx.required(&PARTS[..2])?, cx.ty(&[WORD_INTS])?);
    let [a, b] = cx.srcs(1, ty)?.map(|x| x.field(0, 24, ty.is_signed()));
    let high = if ty.is_signed() { BinaryOp::SMulHigh } else { BinaryOp::UMulHigh };
    // Bits 16 to 47 of the product.
    let product = if part == Part::Low { a * b } else { (a << 8).binary(high, b << 8) };
    let addend = if adds { cx.src(3, ty)? } else { a.like(0) };
    write_sum(cx, product, addend, false)
}

fn binary(cx: &mut Context, unsigned: BinaryOp, signed: BinaryOp) -> Result<()> {
    let ty = cx.ty(&[INTS])?;
    let [a, b] = cx.srcs(1, ty)?;
    cx.result(a.binary(if ty.is_signed() { signed } else { unsigned }, b))
}

pub(super) fn div(cx: &mut Context) -> Result<()> {
    binary(cx, BinaryOp::UDiv, BinaryOp::SDiv)
}

pub(super) fn rem(cx: &mut Context) -> Result<()> {
    binary(cx, BinaryOp::URem, BinaryOp::SRem)
}

pub(super) fn min(cx: &mut Context) -> Result<()> {
    binary(cx, BinaryOp::UMin, BinaryOp::SMin)
}

pub(super) fn max(cx: &mut Context) -> Result<()> {
    binary(cx, BinaryOp::UMax, BinaryOp::SMax)
}

pub(super) fn abs(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[INTS])?;
    cx.result(a.abs())
}

pub(super) fn neg(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[INTS])?;
    cx.result(-a)
}

pub(super) fn sad(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[INTS])?;
    let [a, b, c] = cx.srcs(1, ty)?;
    cx.result(c + (a.max(b, ty.is_signed()) - a.min(b, ty.is_signed())))
}

/// `dp2a` and `dp4a`.
pub(super) fn dot_product(cx: &mut Context, terms: u64) -> Result<()> {
    let first_byte = if terms == 2 { cx.required(&[("lo", 0), ("hi", 2)])? } else { 0 };
    let (a_signed, b_signed) = (cx.ty(&[WORD_INTS])?.is_signed(), cx.ty(&[WORD_INTS])?.is_signed());
    let ([a, b, c], width) = (cx.srcs(1, Scalar::B32)?, 32 / terms);
    let term = |i| a.field(i * width, width, a_signed) * b.field((first_byte + i) * 8, 8, b_signed);
    cx.result((0..terms).map(term).fold(c, |sum, term| sum + term))
}
