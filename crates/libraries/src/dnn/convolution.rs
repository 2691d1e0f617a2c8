//! The functions for convolutions. There is one algorithm, which runs whichever is asked for.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::handle::HANDLES;
use super::passes::Convolution;
use super::pointwise::{activate, activation, add};
use super::tensor::{FILTERS, TENSORS, tensor};
use super::window::Window;
use super::{Factors, descriptors, read_array, start, write_array, write_each};
use crate::support::{Call, Handles, Job};

static CONVOLUTIONS: Handles<Descriptor> = Handles::new(*b"nc");

#[derive(Clone, Default)]
struct Descriptor {
    /// Its size comes with the filter.
    window: Window,
    mode: u32,
    compute_type: u32,
    math_type: u32,
    groups: Option<i64>,
}

descriptors! {
    CONVOLUTIONS: fn cudnnCreateConvolutionDescriptor, fn cudnnDestroyConvolutionDescriptor;
}

fn set(handle: u64, window: Window, mode: u32, compute_type: u32) -> Result {
    require(mode <= CUDNN_CROSS_CORRELATION)?;
    CONVOLUTIONS
        .set(handle, |it| (it.window, it.mode, it.compute_type) = (window, mode, compute_type))
}

pub fn cudnnSetConvolution2dDescriptor(
    _: Call,
    handle: u64,
    pad_h: i64,
    pad_w: i64,
    u: i64,
    v: i64,
    dilation_h: i64,
    dilation_w: i64,
    mode: u32,
    compute: u32,
) -> Result {
    set(
        handle,
        Window::new(&[], &[pad_h, pad_w], &[u, v], &[dilation_h, dilation_w])?,
        mode,
        compute,
    )
}

pub fn cudnnSetConvolutionNdDescriptor(
    _: Call,
    handle: u64,
    rank: i64,
    padding: Ptr<i32>,
    stride: Ptr<i32>,
    dilation: Ptr<i32>,
    mode: u32,
    compute: u32,
) -> Result {
    let read = |array| read_array(array, rank);
    set(handle, Window::new(&[], &read(padding)?, &read(stride)?, &read(dilation)?)?, mode, compute)
}

pub fn cudnnGetConvolution2dDescriptor(
    _: Call,
    handle: u64,
    pad_h: Ptr<i32>,
    pad_w: Ptr<i32>,
    u: Ptr<i32>,
    v: Ptr<i32>,
    dilation_h: Ptr<i32>,
    dilation_w: Ptr<i32>,
    mode: Ptr<u32>,
    compute: Ptr<u32>,
) -> Result {
    let it = CONVOLUTIONS.get(handle)?;
    let values = [it.window.padding, it.window.stride, it.window.dilation].concat();
    write_each(&[pad_h, pad_w, u, v, dilation_h, dilation_w], &values)?;
    mode.write(it.mode).and(compute.write(it.compute_type))
}

pub fn cudnnGetConvolutionNdDescriptor(
    _: Call,
    handle: u64,
    room: i64,
    rank: Ptr<i32>,
    padding: Ptr<i32>,
    stride: Ptr<i32>,
    dilation: Ptr<i32>,
    mode: Ptr<u32>,
    compute: Ptr<u32>,
) -> Result {
    let it = CONVOLUTIONS.get(handle)?;
    write_array(padding, room, &it.window.padding)?;
    write_array(stride, room, &it.window.stride)?;
    write_array(dilation, room, &it.window.dilation)?;
    rank.write(it.window.padding.len() as i32)?;
    mode.write(it.mode).and(compute.write(it.compute_type))
}

pub fn cudnnSetConvolutionGroupCount(_: Call, handle: u64, groups: i64) -> Result {
    require(groups > 0)?;
    CONVOLUTIONS.set(handle, |it| it.groups = Some(groups))
}

pub fn cudnnGetConvolutionGroupCount(_: Call, handle: u64, out: Ptr<i32>) -> Result {
    out.write(CONVOLUTIONS.get(handle)?.groups.unwrap_or(1) as i32)
}

pub fn cudnnSetConvolutionMathType(_: Call, handle: u64, math_type: u32) -> Result {
    require(math_type <= CUDNN_FMA_MATH)?;
    CONVOLUTIONS.set(handle, |it| it.math_type = math_type)
}

pub fn cudnnGetConvolutionMathType(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(CONVOLUTIONS.get(handle)?.math_type)
}

/// The descriptor with the filter's window, and the size of the output.
fn shape(convolution: u64, x: u64, filter: u64) -> Result<(Descriptor, Vec<i64>)> {
    let (mut it, x, filter) =
        (CONVOLUTIONS.get(convolution)?, TENSORS.get(x)?.size, FILTERS.get(filter)?.size);
    let groups = it.groups.unwrap_or(1);
    require(
        x.len() > 2 && filter.len() > 2 && x[1] == filter[1] * groups && filter[0] % groups == 0,
    )?;
    it.window.size = filter[2..].into();
    let mut output = it.window.output(&x)?;
    output[1] = filter[0];
    Ok((it, output))
}

pub fn cudnnGetConvolution2dForwardOutputDim(
    _: Call,
    convolution: u64,
    x: u64,
    filter: u64,
    n: Ptr<i32>,
    c: Ptr<i32>,
    h: Ptr<i32>,
    w: Ptr<i32>,
) -> Result {
    write_each(&[n, c, h, w], &shape(convolution, x, filter)?.1)
}

pub fn cudnnGetConvolutionNdForwardOutputDim(
    _: Call,
    convolution: u64,
    x: u64,
    filter: u64,
    room: i64,
    out: Ptr<i32>,
) -> Result {
    write_array(out, room, &shape(convolution, x, filter)?.1)
}

/// Each tensor is a descriptor and an address.
fn checked(convolution: u64, [x, w, y]: [(u64, u64); 3]) -> Result<Convolution> {
    let (it, output) = shape(convolution, x.0, w.0)?;
    require(TENSORS.get(y.0)?.size == output)?;
    let (x, w, y) = (tensor(x.0, x.1)?, FILTERS.get(w.0)?.at(w.1)?, tensor(y.0, y.1)?);
    require(x.ty == w.ty && x.ty == y.ty)?;
    let (groups, is_flipped) = (it.groups.unwrap_or(1), it.mode == CUDNN_CONVOLUTION);
    Ok(Convolution { x, w, y, window: it.window, is_flipped, groups })
}

/// Checks a call, and has `pass` queue its work.
fn run(
    call: Call,
    handle: u64,
    convolution: u64,
    tensors: [(u64, u64); 3],
    factors: [u64; 2],
    pass: impl FnOnce(&Convolution, &Job, Factors<2>) -> Result,
) -> Result {
    let (job, it) = (start(call, handle)?, checked(convolution, tensors)?);
    pass(&it, &job, Factors::read(&job, it.x.ty, factors)?)
}

pub fn cudnnConvolutionForward(
    call: Call,
    handle: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    w_is: u64,
    w: u64,
    convolution: u64,
    _algorithm: u32,
    _workspace: u64,
    _bytes: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let tensors = [(x_is, x), (w_is, w), (y_is, y)];
    run(call, handle, convolution, tensors, [alpha, beta], Convolution::forward)
}

pub fn cudnnConvolutionBiasActivationForward(
    call: Call,
    handle: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    w_is: u64,
    w: u64,
    convolution: u64,
    _algorithm: u32,
    _workspace: u64,
    _bytes: u64,
    z_factor: u64,
    z_is: u64,
    z: u64,
    bias_is: u64,
    bias: u64,
    function: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let tensors = [(x_is, x), (w_is, w), (y_is, y)];
    run(call, handle, convolution, tensors, [alpha, z_factor], |it, job, factors| {
        let (y, [alpha, z_factor], function) = (it.y, factors.values, activation(function)?);
        let (z, bias) = (y.alike(z_is, z)?, y.repeating(bias_is, bias)?);
        add(job, [z_factor, 0.0], z, y)?;
        add(job, [1.0; 2], bias, y)?;
        it.forward(job, Factors::new(y.ty, [alpha, 1.0]))?;
        activate(job, function, Factors::new(y.ty, [1.0, 0.0]), y, y)
    })
}

pub fn cudnnConvolutionBackwardData(
    call: Call,
    handle: u64,
    alpha: u64,
    w_is: u64,
    w: u64,
    dy_is: u64,
    dy: u64,
    convolution: u64,
    _algorithm: u32,
    _workspace: u64,
    _bytes: u64,
    beta: u64,
    dx_is: u64,
    dx: u64,
) -> Result {
    let tensors = [(dx_is, dx), (w_is, w), (dy_is, dy)];
    run(call, handle, convolution, tensors, [alpha, beta], Convolution::backward_data)
}

pub fn cudnnConvolutionBackwardFilter(
    call: Call,
    handle: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    dy_is: u64,
    dy: u64,
    convolution: u64,
    _algorithm: u32,
    _workspace: u64,
    _bytes: u64,
    beta: u64,
    dw_is: u64,
    dw: u64,
) -> Result {
    let tensors = [(x_is, x), (dw_is, dw), (dy_is, dy)];
    run(call, handle, convolution, tensors, [alpha, beta], Convolution::backward_filter)
}

/// Defines the questions about algorithms. Ours goes by number 1, which in each of the three lists
/// is a deterministic product. It needs no workspace, and is not timed.
macro_rules! algorithms {
    ($($result:ident($a:ident, $b:ident, $c:ident) => $x:ident, $w:ident, $y:ident:
        fn $count:ident, fn $get:ident, fn $find:ident, fn $find_with:ident, fn $workspace:ident;)*) => {$(
        pub fn $count(_: Call, _handle: u64, out: Ptr<i32>) -> Result {
            out.write(1)
        }

        pub fn $get(
            _: Call, handle: u64, $a: u64, $b: u64, convolution: u64, $c: u64, wanted: i32,
            found: Ptr<i32>, results: Ptr<$result>,
        ) -> Result {
            check(handle, convolution, [$x, $w, $y])?;
            require(wanted > 0 && !found.is_null())?;
            results.write($result { algo: 1, time: -1.0, determinism: 1, ..Default::default() })?;
            found.write(1)
        }
        pub use $get as $find;

        pub fn $find_with(
            call: Call, handle: u64, $a: u64, _: u64, $b: u64, _: u64, convolution: u64, $c: u64,
            _: u64, wanted: i32, found: Ptr<i32>, results: Ptr<$result>, _: u64, _: u64,
        ) -> Result {
            $get(call, handle, $a, $b, convolution, $c, wanted, found, results)
        }

        pub fn $workspace(
            _: Call, handle: u64, $a: u64, $b: u64, convolution: u64, $c: u64, _algorithm: u32,
            bytes: Ptr<u64>,
        ) -> Result {
            check(handle, convolution, [$x, $w, $y]).and_then(|()| bytes.write(0))
        }
    )*};
}

fn check(handle: u64, convolution: u64, descriptors: [u64; 3]) -> Result {
    HANDLES.get(handle)?;
    checked(convolution, descriptors.map(|it| (it, u64::MAX))).map(drop)
}

algorithms! {
    cudnnConvolutionFwdAlgoPerf_t(x, w, y) => x, w, y:
        fn cudnnGetConvolutionForwardAlgorithmMaxCount,
        fn cudnnGetConvolutionForwardAlgorithm_v7,
        fn cudnnFindConvolutionForwardAlgorithm,
        fn cudnnFindConvolutionForwardAlgorithmEx,
        fn cudnnGetConvolutionForwardWorkspaceSize;
    cudnnConvolutionBwdDataAlgoPerf_t(w, y, x) => x, w, y:
        fn cudnnGetConvolutionBackwardDataAlgorithmMaxCount,
        fn cudnnGetConvolutionBackwardDataAlgorithm_v7,
        fn cudnnFindConvolutionBackwardDataAlgorithm,
        fn cudnnFindConvolutionBackwardDataAlgorithmEx,
        fn cudnnGetConvolutionBackwardDataWorkspaceSize;
    cudnnConvolutionBwdFilterAlgoPerf_t(x, y, w) => x, w, y:
        fn cudnnGetConvolutionBackwardFilterAlgorithmMaxCount,
        fn cudnnGetConvolutionBackwardFilterAlgorithm_v7,
        fn cudnnFindConvolutionBackwardFilterAlgorithm,
        fn cudnnFindConvolutionBackwardFilterAlgorithmEx,
        fn cudnnGetConvolutionBackwardFilterWorkspaceSize;
}
