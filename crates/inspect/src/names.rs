//! The names that the user wrote, from the symbols that the compiler made of them.

use anywarp_runtime::module::{demangled, without_abi_tags};

/// A function's name with its scopes and template arguments, but without parameters or result.
pub fn qualified(symbol: &str) -> String {
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let parsed = cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    let name = parsed.and_then(|it| it.demangle(&options).ok());
    without_abi_tags(name.as_deref().unwrap_or(symbol))
}

/// The same without template arguments. A lambda's body is called as in `main::{lambda#1}`.
pub fn short(symbol: &str) -> String {
    let full = qualified(symbol).replace("(anonymous namespace)::", "").replace(") const", ")");
    let (mut name, mut depth) = (String::new(), 0_u32);
    for character in full.chars() {
        let sign = name.rsplit("::").next().and_then(|last| last.strip_prefix("operator"));
        let is_in_sign = sign.is_some_and(|sign| match character {
            '(' | ' ' => sign.is_empty(),
            ')' => sign == "(",
            '<' | '>' => ["", "<", ">", "-", "<="].contains(&sign),
            _ => false,
        });
        match character {
            _ if is_in_sign && depth == 0 => name.push(character),
            '<' | '(' => depth += 1,
            '>' | ')' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            // What came before is the result of an enclosing template.
            ' ' if sign.is_none() => name.clear(),
            _ => name.push(character),
        }
    }
    // clang calls a lambda that no other file can see `$_0`, and so on.
    let private = |scope: &str| scope.strip_prefix("$_")?.parse::<u64>().ok()?.checked_add(1);
    let scope = |it: &str| private(it).map_or(it.into(), |number| format!("{{lambda#{number}}}"));
    name.trim_end()
        .split("::")
        .map(scope)
        .collect::<Vec<_>>()
        .join("::")
        .replace("}::operator()", "}")
}

/// A variable's name without its scopes.
pub fn variable(symbol: &str) -> String {
    demangled(symbol).rsplit("::").next().unwrap_or_default().to_owned()
}

#[test]
fn functions_lambdas_and_operators_have_short_names() {
    for (symbol, name) in [
        ("plain", "plain"),
        ("_Z3sumPKiiPi", "sum"),
        ("_ZN12_GLOBAL__N_15inner4stepEv", "inner::step"),
        ("_Z4eachIZ4mainEUliE_EviT_", "each"),
        ("_ZNK3VecIfE3dotERKS0_", "Vec::dot"),
        ("_ZZ4mainENKUliE0_clEi", "main::{lambda#2}"),
        ("_ZZ4mainENK3$_0clEi", "main::{lambda#1}"),
        ("_ZZ3runIiEvT_ENKUliE_clEi", "run::{lambda#1}"),
        ("_ZZNK1S1fEvENKUlvE_clEv", "S::f::{lambda#1}"),
        ("_ZNK5ScaleclEi", "Scale::operator()"),
        ("_ZNK5ScaleclIiEEvT_", "Scale::operator()"),
        ("_Zlt3VecS_", "operator<"),
        ("_ZN3PtrptEv", "Ptr::operator->"),
        ("_ZNK3VeccviEv", "Vec::operator int"),
    ] {
        assert_eq!(short(symbol), name, "{}", qualified(symbol));
    }
}
