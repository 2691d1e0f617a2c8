//! Finds where threads wait for each other, and whether the device can do that by itself.

use anywarp_ir::analysis::{
    Cfg, Defs, Group, Shapes, Structure, ends_in_barrier, flood, polling, rendezvous,
};
use anywarp_ir::{
    BarrierOp, Block, Builder, Function, Inst, Op, Order, Space, Type, WARP_SIZE, WarpOp, passes,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::bounds;
use crate::code::{ranges, rewrite};
use crate::services::messages::is_print;
use crate::services::requests::AWAIT;

/// The places at which threads hand over to the scheduler.
pub struct Cuts {
    /// The blocks whose last instruction waits, in the order in which a warp runs them. `ActiveMask`
    /// waits for the lanes that are behind, and `Pause` for all others.
    pub blocks: Vec<Block>,
    /// Whether the kernel's own warp operations are among them.
    pub of_warps: bool,
    pub polls: bool,
    pub awaits_host: bool,
}

/// Makes every barrier for the whole block count zero threads, and every match compare words. With
/// `marks_steps`, puts an `ActiveMask` wherever code may rely on a warp running in step. Puts a vote
/// before each product of matrices.
pub fn normalise(func: &mut Function, threads: u32, marks_steps: bool) {
    let (original, defs) = (func.clone(), Defs::new(func));
    let arrives = func.insts().any(|inst| inst.op == Op::Barrier(BarrierOp::Arrive));
    // The block that the last volatile access was in, if that was a load.
    let mut loading = None;
    rewrite(func, |code, inst, args| match inst.op {
        Op::Barrier(_) => {
            let count = defs.constant(&original, inst.args[1])?;
            (count >= threads.into() && !arrives).then(|| {
                let args = [&[args[0], code.word(0)], &args[2..]].concat();
                code.inst(inst.op.clone(), &args, &code.result_types(inst))
            })
        }
        Op::Warp(WarpOp::Match) => {
            let words = (0..args[1].ty().bits().div_ceil(32))
                .map(|at| args[1].part(32 * u64::from(at), Type::B32));
            let matches =
                words.map(|word| code.value(inst.op.clone(), &[args[0], word], Type::B32));
            Some(vec![matches.reduce(|a, b| a & b)?])
        }
        Op::Matrix(_) => {
            // Whatever brings the warp together for this vote does so for the product.
            code.value(Op::Warp(WarpOp::Ballot), &[code.word(!0), code.truth(true)], Type::B32);
            None
        }
        Op::Pause | Op::Prefetch => Some(Vec::new()),
        _ => {
            let is_seen = match &inst.op {
                Op::Load(access) | Op::Store(access) => {
                    access.order == Order::Volatile && access.space != Space::Local
                }
                _ => is_print(inst),
            };
            if is_seen && marks_steps && threads > 1 {
                let now = matches!(inst.op, Op::Load(_)).then(|| code.current());
                if std::mem::replace(&mut loading, now) != now || now.is_none() {
                    code.value(Op::ActiveMask, &[], Type::B32);
                }
            }
            None
        }
    });
}

/// Whether some barrier is not for the whole block.
pub fn has_named_barriers(func: &Function) -> bool {
    let defs = Defs::new(func);
    func.insts().any(|inst| match inst.op {
        Op::Barrier(op) => op == BarrierOp::Arrive || defs.constant(func, inst.args[1]) != Some(0),
        _ => false,
    })
}

fn awaits_host(inst: &Inst) -> bool {
    matches!(&inst.op, Op::CallHost(name) if &**name == AWAIT)
}

fn is_of_warp(inst: &Inst) -> bool {
    matches!(inst.op, Op::Warp(_) | Op::ActiveMask)
}

/// Ends a block after each instruction that may wait.
fn split_at_waits(func: &mut Function) {
    for &block in Cfg::new(func).order() {
        for index in (0..func.blocks[block].insts.len()).rev() {
            let inst = &func.blocks[block].insts[index];
            if matches!(inst.op, Op::Barrier(_)) || is_of_warp(inst) || awaits_host(inst) {
                func.split_block(block, index + 1);
            }
        }
    }
}

/// The cuts that `func` needs; `None` if it needs no scheduler. Warp operations run on subgroups of
/// `subgroup` where they can. With `spins`, a whole subgroup may wait in a loop.
pub fn find_cuts(
    func: &mut Function,
    threads: u32,
    subgroup: Option<u32>,
    spins: bool,
) -> Option<Cuts> {
    split_at_waits(func);
    passes::canonicalise_loops(func);
    passes::close_loops(func, &Structure::new(func));
    let structure = Structure::new(func);
    let ending = |is: &dyn Fn(&Inst) -> bool| -> Vec<Block> {
        let ends = |block: &Block| func.blocks[*block].insts.last().is_some_and(is);
        structure.order().iter().copied().filter(ends).collect()
    };
    let barriers = ending(&|inst| matches!(inst.op, Op::Barrier(_)));
    let (of_warps, of_host) = (ending(&is_of_warp), ending(&awaits_host));
    let polling = polling::polling_loops(func, &structure);
    if barriers.is_empty() && of_warps.is_empty() && of_host.is_empty() && polling.is_empty() {
        return None;
    }

    let ranges = ranges(func, bounds(threads));
    let varies = |value| {
        structure.defs.inst(func, value).is_some_and(|inst| {
            inst.op == Op::Clock || inst.op.access().is_some_and(|access| access.is_strong())
        })
    };
    let shapes = |width| {
        Shapes::new(
            func,
            &structure,
            &ranges,
            Group { width, within: None, inexact: false, varies: &varies },
        )
    };
    let all_complete = |width, blocks: &[Block]| {
        blocks.is_empty() || {
            let complete = shapes(width).divergence.complete_blocks(&structure);
            blocks.iter().all(|&block| complete[block])
        }
    };
    let warp = (subgroup.is_some() && !of_warps.is_empty()).then(|| shapes(Some(WARP_SIZE)));
    let mut cuts: FxHashSet<Block> = match &warp {
        Some(warp) => {
            rendezvous::find(func, &structure, warp, &[]).iter().map(|site| site.0).collect()
        }
        None => of_warps.iter().copied().collect(),
    };
    // Ballots, which give all lanes of a warp the same, may differ between the warps of a subgroup.
    let may_spin = spins && subgroup == Some(WARP_SIZE) && all_complete(subgroup, &polling);
    let needs_scheduler = !of_host.is_empty()
        || has_named_barriers(func)
        || !(polling.is_empty() || may_spin)
        || if warp.is_some() {
            !cuts.is_empty() || !all_complete(None, &barriers)
        } else {
            !all_complete(None, &[&barriers[..], &of_warps].concat())
        };
    if !needs_scheduler {
        return None;
    }

    let latch = |header| structure.loops.headed_by(header).expect("it heads a loop").latches[0];
    let polls: FxHashSet<Block> = polling.iter().copied().map(latch).collect();
    cuts.extend(barriers.iter().chain(&of_host).chain(&polls));
    let complete = warp.map(|warp| warp.divergence.complete_blocks(&structure));
    let mut count = 0;
    while std::mem::replace(&mut count, cuts.len()) != cuts.len() {
        cut_cycles(&structure, &mut cuts);
        if let Some(complete) = &complete {
            cut_after_splits(func, complete, &mut cuts);
        }
    }

    let sites: FxHashSet<_> = barriers.iter().chain(&of_warps).chain(&of_host).collect();
    let blocks: Vec<_> = structure.order().iter().copied().filter(|it| cuts.contains(it)).collect();
    for &block in blocks.iter().filter(|block| !sites.contains(block)) {
        let end = func.blocks[block].insts.len();
        func.split_block(block, end);
        let mut builder = Builder::new(func, block);
        match polls.contains(&block) {
            true => builder.inst(Op::Pause, &[], &[]),
            false => builder.inst(Op::ActiveMask, &[], &[Type::B32]),
        };
    }
    let of_warps = of_warps.iter().any(|block| cuts.contains(block));
    Some(Cuts { blocks, of_warps, polls: !polls.is_empty(), awaits_host: !of_host.is_empty() })
}

/// Cuts the way round each loop that can both pass a cut and avoid one. No cycle then has two
/// entries, and lanes that skip a cut do not get an iteration ahead.
fn cut_cycles(structure: &Structure, cuts: &mut FxHashSet<Block>) {
    for found in structure.loops.all().iter().rev() {
        let inside = || found.blocks.iter().filter(|block| cuts.contains(block));
        let latch = found.latches[0];
        if inside().next().is_some() && !inside().any(|&cut| structure.dom.dominates(cut, latch)) {
            cuts.insert(latch);
        }
    }
}

/// Where only some lanes of a warp park, the others run on. Every warp operation from there to the
/// next barrier must wait for its members.
fn cut_after_splits(
    func: &Function,
    complete: &SecondaryMap<Block, bool>,
    cuts: &mut FxHashSet<Block>,
) {
    let splits = |&&block: &&Block| !complete[block] && !ends_in_barrier(func, block);
    let splits: Vec<_> = cuts.iter().filter(splits).copied().collect();
    let ahead = flood(func, &splits, |block| !ends_in_barrier(func, block));
    let meets = |inst: &Inst| matches!(inst.op, Op::Warp(_));
    cuts.extend(
        ahead.into_iter().filter(|&block| func.blocks[block].insts.last().is_some_and(meets)),
    );
}
