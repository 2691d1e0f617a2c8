//! Deciding bounds checks once for most of a grid.
//!
//! A guard is a comparison that differs between threads but depends only on the launch: on
//! parameters, block and thread numbers. Such checks (`i < n`, `x - 1 >= 0`) come out the same for
//! every thread of the inner blocks. At launch, interval arithmetic finds a box of blocks around
//! the middle one in which they do; those blocks run code in which the guards are constants.

use std::ops::Range as Span;

use anywarp_ir::analysis::{Bounds, Cfg, Defs, Range};
use anywarp_ir::{Dim, Function, Op, Space, Special, Terminator, Type, Value};
use cranelift_entity::SecondaryMap;

use super::arguments::read_param;

/// Beyond this many operations, deciding would cost a launch too much.
const MOST_STEPS: usize = 2000;

/// The guards of a function, with the operations that compute them.
#[derive(Debug, Default)]
pub struct Guards {
    steps: Vec<Step>,
    /// Each guard, and its step.
    guards: Vec<(Value, usize)>,
    /// The bytes of the parameters that the steps read.
    params: Vec<Span<usize>>,
}

#[derive(Debug)]
struct Step {
    op: Op,
    args: Vec<usize>,
    ty: Type,
}

/// What the guards depend on.
pub struct Inputs<'a> {
    /// The kernel's parameters.
    pub params: &'a [u8],
    /// `gridDim`
    pub grid: [u32; 3],
    /// The grid in fused blocks.
    pub blocks: [u32; 3],
    /// Thread numbers in a block.
    pub threads: u32,
}

/// Blocks in which some guards are constant.
#[derive(Clone, Debug, PartialEq)]
pub struct Interior {
    /// Their numbers along each axis.
    pub blocks: [Span<u32>; 3],
    /// Each guard's value there, if it has one.
    pub outcomes: Vec<Option<bool>>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Dependence {
    Launch,
    Thread,
    #[default]
    Memory,
}

impl Guards {
    /// Finds the guards of a simplified function.
    pub fn find(func: &Function) -> Self {
        let (cfg, defs) = (Cfg::new(func), Defs::new(func));
        let insts = || cfg.order().iter().flat_map(|&block| &func.blocks[block].insts);
        let mut depends = SecondaryMap::<Value, Dependence>::new();
        for inst in insts() {
            let args = inst.args.iter().map(|&arg| depends[arg]);
            let own = match inst.op {
                Op::Special(Special::ThreadId(_)) => Dependence::Thread,
                Op::Special(Special::BlockId(_) | Special::GridDim(_)) => Dependence::Launch,
                Op::Load(access)
                    if access.space == Space::Param
                        && defs.constant(func, inst.args[0]).is_some() =>
                {
                    Dependence::Launch
                }
                Op::Const(_)
                | Op::Unary(_)
                | Op::Binary(_)
                | Op::Compare(_)
                | Op::Convert(_)
                | Op::Select => Dependence::Launch,
                _ => continue,
            };
            depends[inst.results[0]] = args.fold(own, |a, b| if a > b { a } else { b });
        }

        // Walking backwards finds the comparisons that steer something, and all that they need.
        let (mut steers, mut needed) =
            (SecondaryMap::<Value, bool>::new(), SecondaryMap::<Value, bool>::new());
        let mut guards = Vec::new();
        for data in cfg.order().iter().rev().map(|&block| &func.blocks[block]) {
            if let Terminator::Branch(condition, _) = data.term {
                steers[condition] = true;
            }
            for inst in data.insts.iter().rev().filter(|inst| inst.results.len() == 1) {
                let result = inst.results[0];
                match inst.op {
                    Op::Select => steers[inst.args[0]] = true,
                    Op::Unary(_) | Op::Binary(_) if steers[result] => {
                        inst.args.iter().for_each(|&arg| steers[arg] = true)
                    }
                    _ => {}
                }
                let is_guard = match inst.op {
                    Op::Compare(_) => steers[result],
                    Op::Binary(op) => clamp_order(op).is_some(),
                    _ => false,
                };
                if is_guard && depends[result] == Dependence::Thread {
                    guards.push(result);
                    needed[result] = true;
                }
                if needed[result] {
                    inst.args.iter().for_each(|&arg| needed[arg] = true);
                }
            }
        }

        let (mut steps, mut index) = (Vec::new(), SecondaryMap::<Value, usize>::new());
        for inst in
            insts().filter(|inst| inst.results.first().is_some_and(|&result| needed[result]))
        {
            index[inst.results[0]] = steps.len();
            let args = inst.args.iter().map(|&arg| index[arg]).collect();
            steps.push(Step { op: inst.op.clone(), args, ty: func.values[inst.results[0]] });
        }
        if steps.len() > MOST_STEPS {
            return Self::default();
        }
        let read = |step: &Step| match (&step.op, &steps.get(*step.args.first()?)?.op) {
            (Op::Load(_), &Op::Const(offset)) => {
                Some(offset as usize..(offset + u64::from(step.ty.bytes())) as usize)
            }
            _ => None,
        };
        let params = steps.iter().filter_map(read).collect();
        Self {
            steps,
            params,
            guards: guards.into_iter().map(|guard| (guard, index[guard])).collect(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.guards.is_empty()
    }

    /// Makes the guards of the function that they were found in constant.
    pub fn assume(&self, func: &mut Function, outcomes: &[Option<bool>], bounds: Bounds) {
        let mut assumed = SecondaryMap::<Value, Option<bool>>::new();
        self.guards
            .iter()
            .zip(outcomes)
            .for_each(|(&(guard, _), &outcome)| assumed[guard] = outcome);
        for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
            let Some(holds) = inst.results.first().and_then(|&result| assumed[result]) else {
                continue;
            };
            if let Op::Binary(_) = inst.op {
                // A minimum or maximum of a value with itself is that value.
                let winner = inst.args[usize::from(!holds)];
                inst.args.fill(winner);
            } else {
                inst.op = Op::Const(holds.into());
                inst.args.clear();
            }
        }
        anywarp_ir::passes::simplify(func, bounds);
    }

    /// The bytes of the parameters that the guards depend on.
    pub fn read_params<'a>(&'a self, params: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        self.params.iter().filter_map(|read| params.get(read.clone())).flatten().copied()
    }

    /// A large box of blocks in which the guards are as in the middle block, if any is decided there.
    pub fn interior(&self, inputs: &Inputs) -> Option<Interior> {
        let mut blocks = inputs.blocks.map(|count| (count - 1) / 2..(count - 1) / 2 + 1);
        let outcomes = self.evaluate(inputs, &blocks);
        outcomes.iter().any(Option::is_some).then_some(())?;
        let holds = |blocks: &[Span<u32>; 3]| {
            self.evaluate(inputs, blocks)
                .iter()
                .zip(&outcomes)
                .all(|(found, wanted)| wanted.is_none() || found == wanted)
        };
        let whole = inputs.blocks.map(|count| 0..count);
        if holds(&whole) {
            return Some(Interior { blocks: whole, outcomes });
        }
        for axis in 0..3 {
            let Span { start, end } = blocks[axis].clone();
            let with = |span: Span<u32>| {
                let mut trial = blocks.clone();
                trial[axis] = span;
                holds(&trial)
            };
            let start = start - greatest(start, |more| with(start - more..end));
            let end = end + greatest(inputs.blocks[axis] - end, |more| with(start..end + more));
            blocks[axis] = start..end;
        }
        Some(Interior { blocks, outcomes })
    }

    fn evaluate(&self, inputs: &Inputs, blocks: &[Span<u32>; 3]) -> Vec<Option<bool>> {
        let mut ranges = Vec::<Range>::with_capacity(self.steps.len());
        for Step { op, args, ty } in &self.steps {
            let operand =
                |index: usize| args.get(index).map_or(Range::full(*ty), |&arg| ranges[arg]);
            ranges.push(match *op {
                Op::Special(Special::ThreadId(Dim::X)) => {
                    Range::between(*ty, 0, inputs.threads - 1)
                }
                Op::Special(Special::BlockId(dim)) => {
                    Range::between(*ty, blocks[dim as usize].start, blocks[dim as usize].end - 1)
                }
                Op::Special(Special::GridDim(dim)) => {
                    Range::exactly(*ty, inputs.grid[dim as usize].into())
                }
                Op::Load(_) => operand(0)
                    .constant()
                    .and_then(|offset| read_param(inputs.params, offset, *ty))
                    .map_or(Range::full(*ty), |bits| Range::exactly(*ty, bits)),
                _ => Range::of(op, *ty, &[0, 1, 2].map(operand)[..args.len()]),
            });
        }
        let outcome = |&(_, step): &(Value, usize)| match &self.steps[step] {
            Step { op: Op::Binary(op), args, .. } => {
                first_wins(*op, ranges[args[0]], ranges[args[1]])
            }
            _ => ranges[step].constant().map(|bits| bits != 0),
        };
        self.guards.iter().map(outcome).collect()
    }
}

/// For a minimum or maximum, which clamps an index: whether it is signed, and whether a minimum.
fn clamp_order(op: anywarp_ir::BinaryOp) -> Option<(bool, bool)> {
    use anywarp_ir::BinaryOp::{SMax, SMin, UMax, UMin};
    matches!(op, SMin | SMax | UMin | UMax)
        .then_some((matches!(op, SMin | SMax), matches!(op, SMin | UMin)))
}

/// Whether a minimum or maximum always gives its first operand, or always its second.
fn first_wins(op: anywarp_ir::BinaryOp, a: Range, b: Range) -> Option<bool> {
    let (signed, minimum) = clamp_order(op)?;
    let [a, b] = [a, b].map(if signed { Range::signed } else { Range::unsigned });
    (a.1 <= b.0 || b.1 <= a.0).then_some((a.1 <= b.0) == minimum)
}

/// A great `n <= most` for which `holds`, which it does for zero. Edges are thin, so the search
/// starts from the top.
fn greatest(most: u32, holds: impl Fn(u32) -> bool) -> u32 {
    let (mut good, mut bad) = (0, most + 1);
    let mut trials = [most, most.saturating_sub(1)].into_iter();
    while bad - good > 1 {
        let trial = trials.next().unwrap_or(good.midpoint(bad));
        *(if holds(trial) { &mut good } else { &mut bad }) = trial;
    }
    good
}
