//! Make rules that list the files a source depends on: reading a compiler's, and writing ours.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::options::Rules;
use crate::os;

/// The prerequisites of the one rule that a compiler wrote.
pub(crate) fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let mut names = vec![Vec::new()];
    let mut bytes = rule.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let literal = match byte {
            b'\\' if bytes.next_if_eq(&b'\n').is_some() => None,
            b'\\' => bytes.next_if(|next| b" #".contains(next)).or(Some(byte)),
            b'$' => bytes.next_if_eq(&b'$').or(Some(byte)),
            _ => Some(byte).filter(|byte| !byte.is_ascii_whitespace()),
        };
        match (literal, names.last_mut()) {
            (Some(byte), Some(name)) => name.push(byte),
            _ => names.push(Vec::new()),
        }
    }
    let after_target = names.iter().skip_while(|name| !name.ends_with(b":")).skip(1);
    (after_target.filter(|name| !name.is_empty() && *name != os::NULL_FILE.as_bytes()))
        .map(|name| os::text(name).into())
        .collect()
}

fn escaped(path: &Path) -> Vec<u8> {
    let escape = |&byte: &u8| match byte {
        b' ' | b'#' => vec![b'\\', byte],
        b'$' => vec![b'$', byte],
        _ => vec![byte],
    };
    path.as_os_str().as_encoded_bytes().iter().flat_map(escape).collect()
}

/// The rule for `target`, in nvcc's layout, which CMake's FindCUDA reads.
pub(crate) fn text(
    settings: &Rules,
    target: &Path,
    source: &Path,
    read: &BTreeSet<PathBuf>,
) -> Vec<u8> {
    let headers =
        || read.iter().filter(|path| *path != source && path.exists()).map(|path| escaped(path));
    let named = settings.target.as_ref().map(|name| name.as_encoded_bytes().to_vec());
    let mut text =
        [named.unwrap_or_else(|| escaped(target)), b" : ".to_vec(), escaped(source)].concat();
    for header in headers() {
        text.extend([&b" \\\n    "[..], &header].concat());
    }
    text.push(b'\n');
    for header in headers().filter(|_| settings.phony_headers) {
        text.extend([&b"\n"[..], &header, b":\n"].concat());
    }
    text
}
