//! Interned names, so that the tree owns one copy of each and compares them as numbers.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// A name in one module's [`Names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

impl Symbol {
    /// Its number, below [`Names::count`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Every identifier and opcode of a module. Index it with a [`Symbol`] for the text.
#[derive(Debug, Default)]
pub struct Names {
    texts: Vec<Arc<str>>,
    symbols: FxHashMap<Arc<str>, Symbol>,
}

impl Names {
    /// The symbol of `text`, if the module has that name.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.symbols.get(text).copied()
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// `text` is not among them yet.
    pub(crate) fn add(&mut self, text: &str) -> Symbol {
        let (symbol, text) = (Symbol(self.texts.len() as u32), Arc::<str>::from(text));
        self.texts.push(text.clone());
        self.symbols.insert(text, symbol);
        symbol
    }
}

impl Index<Symbol> for Names {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.index()]
    }
}
