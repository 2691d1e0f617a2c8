//! Guessing the strides that cannot be proved.
//!
//! `i % n`, `min(i, n - 1)` or `i ^ j` are consecutive in nearly every vector, and `i / n` is the
//! same throughout it. An access at such an index tests the guess, and gathers only if it fails.

use anywarp_ir::analysis::{Shapes, Structure};
use anywarp_ir::{BinaryOp, ConvertOp, Function, Inst, Op, Space, Value};
use cranelift_entity::SecondaryMap;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Guess {
    stride: i64,
    /// It takes a value from another region for uniform, without any sign that it is.
    blind: bool,
}

/// The likely growth of values from lane to lane.
#[derive(Clone, Debug, Default)]
pub struct Guesses(SecondaryMap<Value, Option<Guess>>);

impl Guesses {
    /// Guesses what `shapes`, which are those within a vector, leave varying.
    pub fn new(func: &Function, structure: &Structure, shapes: &Shapes) -> Self {
        let mut this = Self::default();
        let proved =
            |value| shapes.get(value).stride().map(|stride| Guess { stride, blind: false });
        for &block in structure.order() {
            let data = &func.blocks[block];
            for (index, &param) in data.params.iter().enumerate() {
                let forward = structure
                    .cfg
                    .edges_into(func, block)
                    .filter(|&(from, _)| structure.position(from) < structure.position(block));
                let guess = forward.map(|(_, edge)| this.0[edge.args[index]]).reduce(either);
                this.0[param] =
                    proved(param).or(guess.unwrap_or(Some(Guess { stride: 0, blind: true })));
            }
            for inst in &data.insts {
                for &result in &inst.results {
                    this.0[result] = proved(result).or_else(|| this.of_inst(func, structure, inst));
                }
            }
        }
        this
    }

    /// The stride in bytes to test an access for, if it is likely dense or uniform.
    pub fn of_access(&self, func: &Function, inst: &Inst) -> Option<i64> {
        let elements = || inst.args[1..].iter().chain(&inst.results);
        let bytes: u32 = elements().map(|&element| func.values[element].bytes()).sum();
        let Guess { stride, blind } = self.0[inst.args[0]]?;
        match inst.op {
            Op::Load(access) | Op::Store(access) if access.space == Space::Local => {
                (stride == 0).then_some(0)
            }
            Op::Load(_) if stride == 0 && !blind => Some(0),
            Op::Load(_) | Op::Store(_) => {
                (stride.unsigned_abs() == u64::from(bytes)).then_some(stride)
            }
            _ => None,
        }
    }

    fn of_inst(&self, func: &Function, structure: &Structure, inst: &Inst) -> Option<Guess> {
        use BinaryOp::*;
        let arg = |index: usize| self.0[*inst.args.get(index)?];
        match inst.op {
            Op::Select => either(arg(1), arg(2)),
            Op::Convert(ConvertOp::SignExtend | ConvertOp::ZeroExtend | ConvertOp::Truncate) => {
                arg(0)
            }
            Op::ToGeneric(Space::Shared) | Op::FromGeneric(Space::Shared) => arg(0),
            Op::Load(_) => arg(0).filter(|address| address.stride == 0 && !address.blind),
            Op::Binary(op) => {
                let (a, b) = (arg(0)?, arg(1)?);
                let constant = structure.defs.constant(func, inst.args[1]);
                let few = constant.is_some_and(|constant| constant < 8);
                let stride = match op {
                    Add => a.stride.wrapping_add(b.stride),
                    Sub => a.stride.wrapping_sub(b.stride),
                    _ if a.stride == 0 && b.stride == 0 => 0,
                    Mul => a.stride.wrapping_mul(func.values[inst.args[0]].signed(constant?)),
                    Shl => a.stride.checked_shl(constant?.try_into().ok()?)?,
                    UMin | UMax | SMin | SMax | And | Or | Xor | URem | SRem
                        if !(few && matches!(op, And | URem | SRem)) =>
                    {
                        either(Some(a), Some(b))?.stride
                    }
                    UDiv | SDiv if a.stride.abs() == 1 && b.stride == 0 && !few => 0,
                    // How compilers divide by a constant.
                    UMulHigh | SMulHigh if a.stride.abs() == 1 && constant.is_some() => 0,
                    UShr | SShr
                        if a.stride.abs() == 1
                            && b.stride == 0
                            && constant.is_none_or(|count| count >= 4) =>
                    {
                        0
                    }
                    _ => return None,
                };
                Some(Guess { stride, blind: a.blind || b.blind })
            }
            _ => None,
        }
    }
}

/// The guess for one of two values: a bound or default gives way to an index.
fn either(a: Option<Guess>, b: Option<Guess>) -> Option<Guess> {
    let (a, b) = (a?, b?);
    let agree = a.stride == b.stride || a.stride == 0 || b.stride == 0;
    agree.then_some(Guess {
        stride: if a.stride == 0 { b.stride } else { a.stride },
        blind: a.blind || b.blind,
    })
}
