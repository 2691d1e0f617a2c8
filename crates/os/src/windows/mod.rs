//! Windows on x86-64.

pub mod child;
pub mod faults;
pub mod files;
pub mod limits;
pub mod loader;
pub mod pages;
pub mod process;
mod security;
pub mod streams;
