//! Finding the neighbouring lanes that access one piece of memory.
//!
//! In `rows[t / 4][t % 4]` a vector's lanes are scattered, but each four of them are adjacent, and
//! in `scales[t / 4]` they are at one place. Such a *bundle* needs one access, wherever it lies.
//! Its lanes must also run together, so that the first one's address and flag stand for all.

use anywarp_ir::analysis::{Shapes, Structure};
use anywarp_ir::{Block, Function, Inst, Op, Space};
use cranelift_entity::SecondaryMap;

/// How an access is bundled.
#[derive(Clone, Copy)]
pub struct Bundle {
    /// How many lanes each bundle has.
    pub lanes: u32,
    /// Whether their elements follow each other. If not, they have one address.
    pub is_dense: bool,
}

impl Bundle {
    /// Each lane by itself.
    pub const LANE: Self = Self { lanes: 1, is_dense: true };

    /// For how many lanes a bundle has elements in memory.
    pub fn records(self) -> u32 {
        if self.is_dense { self.lanes } else { 1 }
    }
}

/// What holds within bundles of one size.
struct Level {
    lanes: u32,
    shapes: Shapes,
    complete: SecondaryMap<Block, bool>,
}

/// The bundles of a function, the largest first.
pub struct Bundles(Vec<Level>);

impl Bundles {
    /// Looks into vectors of `width`. `shapes` analyses a group of some width on its own.
    pub fn new(
        func: &Function,
        structure: &Structure,
        width: u32,
        shapes: impl Fn(u32) -> Shapes,
        vector: &Shapes,
    ) -> Self {
        let is_scattered =
            |inst: &Inst| may_be_bundled(inst) && vector.get(inst.args[0]).stride().is_none();
        let levels = if func.insts().any(is_scattered) { 1..width.ilog2() } else { 0..0 };
        let level = |level: u32| {
            let shapes = shapes(1 << level);
            Level {
                lanes: 1 << level,
                complete: shapes.divergence.complete_blocks(structure),
                shapes,
            }
        };
        Self(levels.rev().map(level).collect())
    }

    /// The largest bundles, within vectors of `width`, of an instruction of `block`.
    pub fn of(&self, func: &Function, block: Block, inst: &Inst, width: u32) -> Option<Bundle> {
        may_be_bundled(inst).then_some(())?;
        let elements = inst.args[1..].iter().chain(&inst.results);
        let bytes: u32 = elements.map(|&element| func.values[element].bytes()).sum();
        let usable = |level: &&Level| level.lanes < width && level.complete[block];
        self.0.iter().filter(usable).find_map(|level| {
            let stride = level.shapes.get(inst.args[0]).stride()?;
            let is_dense = stride == i64::from(bytes);
            (is_dense || stride == 0).then_some(Bundle { lanes: level.lanes, is_dense })
        })
    }
}

fn may_be_bundled(inst: &Inst) -> bool {
    matches!(inst.op, Op::Load(access) | Op::Store(access) if access.space != Space::Local)
}
