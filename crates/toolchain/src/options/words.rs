//! The ways in which one argument or one file holds several arguments.

use std::ffi::{OsStr, OsString};
use std::ops::Range;

use crate::os;

/// Splits as a shell does, at any unquoted byte that `is_separator`, and drops the quotes. Each
/// word comes with its place in the text.
fn split_in_place(text: &[u8], is_separator: impl Fn(u8) -> bool) -> Vec<(Vec<u8>, Range<usize>)> {
    let mut words = Vec::new();
    let (mut word, mut start) = (Vec::new(), 0);
    let mut quote = None;
    let mut bytes = text.iter().copied().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if quote != Some(b'\'') => {
                let escaped = bytes.next_if(|(_, next)| b"\\\"', ".contains(next));
                word.push(escaped.map_or(byte, |(_, next)| next));
            }
            _ if quote == Some(byte) => quote = None,
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote.is_none() && is_separator(byte) => {
                words.extend((!word.is_empty()).then(|| (std::mem::take(&mut word), start..at)));
                start = at + 1;
            }
            _ => word.push(byte),
        }
    }
    words.extend((!word.is_empty()).then_some((word, start..text.len())));
    words
}

fn split(text: &[u8], is_separator: impl Fn(u8) -> bool) -> Vec<OsString> {
    split_in_place(text, is_separator).into_iter().map(|(word, _)| os::text(&word)).collect()
}

fn separates_items(byte: u8) -> bool {
    byte == b',' || byte.is_ascii_whitespace()
}

/// The arguments in an options file or an environment variable.
pub(super) fn of_text(text: &[u8]) -> Vec<OsString> {
    split(text, |byte| byte.is_ascii_whitespace())
}

/// The items of a list that is separated by commas or spaces, as after `-Xlinker`.
pub(super) fn of_list(value: &OsStr) -> Vec<OsString> {
    split(value.as_encoded_bytes(), separates_items)
}

/// The flags after `-Xcompiler`. Commas that belong to a flag, as in `-Wl,-z,now`, are kept.
pub(super) fn of_host_flags(value: &OsStr) -> Vec<OsString> {
    let text = value.as_encoded_bytes();
    let mut flags: Vec<Vec<u8>> = Vec::new();
    // Where the last flag ends, unless it is quoted, and whether it takes any item or only values.
    let (mut end, mut takes_list, mut takes_values) = (None, false, false);
    for (item, place) in split_in_place(text, separates_items) {
        let is_bare = text[place.clone()] == item;
        let continues = is_bare
            && end.is_some_and(|end| text[end..place.start] == *b",")
            && (takes_list || takes_values && !item.starts_with(b"-"));
        end = is_bare.then_some(place.end);
        match flags.last_mut() {
            Some(last) if continues => last.extend([b','].iter().chain(&item)),
            _ => {
                takes_list = matches!(&item[..], b"-Wl" | b"-Wa" | b"-Wp");
                takes_values = item.contains(&b'=');
                flags.push(item);
            }
        }
    }
    flags.iter().map(|flag| os::text(flag)).collect()
}

/// The paths in a comma list. A path that exists is not split, whatever it holds.
pub(super) fn of_paths(value: &OsStr) -> Vec<OsString> {
    if std::path::Path::new(value).exists() {
        return vec![value.to_owned()];
    }
    split(value.as_encoded_bytes(), |byte| byte == b',')
}

/// The definitions in `-DA,B=2`. Commas that cannot separate definitions are kept.
pub(super) fn of_macros(value: &OsStr) -> Vec<OsString> {
    let bytes = value.as_encoded_bytes();
    let starts_name =
        |item: &[u8]| item.first().is_some_and(|&c| c.is_ascii_alphabetic() || c == b'_');
    let items = || bytes.split(|&byte| byte == b',');
    if items().all(starts_name) && !bytes.iter().any(|byte| b"\\\"'(<{".contains(byte)) {
        return items().map(os::text).collect();
    }
    let is_escape = |at: usize| bytes[at..].starts_with(b"\\,");
    let kept: Vec<u8> = (0..bytes.len()).filter(|&at| !is_escape(at)).map(|at| bytes[at]).collect();
    vec![os::text(&kept)]
}
