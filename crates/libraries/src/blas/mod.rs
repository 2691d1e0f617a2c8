//! cuBLAS and cuBLASLt: each function checks its arguments and describes them to [`algebra`].
//!
//! [`algebra`]: crate::algebra

mod gemm;
mod handle;
mod level1;
mod level2;
mod level3;
mod lt;
mod lt_descriptors;
mod lt_log;
mod lu;

#[allow(missing_docs)]
pub mod api {
    pub use super::gemm::*;
    pub use super::handle::*;
    pub use super::level1::*;
    pub use super::level2::*;
    pub use super::level3::*;
    pub use super::lt::*;
    pub use super::lt_descriptors::*;
    pub use super::lt_log::*;
    pub use super::lu::*;
}

use anywarp_abi::*;

use crate::algebra::Matrix;
use crate::support::{Call, Job, Type};

fn start<'a>(call: Call<'a>, handle: u64) -> Result<Job<'a>> {
    handle::HANDLES.get(handle)?.session.job(call)
}

/// A stored matrix which has this size after `operation`.
fn operand(ty: Type, base: u64, leading: i64, operation: u32, size: [i64; 2]) -> Result<Matrix> {
    let rows = size[usize::from(operation != CUBLAS_OP_N)];
    require(size[0] >= 0 && size[1] >= 0 && leading >= rows.max(1))?;
    Matrix::columns(ty, base, leading).operated(operation)
}

fn stored(ty: Type, base: u64, leading: i64, size: [i64; 2]) -> Result<Matrix> {
    operand(ty, base, leading, CUBLAS_OP_N, size)
}

/// Whether an enumeration of two values has its second: the right side, or a unit diagonal.
fn flag(value: u32) -> Result<bool> {
    require(value <= 1).map(|()| value == 1)
}

/// A pointer to integers, which are wider in the `_64` functions.
#[derive(Clone, Copy)]
pub enum Integers {
    Narrow(Ptr<i32>),
    Wide(Ptr<i64>),
}

impl From<Ptr<i32>> for Integers {
    fn from(pointer: Ptr<i32>) -> Self {
        Self::Narrow(pointer)
    }
}

impl From<Ptr<i64>> for Integers {
    fn from(pointer: Ptr<i64>) -> Self {
        Self::Wide(pointer)
    }
}

impl Integers {
    fn get(self, index: usize) -> Result<i64> {
        match self {
            Self::Narrow(pointer) => pointer.element(index).read().map(i64::from),
            Self::Wide(pointer) => pointer.element(index).read(),
        }
    }
}
