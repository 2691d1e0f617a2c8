//! Activations, arithmetic on tensors, and reductions.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::tensor::{Tensor, tensor};
use super::{TENSOR_TEXT, descriptors, factors, start, unit};
use crate::support::{Call, Handles, Job, Scalar, Source};

static KERNELS: Source =
    Source { name: "pointwise.cu", texts: &[TENSOR_TEXT, include_str!("pointwise.cu")] };

#[derive(Clone, Copy, Default)]
pub(super) struct Function {
    mode: u32,
    keeps_nan: u32,
    coefficient: f64,
    swish_beta: Option<f64>,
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

pub fn cudnnSetOpTensorDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    _compute: u32,
    keeps_nan: u32,
) -> Result {
    require(mode <= CUDNN_OP_TENSOR_NOT && keeps_nan <= 1)?;
    OPERATIONS.replace(handle, Function { mode, keeps_nan, ..Function::default() })
}

pub fn cudnnSetReduceTensorDescriptor(
    _: Call,
    handle: u64,
    mode: u32,
    _compute: u32,
    keeps_nan: u32,
    indices: u32,
    _index_type: u32,
) -> Result {
    require(mode <= CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS && keeps_nan <= 1)?;
    let has_indices = (CUDNN_REDUCE_TENSOR_MIN..=CUDNN_REDUCE_TENSOR_AMAX).contains(&mode);
    if has_indices && indices != CUDNN_REDUCE_TENSOR_NO_INDICES {
        return Err(unsupported("CUDNN_REDUCE_TENSOR_FLATTENED_INDICES"));
    }
    REDUCTIONS.replace(handle, Function { mode, keeps_nan, ..Function::default() })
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
    blend: [[u64; 4]; 2],
    x: Tensor,
    y: Tensor,
) -> Result {
    let coefficient = Scalar::real(function.coefficient).words(y.ty.wide());
    let mode = [function.mode, function.keeps_nan];
    job.each(&unit(&KERNELS, y.ty), "activate", y.volume(), &[&mode, &coefficient, &blend, &x, &y])
}

/// `c = alpha a + beta c`. An `a` with no address is all ones.
pub(super) fn add(job: &Job, blend: [Scalar; 2], a: Tensor, c: Tensor) -> Result {
    let blend = blend.map(|it| it.words(c.ty.wide()));
    job.each(&unit(&KERNELS, c.ty), "add", c.volume(), &[&blend, &a, &c])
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
    activate(&job, activation(function)?, factors(&job, x.ty, [alpha, beta])?, x, x.alike(y_is, y)?)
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
    let tensors = [x, x.alike(y_is, y)?, x.alike(dy_is, dy)?, x.alike(dx_is, dx)?];
    let (coefficient, blend) = (
        Scalar::real(function.coefficient).words(x.ty.wide()),
        factors(&job, x.ty, [alpha, beta])?,
    );
    job.each(
        &unit(&KERNELS, x.ty),
        "activate_backward",
        x.volume(),
        &[&function.mode, &coefficient, &blend, &tensors],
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
    add(
        &job,
        [job.scalar(c.ty.wide(), alpha)?, job.scalar(c.ty.wide(), beta)?],
        c.repeating(a_is, a)?,
        c,
    )
}
pub use cudnnAddTensor as cudnnTransformTensor;

pub fn cudnnSetTensor(call: Call, handle: u64, y_is: u64, y: u64, value: u64) -> Result {
    let (job, y) = (start(call, handle)?, tensor(y_is, y)?);
    add(&job, [job.scalar(y.ty, value)?, Scalar::ZERO], Tensor { base: 0, ..y }, y)
}

pub fn cudnnScaleTensor(call: Call, handle: u64, y_is: u64, y: u64, alpha: u64) -> Result {
    let (job, y) = (start(call, handle)?, tensor(y_is, y)?);
    add(&job, [job.scalar(y.ty.wide(), alpha)?, Scalar::ZERO], y, y)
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
    let tensors = [c.repeating(a_is, a)?, c.repeating(b_is, b)?, c];
    let blend = [Scalar::ONE, job.scalar(c.ty.wide(), beta)?].map(|it| it.words(c.ty.wide()));
    let (mode, factors) =
        ([function.mode, function.keeps_nan], factors(&job, c.ty, [first, second])?);
    job.each(&unit(&KERNELS, c.ty), "operate", c.volume(), &[&mode, &factors, &blend, &tensors])
}

fn reduce(job: Job, function: Function, blend: [u64; 2], a: Tensor, c: Tensor) -> Result {
    let (mode, blend) = ([function.mode, function.keeps_nan], factors(&job, a.ty, blend)?);
    job.launch(&unit(&KERNELS, a.ty), "reduce", c.volume(), 64, &[&mode, &blend, &a, &c])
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
