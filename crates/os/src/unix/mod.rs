//! Linux and macOS. What differs between the two is in `flavour`.

pub mod child;
mod control_groups;
pub mod faults;
pub mod files;
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod flavour;
pub mod limits;
pub mod loader;
pub mod pages;
pub mod process;
pub mod streams;
