//! Recursive descent with one token of lookahead; [`MAX_NESTING`] bounds the recursion.
//! This file has the cursor and the directives of a module.

mod body;
mod expression;
mod initializer;
mod operand;
mod variable;

use crate::lexer::{Kind, Lexer, Token, unescape};
use crate::{
    Alias, Error, Function, Linkage, MAX_NESTING, MAX_TEXT_BYTES, MAX_TREE_BYTES, Module, Result,
    Signature, StateSpace, Symbol,
};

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

    fn header(&mut self) -> Result<()> {
        self.expect(".version")?;
        let version = self.token.text.split_once('.');
        match version.and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok())) {
            Some(version) => self.module.version = version,
            None => return self.expected("a version such as 8.5"),
        }
        self.advance()?;
        self.expect(".target")?;
        self.target()
    }

    fn target(&mut self) -> Result<()> {
        let line = self.token.line;
        loop {
            let name = self.take(Kind::Name, "a target such as sm_80")?;
            if let Some(("sm" | "compute", number)) = name.split_once('_') {
                self.module.sm = number.trim_end_matches(['a', 'f']).parse().unwrap_or(0);
            }
            if !self.eat(",")? {
                break;
            }
        }
        if self.module.sm == 0 {
            return Err(Error { line, message: "expected a target such as sm_80".into() });
        }
        Ok(())
    }

    fn directive(&mut self) -> Result<()> {
        let line = self.token.line;
        if self.annotation()? || self.eat(";")? {
            return Ok(());
        }
        if self.eat(".target")? {
            self.target()
        } else if self.eat(".address_size")? {
            self.module.address_size = Some(self.count()?);
            Ok(())
        } else if self.eat(".alias")? {
            let name = self.name()?;
            self.expect(",")?;
            let target = self.name()?;
            self.module.aliases.push(Alias { line, name, target });
            self.expect(";")
        } else {
            self.definition()
        }
    }

    /// Takes a directive that may stand anywhere and does not change what the code does.
    fn annotation(&mut self) -> Result<bool> {
        if self.eat(".pragma")? {
            self.list(";", |parser| parser.take(Kind::String, "a string"))?;
        } else if self.eat(".file")? {
            let number = self.count()?;
            let mut path = unescape(self.take(Kind::String, "a path")?);
            if self.token.kind == Kind::String {
                let file = unescape(self.advance()?);
                path = if file.starts_with('/') { file } else { format!("{path}/{file}") };
            }
            while self.eat(",")? {
                self.take(Kind::Number, "a time or a size")?;
            }
            self.grow(size_of::<(u32, String)>() + path.len())?;
            self.module.files.push((number, path));
        } else if self.eat(".section")? {
            self.advance()?;
            if self.token.text != "{" {
                return self.expected("`{`");
            }
            self.lexer.skip_section()?;
            self.advance()?;
            self.expect("}")?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn linkage(&mut self) -> Result<Option<Linkage>> {
        let linkage = match self.token.text {
            ".visible" => Linkage::Visible,
            ".weak" | ".common" => Linkage::Weak,
            ".extern" => Linkage::Extern,
            _ => return Ok(None),
        };
        self.advance()?;
        Ok(Some(linkage))
    }

    fn definition(&mut self) -> Result<()> {
        let linkage = self.linkage()?.unwrap_or(Linkage::Private);
        if matches!(self.token.text, ".entry" | ".func") {
            return self.function(linkage);
        }
        if !matches!(
            self.state_space(),
            Some(StateSpace::Global | StateSpace::Const | StateSpace::Shared)
        ) {
            return self.expected("a function, or a global, constant or shared variable");
        }
        let variables = self.declaration(linkage)?;
        self.module.variables.extend(variables);
        Ok(())
    }

    fn function(&mut self, linkage: Linkage) -> Result<()> {
        let line = self.token.line;
        let is_kernel = self.advance()? == ".entry";
        self.attributes()?;
        let results = if is_kernel { Vec::new() } else { self.parameters()? };
        let name = self.name()?;
        let signature = Signature { results, params: self.parameters()? };
        let (mut max_threads, mut required_threads) = (None, None);
        while self.token.kind == Kind::Dotted {
            let directive = self.token.text;
            match directive {
                ".maxntid" => max_threads = Some(self.tuning()?),
                ".reqntid" => required_threads = Some(self.tuning()?),
                _ if self.annotation()? || self.hint()? => {}
                _ => break,
            }
        }
        let body = if self.eat("{")? {
            Some(self.body()?)
        } else {
            // Some compilers end a declaration with no semicolon.
            if self.token.kind != Kind::Dotted {
                self.expect(";")?;
            }
            None
        };
        self.grow(size_of::<Function>())?;
        self.module.functions.push(Function {
            line,
            name,
            linkage,
            is_kernel,
            signature,
            max_threads,
            required_threads,
            body,
        });
        Ok(())
    }

    /// Takes a directive after a signature that only guides a GPU's register allocator or scheduler.
    fn hint(&mut self) -> Result<bool> {
        const HINTS: [&str; 10] = [
            ".maxnreg",
            ".minnctapersm",
            ".maxnctapersm",
            ".noreturn",
            ".abi_preserve",
            ".abi_preserve_control",
            ".reqnctapercluster",
            ".explicitcluster",
            ".maxclusterrank",
            ".blocksareclusters",
        ];
        let found = HINTS.contains(&self.token.text);
        if found {
            self.tuning()?;
        }
        Ok(found)
    }

    /// A directive with up to three numbers; those left out are one.
    fn tuning(&mut self) -> Result<[u32; 3]> {
        self.advance()?;
        let mut numbers = [1; 3];
        if self.token.kind == Kind::Number {
            for number in &mut numbers {
                *number = self.count()?;
                if !self.eat(",")? {
                    break;
                }
            }
        }
        Ok(numbers)
    }
}
