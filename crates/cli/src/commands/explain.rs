//! `anywarp explain`: what the CPU back end makes of each kernel of a source. Nothing is run.

use std::ffi::{CStr, CString, OsString, c_char, c_int};
use std::process::ExitCode;
use std::sync::OnceLock;

use anywarp_system::files::Scratch;
use anywarp_toolchain::options::Personality;
use anywarp_toolchain::{Error, Options, Result, Toolkit, driver};
use clap::{ArgMatches, Command};

use super::arguments::{Suggested, option, words, words_of};
use crate::library::Library;
use crate::{answer, toolkit, usage};

type Explain =
    extern "C" fn(*const c_char, &[u32; 3], *const c_char, extern "C" fn(*const c_char)) -> c_int;

static TEXT: OnceLock<String> = OnceLock::new();

extern "C" fn receive(text: *const c_char) {
    // SAFETY: the library passes a terminated string.
    let _ = TEXT.set(unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned());
}

pub fn define(command: Command) -> Command {
    command
        .about("Say how the CPU runs each kernel, line by line, without running it")
        .override_usage("anywarp explain [OPTIONS] [FLAGS] FILE")
        .args([
            option("block", "SHAPE", "The shape of a block, such as 128 or 32x8"),
            option("target", "NAME", "The instruction set, if not this processor's")
                .value_parser(Suggested(&["avx512", "avx2", "sse2", "neon"])),
            words("A source or a .ptx file, after any of nvcc's FLAGS"),
        ])
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let block = given.get_one::<String>("block").map_or(Ok([0; 3]), |it| parse_block(it))?;
    let target = given.get_one::<String>("target").cloned().unwrap_or_default().into_bytes();
    let arguments = &words_of(given);
    if arguments.is_empty() {
        return usage("name a source file, as in `anywarp explain add.cu`");
    }
    let toolkit = toolkit()?;
    let [ptx, target] =
        [ptx_of(arguments, &toolkit)?, target].map(|text| CString::new(text).unwrap_or_default());
    let explain = |explain: Explain| explain(ptx.as_ptr(), &block, target.as_ptr(), receive);
    // SAFETY: this is the function's type in the library.
    match (unsafe { Library::load(&toolkit)?.call("__anywarpExplain", explain) }, TEXT.get()) {
        (Err(_), Some(reason)) => usage(reason),
        (outcome, text) => outcome.and_then(|()| answer(text.map_or("", String::as_str))),
    }
}

fn parse_block(shape: &str) -> Result<[u32; 3]> {
    let sizes: Option<Vec<u32>> = shape
        .split([',', 'x'])
        .map(|size| size.parse().ok().filter(|size| (1..=1024).contains(size)))
        .collect();
    match sizes.filter(|sizes| sizes.len() <= 3 && sizes.iter().product::<u32>() <= 1024) {
        Some(sizes) => Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1))),
        None => usage(format!(
            "--block takes a shape of at most 1024 threads, such as 128 or 32x8, not '{shape}'"
        )),
    }
}

fn ptx_of(arguments: &[OsString], toolkit: &Toolkit) -> Result<Vec<u8>> {
    let failed = |path: &dyn std::fmt::Display, source| Error::File {
        action: "read",
        path: path.to_string(),
        source,
    };
    let scratch = Scratch::new().map_err(|source| failed(&"the temporary folder", source))?;
    let mut path = scratch.path().join("kernels.ptx");
    match arguments {
        [only] if only.as_encoded_bytes().ends_with(b".ptx") => path = only.into(),
        _ => {
            let ours = ["-ptx".into(), "-lineinfo".into(), "-o".into(), path.clone().into()];
            driver::build(
                &Options::parse(Personality::Nvcc, &[arguments, &ours].concat())?,
                toolkit,
            )?;
        }
    }
    std::fs::read(&path).map_err(|source| failed(&path.display(), source))
}
