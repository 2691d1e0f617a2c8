//! What the toolchain reads of ELF files and their archives. Malformed input holds nothing.

use std::ops::Range;

use object::LittleEndian as Little;
use object::elf::{FileHeader64, SHT_DYNSYM, STB_GLOBAL, STT_FUNC};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym};

fn section_table(file: &[u8]) -> Option<SectionTable<'_, FileHeader64<Little>>> {
    FileHeader64::parse(file).ok()?.sections(Little, file).ok()
}

/// Where the contents of each section with this name lie in the file.
pub(crate) fn sections_named(file: &[u8], name: &[u8]) -> Vec<Range<usize>> {
    let table = section_table(file).unwrap_or_default();
    (table.iter().filter(|section| table.section_name(Little, section) == Ok(name)))
        .filter_map(|section| section.file_range(Little))
        .filter_map(|(start, bytes)| Some(start as usize..start.checked_add(bytes)? as usize))
        .filter(|range| range.end <= file.len())
        .collect()
}

/// The functions that a shared library defines and exports.
pub(crate) fn exported_functions(library: &[u8]) -> Option<Vec<&str>> {
    let table = section_table(library)?.symbols(Little, library, SHT_DYNSYM).ok()?;
    (table.iter().filter(|symbol| !symbol.is_undefined(Little)))
        .filter(|symbol| (symbol.st_bind(), symbol.st_type()) == (STB_GLOBAL, STT_FUNC))
        .map(|symbol| str::from_utf8(table.symbol_name(Little, symbol).ok()?).ok())
        .collect()
}

/// The files in a static library.
pub(crate) fn archive_members(archive: &[u8]) -> impl Iterator<Item = &[u8]> {
    let members = ArchiveFile::parse(archive).into_iter().flat_map(|file| file.members());
    members.map_while(move |member| member.ok()?.data(archive).ok())
}
