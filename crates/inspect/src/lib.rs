//! Tools that watch a program run.
//!
//! A tool has two halves. The command opens a [`session::Session`] and starts the program. In each
//! of the program's processes the library calls [`activate`], and the [`Tool`] then sees the
//! runtime's events and supplies its devices. What it learns goes back as records.

pub mod check;
pub mod debug;
pub mod host;
mod names;
pub mod profile;
mod python;
pub mod session;
pub mod source;
mod threads;

use anywarp_device::Device;
use anywarp_runtime::watch::{self, Watcher};

use session::Channel;

/// The half of a tool that lives in the program.
pub trait Tool: Watcher {
    /// The device that stands for `plain`, which the user chose.
    fn device(&'static self, plain: Box<dyn Device>) -> Box<dyn Device>;
}

type Start = fn(Channel) -> &'static dyn Tool;

/// Every tool, by the name of its command.
const TOOLS: &[(&str, Start)] =
    &[(check::NAME, check::start), (debug::NAME, debug::start), (profile::NAME, profile::start)];

/// Starts the tool that this process was started under, if any, and gives it the devices.
pub fn activate(devices: Vec<Box<dyn Device>>) -> Result<Vec<Box<dyn Device>>, String> {
    let Some((name, channel)) = Channel::from_environment()? else { return Ok(devices) };
    let known = TOOLS.iter().find(|(known, _)| *known == name);
    let tool = known.ok_or_else(|| format!("this library has no tool `{name}`"))?.1(channel);
    watch::install(tool);
    Ok(devices.into_iter().map(|plain| tool.device(plain)).collect())
}
