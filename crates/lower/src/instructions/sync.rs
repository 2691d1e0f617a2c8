//! Barriers and fences.

use anywarp_ir::{Access, AtomicOp, BarrierOp, Op, Order, Scope, Space, Type, WarpOp};
use anywarp_ptx::Scalar;

use super::PRED;
use super::memory::{SCOPES, space, writable};
use crate::emit::Val;
use crate::error::Result;
use crate::function::Context;

pub(super) fn barrier(cx: &mut Context) -> Result<()> {
    if cx.flag("warp") {
        cx.required(&[("sync", ())])?;
        let members = cx.src(0, Scalar::B32)?;
        cx.e.effect(Op::Warp(WarpOp::Sync), &[members]);
        return Ok(());
    }
    cx.ignore(&["cta", "aligned"]);
    let ops = [("sync", BarrierOp::Sync), ("arrive", BarrierOp::Arrive), ("red", BarrierOp::Count)];
    let op = cx.required(&ops)?;
    if op == BarrierOp::Count {
        return reduction(cx);
    }
    cx.no_more_modifiers()?;
    let args = number_and_count(cx, 0, cx.peek_operand(1).is_some())?;
    cx.e.effect(Op::Barrier(op), &args);
    Ok(())
}

fn number_and_count<'a>(cx: &mut Context<'a>, at: usize, has_count: bool) -> Result<[Val<'a>; 2]> {
    let number = cx.src(at, Scalar::U32)?;
    Ok([number & 15, if has_count { cx.src(at + 1, Scalar::U32)? } else { number.like(0) }])
}

fn reduction(cx: &mut Context) -> Result<()> {
    let has_count = cx.peek_operand(3).is_some();
    let [number, count] = number_and_count(cx, 1, has_count)?;
    let vote = cx.src(2 + usize::from(has_count), Scalar::Pred)?;
    let e = cx.e;
    let tally = |vote| e.value(Op::Barrier(BarrierOp::Count), &[number, count, vote], Type::B32);
    let (result, types) =
        match cx.required(&[("popc", None), ("and", Some(true)), ("or", Some(false))])? {
            None => (tally(vote), &[Scalar::U32][..]),
            Some(true) => (tally(!vote).eq(0), PRED),
            Some(false) => (tally(vote).ne(0), PRED),
        };
    cx.ty(&[types])?;
    cx.result(result)
}

/// Takes `.proxy.alias`, which orders accesses through two mappings of the same memory.
fn alias_proxy(cx: &mut Context) -> Option<Scope> {
    cx.flag("alias").then(|| cx.ignore(&["proxy"])).map(|()| Scope::System)
}

pub(super) fn membar(cx: &mut Context) -> Result<()> {
    let scopes = [("cta", Scope::Block), ("gl", Scope::Device), ("sys", Scope::System)];
    let scope = alias_proxy(cx).map_or_else(|| cx.required(&scopes), Ok)?;
    cx.e.effect(Op::Fence(Order::Sequential, scope), &[]);
    Ok(())
}

pub(super) fn fence(cx: &mut Context) -> Result<()> {
    let order = if cx.flag("sc") { Order::Sequential } else { Order::AcquireRelease };
    cx.ignore(&["acq_rel", "acquire", "release"]);
    let scope = alias_proxy(cx).map_or_else(|| cx.required(SCOPES), Ok)?;
    cx.e.effect(Op::Fence(order, scope), &[]);
    Ok(())
}

pub(super) fn nanosleep(cx: &mut Context) -> Result<()> {
    let ty = cx.ty(&[&[Scalar::U32]])?;
    cx.src(0, ty)?;
    cx.e.effect(Op::Pause, &[]);
    Ok(())
}

/// A barrier in memory, as two words. The first has the phase in its top bit and below that the
/// number of arrivals still awaited; the second has the number that each phase awaits. The state
/// that an arrival gives is the first word as it found it.
pub(super) struct Mbarrier<'a> {
    space: Space,
    address: Val<'a>,
}

impl<'a> Mbarrier<'a> {
    const PHASE: u64 = 1 << 31;

    /// Takes the type and space, and reads the address in operand `index`.
    pub fn at(cx: &mut Context<'a>, index: usize) -> Result<Self> {
        cx.ty(&[&[Scalar::B64]])?;
        let named_space = space(cx);
        let (space, address) = cx.pointer(index, named_space)?;
        writable(space).map(|()| Self { space, address })
    }

    fn access(&self, order: Order) -> Access {
        Access { space: self.space, order, scope: Scope::Block }
    }

    fn load(&self, offset: u64) -> Val<'a> {
        let load = Op::Load(self.access(Order::Acquire));
        self.address.code.value(load, &[self.address + offset], Type::B32)
    }

    fn add(&self, offset: u64, amount: Val<'a>) -> Val<'a> {
        let add = Op::Atomic(AtomicOp::Add, self.access(Order::AcquireRelease));
        amount.code.value(add, &[self.address + offset, amount], Type::B32)
    }

    /// The last to arrive starts the next phase.
    pub fn arrive(&self, count: Val<'a>) -> Val<'a> {
        let state = self.add(0, -count);
        let is_last = (state & !Self::PHASE).eq(count);
        count.code.when(is_last, || self.add(0, self.load(4) + Self::PHASE));
        state
    }
}

pub(super) fn mbarrier(cx: &mut Context) -> Result<()> {
    cx.ignore(&["cta", "release", "acquire", "relaxed", "noComplete"]);
    if cx.flag("init") {
        let (barrier, count) = (Mbarrier::at(cx, 0)?, cx.src(1, Scalar::U32)?);
        cx.e.effect(Op::Store(barrier.access(Order::Plain)), &[barrier.address, count, count]);
        return Ok(());
    }
    if cx.flag("inval") {
        return Mbarrier::at(cx, 0).map(drop);
    }
    if cx.flag("pending_count") {
        let state = cx.typed_src(&[&[Scalar::B64]])?;
        return cx.result(state.resize(Type::B32) & !Mbarrier::PHASE);
    }
    if cx.flag("test_wait") {
        let barrier = Mbarrier::at(cx, 1)?;
        let awaited = match cx.flag("parity") {
            true => cx.src(2, Scalar::U32)? << 31,
            false => cx.src(2, Scalar::B64)?.resize(Type::B32),
        };
        return cx.result((barrier.load(0) ^ awaited).is_negative());
    }
    let drops = cx.required(&[("arrive", false), ("arrive_drop", true)])?;
    let barrier = Mbarrier::at(cx, 1)?;
    let count = if cx.optional(2).is_some() { cx.src(2, Scalar::U32)? } else { cx.e.word(1u32) };
    if drops {
        barrier.add(4, -count);
    }
    cx.result(barrier.arrive(count).resize(Type::B64))
}
