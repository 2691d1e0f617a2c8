//! Brings source text from nvcc's dialect to clang's.
//!
//! The user's files are never changed: clang is told to read an edited copy under the original's
//! name, and no edit moves a line, so messages and line tables point at the original. `rewrites`
//! are made before clang sees the text, where tokens alone show the need. `repairs` answer clang's
//! errors, so code that clang accepts is never touched by them.

mod conversions;
mod edit;
mod includes;
mod repairs;
mod rewrites;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use tokens::Tokens;

use crate::diagnostics::Diagnostic;
use crate::error::FileContext;
use crate::{Options, Result, Toolkit};

/// A source file and the user's headers that it may include.
pub(crate) struct Sources {
    /// By canonical path.
    files: BTreeMap<PathBuf, File>,
    absent: BTreeSet<PathBuf>,
    allowances: BTreeSet<&'static str>,
}

struct File {
    /// The path as clang will come to it.
    name: PathBuf,
    text: Vec<u8>,
    is_edited: bool,
}

impl File {
    /// Applies edits, and returns whether they changed anything.
    fn edit(&mut self, edits: Vec<edit::Edit>) -> bool {
        let text = edit::apply(&self.text, edits);
        let changed = text != self.text;
        (self.text, self.is_edited) = (text, self.is_edited || changed);
        changed
    }
}

impl Sources {
    /// Reads and rewrites `source` and its headers. Conditions are not evaluated, so this may take
    /// in headers that clang will not read; the toolkit's, the system's and those that are
    /// `settled` are left alone.
    pub fn load(
        source: &Path,
        settled: &[PathBuf],
        options: &Options,
        toolkit: &Toolkit,
    ) -> Result<Self> {
        fs::File::open(source).trying_to("read", source)?;
        let mut sources =
            Self { files: BTreeMap::new(), absent: BTreeSet::new(), allowances: BTreeSet::new() };
        let first = options.temporary_include_folder.as_deref();
        let folders: Vec<_> = first.into_iter().chain(options.users_folders(toolkit)).collect();
        let mut managed_macros = BTreeSet::new();
        let mut pending = vec![source.to_owned()];
        for header in &options.forced_includes {
            pending.extend(sources.search(header, Some(Path::new("")), &folders));
        }
        while let Some(name) = pending.pop() {
            if settled.contains(&name) {
                continue;
            }
            let Ok(canonical) = fs::canonicalize(&name) else { continue };
            if sources.files.contains_key(&canonical) || !canonical.is_file() {
                continue;
            }
            let original = fs::read(&name).trying_to("read", &name)?;
            let decoded = anywarp_system::encoding::to_utf8(&original);
            let tokens = Tokens::of(decoded.as_ref().unwrap_or(&original));
            for (header, is_quoted) in includes::named_in(&tokens) {
                pending.extend(sources.search(
                    &header,
                    name.parent().filter(|_| is_quoted),
                    &folders,
                ));
            }
            sources
                .allowances
                .extend(conversions::is_spelled_in(&tokens).then_some(conversions::SATURATING));
            managed_macros.extend(rewrites::managed_macros(&tokens));
            let mut edits = rewrites::all(&tokens);
            if options.makes_standalone_module() {
                edits.extend(rewrites::expose_static_variables(&tokens));
            }
            let text = edit::apply(tokens.text, edits);
            sources.files.insert(canonical, File { name, is_edited: text != original, text });
        }
        for file in sources.files.values_mut().filter(|_| !managed_macros.is_empty()) {
            file.edit(rewrites::through_managed_macros(&Tokens::of(&file.text), &managed_macros));
        }
        Ok(sources)
    }

    fn search(
        &mut self,
        header: &Path,
        beside: Option<&Path>,
        folders: &[&Path],
    ) -> Option<PathBuf> {
        for candidate in beside.iter().chain(folders).map(|folder| folder.join(header)) {
            if candidate.is_file() {
                return Some(candidate);
            }
            self.absent.insert(candidate);
        }
        None
    }

    /// The places where a header was looked for and not found.
    pub fn absent(&self) -> impl Iterator<Item = &PathBuf> {
        self.absent.iter()
    }

    /// Acts on warnings that clang's code will differ from nvcc's. Returns whether anything changed.
    pub fn heed(&mut self, warnings: &[Diagnostic]) -> bool {
        warnings.iter().any(conversions::is_reported)
            && self.allowances.insert(conversions::SATURATING)
    }

    /// Flags that repairs have asked for, because they change more than they should by default.
    pub fn allowances(&self) -> impl Iterator<Item = &'static str> {
        self.allowances.iter().copied()
    }

    /// Whether clang is given the files as they are, with no flag on their account.
    pub fn are_unchanged(&self) -> bool {
        self.allowances.is_empty() && !self.files.values().any(|file| file.is_edited)
    }

    fn edited(&self, folder: &Path) -> impl Iterator<Item = (&File, PathBuf)> {
        let edited = self.files.values().enumerate().filter(|(_, file)| file.is_edited);
        edited.map(move |(index, file)| (file, folder.join(format!("edited-{index}"))))
    }

    /// Writes the edited texts into `folder`.
    pub fn write_rewritten(&self, folder: &Path) -> Result<()> {
        self.edited(folder)
            .try_for_each(|(file, copy)| fs::write(&copy, &file.text).trying_to("write", copy))
    }

    /// Each edited file's name, and its copy in `folder`.
    pub fn copies(&self, folder: &Path) -> Vec<(PathBuf, PathBuf)> {
        self.edited(folder).map(|(file, copy)| (file.name.clone(), copy)).collect()
    }
}
