//! Unrolls counted loops, so that a thread has several loads in flight.
//!
//! A copy of the loop goes before it. While the counter shows that the next tests will all say "go
//! on", the copy runs several iterations without them; the original runs what is left.

use anywarp_ir::analysis::{Induction, Loop, Structure};
use anywarp_ir::passes::{self, Copier};
use anywarp_ir::{Block, CompareOp, Edge, Function, Op, Space, Terminator, Value};

use super::strides::Strides;
use crate::code::{Code, Val, edit};
use crate::memory::space_of;

/// The instructions that one unrolled body may have, and all of a kernel's.
const BODY_BUDGET: usize = 256;
const KERNEL_BUDGET: usize = 4096;

/// The only way out of a loop.
struct Exit {
    block: Block,
    /// The index of the edge that stays in the loop.
    stays: usize,
    counter: Induction,
    /// Whether the test reads the counter after its step.
    tests_next: bool,
    limit: Value,
    op: CompareOp,
    ascends: bool,
}

impl Exit {
    fn of(func: &Function, structure: &Structure, of: &Loop) -> Option<Self> {
        let [(block, target)] = structure.loops.exits(func, of)[..] else { return None };
        let Terminator::Branch(condition, edges) = &func.blocks[block].term else { return None };
        let test = structure.defs.inst(func, *condition)?;
        let Op::Compare(op @ (CompareOp::Eq | CompareOp::ULt | CompareOp::SLt)) = test.op else {
            return None;
        };
        let stays = usize::from(edges[0].target == target);
        let counters = Induction::find(func, structure, of);
        let (side, counter) = (0..2).find_map(|side| {
            let is_tested = |it: &&Induction| [it.param, it.next].contains(&test.args[side]);
            Some((side, *counters.iter().find(is_tested)?))
        })?;
        let limit = test.args[1 - side];
        let ascends = match op {
            CompareOp::Eq if stays == 0 => return None,
            CompareOp::Eq => {
                func.values[limit].signed(structure.defs.constant(func, counter.step)?) > 0
            }
            _ => side == stays,
        };
        let is_fixed = !structure.loops.contains(of.header, structure.defs.block(limit));
        let tests_next = test.args[side] == counter.next;
        (is_fixed && structure.dom.dominates(block, of.latches[0])).then_some(Self {
            block,
            stays,
            counter,
            tests_next,
            limit,
            op,
            ascends,
        })
    }

    /// Holds only if the next `tests` tests stay in the loop, when the counter is `counter`.
    fn has_room<'c>(&self, counter: Val<'c>, tests: u32) -> Val<'c> {
        let (step, limit) = (counter.code.val(self.counter.step), counter.code.val(self.limit));
        let first = if self.tests_next { counter + step } else { counter };
        let (low, high, stride) =
            if self.ascends { (first, limit, step) } else { (limit, first, -step) };
        let is_far = (stride * (tests - 1)).ult(high - low) & stride.ule(step.ty().mask() >> 5);
        if self.op == CompareOp::Eq { is_far } else { is_far & low.compare(self.op, high) }
    }

    /// The number of iterations, if it is constant.
    fn iterations(&self, func: &Function, structure: &Structure) -> Option<u64> {
        let constant = |value| structure.defs.constant(func, value);
        let distance = constant(self.limit)?.checked_sub(constant(self.counter.start)?)?;
        let step = constant(self.counter.step)?;
        let is_plain = self.op == CompareOp::Eq && self.tests_next && self.ascends;
        (is_plain && distance > 0 && distance.is_multiple_of(step)).then(|| distance / step)
    }
}

/// Unrolls the innermost loops that load, and only compute and access memory.
pub fn unroll(func: &mut Function) {
    passes::canonicalise_loops(func);
    passes::close_loops(func, &Structure::new(func));
    let (structure, original) = (Structure::new(func), func.clone());
    let mut budget = KERNEL_BUDGET;
    for found in structure.loops.all().iter().filter(|it| structure.loops.is_leaf(it)) {
        let insts = || found.blocks.iter().flat_map(|&block| &original.blocks[block].insts);
        let is_plain = insts().all(|inst| inst.op.is_pure() || inst.op.access().is_some());
        let loads = insts().any(|inst| matches!(inst.op, Op::Load(access) if !access.is_strong()));
        let Some(exit) = Exit::of(&original, &structure, found).filter(|_| is_plain && loads)
        else {
            continue;
        };
        let size = insts().count();
        let most = 1 << (BODY_BUDGET / size).clamp(1, 16).ilog2();
        // Threads that make different numbers of iterations would wait for each other at each size.
        let is_common = |value| {
            structure.defs.inst(&original, value).is_some_and(|inst| {
                matches!(inst.op, Op::Const(_))
                    || inst.op.access().is_some_and(|it| it.space == Space::Param)
            })
        };
        let divides =
            exit.iterations(&original, &structure).is_some_and(|it| it.is_multiple_of(most as u64));
        let factors = match most {
            1 => continue,
            _ if divides => vec![most],
            8.. if is_common(exit.limit) && is_common(exit.counter.start) => vec![most, 4],
            _ => vec![most.min(4)],
        };
        let Some(rest) = budget.checked_sub(size * factors.iter().sum::<usize>()) else { continue };
        budget = rest;
        edit(func, |code| {
            let mut from = structure.cfg.preds(found.header)[0];
            for factor in factors {
                from =
                    add_copy(code, (&original, &structure), found, &exit, from, factor, !divides);
            }
        });
    }
}

/// Puts a loop of `factor` iterations on the jump from `from` to the header. Gives the block that
/// jumps to the header now.
fn add_copy(
    code: &Code,
    (original, structure): (&Function, &Structure),
    of: &Loop,
    exit: &Exit,
    from: Block,
    factor: usize,
    needs_test: bool,
) -> Block {
    let params = original.blocks[of.header].params.iter();
    let head = code.block(&params.map(|&param| original.values[param]).collect::<Vec<_>>());
    code.func().blocks[from].term.edges_mut()[0].target = head;
    let (state, rest) = (code.enter(head), code.block(&[]));
    let mut may_run = code.truth(true);
    if needs_test {
        may_run = exit.has_room(state[exit.counter.index], factor as u32 - 1);
    }
    let (counters, iterations) = (&Induction::find(original, structure, of), factor as u32);
    let strides =
        Strides { code, func: original, structure, of, counters, state: &state, iterations };
    let mut addresses = Vec::new();
    for &block in &of.blocks {
        for (index, inst) in original.blocks[block].insts.iter().enumerate() {
            let is_global = matches!(space_of(inst), Some(Space::Global | Space::Const));
            let found = is_global.then(|| strides.of_address(inst.args[0])).flatten();
            if let Some((series, conditions)) = found {
                may_run = conditions.into_iter().fold(may_run, |all, one| all & one);
                addresses.push((block, index, series));
            }
        }
    }
    code.jump_if(!may_run, rest, &[]);
    code.jump(head, &state);
    let mut last = code.current();
    for iteration in 1..=factor {
        let mut copier = Copier::default();
        copier.copy(original, &of.blocks, &mut code.func());
        code.enter(last);
        for (block, index, series) in &mut addresses {
            if let Some(stride) = series.stride.filter(|_| iteration > 1) {
                series.first = series.first + stride;
            }
            code.func().blocks[copier.blocks[block]].insts[*index].args[0] = series.first.id;
        }
        let mut func = code.func();
        func.blocks[last].term.edges_mut()[0].target = copier.blocks[&of.header];
        last = copier.blocks[&of.latches[0]];
        func.blocks[last].term.edges_mut()[0].target = head;
        if iteration < factor {
            let test = &mut func.blocks[copier.blocks[&exit.block]].term;
            let onward: Edge = test.edges()[exit.stays].clone();
            *test = Terminator::Jump(onward);
        }
    }
    code.enter(rest);
    code.jump(of.header, &state);
    rest
}
