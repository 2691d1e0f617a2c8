//! Transformations that any back end may use. Each takes valid IR and leaves valid IR.

mod calls;
mod copy;
mod counters;
mod fold;
mod frame;
mod loops;
mod prune;
mod reducible;
mod spaces;
mod ssa;
mod unroll;

pub use calls::remove_calls;
pub use copy::Copier;
pub use counters::split_counters;
pub use frame::merge_locals;
pub use loops::{canonicalise_loops, close_loops};
pub use prune::{Aliases, remove_dead_values, remove_trivial_params};
pub use reducible::{dispatch, make_reducible};
pub use spaces::infer_spaces;
pub use unroll::unroll;

use crate::Function;
use crate::analysis::Bounds;

/// Folds constants and branches, shares equal values, and drops what is unused, for launches
/// within `bounds`. Constants, special values and kernel parameters end up in the entry block.
pub fn simplify(func: &mut Function, bounds: Bounds) {
    /// A round costs linear time, and later rounds find ever less.
    const MOST_ROUNDS: usize = 6;
    prune::tidy_blocks(func);
    for _ in 0..MOST_ROUNDS {
        fold::fold(func, bounds);
        let reshaped = prune::tidy_blocks(func);
        let merged = remove_trivial_params(func, |_, _| true);
        remove_dead_values(func);
        if !reshaped && !merged {
            break;
        }
    }
}
