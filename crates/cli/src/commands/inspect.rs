//! What the commands that watch a program share: they start it as `run` does, with line tables
//! and a tool switched on, and wait for it.

use std::ffi::OsString;
use std::io;
use std::process::{Command, ExitStatus};

use anywarp_inspect::session::Session;
use anywarp_system::files::Scratch;
use anywarp_toolchain::{Error, Result};
use serde_json::Value;

use crate::{os, usage};

/// Through these, flags reach our own build and any that the program starts.
const FLAG_VARIABLES: [&str; 2] = ["NVCC_APPEND_FLAGS", "HIPCC_COMPILE_FLAGS_APPEND"];

/// A program that has ended.
pub struct Watched {
    pub status: ExitStatus,
    /// What each of its processes sent. One that never used CUDA has no entry.
    pub records: Vec<Vec<Value>>,
}

/// Runs `arguments`, which are those of `anywarp run`. Sources are built with `flags` too.
pub fn watch(
    tool: &'static str,
    settings: &Value,
    flags: &str,
    arguments: &[OsString],
) -> Result<Watched> {
    need_program(tool, arguments)?;
    let run = || -> io::Result<Watched> {
        let scratch = Scratch::new()?;
        let session = Session::new(tool, &std::path::absolute(scratch.path())?, settings)?;
        let status = os::wait_through_interrupts(&mut command(&session, flags, arguments)?)?;
        Ok(Watched { status, records: session.records()? })
    };
    run().map_err(|source| Error::File { action: "run", path: format!("anywarp {tool}"), source })
}

pub fn need_program(tool: &str, arguments: &[OsString]) -> Result<()> {
    if arguments.is_empty() {
        return usage(format!("name a source file or a program, as in `anywarp {tool} add.cu`"));
    }
    Ok(())
}

/// The caches of PyCUDA, CuPy and tinygrad know nothing of the tools' flags.
const NO_CLIENT_CACHES: [(&str, &str); 3] =
    [("PYCUDA_DISABLE_CACHE", "1"), ("CUPY_CACHE_IN_MEMORY", "1"), ("CACHELEVEL", "0")];

/// `anywarp run` with these arguments, in a session. Sources are built with `flags` too.
pub fn command(session: &Session, flags: &str, arguments: &[OsString]) -> io::Result<Command> {
    let mut command = os::this_command()?;
    command.arg("run").args(arguments).envs(session.environment()).envs(NO_CLIENT_CACHES);
    for variable in FLAG_VARIABLES {
        let mut all = std::env::var_os(variable).unwrap_or_default();
        all.push(format!(" -lineinfo {flags}"));
        command.env(variable, all);
    }
    Ok(command)
}
