//! cuBLASLt's product.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use super::gemm::Types;
use super::lt_descriptors::{
    Attributes, DEFAULT_TYPE, LAYOUTS, OPERATIONS, SCALE_POINTERS, check_handle,
};
use super::lt_log::trace;
use crate::algebra::{Batch, Epilogue, Matrix, Product};
use crate::support::{Call, Job, Scalar, Type};

/// The bit of an epilogue that asks for the sums of the result's rows.
const SUMS_RESULT: u32 = CUBLASLT_EPILOGUE_DGELU_BGRAD ^ CUBLASLT_EPILOGUE_DGELU;
const HAS_AUXILIARY: u32 = CUBLASLT_EPILOGUE_GELU_AUX ^ CUBLASLT_EPILOGUE_GELU;
const SUMS: u32 = SUMS_RESULT | CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB;
const EPILOGUES: [u32; 16] = [1, 2, 4, 6, 32, 36, 130, 134, 136, 152, 160, 164, 192, 208, 256, 512];

struct Operand {
    matrix: Matrix,
    size: [i64; 2],
    data_type: u32,
    count: i64,
}

fn operand(layout: u64, base: u64, operation: u32) -> Result<Operand> {
    let layout = LAYOUTS.get(layout).or(Err(Error::InvalidValue))?;
    let get = |name| layout.get(name) as i64;
    let mut size = [CUBLASLT_MATRIX_LAYOUT_ROWS, CUBLASLT_MATRIX_LAYOUT_COLS].map(get);
    let (leading, data_type) =
        (get(CUBLASLT_MATRIX_LAYOUT_LD), get(CUBLASLT_MATRIX_LAYOUT_TYPE) as u32);
    let (strides, line) = match get(CUBLASLT_MATRIX_LAYOUT_ORDER) as u32 {
        _ if get(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET) != 0 => {
            return Err(unsupported("a planar layout"));
        }
        CUBLASLT_ORDER_COL => ([1, leading], size[0]),
        CUBLASLT_ORDER_ROW => ([leading, 1], size[1]),
        _ => return Err(unsupported("a tiled cublasLtOrder_t")),
    };
    require(size[0] >= 0 && size[1] >= 0 && leading >= line)?;
    let batch = match get(CUBLASLT_MATRIX_LAYOUT_BATCH_MODE) {
        0 => Batch::Strided(get(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)),
        _ => Batch::Table,
    };
    let matrix =
        Matrix::strided(Type::of(data_type)?, base, strides).batched(batch).operated(operation)?;
    size.rotate_left(usize::from(operation != CUBLAS_OP_N));
    Ok(Operand {
        matrix,
        size,
        data_type,
        count: (get(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) as i32).into(),
    })
}

/// A checked product, with ones for its scalars, and the type that those have.
fn plan(operation: &Attributes, [a, b, c, d]: [(u64, u64); 4]) -> Result<(Product, Type)> {
    let get = |name| operation.get(name) as u32;
    let a = operand(a.1, a.0, get(CUBLASLT_MATMUL_DESC_TRANSA))?;
    let b = operand(b.1, b.0, get(CUBLASLT_MATMUL_DESC_TRANSB))?;
    let c = operand(if c.1 == 0 { d.1 } else { c.1 }, c.0, get(CUBLASLT_MATMUL_DESC_TRANSC))?;
    let d = operand(d.1, d.0, CUBLAS_OP_N)?;
    let ([m, n], k) = (d.size, a.size[1]);
    require(a.size[0] == m && b.size == [k, n] && c.size == d.size && d.count > 0)?;
    require([&a, &b, &c].iter().all(|it| it.count == d.count))?;
    let types =
        Types::of([a.data_type, b.data_type, d.data_type], get(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE))?;
    let scale = Type::of(get(CUBLASLT_MATMUL_DESC_SCALE_TYPE))?;
    if c.data_type != d.data_type || scale != types.scale && scale != types.scale.real() {
        return Err(unsupported("this combination of types"));
    } else if SCALE_POINTERS.iter().any(|&name| operation.get(name) != 0) {
        return Err(unsupported("scaling a matrix of cublasLtMatmul"));
    } else if get(CUBLASLT_MATMUL_DESC_POINTER_MODE) > CUBLASLT_POINTER_MODE_DEVICE {
        return Err(unsupported("a vector for alpha"));
    } else if get(CUBLASLT_MATMUL_DESC_FILL_MODE) != CUBLAS_FILL_MODE_FULL {
        return Err(unsupported("a fill mode in cublasLtMatmul"));
    }
    let product = Product::new([m, n, k], Scalar::ONE, [a.matrix, b.matrix], Scalar::ONE, c.matrix);
    Ok((
        Product {
            count: d.count,
            d: d.matrix,
            epilogue: epilogue(operation, types.output)?,
            ..product
        },
        scale,
    ))
}

fn epilogue(operation: &Attributes, output: Type) -> Result<Option<Epilogue>> {
    let kind = operation.get(CUBLASLT_MATMUL_DESC_EPILOGUE) as u32;
    require(EPILOGUES.contains(&kind))?;
    if kind == CUBLASLT_EPILOGUE_DEFAULT {
        return Ok(None);
    }
    let type_in = |name| match operation.get(name) as u32 {
        DEFAULT_TYPE => Ok(output),
        other => Type::of(other),
    };
    let bias = type_in(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE)?;
    let is_usual = type_in(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE)? == output;
    if output.is_complex() || output.is_integer() || bias.wide() != output.wide() || !is_usual {
        return Err(unsupported("an epilogue with these types"));
    }
    let matrix = |ty, base, leading, step| {
        let step = Batch::Strided(operation.get(step) as i64);
        Matrix::columns(ty, operation.get(base), leading).batched(step)
    };
    let leading = operation.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD) as i64;
    Ok(Some(Epilogue {
        kind,
        bias: matrix(
            bias,
            CUBLASLT_MATMUL_DESC_BIAS_POINTER,
            0,
            CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE,
        ),
        auxiliary: matrix(
            output,
            CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
            leading,
            CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
        ),
    }))
}

pub fn cublasLtMatmulAlgoGetHeuristic(
    _: Call,
    handle: u64,
    operation: u64,
    a: u64,
    b: u64,
    c: u64,
    d: u64,
    _preference: u64,
    wanted: i32,
    results: Ptr<cublasLtMatmulHeuristicResult_t>,
    found: Ptr<i32>,
) -> Result {
    check_handle(handle)?;
    require(wanted > 0 && !results.is_null())?;
    found.write(0)?;
    plan(&OPERATIONS.get(operation).or(Err(Error::InvalidValue))?, [a, b, c, d].map(|it| (0, it)))?;
    results.write(cublasLtMatmulHeuristicResult_t { wavesCount: 1.0, ..Default::default() })?;
    found.write(1)
}

pub fn cublasLtMatmul(
    call: Call,
    handle: u64,
    operation: u64,
    alpha: u64,
    a: u64,
    a_layout: u64,
    b: u64,
    b_layout: u64,
    beta: u64,
    c: u64,
    c_layout: u64,
    d: u64,
    d_layout: u64,
    _algorithm: u64,
    _workspace: u64,
    _bytes: u64,
    stream: u64,
) -> Result {
    check_handle(handle)?;
    let operation = OPERATIONS.get(operation).or(Err(Error::InvalidValue))?;
    let (product, scale) =
        plan(&operation, [(a, a_layout), (b, b_layout), (c, c_layout), (d, d_layout)])?;
    let has_device_scalars = operation.get(CUBLASLT_MATMUL_DESC_POINTER_MODE) != 0;
    let job = Job::new(call, call.stream(stream)?, has_device_scalars);
    let product =
        Product { alpha: job.scalar(scale, alpha)?, beta: job.scalar(scale, beta)?, ..product };
    let (size, count) = (product.size, product.count);
    trace(format_args!("cublasLtMatmul: m, n, k = {size:?}, batch = {count}"));
    let Some(epilogue @ Epilogue { kind, bias, auxiliary }) = product.epilogue else {
        return product.run(&job);
    };
    let [m, n, k] = product.size;
    require(kind & (CUBLASLT_EPILOGUE_BIAS | SUMS) == 0 || bias.is_present())?;
    require(kind & HAS_AUXILIARY == 0 || auxiliary.is_present() && auxiliary.strides[1] >= m)?;
    let epilogue = Some(Epilogue { kind: kind & !SUMS, ..epilogue }).filter(|it| it.kind != 0);
    Product { epilogue, ..product }.run(&job)?;
    let (summed, size) = match kind & SUMS {
        0 => return Ok(()),
        SUMS_RESULT => (product.d, [m, 1, n]),
        CUBLASLT_EPILOGUE_BGRADA => (product.a, [m, 1, k]),
        _ => (product.b.transposed(), [n, 1, k]),
    };
    let sums =
        Product::new(size, Scalar::ONE, [summed, Matrix::ones(summed.ty)], Scalar::ZERO, bias);
    Product { count: product.count, ..sums }.run(&job)
}
