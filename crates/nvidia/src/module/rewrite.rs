//! Edits PTX text where the driver's idea of a module differs from the runtime's. No edit moves a
//! line, so the driver's messages point at the original.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

/// What to change in one text.
#[derive(Default)]
pub struct Edits<'a> {
    /// Replaces `.version`.
    pub version: Option<(u32, u32)>,
    /// Replaces the architecture in `.target`.
    pub target: Option<u32>,
    /// The variables and kernels whose address is a given number.
    pub addresses: FxHashMap<&'a str, u64>,
    /// The functions that get another name.
    pub names: FxHashMap<&'a str, String>,
}

/// What the tokens so far make of a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    Guard,
    Declaration,
    Initializer,
    Section,
    /// The operands of `mov`, which may be constant expressions.
    Move,
    Operands,
}

/// Cuts off a comment, a string, a word or one character.
fn split_token(text: &str) -> Option<(&str, &str)> {
    let through = |end: &str| text[2..].find(end).map_or(text.len(), |at| at + 2 + end.len());
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$';
    let length = match text.chars().next()? {
        '/' if text.starts_with("//") => through("\n"),
        '/' if text.starts_with("/*") => through("*/"),
        '"' => text[1..].find(['"', '\n']).map_or(text.len(), |at| at + 2),
        first if is_in_word(first) || first == '.' || first == '%' => {
            text[1..].find(|c| !is_in_word(c)).map_or(text.len(), |at| at + 1)
        }
        other => other.len_utf8(),
    };
    Some(text.split_at(length))
}

impl Edits<'_> {
    pub fn apply<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}').trim_end_matches('\0'));
        if self.version.is_some() || self.target.is_some() {
            text = self.edit_heading(&text).into();
        }
        if !self.addresses.is_empty() || !self.names.is_empty() {
            text = self.edit_names(&text).into();
        }
        text
    }

    fn edit_heading(&self, text: &str) -> String {
        let (mut edited, mut rest) = (String::new(), text);
        while let Some((token, after)) = split_token(rest) {
            edited += token;
            rest = after;
            let value = match token {
                ".version" => self.version.map(|(major, minor)| format!("{major}.{minor}")),
                ".target" => self.target.map(|target| format!("sm_{target}")),
                _ => None,
            };
            if let Some(value) = value {
                let old = rest.trim_start();
                edited += &rest[..rest.len() - old.len()];
                edited += &value;
                rest = old.trim_start_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
            }
            if token == ".target" {
                break;
            }
        }
        edited + rest
    }

    /// Only `mov` and initialisers take a 64-bit constant. Other instructions get it in a register
    /// that is set at the start of the function.
    fn edit_names(&self, text: &str) -> String {
        let (mut edited, mut rest) = (String::new(), text);
        let (mut place, mut depth) = (Place::Start, 0_usize);
        let (mut body_start, mut in_registers) = (0, BTreeSet::new());
        while let Some((token, after)) = split_token(rest) {
            let is_word = token.starts_with(|c: char| c.is_alphanumeric() || "_$%".contains(c));
            match (token, place) {
                (".loc", _) => {
                    let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                    edited += line;
                    rest = after;
                    continue;
                }
                (".section", _) => place = Place::Section,
                (";", _) | ("}", Place::Section) => place = Place::Start,
                ("=", Place::Declaration) => place = Place::Initializer,
                ("{", Place::Start | Place::Declaration) => {
                    if depth == 0 {
                        body_start = edited.len() + 1;
                    }
                    (place, depth) = (Place::Start, depth + 1);
                }
                ("}", Place::Start) => {
                    depth = depth.saturating_sub(1);
                    if depth == 0 {
                        edited
                            .insert_str(body_start, &registers(std::mem::take(&mut in_registers)));
                    }
                }
                ("@", Place::Start) => place = Place::Guard,
                (_, Place::Guard) if is_word => place = Place::Start,
                (_, Place::Start) if token.starts_with('.') => place = Place::Declaration,
                (_, Place::Start) if is_word && !after.trim_start().starts_with(':') => {
                    place = if token == "mov" { Place::Move } else { Place::Operands };
                    edited += token;
                    rest = after;
                    continue;
                }
                _ => {}
            }
            rest = after;
            match (self.addresses.get(token), place) {
                (Some(address), Place::Move | Place::Initializer) => {
                    if let Some(before) = edited.strip_suffix("generic(") {
                        edited.replace_range(before.len().., "(");
                    }
                    let _ = write!(edited, "{address:#x}");
                }
                (Some(&address), Place::Operands) => {
                    in_registers.insert(address);
                    edited += &register(address);
                }
                _ => edited += self.names.get(token).map_or(token, String::as_str),
            }
        }
        edited
    }
}

fn register(address: u64) -> String {
    format!("%anywarp_{address:x}_")
}

fn registers(addresses: BTreeSet<u64>) -> String {
    let set = |address| format!(" .reg .b64 {0}; mov.b64 {0}, {address:#x};", register(address));
    addresses.into_iter().map(set).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_card_and_driver_get_their_own_heading() {
        let edits = Edits { version: Some((8, 2)), target: Some(75), ..Edits::default() };
        assert_eq!(
            edits.apply("\u{feff}// .target sm_1\n.version 8.5\n.target sm_90a, debug\n.entry k"),
            "// .target sm_1\n.version 8.2\n.target sm_75, debug\n.entry k"
        );
    }

    #[test]
    fn a_name_becomes_its_address_where_it_is_a_value() {
        let edits = Edits {
            addresses: [("ret", 0x10), ("x", 0x20), ("child", 0x30)].into_iter().collect(),
            names: [("old", "new".to_owned())].into_iter().collect(),
            ..Edits::default()
        };
        let text = "\
.file 1 \"x\"
.global .b8 ret[4] = {1, 2};
.global .u64 both[2] = {generic(x)+4, ret};
.extern .func old();
.entry child() { ret; }
.entry k(.param .b64 p) {
  .loc 1 2 3
  mov.u32 %r, %tid.x; // x
L: @!p ld.global.v2.b32 {%a, %b}, [ret+4];
  { mov.b64 %d, child; call.uni old, (); }
  @%p ret;
}
.section .debug_info { .b64 x }";
        let expected = text
            .replace("{generic(x)+4, ret}", "{(0x20)+4, 0x10}")
            .replace("old", "new")
            .replace("p) {", "p) { .reg .b64 %anywarp_10_; mov.b64 %anywarp_10_, 0x10;")
            .replace("[ret+4]", "[%anywarp_10_+4]")
            .replace("%d, child", "%d, 0x30");
        assert_eq!(edits.apply(text), expected);
    }
}
