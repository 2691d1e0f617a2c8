//! Activations, arithmetic on tensors, and reductions.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::tensor::{Tensor, merged, tensor};
use super::{Factors, TENSOR_TEXT, descriptors, each_slice, number, start, unit};
use crate::support::{Call, Handles, Job, Source};

static KERNELS: Source =
    Source { name: "pointwise.cu", texts: &[TENSOR_TEXT, include_str!("pointwise.cu")] };

#[derive(Clone, Copy, Default)]
pub(super) struct Function {
    mode: u32,
    keeps_nan: u32,
    coefficient: f64,
    swish_beta: Option<f64>,
    /// What is only given back: the type of the arithmetic, and two about the indices of reductions.
    unused: [u32; 3],
}

static ACTIVATIONS: Handles<Function> = Handles::new(*b"na");
static OPERATIONS: Handles<Function> = Handles::new(*b"no");
static REDUCTIONS: Handles<Function> = Handles::new(*b"nr");

descriptors! {
    ACTIVATIONS: fn cudnnCreateActivationDescriptor, fn cudnnDestroyActivationDescriptor;
    OPERATIONS: fn cudnnCreateOpTensorDescriptor, fn cudnnDestroyOpTensorDescriptor;
    REDUCTIONS: fn cudnnCreateReduceTensorDescriptor, fn cudnnDestroyReduceTensorDescriptor;
}

pub fn cudnnSetActivationDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    keeps_nan: u32,
    coefficient: f64,
) -> Result {
    require(mode <= CUDNN_ACTIVATION_SWISH && keeps_nan <= 1)?;
    ACTIVATIONS.set(handle, |it| *it = Function { mode, keeps_nan, coefficient, ..*it })
}

pub fn cudnnGetActivationDescriptor(
    _: Call,
    handle: u64,
    mode: Ptr<u32>,
    keeps_nan: Ptr<u32>,
    coefficient: Ptr<f64>,
) -> Result {
    let it = ACTIVATIONS.get(handle)?;
    mode.write(it.mode).and(keeps_nan.write(it.keeps_nan)).and(coefficient.write(it.coefficient))
}

pub fn cudnnSetActivationDescriptorSwishBeta(_: Call, handle: u64, beta: f64) -> Result {
    ACTIVATIONS.set(handle, |it| it.swish_beta = Some(beta))
}

pub fn cudnnGetActivationDescriptorSwishBeta(_: Call, handle: u64, out: Ptr<f64>) -> Result {
    out.write(ACTIVATIONS.get(handle)?.swish_beta.unwrap_or(1.0))
}

pub fn cudnnSetOpTensorDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    compute: u32,
    keeps_nan: u32,
) -> Result {
    require(mode <= CUDNN_OP_TENSOR_NOT && keeps_nan <= 1)?;
    OPERATIONS.replace(
        handle,
        Function { mode, keeps_nan, unused: [compute, 0, 0], ..Function::default() },
    )
}

pub fn cudnnGetOpTensorDescriptor(
    _: Call,
    handle: u64,
    mode: Ptr<u32>,
    compute: Ptr<u32>,
    keeps_nan: Ptr<u32>,
) -> Result {
    let it = OPERATIONS.get(handle)?;
    mode.write(it.mode).and(compute.write(it.unused[0])).and(keeps_nan.write(it.keeps_nan))
}

pub fn cudnnSetReduceTensorDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    compute: u32,
    keeps_nan: u32,
    indices: u32,
    index_type: u32,
) -> Result {
    require(mode <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS && keeps_nan <= 1)?;
    let has_indices = (CUDNN_REDUCE_TENSOR_MIN..=CUDNN_REDUCE_TENSOR_AMAX).contains(&mode);
    if has_indices && indices != CUDNN_REDUCE_TENSOR_NO_INDICES {
        return Err(unsupported("CUDNN_REDUCE_TENSOR_FLATTENED_INDICES"));
    }
    let unused = [compute, indices, index_type];
    REDUCTIONS.replace(handle, Function { mode, keeps_nan, unused, ..Function::default() })
}

pub fn cudnnGetReduceTensorDescriptor(
    _: Call,
    handle: u64,
    mode: Ptr<u32>,
    compute: Ptr<u32>,
    keeps_nan: Ptr<u32>,
    indices: Ptr<u32>,
    index_type: Ptr<u32>,
) -> Result {
    let it = REDUCTIONS.get(handle)?;
    let mut unused = [compute, indices, index_type].into_iter().zip(it.unused);
    unused.try_for_each(|(out, value)| out.write(value))?;
    mode.write(it.mode).and(keeps_nan.write(it.keeps_nan))
}

/// An activation, whose coefficient is the one that its mode uses.
pub(super) fn activation(handle: u64) -> Result<Function> {
    let it = ACTIVATIONS.get(handle)?;
    let is_swish = it.mode == CUDNN_ACTIVATION_SWISH;
    Ok(Function {
        coefficient: if is_swish { it.swish_beta.unwrap_or(1.0) } else { it.coefficient },
        ..it
    })
}

pub(super) fn activate(
    job: &Job,
    function: Function,
    mix: Factors<2>,
    x: Tensor,
    y: Tensor,
) -> Result {
    let coefficient = Factors::new(y.ty, [function.coefficient]);
    let mode = [function.mode, function.keeps_nan];
    job.each(
        &unit(&KERNELS, y.ty),
        "activate",
        y.volume(),
        &[&mode, &coefficient, &mix, &merged([y, x])],
    )
}

/// `c = alpha a + beta c`. An `a` with no address is all ones.
pub(super) fn add(job: &Job, mix: [f64; 2], a: Tensor, c: Tensor) -> Result {
    let mix = Factors::new(c.ty, mix);
    job.each(&unit(&KERNELS, c.ty), "add", c.volume(), &[&mix, &merged([c, a])])
}

pub fn cudnnActivationForward(
    call: Call,
    handle: u64,
    function: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let (job, x) = (start(call, handle)?, tensor(x_is, x)?);
    activate(
        &job,
        activation(function)?,
        Factors::read(&job, x.ty, [alpha, beta])?,
        x,
        x.alike(y_is, y)?,
    )
}

pub fn cudnnActivationBackward(
    call: Call,
    handle: u64,
    function: u64,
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
    let (job, x, function) = (start(call, handle)?, tensor(x_is, x)?, activation(function)?);
    let tensors = merged([x, x.alike(y_is, y)?, x.alike(dy_is, dy)?, x.alike(dx_is, dx)?]);
    let (coefficient, mix) =
        (Factors::new(x.ty, [function.coefficient]), Factors::read(&job, x.ty, [alpha, beta])?);
    job.each(
        &unit(&KERNELS, x.ty),
        "activate_backward",
        x.volume(),
        &[&function.mode, &coefficient, &mix, &tensors],
    )
}

pub fn cudnnAddTensor(
    call: Call,
    handle: u64,
    alpha: u64,
    a_is: u64,
    a: u64,
    beta: u64,
    c_is: u64,
    c: u64,
) -> Result {
    let (job, c) = (start(call, handle)?, tensor(c_is, c)?);
    add(&job, Factors::read(&job, c.ty, [alpha, beta])?.values, c.repeating(a_is, a)?, c)
}

pub fn cudnnTransformTensor(
    call: Call,
    handle: u64,
    alpha: u64,
    x_is: u64,
    x: u64,
    beta: u64,
    y_is: u64,
    y: u64,
) -> Result {
    let (job, x, y) = (start(call, handle)?, tensor(x_is, x)?, tensor(y_is, y)?);
    require(x.size == y.size)?;
    if x.ty != y.ty {
        return Err(unsupported("a transform between tensors of different types"));
    }
    add(&job, Factors::read(&job, y.ty, [alpha, beta])?.values, x, y)
}

pub fn cudnnSetTensor(call: Call, handle: u64, y_is: u64, y: u64, value: u64) -> Result {
    let (job, y) = (start(call, handle)?, tensor(y_is, y)?);
    add(&job, [number(call, y.ty, value)?, 0.0], Tensor { base: 0, ..y }, y)
}

pub fn cudnnScaleTensor(call: Call, handle: u64, y_is: u64, y: u64, alpha: u64) -> Result {
    let (job, y) = (start(call, handle)?, tensor(y_is, y)?);
    add(&job, [number(call, y.ty.wide(), alpha)?, 0.0], y, y)
}

pub fn cudnnOpTensor(
    call: Call,
    handle: u64,
    function: u64,
    first: u64,
    a_is: u64,
    a: u64,
    second: u64,
    b_is: u64,
    b: u64,
    beta: u64,
    c_is: u64,
    c: u64,
) -> Result {
    let (job, c, function) = (start(call, handle)?, tensor(c_is, c)?, OPERATIONS.get(function)?);
    let tensors = merged([c, c.repeating(a_is, a)?, c.repeating(b_is, b)?]);
    let mix = Factors::new(c.ty, [1.0, number(call, c.ty.wide(), beta)?]);
    let (mode, factors) =
        ([function.mode, function.keeps_nan], Factors::read(&job, c.ty, [first, second])?);
    job.each(&unit(&KERNELS, c.ty), "operate", c.volume(), &[&mode, &factors, &mix, &tensors])
}

fn reduce(job: Job, function: Function, mix: [u64; 2], a: Tensor, c: Tensor) -> Result {
    let (mode, mix) = ([function.mode, function.keeps_nan], Factors::read(&job, a.ty, mix)?);
    each_slice(&job, &KERNELS, "reduce", (a, c.volume()), &[&mode, &mix, &merged([a, c])])
}

pub fn cudnnReduceTensor(
    call: Call,
    handle: u64,
    function: u64,
    _indices: u64,
    _index_bytes: u64,
    _workspace: u64,
    _bytes: u64,
    alpha: u64,
    a_is: u64,
    a: u64,
    beta: u64,
    c_is: u64,
    c: u64,
) -> Result {
    let a = tensor(a_is, a)?;
    reduce(start(call, handle)?, REDUCTIONS.get(function)?, [alpha, beta], a, a.repeating(c_is, c)?)
}

pub fn cudnnGetReductionWorkspaceSize(
    _: Call,
    _handle: u64,
    function: u64,
    _a: u64,
    _c: u64,
    bytes: Ptr<u64>,
) -> Result {
    REDUCTIONS.get(function).and_then(|_| bytes.write(0))
}
pub use cudnnGetReductionWorkspaceSize as cudnnGetReductionIndicesSize;

pub fn cudnnConvolutionBackwardBias(
    call: Call,
    handle: u64,
    alpha: u64,
    dy_is: u64,
    dy: u64,
    beta: u64,
    db_is: u64,
    db: u64,
) -> Result {
    let dy = tensor(dy_is, dy)?;
    let db = dy.repeating(db_is, db)?;
    require(db.size == [1, dy.size[1], 1, 1, 1])?;
    reduce(start(call, handle)?, Function::default(), [alpha, beta], dy, db)
}
