//! The layout of local memory.
//!
//! Where no generic pointer to it exists, the frames of neighbouring threads are interleaved in
//! small pieces, so that the same element of all their arrays is one vector. Otherwise each thread
//! has its frame in one piece.

use anywarp_ir::{Function, Op, Space};

use super::PlannedRegion;

/// The place of byte `b` of thread `t` is
/// `t / lanes * lanes * frame + b / piece * piece * lanes + t % lanes * piece + b % piece`.
#[derive(Clone, Copy, Debug)]
pub struct Locals {
    /// The size of a thread's frame.
    pub frame: u32,
    /// How many threads are interleaved; one if none are.
    pub lanes: u32,
    /// The size of the pieces.
    pub piece: u32,
    /// Whether frames outlive a gang. If not, `t` counts within the gang.
    pub persistent: bool,
    /// The size of all frames.
    pub bytes: u64,
}

impl Locals {
    /// The bytes from an element of one thread to the same one of its neighbour.
    pub fn stride(&self) -> i64 {
        i64::from(if self.lanes == 1 { self.frame } else { self.piece })
    }
    /// Lays out the [merged](anywarp_ir::passes::merge_locals) frame of `func` for a block of `threads`.
    pub fn new(func: &Function, regions: &[PlannedRegion], threads: u32) -> Self {
        let (size, align) = func.locals.first().map_or((0, 1), |local| (local.size, local.align));
        let escapes = func.insts().any(|inst| {
            matches!(inst.op, Op::ToGeneric(Space::Local) | Op::FromGeneric(Space::Local))
        });
        let accesses = func
            .insts()
            .filter(|inst| inst.op.access().is_some_and(|access| access.space == Space::Local));
        let elements = accesses.flat_map(|inst| inst.args[1..].iter().chain(&inst.results));
        let piece = elements.map(|&element| func.values[element].bytes()).max().unwrap_or(1);
        let lanes = regions
            .iter()
            .map(|planned| planned.gang.width)
            .max()
            .filter(|_| !escapes)
            .unwrap_or(1);
        let frame = size.next_multiple_of(align.max(16));
        let persistent = regions.len() > 1;
        let frames =
            if persistent { threads.next_multiple_of(lanes) } else { regions[0].gang.lanes() };
        Self { frame, lanes, piece, persistent, bytes: u64::from(frame) * u64::from(frames) }
    }
}
