//! An account of what the compiler makes of a kernel.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anywarp_ir::{Dim, Kernel, Loc, Op, Special};

use crate::plan::{Assumptions, Effort, Geometry, Plan, PlannedRegion, Prepared, Shaped, Wait};
use crate::variants::compile::on_deep_stack;
use crate::{Options, Target, emit};

/// The stack and grid that an explanation assumes: CUDA's default, and a large launch.
const STACK_BYTES: u32 = 1024;
const BLOCKS: u32 = 1 << 16;

/// The block shape that programs commonly give a kernel which reads these thread indices.
pub fn usual_block(kernel: &Kernel) -> [u32; 3] {
    let insts = || kernel.functions.values().flat_map(|func| func.insts());
    let reads = |dim| insts().any(|inst| inst.op == Op::Special(Special::ThreadId(dim)));
    match (reads(Dim::Y), reads(Dim::Z)) {
        (_, true) => [16, 4, 4],
        (true, _) => [16, 16, 1],
        _ => [256, 1, 1],
    }
}

/// How `kernel` runs on `target` in blocks of this shape: its regions with their vector widths,
/// and how each source line is translated. Lines are indented, to stand under the kernel's name.
///
/// # Errors
/// If the back end fails on the kernel.
pub fn explain(
    kernel: &Kernel,
    block: [u32; 3],
    target: &'static Target,
) -> Result<String, String> {
    on_deep_stack(|| {
        let prepared = Prepared::new(kernel, STACK_BYTES);
        let shaped = Shaped::new(
            &prepared,
            Geometry::new(&prepared.traits, block, BLOCKS, &Options::new(target)),
            &[],
            Effort::Tuned,
        );
        let usual = Assumptions { defers_atomics: shaped.deferral.is_some(), ..Default::default() };
        let plan = Plan::new(&shaped, &usual, &Options::new(target));
        let mut lines = BTreeMap::<(u32, u32), BTreeSet<_>>::new();
        for (loc, note) in emit::emit(&plan, &prepared.services, target).notes {
            lines.entry((loc.file, loc.line)).or_default().insert(note);
        }

        let mut text = String::new();
        if shaped.geometry.fused > 1 {
            let _ = writeln!(text, "  {} blocks run as one", shaped.geometry.fused);
        }
        if plan.sweeps {
            let _ = writeln!(text, "  neighbouring blocks run row by row");
        }
        if !shaped.guards.is_empty() {
            let _ = writeln!(
                text,
                "  a large launch drops the masks of its bounds checks in the blocks that all pass them"
            );
        }
        for (number, planned) in plan.regions.iter().enumerate() {
            let start = first_line(planned)
                .map(|loc| format!(", from {}", place(kernel, loc.file, loc.line)));
            let _ = writeln!(
                text,
                "  region {}{}: {}",
                number + 1,
                start.unwrap_or_default(),
                describe(planned, shaped.geometry.threads, target)
            );
        }
        for ((file, line), notes) in lines {
            let notes: Vec<_> = notes.iter().rev().map(ToString::to_string).collect();
            let _ = writeln!(text, "  {}: {}", place(kernel, file, line), notes.join("; "));
        }
        text
    })
}

fn place(kernel: &Kernel, file: u32, line: u32) -> String {
    match kernel.files.get(file as usize).filter(|_| line > 0) {
        Some(path) => format!("{}:{line}", path.rsplit('/').next().unwrap_or(path).escape_debug()),
        None => "no known line".into(),
    }
}

fn first_line(planned: &PlannedRegion) -> Option<Loc> {
    let blocks =
        planned.gang.structure.order().iter().map(|&block| &planned.region.func.blocks[block]);
    let accesses = blocks.flat_map(|data| &data.insts).filter(|inst| {
        inst.op.access().is_some_and(|access| access.space != anywarp_ir::Space::Param)
    });
    accesses.map(|inst| inst.loc).find(|loc| loc.line > 0)
}

fn describe(planned: &PlannedRegion, threads: u32, target: &Target) -> String {
    let PlannedRegion { gang, region, .. } = planned;
    let mut text = match (planned.threads, gang.width) {
        (Some(1), _) => "scalar, once for the block".to_owned(),
        (_, 1) => "scalar, one thread at a time, since its accesses would be gathers".to_owned(),
        (_, width) => format!("vectorised, {} x {width} lanes ({})", gang.parts, target.name),
    };
    if let Some(busy) = planned.threads.filter(|&busy| 1 < busy && busy < threads) {
        let _ = write!(text, ", for the first {busy} threads only");
    }
    text += match region.entry.wait {
        Wait::Turn => "",
        Wait::Yield => "; it polls memory, so other threads take turns",
        Wait::Block(_) => "; after a barrier",
        Wait::Barrier(_) => {
            "; after a barrier that threads may reach at different places, which is slower"
        }
        Wait::Warp(_) => {
            "; after a warp operation whose lanes may be at different places, which is slower"
        }
    };
    text
}
