//! The types, constants and functions of the C headers in `include/`, translated when this crate
//! is built. The headers are the only place where they are written.

mod pointer;

use std::ffi::CStr;

pub use pointer::Ptr;
pub use types::*;

/// The outcome of an API call.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A function that a header declares.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// Its name, without the suffix of the variant.
    pub name: &'static str,
    /// Such as `_v2`, or empty.
    pub suffix: &'static str,
    /// `_ptsz` or `_ptds` if it has a twin for per-thread default streams, else empty.
    pub twin: &'static str,
    /// The CUDA version that brought this variant of a driver function, else zero.
    pub since: u32,
    /// The Rust type of each parameter.
    pub params: &'static [&'static str],
    /// The Rust type of its result.
    pub result: &'static str,
}

/// Every declared function of cuBLAS and the other libraries.
pub const LIBRARY_FUNCTIONS: &[Function] =
    include!(concat!(env!("OUT_DIR"), "/library_functions.rs"));

/// The status codes that libraries can name, with their enumerators.
pub const LIBRARY_STATUSES: &[(u32, &CStr)] = include!(concat!(env!("OUT_DIR"), "/statuses.rs"));

/// Every other declared function.
pub const FUNCTIONS: &[Function] = include!(concat!(env!("OUT_DIR"), "/functions.rs"));

/// What programs print for an error code.
#[derive(Clone, Copy, Debug)]
pub struct ErrorText {
    /// The code.
    pub code: u32,
    /// Its enumerator.
    pub name: &'static CStr,
    /// Its description.
    pub text: &'static CStr,
}

/// The runtime API's name and description for a code that it does not know.
pub const UNKNOWN_ERROR_TEXT: &CStr = c"unrecognized error code";

impl ErrorText {
    /// Looks a code up in one API's table.
    pub fn find(table: &[Self], code: u32) -> Option<Self> {
        table.iter().copied().find(|entry| entry.code == code)
    }
}

include!(concat!(env!("OUT_DIR"), "/errors.rs"));

impl Error {
    /// The failure with this number in either API.
    pub fn from_code(code: u32) -> Self {
        error_with(code).unwrap_or(Self::Unknown)
    }

    /// Whether a GPU that has given it gives nothing else until it is reset.
    pub fn is_sticky(self) -> bool {
        use Error::*;
        matches!(
            self,
            ECCUncorrectable
                | NvlinkUncorrectable
                | IllegalAddress
                | LaunchTimeout
                | Assert
                | HardwareStackError
                | IllegalInstruction
                | MisalignedAddress
                | InvalidAddressSpace
                | InvalidPc
                | LaunchFailure
        )
    }
}

/// The number that C sees for an outcome.
pub fn status(result: Result) -> u32 {
    result.err().map_or(cudaSuccess, |error| error as u32)
}

/// Fails with [`Error::InvalidValue`] unless the condition holds.
pub fn require(condition: bool) -> Result {
    if condition { Ok(()) } else { Err(Error::InvalidValue) }
}

#[allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#[allow(clippy::unnecessary_cast)]
mod types {
    use crate::Ptr;

    macro_rules! record {
        ($keyword:ident $name:ident $fields:tt) => {
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub $keyword $name $fields

            impl Default for $name {
                #[inline]
                fn default() -> Self {
                    // SAFETY: every field is a number or a null `Ptr`.
                    unsafe { std::mem::zeroed() }
                }
            }
        };
    }

    macro_rules! getters {
        ($name:ident { $($field:ident: $ty:ty,)* }) => {
            impl $name {
                $(#[inline]
                pub fn $field(&self) -> $ty {
                    // SAFETY: members are plain numbers, and C's tag says which was written.
                    unsafe { self.$field }
                })*
            }
        };
    }

    record! { struct dim3 { pub x: u32, pub y: u32, pub z: u32 } }
    pub type uint3 = dim3;

    impl From<dim3> for [u32; 3] {
        #[inline]
        fn from(dim3 { x, y, z }: dim3) -> Self {
            [x, y, z]
        }
    }

    impl From<[u32; 3]> for dim3 {
        #[inline]
        fn from([x, y, z]: [u32; 3]) -> Self {
            Self { x, y, z }
        }
    }

    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}
