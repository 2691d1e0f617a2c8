//! What can be known of values without computing them in every lane.

use std::rc::Rc;

use anywarp_ir::analysis::{Bounds, Defs, Shape};
use anywarp_ir::{BinaryOp, CompareOp, Function, Op, Special, UnaryOp, Value, eval};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::llvm::{Ty, Val};
use super::values::Lanes;

/// The values that depend on the thread number alone, tabulated for every thread.
pub struct LaneTables {
    threads: u32,
    tables: FxHashMap<Value, Option<Rc<[u64]>>>,
}

impl LaneTables {
    pub fn new(threads: Option<u32>) -> Self {
        Self { threads: threads.unwrap_or(Bounds::ANY.block[0]), tables: FxHashMap::default() }
    }

    fn table(
        &mut self,
        func: &Function,
        defs: &Defs,
        value: Value,
        depth: u32,
    ) -> Option<Rc<[u64]>> {
        if let Some(known) = self.tables.get(&value) {
            return known.clone();
        }
        let inst = defs.inst(func, value).filter(|inst| inst.op.is_pure() && depth > 0)?;
        let args: Option<Vec<_>> =
            inst.args.iter().map(|&arg| self.table(func, defs, arg, depth - 1)).collect();
        let (from, to) = (func.values[*inst.args.first().unwrap_or(&value)], func.values[value]);
        let table = args.and_then(|args| {
            let of_thread = |thread: u32| match inst.op {
                Op::Special(Special::ThreadId(_)) => Some(thread.into()),
                _ => {
                    let operands = [0, 1, 2]
                        .map(|index| args.get(index).map_or(0, |arg| arg[thread as usize]));
                    eval::arithmetic(&inst.op, from, to, &operands[..args.len()])
                }
            };
            (0..self.threads).map(of_thread).collect()
        });
        self.tables.insert(value, table.clone());
        table
    }
}

impl Emitter<'_> {
    /// `value & keep` in each lane, if that is known here and the same in all gangs.
    pub(super) fn lane_pattern(&mut self, value: Value, keep: u64) -> Option<Vec<u64>> {
        let table = self.lane_tables.table(self.func, &self.gang.structure.defs, value, 32)?;
        let lanes = self.gang.lanes() as usize;
        let repeats = table.iter().zip(&table[lanes..]).all(|(a, b)| (a ^ b) & keep == 0);
        repeats.then(|| table[..lanes].iter().map(|bits| bits & keep).collect())
    }

    /// A 32-bit sum of values with factors, in each of `lanes` less its value in the first, if that
    /// is the same in all gangs.
    pub(super) fn lane_distances(
        &mut self,
        terms: &[(Value, u64)],
        lanes: &Lanes,
    ) -> Option<Vec<i64>> {
        let mut sums = vec![0_u32; self.lane_tables.threads as usize];
        for &(value, factor) in terms {
            let table = self.lane_tables.table(self.func, &self.gang.structure.defs, value, 32)?;
            for (sum, bits) in sums.iter_mut().zip(table.iter()) {
                *sum = sum.wrapping_add(bits.wrapping_mul(factor) as u32);
            }
        }
        let mut parts = sums.chunks(self.gang.lanes() as usize).map(|gang| {
            let part = &gang[lanes.first as usize..][..lanes.count as usize];
            part.iter().map(|sum| i64::from(sum.wrapping_sub(part[0]) as i32)).collect::<Vec<_>>()
        });
        parts.next().filter(|first| parts.all(|other| other == *first))
    }

    /// A scalar test which, if it holds, shows that `condition` is `wanted` in every lane. An
    /// index that does not wrap is in bounds throughout if it is at both ends.
    pub(super) fn surely(&mut self, condition: Value, wanted: bool, depth: u32) -> Option<Val> {
        const MOST_GROUPS: u32 = 4;
        let lanes = self.gang.lanes();
        let spread = self.gang.spread(condition);
        let mut tests = Vec::new();
        if spread.shape == Shape::Uniform && lanes / spread.lanes <= MOST_GROUPS {
            for first in (0..lanes).step_by(spread.lanes as usize) {
                let flag = self.scalar(condition, first);
                tests.push(self.w.compare_imm("icmp eq", &flag, wanted));
            }
        } else {
            let inst = self.gang.structure.defs.inst(self.func, condition).filter(|_| depth > 0)?;
            match inst.op {
                Op::Unary(UnaryOp::Not) => return self.surely(inst.args[0], !wanted, depth - 1),
                Op::Binary(op) if op == if wanted { BinaryOp::And } else { BinaryOp::Or } => {
                    for &side in &inst.args {
                        tests.push(self.surely(side, wanted, depth - 1)?);
                    }
                }
                Op::Compare(op @ (CompareOp::ULt | CompareOp::SLt)) => {
                    let spreads = [0, 1].map(|side| self.gang.spread(inst.args[side]));
                    let strides = [spreads[0].shape.stride()?, spreads[1].shape.stride()?];
                    let group = spreads[0].lanes.min(spreads[1].lanes);
                    let bits = self.func.values[inst.args[0]].bits();
                    let is_short = |stride: &i64| stride.unsigned_abs() < 1 << (bits.min(32) - 7);
                    if lanes / group > MOST_GROUPS
                        || !strides.iter().all(is_short)
                        || spreads.iter().any(|spread| spread.shape.is_inexact())
                    {
                        return None;
                    }
                    let less = if op == CompareOp::ULt { "icmp ult" } else { "icmp slt" };
                    for first in (0..lanes).step_by(group as usize) {
                        let [a, b] = [0, 1].map(|side| {
                            let ends = [first, first + group - 1]
                                .map(|lane| self.scalar(inst.args[side], lane));
                            let [start, end] = ends.map(|end| self.w.int(&end));
                            let (low, high) =
                                if strides[side] < 0 { (end, start) } else { (start, end) };
                            tests.extend(
                                (strides[side] != 0).then(|| self.w.compare(less, &low, &high)),
                            );
                            (low, high)
                        });
                        let holds = if wanted {
                            self.w.compare(less, &a.1, &b.0)
                        } else {
                            self.w.compare(less, &a.0, &b.1)
                        };
                        tests.push(self.w.compare_imm("icmp eq", &holds, wanted));
                    }
                }
                _ => return None,
            }
        }
        Some(tests.iter().fold(Ty::I1.constant(1), |all, test| self.w.binary("and", test, &all)))
    }
}
