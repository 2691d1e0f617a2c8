//! Comparison and selection.

use anywarp_ir::{BinaryOp, CompareOp, Type};
use anywarp_ptx::Scalar;

use super::{BITS, FLOATS, HALVES, INTS, WORD_INTS};
use crate::emit::Val;
use crate::error::{Result, invalid};
use crate::float::Format;
use crate::float::narrow::widen;
use crate::function::Context;

#[derive(Clone, Copy)]
pub(super) enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Relation {
    pub const MODIFIERS: &[(&str, Self)] = &[
        ("eq", Self::Eq),
        ("ne", Self::Ne),
        ("lt", Self::Lt),
        ("le", Self::Le),
        ("gt", Self::Gt),
        ("ge", Self::Ge),
    ];
    const UNSIGNED: &[(&str, Self)] =
        &[("lo", Self::Lt), ("ls", Self::Le), ("hi", Self::Gt), ("hs", Self::Ge)];
    /// Each unordered comparison, as the ordered one that it negates.
    const UNORDERED: &[(&str, Self)] = &[
        ("equ", Self::Ne),
        ("neu", Self::Eq),
        ("ltu", Self::Ge),
        ("leu", Self::Gt),
        ("gtu", Self::Le),
        ("geu", Self::Lt),
    ];

    pub fn of_integers<'a>(self, a: Val<'a>, b: Val<'a>, signed: bool) -> Val<'a> {
        match (self, signed) {
            (Self::Eq, _) => a.eq(b),
            (Self::Ne, _) => a.ne(b),
            (Self::Lt, true) => a.slt(b),
            (Self::Le, true) => a.sle(b),
            (Self::Lt, false) => a.ult(b),
            (Self::Le, false) => a.ule(b),
            (Self::Gt, _) => Self::Lt.of_integers(b, a, signed),
            (Self::Ge, _) => Self::Le.of_integers(b, a, signed),
        }
    }

    fn of_floats<'a>(self, a: Val<'a>, b: Val<'a>) -> Val<'a> {
        match self {
            Self::Eq => a.feq(b),
            Self::Ne => a.flt(b) | b.flt(a),
            Self::Lt => a.flt(b),
            Self::Le => a.compare(CompareOp::FLe, b),
            Self::Gt => b.flt(a),
            Self::Ge => b.compare(CompareOp::FLe, a),
        }
    }
}

/// Compares the first two sources, element by element.
fn comparison<'a>(cx: &mut Context<'a>) -> Result<Vec<Val<'a>>> {
    let ty = cx.ty(&[BITS, INTS, FLOATS, HALVES])?;
    let [a, b] = cx.srcs(1, ty)?;
    let Some(format) = Format::of(ty) else {
        cx.ignore(&["ftz"]);
        return Ok(vec![match cx.choice(Relation::UNSIGNED) {
            Some(relation) => relation.of_integers(a, b, false),
            None => cx.required(Relation::MODIFIERS)?.of_integers(a, b, ty.is_signed()),
        }]);
    };
    let (relation, negated) = match cx.choice(&[("nan", false), ("num", true)]) {
        Some(negated) => (None, negated),
        None => match cx.choice(Relation::UNORDERED) {
            Some(opposite) => (Some(opposite), true),
            None => (Some(cx.required(Relation::MODIFIERS)?), false),
        },
    };
    let ftz = cx.flag("ftz");
    let compare = |(a, b)| {
        let [a, b] = [a, b].map(|x| widen(format.flush(x, ftz), format));
        let holds = relation.map_or_else(|| a.unordered(b), |relation| relation.of_floats(a, b));
        holds ^ u64::from(negated)
    };
    Ok(a.split(format.ty()).into_iter().zip(b.split(format.ty())).map(compare).collect())
}

/// Combines each outcome with the predicate operand, if there is one.
fn combine<'a>(cx: &mut Context<'a>, outcomes: &mut [Val<'a>]) -> Result<()> {
    let ops = [("and", BinaryOp::And), ("or", BinaryOp::Or), ("xor", BinaryOp::Xor)];
    if let Some(op) = cx.choice(&ops) {
        let other = cx.src(3, Scalar::Pred)?;
        outcomes.iter_mut().for_each(|outcome| *outcome = outcome.binary(op, other));
    }
    Ok(())
}

pub(super) fn setp(cx: &mut Context) -> Result<()> {
    let outcomes = comparison(cx)?;
    let mut pair = [outcomes[0], outcomes.get(1).map_or_else(|| !outcomes[0], |second| *second)];
    combine(cx, &mut pair)?;
    cx.result_pair(pair[0], pair[1])
}

pub(super) fn set(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[WORD_INTS, &[Scalar::U16, Scalar::S16, Scalar::F32], HALVES])?;
    let mut outcomes = comparison(cx)?;
    combine(cx, &mut outcomes)?;
    let element = Type::holding(ty.bits() / outcomes.len() as u32);
    let truth = match Format::of(ty) {
        Some(format) if format.ty() == element => format.one(),
        None if element >= Type::B16 => element.mask(),
        _ => return Err(invalid("the two types have different numbers of elements")),
    };
    let truth = cx.e.int(element, truth);
    let elements: Vec<_> = outcomes.iter().map(|outcome| outcome.select(truth, 0)).collect();
    cx.result(Val::join(&elements))
}

pub(super) fn selp(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[BITS, INTS, FLOATS])?;
    let ([a, b], condition) = (cx.srcs(1, ty)?, cx.src(3, Scalar::Pred)?);
    cx.result(condition.select(a, b))
}

pub(super) fn slct(cx: &mut Context) -> Result<()> {
    let (ty, test_type) = (cx.ty(&[BITS, INTS, FLOATS])?, cx.ty(&[&[Scalar::S32, Scalar::F32]])?);
    let ([a, b], test) = (cx.srcs(1, ty)?, cx.src(3, test_type)?);
    let condition = match test_type {
        Scalar::S32 => !test.is_negative(),
        _ => Relation::Ge.of_floats(Format::F32.flush(test, cx.flag("ftz")), test.like(0)),
    };
    cx.result(condition.select(a, b))
}
