//! cuFFT. In kernels, a transform of any layout is one of a dense complex array, along each axis in turn.

pub mod api;
mod axis;
mod native;
mod plan;

use crate::support::Source;

static KERNELS: Source = Source { name: "fourier.cu", texts: &[include_str!("fourier.cu")] };
