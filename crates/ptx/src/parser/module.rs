//! The directives of a module, and the headings of its functions.

use super::Parser;
use crate::lexer::{Kind, unescape};
use crate::{Alias, Error, Function, Linkage, Result, Signature, StateSpace};

impl Parser<'_> {
    pub(super) fn header(&mut self) -> Result<()> {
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

    pub(super) fn directive(&mut self) -> Result<()> {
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
    pub(super) fn annotation(&mut self) -> Result<bool> {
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

    pub(super) fn linkage(&mut self) -> Result<Option<Linkage>> {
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
    pub(super) fn hint(&mut self) -> Result<bool> {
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
