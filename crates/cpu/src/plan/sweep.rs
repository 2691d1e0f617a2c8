//! Choosing kernels to run row by row, across blocks.
//!
//! A square block touches a short piece of many rows, which defeats the processor's prefetcher and
//! crowds a few cache sets. If threads have nothing to do with each other, one gang can instead run
//! in each of many neighbouring blocks before the next gang starts, and so walk along its rows.

use anywarp_ir::analysis::{Shapes, Structure};
use anywarp_ir::{Function, Inst, Op, Space};

use super::{Effort, Shaped};

/// Whether a kernel has rows to sweep, and nothing that ties their threads together.
pub fn is_possible(func: &Function, structure: &Structure, shaped: &Shaped) -> bool {
    let Shaped { geometry, traits, effort, .. } = shaped;
    *effort == Effort::Tuned
        && geometry.block().is_some_and(|[_, y, z]| y * z > 1)
        && traits.independent_threads
        && !traits.warp_level
        // The runtime takes the number of a calling block from the frame.
        && !func.insts().any(|inst| matches!(inst.op, Op::CallHost(_)))
        && structure.loops.all().is_empty()
}

/// Whether all global accesses go along the rows. `vector` has the shapes within a vector.
pub fn follows_rows(func: &Function, vector: &Shapes) -> bool {
    // A transposed access fills its cache lines only if the block's rows follow each other.
    let follows_row = |inst: &Inst| {
        let space = inst.op.access().map(|access| access.space);
        !matches!(space, Some(Space::Global | Space::Generic))
            || vector.get(inst.args[0]).stride().is_some_and(|stride| stride.unsigned_abs() <= 32)
    };
    func.insts().all(follows_row)
}
