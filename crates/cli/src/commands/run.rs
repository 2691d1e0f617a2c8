//! `anywarp run`: builds sources if they have changed, and runs a program against the toolkit.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anywarp_system::files::{find_program, is_executable};
use anywarp_toolchain::options::{Language, Personality};
use anywarp_toolchain::{Error, Options, Result, Toolkit, driver};

use crate::{os, toolkit, usage};

pub fn main(arguments: &[OsString]) -> Result<ExitCode> {
    let mut flags: Vec<OsString> = Vec::new();
    let mut rest = arguments;
    // `--device` may stand anywhere among the compiler's flags.
    loop {
        rest = super::take_device(rest)?;
        match Options::leading_flag(rest)? {
            0 => break,
            length => flags.extend_from_slice(rest.split_off(..length).unwrap_or_default()),
        }
    }
    match after_separator(rest) {
        [] => usage("name a source file or a program, as in `anywarp run add.cu`"),
        [program, arguments @ ..] if flags.is_empty() && !is_input(program) => {
            run_program(Path::new(program), after_separator(arguments))
        }
        rest => run_sources(&flags, rest),
    }
}

fn after_separator(arguments: &[OsString]) -> &[OsString] {
    arguments.strip_prefix(&["--".into()]).unwrap_or(arguments)
}

pub(super) fn is_input(argument: &OsStr) -> bool {
    let is_flag = argument.as_encoded_bytes().starts_with(b"-");
    !is_flag
        && Language::of_file(Path::new(argument))
            .is_some_and(|language| language != Language::DeviceCode)
}

/// Everything before `--` is for the compiler. With no `--`, the program's arguments begin at the
/// first word that names no source.
fn run_sources(flags: &[OsString], rest: &[OsString]) -> Result<ExitCode> {
    let separator = rest.iter().position(|argument| argument == "--");
    let sources = 1 + rest[1..].iter().take_while(|argument| is_input(argument)).count();
    let (for_compiler, for_program) = rest.split_at(separator.unwrap_or(sources));
    let options = Options::parse(Personality::Nvcc, &[flags, for_compiler].concat())?;
    let toolkit = toolkit()?;
    let program = driver::cached_program(&options, &toolkit)?;

    let mut command = command(program.path(), &toolkit);
    let name = options.files().next().unwrap_or(program.path()).with_extension("");
    os::set_own_name(command.args(after_separator(for_program)), name.as_os_str());
    if program.is_temporary() {
        return command.status().map(os::exit_code).map_err(|error| cannot_run(&name, error));
    }
    Err(cannot_run(program.path(), os::hand_over(&mut command)))
}

/// Becomes a program that is already built.
pub fn run_program(name: &Path, arguments: &[OsString]) -> Result<ExitCode> {
    let toolkit = toolkit()?;
    // A build that the program starts may need the static runtime; the program itself needs no clang.
    match toolkit.complete() {
        Err(error @ Error::NoClang(_)) if is_python(name) => {
            crate::offer::after(error).err().inspect(|it| eprintln!("anywarp: warning: {it}"));
        }
        Err(Error::NoClang(_)) => {}
        outcome => outcome?,
    }
    let tool = toolkit.root().join("bin").join(name);
    let program = if name.components().count() == 1 && is_executable(&tool) {
        tool
    } else {
        find_program(name).unwrap_or_else(|| PathBuf::from(".").join(name))
    };
    if program.is_file() && !is_executable(&program) {
        let advice = "if it is CUDA source, write `anywarp run -x cu` before it";
        return usage(format!(
            "{} is neither a program nor a known kind of source; {advice}",
            name.display()
        ));
    }
    Err(cannot_run(name, os::hand_over(command(&program, &toolkit).args(arguments))))
}

/// Its clients of CUDA compile kernels as they run.
fn is_python(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    ["python", "ipython", "pytest", "jupyter"].iter().any(|start| name.starts_with(start))
}

fn command(program: &Path, toolkit: &Toolkit) -> Command {
    let mut command = Command::new(program);
    command.envs(toolkit.environment());
    command
}

fn cannot_run(program: &Path, source: std::io::Error) -> Error {
    Error::File { action: "run", path: program.display().to_string(), source }
}
