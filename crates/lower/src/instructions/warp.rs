//! Operations among the lanes of a warp.

use anywarp_ir::{Op, Special, Type, WarpOp};
use anywarp_ptx::Scalar;

use super::{LONG_BITS, PRED, WORD, WORD_INTS};
use crate::emit::{Known, Val};
use crate::error::Result;
use crate::function::Context;

/// The mask in operand `index`; the old forms without `.sync` take whichever lanes are there.
fn members<'a>(cx: &mut Context<'a>, index: usize) -> Result<Val<'a>> {
    if cx.flag("sync") {
        return cx.src(index, Scalar::B32);
    }
    Ok(cx.e.value(Op::ActiveMask, &[], Type::B32))
}

pub(super) fn collective<'a>(op: WarpOp, args: &[Val<'a>]) -> Val<'a> {
    args[0].code.value(Op::Warp(op), args, Type::B32)
}

#[derive(Clone, Copy, PartialEq)]
enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

pub(super) fn shfl(cx: &mut Context) -> Result<()> {
    use Shuffle::{Butterfly, Down, Index, Up};
    let mode = cx.required(&[("up", Up), ("down", Down), ("bfly", Butterfly), ("idx", Index)])?;
    let ty = cx.ty(&[WORD])?;
    let ([value, operand, control], members) = (cx.srcs(1, ty)?, members(cx, 4)?);
    let lane = cx.e.special(Special::LaneId);
    let (operand, clamp, segment) = (operand & 31, control & 31, (control >> 8) & 31);
    let (start, within) = (lane & segment, segment ^ 31);
    let limit = start | (clamp & within);
    let source = match mode {
        Up => lane - operand,
        Down => lane + operand,
        Butterfly => lane ^ operand,
        Index => start | (operand & within),
    };
    let stays_in_segment =
        mode == Index || (mode == Butterfly && (operand & segment).constant() == Some(0));
    let is_valid = match mode {
        Up => limit.sle(source),
        _ if stays_in_segment && (clamp | segment).constant() == Some(31) => cx.e.truth(true),
        _ => source.ule(limit),
    };
    let result = collective(WarpOp::Shuffle, &[members, value, is_valid.select(source, lane)]);
    cx.result_pair(result, is_valid)
}

pub(super) fn vote(cx: &mut Context) -> Result<()> {
    let (vote, members) = (cx.src(1, Scalar::Pred)?, members(cx, 2)?);
    let ballot = |vote| collective(WarpOp::Ballot, &[members, vote]);
    if cx.flag("ballot") {
        cx.ty(&[WORD])?;
        return cx.result(ballot(vote));
    }
    cx.ty(&[PRED])?;
    let outcome = match cx.required(&[("all", Some(true)), ("any", Some(false)), ("uni", None)])? {
        Some(true) => ballot(!vote).eq(0),
        Some(false) => ballot(vote).ne(0),
        None => ballot(vote).eq(0) | ballot(!vote).eq(0),
    };
    cx.result(outcome)
}

pub(super) fn match_lanes(cx: &mut Context) -> Result<()> {
    let (value, members) = (cx.typed_src(&[LONG_BITS])?, members(cx, 2)?);
    let equal = collective(WarpOp::Match, &[members, value]);
    if cx.required(&[("any", true), ("all", false)])? {
        return cx.result(equal);
    }
    let all_equal = equal.eq(collective(WarpOp::Ballot, &[members, cx.e.truth(true)]));
    cx.result_pair(all_equal.select(equal, 0), all_equal)
}

pub(super) fn redux(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[WORD, WORD_INTS])?;
    let (min, max) =
        if ty.is_signed() { (WarpOp::SMin, WarpOp::SMax) } else { (WarpOp::UMin, WarpOp::UMax) };
    let op = cx.required(&[
        ("add", WarpOp::Add),
        ("min", min),
        ("max", max),
        ("and", WarpOp::And),
        ("or", WarpOp::Or),
        ("xor", WarpOp::Xor),
    ])?;
    let (value, members) = (cx.src(1, ty)?, members(cx, 2)?);
    cx.result(collective(op, &[members, value]))
}

pub(super) fn activemask(cx: &mut Context) -> Result<()> {
    cx.ty(&[WORD])?;
    cx.result(cx.e.value(Op::ActiveMask, &[], Type::B32))
}
