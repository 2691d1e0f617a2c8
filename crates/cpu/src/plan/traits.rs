//! What a kernel needs of its execution, whatever the block shape.

use anywarp_ir::analysis::Structure;
use anywarp_ir::analysis::polling;
use anywarp_ir::{Function, Op, Space, Special, passes};

use super::{interchange, lock_step};

/// See the module.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// It tells lanes apart, so warps must be cut exactly as on a GPU.
    pub warp_level: bool,
    /// Threads of a warp may observe that they run in step.
    pub lock_step: bool,
    /// A thread may wait for another by polling memory.
    pub polls: bool,
    /// It calls the runtime, which makes the order of blocks visible.
    pub calls_host: bool,
    /// Nothing ties a thread to its block: no shared memory, barrier or polling.
    pub independent_threads: bool,
    /// It has a loop.
    pub loops: bool,
    /// A loop strides over memory by the size of the grid.
    pub grid_stride_loop: bool,
    /// Such loops are all that it has, and they do little but move data.
    pub only_streams: bool,
}

impl Traits {
    /// Analyses a reducible function without calls.
    pub fn of(func: &Function) -> Self {
        let mut func = func.clone();
        passes::canonicalise_loops(&mut func);
        let structure = Structure::new(&func);
        let has = |test: fn(&Op) -> bool| func.insts().any(|inst| test(&inst.op));
        let polls = !polling::polling_loops(&func, &structure).is_empty();
        let uses_block = has(|op| {
            matches!(op, Op::Barrier(_) | Op::SharedAddr(_) | Op::ToGeneric(Space::Shared))
                || op.access().is_some_and(|access| access.space == Space::Shared)
        });
        let loops = structure.loops.all();
        let strides = |found| interchange::strides_by_grid(&func, &structure, found);
        let streams =
            |found| strides(found) && interchange::only_moves_data(&func, &structure, found);
        Self {
            warp_level: has(|op| {
                matches!(op, Op::Warp(_) | Op::ActiveMask | Op::Special(Special::LaneId))
            }) || func
                .insts()
                .any(|inst| super::cuts::is_partial_barrier(&func, &structure.defs, inst)),
            lock_step: has(lock_step::is_observable),
            loops: !loops.is_empty(),
            polls,
            calls_host: has(|op| matches!(op, Op::CallHost(name) if &**name != "__assertfail")),
            independent_threads: !uses_block && !polls,
            grid_stride_loop: loops.iter().any(strides),
            only_streams: !loops.is_empty()
                && loops.iter().all(streams)
                && func.locals[0].size == 0,
        }
    }
}
