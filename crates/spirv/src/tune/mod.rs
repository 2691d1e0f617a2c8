//! Passes that only make code faster. They do what a compiler for C does and drivers do not.

pub mod addresses;
pub mod loads;
mod strides;
pub mod unroll;
