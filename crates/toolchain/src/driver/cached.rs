//! The build behind `anywarp run`, which is skipped when nothing that it read has changed.

use std::env;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anywarp_system::cache::Held;
use anywarp_system::files::{Scratch, is_executable};
use anywarp_system::{Hasher, clang};

use super::Build;
use crate::artifacts::{Artifact, stamp};
use crate::invocation::{SEARCH_VARIABLES, host_compiler};
use crate::options::Goal;
use crate::{Error, Options, Result, Toolkit, os};

/// A built program.
#[derive(Debug)]
pub struct Program {
    file: Held,
    scratch: Option<Scratch>,
}

impl Program {
    /// The executable.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether the cache could not take it, so that it goes when this value does.
    pub fn is_temporary(&self) -> bool {
        self.scratch.is_some()
    }
}

/// The executable that `options` describe, from the cache or else built now.
pub fn cached_program(options: &Options, toolkit: &Toolkit) -> Result<Program> {
    if options.goal != Goal::Link || options.output.is_some() || options.shared || options.dry_run {
        let message = "`anywarp run` chooses its own output; to make a file, use `anywarp cc`";
        return Err(Error::Usage(message.to_owned()));
    }
    let host_compiler = PathBuf::from(host_compiler(options)?.get_program());
    let setting = (
        options,
        env::current_dir().ok(),
        SEARCH_VARIABLES.map(env::var_os),
        toolkit.root(),
        env::current_exe().map(|path| stamp(&path)).ok(),
        stamp(&host_compiler),
    );
    let key = Hasher::new().field(clang::find()?.identity()).field(format!("{setting:?}")).finish();
    let artifact = Artifact::new("programs", key);
    if let Some((file, _)) = artifact.find().filter(|(file, _)| is_executable(file.path())) {
        return Ok(Program { file, scratch: None });
    }

    let started = SystemTime::now();
    let scratch = os::scratch()?;
    let output = scratch.path().join("program");
    let mut options = options.clone();
    options.output = Some(output.clone());
    options.rules = Default::default();
    let mut build = Build::new(&options, toolkit)?;
    build.run()?;
    let inputs: Vec<_> = build.consulted.into_iter().collect();
    Ok(match artifact.keep(&output, &inputs, started) {
        Some(file) => Program { file, scratch: None },
        None => Program { file: Held::elsewhere(output), scratch: Some(scratch) },
    })
}
