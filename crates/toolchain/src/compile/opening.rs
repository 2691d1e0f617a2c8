//! Precompiles the run of `#include` lines with which a source opens.
//!
//! A library that generates kernels puts the same headers before each of thousands, and they are
//! most of the work. They are precompiled, with the prelude, when they come a second time. That is
//! done only where clang takes them as they are and says nothing, so no result depends on it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anywarp_system::cache::{Cache, Held};
use anywarp_system::{Digest, Hasher, clang};

use super::pass::Pass;
use super::{Side, Unit, precompiled};
use crate::artifacts::Artifact;
use crate::invocation::SEARCH_VARIABLES;
use crate::options::Language;
use crate::{Options, Toolkit};

const KIND: &str = "openings";

/// The first lines of a source, precompiled for the device side.
pub(crate) struct Opening {
    /// Its name changes whenever its contents do.
    pub header: Held,
    /// The files that it read, and the places where it looked in vain.
    pub inputs: Vec<PathBuf>,
    /// clang reads this again with the header.
    _source: Held,
}

impl Opening {
    /// The `#include` lines that open `source`, and the source with empty lines in their place.
    pub fn split(source: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
        let (mut includes, mut rest, mut length) = (Vec::new(), Vec::new(), 0);
        for line in source.split_inclusive(|&byte| byte == b'\n') {
            match line.trim_ascii() {
                [] => {}
                text if is_include(text) => includes.extend(text.iter().chain(b"\n")),
                _ => break,
            }
            rest.push(b'\n');
            length += line.len();
        }
        rest.extend(&source[length..]);
        (!includes.is_empty()).then_some((includes, rest))
    }

    /// `text` precompiled, if it has been or is now worth it. The source will also search `folder`.
    pub fn of(text: &[u8], folder: &Path, options: &Options, toolkit: &Toolkit) -> Option<Self> {
        let clang = clang::find().ok().filter(|clang| precompiled::is_possible_with(clang))?;
        let is_relative = options.users_folders(toolkit).any(Path::is_relative);
        let surroundings =
            (env::current_dir().ok().filter(|_| is_relative), SEARCH_VARIABLES.map(env::var_os));
        let mut key = Hasher::new();
        key.field(clang.identity()).field(toolkit.identity()).field(text);
        key.field(format!("{:?} {options:?} {surroundings:?}", toolkit.root()));
        let artifact = Artifact::new(KIND, key.finish());
        let source = source_file(text, &artifact)?;
        let (header, inputs) =
            artifact.find().or_else(|| make(source.path(), options, toolkit, &artifact))?;
        let is_made = fs::metadata(header.path()).ok()?.len() > 0;
        let is_usable = is_made && !precompiled::may_hide(&[folder], &inputs);
        is_usable.then_some(Self { header, inputs, _source: source })
    }

    /// The flags that take the prelude's place. clang checks the header, as only then does it
    /// remember how far `__COUNTER__` had come.
    pub(super) fn flags(&self) -> [OsString; 2] {
        ["-include-pch".into(), self.header.path().into()]
    }
}

fn is_include(line: &[u8]) -> bool {
    let name = line.strip_prefix(b"#include").map(<[u8]>::trim_ascii_start);
    let is_plain = |name: &[u8]| !name.iter().any(|byte| b"<>\"".contains(byte));
    matches!(name, Some([b'<', name @ .., b'>'] | [b'"', name @ .., b'"']) if is_plain(name))
}

/// The file that holds `text`, once that has come a second time. It is not written again, since
/// clang wants its time stamp unchanged.
fn source_file(text: &[u8], artifact: &Artifact) -> Option<Held> {
    artifact.was_wanted_before().then_some(())?;
    let (cache, digest) = (Cache::of_user(), Digest::of(text));
    let name = digest.to_string();
    match cache.read_file(KIND, &name) {
        Some((file, contents)) if contents == text => Some(file),
        _ => cache.write_file(KIND, &name, (text.len(), digest), |it| fs::write(it, text)).ok(),
    }
}

/// Keeps an empty file for a text that cannot be precompiled, so that it is tried only once.
fn make(
    source: &Path,
    options: &Options,
    toolkit: &Toolkit,
    artifact: &Artifact,
) -> Option<(Held, Vec<PathBuf>)> {
    let started = SystemTime::now();
    let unit = Unit::new(options, toolkit, source, Language::Cuda).ok()?;
    let output = unit.scratch.path().join("opening.pch");
    let mut command = unit.command(Side::Device, false);
    command.args(precompiled::ACTION).arg("-o").arg(&output);
    let report = Pass::start(&unit, Side::Device, &mut command).ok()?.wait().ok()?;
    if !(report.accepted && report.diagnostics.is_empty() && unit.sources.are_unchanged()) {
        fs::write(&output, "").ok()?;
    }
    let inputs: Vec<_> = report.dependencies.iter().chain(unit.absent_headers()).cloned().collect();
    Some((artifact.keep(&output, &inputs, started)?, inputs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opening_ends_at_the_first_line_of_another_kind() {
        for (source, includes, rest) in [
            (
                "#include <a>\n\n  #include\"b\" \r\nx\n#include <c>",
                "#include <a>\n#include\"b\"\n",
                "\n\n\nx\n#include <c>",
            ),
            (
                "#include <a>\n#include <b> /* <c>\n*/",
                "#include <a>\n",
                "\n#include <b> /* <c>\n*/",
            ),
            ("#include <a>\n#include NAME\n", "#include <a>\n", "\n#include NAME\n"),
        ] {
            assert_eq!(Opening::split(source.as_bytes()), Some((includes.into(), rest.into())));
        }
        assert_eq!(Opening::split(b"#define N 1\n#include <a>\n"), None);
    }
}
