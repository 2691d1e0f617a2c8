//! The same for cuBLAS and the other libraries, which `anywarp-libraries` implements.
//!
//! One Rust function serves the `_v2` and `_64` variants of a name, so arguments are converted with
//! `into`; and one with an `X` in its name serves all of cuBLAS's element types.

use std::collections::BTreeSet;

use anywarp_abi::Function;

/// The letters that follow `cublas`, what stands for them in Rust, and the type that they mean.
const TYPE_LETTERS: [(&str, &str, &str); 13] = [
    ("S", "X", "F32"),
    ("D", "X", "F64"),
    ("C", "X", "C32"),
    ("Z", "X", "C64"),
    ("H", "X", "F16"),
    ("Sc", "X", "C32"),
    ("Dz", "X", "C64"),
    ("Cs", "XR", "C32"),
    ("Zd", "XR", "C64"),
    ("Is", "IX", "F32"),
    ("Id", "IX", "F64"),
    ("Ic", "IX", "C32"),
    ("Iz", "IX", "C64"),
];

const LIBRARIES: [(&str, &str); 7] = [
    ("cublas", "Blas"),
    ("curand", "Rand"),
    ("cufft", "Fft"),
    ("cudnn", "Dnn"),
    ("cusparse", "Sparse"),
    ("cusolver", "Solver"),
    ("nccl", "Collectives"),
];

/// The start of a call to the function that implements `name`.
fn implementation(name: &str, implemented: &BTreeSet<String>) -> Option<String> {
    let name = name.trim_end_matches("_64").trim_end_matches("_v2");
    if implemented.contains(name) {
        return Some(format!("{name}(call"));
    }
    TYPE_LETTERS.iter().find_map(|(letters, generic, ty)| {
        let rest = name.strip_prefix("cublas")?.strip_prefix(letters)?;
        implemented
            .get(&format!("cublas{generic}{rest}"))
            .map(|it| format!("{it}(call, Type::{ty}"))
    })
}

pub fn export(function: &Function, implemented: &BTreeSet<String>) -> String {
    let Function { name, params, result, .. } = function;
    let library = LIBRARIES.iter().find(|(prefix, _)| name.starts_with(prefix));
    let api = format!("Api::Library(Library::{})", library.expect("a known library").1);
    let is_status = ["Status_t", "Result_t", "Result"].iter().any(|end| result.ends_with(end));
    let head = format!("#[unsafe(no_mangle)] unsafe extern \"C\" fn {name}");
    let Some(call) = implementation(name, implemented) else {
        return match is_status {
            true => format!("{head}() -> u32 {{ refuse({api}, \"{name}\") }}\n"),
            false => format!("{head}() -> {result} {{ refuse_value({api}, \"{name}\") }}\n"),
        };
    };
    let enter = if is_status { "enter" } else { "enter_for_value" };
    let declared: String =
        params.iter().enumerate().map(|(at, ty)| format!("a{at}: {ty}, ")).collect();
    let passed: String = (0..params.len()).map(|at| format!(", a{at}.into()")).collect();
    format!(
        "{head}({declared}) -> {result} {{ \
         {enter}({api}, \"{name}\", false, &|call| api::{call}{passed})) }}\n"
    )
}
