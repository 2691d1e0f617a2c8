//! Translates the C headers into Rust, so that they are the only list of the APIs' contents.

mod tokens;
mod translate;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use translate::Translation;

/// Each comes after those whose types it uses.
const HEADERS: &[&str] = &[
    "anywarp/api/common.h",
    "anywarp/api/runtime_errors.h",
    "anywarp/api/runtime_enums.h",
    "driver_types.h",
    "texture_types.h",
    "surface_types.h",
    "anywarp/texture_descriptor.h",
    "cuda_runtime_api.h",
    "cuda_profiler_api.h",
    "anywarp/api/registration.h",
    "anywarp/api/driver_errors.h",
    "anywarp/api/driver_enums.h",
    "anywarp/api/driver_structs.h",
    "anywarp/api/driver_functions.inc",
    "nvml.h",
    "nvrtc.h",
    "nvvm.h",
    "nvJitLink.h",
];

/// The same for the libraries, whose functions have a list of their own.
const LIBRARY_HEADERS: &[&str] = &[
    "library_types.h",
    "anywarp/libraries/blas.h",
    "anywarp/libraries/blas_lt.h",
    "anywarp/libraries/rand.h",
    "anywarp/libraries/fft.h",
    "anywarp/libraries/dnn.h",
    "anywarp/libraries/sparse.h",
    "anywarp/libraries/solver.h",
    "anywarp/libraries/collectives.h",
];

/// The headers that describe error codes, and the table that each becomes.
const ERROR_TABLES: &[(&str, &str)] = &[
    ("anywarp/api/runtime_errors.h", "RUNTIME_ERRORS"),
    ("anywarp/api/driver_errors.h", "DRIVER_ERRORS"),
    ("nvml.h", "NVML_ERRORS"),
    ("nvrtc.h", "NVRTC_ERRORS"),
    ("nvvm.h", "NVVM_ERRORS"),
];

fn read(header: &str) -> String {
    let path = Path::new("../../include").join(header);
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The enumerators that have a comment on the line above, as name, value and comment.
fn described_codes(text: &str) -> Vec<(&str, &str, &str)> {
    let pairs = text.lines().zip(text.lines().skip(1));
    pairs
        .filter_map(|(above, line)| {
            let comment = above.trim().strip_prefix("/* ")?.strip_suffix(" */")?;
            let (name, value) = line.trim().strip_suffix(',')?.split_once(" = ")?;
            Some((name, value, comment))
        })
        .collect()
}

fn errors() -> Result<String, std::fmt::Error> {
    let mut rust = String::new();
    for (header, table) in ERROR_TABLES {
        writeln!(rust, "/// The codes of `{header}`.\npub const {table}: &[ErrorText] = &[")?;
        for (name, code, text) in described_codes(&read(header)) {
            writeln!(rust, "ErrorText {{ code: {code}, name: c{name:?}, text: c{text:?} }},")?;
        }
        writeln!(rust, "];")?;
    }
    writeln!(rust, "/// A failure. The driver API uses the same number for the same cause.")?;
    writeln!(
        rust,
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]\n#[repr(u32)]\npub enum Error {{"
    )?;
    let mut arms = String::new();
    for (name, code, text) in described_codes(&read(ERROR_TABLES[0].0)) {
        if let Some(variant) = name.strip_prefix("cudaError") {
            writeln!(rust, "#[doc = {text:?}] {variant} = {code},")?;
            writeln!(arms, "{code} => Error::{variant},")?;
        }
    }
    writeln!(rust, "}}")?;
    writeln!(rust, "fn error_with(code: u32) -> Option<Error> {{")?;
    writeln!(rust, "Some(match code {{ {arms} _ => return None }}) }}")?;
    Ok(rust)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut translation = Translation::default();
    for header in HEADERS {
        translation.add_header(header, &read(header));
    }
    let functions = std::mem::take(&mut translation.functions);
    for header in LIBRARY_HEADERS {
        translation.add_header(header, &read(header));
    }
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    fs::write(out.join("types.rs"), translation.types)?;
    fs::write(out.join("functions.rs"), format!("&[{functions}]"))?;
    fs::write(out.join("statuses.rs"), format!("&[{}]", translation.statuses))?;
    fs::write(out.join("library_functions.rs"), format!("&[{}]", translation.functions))?;
    fs::write(out.join("errors.rs"), errors()?)?;
    Ok(())
}
