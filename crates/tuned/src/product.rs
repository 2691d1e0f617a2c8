//! Matrix products.
//!
//! `gemm` is about 1.4 times as fast as `matrixmultiply`, and slow to build for each further type.

use gemm_common::Parallelism;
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

impl Strided {
    fn is_forward(&self) -> bool {
        self.strides.iter().all(|&stride| stride > 0)
    }

    fn transposed(self) -> Self {
        Self { strides: [self.strides[1], self.strides[0]], ..self }
    }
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
                Number::F32 if [a, b, c].iter().all(Strided::is_forward) => self.run_single(),
                Number::F32 => call!(sgemm(), |x: [f64; 2]| x[0] as f32),
                Number::F64 => call!(dgemm(), |x: [f64; 2]| x[0]),
                Number::C32 => call!(cgemm(Standard, Standard), |x: [f64; 2]| x.map(|x| x as f32)),
                Number::C64 => call!(zgemm(Standard, Standard), |x| x),
            }
        }
    }

    /// # Safety
    /// As for [`Product::run`].
    unsafe fn run_single(&self) {
        let Self { size: [m, n, k], alpha, beta, a, b, c, .. } = *self;
        // Its vectors run down the columns of the result.
        let (m, n, [a, b, c]) = match c.strides[1] < c.strides[0] {
            true => (n, m, [b, a, c].map(Strided::transposed)),
            false => (m, n, [a, b, c]),
        };
        let [[ar, ac], [br, bc], [cr, cc]] = [a, b, c].map(|it| it.strides.map(|s| s as isize));
        let (alpha, beta, gemm) =
            (alpha[0] as f32, beta[0] as f32, gemm_f32::gemm::f32::get_gemm_fn());
        let (a, b, c) = (a.address as *const f32, b.address as *const f32, c.address as *mut f32);
        // SAFETY: as the caller promises.
        #[rustfmt::skip]
        unsafe {
            gemm(
                m, n, k, c, cc, cr, beta != 0.0, a, ac, ar, b, bc, br, beta, alpha,
                false, false, false, Parallelism::None,
            )
        };
    }
}
