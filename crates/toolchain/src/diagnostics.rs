//! Reads clang's messages, so that they can be acted on and shown once for both passes.

use std::path::PathBuf;

/// A place in a source file. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

/// One line that says something about a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub place: Option<Place>,
    pub text: String,
}

/// An error or a warning, with its notes.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub is_error: bool,
    /// Whether the host pass gave it, and no earlier one.
    pub is_from_host: bool,
    pub message: Message,
    pub notes: Vec<Message>,
    /// All its lines as clang wrote them.
    pub shown: String,
}

impl Diagnostic {
    /// Its lines without colours.
    pub fn plain(&self) -> String {
        without_colours(&self.shown)
    }

    /// Whether clang's driver is refusing this argument.
    pub(crate) fn refuses_flag(&self, flag: &str) -> bool {
        let text = &self.message.text;
        let names = |part: &str| text.contains(&format!("'{part}'"));
        let names_value = flag.split_once('=').is_some_and(|(name, _)| names(&format!("{name}=")));
        self.is_error && self.message.place.is_none() && (names(flag) || names_value)
    }

    /// Whether the cache was deleted just before clang opened a precompiled header in it.
    pub(crate) fn misses_precompiled_header(&self) -> bool {
        let text = &self.message.text;
        ["PCH file '", "precompiled file '"].iter().any(|start| text.starts_with(start))
            && text.contains("not found")
    }

    /// Whether it only comes of clang repeating the command line's macros after a precompiled
    /// header, in which the C library has redefined one such as `_XOPEN_SOURCE`.
    fn is_repeated_macro(&self) -> bool {
        let is_flag = |message: &Message| {
            message.place.as_ref().is_some_and(|place| place.file.as_os_str() == "<command line>")
        };
        self.message.text.contains("macro redefined")
            && is_flag(&self.message)
            && !self.notes.iter().any(is_flag)
    }

    /// The header that could not be found, if that is the error.
    pub fn missing_header(&self) -> Option<&str> {
        self.message.text.strip_prefix('\'')?.strip_suffix("' file not found")
    }
}

fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    [first].into_iter().chain(rest).collect()
}

fn place(text: &str) -> Option<Place> {
    let mut parts = text.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place { file: parts.next()?.into(), line, column })
}

/// Splits `PLACE: SEVERITY: TEXT`.
fn headline(line: &str) -> Option<(&'static str, Message)> {
    let is_quoted_source = line.split_once('|').is_some_and(|(margin, _)| {
        margin.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
    });
    if is_quoted_source {
        return None;
    }
    let line = format!(": {line}");
    let (at, severity) = (["fatal error", "error", "warning", "note"].into_iter())
        .filter_map(|severity| Some((line.find(&format!(": {severity}: "))?, severity)))
        .min()?;
    let text = line[at + severity.len() + 4..].to_owned();
    Some((severity, Message { place: line.get(2..at).and_then(place), text }))
}

/// Reads what one pass wrote to its standard error.
pub(crate) fn parse(output: &str, is_from_host: bool) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut include_chain = String::new();
    for line in output.lines() {
        let plain = without_colours(line);
        let is_count =
            plain.contains(" generated") && plain.starts_with(|c: char| c.is_ascii_digit());
        if is_count || plain.is_empty() {
            continue;
        }
        if plain.starts_with("In file included from ") {
            if !plain.contains("<built-in>") {
                include_chain += &format!("{line}\n");
            }
            continue;
        }
        let shown = format!("{}{line}\n", std::mem::take(&mut include_chain));
        match (headline(&plain), diagnostics.last_mut()) {
            (Some(("note", note)), Some(last)) => {
                last.notes.push(note);
                last.shown += &shown;
            }
            (None, Some(last)) => last.shown += &shown,
            (headline, _) => {
                let (severity, message) =
                    headline.unwrap_or(("", Message { place: None, text: plain }));
                let is_error = severity.ends_with("error");
                diagnostics.push(Diagnostic {
                    is_error,
                    is_from_host,
                    message,
                    notes: Vec::new(),
                    shown,
                });
            }
        }
    }
    diagnostics.retain(|diagnostic| diagnostic.is_error || !diagnostic.is_repeated_macro());
    diagnostics
}

/// The diagnostics of all passes, less those that an earlier pass also gave.
pub(crate) fn merge<'a>(passes: impl Iterator<Item = &'a [Diagnostic]>) -> Vec<Diagnostic> {
    let mut merged: Vec<Diagnostic> = Vec::new();
    for pass in passes {
        let earlier = merged.len();
        for diagnostic in pass {
            if !merged[..earlier].iter().any(|known| known.message == diagnostic.message) {
                merged.push(diagnostic.clone());
            }
        }
    }
    merged
}
