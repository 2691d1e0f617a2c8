//! Facts about a function, kept in side tables. A change to the function outdates them.

mod calls;
mod cfg;
mod cycles;
mod defs;
mod divergence;
mod dominators;
mod induction;
mod liveness;
mod loops;
mod needed;
mod pointer_params;
pub mod polling;
mod range;
mod ranges;
mod reach;
pub mod rendezvous;
mod shapes;
mod structure;

pub use calls::{callees, callees_first};
pub use cfg::Cfg;
pub use cycles::cycles;
pub use defs::{Def, Defs};
pub use divergence::{Divergence, Influence};
pub use dominators::DomTree;
pub use induction::Induction;
pub use liveness::Liveness;
pub use loops::{Loop, Loops};
pub use needed::needed_values;
pub use pointer_params::{PointerParam, pointer_params};
pub use range::Range;
pub use ranges::{Bounds, Ranges};
pub use reach::{ends_in_barrier, flood};
pub use shapes::{Affine, Group, Shape, Shapes};
pub use structure::Structure;
