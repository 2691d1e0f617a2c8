//! cuDNN's fixed functions. Kernels see every tensor as images of three axes.

mod convolution;
mod handle;
mod normalization;
mod pointwise;
mod pooling;
mod tensor;
mod window;

pub mod api {
    pub use super::convolution::*;
    pub use super::handle::*;
    pub use super::normalization::*;
    pub use super::pointwise::*;
    pub use super::pooling::*;
    pub use super::tensor::api::*;
}

use anywarp_abi::*;

use crate::support::{Call, Job, Source, Type, Unit};

/// The kernels' side of tensors and windows.
const TENSOR_TEXT: &str = include_str!("tensor.cuh");

fn start<'a>(call: Call<'a>, handle: u64) -> Result<Job<'a>> {
    handle::HANDLES.get(handle)?.job(call)
}

fn unit(source: &'static Source, ty: Type) -> Unit {
    source.computing(ty.wide()).with_type("In", ty)
}

/// The kernels' form of factors that go with tensors of this type; two make a `Blend`.
fn factors(job: &Job, ty: Type, [first, second]: [u64; 2]) -> Result<[[u64; 4]; 2]> {
    Ok([job.scalar(ty.wide(), first)?, job.scalar(ty.wide(), second)?]
        .map(|it| it.words(ty.wide())))
}

/// Defines the functions that make and end descriptors, which start with no contents.
macro_rules! descriptors {
    ($($table:ident: fn $create:ident, fn $destroy:ident;)*) => {$(
        pub fn $create(_: Call, out: Ptr<u64>) -> Result {
            $table.create(out, Default::default())
        }

        pub fn $destroy(_: Call, handle: u64) -> Result {
            $table.release(handle)
        }
    )*};
}
use descriptors;

/// Writes each value to its pointer.
fn write_each(out: &[Ptr<i32>], values: &[i64]) -> Result {
    require(out.len() == values.len() && !out.iter().any(|it| it.is_null()))?;
    out.iter().zip(values).try_for_each(|(out, &value)| out.write(value as i32))
}

fn read_array(array: Ptr<i32>, count: i64) -> Result<Vec<i64>> {
    require((1..=8).contains(&count))?;
    Ok(array.read_all(count as u64)?.into_iter().map(i64::from).collect())
}

/// Writes as many values as there is room for.
fn write_array(out: Ptr<i32>, room: i64, values: &[i64]) -> Result {
    out.write_all(values.iter().take(room.max(0) as usize).map(|&it| it as i32))
}
