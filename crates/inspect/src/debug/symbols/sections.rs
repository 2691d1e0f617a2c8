//! Assembles the debug sections of a PTX text, and finds what their labels stand for.

use rustc_hash::FxHashMap;

/// See the [module](self).
#[derive(Default)]
pub struct Sections<'a> {
    pub abbrev: Vec<u8>,
    pub info: Vec<u8>,
    /// An address in the sections is an index into these.
    pub names: Vec<&'a str>,
    /// The line and column of each `.loc`, in the order of the text.
    pub locs: Vec<(u32, u32)>,
    /// How many of those come before each label.
    pub labels: FxHashMap<&'a str, usize>,
}

impl<'a> Sections<'a> {
    pub fn of(ptx: &'a str) -> Self {
        let (mut this, mut section) = (Self::default(), "");
        for line in ptx.lines() {
            let code = line.split("//").next().unwrap_or_default();
            let mut words = code.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            match words.next().unwrap_or_default() {
                ".section" => section = words.next().unwrap_or_default(),
                ".loc" => {
                    let mut number = |skipped| words.nth(skipped).and_then(|it| it.parse().ok());
                    this.locs.extend(number(1).zip(number(0)));
                }
                ".b8" => words.for_each(|word| this.add(section, word, 1)),
                ".b16" => words.for_each(|word| this.add(section, word, 2)),
                ".b32" => words.for_each(|word| this.add(section, word, 4)),
                ".b64" => words.for_each(|word| this.add(section, word, 8)),
                word => this.labels.extend(word.strip_suffix(':').map(|it| (it, this.locs.len()))),
            }
        }
        this
    }

    fn add(&mut self, section: &str, word: &'a str, bytes: usize) {
        let value = word.parse().unwrap_or_else(|_| match word.starts_with('.') {
            true => 0,
            false => {
                self.names.push(word);
                self.names.len() as i128 - 1
            }
        });
        match section {
            ".debug_abbrev" => self.abbrev.extend(&value.to_le_bytes()[..bytes]),
            ".debug_info" => self.info.extend(&value.to_le_bytes()[..bytes]),
            _ => {}
        }
    }
}
