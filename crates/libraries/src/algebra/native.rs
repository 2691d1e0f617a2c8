//! Products on the processor, by tuned code on the device's own threads.

use anywarp_abi::*;
use anywarp_tuned::{Number, Strided};

use super::{Matrix, Product};
use crate::support::{Job, Reach, Scalar, Type, cores_worth, in_parallel, pieces};

/// Shares start at multiples of this, which is one of every micro-kernel's size.
const ALIGNMENT: i64 = 32;

/// Queues a product of plain matrices of one floating type, with no epilogue and `c` for `d`.
pub fn multiply(job: &Job, product: Product) -> Result {
    let cores = job.cores().ok_or(Error::NotSupported)?;
    let Product { size: [m, n, k], count, a, b, d, .. } = product;
    let number = match d.ty {
        Type::F32 => Number::F32,
        Type::F64 => Number::F64,
        Type::C32 => Number::C32,
        _ => Number::C64,
    };
    let share = shares([m, n], pieces(cores.count() as i64, count).min(cores_worth(product.size)));
    let [down, across] = [pieces(m, share[0]), pieces(n, share[1])];
    job.natively("matrix product", move |reach| {
        let (alpha, beta) = (value(reach, product.alpha)?, value(reach, product.beta)?);
        let terms = if alpha == [0.0; 2] { 0 } else { k };
        let origins = |index| -> Result<[u64; 3]> {
            let find = |matrix, size| origin(reach, matrix, size, index);
            Ok([find(a, [m, k])?, find(b, [k, n])?, find(d, [m, n])?])
        };
        let origins: Vec<_> = (0..count).map(origins).collect::<Result<_>>()?;
        in_parallel(cores, (count * down * across) as usize, |task| {
            let task = task as i64;
            let (row, column) = (task % down * share[0], task / down % across * share[1]);
            let [at_a, at_b, at_d] = origins[(task / down / across) as usize];
            let part = |matrix: Matrix, origin: u64, i: i64, j: i64| {
                let elements = i * matrix.strides[0] + j * matrix.strides[1];
                let address = origin.wrapping_add_signed(elements * d.ty.bytes() as i64);
                Strided { address, strides: matrix.strides }
            };
            let size =
                [share[0].min(m - row), share[1].min(n - column), terms].map(|it| it as usize);
            let (a, b) = (part(a, at_a, row, 0), part(b, at_b, 0, column));
            let c = part(d, at_d, row, column);
            // SAFETY: `origin` has checked every matrix, and tasks write different parts of them.
            unsafe { anywarp_tuned::Product { number, size, alpha, beta, a, b, c }.run() }
        });
        Ok(())
    })
}

/// The size of at most `parts` equal blocks of a result, for which the least is packed twice.
fn shares([m, n]: [i64; 2], parts: i64) -> [i64; 2] {
    let cut = |length, parts| pieces(pieces(length, parts), ALIGNMENT) * ALIGNMENT;
    let sizes = (1..=parts).map(|down| [cut(m, down), cut(n, parts / down)]);
    let cost =
        |&[rows, columns]: &[i64; 2]| (rows.min(m) + ALIGNMENT) * (columns.min(n) + ALIGNMENT);
    sizes.min_by_key(cost).unwrap_or([m, n])
}

fn value(reach: &Reach, scalar: Scalar) -> Result<[f64; 2]> {
    match scalar {
        Scalar::Value(value) => Ok(value),
        Scalar::At { address, ty, is_conjugate } => {
            let [real, imaginary] = reach.read(address, ty)?;
            Ok([real, if is_conjugate { -imaginary } else { imaginary }])
        }
    }
}

/// The address of the first element of a matrix of the batch, all of which has been checked.
fn origin(reach: &Reach, matrix: Matrix, size: [i64; 2], index: i64) -> Result<u64> {
    let bytes = matrix.ty.bytes() as i128;
    let base = match matrix.is_table() {
        true => reach.pointer(matrix.base.wrapping_add(8 * index as u64))?,
        false => matrix.base,
    };
    let first =
        base as i128 + (matrix.offset as i128 + index as i128 * matrix.step as i128) * bytes;
    let first = u64::try_from(first).or(Err(Error::IllegalAddress))?;
    reach.check(matrix.ty, first, size.into_iter().zip(matrix.strides)).map(|()| first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_no_more_than_asked_for_and_cut_the_longer_side() {
        for (m, n, parts) in [(4, 4, 1), (1000, 7, 16), (33, 4097, 6), (2048, 2048, 7)] {
            let [rows, columns] = shares([m, n], parts);
            assert!(pieces(m, rows) * pieces(n, columns) <= parts);
        }
        assert_eq!(shares([64, 4096], 2), [64, 2048]);
        assert_eq!(shares([2048, 2048], 4), [1024, 1024]);
    }
}
