//! Gathers objects into an executable, a library or the result of a device link.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anywarp_system::{clang, report};

use super::{Build, absent, members};
use crate::error::FileContext;
use crate::invocation::host_compiler;
use crate::options::{Goal, Input};
use crate::process::joined;
use crate::{Error, Result, Toolkit};

/// What nvcc links with no flag.
const SYSTEM_LIBRARIES: [&str; 5] = ["-lstdc++", "-lm", "-lpthread", "-ldl", "-lrt"];

impl Build<'_> {
    pub(super) fn gather(&mut self, inputs: &[Input], output: &Path) -> Result<()> {
        match self.options.goal {
            Goal::Archive => self.archive(inputs, output),
            Goal::DeviceLink => self.device_link(inputs, output),
            _ => self.link(inputs, output),
        }
    }

    fn archive(&self, inputs: &[Input], output: &Path) -> Result<()> {
        let fresh = self.scratch.path().join("archive.a");
        let mut command = Command::new("ar");
        self.execute(command.arg("qcs").arg(&fresh).args(files(inputs)), "archiving")?;
        if !self.options.dry_run {
            fs::copy(fresh, output).trying_to("write", output)?;
        }
        Ok(())
    }

    /// The runtime links relocatable device code, so this step's object holds none. It only makes
    /// the host linker take the members of libraries that device code needs.
    fn device_link(&self, inputs: &[Input], output: &Path) -> Result<()> {
        self.refuse_foreign_objects(inputs)?;
        let refer = |name| {
            format!(
                "extern char {name};\n__attribute__((used)) static void* keep{name} = &{name};\n"
            )
        };
        let text: String = self.needed_symbols(inputs).into_iter().map(refer).collect();
        let source = self.scratch.path().join("device_link.c");
        fs::write(&source, text).trying_to("write", &source)?;
        let mut command = clang::find()?.command();
        command.args(["-fPIC", "-c", "-o"]).arg(output).arg(source);
        self.execute(&mut command, "linking device code")
    }

    fn link(&mut self, inputs: &[Input], output: &Path) -> Result<()> {
        crate::os::require_elf("linking programs")?;
        let (options, toolkit) = (self.options, self.toolkit);
        self.refuse_foreign_objects(inputs)?;
        let mut command = host_compiler(options)?;
        command.args(&options.host_flags).args(options.shared.then_some("-shared"));
        command.arg("-o").arg(output).arg(joined("-L", toolkit.library_folder()));
        command.args(options.library_folders.iter().map(|folder| joined("-L", folder)));
        let mut needs_runtime = !options.no_runtime;
        command.args(self.needed_symbols(inputs).iter().map(|name| format!("-u{name}")));
        let mut passed_over = Vec::new();
        // As with nvcc, the order of objects and static libraries does not matter.
        command.arg("-Wl,--start-group");
        for input in inputs {
            match input {
                Input::File(file) => command.arg(file),
                Input::LinkerFlag(flag) => command.arg("-Xlinker").arg(flag),
                Input::Library(name) if Toolkit::provides_library(name) => {
                    needs_runtime = true;
                    continue;
                }
                Input::Library(name) => {
                    let files = candidates(name, &options.library_folders);
                    let is_users_own = files.iter().any(|file| file.exists());
                    self.consulted.extend(files);
                    if let Some(line) =
                        absent::explanation(&name.to_string_lossy()).filter(|_| !is_users_own)
                    {
                        passed_over.push(line);
                        continue;
                    }
                    command.arg(joined("-l", name))
                }
            };
        }
        command.arg("-Wl,--end-group");
        if needs_runtime {
            command.args(toolkit.runtime_link_flags()?);
        }
        let outcome = self.execute(command.args(SYSTEM_LIBRARIES), "linking");
        outcome.inspect_err(|_| passed_over.iter().for_each(report))
    }

    fn needed_symbols(&self, inputs: &[Input]) -> Vec<String> {
        let resolve = |input: &Input| match input {
            Input::File(file) => Some(file.clone()),
            Input::Library(name) => candidates(name, &self.options.library_folders)
                .into_iter()
                .find(|file| file.exists()),
            Input::LinkerFlag(_) => None,
        };
        members::needed_symbols(&inputs.iter().filter_map(resolve).collect::<Vec<_>>())
    }

    /// An object from NVIDIA's nvcc would link and then fail at its first launch.
    fn refuse_foreign_objects(&self, inputs: &[Input]) -> Result<()> {
        for file in files(inputs).filter(|file| !file.starts_with(self.scratch.path())) {
            let is_object = file.extension().is_some_and(|extension| extension == "o");
            if is_object && crate::compile::object::is_foreign(&fs::read(file).unwrap_or_default())
            {
                let error = anywarp_image::Error::Foreign;
                return Err(Error::Usage(format!("{}: {error}", file.display())));
            }
        }
        Ok(())
    }
}

fn files(inputs: &[Input]) -> impl Iterator<Item = &PathBuf> {
    inputs.iter().filter_map(|input| if let Input::File(file) = input { Some(file) } else { None })
}

/// The files that `-lNAME` may stand for.
fn candidates(name: &OsStr, folders: &[PathBuf]) -> Vec<PathBuf> {
    let names = [".so", ".a"].map(|extension| joined(joined("lib", name), extension));
    folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).collect()
}
