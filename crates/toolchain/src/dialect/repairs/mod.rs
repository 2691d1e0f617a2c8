//! The edits that answer clang's errors about code that nvcc takes.
//!
//! An error's text selects a repair, and the repair checks that the code looks as it expects. What
//! nvcc would refuse too finds no repair, or fails again, and is shown to the user.

mod spaces;
mod statements;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Sources;
use super::edit::Edit;
use super::tokens::Tokens;
use crate::diagnostics::{Diagnostic, Message};

/// Tries a repair for an error at a site. It gives `None` if it does not apply.
type Repair = fn(&mut Workshop, &Diagnostic, Site) -> Option<()>;

/// Each repair, after a piece of the errors that it answers. They are tried in order.
const REPAIRS: [(&str, Repair); 22] = [
    ("", statements::misplaced_unroll),
    ("initialization is not supported for __shared__", statements::constructed_shared),
    ("no matching constructor", statements::constructed_shared),
    ("cannot be 'extern'", statements::sized_extern_shared),
    ("variable-sized object may not be initialized", statements::initialised_variable_array),
    ("'template' keyword", statements::missing_template),
    ("missing 'typename'", statements::missing_typename),
    ("expected expression", statements::trailing_comma),
    ("'warpSize'", statements::own_warp_size),
    ("cast from pointer to smaller type", |workshop, _, _| workshop.allow("-fms-extensions")),
    ("requires relocatable device code", |workshop, _, _| workshop.allow("-fgpu-rdc")),
    ("no template named 'texture'", |workshop, _, _| workshop.allow(LEGACY_TEXTURES)),
    ("no template named 'surface'", |workshop, _, _| workshop.allow(LEGACY_TEXTURES)),
    ("in namespace 'thrust'", |workshop, _, _| workshop.allow(LEGACY_CCCL)),
    ("in namespace 'cub'", |workshop, _, _| workshop.allow(LEGACY_CCCL)),
    ("cannot overload", spaces::disagreeing_declarations),
    ("out-of-line definition", spaces::disagreeing_declarations),
    ("function template", spaces::disagreeing_declarations),
    ("in __host__ __device__ function", spaces::one_sided_function),
    ("reference to __device__ function", spaces::named_by_host),
    ("no matching", spaces::named_by_host),
    ("no matching", spaces::unused_device_function),
];

/// These names are declared only on demand, since newer programs use them for things of their own.
const LEGACY_TEXTURES: &str = "-Xclang -include -Xclang anywarp/texture_references.h";
const LEGACY_CCCL: &str = "-Xclang -include -Xclang anywarp/legacy_cccl.h";

/// A token in one of the user's files.
#[derive(Clone, Copy)]
struct Site<'a> {
    file: &'a Path,
    tokens: &'a Tokens<'a>,
    index: usize,
}

type TokensByFile<'a> = BTreeMap<&'a Path, OnceCell<Tokens<'a>>>;

/// The user's files, and the changes that one round of repairs has gathered.
struct Workshop<'a> {
    sources: &'a Sources,
    tokens: &'a TokensByFile<'a>,
    edits: BTreeMap<PathBuf, Vec<Edit>>,
    allowances: Vec<&'static str>,
}

impl<'a> Workshop<'a> {
    fn new(sources: &'a Sources, tokens: &'a TokensByFile<'a>) -> Self {
        Self { sources, tokens, edits: BTreeMap::new(), allowances: Vec::new() }
    }

    fn file(&self, path: &Path) -> Option<Site<'a>> {
        let (file, tokens) = self.tokens.get_key_value(path)?;
        Some(Site {
            file,
            tokens: tokens.get_or_init(|| Tokens::of(&self.sources.files[path].text)),
            index: 0,
        })
    }

    /// The first token of each file.
    fn files(&self) -> Vec<Site<'a>> {
        self.tokens.keys().filter_map(|path| self.file(path)).collect()
    }

    /// The token that a message points at, if it is in one of the user's files.
    fn site(&self, message: &Message) -> Option<Site<'a>> {
        let place = message.place.as_ref()?;
        let file = self.file(&fs::canonicalize(&place.file).ok()?)?;
        Some(Site { index: file.tokens.at(place.line, place.column)?, ..file })
    }

    /// The site of the first note that holds one of `pieces`.
    fn noted(&self, error: &Diagnostic, pieces: &[&str]) -> Option<Site<'a>> {
        let holds_piece = |note: &&Message| pieces.iter().any(|piece| note.text.contains(piece));
        error.notes.iter().filter(holds_piece).find_map(|note| self.site(note))
    }

    fn edit(&mut self, site: Site, new: impl IntoIterator<Item = Edit>) -> Option<()> {
        let edits = self.edits.entry(site.file.to_owned()).or_default();
        for edit in new {
            if !edits.contains(&edit) {
                edits.push(edit);
            }
        }
        Some(())
    }

    fn allow(&mut self, flag: &'static str) -> Option<()> {
        self.allowances.push(flag);
        Some(())
    }

    /// Tries the error's own place, then the macros that were expanded there.
    fn answer(&mut self, error: &Diagnostic) -> Option<()> {
        let expansions =
            error.notes.iter().take_while(|note| note.text.starts_with("expanded from"));
        let sites: Vec<_> = [&error.message]
            .into_iter()
            .chain(expansions)
            .filter_map(|message| self.site(message))
            .collect();
        (REPAIRS.iter().filter(|(piece, _)| error.message.text.contains(piece)))
            .find_map(|(_, repair)| sites.iter().find_map(|site| repair(self, error, *site)))
    }
}

impl Sources {
    fn unread_tokens(&self) -> TokensByFile<'_> {
        self.files.keys().map(|path| (path.as_path(), OnceCell::new())).collect()
    }

    /// Drops what only the host pass says of device code. It reads that without `__CUDA_ARCH__`,
    /// and so may miss a `return` or a use.
    pub fn drop_false_warnings(&self, diagnostics: &mut Vec<Diagnostic>) {
        let tokens = self.unread_tokens();
        let workshop = Workshop::new(self, &tokens);
        diagnostics.retain(|it| {
            let is_in_device_code = |site| workshop.is_in_device_function(site);
            it.is_error
                || !it.is_from_host
                || !workshop.site(&it.message).is_some_and(is_in_device_code)
        });
    }

    /// Repairs what it can of these errors. Returns whether anything changed.
    pub fn repair(&mut self, diagnostics: &[Diagnostic]) -> bool {
        let tokens = self.unread_tokens();
        let mut workshop = Workshop::new(self, &tokens);
        for error in diagnostics.iter().filter(|diagnostic| diagnostic.is_error) {
            workshop.answer(error);
        }
        let Workshop { mut edits, allowances, .. } = workshop;
        let mut changed = false;
        for flag in allowances {
            changed |= self.allowances.insert(flag);
        }
        for (path, file) in &mut self.files {
            changed |= edits.remove(path).is_some_and(|edits| file.edit(edits));
        }
        changed
    }
}
