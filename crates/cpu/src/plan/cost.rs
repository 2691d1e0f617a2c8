//! Estimating what a region costs at a vector width, and how many parts it can use.

use anywarp_ir::analysis::{Shape, Shapes, Structure};
use anywarp_ir::{BinaryOp, Block, Function, Inst, Op, Space, Type, Value, WARP_SIZE};
use cranelift_entity::SecondaryMap;

use super::Effort;
use super::bundles::Bundles;
use super::gang::MOST_LANES;
use super::guesses::Guesses;
use crate::Target;

/// Estimates for one width. Costs are roughly cycles.
pub struct Model<'a> {
    pub func: &'a Function,
    pub structure: &'a Structure,
    pub target: &'a Target,
    pub width: u32,
    pub bundles: &'a Bundles,
    pub shapes: Shapes,
    pub guesses: Guesses,
}

impl Model<'_> {
    fn is_vector(&self, value: Value) -> bool {
        self.shapes.get(value) == Shape::Varying
    }

    pub fn cost_per_thread(&self) -> f64 {
        const ITERATIONS: f64 = 12.0;
        /// Lanes idle while the slowest one finishes a loop.
        const THINNING: f64 = 1.6;
        let cost_of_block = |&block| {
            let loops = self.structure.loops.around(block).take(6);
            let thins =
                |header| if self.shapes.divergence.is_thinning(header) { THINNING } else { 1.0 };
            let runs: f64 = loops.map(|around| ITERATIONS * thins(around.header)).product();
            let control = if self.shapes.divergence.is_divergent(block) { 2.0 } else { 0.4 };
            runs * self.func.blocks[block]
                .insts
                .iter()
                .map(|inst| self.cost(block, inst))
                .fold(control, |sum, cost| sum + cost)
        };
        self.structure.order().iter().map(cost_of_block).sum::<f64>() / f64::from(self.width)
    }

    fn cost(&self, block: Block, inst: &Inst) -> f64 {
        let lanes = f64::from(self.width);
        let values = || inst.args.iter().chain(&inst.results).copied();
        let wide = values().any(|value| self.func.values[value] == Type::B64);
        let registers =
            (lanes * if wide { 2.0 } else { 1.0 } / f64::from(self.target.lanes)).max(1.0);
        let divides = matches!(
            inst.op,
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
        );
        match inst.op {
            _ if inst.args.is_empty() => 0.0,
            _ if super::is_deferred(&inst.op) => 20.0 + 2.0 * lanes,
            // Scalar code is slower while the widest registers are in use.
            Op::Atomic(..) | Op::CallHost(_) => lanes * if self.width > 8 { 4.0 } else { 3.0 },
            Op::Matrix(_) => 4.0 * lanes,
            Op::Load(access) | Op::Store(access) => {
                let elements = (inst.args.len() + inst.results.len() - 1) as f64;
                match self.shapes.get(inst.args[0]).stride() {
                    Some(0) => 0.5 * elements,
                    Some(stride) if stride.unsigned_abs() <= 32 => 0.5 * elements * elements,
                    None if self.guesses.of_access(self.func, inst).is_some() => {
                        2.5 + 0.5 * elements
                    }
                    _ if access.space == Space::Param => lanes,
                    _ => match self.bundles.of(self.func, block, inst, self.width) {
                        Some(bundle) => 1.3 * lanes / f64::from(bundle.lanes) + 0.5 * elements,
                        None => lanes * (0.9 + 0.4 * elements),
                    },
                }
            }
            _ if !values().any(|value| self.is_vector(value)) => {
                if divides {
                    4.0
                } else {
                    0.3
                }
            }
            _ if divides => {
                if wide {
                    6.0 * lanes
                } else {
                    12.0
                }
            }
            Op::Binary(BinaryOp::Mul | BinaryOp::UMulHigh | BinaryOp::SMulHigh) if wide => {
                1.5 * registers
            }
            _ => 0.4 * registers,
        }
    }

    /// How many parts registers and the code budget allow, where more than a few would help.
    pub fn useful_parts(&self, effort: Effort) -> u32 {
        let loops = self.structure.loops.all();
        let size = self.func.insts().filter(|inst| !inst.args.is_empty()).count() as u32;
        let chains = self.func.insts().filter(|inst| inst.op == Op::Fma).count() >= 8;
        let thins = loops.iter().any(|found| self.shapes.divergence.is_thinning(found.header));
        let lanes = if thins || (loops.is_empty() && !chains) { WARP_SIZE } else { MOST_LANES };
        // A few spills cost less than the latency that another part hides.
        let fitting = self.target.registers * 3 / 2 / self.pressure().max(1);
        let parts = fitting.min(effort.code_budget() as u32 / size.max(1)).min(lanes / self.width);
        if self.width == 1 { 1 } else { 1 << parts.clamp(1, 8).ilog2() }
    }

    /// The most vector registers that one part keeps busy in the most deeply nested code.
    fn pressure(&self) -> u32 {
        let Structure { loops, defs, .. } = self.structure;
        let (mut starts, mut length) = (SecondaryMap::<_, usize>::new(), 0);
        for &block in self.structure.order() {
            starts[block] = length;
            length += self.func.blocks[block].insts.len() + 2;
        }
        // Values are taken to live from their first mention to their last, and through loops.
        let mut lives = SecondaryMap::<Value, Option<(usize, usize)>>::new();
        for &block in self.structure.order() {
            let data = &self.func.blocks[block];
            let params =
                data.params.iter().filter(|_| block != self.func.entry()).map(|&param| (0, param));
            let insts = data.insts.iter().enumerate().flat_map(|(at, inst)| {
                inst.args.iter().chain(&inst.results).map(move |&value| (at + 1, value))
            });
            for (at, value) in params
                .chain(insts)
                .chain(data.term.uses().map(|value| (data.insts.len() + 1, value)))
            {
                let outer = loops
                    .around(block)
                    .take_while(|around| !loops.contains(around.header, defs.block(value)))
                    .last();
                let here = starts[block] + at;
                let (from, to) = outer.map_or((here, here), |outer| {
                    (starts[outer.header], starts[outer.latches[0]] + 1)
                });
                lives[value] = Some(
                    lives[value]
                        .map_or((from, to), |(first, last)| (first.min(from), last.max(to))),
                );
            }
        }
        let mut changes = vec![0_i32; length + 1];
        for (value, &(from, to)) in
            lives.iter().filter_map(|(value, life)| Some((value, life.as_ref()?)))
        {
            let registers = i32::from(self.is_vector(value))
                * if self.func.values[value] == Type::B64 { 2 } else { 1 };
            changes[from] += registers;
            changes[to] -= registers;
        }
        let live: Vec<i32> = changes
            .iter()
            .scan(0, |live, change| Some(*live + change).inspect(|&now| *live = now))
            .collect();
        let busiest = |&block| {
            let most =
                live[starts[block]..][..self.func.blocks[block].insts.len() + 2].iter().max();
            let masked = loops
                .innermost(block)
                .is_some_and(|around| self.shapes.divergence.is_thinning(around.header));
            (loops.around(block).count(), most.map_or(0, |&most| most as u32) + u32::from(masked))
        };
        self.structure.order().iter().map(busiest).max().map_or(0, |(_, most)| most)
    }
}
