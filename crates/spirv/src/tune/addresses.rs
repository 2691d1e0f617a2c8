//! Rewrites each address in shared or local memory as a sum of 32-bit terms and one constant.
//!
//! Compilers compute such addresses in 64 bits. In this form, accesses that lie a constant apart
//! share their base, and the constant goes into the instruction.

use std::collections::BTreeMap;

use anywarp_ir::analysis::Defs;
use anywarp_ir::{BinaryOp, ConvertOp, Function, Op, Space, Type, Value};

use crate::code::rewrite;
use crate::memory::{redirect, space_of};

/// Bounds the search. An unrolled counter takes none of it, for its sums are folded.
const MOST_STEPS: u32 = 32;

struct Sum<'a> {
    func: &'a Function,
    defs: &'a Defs,
    /// Each value with its factor.
    terms: BTreeMap<Value, u32>,
    constant: u32,
    steps: u32,
}

impl Sum<'_> {
    fn add(&mut self, value: Value, factor: u32) {
        self.steps += 1;
        let inst = self.defs.inst(self.func, value).filter(|_| self.steps < MOST_STEPS);
        let second = inst.and_then(|inst| self.defs.constant(self.func, *inst.args.get(1)?));
        match (inst.map(|inst| (&inst.op, &inst.args[..])), second) {
            (Some((&Op::Const(bits), _)), _) => {
                self.constant = self.constant.wrapping_add(factor.wrapping_mul(bits as u32));
            }
            (Some((Op::Binary(BinaryOp::Add), &[a, b])), _) => {
                self.add(b, factor);
                self.add(a, factor);
            }
            (Some((Op::Binary(BinaryOp::Mul), &[a, _])), Some(by)) => {
                self.add(a, factor.wrapping_mul(by as u32))
            }
            (Some((Op::Binary(BinaryOp::Shl), &[a, _])), Some(by @ ..32)) => {
                self.add(a, factor << by)
            }
            (
                Some((
                    Op::Convert(
                        ConvertOp::Truncate | ConvertOp::ZeroExtend | ConvertOp::SignExtend,
                    ),
                    &[a],
                )),
                _,
            ) if self.func.values[a] >= Type::B32 => {
                self.add(a, factor);
            }
            _ => {
                let total = self.terms.entry(value).or_default();
                *total = total.wrapping_add(factor);
            }
        }
    }
}

pub fn linearise(func: &mut Function) {
    let (original, defs) = (func.clone(), Defs::new(func));
    rewrite(func, |code, inst, args| {
        let space = space_of(inst).filter(|space| matches!(space, Space::Shared | Space::Local))?;
        let mut sum =
            Sum { func: &original, defs: &defs, terms: BTreeMap::new(), constant: 0, steps: 0 };
        sum.add(inst.args[0], 1);
        let terms =
            sum.terms.iter().map(|(&value, &factor)| code.val(value).resize(Type::B32) * factor);
        Some(redirect(inst, args, space, terms.fold(code.word(0), |a, b| a + b) + sum.constant))
    });
}
