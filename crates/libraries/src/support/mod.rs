//! What all the libraries share.

mod handles;
mod job;
mod kernels;
mod native;
mod numbers;
mod scratch;
mod status;

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_runtime::Context;
use anywarp_runtime::stream::Stream;
pub use handles::{Handles, Session};
pub use job::{Job, MOST_SMALL_TERMS};
pub use kernels::{Argument, Source, Unit};
pub use native::{Reach, cores_worth, in_parallel};
pub use numbers::{Scalar, Type};
pub use status::{BAD_SIZE, BAD_TYPE, BAD_USE, Library, property};

/// The thread that calls a library.
///
/// # Safety
/// Host addresses among the arguments of its call are valid as the C function documents.
pub unsafe trait Caller {
    /// Its current context, as the runtime API finds it.
    fn context(&self) -> Result<&'static Context>;
    /// The primary context of a device.
    fn primary(&self, ordinal: i32) -> Result<&'static Context>;
    /// The stream with this handle.
    fn stream(&self, handle: u64) -> Result<Arc<Stream>>;
}

pub type Call<'a> = &'a dyn Caller;

impl dyn Caller + '_ {
    /// Gives a type to an untyped pointer among the call's arguments.
    pub(crate) fn pointer<T: Copy>(&self, address: u64) -> Ptr<T> {
        // SAFETY: the trait's contract.
        unsafe { Ptr::at(address) }
    }
}

/// Fails if an address is null.
pub fn present<const N: usize>(addresses: [u64; N]) -> Result {
    require(!addresses.contains(&0))
}

/// The product of sizes, unless one is negative or no memory could hold so many elements.
pub fn volume(sizes: &[i64]) -> Result<i64> {
    let times = |all: i64, &size: &i64| all.checked_mul(size).filter(|_| size >= 0);
    sizes.iter().try_fold(1, times).filter(|&all| all < 1 << 56).ok_or(Error::InvalidValue)
}

/// How many pieces of `size` hold `count`.
pub fn pieces(count: i64, size: i64) -> i64 {
    (count + size - 1) / size
}

/// Defines pairs of functions that differ in a flag, which is set in the second.
macro_rules! twins {
    ($(fn $first:ident, fn $second:ident $parameters:tt |$flag:ident| $body:block)*) => {$(
        pub fn $first $parameters -> Result {
            let $flag = false;
            $body
        }

        pub fn $second $parameters -> Result {
            let $flag = true;
            $body
        }
    )*};
}
pub(crate) use twins;
