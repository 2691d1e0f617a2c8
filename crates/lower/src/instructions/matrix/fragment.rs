//! A matrix in registers, from which any lane can fetch any element.

use anywarp_ir::{Type, WarpOp};
use anywarp_ptx::Scalar;
use rustc_hash::FxHashMap;

use super::layout::{Bit, Coordinate, Layout, evaluate, own_lane};
use crate::emit::Val;
use crate::error::Result;
use crate::float::Format;
use crate::float::narrow::{TF32_UNUSED_BITS, narrow, widen};
use crate::function::Context;
use crate::instructions::warp::collective;

/// The bits in an element of type `ty`. Single bits are handled a word at a time.
pub(super) fn element_bits(ty: Scalar) -> usize {
    if ty == Scalar::B1 { 32 } else { ty.bits() as usize }
}

/// The type of the registers that hold elements of type `ty`, and how many each holds.
pub(super) fn packing(ty: Scalar) -> (Scalar, usize) {
    if ty == Scalar::F64 { (ty, 1) } else { (Scalar::B32, 32 / element_bits(ty)) }
}

/// The value that lane `source` has, when the whole warp takes part.
pub(super) fn shuffle<'a>(value: Val<'a>, source: &[Bit]) -> Val<'a> {
    if source == own_lane() {
        return value;
    }
    let (all, source) = (value.code.word(u32::MAX), evaluate(value.code, source));
    let words = value.split(Type::B32).into_iter();
    Val::join(
        &words.map(|word| collective(WarpOp::Shuffle, &[all, word, source])).collect::<Vec<_>>(),
    )
}

/// Turns elements as [`Fragment`] has them back into registers.
pub(super) fn pack<'a>(elements: Vec<Val<'a>>, ty: Scalar) -> Vec<Val<'a>> {
    let Some(format) = Format::of(ty).filter(|format| format.is_half()) else { return elements };
    let pair = |pair: &[Val<'a>]| Val::join(&[pair[0], pair[1]].map(|x| narrow(x, format)));
    elements.chunks(2).map(pair).collect()
}

pub(super) struct Fragment<'a> {
    pub layout: Layout,
    /// This lane's elements, each widened to 32 bits if it has fewer.
    elements: Vec<Val<'a>>,
    fetched: FxHashMap<(Coordinate, usize), Val<'a>>,
}

impl<'a> Fragment<'a> {
    /// Reads operand `index`, which has at least `min_registers` registers: `wmma` repeats some.
    pub fn read(
        cx: &mut Context<'a>,
        index: usize,
        layout: Layout,
        ty: Scalar,
        min_registers: usize,
    ) -> Result<Self> {
        let ((register_type, each), bits) = (packing(ty), element_bits(ty) as u64);
        let registers =
            cx.src_all(index, register_type, (layout.elements() / each).max(min_registers))?;
        let element = |index: usize| {
            let (register, at) = (registers[index / each], (index % each) as u64 * bits);
            match Format::of(ty) {
                _ if ty == Scalar::Tf32 => register & (!0 << TF32_UNUSED_BITS),
                Some(format) => widen(register.part(at, format.ty()), format),
                None => register.field(at, bits, ty.is_signed()),
            }
        };
        let elements = (0..layout.elements()).map(element).collect();
        Ok(Self { layout, elements, fetched: FxHashMap::default() })
    }

    pub fn get(&mut self, row: &[Bit], column: &[Bit]) -> Val<'a> {
        let [lane, index] = self.layout.locate(row, column);
        self.fetch(&lane, &index, 0)
    }

    /// `high` has the bits of the index that lie above `index`.
    fn fetch(&mut self, lane: &Coordinate, index: &[Bit], high: usize) -> Val<'a> {
        match index.split_last() {
            None => {
                let entry = self.fetched.entry((lane.clone(), high));
                *entry.or_insert_with(|| shuffle(self.elements[high], lane))
            }
            Some((&Bit::Fixed(is_set), low)) => {
                self.fetch(lane, low, 2 * high + usize::from(is_set))
            }
            Some((&varying, low)) => {
                let [clear, set] = [0, 1].map(|bit| self.fetch(lane, low, 2 * high + bit));
                evaluate(set.code, &[varying]).ne(0).select(set, clear)
            }
        }
    }
}
