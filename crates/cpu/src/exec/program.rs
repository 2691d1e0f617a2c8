//! A compiled kernel, and what the scheduler needs to know of it.

use super::frame::{FrameLayout, RegionFn};
use crate::emit;
use crate::native::Code;
use crate::plan::{Entry, Plan, State, Wait};

/// One variant of a kernel, ready to run.
pub struct Program {
    _code: Code,
    /// Each region's function.
    pub functions: Vec<RegionFn>,
    /// How each region is entered.
    pub entries: Vec<Entry>,
    /// A bit for each region at which threads wait only for their turn.
    pub turns: Vec<u64>,
    /// Whether any region follows a warp operation.
    pub meets_warps: bool,
    /// Whether one call runs a whole run of blocks.
    pub sweeps: bool,
    pub layout: FrameLayout,
    pub state: State,
    pub local_bytes: usize,
}

impl Program {
    /// Links the object that was compiled for `plan`.
    pub fn link(plan: &Plan, object: &[u8]) -> Result<Self, String> {
        let code = Code::link(object)?;
        let function = |region| {
            let address =
                code.address(&emit::symbol(region)).ok_or("a region is missing from the object")?;
            // SAFETY: every region is emitted with this signature, and `code` stays with it.
            Ok(unsafe { std::mem::transmute::<*const u8, RegionFn>(address) })
        };
        let entries: Vec<_> = plan.regions.iter().map(|planned| planned.region.entry).collect();
        let bits = |word: &[Entry]| {
            word.iter().rev().fold(0, |bits, entry| bits << 1 | u64::from(entry.wait == Wait::Turn))
        };
        Ok(Self {
            functions: (0..entries.len()).map(function).collect::<Result<_, String>>()?,
            turns: entries.chunks(64).map(bits).collect(),
            meets_warps: entries.iter().any(|entry| matches!(entry.wait, Wait::Warp(_))),
            layout: FrameLayout::new(entries.len(), plan.state.bytes),
            sweeps: plan.sweeps,
            state: plan.state,
            local_bytes: plan.locals.bytes as usize,
            entries,
            _code: code,
        })
    }
}
