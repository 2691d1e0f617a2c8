//! `libanywarp.so`: the CUDA APIs as C functions.
//!
//! The exported symbols are generated from the headers (see `build/`). Each enters through
//! [`call`], which stops panics and maps errors, and lands in a function of the same name in
//! [`api`], which reads C's arguments and calls `anywarp_runtime`.

mod api;
mod call;
mod codes;
mod devices;
mod explain;
mod nvtx;
mod process;
mod thread;

#[allow(non_snake_case, clippy::unused_unit)]
mod exports {
    use anywarp_abi::*;

    use crate::api;
    use crate::call::{Api, enter, enter_for_value, refuse};

    include!(concat!(env!("OUT_DIR"), "/exports.rs"));
}

#[allow(non_snake_case, clippy::unused_unit, clippy::useless_conversion)]
mod library_exports {
    use anywarp_abi::*;
    use anywarp_libraries::{Library, Type, api};

    use crate::call::{Api, enter, enter_for_value, refuse, refuse_value};

    include!(concat!(env!("OUT_DIR"), "/library_exports.rs"));
}
