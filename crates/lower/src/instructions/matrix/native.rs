//! Products as the tiles that a device has hardware for.

use anywarp_ir::{MatrixOp, Op, Type};
use anywarp_ptx::Scalar::{B32, F16, F32, S8, S32};

use super::Shape;
use super::multiply::Types;
use crate::error::Result;
use crate::function::Context;

/// The device's operation for a product of these types, if it has one.
pub(super) fn find(cx: &Context, Types { d, a, b, c }: Types) -> Option<MatrixOp> {
    let op = match (a, b, c, d) {
        (F16, F16, F32, F32) => MatrixOp::HalvesToFloats,
        (F16, F16, F16, F16) => MatrixOp::HalvesToHalves,
        (S8, S8, S32, S32) if !cx.peek_flag("satfinite") => MatrixOp::BytesToWords,
        _ => return None,
    };
    cx.matrix_ops.contains(&op).then_some(op)
}

/// Writes `a * b + c`. The instruction names at least `min_registers` of `a` and of `b`. A depth of
/// half the operation's is padded with zeros.
pub(super) fn multiply(
    cx: &mut Context,
    op: MatrixOp,
    Shape { m, n, k }: Shape,
    min_registers: usize,
) -> Result<()> {
    // The registers for eight rows of `a`, or eight columns of `b`.
    let band = 2 * k / op.depth() as usize;
    let mut read = |index, count: usize| {
        cx.src_all(index, B32, count.max(min_registers)).map(|all| all[..count].to_vec())
    };
    let (a, b) = (read(1, m / 8 * band)?, read(2, n / 8 * band)?);
    let c = cx.src_all(3, B32, m * n / (16 * 8) * op.sum_words())?;
    // A wide product is computed as its tall transpose.
    let (a, b) = if m < n { (b, a) } else { (a, b) };

    let (e, types) = (cx.e, vec![Type::B32; op.sum_words()]);
    let zeros = vec![e.word(0_u32); 2 - band];
    let tiles = a.chunks(2 * band).flat_map(|a| b.chunks(band).map(move |b| (a, b)));
    let results = tiles.zip(c.chunks(op.sum_words())).flat_map(|((a, b), c)| {
        e.inst(Op::Matrix(op), &[a, &zeros, &zeros, b, &zeros, c].concat(), &types)
    });
    cx.results(&results.collect::<Vec<_>>(), false)
}
