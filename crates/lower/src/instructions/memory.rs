//! Loads, stores and the stack.

use anywarp_ir::{Access, Op, Order, Scope, Space, Type};
use anywarp_ptx::Scalar;

use super::{ADDRESSES, BITS, BYTE_INTS, FLOATS, HALVES, INTS};
use crate::emit::Val;
use crate::error::{Result, invalid};
use crate::function::{Address, Context};

pub(super) const SCOPES: &[(&str, Scope)] =
    &[("cta", Scope::Block), ("gpu", Scope::Device), ("sys", Scope::System)];
pub(super) const ORDERS: &[(&str, Order)] = &[
    ("weak", Order::Plain),
    ("volatile", Order::Volatile),
    ("relaxed", Order::Relaxed),
    ("acquire", Order::Acquire),
    ("release", Order::Release),
    ("acq_rel", Order::AcquireRelease),
];

/// Takes the state space, if one is named.
pub(super) fn space(cx: &mut Context) -> Space {
    // A function's own parameters are on the stack when their address is taken.
    let param = if cx.source.is_kernel { Space::Param } else { Space::Local };
    let spaces = [
        ("global", Space::Global),
        ("shared", Space::Shared),
        ("param", param),
        ("local", Space::Local),
        ("const", Space::Const),
        ("shared::cta", Space::Shared),
        ("param::entry", Space::Param),
        ("param::func", Space::Local),
    ];
    cx.choice(&spaces).unwrap_or(Space::Generic)
}

pub(super) fn to_generic((space, address): (Space, Val<'_>)) -> Val<'_> {
    match space.address_type() {
        Type::B64 => address,
        _ => address.code.pure(Op::ToGeneric(space), &[address], Type::B64),
    }
}

/// Takes the hints about eviction and prefetching. If one needs it, accepts a policy after `last`.
pub(super) fn cache_hints(cx: &mut Context, last: usize) {
    if cx.flag("L2::cache_hint") {
        cx.optional(last + 1);
    }
    let is_hint = |word: &str| (word.starts_with("L1::") || word.starts_with("L2::")).then_some(());
    while cx.take(is_hint).is_some() {}
}

pub(super) fn writable(space: Space) -> Result<()> {
    if matches!(space, Space::Const | Space::Param) {
        return Err(invalid("constants and a kernel's parameters are read-only"));
    }
    Ok(())
}

/// What an instruction moves; a `b128` is two `b64`s.
pub(super) struct Elements {
    pub ty: Scalar,
    pub count: usize,
    pub is_vector: bool,
}

impl Elements {
    pub fn take(cx: &mut Context) -> Result<Self> {
        let vector = cx.choice(&[("v2", 2), ("v4", 4), ("v8", 8)]);
        let ty = cx.ty(&[BITS, INTS, FLOATS, BYTE_INTS, HALVES, &[Scalar::B8, Scalar::B128]])?;
        let (ty, words) = if ty == Scalar::B128 { (Scalar::B64, 2) } else { (ty, 1) };
        Ok(Self { ty, count: vector.unwrap_or(1) * words, is_vector: vector.is_some() })
    }

    /// How many of them one access of the IR takes.
    fn per_access(&self) -> usize {
        self.count.min(4).min(16 / self.ty.bytes() as usize)
    }

    fn offset(&self, index: usize) -> u64 {
        index as u64 * u64::from(self.ty.bytes())
    }
}

/// Takes the modifiers that loads and stores share.
fn manner(cx: &mut Context, forbidden: Order) -> Result<Access> {
    let (space, scope) = (space(cx), cx.choice(SCOPES).unwrap_or(Scope::Device));
    // Old code bypasses the incoherent first-level cache in order to see other blocks' stores.
    let bypasses = [("cg", Order::Volatile), ("cv", Order::Volatile), ("wt", Order::Volatile)];
    let (stated, implied) = (cx.choice(ORDERS), cx.choice(&bypasses));
    let order = stated.or(implied).unwrap_or(Order::Plain);
    if order == forbidden || order == Order::AcquireRelease {
        return Err(invalid("this memory order is not for this instruction"));
    }
    cx.ignore(&["ca", "cs", "lu", "wb", "mmio"]);
    cache_hints(cx, 1);
    Ok(Access { space, order, scope })
}

pub(super) fn load(cx: &mut Context) -> Result<()> {
    let (access, is_invariant) = (manner(cx, Order::Release)?, cx.flag("nc"));
    let (elements, operand) = (Elements::take(cx)?, cx.operand(1)?);
    let ty = Type::holding(elements.ty.bits());
    let mut values = Vec::new();
    match cx.address(operand, access.space)? {
        Address::Words(param, offset) => {
            for index in 0..elements.count {
                values.push(cx.load_param(
                    param,
                    offset.saturating_add(elements.offset(index)),
                    ty,
                )?);
            }
        }
        Address::Memory(space, address) => {
            let is_invariant = is_invariant || writable(space).is_err();
            let order = if is_invariant { Order::Invariant } else { access.order };
            let (load, types) = (Op::Load(Access { space, order, ..access }), [ty; 4]);
            for first in (0..elements.count).step_by(elements.per_access()) {
                let address = address + elements.offset(first);
                values.extend(cx.e.inst(load.clone(), &[address], &types[..elements.per_access()]));
            }
        }
    }
    cx.results(&values, elements.ty.is_signed())
}

pub(super) fn store(cx: &mut Context) -> Result<()> {
    let (access, elements) = (manner(cx, Order::Acquire)?, Elements::take(cx)?);
    let (operand, values) = (cx.operand(0)?, cx.src_all(1, elements.ty, elements.count)?);
    match cx.address(operand, access.space)? {
        Address::Words(param, offset) => {
            for (index, value) in values.into_iter().enumerate() {
                cx.store_param(param, offset.saturating_add(elements.offset(index)), value)?;
            }
        }
        Address::Memory(space, address) => {
            writable(space)?;
            for (index, part) in values.chunks(elements.per_access()).enumerate() {
                let address = address + elements.offset(index * part.len());
                cx.e.effect(Op::Store(Access { space, ..access }), &[&[address], part].concat());
            }
        }
    }
    Ok(())
}

/// An instruction that only advises a GPU's caches or counters.
pub(super) fn hint(cx: &mut Context) -> Result<()> {
    while cx.take(|_| Some(())).is_some() {}
    cx.ignore_operands();
    Ok(())
}

pub(super) fn alloca(cx: &mut Context) -> Result<()> {
    let size = cx.typed_src(&[ADDRESSES])?;
    let align = if cx.optional(2).is_some() { cx.immediate(2)?.max(8) } else { 8 };
    if !align.is_power_of_two() {
        return Err(invalid("an alignment must be a power of two"));
    }
    let start = (cx.e.value(Op::StackTop, &[], Type::B32) + (align - 1)) & !(align - 1);
    // A size that would wrap the address overflows the stack instead.
    cx.e.effect(Op::SetStackTop, &[start + size.umin(1 << 30).resize(Type::B32)]);
    cx.result(start.resize(size.ty()))
}

pub(super) fn stack_save(cx: &mut Context) -> Result<()> {
    let ty = Type::holding(cx.ty(&[ADDRESSES])?.bits());
    cx.result(cx.e.value(Op::StackTop, &[], Type::B32).resize(ty))
}

pub(super) fn stack_restore(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[ADDRESSES])?;
    let top = cx.src(0, ty)?;
    cx.e.effect(Op::SetStackTop, &[top.resize(Type::B32)]);
    Ok(())
}
