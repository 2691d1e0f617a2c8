//! Generates an exported symbol for every function that the headers declare.
//!
//! One that `src/api` defines, or names with `use ... as`, is called with the declared parameter
//! types, so a mismatch does not compile. Any other refuses by name.

mod libraries;

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use anywarp_abi::{FUNCTIONS, Function, LIBRARY_FUNCTIONS};

fn implemented_names(folder: &Path) -> Result<BTreeSet<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            names.extend(implemented_names(&path)?);
            continue;
        }
        let text = fs::read_to_string(path)?;
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let defined = words.windows(2).filter(|pair| ["fn", "as"].contains(&pair[0]));
        names.extend(defined.map(|pair| pair[1].to_owned()));
    }
    Ok(names)
}

fn export(function: &Function, symbol: &str, twin: &str, is_implemented: bool) -> String {
    let Function { name, suffix, params, result, .. } = function;
    let (api, enter) = match *result {
        "cudaError_t" => ("Runtime", "enter"),
        "CUresult" => ("Driver", "enter"),
        "nvmlReturn_t" => ("Management", "enter"),
        "nvrtcResult" => ("Compiler", "enter"),
        "nvvmResult" => ("IrCompiler", "enter"),
        "nvJitLinkResult" => ("Linker", "enter"),
        _ => ("Runtime", "enter_for_value"),
    };
    let head = format!("#[unsafe(no_mangle)] unsafe extern \"C\" fn {symbol}{twin}");
    if !is_implemented {
        return format!("{head}() -> {result} {{ refuse(Api::{api}, \"{name}\") }}\n");
    }
    let declared: String =
        params.iter().enumerate().map(|(at, ty)| format!("a{at}: {ty}, ")).collect();
    let passed: String = (0..params.len()).map(|at| format!(", a{at}")).collect();
    let is_per_thread = !twin.is_empty();
    format!(
        "{head}({declared}) -> {result} {{ \
         {enter}(Api::{api}, \"{name}\", {is_per_thread}, &|call| api::{name}{suffix}(call{passed})) }}\n"
    )
}

/// The `_v2` functions of this CUDA version kept their parameters. Most others widened them.
const SAME_PARAMETERS_AS_FIRST_VARIANT: u32 = 4000;

/// The driver still exports first variants that its header has dropped, and loaders look for them.
fn has_undeclared_first_variant(function: &Function) -> bool {
    let is_first = |other: &Function| other.name == function.name && other.suffix.is_empty();
    function.result == "CUresult" && function.suffix == "_v2" && !FUNCTIONS.iter().any(is_first)
}

fn main() -> Result<(), Box<dyn Error>> {
    let implemented = implemented_names(Path::new("src/api"))?;
    let (mut exports, mut addresses, mut refused) = (String::new(), String::new(), String::new());
    for function in FUNCTIONS {
        let symbol = format!("{}{}", function.name, function.suffix);
        let is_implemented = implemented.contains(&symbol);
        exports += &export(function, &symbol, "", is_implemented);
        if has_undeclared_first_variant(function) {
            let is_same = is_implemented && function.since == SAME_PARAMETERS_AS_FIRST_VARIANT;
            exports += &export(function, function.name, "", is_same);
        }
        if !is_implemented {
            writeln!(refused, "{symbol}")?;
        }
        if !function.twin.is_empty() {
            exports += &export(function, &symbol, function.twin, is_implemented);
        }
        writeln!(addresses, "[{symbol} as _, {symbol}{} as _],", function.twin)?;
    }
    writeln!(exports, "/// The address of each of `FUNCTIONS`, and of its twin.")?;
    writeln!(exports, "pub const ADDRESSES: &[[*const (); 2]] = &[{addresses}];")?;
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("exports.rs"), exports)?;
    fs::write(Path::new(&out).join("refused.txt"), refused)?;

    let implemented = implemented_names(Path::new("../libraries/src"))?;
    let exports = LIBRARY_FUNCTIONS.iter().map(|it| libraries::export(it, &implemented));
    fs::write(Path::new(&out).join("library_exports.rs"), exports.collect::<String>())?;

    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        // Its threads outlive `dlclose`, and its own names must not resolve to another CUDA.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete,-Bsymbolic");
        // This takes the loader's lock in each new thread, so a library's constructor that waited
        // for a kernel would wait forever. Rust does without it, since nothing defines the wrapper.
        println!("cargo::rustc-cdylib-link-arg=-Wl,--wrap=__cxa_thread_atexit_impl");
    }
    Ok(())
}
