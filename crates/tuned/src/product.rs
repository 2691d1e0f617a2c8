//! Matrix products.

use matrixmultiply::CGemmOption::Standard;
use matrixmultiply::{cgemm, dgemm, sgemm, zgemm};

/// The type of the elements.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Number {
    F32,
    F64,
    C32,
    C64,
}

/// A matrix in memory.
#[derive(Clone, Copy, Debug)]
pub struct Strided {
    /// Where its first element is.
    pub address: u64,
    /// The elements from one row to the next, and from one column to the next.
    pub strides: [i64; 2],
}

/// `c = alpha a b + beta c`, where `c` is not read if `beta` is zero.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Product {
    pub number: Number,
    /// The rows of `c`, its columns, and the length of the sums.
    pub size: [usize; 3],
    pub alpha: [f64; 2],
    pub beta: [f64; 2],
    pub a: Strided,
    pub b: Strided,
    pub c: Strided,
}

impl Product {
    /// Computes it.
    ///
    /// # Safety
    /// Every element is valid and aligned, and nothing else uses those of `c`, which are distinct.
    pub unsafe fn run(&self) {
        let Self { size: [m, n, k], alpha, beta, a, b, c, .. } = *self;
        let [[ar, ac], [br, bc], [cr, cc]] = [a, b, c].map(|it| it.strides.map(|s| s as isize));
        macro_rules! call {
            ($gemm:ident($($option:expr),*), $scalar:expr) => {
                $gemm(
                    $($option,)* m, k, n, $scalar(alpha), a.address as _, ar, ac,
                    b.address as _, br, bc, $scalar(beta), c.address as _, cr, cc,
                )
            };
        }
        // SAFETY: as the caller promises.
        unsafe {
            match self.number {
                Number::F32 => call!(sgemm(), |x: [f64; 2]| x[0] as f32),
                Number::F64 => call!(dgemm(), |x: [f64; 2]| x[0]),
                Number::C32 => call!(cgemm(Standard, Standard), |x: [f64; 2]| x.map(|x| x as f32)),
                Number::C64 => call!(zgemm(Standard, Standard), |x| x),
            }
        }
    }
}
