//! Choosing how many threads of a region run at once.
//!
//! A *gang* is the threads that one trip of the region's loop runs in step. It is made of *parts*,
//! each one machine vector wide. More parts hide latency and share loads between rows of the
//! block, as long as registers last. Where nearly every access would be a gather, one thread at a
//! time is faster than any vector.

use anywarp_ir::analysis::{Bounds, Group, Ranges, Shape, Shapes, Structure};
use anywarp_ir::{Op, Value, WARP_SIZE};
use cranelift_entity::SecondaryMap;

use super::bundles::Bundles;
use super::guesses::Guesses;
use super::regions::Region;
use super::slots::Slot;

use super::cost::Model;
use super::{Context, lock_step};

/// A gang's lanes must fit the bits of one integer.
pub const MOST_LANES: u32 = 64;

/// A region's gang, and how each value varies within it.
pub struct Gang {
    /// The lanes of a part; one for scalar code.
    pub width: u32,
    /// How many parts there are.
    pub parts: u32,
    /// The function's analyses.
    pub structure: Structure,
    /// The range of each value.
    pub ranges: Ranges,
    /// The likely strides within a part.
    pub guesses: Guesses,
    /// The lanes that access memory together where a part is scattered.
    pub bundles: Bundles,
    /// The shapes in the whole gang, in its halves, and so on down to parts.
    levels: Vec<Shapes>,
}

/// The largest group of lanes in which a value has a regular shape.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// How many lanes; a part's, if the value varies even there.
    pub lanes: u32,
    /// The shape within them.
    pub shape: Shape,
}

impl Gang {
    /// Plans a region whose loops are canonical and closed, for `bounds.block[0]` threads. The
    /// gang's size divides `divisor`.
    pub(super) fn new(region: &Region, bounds: Bounds, divisor: u32, context: Context) -> Self {
        let Context { target, effort, inexact, warp_level, .. } = context;
        let func = &region.func;
        let structure = Structure::new(func);
        let ranges =
            Ranges::new(func, &structure.cfg, &structure.defs, bounds, &region.input_ranges);
        let mut per_thread = SecondaryMap::<Value, bool>::new();
        for (&param, slot) in func.blocks[func.entry()].params.iter().zip(&region.inputs) {
            per_thread[param] = matches!(slot, Slot::Thread(_));
        }
        let shapes = |width, within: Option<&Shapes>| {
            Shapes::new(
                func,
                &structure,
                &ranges,
                Group { width: Some(width), within, inexact, varies: &|value| per_thread[value] },
            )
        };

        let most = (1 << divisor.trailing_zeros()).min(MOST_LANES);
        let widest = target.lanes.min(most);
        let has_warp_ops = func
            .insts()
            .any(|inst| matches!(inst.op, Op::Warp(_) | Op::Matrix(_) | Op::ActiveMask));
        let vector = shapes(widest, None);
        let bundles = Bundles::new(func, &structure, widest, |lanes| shapes(lanes, None), &vector);
        let least = if has_warp_ops
            || lock_step::is_needed(func, &structure, &vector, bounds.block[0], warp_level)
        {
            most.min(WARP_SIZE)
        } else {
            1
        };

        let mut widths = vec![widest];
        widths.extend(
            [widest / 2, widest / 4].into_iter().filter(|&width| width >= 4 && least <= 4 * width),
        );
        widths.extend((least == 1 && widest > 1).then_some(1));
        let model = |width| {
            let shapes = shapes(width, None);
            Model {
                func,
                structure: &structure,
                target,
                width,
                bundles: &bundles,
                guesses: Guesses::new(func, &structure, &shapes),
                shapes,
            }
        };
        let costs = widths.into_iter().map(model).map(|model| (model.cost_per_thread(), model));
        let (_, best) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a width");

        let width = best.width;
        let lanes = if has_warp_ops {
            least
        } else {
            (width * best.useful_parts(effort)).clamp(least, most)
        };
        let mut levels = vec![shapes(lanes, None)];
        while lanes >> levels.len() >= width {
            levels.push(shapes(lanes >> levels.len(), levels.last()));
        }
        Self {
            width,
            parts: lanes / width,
            guesses: best.guesses,
            bundles,
            structure,
            ranges,
            levels,
        }
    }

    /// How many threads it has.
    pub fn lanes(&self) -> u32 {
        self.width * self.parts
    }

    /// The shapes and control flow in the whole gang.
    pub fn whole(&self) -> &Shapes {
        &self.levels[0]
    }

    /// How `value` varies.
    pub fn spread(&self, value: Value) -> Spread {
        let levels = self.levels.iter().enumerate();
        let mut spreads = levels.map(|(level, shapes)| Spread {
            lanes: self.lanes() >> level,
            shape: shapes.get(value),
        });
        spreads
            .find(|spread| spread.shape != Shape::Varying)
            .unwrap_or(Spread { lanes: self.width, shape: Shape::Varying })
    }
}
