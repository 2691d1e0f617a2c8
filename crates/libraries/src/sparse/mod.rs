//! cuSPARSE's products of a CSR matrix with dense vectors and matrices.
#![allow(missing_docs)]

use anywarp_abi::*;
use anywarp_runtime::unsupported;

use crate::algebra::{MATRIX_TEXT, Matrix, Product};
use crate::support::{Call, Handles, Library, Scalar, Session, Source, Type, property, volume};

static KERNELS: Source = Source { name: "csr.cu", texts: &[MATRIX_TEXT, include_str!("csr.cu")] };

#[derive(Clone, Copy)]
struct Csr {
    size: [i64; 2],
    entries: i64,
    /// The offsets of the rows, the columns and the values.
    arrays: [u64; 3],
    types: [Type; 3],
    /// The number of the first row and column.
    first: u32,
}

/// A matrix and its size. A vector is a matrix with one column.
type Dense = (Matrix, [i64; 2]);

static HANDLES: Handles<Session> = Handles::new(*b"sp");
static SPARSE: Handles<Csr> = Handles::new(*b"ss");
static DENSE: Handles<Dense> = Handles::new(*b"sd");

pub fn cusparseCreate(call: Call, out: Ptr<u64>) -> Result {
    HANDLES.create(out, Session::new(call)?)
}

pub fn cusparseDestroy(_: Call, handle: u64) -> Result {
    HANDLES.destroy(handle)
}

pub fn cusparseSetStream(_: Call, handle: u64, stream: u64) -> Result {
    HANDLES.set(handle, |it| it.stream = stream)
}

pub fn cusparseGetStream(_: Call, handle: u64, out: Ptr<u64>) -> Result {
    out.write(HANDLES.get(handle)?.stream)
}

pub fn cusparseSetPointerMode(_: Call, handle: u64, mode: u32) -> Result {
    require(mode <= CUSPARSE_POINTER_MODE_DEVICE)?;
    HANDLES.set(handle, |it| it.has_device_scalars = mode == CUSPARSE_POINTER_MODE_DEVICE)
}

pub fn cusparseGetPointerMode(_: Call, handle: u64, out: Ptr<u32>) -> Result {
    out.write(HANDLES.get(handle)?.has_device_scalars.into())
}

pub fn cusparseGetVersion(_: Call, _handle: u64, out: Ptr<i32>) -> Result {
    out.write(12600)
}

pub fn cusparseGetProperty(_: Call, part: u32, out: Ptr<i32>) -> Result {
    property([12, 6, 0], part, out)
}

pub fn cusparseGetErrorName(_: Call, status: u32) -> Ptr<u8> {
    Library::status_name("CUSPARSE", status, c"unrecognized error code")
}

pub fn cusparseCreateCsr(
    _: Call,
    out: Ptr<u64>,
    rows: i64,
    columns: i64,
    entries: i64,
    offsets: u64,
    indices: u64,
    values: u64,
    offset_type: u32,
    index_type: u32,
    first: u32,
    ty: u32,
) -> Result {
    let index = |ty| match ty {
        CUSPARSE_INDEX_32I => Ok(Type::I32),
        CUSPARSE_INDEX_64I => Ok(Type::I64),
        _ => Err(Error::InvalidValue),
    };
    require(rows.min(columns).min(entries) >= 0 && first <= CUSPARSE_INDEX_BASE_ONE)?;
    let types = [index(offset_type)?, index(index_type)?, Type::of(ty)?];
    SPARSE.create(
        out,
        Csr { size: [rows, columns], entries, arrays: [offsets, indices, values], types, first },
    )
}

pub fn cusparseCsrSetPointers(
    _: Call,
    matrix: u64,
    offsets: u64,
    indices: u64,
    values: u64,
) -> Result {
    SPARSE.set(matrix, |it| it.arrays = [offsets, indices, values])
}

pub fn cusparseSpMatSetValues(_: Call, matrix: u64, values: u64) -> Result {
    SPARSE.set(matrix, |it| it.arrays[2] = values)
}

pub fn cusparseSpMatGetSize(
    _: Call,
    matrix: u64,
    rows: Ptr<i64>,
    columns: Ptr<i64>,
    entries: Ptr<i64>,
) -> Result {
    let it = SPARSE.get(matrix)?;
    rows.write(it.size[0]).and(columns.write(it.size[1])).and(entries.write(it.entries))
}

pub fn cusparseDestroySpMat(_: Call, matrix: u64) -> Result {
    SPARSE.release(matrix)
}

pub fn cusparseCreateDnVec(call: Call, out: Ptr<u64>, length: i64, values: u64, ty: u32) -> Result {
    cusparseCreateDnMat(call, out, length, 1, length, values, ty, CUSPARSE_ORDER_COL)
}

pub fn cusparseCreateDnMat(
    _: Call,
    out: Ptr<u64>,
    rows: i64,
    columns: i64,
    leading: i64,
    values: u64,
    ty: u32,
    order: u32,
) -> Result {
    let strides = match order {
        CUSPARSE_ORDER_COL if leading >= rows => [1, leading],
        CUSPARSE_ORDER_ROW if leading >= columns => [leading, 1],
        _ => return Err(Error::InvalidValue),
    };
    volume(&[rows, columns])?;
    DENSE.create(out, (Matrix::strided(Type::of(ty)?, values, strides), [rows, columns]))
}

pub fn cusparseDnMatSetValues(_: Call, dense: u64, values: u64) -> Result {
    DENSE.set(dense, |it| it.0.base = values)
}

pub fn cusparseDnMatGetValues(_: Call, dense: u64, out: Ptr<u64>) -> Result {
    out.write(DENSE.get(dense)?.0.base)
}

pub fn cusparseDestroyDnMat(_: Call, dense: u64) -> Result {
    DENSE.release(dense)
}

/// The checked operands of a product.
fn operands(
    [a_op, b_op]: [u32; 2],
    [a, b, c]: [u64; 3],
    compute: u32,
) -> Result<(Csr, Matrix, Dense)> {
    let (a, (b, mut b_size), c) = (SPARSE.get(a)?, DENSE.get(b)?, DENSE.get(c)?);
    let mut a_size = a.size;
    a_size.rotate_left(usize::from(a_op != 0));
    b_size.rotate_left(usize::from(b_op != 0));
    require(a_op <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)?;
    require(a_size[1] == b_size[0] && c.1 == [a_size[0], b_size[1]])?;
    let (wide, output) = (Type::of(compute)?, c.0.ty);
    let is_known = a.types[2] == b.ty && b.ty.wide() == wide && !wide.is_integer();
    if !is_known || output != wide && (output != b.ty || a_op != 0) {
        return Err(unsupported("a sparse product of these types"));
    }
    // The two libraries number their operations alike.
    Ok((a, b.operated(b_op)?, c))
}

pub fn cusparseSpMM(
    call: Call,
    handle: u64,
    a_op: u32,
    b_op: u32,
    alpha: u64,
    a: u64,
    b: u64,
    beta: u64,
    c: u64,
    compute: u32,
    _algorithm: u32,
    _buffer: u64,
) -> Result {
    let job = HANDLES.get(handle)?.job(call)?;
    let (a, b, (c, size)) = operands([a_op, b_op], [a, b, c], compute)?;
    let wide = b.ty.wide();
    let (alpha, beta) = (job.scalar(wide, alpha)?, job.scalar(wide, beta)?);
    if a_op != 0 || a.entries == 0 {
        Product::sum(size, Scalar::ZERO, c, beta, c).combine(&job)?;
    }
    if a.entries == 0 || size.contains(&0) {
        return Ok(());
    }
    require(!a.arrays.contains(&0) && b.is_present() && c.is_present())?;
    let unit = KERNELS.computing(wide).with_type("In", b.ty).with_type("Out", c.ty);
    let unit = unit
        .with_type("Offset", a.types[0])
        .with_type("Column", a.types[1])
        .with("STRUCTURED", false);
    let (head, threads) = ([a.size[0], a.first.into()], volume(&[a.size[0], size[1]])?);
    let ([alpha, beta], n) = ([alpha, beta].map(|it| it.words(wide)), size[1]);
    if a_op == 0 {
        return job.each(
            &unit,
            "multiply",
            threads,
            &[&head, &a.arrays, &n, &b, &c, &alpha, &beta],
        );
    }
    let conjugates = a_op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    job.each(&unit, "add_transposed", threads, &[&head, &a.arrays, &n, &b, &c, &alpha, &conjugates])
}

/// There is nothing to prepare.
pub fn cusparseSpMM_preprocess(
    _: Call,
    handle: u64,
    a_op: u32,
    b_op: u32,
    _alpha: u64,
    a: u64,
    b: u64,
    _beta: u64,
    c: u64,
    compute: u32,
    _algorithm: u32,
    _buffer: u64,
) -> Result {
    HANDLES.get(handle).and(operands([a_op, b_op], [a, b, c], compute)).map(drop)
}

pub fn cusparseSpMM_bufferSize(
    call: Call,
    handle: u64,
    a_op: u32,
    b_op: u32,
    alpha: u64,
    a: u64,
    b: u64,
    beta: u64,
    c: u64,
    compute: u32,
    algorithm: u32,
    bytes: Ptr<u64>,
) -> Result {
    cusparseSpMM_preprocess(call, handle, a_op, b_op, alpha, a, b, beta, c, compute, algorithm, 0)?;
    bytes.write(0)
}

macro_rules! with_vectors {
    ($(fn $name:ident($last:ty) = $general:ident;)*) => {$(
        pub fn $name(
            call: Call, handle: u64, a_op: u32, alpha: u64, a: u64, x: u64, beta: u64, y: u64,
            compute: u32, algorithm: u32, last: $last,
        ) -> Result {
            $general(call, handle, a_op, 0, alpha, a, x, beta, y, compute, algorithm, last)
        }
    )*};
}

with_vectors! {
    fn cusparseSpMV(u64) = cusparseSpMM;
    fn cusparseSpMV_preprocess(u64) = cusparseSpMM_preprocess;
    fn cusparseSpMV_bufferSize(Ptr<u64>) = cusparseSpMM_bufferSize;
}

pub use {
    cusparseCreateCsr as cusparseCreateConstCsr, cusparseCreateDnMat as cusparseCreateConstDnMat,
    cusparseCreateDnVec as cusparseCreateConstDnVec, cusparseDestroyDnMat as cusparseDestroyDnVec,
    cusparseDnMatGetValues as cusparseDnVecGetValues,
    cusparseDnMatSetValues as cusparseDnVecSetValues,
    cusparseGetErrorName as cusparseGetErrorString,
};
