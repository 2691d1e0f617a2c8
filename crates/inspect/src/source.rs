//! Places in the user's sources, and the text there.

use std::fmt;
use std::fs;

use anywarp_ir::{Kernel, Loc};
use anywarp_system::encoding;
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

/// The lines of a source file, made [`printable`].
pub fn lines(path: &str) -> Option<Vec<String>> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(text(&fs::read(path).ok()?).lines().map(printable).collect())
}

/// What a text file holds, however an editor has saved it. Each line ends in a line feed alone.
pub fn text(bytes: &[u8]) -> String {
    let decoded = encoding::to_utf8(bytes);
    // For clang, a carriage return alone ends a line too.
    String::from_utf8_lossy(decoded.as_deref().unwrap_or(bytes))
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// `text` with nothing in it that would steer a terminal. Tabs stay.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\t', "\u{fffd}")
}
