//! Global addresses that advance by the same amount in each iteration of a loop.
//!
//! An unrolled body computes such an address once, and adds to it. That is right unless a 32-bit
//! index wraps within the body, which is tested first.

use anywarp_ir::analysis::{Induction, Loop, Structure};
use anywarp_ir::{BinaryOp, ConvertOp, Function, Op, Type, Value};

use crate::code::{Code, Val};

/// Bounds the size of an address's expression.
const MOST_DEPTH: u32 = 7;

/// A value in the first iteration of a body, and its growth unless it stays the same.
#[derive(Clone, Copy)]
pub struct Series<'c> {
    pub first: Val<'c>,
    pub stride: Option<Val<'c>>,
}

/// Writes the series of a loop's values at the start of an unrolled body.
pub struct Strides<'a, 'c> {
    pub code: &'c Code,
    pub func: &'a Function,
    pub structure: &'a Structure,
    pub of: &'a Loop,
    pub counters: &'a [Induction],
    /// The header's parameters in the first iteration.
    pub state: &'a [Val<'c>],
    pub iterations: u32,
}

impl<'c> Strides<'_, 'c> {
    /// The series of `address`, and the conditions under which it holds.
    pub fn of_address(&self, address: Value) -> Option<(Series<'c>, Vec<Val<'c>>)> {
        let mut conditions = Vec::new();
        let series = self.series(address, MOST_DEPTH, &mut conditions)?;
        series.stride.map(|_| (series, conditions))
    }

    fn series(
        &self,
        value: Value,
        depth: u32,
        conditions: &mut Vec<Val<'c>>,
    ) -> Option<Series<'c>> {
        let (code, Structure { loops, defs, .. }) = (self.code, self.structure);
        if !loops.contains(self.of.header, defs.block(value)) {
            return Some(Series { first: code.val(value), stride: None });
        }
        if let Some(counter) = self.counters.iter().find(|counter| counter.param == value) {
            return Some(Series {
                first: self.state[counter.index],
                stride: Some(code.val(counter.step)),
            });
        }
        let inst = defs.inst(self.func, value).filter(|inst| inst.op.is_pure() && depth > 0)?;
        let args = inst.args.iter().map(|&arg| self.series(arg, depth - 1, conditions));
        let args = args.collect::<Option<Vec<_>>>()?;
        let firsts: Vec<_> = args.iter().map(|arg| arg.first).collect();
        let strides: Vec<_> = args.iter().map(|arg| arg.stride).collect();
        let first = code.value(inst.op.clone(), &firsts, self.func.values[value]);
        let stride = match (&inst.op, &strides[..]) {
            _ if strides.iter().all(Option::is_none) => None,
            (Op::Binary(BinaryOp::Add), _) => {
                strides.iter().flatten().copied().reduce(|a, b| a + b)
            }
            (&Op::Binary(op @ (BinaryOp::Mul | BinaryOp::Shl)), &[Some(stride), None]) => {
                Some(stride.binary(op, firsts[1]))
            }
            (Op::Binary(BinaryOp::Mul), &[None, Some(stride)]) => Some(stride * firsts[0]),
            (
                &Op::Convert(op @ (ConvertOp::SignExtend | ConvertOp::ZeroExtend)),
                &[Some(stride)],
            ) if stride.ty() == Type::B32 => {
                let stride = stride.extend(Type::B64, true);
                let least = if op == ConvertOp::SignExtend { i32::MIN } else { 0 };
                conditions.push(
                    (first + stride * (self.iterations - 1) - least).part(32, Type::B32).eq(0),
                );
                Some(stride)
            }
            _ => return None,
        };
        Some(Series { first, stride })
    }
}
