//! Softmax and batch normalisation.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::tensor::{TENSORS, Tensor, merged, tensor};
use super::{Factors, TENSOR_TEXT, each_slice, start, unit};
use crate::support::{Call, Job, Source, present};

static KERNELS: Source =
    Source { name: "normalization.cu", texts: &[TENSOR_TEXT, include_str!("normalization.cu")] };

/// The second tensor is a copy of the first, which is cut down to one element of each slice.
fn softmax<const N: usize>(
    job: Job,
    kernel: &str,
    algorithm: u32,
    mode: u32,
    mix: [u64; 2],
    mut tensors: [Tensor; N],
) -> Result {
    require(algorithm <= CUDNN_SOFTMAX_LOG && mode <= CUDNN_SOFTMAX_MODE_CHANNEL)?;
    let (whole, kept) = (tensors[0], &mut tensors[1]);
    let axes = 1..if mode == CUDNN_SOFTMAX_MODE_CHANNEL { 2 } else { 5 };
    kept.size[axes.clone()].fill(1);
    kept.strides[axes].fill(0);
    let (slices, mix) = (kept.volume(), Factors::read(&job, whole.ty, mix)?);
    each_slice(&job, &KERNELS, kernel, (whole, slices), &[&algorithm, &mix, &merged(tensors)])
}

pub fn cudnnSoftmaxForward(
    call: Call,
    handle: u64,
    algorithm: u32,
    mode: u32,
    alpha: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let x = tensor(x_is, x)?;
    softmax(
        start(call, handle)?,
        "softmax",
        algorithm,
        mode,
        [alpha, beta],
        [x, x, x.alike(y_is, y)?],
    )
}

pub fn cudnnSoftmaxBackward(
    call: Call,
    handle: u64,
    algorithm: u32,
    mode: u32,
    alpha: u64,
    y_is: u64,
    y: u64,
    dy_is: u64,
    dy: u64,
    beta: u64,
    dx_is: u64,
    dx: u64,
) -> Result {
    let y = tensor(y_is, y)?;
    let tensors = [y, y, y.alike(dy_is, dy)?, y.alike(dx_is, dx)?];
    softmax(start(call, handle)?, "softmax_backward", algorithm, mode, [alpha, beta], tensors)
}

fn parameter_size(mode: u32, x: &[i64]) -> Result<Vec<i64>> {
    require(mode <= CUDNN_BATCHNORM_SPATIAL_PERSISTENT)?;
    let is_kept = |axis| axis == 1 || axis > 1 && mode == CUDNN_BATCHNORM_PER_ACTIVATION;
    Ok(x.iter().enumerate().map(|(axis, &length)| if is_kept(axis) { length } else { 1 }).collect())
}

pub fn cudnnDeriveBNTensorDescriptor(_: Call, derived: u64, x: u64, mode: u32) -> Result {
    let x = TENSORS.get(x)?;
    TENSORS.replace(derived, x.of_parameters(&parameter_size(mode, &x.size)?)?)
}

/// The checked scales of a layer, and its epsilon.
fn layer(mode: u32, x: Tensor, scales: Tensor, epsilon: f64) -> Result<(Tensor, Factors<1>)> {
    require(
        scales.ty == x.ty.wide() && parameter_size(mode, &x.size)? == scales.size && epsilon >= 0.0,
    )?;
    Ok((scales, Factors::new(x.ty, [epsilon])))
}

fn both_or_neither(first: u64, second: u64) -> Result {
    require((first == 0) == (second == 0))
}

pub fn cudnnBatchNormalizationForwardInference(
    call: Call,
    handle: u64,
    mode: u32,
    alpha: u64,
    beta: u64,
    x_is: u64,
    x: u64,
    y_is: u64,
    y: u64,
    scales_are: u64,
    scales: u64,
    biases: u64,
    means: u64,
    variances: u64,
    epsilon: f64,
) -> Result {
    let (job, x, arrays) = (start(call, handle)?, tensor(x_is, x)?, [biases, means, variances]);
    let (scales, epsilon) = layer(mode, x, tensor(scales_are, scales)?, epsilon)?;
    present(arrays)?;
    let (mix, tensors) =
        (Factors::read(&job, x.ty, [alpha, beta])?, merged([x, x.alike(y_is, y)?, scales]));
    job.each(
        &unit(&KERNELS, x.ty),
        "normalize_known",
        x.volume(),
        &[&mix, &epsilon, &tensors, &arrays],
    )
}

pub fn cudnnBatchNormalizationForwardTraining(
    call: Call,
    handle: u64,
    mode: u32,
    alpha: u64,
    beta: u64,
    x_is: u64,
    x: u64,
    y_is: u64,
    y: u64,
    scales_are: u64,
    scales: u64,
    biases: u64,
    weight: f64,
    running_means: u64,
    running_variances: u64,
    epsilon: f64,
    means: u64,
    inverses: u64,
) -> Result {
    let (job, x) = (start(call, handle)?, tensor(x_is, x)?);
    let (scales, epsilon) = layer(mode, x, tensor(scales_are, scales)?, epsilon)?;
    present([biases])
        .and(both_or_neither(running_means, running_variances))
        .and(both_or_neither(means, inverses))?;
    let (mix, tensors) =
        (Factors::read(&job, x.ty, [alpha, beta])?, merged([x, x.alike(y_is, y)?, scales]));
    let running = Factors::new(x.ty, [weight, 1.0 - weight]);
    let arrays = [biases, running_means, running_variances, means, inverses];
    each_slice(
        &job,
        &KERNELS,
        "normalize",
        (x, scales.volume()),
        &[&mix, &epsilon, &running, &tensors, &arrays],
    )
}

pub fn cudnnBatchNormalizationBackward(
    call: Call,
    handle: u64,
    mode: u32,
    alpha: u64,
    beta: u64,
    parameter_alpha: u64,
    parameter_beta: u64,
    x_is: u64,
    x: u64,
    dy_is: u64,
    dy: u64,
    dx_is: u64,
    dx: u64,
    scales_are: u64,
    scales: u64,
    scale_slopes: u64,
    bias_slopes: u64,
    epsilon: f64,
    means: u64,
    inverses: u64,
) -> Result {
    let (job, x) = (start(call, handle)?, tensor(x_is, x)?);
    let (scales, epsilon) = layer(mode, x, tensor(scales_are, scales)?, epsilon)?;
    present([scale_slopes, bias_slopes]).and(both_or_neither(means, inverses))?;
    let mixes = [
        Factors::read(&job, x.ty, [alpha, beta])?,
        Factors::read(&job, x.ty, [parameter_alpha, parameter_beta])?,
    ];
    let tensors = merged([x, x.alike(dy_is, dy)?, x.alike(dx_is, dx)?, scales]);
    let arrays = [scale_slopes, bias_slopes, means, inverses];
    each_slice(
        &job,
        &KERNELS,
        "normalize_backward",
        (x, scales.volume()),
        &[&mixes, &epsilon, &tensors, &arrays],
    )
}
