//! Softmax and batch normalisation.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::tensor::{TENSORS, Tensor, tensor};
use super::{TENSOR_TEXT, factors, start, unit};
use crate::support::{Call, Job, Scalar, Source, present};

static KERNELS: Source =
    Source { name: "normalization.cu", texts: &[TENSOR_TEXT, include_str!("normalization.cu")] };

fn softmax<const N: usize>(
    job: Job,
    kernel: &str,
    algorithm: u32,
    mode: u32,
    blend: [u64; 2],
    tensors: [Tensor; N],
) -> Result {
    require(algorithm <= CUDNN_SOFTMAX_LOG && mode <= CUDNN_SOFTMAX_MODE_CHANNEL)?;
    let Tensor { ty, size: mut kept, .. } = tensors[0];
    kept[1..if mode == CUDNN_SOFTMAX_MODE_CHANNEL { 2 } else { 5 }].fill(1);
    let blend = factors(&job, ty, blend)?;
    job.launch(
        &unit(&KERNELS, ty),
        kernel,
        kept.iter().product(),
        64,
        &[&algorithm, &kept, &blend, &tensors],
    )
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
    softmax(start(call, handle)?, "softmax", algorithm, mode, [alpha, beta], [x, x.alike(y_is, y)?])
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
    let tensors = [y, y.alike(dy_is, dy)?, y.alike(dx_is, dx)?];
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
fn layer(mode: u32, x: Tensor, scales: Tensor, epsilon: f64) -> Result<(Tensor, [u64; 4])> {
    require(
        scales.ty == x.ty.wide() && parameter_size(mode, &x.size)? == scales.size && epsilon >= 0.0,
    )?;
    Ok((scales, Scalar::real(epsilon).words(scales.ty)))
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
    let (blend, tensors) = (factors(&job, x.ty, [alpha, beta])?, [x, x.alike(y_is, y)?, scales]);
    job.each(
        &unit(&KERNELS, x.ty),
        "normalize_known",
        x.volume(),
        &[&blend, &epsilon, &tensors, &arrays],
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
    let (blend, tensors) = (factors(&job, x.ty, [alpha, beta])?, [x, x.alike(y_is, y)?, scales]);
    let running = [weight, 1.0 - weight].map(|it| Scalar::real(it).words(scales.ty));
    let arrays = [biases, running_means, running_variances, means, inverses];
    job.launch(
        &unit(&KERNELS, x.ty),
        "normalize",
        scales.volume(),
        64,
        &[&blend, &epsilon, &running, &tensors, &arrays],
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
    let blends = [
        factors(&job, x.ty, [alpha, beta])?,
        factors(&job, x.ty, [parameter_alpha, parameter_beta])?,
    ];
    let tensors = [x, x.alike(dy_is, dy)?, x.alike(dx_is, dx)?, scales];
    let arrays = [scale_slopes, bias_slopes, means, inverses];
    job.launch(
        &unit(&KERNELS, x.ty),
        "normalize_backward",
        scales.volume(),
        64,
        &[&blends, &epsilon, &tensors, &arrays],
    )
}
