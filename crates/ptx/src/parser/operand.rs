//! The operands of instructions.

use super::Parser;
use crate::lexer::Kind;
use crate::{Operand, Result, Symbol};

impl Parser<'_> {
    /// In a call, a parenthesis opens a list; elsewhere, an expression.
    pub(super) fn operand(&mut self, in_call: bool) -> Result<Operand> {
        if in_call && self.eat("(")? {
            return Ok(Operand::List(self.list(")", Self::scalar)?.into()));
        }
        if self.eat("[")? {
            return self.address();
        }
        let first = self.vector_or_scalar()?;
        if self.eat("|")? {
            self.grow(size_of::<[Operand; 2]>())?;
            return Ok(Operand::Pair(Box::new([first, self.scalar()?])));
        }
        Ok(first)
    }

    fn vector_or_scalar(&mut self) -> Result<Operand> {
        if self.eat("{")? {
            return Ok(Operand::Vector(self.list("}", Self::scalar)?.into()));
        }
        self.scalar()
    }

    fn address(&mut self) -> Result<Operand> {
        let address = match *self.list("]", Self::vector_or_scalar)? {
            [Operand::Name(base)] => Operand::Address(Some(base), 0),
            [Operand::Offset(base, offset)] => Operand::Address(Some(base), offset),
            [Operand::Literal(value)] => match value.integer() {
                Some(bits) => Operand::Address(None, bits as i64),
                None => return self.fail("an address must be an integer"),
            },
            [] => return self.fail("an address is empty"),
            ref parts => Operand::Tuple(parts.into()),
        };
        self.eat(".unified")?;
        Ok(address)
    }

    fn scalar(&mut self) -> Result<Operand> {
        if self.eat("_")? {
            return Ok(Operand::Sink);
        }
        if matches!(self.token.text, "!" | "-") && self.lexer.clone().next()?.kind == Kind::Name {
            return Ok(match self.advance()? {
                "!" => Operand::Not(self.name()?),
                _ => Operand::Negated(self.name()?, self.member()?),
            });
        }
        if !self.at_name() {
            return Ok(Operand::Literal(self.expression()?));
        }
        let name = self.name()?;
        if let Some(member) = self.member()? {
            return Ok(Operand::Member(name, member));
        }
        if self.eat("[")? {
            let index = self.integer()? as i64;
            return self.expect("]").map(|()| Operand::Element(name, index));
        }
        Ok(match self.offset()? {
            0 => Operand::Name(name),
            offset => Operand::Offset(name, offset),
        })
    }

    fn member(&mut self) -> Result<Option<Symbol>> {
        if self.token.kind != Kind::Dotted {
            return Ok(None);
        }
        let word = self.advance()?;
        Ok(Some(self.intern(&word[1..])?))
    }
}
