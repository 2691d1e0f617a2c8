//! The tree of DWARF entries of a PTX text, with the attributes that the debugger uses.

use std::ops::Range;

use gimli::{AttributeValue, DebugAbbrev, DebugInfo, DwAte, DwTag, EndianSlice, LittleEndian};
use gimli::{Operation, constants as dw};
use rustc_hash::FxHashMap;

use super::sections::Sections;

/// An entry's offset.
pub type Id = usize;
type Reader<'a> = EndianSlice<'a, LittleEndian>;

pub struct Entry {
    pub tag: DwTag,
    pub name: String,
    pub linkage_name: String,
    pub ty: Option<Id>,
    /// The declaration that has the rest of its attributes.
    pub origin: Option<Id>,
    pub line: u32,
    pub bytes: u64,
    pub encoding: DwAte,
    /// The value of a constant or enumerator, or the length of a dimension.
    pub number: Option<i64>,
    /// A variable lies at `offset` from this PTX variable; a member has no symbol.
    pub symbol: String,
    pub offset: Option<u64>,
    /// A bit field's width, and the bits above it.
    pub bits: (u64, u64),
    /// The part of [`Unit::locs`] that a function or block covers.
    pub code: Range<usize>,
    pub children: Vec<Id>,
}

#[derive(Default)]
pub struct Unit {
    pub entries: FxHashMap<Id, Entry>,
    /// The line and column of each piece of code.
    pub locs: Vec<(u32, u32)>,
    /// By the linker's name.
    pub functions: FxHashMap<String, Id>,
    /// The variables outside functions.
    pub globals: Vec<Id>,
}

impl Unit {
    /// Damaged information is read up to the damage.
    pub fn of(ptx: &str) -> Self {
        let (sections, mut unit) = (Sections::of(ptx), Self::default());
        _ = unit.read(&sections);
        unit.locs = sections.locs;
        let has_code = |entry: &Entry| entry.tag == dw::DW_TAG_subprogram && !entry.code.is_empty();
        let functions = unit.entries.iter().filter(|(_, entry)| has_code(entry)).map(|(&id, _)| {
            let linkage_name =
                unit.inherited(id, |it| Some(&it.linkage_name).filter(|it| !it.is_empty()));
            (linkage_name.map_or(unit.name(id), |it| it).to_owned(), id)
        });
        unit.functions = functions.collect();
        unit
    }

    /// An attribute of an entry, or else of its declaration.
    pub fn inherited<'a, T>(&'a self, id: Id, get: impl Fn(&'a Entry) -> Option<T>) -> Option<T> {
        let origin = |entry: &&Entry| self.entries.get(&entry.origin?);
        std::iter::successors(self.entries.get(&id), origin).take(4).find_map(get)
    }

    pub fn name(&self, id: Id) -> &str {
        self.inherited(id, |it| Some(&it.name[..]).filter(|it| !it.is_empty())).unwrap_or_default()
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = (Id, &Entry)> {
        let children = self.entries.get(&id).into_iter().flat_map(|entry| &entry.children);
        children.map(|child| (*child, &self.entries[child]))
    }

    fn read(&mut self, sections: &Sections) -> gimli::Result<()> {
        let info = DebugInfo::new(&sections.info, LittleEndian);
        let Some(header) = info.units().next()? else { return Ok(()) };
        let abbreviations =
            header.abbreviations(&DebugAbbrev::new(&sections.abbrev, LittleEndian))?;
        let (mut cursor, mut parents) = (header.entries(&abbreviations), Vec::<Id>::new());
        while let Some((descent, raw)) = cursor.next_dfs()? {
            parents.truncate(parents.len().saturating_add_signed(descent - 1));
            let (id, entry) = (raw.offset().0, read_entry(raw, header.encoding(), sections));
            if let Some(parent) = parents.last().and_then(|it| self.entries.get_mut(it)) {
                parent.children.push(id);
                let is_outer = matches!(parent.tag, dw::DW_TAG_compile_unit | dw::DW_TAG_namespace);
                self.globals.extend((is_outer && entry.tag == dw::DW_TAG_variable).then_some(id));
            }
            self.entries.insert(id, entry);
            parents.push(id);
        }
        Ok(())
    }
}

fn read_entry(
    raw: &gimli::DebuggingInformationEntry<Reader>,
    encoding: gimli::Encoding,
    sections: &Sections,
) -> Entry {
    let get = |name| raw.attr_value(name).ok().flatten();
    let text = |name| match get(name) {
        Some(AttributeValue::String(text)) => text.to_string_lossy().into_owned(),
        _ => String::new(),
    };
    let link = |name| match get(name) {
        Some(AttributeValue::UnitRef(offset)) => Some(offset.0),
        _ => None,
    };
    let number = |name| {
        let value = raw.attr_value_raw(name).ok()??;
        value.udata_value().or(value.sdata_value().map(|it| it as u64))
    };
    let symbol = |address: u64| sections.names.get(address as usize).copied();
    let label = |name| match get(name) {
        Some(AttributeValue::Addr(address)) => sections.labels.get(symbol(address)?).copied(),
        _ => None,
    };
    let (mut base, mut offset) = ("", number(dw::DW_AT_data_member_location));
    let place = get(dw::DW_AT_location).or(get(dw::DW_AT_data_member_location));
    if let Some(expression) = place.and_then(|it| it.exprloc_value()) {
        let mut operations = expression.operations(encoding);
        offset = Some(0);
        // PTX's registers have numbers that the reader refuses. Such a place is unknown too.
        while let Some(sum) = offset {
            offset = match operations.next() {
                Ok(None) => break,
                Ok(Some(Operation::Address { address })) => {
                    base = symbol(address).unwrap_or_default();
                    Some(sum)
                }
                Ok(Some(Operation::PlusConstant { value })) => sum.checked_add(value),
                _ => None,
            };
        }
    }
    let [line, bytes, kind, width, above] = [
        dw::DW_AT_decl_line,
        dw::DW_AT_byte_size,
        dw::DW_AT_encoding,
        dw::DW_AT_bit_size,
        dw::DW_AT_bit_offset,
    ]
    .map(|name| number(name).unwrap_or(0));
    Entry {
        tag: raw.tag(),
        name: text(dw::DW_AT_name),
        linkage_name: text(dw::DW_AT_MIPS_linkage_name),
        ty: link(dw::DW_AT_type),
        origin: link(dw::DW_AT_abstract_origin).or(link(dw::DW_AT_specification)),
        line: line as u32,
        bytes,
        encoding: DwAte(kind as u8),
        number: number(dw::DW_AT_const_value).or(number(dw::DW_AT_count)).map(|it| it as i64),
        symbol: base.to_owned(),
        offset,
        bits: (width, above),
        code: label(dw::DW_AT_low_pc).unwrap_or(0)..label(dw::DW_AT_high_pc).unwrap_or(0),
        children: Vec::new(),
    }
}
