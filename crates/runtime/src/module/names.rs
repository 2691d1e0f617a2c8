//! Functions' names as the user wrote them.

/// A function's name in the source.
pub fn demangled(name: &str) -> String {
    let symbol = cpp_demangle::Symbol::new(name).ok().filter(|_| name.starts_with("_Z"));
    let text = symbol.and_then(|it| it.demangle(&Default::default()).ok());
    text.map_or_else(|| name.into(), |text| without_abi_tags(&text))
}

/// A demangled name without its `[abi:...]` tags. Numba's are a hundred characters long.
pub fn without_abi_tags(name: &str) -> String {
    let mut pieces = name.split("[abi:");
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first.to_owned(), |text, it| text + it.split_once(']').map_or(it, |it| it.1))
}
