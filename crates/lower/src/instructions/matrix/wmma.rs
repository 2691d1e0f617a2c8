//! `wmma`. PTX calls its fragments opaque, but programs look inside them, so they are laid out as
//! the tiles of `mma` that a GPU computes them with.

use anywarp_ir::{Access, Op, Type};
use anywarp_ptx::Scalar;

use super::fragment::{Fragment, element_bits, packing};
use super::layout::{Holder, Layout, evaluate};
use super::multiply::{ACCUMULATORS, OPERANDS, Types, bad_form, depth, multiply};
use super::{ROW_MAJOR, Shape, native};
use crate::emit::Val;
use crate::error::Result;
use crate::function::Context;
use crate::instructions::memory::{space, writable};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    A,
    B,
    Accumulator,
}

/// The layout of a fragment, and the least number of registers that it takes.
fn layout(role: Role, Shape { m, n, k }: Shape, ty: Scalar) -> Result<(Layout, usize)> {
    let is_known = match (m, n, k) {
        (16, 16, 8 | 16) | (32, 8, 16) | (8, 32, 16) | (8, 8, 4 | 32 | 128) => {
            role == Role::Accumulator || [4, 8].contains(&(depth(k, ty) / packing(ty).1))
        }
        _ => false,
    };
    if !is_known {
        return Err(bad_form());
    }
    let (k, run) = (depth(k, ty), packing(ty).1);
    // A wide product is computed as its tall transpose.
    let layout = match (role, m < n) {
        (Role::A, false) => Layout::tiled(m, k, run),
        (Role::A, true) => Layout::banded(m, k, run),
        (Role::B, false) => Layout::banded(n, k, run).transposed(),
        (Role::B, true) => Layout::tiled(n, k, run).transposed(),
        (Role::Accumulator, false) => Layout::tiled(m, n, 2),
        (Role::Accumulator, true) => Layout::tiled(n, m, 2).transposed(),
    };
    Ok((layout, if role != Role::Accumulator && ty == Scalar::F16 { 8 } else { 0 }))
}

pub(crate) fn wmma(cx: &mut Context) -> Result<()> {
    let shape = Shape::take(cx)?;
    match cx.required(&[("mma", None), ("load", Some(true)), ("store", Some(false))])? {
        None => product(cx, shape),
        Some(true) => load(cx, shape),
        Some(false) => store(cx, shape),
    }
}

fn product(cx: &mut Context, shape: Shape) -> Result<()> {
    // Loads have already put the operands in order.
    cx.ignore(&["row", "col"]);
    let types = Types::take(cx)?;
    if let Some(op) = native::find(cx, types) {
        let (_, min_registers) = layout(Role::A, shape, types.a)?;
        return native::multiply(cx, op, shape, min_registers);
    }
    let mut read = |index, role, ty| {
        let (layout, min_registers) = layout(role, shape, ty)?;
        Fragment::read(cx, index, layout, ty, min_registers)
    };
    let (a, b) = (read(1, Role::A, types.a)?, read(2, Role::B, types.b)?);
    let c = read(3, Role::Accumulator, types.c)?;
    let layout = c.layout.clone();
    multiply(cx, types, [a, b, c], &layout, None)
}

/// Where the registers of a fragment are in memory.
struct Transfer<'a> {
    access: Access,
    /// The address of each piece, in the order of the registers' bits.
    pieces: Vec<Val<'a>>,
    piece_type: anywarp_ir::Type,
    register_type: Scalar,
    /// How many registers are distinct, and how many the instruction names.
    distinct: usize,
    registers: usize,
}

impl<'a> Transfer<'a> {
    fn take(cx: &mut Context<'a>, role: Role, shape: Shape, address_index: usize) -> Result<Self> {
        let ty = cx.ty(&[if role == Role::Accumulator { ACCUMULATORS } else { OPERANDS }])?;
        let (layout, min_registers) = layout(role, shape, ty)?;
        let layout = if cx.required(ROW_MAJOR)? { layout } else { layout.transposed() };
        let named_space = space(cx);
        let (space, base) = cx.pointer(address_index, named_space)?;

        // A register whose elements are neighbours in memory moves in one piece.
        let ((register_type, each), bits) = (packing(ty), element_bits(ty));
        let together = if layout.columns[0] == Holder::Index(0) { each } else { 1 };
        if together * bits < 8 {
            return Err(bad_form());
        }
        let bytes = |count: Val<'a>, bits: u64| match bits.checked_div(8) {
            Some(size @ 1..) => count * size,
            _ => (count * bits) >> 3,
        };
        let pitch = match cx.optional(2) {
            Some(_) => bytes(cx.src(2, Scalar::U32)?.resize(base.ty()), ty.bits().into()),
            None => base.like((bits << layout.columns.len()) as u64 / 8),
        };
        let address = |index| {
            let [line, within] = layout.position(index).map(|at| evaluate(cx.e, &at));
            base + line.resize(base.ty()) * pitch + bytes(within, bits as u64).resize(base.ty())
        };
        Ok(Self {
            access: Access::plain(space),
            pieces: (0..layout.elements()).step_by(together).map(address).collect(),
            piece_type: Type::holding((together * bits) as u32),
            register_type,
            distinct: layout.elements() / each,
            registers: min_registers.max(layout.elements() / each),
        })
    }
}

fn load(cx: &mut Context, shape: Shape) -> Result<()> {
    let role = cx.required(&[("a", Role::A), ("b", Role::B), ("c", Role::Accumulator)])?;
    let transfer = Transfer::take(cx, role, shape, 1)?;
    let load = |&address| cx.e.value(Op::Load(transfer.access), &[address], transfer.piece_type);
    let pieces: Vec<_> = transfer.pieces.iter().map(load).collect();
    let registers = pieces.chunks(pieces.len() / transfer.distinct).map(Val::join);
    cx.results(&registers.cycle().take(transfer.registers).collect::<Vec<_>>(), false)
}

fn store(cx: &mut Context, shape: Shape) -> Result<()> {
    let role = cx.required(&[("d", Role::Accumulator)])?;
    let transfer = Transfer::take(cx, role, shape, 0)?;
    writable(transfer.access.space)?;
    let registers = cx.src_all(1, transfer.register_type, transfer.registers)?;
    let pieces = registers.into_iter().flat_map(|register| register.split(transfer.piece_type));
    for (address, piece) in transfer.pieces.into_iter().zip(pieces) {
        cx.e.effect(Op::Store(transfer.access), &[address, piece]);
    }
    Ok(())
}
