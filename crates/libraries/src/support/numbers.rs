//! The types of elements, and scalar arguments.

use anywarp_abi::*;
use anywarp_runtime::unsupported;
use half::{bf16, f16};

/// The type of an element. `C32` is a pair of `F32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Type {
    F16,
    BF16,
    F32,
    F64,
    C32,
    C64,
    I8,
    I32,
    I64,
}

impl Type {
    /// The type for a `cudaDataType`.
    pub(crate) fn of(data_type: u32) -> Result<Self> {
        Ok(match data_type {
            CUDA_R_16F => Self::F16,
            CUDA_R_16BF => Self::BF16,
            CUDA_R_32F => Self::F32,
            CUDA_R_64F => Self::F64,
            CUDA_C_32F => Self::C32,
            CUDA_C_64F => Self::C64,
            CUDA_R_8I => Self::I8,
            CUDA_R_32I => Self::I32,
            _ if data_type <= CUDA_R_4F_E2M1 => {
                return Err(unsupported(format_args!("cudaDataType {data_type}")));
            }
            _ => return Err(Error::InvalidValue),
        })
    }

    pub(crate) fn bytes(self) -> u64 {
        match self {
            Self::I8 => 1,
            Self::F16 | Self::BF16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::F64 | Self::C32 | Self::I64 => 8,
            Self::C64 => 16,
        }
    }

    /// The type of its real part.
    pub(crate) fn real(self) -> Self {
        match self {
            Self::C32 => Self::F32,
            Self::C64 => Self::F64,
            other => other,
        }
    }

    pub(crate) fn is_complex(self) -> bool {
        self != self.real()
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I32 | Self::I64)
    }

    /// The type in which it is computed with.
    pub(crate) fn wide(self) -> Self {
        match self {
            Self::F16 | Self::BF16 => Self::F32,
            Self::I8 => Self::I32,
            other => other,
        }
    }

    pub(super) fn in_kernels(self) -> &'static str {
        match self {
            Self::F16 => "Half",
            Self::BF16 => "Brain",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::C32 => "Complex<float>",
            Self::C64 => "Complex<double>",
            Self::I8 => "signed char",
            Self::I32 => "int",
            Self::I64 => "Index",
        }
    }

    /// The real and imaginary parts of the value at `address`.
    ///
    /// # Safety
    /// The address is null, or the host can read such a value there.
    pub(crate) unsafe fn read(self, address: u64) -> Result<[f64; 2]> {
        // SAFETY: as the caller promises.
        let real = unsafe {
            match self {
                Self::C32 => return Ok(Ptr::<[f32; 2]>::at(address).read()?.map(f64::from)),
                Self::C64 => return Ptr::at(address).read(),
                Self::F16 => Ptr::<f16>::at(address).read()?.to_f64(),
                Self::BF16 => Ptr::<bf16>::at(address).read()?.to_f64(),
                Self::F32 => Ptr::<f32>::at(address).read()?.into(),
                Self::F64 => Ptr::at(address).read()?,
                Self::I8 => Ptr::<i8>::at(address).read()?.into(),
                Self::I32 => Ptr::<i32>::at(address).read()?.into(),
                Self::I64 => Ptr::<i64>::at(address).read()? as f64,
            }
        };
        Ok([real, 0.0])
    }
}

/// A factor such as `alpha`.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Value([f64; 2]),
    /// In device memory, to be read when the work runs.
    At {
        address: u64,
        ty: Type,
        is_conjugate: bool,
    },
}

impl Scalar {
    pub const ZERO: Self = Self::real(0.0);
    pub const ONE: Self = Self::real(1.0);

    pub const fn real(value: f64) -> Self {
        Self::Value([value, 0.0])
    }

    pub fn conjugate(self) -> Self {
        match self {
            Self::Value([real, imaginary]) => Self::Value([real, -imaginary]),
            Self::At { address, ty, is_conjugate } => {
                Self::At { address, ty, is_conjugate: !is_conjugate }
            }
        }
    }

    /// The kernels' `Scalar`, for one that computes in `wide`.
    pub fn words(self, wide: Type) -> [u64; 4] {
        match self {
            Self::At { address, ty, is_conjugate } => {
                let form = match ty {
                    Type::F16 => 2,
                    _ => u64::from(ty != wide),
                };
                [address, form | u64::from(is_conjugate) << 2, 0, 0]
            }
            Self::Value(parts) => {
                let [real, imaginary] = parts.map(|part| match wide.real() {
                    Type::F64 => part.to_bits(),
                    Type::I32 => part as i64 as u64,
                    _ => (part as f32).to_bits().into(),
                });
                [0, 0, real, imaginary]
            }
        }
    }
}
