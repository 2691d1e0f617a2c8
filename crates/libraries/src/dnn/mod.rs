//! cuDNN's fixed functions. Kernels see every tensor as images of three axes.

mod contraction;
mod convolution;
mod handle;
mod normalization;
mod passes;
mod pointwise;
mod pooling;
mod response;
mod tensor;
mod window;

pub mod api {
    pub use super::convolution::*;
    pub use super::handle::*;
    pub use super::normalization::*;
    pub use super::pointwise::*;
    pub use super::pooling::*;
    pub use super::response::*;
    pub use super::tensor::api::*;
}

use anywarp_abi::*;

use crate::support::{Argument, Call, Job, Source, Type, Unit};

/// The kernels' side of tensors.
const TENSOR_TEXT: &str = include_str!("tensor.cuh");

fn start<'a>(call: Call<'a>, handle: u64) -> Result<Job<'a>> {
    handle::HANDLES.get(handle)?.job(call)
}

fn unit(source: &'static Source, ty: Type) -> Unit {
    sliced(source, ty, 64)
}

fn sliced(source: &'static Source, ty: Type, threads: u32) -> Unit {
    source.computing(ty.wide()).with_type("In", ty).with("SLICE_THREADS", threads)
}

/// Numbers that go with tensors of one type. Each is a `Factor` in the kernels, and two a `Mix`.
#[derive(Clone, Copy)]
struct Factors<const N: usize> {
    is_double: bool,
    values: [f64; N],
}

impl<const N: usize> Factors<N> {
    fn new(ty: Type, values: [f64; N]) -> Self {
        Self { is_double: ty == Type::F64, values }
    }

    /// Reads a call's arguments.
    fn read(job: &Job, ty: Type, addresses: [u64; N]) -> Result<Self> {
        let mut values = [0.0; N];
        for (value, address) in values.iter_mut().zip(addresses) {
            *value = number(job.call, ty.wide(), address)?;
        }
        Ok(Self::new(ty, values))
    }
}

impl<const N: usize> Argument for Factors<N> {
    fn append(&self, words: &mut Vec<u64>) {
        words.extend(self.values.map(|it| match self.is_double {
            true => it.to_bits(),
            false => (it as f32).to_bits().into(),
        }));
    }
}

/// Reads an argument, which for cuDNN is always in host memory.
fn number(_: Call, ty: Type, address: u64) -> Result<f64> {
    // SAFETY: the caller vouches for its arguments.
    Ok(unsafe { ty.read(address) }?[0])
}

/// Gives a kernel numbers of 32 bits, so that its arguments fit where a GPU reads them fastest.
fn append_pairs(words: &mut Vec<u64>, numbers: &[i64]) {
    let word = |pair: &[i64]| pair.iter().rfold(0, |high, &it| high << 32 | u64::from(it as u32));
    words.extend(numbers.chunks(2).map(word));
}

/// Launches a block for each of `slices` of a tensor.
fn each_slice(
    job: &Job,
    source: &'static Source,
    name: &str,
    (whole, slices): (tensor::Tensor, i64),
    with: &[&dyn Argument],
) -> Result {
    let threads = if whole.volume() / slices >= 1 << 13 { 512 } else { 64 };
    job.launch(&sliced(source, whole.ty, threads), name, slices, threads, with)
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
