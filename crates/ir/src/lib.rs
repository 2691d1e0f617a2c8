//! The SSA form that every back end executes.
//!
//! A [`Kernel`] is a set of [`Function`]s that describe what one thread does. The rules:
//!
//! - A [`Type`] is a width alone. Operations say whether bits are signed, unsigned or floating.
//! - Blocks take parameters in place of phis. The entry block's parameters are the function's, and
//!   no edge leads to it. Control flow may be irreducible.
//! - Every [pure](Op::is_pure) operation is total: it has one defined result for all operands,
//!   given by [`eval`], so passes may execute it speculatively.
//! - Floating point is IEEE 754, to nearest even, with subnormals and without contraction. Which
//!   NaN a float operation gives is open. Lowering builds every other mode from these.
//! - A warp is [`WARP_SIZE`] consecutive threads of a block, counted with x fastest.

#![forbid(unsafe_code)]

pub mod analysis;
mod builder;
pub mod eval;
pub mod expression;
pub mod file_test;
mod function;
mod kernel;
mod op;
pub mod passes;
mod signature;
pub mod text;
mod verify;

pub use builder::Builder;
pub use function::{
    Block, BlockData, Edge, FrameLayout, Function, Inst, Loc, Local, Terminator, Trap, Value,
};
pub use kernel::{FuncId, Kernel, Param, SharedVar, VarId};
pub use op::{
    Access, AtomicOp, BarrierOp, BinaryOp, CompareOp, ConvertOp, Dim, MatrixOp, Op, Order, Scope,
    Space, Special, Type, UnaryOp, WarpOp,
};
pub use verify::{VerifyError, verify, verify_function};

/// The number of lanes in a warp, on every device.
pub const WARP_SIZE: u32 = 32;
