//! Running compiled kernels: a [`Grid`] is shared among the threads of the [`Pool`], each of which
//! runs blocks, each of which is a series of regions.

mod block;
pub mod bulk;
mod callbacks;
mod deferred;
mod frame;
mod grid;
mod meetings;
mod pool;
mod program;
mod shares;
mod worker;
mod workspace;

pub use frame::{Frame, FrameLayout, SHARED_SCRATCH, SHARED_WINDOW, Status};
pub use grid::{Code, Grid};
pub use pool::Pool;
pub use program::Program;
