//! End-to-end tests: the built command, clang, the headers and the library together.

mod build_systems;
mod check;
mod commands;
mod compiler;
mod debug;
mod devices;
mod docs;
mod explain;
#[cfg(target_os = "linux")]
mod faults;
mod headers;
mod layers;
mod profile;
mod programs;
mod project;
mod ranks;
mod tuning;
