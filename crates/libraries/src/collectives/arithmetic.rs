//! Reductions of the ranks' arrays, on the host.

use anywarp_abi::*;
use anywarp_runtime::unsupported;
use half::{bf16, f16};

/// The size of an `ncclDataType_t`.
pub fn bytes_of(data_type: u32) -> Result<usize> {
    Ok(*[1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1].get(data_type as usize).ok_or(Error::InvalidValue)?)
}

/// Combines arrays of one length, with an `ncclRedOp_t`.
pub type Reducer = fn(u32, &[Vec<u8>]) -> Vec<u8>;

macro_rules! reducer {
    (integer $ty:ty) => {
        reducer!($ty, i128, i128::from, |it| it as $ty, i128::wrapping_add, i128::wrapping_mul)
    };
    (float $ty:ty, $wide:ty, $narrow:expr) => {
        reducer!($ty, $wide, <$wide>::from, $narrow, std::ops::Add::add, std::ops::Mul::mul)
    };
    ($ty:ty, $wide:ty, $widen:expr, $narrow:expr, $add:expr, $multiply:expr) => {
        |operation, arrays| {
            let values = |array: &[u8]| -> Vec<$wide> {
                array.as_chunks().0.iter().map(|&it| $widen(<$ty>::from_ne_bytes(it))).collect()
            };
            let mut all = values(&arrays[0]);
            for array in &arrays[1..] {
                let pairs = all.iter_mut().zip(values(array));
                match operation {
                    ncclProd => pairs.for_each(|(a, b)| *a = $multiply(*a, b)),
                    ncclMax => pairs.for_each(|(a, b)| *a = if b > *a { b } else { *a }),
                    ncclMin => pairs.for_each(|(a, b)| *a = if b < *a { b } else { *a }),
                    _ => pairs.for_each(|(a, b)| *a = $add(*a, b)),
                }
            }
            if operation == ncclAvg {
                all.iter_mut().for_each(|it| *it /= arrays.len() as $wide);
            }
            all.into_iter().flat_map(|it| <$ty>::to_ne_bytes($narrow(it))).collect()
        }
    };
}

pub fn reducer(data_type: u32, operation: u32) -> Result<Reducer> {
    require(operation <= ncclAvg)?;
    Ok(match data_type {
        ncclInt8 => reducer!(integer i8),
        ncclUint8 => reducer!(integer u8),
        ncclInt32 => reducer!(integer i32),
        ncclUint32 => reducer!(integer u32),
        ncclInt64 => reducer!(integer i64),
        ncclUint64 => reducer!(integer u64),
        ncclFloat16 => reducer!(float f16, f32, f16::from_f32),
        ncclBfloat16 => reducer!(float bf16, f32, bf16::from_f32),
        ncclFloat32 => reducer!(float f32, f32, f32::from),
        ncclFloat64 => reducer!(float f64, f64, f64::from),
        _ => {
            return bytes_of(data_type)
                .and_then(|_| Err(unsupported("a reduction of 8-bit floats")));
        }
    })
}
