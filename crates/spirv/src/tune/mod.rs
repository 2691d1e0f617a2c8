//! Passes that only make code faster. They do what a compiler for C does and drivers do not.

pub mod addresses;
pub mod guards;
pub mod loads;
pub mod unroll;
