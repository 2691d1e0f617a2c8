//! Products and sums of matrices.

use anywarp_abi::*;

use super::method::Method;
use super::{Batch, MATRIX_TEXT, Matrix, OPERANDS_TEXT, native};
use crate::support::{Argument, Job, Scalar, Source, Type, Unit, volume};

static ELEMENTS: Source = Source {
    name: "elements.cu",
    texts: &[MATRIX_TEXT, OPERANDS_TEXT, include_str!("elements.cu")],
};

/// With fewer rows or columns than this, packed panels would be mostly empty.
const THIN: i64 = 4;
/// The multiplications from which the processor converts operands to reach its tuned code.
const WORTH_CONVERTING: i64 = 1 << 15;
/// In an epilogue's kind: the product has been transposed, and the epilogue has not.
const IS_TURNED: u32 = 1024;

/// What cuBLASLt does to a result before it is stored.
#[derive(Clone, Copy)]
pub struct Epilogue {
    /// A `cublasLtEpilogue_t`, without the gradients of the bias.
    pub kind: u32,
    pub bias: Matrix,
    pub auxiliary: Matrix,
}

/// `d = epilogue(alpha a b + beta c)`, for each of `count` sets of matrices.
#[derive(Clone, Copy)]
pub struct Product {
    /// The rows of `d`, its columns, and the length of the sums.
    pub size: [i64; 3],
    pub count: i64,
    pub alpha: Scalar,
    pub a: Matrix,
    pub b: Matrix,
    pub beta: Scalar,
    pub c: Matrix,
    pub d: Matrix,
    pub epilogue: Option<Epilogue>,
}

/// `to = from`, which may have another type.
pub fn copy(job: &Job, size: [i64; 2], count: i64, from: Matrix, to: Matrix) -> Result {
    Product { count, ..Product::sum(size, Scalar::ONE, from, Scalar::ZERO, to) }.combine(job)
}

impl Product {
    /// `c = alpha a b + beta c`
    pub fn new(
        size: [i64; 3],
        alpha: Scalar,
        [a, b]: [Matrix; 2],
        beta: Scalar,
        c: Matrix,
    ) -> Self {
        Self { size, count: 1, alpha, a, b, beta, c, d: c, epilogue: None }
    }

    /// `c = alpha a + beta c`, for [`Product::combine`].
    pub fn sum([m, n]: [i64; 2], alpha: Scalar, a: Matrix, beta: Scalar, c: Matrix) -> Self {
        Self::new([m, n, 0], alpha, [a, Matrix::columns(a.ty, 0, 0)], beta, c)
    }

    /// The type of the arithmetic.
    pub fn wide(&self) -> Type {
        self.d.ty.wide()
    }

    fn elements(&self) -> Result<i64> {
        volume(&[self.size[0], self.size[1], self.count])
    }

    fn check_presence(&self, factors: &[Matrix]) -> Result {
        require(self.d.is_present() && (self.beta == Scalar::ZERO || self.c.is_present()))?;
        require(self.alpha == Scalar::ZERO || factors.iter().all(Matrix::is_present))
    }

    /// Queues it with `a b` taken element by element; or with `a` alone, if `b` is absent.
    pub fn combine(&self, job: &Job) -> Result {
        let elements = self.elements()?;
        if elements == 0 {
            return Ok(());
        }
        self.check_presence(&[self.a])?;
        if self.is_dense_copy() {
            let with: [&dyn Argument; 3] = [&self.a.start(), &self.d.start(), &elements];
            return job.each(&self.unit(&ELEMENTS), "convert", elements, &with);
        }
        self.for_each_element(job, "combine")
    }

    /// Whether [`Product::combine`] need not find the row and column of each element.
    fn is_dense_copy(&self) -> bool {
        let Self { size: [m, n, _], count, a, d, .. } = *self;
        let is_dense = |it: &Matrix| {
            let is_whole =
                [[1, m], [n, 1]].contains(&it.strides) && (count == 1 || it.step == m * n);
            is_whole && it.is_plain() && !it.is_table()
        };
        let is_bare = self.epilogue.is_none() && !self.b.is_present();
        (self.alpha, self.beta) == (Scalar::ONE, Scalar::ZERO)
            && is_bare
            && a.strides == d.strides
            && [a, d].iter().all(is_dense)
    }

    /// Queues it.
    pub fn run(mut self, job: &Job) -> Result {
        let elements = self.elements()?;
        if elements == 0 {
            return Ok(());
        }
        if self.alpha == Scalar::ZERO || self.size[2] == 0 {
            (self.alpha, self.size[2]) = (Scalar::ZERO, 0);
        }
        self.check_presence(&[self.a, self.b])?;
        if self.beta == Scalar::ZERO {
            self.c = self.d;
        }
        let [m, n, k] = self.size;
        if job.cores().is_some() && !self.wide().is_integer() && m.min(n).min(k) >= THIN {
            let is_ready = [self.a, self.b].iter().all(|it| self.is_native(it));
            if is_ready && self.has_native_result() {
                return native::multiply(job, self);
            } else if elements.saturating_mul(k) >= WORTH_CONVERTING {
                return self.run_converted(job);
            }
            return self.for_each_element(job, "by_threads");
        }
        match Method::choose(self, job) {
            Some(method) => method.run(job),
            None => self.for_each_element(job, "by_threads"),
        }
    }

    /// Launches a kernel of `elements.cu`.
    pub(super) fn for_each_element(&self, job: &Job, kernel: &str) -> Result {
        job.each(&self.unit(&ELEMENTS), kernel, self.elements()?, &[self, &0_u64])
    }

    /// The same work, with the factors exchanged.
    pub(super) fn transposed(self) -> Self {
        let [m, n, k] = self.size;
        let [a, b, c, d] = [self.b, self.a, self.c, self.d].map(Matrix::transposed);
        let epilogue = self.epilogue.map(|it| Epilogue { kind: it.kind ^ IS_TURNED, ..it });
        Self { size: [n, m, k], a, b, c, d, epilogue, ..self }
    }

    fn is_native(&self, matrix: &Matrix) -> bool {
        matrix.ty == self.wide() && matrix.is_plain()
    }

    fn has_native_result(&self) -> bool {
        self.is_native(&self.d) && self.c == self.d && self.epilogue.is_none()
    }

    /// Kernels bring the operands into plain form and finish the result, around a tuned product.
    fn run_converted(self, job: &Job) -> Result {
        let ([m, n, k], wide) = (self.size, self.wide());
        let temporary = |like: Matrix, [rows, columns]: [i64; 2], count: i64| -> Result<Matrix> {
            let base = job.scratch(wide, volume(&[rows, columns, count])?)?;
            let strides = if like.strides[1] == 1 { [columns, 1] } else { [1, rows] };
            let step = if count == 1 { 0 } else { rows * columns };
            Ok(Matrix::strided(wide, base, strides).batched(Batch::Strided(step)))
        };
        let converted = |matrix: Matrix, size| {
            if self.is_native(&matrix) {
                return Ok(matrix);
            }
            let count = if matrix.step == 0 && !matrix.is_table() { 1 } else { self.count };
            let plain = temporary(matrix, size, count)?;
            copy(job, size, count, matrix, plain).map(|()| plain)
        };
        let (a, b) = (converted(self.a, [m, k])?, converted(self.b, [k, n])?);
        if self.has_native_result() {
            return native::multiply(job, Self { a, b, ..self });
        }
        let sums = temporary(self.d, [m, n], self.count)?;
        let bare = Self::new(self.size, Scalar::ONE, [a, b], Scalar::ZERO, sums);
        native::multiply(job, Self { count: self.count, ..bare })?;
        Self { a: sums, b: Matrix::columns(wide, 0, 0), ..self }.combine(job)
    }

    /// A source that starts with `operands.cuh`, for these operands.
    pub(super) fn unit(&self, source: &'static Source) -> Unit {
        let is_structured = [self.a, self.b, self.c, self.d].iter().any(Matrix::is_structured);
        (source.computing(self.wide()))
            .with_type("In", self.a.ty)
            .with_type("Out", self.d.ty)
            .with_type("Bias", self.epilogue.map_or(self.d.ty, |it| it.bias.ty))
            .with("STRUCTURED", is_structured)
            .with("EPILOGUE", self.epilogue.map_or(0, |it| it.kind))
    }
}

/// The kernels' `Operands`, but for the last word.
impl Argument for Product {
    fn append(&self, words: &mut Vec<u64>) {
        self.size.append(words);
        self.count.append(words);
        [self.a, self.b, self.c, self.d].append(words);
        [self.alpha, self.beta].map(|it| it.words(self.wide())).append(words);
        self.epilogue.map_or([self.d; 2], |it| [it.bias, it.auxiliary]).append(words);
    }
}
