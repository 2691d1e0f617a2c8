//! Views of matrices. `matrix.cuh` reads them.

use anywarp_abi::*;

use crate::support::{Argument, Type};

const IS_TABLE: u64 = 1;
const IS_CONJUGATE: u64 = 2;
const IS_MIRRORED: u64 = 4;
const IS_HERMITIAN: u64 = 8;
const HAS_UNIT_DIAGONAL: u64 = 16;
const IS_ONES: u64 = 32;

/// A band that has no end.
const WHOLE: i64 = i64::MAX;

/// How the matrices of a batch are found.
#[derive(Clone, Copy)]
pub enum Batch {
    /// This many elements apart.
    Strided(i64),
    /// By an array of pointers in device memory.
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Triangle {
    Lower,
    Upper,
}

impl Triangle {
    /// For a `cublasFillMode_t`.
    pub fn of(mode: u32) -> Result<Self> {
        match mode {
            CUBLAS_FILL_MODE_LOWER => Ok(Self::Lower),
            CUBLAS_FILL_MODE_UPPER => Ok(Self::Upper),
            _ => Err(Error::InvalidValue),
        }
    }

    /// The diagonals below and above the main one, where the triangle has `width`.
    pub fn band(self, width: i64) -> [i64; 2] {
        if self == Self::Lower { [width, 0] } else { [0, width] }
    }
}

/// A batch of matrices. Its size is the operation's.
#[derive(Clone, Copy, PartialEq)]
pub struct Matrix {
    pub ty: Type,
    pub base: u64,
    /// In elements, like all that follows.
    pub offset: i64,
    /// From row to row, and from column to column.
    pub strides: [i64; 2],
    /// From matrix to matrix.
    pub step: i64,
    /// Packed storage adds this many times `i (i + 1) / 2`, for the row and for the column.
    growth: [i64; 2],
    /// How many diagonals are stored below the main one, and above.
    band: [i64; 2],
    flags: u64,
}

impl Matrix {
    pub fn strided(ty: Type, base: u64, strides: [i64; 2]) -> Self {
        Self { ty, base, offset: 0, strides, step: 0, growth: [0; 2], band: [WHOLE; 2], flags: 0 }
    }

    /// Stored by columns, which lie `leading` apart.
    pub fn columns(ty: Type, base: u64, leading: i64) -> Self {
        Self::strided(ty, base, [1, leading])
    }

    /// One column of `length`, which starts at its far end if the increment is negative.
    pub fn vector(ty: Type, base: u64, length: i64, increment: i64) -> Self {
        let offset = (1 - length).wrapping_mul(increment.min(0));
        Self { offset, ..Self::strided(ty, base, [increment, 0]) }
    }

    /// In BLAS's band storage.
    pub fn banded(ty: Type, base: u64, leading: i64, band: [i64; 2]) -> Self {
        Self { offset: band[1], band, ..Self::columns(ty, base, leading - 1) }
    }

    /// One triangle of a square of `order`, column after column.
    pub fn packed(ty: Type, base: u64, order: i64, triangle: Triangle) -> Self {
        let (leading, growth) = if triangle == Triangle::Upper { (0, 1) } else { (order, -1) };
        Self { growth: [0, growth], ..Self::columns(ty, base, leading) }.only(triangle)
    }

    /// All ones, in no memory.
    pub fn ones(ty: Type) -> Self {
        Self::strided(ty, 0, [0, 0]).flagged(IS_ONES, true)
    }

    pub fn identity(ty: Type) -> Self {
        Self { band: [0, 0], ..Self::ones(ty) }
    }

    fn flagged(self, flags: u64, is_wanted: bool) -> Self {
        Self { flags: self.flags | if is_wanted { flags } else { 0 }, ..self }
    }

    pub fn batched(self, batch: Batch) -> Self {
        match batch {
            Batch::Strided(step) => Self { step, ..self },
            Batch::Table => self.flagged(IS_TABLE, true),
        }
    }

    /// The rest reads as zero, and is not written.
    pub fn only(self, triangle: Triangle) -> Self {
        Self { band: triangle.band(WHOLE), ..self }
    }

    /// What is not stored mirrors what is.
    pub fn mirrored(self, is_hermitian: bool) -> Self {
        self.flagged(IS_MIRRORED, true).flagged(IS_HERMITIAN, is_hermitian)
    }

    pub fn with_unit_diagonal(self, is_unit: bool) -> Self {
        self.flagged(HAS_UNIT_DIAGONAL, is_unit)
    }

    pub fn transposed(mut self) -> Self {
        for pair in [&mut self.strides, &mut self.growth, &mut self.band] {
            pair.reverse();
        }
        self
    }

    pub fn conjugate_if(self, is_wanted: bool) -> Self {
        let flip = if is_wanted && self.ty.is_complex() { IS_CONJUGATE } else { 0 };
        Self { flags: self.flags ^ flip, ..self }
    }

    /// After a `cublasOperation_t`.
    pub fn operated(self, operation: u32) -> Result<Self> {
        require(operation <= CUBLAS_OP_C)?;
        let turned = if operation == CUBLAS_OP_N { self } else { self.transposed() };
        Ok(turned.conjugate_if(operation == CUBLAS_OP_C))
    }

    /// From this row and column on. A band stays around the new main diagonal. Not if packed.
    pub fn starting_at(self, [row, column]: [i64; 2]) -> Self {
        Self { offset: self.offset + row * self.strides[0] + column * self.strides[1], ..self }
    }

    /// With every element taken as stored.
    pub fn general(self) -> Self {
        Self { band: [WHOLE; 2], flags: self.flags & (IS_TABLE | IS_CONJUGATE), ..self }
    }

    pub fn is_lower(&self) -> bool {
        self.band[1] == 0
    }

    /// Whether any block of a stored triangle is a general matrix.
    pub fn has_full_storage(&self) -> bool {
        self.growth == [0; 2] && self.band.contains(&WHOLE)
    }

    /// Whether kernels must be compiled as `STRUCTURED` for it.
    pub fn is_structured(&self) -> bool {
        !self.is_general() || self.is_table() && self.offset != 0
    }

    fn is_general(&self) -> bool {
        self.growth == [0; 2] && *self == self.general()
    }

    /// Whether strides say all about it.
    pub fn is_plain(&self) -> bool {
        self.is_general() && self.flags & IS_CONJUGATE == 0
    }

    /// The address of the first element, unless it is found by a table.
    pub fn start(&self) -> u64 {
        self.base.wrapping_add_signed(self.offset.wrapping_mul(self.ty.bytes() as i64))
    }

    /// Whether its `length` elements along `axis` can be moved as vectors of `run`, given that
    /// the pointers of a table are aligned.
    pub fn has_runs(&self, axis: usize, length: i64, run: i64) -> bool {
        let alignment = (run as u64 * self.ty.bytes()).min(16);
        let is_aligned = |elements: i64| {
            (elements as u64).wrapping_mul(self.ty.bytes()).is_multiple_of(alignment)
        };
        self.is_plain()
            && self.strides[axis] == 1
            && length % run == 0
            && (self.is_table() || self.start().is_multiple_of(alignment))
            && [self.strides[1 - axis], self.step].into_iter().all(is_aligned)
    }

    pub fn is_table(&self) -> bool {
        self.flags & IS_TABLE != 0
    }

    /// Whether it can be read.
    pub fn is_present(&self) -> bool {
        self.base != 0 || self.flags & IS_ONES != 0
    }
}

impl Argument for Matrix {
    fn append(&self, words: &mut Vec<u64>) {
        let (base, offset) =
            if self.is_table() { (self.base, self.offset) } else { (self.start(), 0) };
        words.extend([base, self.flags, offset as u64, self.step as u64]);
        [self.strides, self.growth, self.band].append(words);
    }
}
