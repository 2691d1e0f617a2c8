//! Recursive descent with one token of lookahead; [`MAX_NESTING`] bounds the recursion.
//! This file has the cursor.

mod body;
mod expression;
mod initializer;
mod module;
mod operand;
mod variable;

use crate::lexer::{Kind, Lexer, Token};
use crate::{Error, MAX_NESTING, MAX_TEXT_BYTES, MAX_TREE_BYTES, Module, Result, Symbol};

/// Parses a whole module.
pub fn parse(text: &str) -> Result<Module> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("the text is longer than {MAX_TEXT_BYTES} bytes");
        return Err(Error { line: 1, message });
    }
    let mut lexer = Lexer::new(text);
    let token = lexer.next()?;
    let mut parser =
        Parser { lexer, token, module: Module::default(), depth: 0, padding: 0, tree_bytes: 0 };
    parser.header()?;
    while parser.token.kind != Kind::End {
        parser.directive()?;
    }
    Ok(parser.module)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// The next token to be taken.
    token: Token<'a>,
    module: Module,
    depth: usize,
    /// How many bytes initialisers have implied without spelling them out.
    padding: u64,
    /// About how much memory the tree takes.
    tree_bytes: usize,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<&'a str> {
        let text = self.token.text;
        self.token = self.lexer.next()?;
        Ok(text)
    }

    fn eat(&mut self, text: &str) -> Result<bool> {
        let found = self.token.text == text;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text)? { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    fn take(&mut self, kind: Kind, what: &str) -> Result<&'a str> {
        if self.token.kind == kind { self.advance() } else { self.expected(what) }
    }

    fn name(&mut self) -> Result<Symbol> {
        let text = self.take(Kind::Name, "a name")?;
        self.intern(text)
    }

    fn intern(&mut self, text: &str) -> Result<Symbol> {
        /// What the table of names takes for each, beside its text.
        const ENTRY_BYTES: usize = 96;
        if let Some(symbol) = self.module.names.find(text) {
            return Ok(symbol);
        }
        self.grow(ENTRY_BYTES + text.len())?;
        Ok(self.module.names.add(text))
    }

    /// Counts memory that the tree is about to take.
    fn grow(&mut self, bytes: usize) -> Result<()> {
        self.tree_bytes += bytes;
        if self.tree_bytes > MAX_TREE_BYTES {
            return self.fail(format!(
                "the module takes more than {MAX_TREE_BYTES} bytes of memory; split it"
            ));
        }
        Ok(())
    }

    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(Error { line: self.token.line, message: message.into() })
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        match self.token.kind {
            Kind::End => self.fail(format!("expected {what}, found the end of the text")),
            _ => self.fail(format!("expected {what}, found `{:.60}`", self.token.text)),
        }
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            return self.fail(format!("nested more than {MAX_NESTING} deep"));
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.check_depth(self.depth)?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Items between commas, perhaps none, and then `end`.
    fn list<T>(
        &mut self,
        end: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end)? {
            if !items.is_empty() && !self.eat(",")? {
                return self.expected(&format!("`,` or `{end}`"));
            }
            self.grow(size_of::<T>())?;
            items.push(item(self)?);
        }
        items.shrink_to_fit();
        Ok(items)
    }
}
