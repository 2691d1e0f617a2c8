//! Pooling.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::tensor::{TENSORS, Tensor, tensor};
use super::window::Window;
use super::{Factors, TENSOR_TEXT, descriptors, read_array, start, unit, write_array, write_each};
use crate::support::{Call, Handles, Source};

static KERNELS: Source =
    Source { name: "pooling.cu", texts: &[TENSOR_TEXT, include_str!("pooling.cu")] };

/// The mode and whether NaNs are kept, with the window.
static POOLINGS: Handles<([u32; 2], Window)> = Handles::new(*b"np");

descriptors! {
    POOLINGS: fn cudnnCreatePoolingDescriptor, fn cudnnDestroyPoolingDescriptor;
}

fn set(handle: u64, mode: [u32; 2], size: &[i64], padding: &[i64], stride: &[i64]) -> Result {
    require(mode[0] <= CUDNN_POOLING_MAX_DETERMINISTIC && mode[1] <= 1)?;
    POOLINGS.replace(handle, (mode, Window::new(size, padding, stride, &vec![1; size.len()])?))
}

pub fn cudnnSetPooling2dDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    keeps_nan: u32,
    h: i64,
    w: i64,
    pad_h: i64,
    pad_w: i64,
    u: i64,
    v: i64,
) -> Result {
    set(handle, [mode, keeps_nan], &[h, w], &[pad_h, pad_w], &[u, v])
}

pub fn cudnnSetPoolingNdDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    keeps_nan: u32,
    rank: i64,
    size: Ptr<i32>,
    padding: Ptr<i32>,
    stride: Ptr<i32>,
) -> Result {
    let read = |array| read_array(array, rank);
    set(handle, [mode, keeps_nan], &read(size)?, &read(padding)?, &read(stride)?)
}

pub fn cudnnGetPooling2dDescriptor(
    _: Call,
    handle: u64,
    mode: Ptr<u32>,
    keeps_nan: Ptr<u32>,
    h: Ptr<i32>,
    w: Ptr<i32>,
    pad_h: Ptr<i32>,
    pad_w: Ptr<i32>,
    u: Ptr<i32>,
    v: Ptr<i32>,
) -> Result {
    let (modes, window) = POOLINGS.get(handle)?;
    write_each(
        &[h, w, pad_h, pad_w, u, v],
        &[window.size, window.padding, window.stride].concat(),
    )?;
    mode.write(modes[0]).and(keeps_nan.write(modes[1]))
}

pub fn cudnnGetPoolingNdDescriptor(
    _: Call,
    handle: u64,
    room: i64,
    mode: Ptr<u32>,
    keeps_nan: Ptr<u32>,
    rank: Ptr<i32>,
    size: Ptr<i32>,
    padding: Ptr<i32>,
    stride: Ptr<i32>,
) -> Result {
    let (modes, window) = POOLINGS.get(handle)?;
    write_array(size, room, &window.size)?;
    write_array(padding, room, &window.padding)?;
    write_array(stride, room, &window.stride)?;
    rank.write(window.size.len() as i32).and(mode.write(modes[0])).and(keeps_nan.write(modes[1]))
}

fn output(pooling: u64, x: u64) -> Result<Vec<i64>> {
    POOLINGS.get(pooling)?.1.output(&TENSORS.get(x)?.size)
}

pub fn cudnnGetPooling2dForwardOutputDim(
    _: Call,
    pooling: u64,
    x: u64,
    n: Ptr<i32>,
    c: Ptr<i32>,
    h: Ptr<i32>,
    w: Ptr<i32>,
) -> Result {
    write_each(&[n, c, h, w], &output(pooling, x)?)
}

pub fn cudnnGetPoolingNdForwardOutputDim(
    _: Call,
    pooling: u64,
    x: u64,
    room: i64,
    out: Ptr<i32>,
) -> Result {
    write_array(out, room, &output(pooling, x)?)
}

/// The output may have any number of places; programs round its size both ways.
fn check(window: &Window, x: Tensor, y: Tensor) -> Result {
    let rank = window.size.len() + 2;
    require(x.ty == y.ty && x.size[..2] == y.size[..2] && [x.rank, y.rank] == [rank; 2])
}

pub fn cudnnPoolingForward(
    call: Call,
    handle: u64,
    pooling: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let (job, (mode, window)) = (start(call, handle)?, POOLINGS.get(pooling)?);
    let (x, y) = (tensor(x_is, x)?, tensor(y_is, y)?);
    check(&window, x, y)?;
    let mix = Factors::read(&job, x.ty, [alpha, beta])?;
    job.each(&unit(&KERNELS, x.ty), "pool", y.volume(), &[&mode, &window, &x, &mix, &y])
}

pub fn cudnnPoolingBackward(
    call: Call,
    handle: u64,
    pooling: u64,
    alpha: u64,
    _y_is: u64,
    _y: u64,
    dy_is: u64,
    dy: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    dx_is: u64,
    dx: u64,
) -> Result {
    let (job, (mode, window)) = (start(call, handle)?, POOLINGS.get(pooling)?);
    let (dx, dy) = (tensor(dx_is, dx)?, tensor(dy_is, dy)?);
    check(&window, dx, dy)?;
    let is_maximum = [CUDNN_POOLING_MAX, CUDNN_POOLING_MAX_DETERMINISTIC].contains(&mode[0]);
    let x = if is_maximum { dx.alike(x_is, x)? } else { Tensor { base: 0, ..dx } };
    let mix = Factors::read(&job, x.ty, [alpha, beta])?;
    job.each(
        &unit(&KERNELS, x.ty),
        "pool_backward",
        dx.volume(),
        &[&mode, &window, &x, &mix, &dy, &dx],
    )
}
