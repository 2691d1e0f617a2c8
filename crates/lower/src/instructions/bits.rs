//! Logic, shifts and bit fields. Many of these rely on the IR's shifts giving zero, or the sign, for
//! a count of the width or more, which includes a negative count.

use anywarp_ir::{BinaryOp, Type, UnaryOp};
use anywarp_ptx::Scalar;

use super::{BITS, INTS, LONG_BITS, LONG_INTS, PRED, WORD, WORD_INTS};
use crate::emit::{Known, Val};
use crate::error::Result;
use crate::function::Context;

pub(super) fn logic(cx: &mut Context, op: BinaryOp) -> Result<()> {
    let ty = cx.ty(&[PRED, BITS, INTS])?;
    let [a, b] = cx.srcs(1, ty)?;
    cx.result(a.binary(op, b))
}

pub(super) fn not(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[PRED, BITS, INTS])?;
    cx.result(!a)
}

pub(super) fn cnot(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[BITS])?;
    cx.result(a.eq(0).resize(a.ty()))
}

pub(super) fn lop3(cx: &mut Context) -> Result<()> {
    let combine = cx.choice(&[("and", BinaryOp::And), ("or", BinaryOp::Or)]);
    let ty = cx.ty(&[WORD])?;
    let (inputs, table) = (cx.srcs::<3>(1, ty)?, cx.immediate(4)?);
    let result = truth_table(&inputs, table & 0xff, inputs[0].like(0));
    let Some(combine) = combine else { return cx.result(result) };
    let other = cx.src(5, Scalar::Pred)?;
    cx.result_pair(result, result.ne(0).binary(combine, other))
}

/// The function whose values are the bits of `table`; the first input is the index's top bit.
fn truth_table<'a>(inputs: &[Val<'a>], table: u64, zero: Val<'a>) -> Val<'a> {
    let Some((&first, rest)) = inputs.split_first() else {
        return if table == 0 { zero } else { !zero };
    };
    let rows = 1 << rest.len();
    let all = (1 << rows) - 1;
    let (if_clear, if_set) = (table & all, table >> rows);
    let function = |table| truth_table(rest, table, zero);
    match (if_clear, if_set) {
        _ if if_clear == if_set => function(if_set),
        (_, 0) => !first & function(if_clear),
        _ if if_set == all => first | function(if_clear),
        _ => function(if_clear) ^ (first & function(if_clear ^ if_set)),
    }
}

/// A `b32` shift count as the type of `value`.
fn count_for<'a>(value: Val<'a>, count: Val<'a>) -> Val<'a> {
    if value.ty() < Type::B32 { count.umin(value.width()) } else { count }.resize(value.ty())
}

/// The value of the same type whose `count` low bits are set.
fn low_mask<'a>(like: Val<'a>, count: Val<'a>) -> Val<'a> {
    !(like.like(!0) << count)
}

pub(super) fn shift(cx: &mut Context, left: bool) -> Result<()> {
    let ty = cx.ty(&[BITS, INTS])?;
    let a = cx.src(1, ty)?;
    let count = count_for(a, cx.src(2, Scalar::U32)?);
    cx.result(if left { a << count } else { a.shift_right(count, ty.is_signed()) })
}

type Limit = fn(Val<'_>) -> Val<'_>;

/// The ways to bring a count into the range from 0 to 32.
pub(super) const COUNT_LIMITS: &[(&str, Limit)] =
    &[("clamp", |count| count.umin(32)), ("wrap", |count| count & 31)];

pub(super) fn funnel_shift(cx: &mut Context) -> Result<()> {
    let (left, limit) = (cx.required(&[("l", true), ("r", false)])?, cx.required(COUNT_LIMITS)?);
    let ty = cx.ty(&[WORD])?;
    let [low, high, count] = cx.srcs(1, ty)?;
    let (count, rest) = (limit(count), count.like(32) - limit(count));
    cx.result(if left { (high << count) | (low >> rest) } else { (high << rest) | (low >> count) })
}

pub(super) fn popc(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[LONG_BITS])?;
    cx.result(a.unary(UnaryOp::Popcount).resize(Type::B32))
}

pub(super) fn clz(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[LONG_BITS])?;
    cx.result(a.unary(UnaryOp::LeadingZeros).resize(Type::B32))
}

pub(super) fn brev(cx: &mut Context) -> Result<()> {
    let a = cx.typed_src(&[LONG_BITS])?;
    cx.result(a.unary(UnaryOp::ReverseBits))
}

pub(super) fn bfind(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[LONG_INTS])?;
    let a = cx.src(1, ty)?;
    let a = if ty.is_signed() { a ^ a.sar(a.width() - 1) } else { a };
    let zeros = a.unary(UnaryOp::LeadingZeros).resize(Type::B32);
    let position = zeros.like(a.width() - 1) - zeros;
    let result = if cx.flag("shiftamt") { zeros.unless(a.eq(0), !0) } else { position };
    cx.result(result)
}

/// Finds the `offset`-th set bit from `base`, upwards or downwards, by halving.
pub(super) fn fns(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[WORD])?;
    let [mask, base, offset] = cx.srcs(1, ty)?;
    let downwards = offset.is_negative();
    let ahead = downwards
        .select((mask << (base.like(31) - base)).unary(UnaryOp::ReverseBits), mask >> base);
    let ahead = ahead.unless(offset.eq(0), ahead & 1);
    let rank = offset.abs().max(1, false);
    let mut distance = base.like(0);
    for step in [16, 8, 4, 2, 1] {
        let passed = (ahead & low_mask(ahead, distance + step)).unary(UnaryOp::Popcount);
        distance = distance.unless(passed.ult(rank), distance + step);
    }
    let found = rank.ule(ahead.unary(UnaryOp::Popcount));
    cx.result(found.select(downwards.select(base - distance, base + distance), !0))
}

/// The position and length of a field of `value`, from operand `first` on.
fn field_bounds<'a>(cx: &mut Context<'a>, first: usize, value: Val<'a>) -> Result<[Val<'a>; 2]> {
    Ok(cx.srcs(first, Scalar::U32)?.map(|bound| count_for(value, bound & 0xff)))
}

pub(super) fn bfe(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[LONG_INTS])?;
    let a = cx.src(1, ty)?;
    let [position, length] = field_bounds(cx, 2, a)?;
    if !ty.is_signed() {
        return cx.result((a >> position) & low_mask(a, length));
    }
    let above = (a.like(a.width()) - position - length).smax(0);
    cx.result((a << above).sar(above + position).unless(length.eq(0), 0))
}

pub(super) fn bfi(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[LONG_BITS])?;
    let [field, into] = cx.srcs(1, ty)?;
    let [position, length] = field_bounds(cx, 3, into)?;
    let mask = low_mask(into, length) << position;
    cx.result((into & !mask) | ((field << position) & mask))
}

pub(super) fn bmsk(cx: &mut Context) -> Result<()> {
    let (limit, ty) = (cx.required(COUNT_LIMITS)?, cx.ty(&[WORD])?);
    let [position, length] = cx.srcs(1, ty)?.map(limit);
    cx.result(low_mask(length, length) << position)
}

pub(super) fn szext(cx: &mut Context) -> Result<()> {
    let (limit, ty) = (cx.required(COUNT_LIMITS)?, cx.ty(&[WORD_INTS])?);
    let [a, length] = cx.srcs(1, ty)?;
    let above = a.like(32) - limit(length);
    cx.result((a << above).shift_right(above, ty.is_signed()))
}

pub(super) fn prmt(cx: &mut Context) -> Result<()> {
    /// The selector that each mode uses, for each value of the control's two low bits.
    const MODES: &[(&str, [u32; 4])] = &[
        ("f4e", [0x3210, 0x4321, 0x5432, 0x6543]),
        ("b4e", [0x5670, 0x6701, 0x7012, 0x0123]),
        ("rc8", [0x0000, 0x1111, 0x2222, 0x3333]),
        ("ecl", [0x3210, 0x3211, 0x3222, 0x3333]),
        ("ecr", [0x0000, 0x1110, 0x2210, 0x3210]),
        ("rc16", [0x1010, 0x3232, 0x1010, 0x3232]),
    ];
    let (mode, ty) = (cx.choice(MODES), cx.ty(&[WORD])?);
    let [a, b, control] = cx.srcs(1, ty)?;
    let selector = mode.map_or(control, |selectors| {
        let bits = [1, 2].map(|bit| (control & bit).ne(0));
        Val::pick(&bits, &selectors.map(|selector| cx.e.word(selector)))
    });
    cx.result(match selector.constant() {
        Some(selector) => fixed_permutation(a, b, selector),
        None => (0..4).fold(a.like(0), |word, i| {
            word | (permuted_byte(a, b, selector >> (4 * i)) << (8 * i))
        }),
    })
}

/// The byte that the low four bits of `selector` choose.
fn permuted_byte<'a>(a: Val<'a>, b: Val<'a>, selector: Val<'a>) -> Val<'a> {
    let source = (selector & 4).ne(0).select(b, a) >> ((selector & 3) << 3);
    source.unless((selector & 8).ne(0), (source << 24).sar(31)) & 0xff
}

/// Bytes that move by the same distance share one shift and one mask.
fn fixed_permutation<'a>(a: Val<'a>, b: Val<'a>, selector: u64) -> Val<'a> {
    let mut groups: Vec<(Val, u64)> = Vec::new();
    for to in 0..4 {
        let choice = selector >> (4 * to);
        let (source, from) = (if choice & 4 == 0 { a } else { b }, choice & 3);
        let moved = match choice & 8 {
            0 if from < to => source << (8 * (to - from)),
            0 => source >> (8 * (from - to)),
            _ => (source << (24 - 8 * from)).sar(31),
        };
        match groups.iter_mut().find(|group| group.0.id == moved.id) {
            Some(group) => group.1 |= 0xff << (8 * to),
            None => groups.push((moved, 0xff << (8 * to))),
        }
    }
    groups.into_iter().fold(a.like(0), |word, (moved, mask)| word | (moved & mask))
}
