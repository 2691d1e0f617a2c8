//! Moves between registers, and between address spaces.

use anywarp_ir::{Op, Space, Type};
use anywarp_ptx::Scalar;

use super::memory::{Elements, space, to_generic};
use super::{ADDRESSES, PRED};
use crate::emit::Val;
use crate::error::{Result, invalid};
use crate::function::Context;

pub(super) fn mov(cx: &mut Context) -> Result<()> {
    if cx.peek_type() == Some(Scalar::Pred) {
        let value = cx.typed_src(&[PRED])?;
        return cx.result(value);
    }
    let Elements { ty, count, is_vector } = Elements::take(cx)?;
    let bits = ty.bits() * count as u32;
    // A scalar may be packed from, or unpacked into, a vector.
    let mut parts = |index| cx.element_count(index).map(|n| (!is_vector && n > count).then_some(n));
    let values = match (parts(0)?, parts(1)?) {
        (None, Some(parts)) => {
            let values = cx.src_all(1, part_type(bits, parts)?, parts)?;
            values.chunks(parts / count).map(Val::join).collect()
        }
        (Some(parts), _) => {
            let part = Type::holding(part_type(bits, parts)?.bits());
            cx.src_all(1, ty, count)?.into_iter().flat_map(|whole| whole.split(part)).collect()
        }
        _ => cx.src_all(1, ty, count)?,
    };
    cx.results(&values, ty.is_signed())
}

/// The type of which `parts` values make up `bits` bits.
fn part_type(bits: u32, parts: usize) -> Result<Scalar> {
    let mut types = [Scalar::B8, Scalar::B16, Scalar::B32, Scalar::B64].into_iter();
    let found = types.find(|ty| ty.bits() as usize * parts == bits as usize);
    found.ok_or_else(|| invalid("the parts do not make up the whole"))
}

fn required_space(cx: &mut Context) -> Result<Space> {
    match space(cx) {
        Space::Generic => cx.no_more_modifiers().and(Err(invalid("a state space is missing"))),
        space => Ok(space),
    }
}

pub(super) fn cvta(cx: &mut Context) -> Result<()> {
    let (from_generic, ty) = (cx.flag("to"), cx.ty(&[ADDRESSES])?);
    let space = required_space(cx)?;
    let address = if from_generic {
        let address = cx.src(1, ty)?.resize(Type::B64);
        match space.address_type() {
            Type::B64 => address,
            narrow => cx.e.pure(Op::FromGeneric(space), &[address], narrow),
        }
    } else {
        to_generic(cx.pointer(1, space)?)
    };
    cx.result(address.resize(Type::holding(ty.bits())))
}

pub(super) fn isspacep(cx: &mut Context) -> Result<()> {
    let space = required_space(cx)?;
    let address = to_generic(cx.pointer(1, Space::Generic)?);
    cx.result(cx.e.pure(Op::InSpace(space), &[address], Type::B1))
}

/// A cache policy changes no result, so any value serves.
pub(super) fn createpolicy(cx: &mut Context) -> Result<()> {
    super::memory::hint(cx)?;
    cx.result(cx.e.int(Type::B64, 0))
}
