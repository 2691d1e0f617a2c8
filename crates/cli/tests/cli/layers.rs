//! Holds the crates to the code map in `docs/architecture.md`.

use std::fs;

use crate::project::checkout;

/// The names that follow `prefix` in `text`.
fn names<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next())
}

#[test]
fn each_crate_is_on_the_map_and_depends_only_on_those_below() {
    let page = fs::read_to_string(checkout().join("docs/architecture.md")).unwrap();
    let folders: Vec<_> =
        page.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next()).collect();
    let row = |name: &str| {
        let row = folders.iter().position(|cell| names(cell, "`crates/").any(|it| it == name));
        row.unwrap_or_else(|| panic!("the map lacks crates/{name}"))
    };
    for entry in fs::read_dir(checkout().join("crates")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let manifest = fs::read_to_string(entry.path().join("Cargo.toml")).unwrap();
        let own = row(&name);
        for used in names(manifest.split("[dev-dependencies]").next().unwrap(), "\nanywarp-") {
            assert!(row(used) > own, "{name} depends on {used}, which is not below it");
        }
    }
}
