//! The dotted words after a mnemonic. An expansion takes those it knows, in any order, and one that
//! is left over refuses the instruction, so none is ignored by accident.

use anywarp_ptx::Scalar;

use super::Context;
use crate::error::{Result, invalid, unsupported};

impl Context<'_> {
    /// Takes the first modifier that `parse` accepts.
    pub fn take<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut modifiers = self.modifiers.iter().enumerate();
        let (index, found) = modifiers.find_map(|(index, word)| Some((index, parse(word)?)))?;
        self.modifiers.remove(index);
        Some(found)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.choice(&[(name, ())]).is_some()
    }

    /// Whether the modifier is there, without taking it.
    pub fn peek_flag(&self, name: &str) -> bool {
        self.modifiers.contains(&name)
    }

    /// Takes modifiers that change nothing for us.
    pub fn ignore(&mut self, names: &[&str]) {
        self.modifiers.retain(|word| !names.contains(word));
    }

    /// Takes the first of the named modifiers, and gives its meaning.
    pub fn choice<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        self.take(|word| options.iter().find(|option| option.0 == word).map(|option| option.1))
    }

    /// As [`Context::choice`], where one must be present.
    pub fn required<T: Copy>(&mut self, options: &[(&str, T)]) -> Result<T> {
        self.choice(options).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|option| option.0).collect();
            unsupported(format!("needs one of .{}", names.join(", .")))
        })
    }

    /// The first type that is left, without taking it.
    pub fn peek_type(&self) -> Option<Scalar> {
        self.modifiers.iter().find_map(|word| Scalar::from_name(word))
    }

    /// Takes the first type that is left, which must be in one of the `classes`.
    pub fn ty(&mut self, classes: &[&[Scalar]]) -> Result<Scalar> {
        match self.take(Scalar::from_name) {
            Some(ty) if classes.iter().any(|class| class.contains(&ty)) => Ok(ty),
            Some(_) => Err(unsupported("this type is not supported here")),
            None => self.no_more_modifiers().and(Err(invalid("a type is missing"))),
        }
    }

    pub fn no_more_modifiers(&self) -> Result<()> {
        match self.modifiers.first() {
            Some(modifier) => Err(unsupported(format!(".{modifier:.60} is not supported here"))),
            None => Ok(()),
        }
    }
}
