//! Dense linear algebra on views of memory. Arguments have been checked.
//!
//! A [`Matrix`] hides transposition, symmetry, bands and packing, so nearly all of BLAS is one
//! [`Product`] and one triangular [`solve`].

mod matrix;
mod method;
mod native;
mod product;
mod triangular;

pub use matrix::{Batch, Matrix, Triangle};
pub use product::{Epilogue, Product, copy};
pub use triangular::{factor, find_zero_pivots, permute, solve};

/// The kernels' side of [`Matrix`].
pub const MATRIX_TEXT: &str = include_str!("matrix.cuh");
/// The kernels' side of [`Product`].
const OPERANDS_TEXT: &str = include_str!("operands.cuh");
