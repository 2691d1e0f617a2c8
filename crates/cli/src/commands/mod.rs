//! The subcommands of `anywarp`, one to a file, and the options that they share.

mod cache;
mod check;
mod debug;
mod devices;
mod doctor;
mod env;
mod explain;
mod inspect;
mod profile;
pub mod run;

use std::ffi::OsString;
use std::process::ExitCode;

use anywarp_system::choice::{self, VARIABLE as DEVICE_VARIABLE};
use anywarp_toolchain::options::Personality;
use anywarp_toolchain::{Error, Result};

use crate::{answer, tools, usage};

struct Subcommand {
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    main: fn(&[OsString]) -> Result<ExitCode>,
}

const SUBCOMMANDS: &[Subcommand] = &[
    Subcommand {
        name: "run",
        arguments: "[FLAGS] FILE... [-- ARGS]",
        summary: "build CUDA or HIP sources and run them, or run a built program",
        main: run::main,
    },
    Subcommand {
        name: "check",
        arguments: "[FLAGS] FILE...",
        summary: "run, and report bad accesses and races; takes --json FILE and --suppress FILE",
        main: check::main,
    },
    Subcommand {
        name: "profile",
        arguments: "[FLAGS] FILE...",
        summary: "run, and report times and a GPU's counters by line; takes --html, --trace \
                  and --json, each with a file, and --no-counters",
        main: profile::main,
    },
    Subcommand {
        name: "debug",
        arguments: "[FLAGS] FILE...",
        summary: "run, and stop in a kernel; takes --break LINE, --run to go to the first fault, \
                  and --dap for an editor",
        main: debug::main,
    },
    Subcommand {
        name: "cc",
        arguments: "[FLAGS] FILE...",
        summary: "compile and link, with nvcc's flags",
        main: |arguments| tools::compiler(Personality::Nvcc, arguments),
    },
    Subcommand {
        name: "explain",
        arguments: "[FLAGS] FILE",
        summary: "say how each kernel is vectorised; takes --block 32x8 and --target avx512",
        main: explain::main,
    },
    Subcommand {
        name: "env",
        arguments: "",
        summary: "print settings for Make and CMake: eval \"$(anywarp env)\"",
        main: env::main,
    },
    Subcommand {
        name: "devices",
        arguments: "[use N]",
        summary: "list the devices, or test one and make it the default",
        main: devices::main,
    },
    Subcommand {
        name: "doctor",
        arguments: "[OPTIONS]",
        summary: "say what is missing and how to fix it; takes --install-clang, --fetch (for \
                  Thrust and CUB) and --self-test (of each device)",
        main: doctor::main,
    },
    Subcommand {
        name: "cache",
        arguments: "[clear]",
        summary: "show or empty the cache",
        main: cache::main,
    },
];

pub fn main(arguments: &[OsString]) -> Result<ExitCode> {
    let Some((name, arguments)) = take_device(arguments)?.split_first() else {
        eprintln!("{}", help());
        return Ok(ExitCode::FAILURE);
    };
    let name = name.to_string_lossy();
    let wants_help = arguments.first().is_some_and(|first| first == "--help" || first == "-h");
    match SUBCOMMANDS.iter().find(|subcommand| subcommand.name == name) {
        Some(subcommand) if wants_help && subcommand.name != "cc" => answer(help()),
        Some(subcommand) => (subcommand.main)(take_device(arguments)?),
        None if ["help", "--help", "-h"].contains(&&*name) => answer(help()),
        None if ["--version", "-V"].contains(&&*name) => {
            answer(concat!("anywarp ", env!("CARGO_PKG_VERSION")))
        }
        None if std::path::Path::new(&*name).is_file() => {
            usage(format!("to run a file, write `anywarp run {name}`"))
        }
        None => usage(format!("there is no command '{name}'; see `anywarp --help`")),
    }
}

fn help() -> String {
    let line = |command: &Subcommand| {
        format!("  {:<31}{}\n", format!("{} {}", command.name, command.arguments), command.summary)
    };
    format!(
        "{}\n\nUsage: anywarp COMMAND [--device DEVICE] ...\n\n{}\n\
         DEVICE, or {DEVICE_VARIABLE}, is a name from `anywarp devices` or a list such as cpu,cpu.\n\
         FLAGS are nvcc's; see `anywarp cc --help`.",
        env!("CARGO_PKG_DESCRIPTION"),
        SUBCOMMANDS.iter().map(line).collect::<String>(),
    )
}

/// Applies a leading `--device`, and gives the arguments after it.
fn take_device(arguments: &[OsString]) -> Result<&[OsString]> {
    let first = arguments.first().map(|first| first.to_string_lossy()).unwrap_or_default();
    let (device, rest) = match (first.strip_prefix("--device"), arguments) {
        (Some(""), [_, device, rest @ ..]) => (device.clone(), rest),
        (Some(""), _) => return usage("--device needs a name from `anywarp devices`"),
        (Some(attached), [_, rest @ ..]) if attached.starts_with('=') => {
            (attached[1..].into(), rest)
        }
        _ => return Ok(arguments),
    };
    choice::parse_list(&device.to_string_lossy()).map_err(Error::Usage)?;
    choose_device(&device);
    Ok(rest)
}

fn choose_device(device: impl AsRef<std::ffi::OsStr>) {
    // SAFETY: devices are chosen before the library is loaded or any other thread is started.
    unsafe { std::env::set_var(DEVICE_VARIABLE, device) };
}

fn expect_none(arguments: &[OsString]) -> Result<()> {
    match arguments.first() {
        Some(extra) => {
            usage(format!("unexpected argument '{}'; see `anywarp --help`", extra.display()))
        }
        None => Ok(()),
    }
}
