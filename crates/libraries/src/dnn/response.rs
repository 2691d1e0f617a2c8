//! Local response normalisation across channels.
#![allow(missing_docs)]

use anywarp_abi::*;

use super::tensor::{Tensor, tensor};
use super::{Factors, TENSOR_TEXT, descriptors, start, unit};
use crate::support::{Call, Handles, Job, Source};

static KERNELS: Source =
    Source { name: "response.cu", texts: &[TENSOR_TEXT, include_str!("response.cu")] };
static RESPONSES: Handles<Response> = Handles::new(*b"nl");

#[derive(Clone, Copy)]
struct Response {
    channels: u32,
    alpha: f64,
    beta: f64,
    k: f64,
}

impl Default for Response {
    fn default() -> Self {
        Self { channels: 5, alpha: 1e-4, beta: 0.75, k: 2.0 }
    }
}

descriptors! {
    RESPONSES: fn cudnnCreateLRNDescriptor, fn cudnnDestroyLRNDescriptor;
}

pub fn cudnnSetLRNDescriptor(
    _: Call,
    handle: u64,
    channels: u32,
    alpha: f64,
    beta: f64,
    k: f64,
) -> Result {
    require((1..=16).contains(&channels) && beta >= 0.01 && k >= 1e-5)?;
    RESPONSES.replace(handle, Response { channels, alpha, beta, k })
}

pub fn cudnnGetLRNDescriptor(
    _: Call,
    handle: u64,
    channels: Ptr<u32>,
    alpha: Ptr<f64>,
    beta: Ptr<f64>,
    k: Ptr<f64>,
) -> Result {
    let it = RESPONSES.get(handle)?;
    channels.write_if_wanted(it.channels);
    alpha.write_if_wanted(it.alpha);
    beta.write_if_wanted(it.beta);
    k.write_if_wanted(it.k);
    Ok(())
}

fn run<const N: usize>(
    job: Job,
    kernel: &str,
    (response, mode): (u64, u32),
    mix: [u64; 2],
    x: Tensor,
    others: [Tensor; N],
) -> Result {
    require(mode == CUDNN_LRN_CROSS_CHANNEL_DIM1)?;
    let Response { channels, alpha, beta, k } = RESPONSES.get(response)?;
    let (reach, mix) = ([(channels - 1) / 2, channels / 2], Factors::read(&job, x.ty, mix)?);
    let factors = Factors::new(x.ty, [alpha / f64::from(channels), beta, k]);
    job.each(&unit(&KERNELS, x.ty), kernel, x.volume(), &[&reach, &factors, &x, &mix, &others])
}

pub fn cudnnLRNCrossChannelForward(
    call: Call,
    handle: u64,
    response: u64,
    mode: u32,
    alpha: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let x = tensor(x_is, x)?;
    run(start(call, handle)?, "respond", (response, mode), [alpha, beta], x, [x.alike(y_is, y)?])
}

pub fn cudnnLRNCrossChannelBackward(
    call: Call,
    handle: u64,
    response: u64,
    mode: u32,
    alpha: u64,
    y_is: u64,
    y: u64,
    dy_is: u64,
    dy: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    dx_is: u64,
    dx: u64,
) -> Result {
    let x = tensor(x_is, x)?;
    let others = [x.alike(y_is, y)?, x.alike(dy_is, dy)?, x.alike(dx_is, dx)?];
    run(start(call, handle)?, "respond_backward", (response, mode), [alpha, beta], x, others)
}
