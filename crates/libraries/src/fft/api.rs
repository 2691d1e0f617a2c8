//! cuFFT's functions. Each call brings its own scratch memory, so every work area is empty.
#![allow(missing_docs)]

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::plan::Plan;
use crate::support::{BAD_SIZE, BAD_USE, Call, Handles, Session, property};

static PLANS: Handles<(Session, Option<Arc<Plan>>)> = Handles::new([0, 0]);

/// An array's extents, stride and distance.
type Layout<I> = (Ptr<I>, i64, i64);

fn many<I: Copy + Into<i64>>(
    rank: i64,
    n: Ptr<I>,
    layouts: [Layout<I>; 2],
    kind: u32,
    batch: i64,
) -> Result<Plan> {
    require((1..=3).contains(&rank)).or(Err(BAD_SIZE))?;
    let read =
        |array: Ptr<I>| array.read_all(rank as u64).map(|it| it.into_iter().map(I::into).collect());
    let embeddings =
        match layouts.map(|(extents, stride, distance)| (read(extents), stride, distance)) {
            [(Ok(a), s, d), (Ok(b), t, e)] => Some([(a, s, d), (b, t, e)]),
            _ => None,
        };
    let extents: Vec<i64> = read(n)?;
    Plan::new(kind, &extents, batch, embeddings)
}

fn create(call: Call, out: Ptr<i32>, plan: Option<Plan>) -> Result {
    let handle = PLANS.insert((Session::new(call)?, plan.map(Arc::new)));
    out.write(i32::try_from(handle).or(Err(Error::MemoryAllocation))?)
}

fn make(handle: i32, plan: Plan, bytes: Ptr<u64>) -> Result {
    PLANS.update(handle as u64, |(_, slot)| {
        require(slot.is_none()).or(Err(BAD_USE))?;
        *slot = Some(Arc::new(plan));
        bytes.write_if_wanted(0);
        Ok(())
    })
}

/// Defines the four functions that take one description of a plan.
macro_rules! planners {
    ($(fn $plan:ident, fn $make:ident, fn $size:ident, fn $estimate:ident
        ($($name:ident: $ty:ty),* $(,)?) $body:block)*) => {$(
        pub fn $plan(call: Call, out: Ptr<i32>, $($name: $ty),*) -> Result {
            create(call, out, Some($body?))
        }

        pub fn $make(_: Call, handle: i32, $($name: $ty,)* bytes: Ptr<u64>) -> Result {
            make(handle, $body?, bytes)
        }

        pub fn $size(call: Call, handle: i32, $($name: $ty,)* bytes: Ptr<u64>) -> Result {
            PLANS.get(handle as u64)?;
            $estimate(call, $($name,)* bytes)
        }

        pub fn $estimate(_: Call, $($name: $ty,)* bytes: Ptr<u64>) -> Result {
            $body.and_then(|_| bytes.write(0))
        }
    )*};
}

planners! {
    fn cufftPlan1d, fn cufftMakePlan1d, fn cufftGetSize1d, fn cufftEstimate1d(
        x: i64, kind: u32, batch: i64,
    ) { Plan::new(kind, &[x], batch, None) }

    fn cufftPlan2d, fn cufftMakePlan2d, fn cufftGetSize2d, fn cufftEstimate2d(
        x: i64, y: i64, kind: u32,
    ) { Plan::new(kind, &[x, y], 1, None) }

    fn cufftPlan3d, fn cufftMakePlan3d, fn cufftGetSize3d, fn cufftEstimate3d(
        x: i64, y: i64, z: i64, kind: u32,
    ) { Plan::new(kind, &[x, y, z], 1, None) }

    fn cufftPlanMany, fn cufftMakePlanMany, fn cufftGetSizeMany, fn cufftEstimateMany(
        rank: i64, n: Ptr<i32>, input: Ptr<i32>, istride: i64, idist: i64,
        output: Ptr<i32>, ostride: i64, odist: i64, kind: u32, batch: i64,
    ) { many(rank, n, [(input, istride, idist), (output, ostride, odist)], kind, batch) }
}

pub fn cufftMakePlanMany64(
    _: Call,
    handle: i32,
    rank: i64,
    n: Ptr<i64>,
    input: Ptr<i64>,
    istride: i64,
    idist: i64,
    output: Ptr<i64>,
    ostride: i64,
    odist: i64,
    kind: u32,
    batch: i64,
    bytes: Ptr<u64>,
) -> Result {
    make(
        handle,
        many(rank, n, [(input, istride, idist), (output, ostride, odist)], kind, batch)?,
        bytes,
    )
}

pub fn cufftGetSizeMany64(
    call: Call,
    handle: i32,
    rank: i64,
    n: Ptr<i64>,
    input: Ptr<i64>,
    istride: i64,
    idist: i64,
    output: Ptr<i64>,
    ostride: i64,
    odist: i64,
    kind: u32,
    batch: i64,
    bytes: Ptr<u64>,
) -> Result {
    many(rank, n, [(input, istride, idist), (output, ostride, odist)], kind, batch)?;
    cufftGetSize(call, handle, bytes)
}

pub fn cufftXtMakePlanMany(
    _: Call,
    handle: i32,
    rank: i64,
    n: Ptr<i64>,
    input: Ptr<i64>,
    istride: i64,
    idist: i64,
    input_type: u32,
    output: Ptr<i64>,
    ostride: i64,
    odist: i64,
    output_type: u32,
    batch: i64,
    bytes: Ptr<u64>,
    _execution: u32,
) -> Result {
    let kind = match (input_type, output_type) {
        (CUDA_C_32F, CUDA_C_32F) => CUFFT_C2C,
        (CUDA_R_32F, CUDA_C_32F) => CUFFT_R2C,
        (CUDA_C_32F, CUDA_R_32F) => CUFFT_C2R,
        (CUDA_C_64F, CUDA_C_64F) => CUFFT_Z2Z,
        (CUDA_R_64F, CUDA_C_64F) => CUFFT_D2Z,
        (CUDA_C_64F, CUDA_R_64F) => CUFFT_Z2D,
        _ => return Err(unsupported("a Fourier transform of these types")),
    };
    make(
        handle,
        many(rank, n, [(input, istride, idist), (output, ostride, odist)], kind, batch)?,
        bytes,
    )
}

pub fn cufftCreate(call: Call, out: Ptr<i32>) -> Result {
    create(call, out, None)
}

pub fn cufftDestroy(_: Call, handle: i32) -> Result {
    PLANS.destroy(handle as u64)
}

pub fn cufftGetSize(_: Call, handle: i32, bytes: Ptr<u64>) -> Result {
    PLANS.get(handle as u64).and_then(|_| bytes.write(0))
}

pub fn cufftSetWorkArea(_: Call, handle: i32, _area: u64) -> Result {
    PLANS.get(handle as u64).map(drop)
}

pub fn cufftXtSetWorkArea(call: Call, handle: i32, areas: Ptr<u64>) -> Result {
    cufftSetWorkArea(call, handle, areas.read()?)
}

pub fn cufftSetAutoAllocation(_: Call, handle: i32, _is_automatic: i32) -> Result {
    PLANS.get(handle as u64).map(drop)
}

pub fn cufftSetStream(_: Call, handle: i32, stream: u64) -> Result {
    PLANS.set(handle as u64, |it| it.0.stream = stream)
}

pub fn cufftGetVersion(_: Call, out: Ptr<i32>) -> Result {
    out.write(12000)
}

pub fn cufftGetProperty(_: Call, part: u32, out: Ptr<i32>) -> Result {
    property([12, 0, 0], part, out)
}

fn execute(
    call: Call,
    handle: i32,
    kind: Option<u32>,
    input: u64,
    output: u64,
    sign: i64,
) -> Result {
    let (session, plan) = PLANS.get(handle as u64)?;
    let plan = plan.filter(|plan| kind.is_none_or(|kind| kind == plan.kind)).ok_or(BAD_USE)?;
    plan.run(&session.job(call)?, input, output, sign)
}

pub fn cufftXtExec(call: Call, handle: i32, input: u64, output: u64, sign: i64) -> Result {
    execute(call, handle, None, input, output, sign)
}

pub fn cufftExecC2C(call: Call, handle: i32, input: u64, output: u64, sign: i64) -> Result {
    execute(call, handle, Some(CUFFT_C2C), input, output, sign)
}

pub fn cufftExecZ2Z(call: Call, handle: i32, input: u64, output: u64, sign: i64) -> Result {
    execute(call, handle, Some(CUFFT_Z2Z), input, output, sign)
}

pub fn cufftExecR2C(call: Call, handle: i32, input: u64, output: u64) -> Result {
    execute(call, handle, Some(CUFFT_R2C), input, output, -1)
}

pub fn cufftExecD2Z(call: Call, handle: i32, input: u64, output: u64) -> Result {
    execute(call, handle, Some(CUFFT_D2Z), input, output, -1)
}

pub fn cufftExecC2R(call: Call, handle: i32, input: u64, output: u64) -> Result {
    execute(call, handle, Some(CUFFT_C2R), input, output, 1)
}

pub fn cufftExecZ2D(call: Call, handle: i32, input: u64, output: u64) -> Result {
    execute(call, handle, Some(CUFFT_Z2D), input, output, 1)
}
