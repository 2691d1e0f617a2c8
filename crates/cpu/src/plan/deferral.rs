//! Finding global atomics that a core may hold back and combine.
//!
//! Cores that update the same few counters spend their time passing cache lines around. An update
//! can wait until the core has done its blocks if nothing could tell: its result is unused, the
//! kernel neither fences nor polls, and no later access of the block is to the same allocation.
//! The last part is tested at launch, on the pointers that addresses start from.

use std::collections::BTreeSet;

use anywarp_ir::analysis::{Def, Structure, flood};
use anywarp_ir::{BinaryOp, Function, Inst, Op, Order, Space, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::arguments::{offset_of, read_param};
use super::{Traits, used_values};

/// Something that a launch gives, and that an address may start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Base {
    Param(u64),
    Variable(u32),
}

/// The terms of one address, of which some may be indices.
type Bases = BTreeSet<Base>;

/// What must lie apart for a kernel's atomics to be deferred.
#[derive(Debug)]
pub struct Deferral {
    updated: BTreeSet<Bases>,
    later: BTreeSet<Bases>,
}

impl Deferral {
    /// Analyses a simplified function; `None` if it has no such atomics, or could always tell.
    pub fn find(func: &Function, traits: &Traits) -> Option<Self> {
        let orders = |inst: &Inst| {
            matches!(inst.op, Op::Fence(..))
                || inst.op.access().is_some_and(|access| access.order > Order::Relaxed)
        };
        let used = used_values(func);
        let defers = |inst: &Inst| may_wait(inst, &used);
        if traits.polls || traits.calls_host || func.insts().any(orders) {
            return None;
        }
        func.insts().any(defers).then_some(())?;

        // Through a barrier, a thread learns of updates that were made on another path.
        let starts = |inst: &Inst| defers(inst) || matches!(inst.op, Op::Barrier(_) | Op::Warp(_));
        let structure = Structure::new(func);
        let blocks = || structure.order().iter().map(|&block| (block, &func.blocks[block].insts));
        let sources = blocks().filter(|(_, insts)| insts.iter().any(starts));
        let onward: Vec<_> = sources.flat_map(|(block, _)| func.successors(block)).collect();
        let reached = flood(func, &onward, |_| true);
        let (mut updated, mut later) = (Vec::new(), Vec::new());
        for (block, insts) in blocks() {
            let mut is_later = reached.contains(&block);
            for inst in insts {
                let space = inst.op.access().map(|access| access.space);
                if defers(inst) {
                    updated.push(inst.args[0]);
                } else if is_later && matches!(space, Some(Space::Global | Space::Generic)) {
                    later.push(inst.args[0]);
                }
                is_later |= starts(inst);
            }
        }
        // With nothing to lie apart from, it does not matter where the updates go.
        if later.is_empty() {
            updated.clear();
        }
        let trace = |addresses: Vec<Value>| -> Option<BTreeSet<_>> {
            addresses.into_iter().map(|address| bases(func, &structure, address)).collect()
        };
        Some(Self { updated: trace(updated)?, later: trace(later)? })
    }

    /// Whether a launch allows it. `allocation` names the allocation that an address lies in.
    pub fn is_safe(
        &self,
        params: &[u8],
        variables: &[u64],
        allocation: impl Fn(u64) -> Option<u64>,
    ) -> bool {
        let address = |base: &Base| match *base {
            Base::Param(offset) => read_param(params, offset, Type::B64),
            Base::Variable(index) => variables.get(index as usize).copied(),
        };
        let allocations = |addresses: &BTreeSet<Bases>| {
            addresses.iter().try_fold(Vec::new(), |mut all, bases| {
                let before = all.len();
                for address in bases.iter().filter_map(address) {
                    // The end of one allocation may be the start of the next.
                    let found = [address, address.wrapping_sub(1)].map(&allocation);
                    let is_index = (address as i64).unsigned_abs() <= u32::MAX.into();
                    (is_index || found != [None; 2]).then_some(())?;
                    all.extend(found.into_iter().flatten());
                }
                // A null pointer is not followed.
                let is_null = || bases.iter().all(|base| address(base) == Some(0));
                (all.len() > before || is_null()).then_some(all)
            })
        };
        let both = allocations(&self.updated).zip(allocations(&self.later));
        both.is_some_and(|(updated, later)| !updated.iter().any(|start| later.contains(start)))
    }
}

/// Marks the atomics that may wait, in the function that a [`Deferral`] was found for.
pub fn mark(func: &mut Function) {
    let used = used_values(func);
    for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
        let waits = may_wait(inst, &used);
        if let (true, Op::Atomic(_, access)) = (waits, &mut inst.op) {
            access.order = Order::Volatile;
        }
    }
}

/// Makes every atomic at least relaxed, which leaves a weaker order free for [`mark`].
pub fn reserve_mark(func: &mut Function) {
    for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
        if let Op::Atomic(_, access) = &mut inst.op {
            access.order = access.order.max(Order::Relaxed);
        }
    }
}

/// Whether [`mark`] has picked an atomic.
pub fn is_deferred(op: &Op) -> bool {
    matches!(op, Op::Atomic(_, access) if access.order == Order::Volatile)
}

fn may_wait(inst: &Inst, used: &SecondaryMap<Value, bool>) -> bool {
    matches!(inst.op, Op::Atomic(op, access) if op.as_binary().is_some() && access.space == Space::Global)
        && !used[inst.results[0]]
}

/// What `address` is the sum of, apart from indices; `None` if that may be any other pointer.
fn bases(func: &Function, structure: &Structure, address: Value) -> Option<Bases> {
    const MOST_STEPS: usize = 256;
    let (mut found, mut seen, mut work) = (Bases::new(), FxHashSet::default(), vec![address]);
    while let Some(value) = work.pop() {
        (seen.len() < MOST_STEPS).then_some(())?;
        let inst = match structure.defs.get(value) {
            _ if !seen.insert(value) => continue,
            Def::Inst(block, index) => &func.blocks[block].insts[index as usize],
            Def::Param(block, index) => {
                let edges = structure.cfg.edges_into(func, block);
                work.extend(edges.map(|(_, edge)| edge.args[index as usize]));
                continue;
            }
        };
        match inst.op {
            Op::Binary(BinaryOp::Add | BinaryOp::Sub) => work.extend(&inst.args),
            Op::Select => work.extend(&inst.args[1..]),
            Op::GlobalAddr(variable) => drop(found.insert(Base::Variable(variable.as_u32()))),
            Op::Load(_) => drop(found.insert(Base::Param(offset_of(func, structure, inst)?))),
            Op::Const(_) | Op::Convert(_) | Op::Binary(BinaryOp::Mul) => {}
            Op::Binary(BinaryOp::Shl) if structure.defs.constant(func, inst.args[1])? < 32 => {}
            // A mask of low bits leaves an index; any other may leave a pointer.
            Op::Binary(BinaryOp::And) if structure.defs.constant(func, inst.args[1])? < 1 << 40 => {
            }
            _ => return None,
        }
    }
    (!found.is_empty()).then_some(found)
}
