//! The warp-wide matrix instructions, as shuffles and scalar arithmetic, or as the [`native`]
//! products of a device that has them.

mod fragment;
mod layout;
mod multiply;
mod native;
mod sparse;
mod wmma;

use anywarp_ir::{Access, Op, Space, Type};
use anywarp_ptx::Scalar;

use self::fragment::shuffle;
use self::layout::{Bit, Layout, evaluate, fixed};
pub(super) use self::multiply::mma;
pub(super) use self::wmma::wmma;
use super::memory::space;
use crate::emit::Val;
use crate::error::{Result, invalid};
use crate::function::Context;

const ROW_MAJOR: &[(&str, bool)] = &[("row", true), ("col", false)];

/// The sizes in a product of an `m` by `k` and a `k` by `n` matrix.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    m: usize,
    n: usize,
    k: usize,
}

impl Shape {
    fn take(cx: &mut Context) -> Result<Self> {
        cx.ignore(&["sync", "aligned"]);
        let parse = |word: &str| {
            let (m, rest) = word.strip_prefix('m')?.split_once('n')?;
            let (n, k) = rest.split_once('k')?;
            let size = |text: &str| text.parse::<u16>().ok().map(usize::from);
            Some(Self { m: size(m)?, n: size(n)?, k: size(k)? })
        };
        cx.take(parse).ok_or_else(|| invalid("a shape is missing"))
    }
}

/// Takes the modifiers that say 8 by 8 with 16-bit elements.
fn small_matrix(cx: &mut Context) -> Result<()> {
    cx.ignore(&["sync", "aligned"]);
    cx.required(&[("m8n8", ())])?;
    cx.ty(&[&[Scalar::B16]]).map(drop)
}

/// Transposes an 8 by 8 matrix of which each lane has two elements.
fn transpose(pair: Val<'_>) -> Val<'_> {
    let layout = Layout::tiled(8, 8, 2);
    Val::join(&[0, 1].map(|index| {
        let [row, column] = layout.position(index);
        let [lane, half] = layout.locate(&column, &row);
        (shuffle(pair, &lane) >> (evaluate(pair.code, &half) << 4)).resize(Type::B16)
    }))
}

pub(super) fn movmatrix(cx: &mut Context) -> Result<()> {
    small_matrix(cx)?;
    cx.required(&[("trans", ())])?;
    let pair = cx.src(1, Scalar::B32)?;
    cx.result(transpose(pair))
}

/// Lane `8 * i + r` has the address of row `r` of matrix `i`.
pub(super) fn ldmatrix(cx: &mut Context) -> Result<()> {
    small_matrix(cx)?;
    let (count, transposes) = (cx.required(&[("x1", 1), ("x2", 2), ("x4", 4)])?, cx.flag("trans"));
    let (e, named_space) = (cx.e, space(cx));
    let row_address = match cx.pointer(1, named_space)? {
        (Space::Shared, address) => address,
        (Space::Generic, address) => e.pure(Op::FromGeneric(Space::Shared), &[address], Type::B32),
        _ => return Err(invalid("the matrix must be in shared memory")),
    };
    let [row, column] = Layout::tiled(8, 8, 2).position(0);
    let offset = evaluate(e, &[&[Bit::Fixed(false)], &column[..]].concat());
    let load = |matrix| {
        let address = shuffle(row_address, &[row.clone(), fixed(matrix, 2)].concat()) + offset;
        let pair = e.value(Op::Load(Access::plain(Space::Shared)), &[address], Type::B32);
        if transposes { transpose(pair) } else { pair }
    };
    cx.results(&(0..count).map(load).collect::<Vec<_>>(), false)
}
