//! `mma`, and the product that `wmma` shares. Each lane computes its own elements of the result,
//! summing in order; 16-bit sums are kept in `f32` and rounded once.

use anywarp_ir::{BinaryOp, UnaryOp};
use anywarp_ptx::Scalar::{self, B1, Bf16, F16, F32, F64, S4, S8, S32, Tf32, U4, U8};

use super::fragment::{Fragment, element_bits, pack, packing};
use super::layout::{Bit, Layout, fixed};
use super::sparse::Metadata;
use super::{ROW_MAJOR, Shape, native};
use crate::emit::Val;
use crate::error::{Error, Result, unsupported};
use crate::float::{Rounding, rounding};
use crate::function::Context;
use crate::instructions::integer::saturating_add;

pub(super) const OPERANDS: &[Scalar] = &[F16, Bf16, Tf32, F64, S8, U8, S4, U4, B1];
pub(super) const ACCUMULATORS: &[Scalar] = &[F16, F32, F64, S32];

pub(super) fn bad_form() -> Error {
    unsupported("this combination of shape and types is not supported")
}

/// The types of `d = a * b + c`.
#[derive(Clone, Copy)]
pub(super) struct Types {
    pub d: Scalar,
    pub a: Scalar,
    pub b: Scalar,
    pub c: Scalar,
}

impl Types {
    /// `wmma` leaves out the types of `f16` operands.
    pub fn take(cx: &mut Context) -> Result<Self> {
        let (d, second) = (cx.ty(&[ACCUMULATORS])?, cx.ty(&[OPERANDS, ACCUMULATORS])?);
        let (a, b, c) = match cx.peek_type() {
            None => (F16, F16, second),
            Some(_) => (second, cx.ty(&[OPERANDS])?, cx.ty(&[ACCUMULATORS])?),
        };
        let is_valid = match (a, b) {
            (F16, F16) => matches!((c, d), (F16 | F32, F16 | F32)),
            (Bf16, Bf16) | (Tf32, Tf32) => (c, d) == (F32, F32),
            (F64, F64) => (c, d) == (F64, F64),
            (S8 | U8, S8 | U8) | (S4 | U4, S4 | U4) | (B1, B1) => (c, d) == (S32, S32),
            _ => false,
        };
        if is_valid { Ok(Self { d, a, b, c }) } else { Err(bad_form()) }
    }
}

/// The length `k` in elements of type `ty` as fragments count them.
pub(super) fn depth(k: usize, ty: Scalar) -> usize {
    k * ty.bits() as usize / element_bits(ty)
}

/// How an element of the result is summed.
#[derive(Clone, Copy)]
enum Sum {
    Float(Rounding),
    Integer,
    /// Counts the bits of each combined pair of words.
    Bits(BinaryOp),
}

/// Writes `a * b + c` in `layout`.
pub(super) fn multiply<'a>(
    cx: &mut Context<'a>,
    types: Types,
    [mut a, mut b, mut c]: [Fragment<'a>; 3],
    layout: &Layout,
    metadata: Option<Metadata<'a>>,
) -> Result<()> {
    let kind = match types.a {
        B1 => {
            cx.required(&[("popc", ())])?;
            Sum::Bits(cx.required(&[("xor", BinaryOp::Xor), ("and", BinaryOp::And)])?)
        }
        _ if types.d == S32 => Sum::Integer,
        F64 => Sum::Float(cx.choice(Rounding::MODIFIERS).unwrap_or(Rounding::Nearest)),
        _ => Sum::Float(Rounding::Nearest),
    };
    let saturates = types.d == S32 && cx.flag("satfinite");
    let depth_bits = a.layout.columns.len();
    let mut element = |row: &[Bit], column: &[Bit]| {
        let addend = c.get(row, column);
        let start = if saturates { addend.like(0) } else { addend };
        let sum = (0..1 << depth_bits).fold(start, |sum: Val<'a>, k| {
            let x = a.get(row, &fixed(k, depth_bits));
            let y = match &metadata {
                Some(metadata) => metadata.partner(&mut b, row, k, column),
                None => b.get(&fixed(k, depth_bits), column),
            };
            match kind {
                Sum::Float(mode) => rounding::fma(x, y, sum, mode),
                Sum::Integer => sum + x * y,
                Sum::Bits(op) => sum + x.binary(op, y).unary(UnaryOp::Popcount),
            }
        });
        if saturates { saturating_add(addend, sum) } else { sum }
    };
    let positions = (0..layout.elements()).map(|index| layout.position(index));
    let elements = positions.map(|[row, column]| element(&row, &column)).collect();
    cx.results(&pack(elements, types.d), false)
}

pub(crate) fn mma(cx: &mut Context) -> Result<()> {
    let is_sparse = cx.flag("sp") || cx.flag("sp::ordered_metadata");
    let (Shape { m, n, k }, types) = (Shape::take(cx)?, Types::take(cx)?);
    let row_major = [cx.required(ROW_MAJOR)?, cx.required(ROW_MAJOR)?];
    let (k, run) = (depth(k, types.a), packing(types.a).1);
    let stored = if is_sparse { k / 2 } else { k };
    let (a, b, [c, d]) = match (m, n, k, types.a) {
        (8, 8, 4, F16) if !is_sparse => (
            Layout::quad_pair_operand(row_major[0]),
            Layout::quad_pair_operand(!row_major[1]).transposed(),
            [types.c, types.d].map(|ty| Layout::quad_pair_accumulator(ty == F16)),
        ),
        (8 | 16, 8, ..) if row_major == [true, false] && [4 * run, 8 * run].contains(&stored) => (
            Layout::tiled(m, stored, run),
            Layout::tiled(n, k, run).transposed(),
            [(); 2].map(|()| Layout::tiled(m, n, 2)),
        ),
        _ => return Err(bad_form()),
    };
    if let Some(op) = native::find(cx, types).filter(|_| m == 16 && !is_sparse) {
        return native::multiply(cx, op, Shape { m, n, k }, 0);
    }
    let metadata = match (is_sparse, m, types.a) {
        (false, ..) => None,
        (true, 8, _) | (true, _, B1 | F64) => return Err(bad_form()),
        (true, ..) => Some(Metadata::read(cx, types.a, stored)?),
    };
    let fragments = [
        Fragment::read(cx, 1, a, types.a, 0)?,
        Fragment::read(cx, 2, b, types.b, 0)?,
        Fragment::read(cx, 3, c, types.c, 0)?,
    ];
    multiply(cx, types, fragments, &d, metadata)
}
