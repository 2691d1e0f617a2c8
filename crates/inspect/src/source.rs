//! Places in the user's sources, and the text there.

use std::fmt;
use std::fs;

use anywarp_ir::{Kernel, Loc};
use anywarp_runtime::module::demangled;
use serde::{Deserialize, Serialize};

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The path, as the compiler recorded it.
    pub file: String,
    /// Counted from one.
    pub line: u32,
    /// In bytes, counted from one; zero if unknown.
    pub column: u32,
}

impl Location {
    /// Where `loc` is; `None` if the kernel was built without line tables.
    pub fn in_kernel(kernel: &Kernel, loc: Loc) -> Option<Self> {
        let file = kernel.files.get(loc.file as usize).filter(|_| loc.line != 0)?;
        Some(Self { file: file.clone(), line: loc.line, column: loc.column })
    }

    /// The text of the line, if the file can be read.
    pub fn text(&self) -> Option<String> {
        lines(&self.file)?.into_iter().nth(self.line.checked_sub(1)? as usize)
    }
}

/// `file:line:column`, with the path relative to the working folder if it lies there.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (path, here) = (std::path::Path::new(&self.file), std::env::current_dir());
        let short = here.ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
        write!(out, "{}:{}", printable(&short.to_string_lossy()), self.line)?;
        if self.column == 0 { Ok(()) } else { write!(out, ":{}", self.column) }
    }
}

/// The lines of a source file in UTF-8 or UTF-16, made [`printable`].
pub fn lines(path: &str) -> Option<Vec<String>> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let bytes = fs::read(path).ok()?;
    let wide = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    // For clang, a carriage return alone ends a line too.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Some(text.trim_start_matches('\u{feff}').lines().map(printable).collect())
}

/// `text` with nothing in it that would steer a terminal. Tabs stay.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\t', "\u{fffd}")
}

/// A function's name without its result, template arguments and parameters.
pub(crate) fn short_name(mangled: &str) -> String {
    let full = demangled(mangled).replace("(anonymous namespace)::", "");
    let name = full.split(['<', '(']).next().unwrap_or_default();
    name.rsplit(' ').next().unwrap_or_default().to_owned()
}
