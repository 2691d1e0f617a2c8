//! The implemented entry points, by subject, under their C names.
//!
//! A driver function whose parameters agree with a runtime function's is another name for it. The
//! two APIs' enumerations and flags have the same values.

#![allow(non_snake_case, non_upper_case_globals, clippy::too_many_arguments)]

mod advice;
mod array_copies;
mod arrays;
mod capture;
mod contexts;
mod copies;
mod devices;
mod entry_points;
mod errors;
mod events;
mod executables;
mod fills;
mod functions;
mod graph_memory;
mod graphs;
mod jit_link;
mod jit_options;
mod launches;
mod linker;
mod management;
mod memory;
mod modules;
mod node_params;
mod nodes;
mod nvrtc;
mod nvvm;
mod occupancy;
mod pitched_copies;
mod pointers;
mod pools;
mod programs;
mod properties;
mod references;
mod registration;
mod staged_launches;
mod stream_words;
mod streams;
mod textures;
mod user_objects;
mod virtual_memory;

pub use advice::*;
pub use array_copies::*;
pub use arrays::*;
pub use capture::*;
pub use contexts::*;
pub use copies::*;
pub use devices::*;
pub use entry_points::*;
pub use errors::*;
pub use events::*;
pub use executables::*;
pub use fills::*;
pub use functions::*;
pub use graph_memory::*;
pub use graphs::*;
pub use jit_link::*;
pub use launches::*;
pub use linker::*;
pub use management::*;
pub use memory::*;
pub use modules::*;
pub use nodes::*;
pub use nvrtc::*;
pub use nvvm::*;
pub use occupancy::*;
pub use pitched_copies::*;
pub use pointers::*;
pub use pools::*;
pub use properties::*;
pub use references::*;
pub use registration::*;
pub use staged_launches::*;
pub use stream_words::*;
pub use streams::*;
pub use textures::*;
pub use user_objects::*;
pub use virtual_memory::*;
