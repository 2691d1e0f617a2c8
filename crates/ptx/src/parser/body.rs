//! The statements of a function.

use super::Parser;
use crate::lexer::Kind;
use crate::{
    Guard, Instruction, Linkage, Result, Signature, SourceLine, StateSpace, Statement, Symbol,
};

impl Parser<'_> {
    /// What follows a function's opening brace.
    pub(super) fn body(&mut self) -> Result<Vec<Statement>> {
        let mut body = Vec::new();
        let mut depth = 0;
        let mut opcode = String::new();
        loop {
            self.grow(size_of::<Statement>())?;
            if self.token.kind == Kind::Name || self.token.text == "@" {
                body.push(self.label_or_instruction(&mut opcode)?);
            } else if self.eat("{")? {
                depth += 1;
                self.check_depth(depth)?;
                body.push(Statement::Open);
            } else if self.eat("}")? {
                if depth == 0 {
                    return Ok(body);
                }
                depth -= 1;
                body.push(Statement::Close);
            } else if self.eat(".loc")? {
                body.push(self.loc()?);
            } else if !self.annotation()? && !self.eat(";")? {
                self.block_variables(&mut body)?;
            }
        }
    }

    fn block_variables(&mut self, body: &mut Vec<Statement>) -> Result<()> {
        let linkage = self.linkage()?.unwrap_or(Linkage::Block);
        if self.state_space().is_none() {
            return self.expected("an instruction, a declaration or `}`");
        }
        for variable in self.declaration(linkage)? {
            self.grow(size_of::<Statement>())?;
            if matches!(variable.space, StateSpace::Reg | StateSpace::Param | StateSpace::Local) {
                body.push(Statement::Declare(Box::new(variable)));
            } else {
                body.push(Statement::Static(self.module.variables.len()));
                self.module.variables.push(variable);
            }
        }
        Ok(())
    }

    fn source_line(&mut self) -> Result<SourceLine> {
        Ok(SourceLine { file: self.count()?, line: self.count()?, column: self.count()? })
    }

    fn loc(&mut self) -> Result<Statement> {
        let at = self.source_line()?;
        let mut inlined_at = None;
        while self.eat(",")? {
            if self.eat("inlined_at")? {
                inlined_at = Some(self.source_line()?);
            } else {
                self.expect("function_name")?;
                self.advance()?;
                self.offset()?;
            }
        }
        Ok(Statement::Loc { at, inlined_at })
    }

    /// `spelling` is scratch space.
    fn label_or_instruction(&mut self, spelling: &mut String) -> Result<Statement> {
        let line = self.token.line;
        let mut guard = None;
        if self.eat("@")? {
            guard = Some(Guard { negated: self.eat("!")?, predicate: self.name()? });
        }
        let word = self.take(Kind::Name, "an instruction")?;
        if guard.is_none() && self.eat(":")? {
            let name = self.intern(word)?;
            return self.labelled(name, line);
        }
        word.clone_into(spelling);
        while self.token.kind == Kind::Dotted {
            spelling.push_str(self.advance()?);
        }
        let opcode = self.intern(spelling)?;
        let operands = self.list(";", |parser| parser.operand(word == "call"))?.into();
        Ok(Statement::Instruction(Instruction { line, guard, opcode, operands }))
    }

    fn labelled(&mut self, name: Symbol, line: u32) -> Result<Statement> {
        if self.eat(".branchtargets")? || self.eat(".calltargets")? {
            return Ok(Statement::Targets(name, line, self.list(";", Self::name)?.into()));
        }
        if !self.eat(".callprototype")? {
            return Ok(Statement::Label(name, line));
        }
        let results = self.parameters()?;
        self.expect("_")?;
        let params = self.parameters()?;
        while self.hint()? {}
        self.expect(";")?;
        self.grow(size_of::<Signature>())?;
        Ok(Statement::Prototype(name, line, Box::new(Signature { results, params })))
    }
}
