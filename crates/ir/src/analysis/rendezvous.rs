//! Finding warp operations whose members may be somewhere else.
//!
//! Masked execution brings a warp together at an instruction whenever its lanes take paths that
//! meet there, and then a warp operation is a permutation of registers. The others must wait in
//! the scheduler: those that a member may answer at another instruction or in a later iteration,
//! and those that follow a point where the warp was split by waiting.

use rustc_hash::FxHashSet;

use super::{Influence, Shapes, Structure, ends_in_barrier, flood};
use crate::{Block, Function, Inst, Op, WarpOp};

/// An instruction, by block and index.
pub type Site = (Block, usize);

/// The warp operations that need the scheduler, in order. `warp` has the shapes within a warp,
/// blocks end at barriers, and `polling` names the headers of polling loops.
pub fn find(func: &Function, structure: &Structure, warp: &Shapes, polling: &[Block]) -> Vec<Site> {
    let sites_in = |block: Block| {
        let insts = func.blocks[block].insts.iter().enumerate();
        insts.filter_map(move |(index, inst)| {
            Some(((block, index), meeting(func, structure, inst)?))
        })
    };
    let ahead = |starts: &[Block]| flood(func, starts, |block| !ends_in_barrier(func, block));
    let mut splits: Vec<Block> =
        polling.iter().copied().filter(|&header| warp.divergence.is_thinning(header)).collect();

    for &branch in structure.order().iter().filter(|&&block| warp.divergence.is_divergent(block)) {
        let area: FxHashSet<Block> =
            Influence::of(func, structure, branch).area.into_iter().collect();
        let partial: Vec<_> = area.iter().flat_map(|&block| sites_in(block)).collect();
        if partial.is_empty() {
            continue;
        }
        let sides: Vec<Vec<_>> = func
            .successors(branch)
            .map(|side| ahead(&[side]).into_iter().flat_map(sites_in).collect())
            .collect();
        for (site, (op, members)) in partial {
            // A mask that is computed names the lanes on this path, unless there is a twin.
            let answers =
                |&(other, (other_op, other_members)): &(Site, _)| match (members, other_members) {
                    _ if op != other_op => false,
                    (Some(members), Some(other_members)) => members == other_members,
                    _ => {
                        other != site
                            && area.contains(&other.0)
                            && !structure.dom.dominates(site.0, other.0)
                            && !structure.dom.dominates(other.0, site.0)
                    }
                };
            let holds = |side: &Vec<(Site, _)>| side.iter().any(|&(other, _)| other == site);
            if [(0, 1), (1, 0)]
                .iter()
                .any(|&(own, other)| holds(&sides[own]) && sides[other].iter().any(answers))
            {
                splits.push(site.0);
            }
        }
    }
    let mut sites: Vec<Site> =
        ahead(&splits).into_iter().flat_map(sites_in).map(|(site, _)| site).collect();
    sites.sort_unstable();
    sites
}

/// The operation and its mask, if that is constant. A mask of the active lanes needs no meeting.
fn meeting(func: &Function, structure: &Structure, inst: &Inst) -> Option<(WarpOp, Option<u64>)> {
    let Op::Warp(op) = inst.op else { return None };
    let of_active = structure.defs.inst(func, inst.args[0]).is_some_and(|mask| {
        mask.op == Op::ActiveMask
            && func.blocks[structure.defs.block(inst.args[0])]
                .insts
                .iter()
                .any(|near| std::ptr::eq(near, inst))
    });
    (!of_active).then(|| (op, structure.defs.constant(func, inst.args[0])))
}
