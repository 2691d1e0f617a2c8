//! Takes loads out of the bounds checks around them.
//!
//! `ok ? a[i] : 0` is a branch, at whose end drivers wait for the load. Here a thread that would
//! skip the access makes it at a harmless address instead, so neighbouring loads overlap.

use anywarp_ir::analysis::Cfg;
use anywarp_ir::{Block, Function, Inst, Op, Space, Terminator};

use crate::code::edit;
use crate::memory::{Layout, space_of};
use crate::shader::Field;

/// The most instructions that all threads run for the sake of some.
const MOST_INSTRUCTIONS: usize = 20;
/// The largest access.
const DUMP_BYTES: u32 = 16;

/// Whether `inst` may run in any thread, given a harmless address.
fn is_harmless(inst: &Inst, may_store: bool) -> bool {
    match inst.op {
        Op::Load(access) => {
            !access.is_strong() && !matches!(access.space, Space::Local | Space::Param)
        }
        Op::Store(access) => may_store && !access.is_strong() && access.space == Space::Shared,
        _ => inst.op.is_pure(),
    }
}

/// The index of the edge from `head` to a short arm that loads global memory, and then goes where
/// the other edge does.
fn guarded_arm(func: &Function, cfg: &Cfg, head: Block, may_store: bool) -> Option<usize> {
    let Terminator::Branch(_, edges) = &func.blocks[head].term else { return None };
    (0..2).find(|&index| {
        let arm = &func.blocks[edges[index].target];
        let is_global = |inst| matches!(space_of(inst), Some(Space::Global | Space::Const));
        matches!(&arm.term, Terminator::Jump(onward) if onward.target == edges[1 - index].target)
            && cfg.preds(edges[index].target).len() == 1
            && arm.params.is_empty()
            && arm.insts.len() <= MOST_INSTRUCTIONS
            && arm.insts.iter().all(|inst| is_harmless(inst, may_store))
            && arm.insts.iter().any(is_global)
    })
}

/// Shared memory may grow to `max_shared_bytes`, for stores that go nowhere.
pub fn flatten(func: &mut Function, layout: &mut Layout, max_shared_bytes: u32) {
    let may_store = layout.shared_bytes.next_multiple_of(16) + DUMP_BYTES <= max_shared_bytes;
    let (cfg, mut dump) = (Cfg::new(func), None);
    edit(func, |code| {
        for &head in cfg.order().iter().rev() {
            let Some(index) = guarded_arm(&code.func(), &cfg, head, may_store) else { continue };
            let Terminator::Branch(condition, edges) = code.func().blocks[head].term.clone() else {
                continue;
            };
            let arm = std::mem::take(&mut code.func().blocks[edges[index].target]);
            code.enter(head);
            let is_taken = if index == 0 { code.val(condition) } else { !code.val(condition) };
            for mut inst in arm.insts {
                if let Some(space) = space_of(&inst) {
                    let harmless = match space {
                        Space::Shared if inst.results.is_empty() => {
                            code.word(*dump.get_or_insert_with(|| layout.add_shared(DUMP_BYTES)))
                        }
                        Space::Shared => code.word(0),
                        _ => code.field(Field::Locks),
                    };
                    inst.args[0] = is_taken.select(code.val(inst.args[0]), harmless).id;
                }
                code.func().blocks[head].insts.push(inst);
            }
            let (taken, skipped) = (&arm.term.edges()[0], &edges[1 - index]);
            let args = taken.args.iter().zip(&skipped.args);
            let args: Vec<_> =
                args.map(|(&a, &b)| is_taken.select(code.val(a), code.val(b))).collect();
            code.jump(skipped.target, &args);
        }
    });
}
