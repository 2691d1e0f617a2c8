//! Convolutions, as products with unfolded images. That is the one algorithm, whichever is asked for.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::pointwise::{activate, activation, add};
use super::tensor::{FILTERS, TENSORS, Tensor, tensor};
use super::window::Window;
use super::{TENSOR_TEXT, descriptors, factors, read_array, start, unit, write_array, write_each};
use crate::algebra::{Batch, Matrix, Product};
use crate::support::{Argument, Call, Handles, Job, Scalar, Source, Type, volume};

static KERNELS: Source =
    Source { name: "convolution.cu", texts: &[TENSOR_TEXT, include_str!("convolution.cu")] };
static CONVOLUTIONS: Handles<Descriptor> = Handles::new(*b"nc");

/// Images are unfolded a few at a time, to about this many elements.
const UNFOLDED_ELEMENTS: i64 = 1 << 24;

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

/// A checked convolution. Any of its tensors may be a gradient.
struct Convolution {
    x: Tensor,
    w: Tensor,
    y: Tensor,
    window: Window,
    is_flipped: bool,
    groups: i64,
    /// The stride from one place of `y` to the next.
    place_stride: i64,
    /// For one image and group: the filters, the places of `y`, and the weights of a filter.
    size: [i64; 3],
}

impl Convolution {
    /// Each tensor is a descriptor and an address.
    fn new(convolution: u64, [x, w, y]: [(u64, u64); 3]) -> Result<Self> {
        let (it, output) = shape(convolution, x.0, w.0)?;
        require(TENSORS.get(y.0)?.size == output)?;
        let (x, w, y) = (tensor(x.0, x.1)?, FILTERS.get(w.0)?.at(w.1)?, tensor(y.0, y.1)?);
        require(x.ty == w.ty && x.ty == y.ty)?;
        let axes = || (2..5).rev().filter(|&axis| y.size[axis] > 1);
        let (place_stride, mut places) = (axes().next().map_or(1, |axis| y.strides[axis]), 1);
        for axis in axes() {
            if y.strides[axis] != places * place_stride {
                return Err(unsupported("a convolution whose output has gaps between its rows"));
            }
            places *= y.size[axis];
        }
        let (groups, is_flipped) = (it.groups.unwrap_or(1), it.mode == CUDNN_CONVOLUTION);
        let size = [w.size[0] / groups, places, w.volume() / w.size[0]];
        Ok(Self { x, w, y, window: it.window, is_flipped, groups, place_stride, size })
    }

    /// Calls `step` with runs of images, and with views of `y` and of room for them unfolded. The
    /// views' batch is the run, or the groups of an image if there are several or `is_single`.
    fn in_runs(
        &self,
        job: &Job,
        ty: Type,
        is_single: bool,
        mut step: impl FnMut(Run) -> Result,
    ) -> Result {
        let ([filters, places, weights], images) = (self.size, self.x.size[0]);
        let each = volume(&[self.groups, places, weights])?;
        let is_single = is_single || self.groups > 1;
        let most = if is_single { 1 } else { (UNFOLDED_ELEMENTS / each).clamp(1, images) };
        let room = Matrix::strided(ty, job.scratch(ty, most * each)?, [places, 1]);
        let unfolded = room.batched(Batch::Strided(weights * places));
        let y_step = if is_single { filters * self.y.strides[1] } else { self.y.strides[0] };
        for first in (0..images).step_by(most as usize) {
            let base = |it: Tensor| it.base + (first * it.strides[0]) as u64 * it.ty.bytes();
            let mut x = Tensor { base: base(self.x), ..self.x };
            x.size[0] = most.min(images - first);
            let y = Matrix::strided(
                self.y.ty,
                base(self.y),
                [self.y.strides[1].max(1), self.place_stride],
            );
            let y = y.batched(Batch::Strided(y_step));
            step(Run { of: self, x, y, unfolded, count: x.size[0] * self.groups })?;
        }
        Ok(())
    }

    fn weights(&self, ty: Type, base: u64) -> Matrix {
        let [filters, _, weights] = self.size;
        let step = if self.groups > 1 { filters * weights } else { 0 };
        Matrix::strided(ty, base, [weights, 1]).batched(Batch::Strided(step))
    }

    fn forward(&self, job: &Job, alpha: Scalar, beta: Scalar) -> Result {
        let w = self.weights(self.w.ty, self.w.base);
        self.in_runs(job, self.x.ty, false, |run| {
            run.unfold(job)?;
            Product {
                count: run.count,
                ..Product::new(self.size, alpha, [w, run.unfolded], beta, run.y)
            }
            .run(job)
        })
    }
}

struct Run<'a> {
    of: &'a Convolution,
    x: Tensor,
    y: Matrix,
    unfolded: Matrix,
    count: i64,
}

impl Run<'_> {
    fn unfold(&self, job: &Job) -> Result {
        let threads = self.x.size[0] * self.x.size[1] * self.of.size[1];
        job.each(&unit(&KERNELS, self.x.ty), "unfold", threads, &[self])
    }
}

/// The kernels' `Unfolding`, and then the matrices.
impl Argument for Run<'_> {
    fn append(&self, words: &mut Vec<u64>) {
        [self.x, self.of.w].append(words);
        self.of.window.append(words);
        self.of.y.size.append(words);
        words.extend([self.of.is_flipped.into(), self.unfolded.base]);
    }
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
    let (job, it) =
        (start(call, handle)?, Convolution::new(convolution, [(x_is, x), (w_is, w), (y_is, y)])?);
    it.forward(&job, job.scalar(it.x.ty.wide(), alpha)?, job.scalar(it.x.ty.wide(), beta)?)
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
    let (job, it) =
        (start(call, handle)?, Convolution::new(convolution, [(x_is, x), (w_is, w), (y_is, y)])?);
    let (y, wide, function) = (it.y, it.y.ty.wide(), activation(function)?);
    let (z, bias, alpha) =
        (y.alike(z_is, z)?, y.repeating(bias_is, bias)?, job.scalar(wide, alpha)?);
    add(&job, [job.scalar(wide, z_factor)?, Scalar::ZERO], z, y)?;
    add(&job, [Scalar::ONE; 2], bias, y)?;
    it.forward(&job, alpha, Scalar::ONE)?;
    activate(&job, function, [Scalar::ONE, Scalar::ZERO].map(|it| it.words(wide)), y, y)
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
    let (job, it) = (
        start(call, handle)?,
        Convolution::new(convolution, [(dx_is, dx), (w_is, w), (dy_is, dy)])?,
    );
    let ([filters, places, weights], ty) = (it.size, it.x.ty);
    let (blend, w) = (factors(&job, ty, [alpha, beta])?, it.weights(ty, w).transposed());
    it.in_runs(&job, ty.wide(), false, |run| {
        let spread = Product::new(
            [weights, places, filters],
            Scalar::ONE,
            [w, run.y],
            Scalar::ZERO,
            run.unfolded,
        );
        Product { count: run.count, ..spread }.run(&job)?;
        job.each(&unit(&KERNELS, ty), "fold", run.x.volume(), &[&run, &blend])
    })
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
    let (job, it) = (
        start(call, handle)?,
        Convolution::new(convolution, [(x_is, x), (dw_is, dw), (dy_is, dy)])?,
    );
    let ([filters, places, weights], ty, wide) = (it.size, it.x.ty, it.x.ty.wide());
    let (alpha, beta) = (job.scalar(wide, alpha)?, job.scalar(wide, beta)?);
    let (sums, mut kept) = (it.weights(wide, job.scratch(wide, it.w.volume())?), Scalar::ZERO);
    it.in_runs(&job, ty, true, |run| {
        run.unfold(&job)?;
        let (factors, kept) =
            ([run.y, run.unfolded.transposed()], std::mem::replace(&mut kept, Scalar::ONE));
        Product {
            count: run.count,
            ..Product::new([filters, weights, places], Scalar::ONE, factors, kept, sums)
        }
        .run(&job)
    })?;
    Product::sum([it.w.size[0], weights], alpha, sums, beta, it.weights(ty, dw)).combine(&job)
}

/// Defines the questions about algorithms. Ours goes by number 1, which in each of the three lists
/// is a deterministic product. It needs no workspace, and is not timed.
macro_rules! algorithms {
    ($($result:ident($a:ident, $b:ident, $c:ident) => $x:ident, $w:ident, $y:ident:
        fn $count:ident, fn $get:ident, fn $find:ident, fn $workspace:ident;)*) => {$(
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

        pub fn $workspace(
            _: Call, handle: u64, $a: u64, $b: u64, convolution: u64, $c: u64, _algorithm: u32,
            bytes: Ptr<u64>,
        ) -> Result {
            check(handle, convolution, [$x, $w, $y]).and_then(|()| bytes.write(0))
        }
    )*};
}

fn check(handle: u64, convolution: u64, descriptors: [u64; 3]) -> Result {
    super::handle::HANDLES.get(handle)?;
    Convolution::new(convolution, descriptors.map(|it| (it, u64::MAX))).map(drop)
}

algorithms! {
    cudnnConvolutionFwdAlgoPerf_t(x, w, y) => x, w, y:
        fn cudnnGetConvolutionForwardAlgorithmMaxCount,
        fn cudnnGetConvolutionForwardAlgorithm_v7,
        fn cudnnFindConvolutionForwardAlgorithm,
        fn cudnnGetConvolutionForwardWorkspaceSize;
    cudnnConvolutionBwdDataAlgoPerf_t(w, y, x) => x, w, y:
        fn cudnnGetConvolutionBackwardDataAlgorithmMaxCount,
        fn cudnnGetConvolutionBackwardDataAlgorithm_v7,
        fn cudnnFindConvolutionBackwardDataAlgorithm,
        fn cudnnGetConvolutionBackwardDataWorkspaceSize;
    cudnnConvolutionBwdFilterAlgoPerf_t(x, y, w) => x, w, y:
        fn cudnnGetConvolutionBackwardFilterAlgorithmMaxCount,
        fn cudnnGetConvolutionBackwardFilterAlgorithm_v7,
        fn cudnnFindConvolutionBackwardFilterAlgorithm,
        fn cudnnGetConvolutionBackwardFilterWorkspaceSize;
}
