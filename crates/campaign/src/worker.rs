//! The process that runs kernels, so that a crash or a hang costs one of them.
//!
//! It writes a line that describes its device. Then it answers each line with a seed by one line:
//! [`AGREES`], or how the devices differ.

use std::io;
use std::path::Path;
use std::process::Command;

use anywarp_system::choice::Name;

use crate::Outcome;
use crate::candidate::Candidate;

pub const OPTION: &str = "worker";
pub const AGREES: &str = "agrees";

pub fn command(program: &Path, device: Name) -> Command {
    let mut command = Command::new(program);
    command.arg(format!("--{OPTION}={device}"));
    // No kernel comes twice, so the drivers' caches would only fill the disk.
    command.env("MESA_SHADER_CACHE_DISABLE", "true").env("__GL_SHADER_DISK_CACHE", "0");
    command
}

pub fn serve(device: Name) -> Outcome<()> {
    let candidate = Candidate::open(device)?;
    println!("{}", candidate.describe());
    for line in io::stdin().lines() {
        let difference = candidate.difference(line?.parse()?);
        println!("{}", difference.as_deref().unwrap_or(AGREES).replace('\n', " "));
    }
    Ok(())
}
