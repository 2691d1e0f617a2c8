//! General matrix products, in all their forms.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::memory::Residence;
use anywarp_runtime::unsupported;

use super::{Integers, operand, start, stored};
use crate::algebra::{Batch, Product};
use crate::support::{Call, Job, Type};

/// The types of a product's factors, result and scalars.
#[derive(Clone, Copy)]
pub(super) struct Types {
    pub input: Type,
    pub output: Type,
    pub scale: Type,
}

impl Types {
    fn all(ty: Type) -> Self {
        Self { input: ty, output: ty, scale: ty }
    }

    /// Those of an `Ex` function, if cuBLAS has that combination.
    pub fn of([a, b, c]: [u32; 3], compute: u32) -> Result<Self> {
        use Type::*;
        let (input, output) = (Type::of(a)?, Type::of(c)?);
        // Clients that declare these functions themselves still give a data type, as before CUDA 11.
        let compute = match compute {
            CUDA_R_16F => CUBLAS_COMPUTE_16F,
            CUDA_R_32I => CUBLAS_COMPUTE_32I,
            CUDA_R_32F | CUDA_C_32F => CUBLAS_COMPUTE_32F,
            CUDA_R_64F | CUDA_C_64F => CUBLAS_COMPUTE_64F,
            _ => compute,
        };
        let scale = match (compute, input, output) {
            _ if a != b => None,
            (CUBLAS_COMPUTE_16F | CUBLAS_COMPUTE_16F_PEDANTIC, F16, F16) => Some(F16),
            (CUBLAS_COMPUTE_32I | CUBLAS_COMPUTE_32I_PEDANTIC, I8, I32) => Some(I32),
            (CUBLAS_COMPUTE_64F | CUBLAS_COMPUTE_64F_PEDANTIC, F64 | C64, _) if a == c => {
                Some(input)
            }
            (
                CUBLAS_COMPUTE_32F
                | CUBLAS_COMPUTE_32F_PEDANTIC
                | CUBLAS_COMPUTE_32F_FAST_16F..=CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
                ..,
            ) => match (input, output) {
                (F16, F16) | (BF16, BF16) | (I8 | F16 | BF16 | F32, F32) => Some(F32),
                (C32, C32) => Some(C32),
                _ => None,
            },
            _ => None,
        };
        let refusal = || {
            unsupported(format_args!(
                "a product of {input:?} into {output:?} with compute type {compute}"
            ))
        };
        Ok(Self { input, output, scale: scale.ok_or_else(refusal)? })
    }
}

/// Each matrix is an address, a leading dimension and its place in a batch.
fn product(
    job: &Job,
    types: Types,
    [ta, tb]: [u32; 2],
    [m, n, k]: [i64; 3],
    [alpha, beta]: [u64; 2],
    [a, b, c]: [(u64, i64, Batch); 3],
    count: i64,
) -> Result<Product> {
    let a = operand(types.input, a.0, a.1, ta, [m, k])?.batched(a.2);
    let b = operand(types.input, b.0, b.1, tb, [k, n])?.batched(b.2);
    let c = stored(types.output, c.0, c.1, [m, n])?.batched(c.2);
    let (alpha, beta) = (job.scalar(types.scale, alpha)?, job.scalar(types.scale, beta)?);
    require(count >= 0)?;
    Ok(Product { count, ..Product::new([m, n, k], alpha, [a, b], beta, c) })
}

fn gemm(
    call: Call,
    handle: u64,
    types: Types,
    operations: [u32; 2],
    size: [i64; 3],
    scalars: [u64; 2],
    matrices: [(u64, i64, Batch); 3],
    count: i64,
) -> Result {
    let job = start(call, handle)?;
    product(&job, types, operations, size, scalars, matrices, count)?.run(&job)
}

fn strided(matrices: [(u64, i64, i64); 3]) -> [(u64, i64, Batch); 3] {
    matrices.map(|(base, leading, step)| (base, leading, Batch::Strided(step)))
}

fn tables(matrices: [(u64, i64); 3]) -> [(u64, i64, Batch); 3] {
    matrices.map(|(base, leading)| (base, leading, Batch::Table))
}

pub fn cublasXgemm(
    call: Call,
    ty: Type,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
    beta: u64,
    c: u64,
    ldc: i64,
) -> Result {
    let matrices = strided([(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
    gemm(call, handle, Types::all(ty), [ta, tb], [m, n, k], [alpha, beta], matrices, 1)
}

pub fn cublasXgemmStridedBatched(
    call: Call,
    ty: Type,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    a_step: i64,
    b: u64,
    ldb: i64,
    b_step: i64,
    beta: u64,
    c: u64,
    ldc: i64,
    c_step: i64,
    count: i64,
) -> Result {
    let matrices = strided([(a, lda, a_step), (b, ldb, b_step), (c, ldc, c_step)]);
    gemm(call, handle, Types::all(ty), [ta, tb], [m, n, k], [alpha, beta], matrices, count)
}

pub fn cublasXgemmBatched(
    call: Call,
    ty: Type,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    lda: i64,
    b: u64,
    ldb: i64,
    beta: u64,
    c: u64,
    ldc: i64,
    count: i64,
) -> Result {
    let matrices = tables([(a, lda), (b, ldb), (c, ldc)]);
    gemm(call, handle, Types::all(ty), [ta, tb], [m, n, k], [alpha, beta], matrices, count)
}

pub use {
    cublasXgemm as cublasXgemm3m, cublasXgemmBatched as cublasXgemm3mBatched,
    cublasXgemmStridedBatched as cublasXgemm3mStridedBatched,
};

pub fn cublasGemmEx(
    call: Call,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    a_type: u32,
    lda: i64,
    b: u64,
    b_type: u32,
    ldb: i64,
    beta: u64,
    c: u64,
    c_type: u32,
    ldc: i64,
    compute: u32,
    _algorithm: u32,
) -> Result {
    let types = Types::of([a_type, b_type, c_type], compute)?;
    let matrices = strided([(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
    gemm(call, handle, types, [ta, tb], [m, n, k], [alpha, beta], matrices, 1)
}

pub fn cublasXgemmEx(
    call: Call,
    ty: Type,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    a_type: u32,
    lda: i64,
    b: u64,
    b_type: u32,
    ldb: i64,
    beta: u64,
    c: u64,
    c_type: u32,
    ldc: i64,
) -> Result {
    let types = Types::of([a_type, b_type, c_type], CUBLAS_COMPUTE_32F)?;
    require(types.scale == ty)?;
    let matrices = strided([(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
    gemm(call, handle, types, [ta, tb], [m, n, k], [alpha, beta], matrices, 1)
}

pub fn cublasGemmStridedBatchedEx(
    call: Call,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    a_type: u32,
    lda: i64,
    a_step: i64,
    b: u64,
    b_type: u32,
    ldb: i64,
    b_step: i64,
    beta: u64,
    c: u64,
    c_type: u32,
    ldc: i64,
    c_step: i64,
    count: i64,
    compute: u32,
    _algorithm: u32,
) -> Result {
    let types = Types::of([a_type, b_type, c_type], compute)?;
    let matrices = strided([(a, lda, a_step), (b, ldb, b_step), (c, ldc, c_step)]);
    gemm(call, handle, types, [ta, tb], [m, n, k], [alpha, beta], matrices, count)
}

pub fn cublasGemmBatchedEx(
    call: Call,
    handle: u64,
    ta: u32,
    tb: u32,
    m: i64,
    n: i64,
    k: i64,
    alpha: u64,
    a: u64,
    a_type: u32,
    lda: i64,
    b: u64,
    b_type: u32,
    ldb: i64,
    beta: u64,
    c: u64,
    c_type: u32,
    ldc: i64,
    count: i64,
    compute: u32,
    _algorithm: u32,
) -> Result {
    let types = Types::of([a_type, b_type, c_type], compute)?;
    let matrices = tables([(a, lda), (b, ldb), (c, ldc)]);
    gemm(call, handle, types, [ta, tb], [m, n, k], [alpha, beta], matrices, count)
}

/// Batches of different shapes. All are checked before any is queued. Programs pass the
/// arrays of pointers in host memory too.
fn grouped(
    call: Call,
    handle: u64,
    types: Types,
    operations: [Ptr<u32>; 2],
    [m, n, k]: [Integers; 3],
    scalars: [u64; 2],
    [a, b, c]: [(u64, Integers); 3],
    groups: i64,
    counts: Integers,
) -> Result {
    let job = start(call, handle)?;
    require(groups >= 0 && !scalars.contains(&0))?;
    let is_on_host = |table: u64| {
        job.stream.context.runtime.residence(table..table.saturating_add(8))
            == Ok(Residence::Pageable)
    };
    let are_tables_on_host = groups > 0 && [a.0, b.0, c.0].into_iter().all(is_on_host);
    let (mut products, mut done) = (Vec::new(), 0_u64);
    for at in 0..groups as usize {
        let operations = [operations[0].element(at).read()?, operations[1].element(at).read()?];
        let table =
            |(base, leading): (u64, Integers)| leading.get(at).map(|it| (base + 8 * done, it));
        let (matrices, count) = (tables([table(a)?, table(b)?, table(c)?]), counts.get(at)?);
        let scalars = scalars.map(|base| base + at as u64 * types.scale.bytes());
        let size = [m.get(at)?, n.get(at)?, k.get(at)?];
        let whole = product(&job, types, operations, size, scalars, matrices, count)?;
        if are_tables_on_host {
            for index in 0..count as usize {
                let member = |(table, leading, _): (u64, i64, Batch)| {
                    call.pointer(table).element(index).read().map(|base| (base, leading, 0))
                };
                let own =
                    strided([member(matrices[0])?, member(matrices[1])?, member(matrices[2])?]);
                products.push(product(&job, types, operations, size, scalars, own, 1)?);
            }
        } else {
            products.push(whole);
        }
        done += count as u64;
    }
    products.into_iter().try_for_each(|product| product.run(&job))
}

pub fn cublasXgemmGroupedBatched(
    call: Call,
    ty: Type,
    handle: u64,
    ta: Ptr<u32>,
    tb: Ptr<u32>,
    m: Integers,
    n: Integers,
    k: Integers,
    alpha: u64,
    a: u64,
    lda: Integers,
    b: u64,
    ldb: Integers,
    beta: u64,
    c: u64,
    ldc: Integers,
    groups: i64,
    counts: Integers,
) -> Result {
    let matrices = [(a, lda), (b, ldb), (c, ldc)];
    grouped(
        call,
        handle,
        Types::all(ty),
        [ta, tb],
        [m, n, k],
        [alpha, beta],
        matrices,
        groups,
        counts,
    )
}

pub fn cublasGemmGroupedBatchedEx(
    call: Call,
    handle: u64,
    ta: Ptr<u32>,
    tb: Ptr<u32>,
    m: Integers,
    n: Integers,
    k: Integers,
    alpha: u64,
    a: u64,
    a_type: u32,
    lda: Integers,
    b: u64,
    b_type: u32,
    ldb: Integers,
    beta: u64,
    c: u64,
    c_type: u32,
    ldc: Integers,
    groups: i64,
    counts: Integers,
    compute: u32,
) -> Result {
    let types = Types::of([a_type, b_type, c_type], compute)?;
    let matrices = [(a, lda), (b, ldb), (c, ldc)];
    grouped(call, handle, types, [ta, tb], [m, n, k], [alpha, beta], matrices, groups, counts)
}
