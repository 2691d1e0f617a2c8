//! cuBLASLt's descriptors, which are all tables of numbered attributes.
#![allow(missing_docs)]

use std::collections::BTreeMap;

use anywarp_abi::*;

use crate::support::{Call, Handles, Session};

/// The size in bytes and the value of each attribute.
#[derive(Clone)]
pub(super) struct Attributes(BTreeMap<u32, (u64, u64)>);

static HANDLES: Handles<()> = Handles::new(*b"lt");
pub(super) static OPERATIONS: Handles<Attributes> = Handles::new(*b"lo");
pub(super) static LAYOUTS: Handles<Attributes> = Handles::new(*b"ll");
static PREFERENCES: Handles<Attributes> = Handles::new(*b"lp");

/// What a type attribute holds until it is set.
pub(super) const DEFAULT_TYPE: u32 = u32::MAX;

impl Attributes {
    /// Attributes of four and of eight bytes, which are zero unless `values` has them.
    fn new(narrow: &[u32], wide: &[u32], values: &[(u32, u64)]) -> Self {
        let value = |name| values.iter().find(|it| it.0 == name).map_or(0, |it| it.1);
        let sized = narrow.iter().map(|&it| (it, 4)).chain(wide.iter().map(|&it| (it, 8)));
        Self(sized.map(|(name, bytes)| (name, (bytes, value(name)))).collect())
    }

    pub fn get(&self, name: u32) -> u64 {
        self.0.get(&name).map_or(0, |it| it.1)
    }
}

fn set(
    call: Call,
    table: &Handles<Attributes>,
    handle: u64,
    name: u32,
    from: u64,
    bytes: u64,
) -> Result {
    let outcome = table.update(handle, |attributes| {
        let (size, value) = attributes.0.get_mut(&name).ok_or(Error::InvalidValue)?;
        require(bytes == *size)?;
        let bytes = call.pointer::<u8>(from).read_all(bytes)?;
        *value = bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
        Ok(())
    });
    outcome.or(Err(Error::InvalidValue))
}

fn get(
    call: Call,
    table: &Handles<Attributes>,
    handle: u64,
    name: u32,
    to: u64,
    bytes: u64,
    written: Ptr<u64>,
) -> Result {
    let found = table.get(handle).ok().and_then(|it| it.0.get(&name).copied());
    let (size, value) = found.ok_or(Error::InvalidValue)?;
    if bytes == 0 {
        return written.write(size);
    }
    require(bytes == size)?;
    call.pointer::<u8>(to).write_all(value.to_le_bytes().into_iter().take(size as usize))?;
    written.write_if_wanted(size);
    Ok(())
}

macro_rules! accessors {
    ($($table:ident: fn $set:ident, fn $get:ident, fn $destroy:ident;)*) => {$(
        pub fn $set(call: Call, handle: u64, name: u32, from: u64, bytes: u64) -> Result {
            set(call, &$table, handle, name, from, bytes)
        }

        pub fn $get(call: Call, handle: u64, name: u32, to: u64, bytes: u64, out: Ptr<u64>) -> Result {
            get(call, &$table, handle, name, to, bytes, out)
        }

        pub fn $destroy(_: Call, handle: u64) -> Result {
            $table.release(handle)
        }
    )*};
}

accessors! {
    OPERATIONS: fn cublasLtMatmulDescSetAttribute, fn cublasLtMatmulDescGetAttribute,
        fn cublasLtMatmulDescDestroy;
    LAYOUTS: fn cublasLtMatrixLayoutSetAttribute, fn cublasLtMatrixLayoutGetAttribute,
        fn cublasLtMatrixLayoutDestroy;
    PREFERENCES: fn cublasLtMatmulPreferenceSetAttribute, fn cublasLtMatmulPreferenceGetAttribute,
        fn cublasLtMatmulPreferenceDestroy;
}

pub fn cublasLtCreate(call: Call, out: Ptr<u64>) -> Result {
    Session::new(call)?;
    HANDLES.create(out, ())
}

pub fn cublasLtDestroy(_: Call, handle: u64) -> Result {
    HANDLES.destroy(handle)
}

/// A handle of cuBLAS serves too.
pub(super) fn check_handle(handle: u64) -> Result {
    HANDLES.get(handle).or_else(|_| super::handle::HANDLES.get(handle).map(drop))
}

/// The factors that only go with 8-bit floats.
pub(super) const SCALE_POINTERS: [u32; 8] = [
    CUBLASLT_MATMUL_DESC_A_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER,
    CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER,
];

pub fn cublasLtMatmulDescCreate(_: Call, out: Ptr<u64>, compute: u32, scale: u32) -> Result {
    let mut narrow =
        Vec::from_iter(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE..=CUBLASLT_MATMUL_DESC_EPILOGUE);
    narrow.extend(CUBLASLT_MATMUL_DESC_A_SCALE_MODE..=CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE);
    narrow.extend([
        CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET,
        CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
        CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
    ]);
    let mut wide = Vec::from(SCALE_POINTERS);
    wide.push(CUBLASLT_MATMUL_DESC_BIAS_POINTER);
    wide.extend(
        CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE..=CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE,
    );
    let values = [
        (CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute),
        (CUBLASLT_MATMUL_DESC_SCALE_TYPE, scale),
        (CUBLASLT_MATMUL_DESC_FILL_MODE, CUBLAS_FILL_MODE_FULL),
        (CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT),
        (CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, DEFAULT_TYPE),
        (CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, DEFAULT_TYPE),
    ];
    let mut attributes = Attributes::new(&narrow, &wide, &values.map(|it| (it.0, it.1.into())));
    attributes.0.insert(CUBLASLT_MATMUL_DESC_FAST_ACCUM, (1, 0));
    OPERATIONS.create(out, attributes)
}

pub fn cublasLtMatrixLayoutCreate(
    _: Call,
    out: Ptr<u64>,
    ty: u32,
    rows: u64,
    columns: u64,
    leading: i64,
) -> Result {
    let narrow = [
        CUBLASLT_MATRIX_LAYOUT_TYPE,
        CUBLASLT_MATRIX_LAYOUT_ORDER,
        CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
        CUBLASLT_MATRIX_LAYOUT_BATCH_MODE,
    ];
    let wide = [
        CUBLASLT_MATRIX_LAYOUT_ROWS,
        CUBLASLT_MATRIX_LAYOUT_COLS,
        CUBLASLT_MATRIX_LAYOUT_LD,
        CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
        CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET,
    ];
    let values = [
        (CUBLASLT_MATRIX_LAYOUT_TYPE, ty.into()),
        (CUBLASLT_MATRIX_LAYOUT_ROWS, rows),
        (CUBLASLT_MATRIX_LAYOUT_COLS, columns),
        (CUBLASLT_MATRIX_LAYOUT_LD, leading as u64),
        (CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1),
    ];
    LAYOUTS.create(out, Attributes::new(&narrow, &wide, &values))
}

/// There is one algorithm, which needs no workspace or alignment, so it suits every preference.
pub fn cublasLtMatmulPreferenceCreate(_: Call, out: Ptr<u64>) -> Result {
    let alignments =
        CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES..=CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES;
    let mut values = Vec::from_iter(alignments.clone().map(|name| (name, 256)));
    values.push((CUBLASLT_MATMUL_PREF_IMPL_MASK, u64::MAX));
    let mut narrow = Vec::from_iter(alignments);
    narrow.extend([
        CUBLASLT_MATMUL_PREF_SEARCH_MODE,
        CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK,
        CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT,
    ]);
    let wide = [CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, CUBLASLT_MATMUL_PREF_IMPL_MASK];
    PREFERENCES.create(out, Attributes::new(&narrow, &wide, &values))
}
