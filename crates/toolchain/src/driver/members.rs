//! Finds the members of static libraries that only device code needs.
//!
//! The host linker takes a member only for a host symbol. NVIDIA's device linker also takes those
//! that define device functions and variables, so we name a host symbol of each of these.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use crate::compile::object;
use crate::elf;

/// The relocatable device code of one object.
struct Member {
    /// A host symbol that only this object defines.
    anchor: String,
    defined: HashSet<String>,
    undefined: HashSet<String>,
}

/// The names that PTX declares with one of `linkages`.
fn declared(ptx: &str, linkages: &[&str]) -> HashSet<String> {
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && !word.starts_with("func_retval")
    };
    (ptx.lines().filter(|line| linkages.iter().any(|linkage| line.starts_with(linkage))))
        .filter_map(|line| line.split([' ', '\t', '(', ')', '[', ';']).find(is_name))
        .map(str::to_owned)
        .collect()
}

fn member(bytes: &[u8]) -> Option<Member> {
    let (anchor, image) = object::relocatable_image(bytes)?;
    let names =
        |linkages| image.units.iter().flat_map(|unit| declared(&unit.ptx, linkages)).collect();
    Some(Member { anchor, defined: names(&[".visible", ".weak"]), undefined: names(&[".extern"]) })
}

/// The host symbols that bring in what the device code of the objects among `files` needs.
pub(super) fn needed_symbols(files: &[PathBuf]) -> Vec<String> {
    let has_extension =
        |wanted| move |file: &&PathBuf| file.extension().is_some_and(|found| found == wanted);
    let read = |file: &PathBuf| fs::read(file).unwrap_or_default();
    let mut offered = Vec::new();
    for archive in files.iter().filter(has_extension("a")).map(read) {
        offered.extend(elf::archive_members(&archive).filter_map(member));
    }
    if offered.is_empty() {
        return Vec::new();
    }
    let objects: Vec<_> =
        files.iter().filter(has_extension("o")).filter_map(|file| member(&read(file))).collect();
    // A member that the host linker takes for its own reasons may have needs too.
    let mut wanted: HashSet<_> =
        objects.iter().chain(&offered).flat_map(|one| &one.undefined).collect();
    for name in objects.iter().flat_map(|one| &one.defined) {
        wanted.remove(name);
    }
    let meets_a_need =
        |one: &&Member| one.defined.iter().filter(|name| wanted.remove(*name)).count() > 0;
    offered.iter().filter(meets_a_need).map(|one| one.anchor.clone()).collect()
}
