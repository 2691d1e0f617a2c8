//! Chooses the definition that each global name of each text stands for.
//!
//! A private definition is seen by its own text alone. Among exported ones, a `.visible` one beats
//! `.weak` ones, of which the largest and then the first wins. A name that nothing defines stands
//! for its first declaration.

use std::collections::hash_map::Entry;

use anywarp_ptx::{self as ptx, Linkage, Symbol};
use rustc_hash::FxHashMap;

use crate::error::{Error, ErrorKind, Result};

/// An element of one text's list of variables or of functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub input: usize,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Variable(Site),
    Function(Site),
}

/// A declaration or definition of a name.
#[derive(Clone, Copy)]
struct Claim {
    item: Item,
    name: Symbol,
    line: u32,
    exported: bool,
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Declared,
    Weak { size: u64 },
    Strong,
}

impl Claim {
    fn new(item: Item, name: Symbol, line: u32, linkage: Linkage, size: Option<u64>) -> Self {
        let strength = match (linkage, size) {
            (_, None) => Strength::Declared,
            (Linkage::Weak, Some(size)) => Strength::Weak { size },
            _ => Strength::Strong,
        };
        let exported = linkage != Linkage::Private || size.is_none();
        Self { item, name, line, exported, strength }
    }

    /// Keeps the stronger of two claims to the name `text`.
    fn contest(entry: Entry<'_, impl Sized, Self>, rival: Self, text: &str) -> Result<()> {
        let Entry::Occupied(mut entry) = entry else {
            entry.or_insert(rival);
            return Ok(());
        };
        let holder = entry.get_mut();
        if std::mem::discriminant(&holder.item) != std::mem::discriminant(&rival.item) {
            return Err(link_error(format!("`{text}` is both a variable and a function")));
        }
        if holder.strength.min(rival.strength) == Strength::Strong {
            return Err(link_error(format!("`{text}` is defined more than once")));
        }
        if rival.strength > holder.strength {
            *holder = rival;
        }
        Ok(())
    }
}

pub(super) fn link_error(message: String) -> Error {
    Error::new(ErrorKind::Link, message)
}

/// What each global name means in each text.
pub(super) fn resolve(inputs: &[ptx::Module]) -> Result<Vec<FxHashMap<Symbol, Item>>> {
    let mut exports = FxHashMap::<&str, Claim>::default();
    let mut texts = Vec::new();
    for (input, module) in inputs.iter().enumerate() {
        let claims = claims(input, module)?;
        for claim in claims.values().filter(|claim| claim.exported) {
            let text = &module.names[claim.name];
            Claim::contest(exports.entry(text), *claim, text)
                .map_err(|error| error.at(input, claim.line))?;
        }
        texts.push(claims);
    }
    let scope = |(claims, module): (FxHashMap<Symbol, Claim>, &ptx::Module)| {
        let winner = |claim: Claim| match claim.exported {
            true => exports[&module.names[claim.name]].item,
            false => claim.item,
        };
        claims.into_iter().map(|(name, claim)| (name, winner(claim))).collect()
    };
    Ok(texts.into_iter().zip(inputs).map(scope).collect())
}

/// The strongest claim to each name within one text.
fn claims(input: usize, module: &ptx::Module) -> Result<FxHashMap<Symbol, Claim>> {
    let variables = module.variables.iter().enumerate();
    let variables = variables.filter(|(_, v)| v.linkage != Linkage::Block).map(|(index, v)| {
        let size = v.size.filter(|_| v.linkage != Linkage::Extern);
        Claim::new(Item::Variable(Site { input, index }), v.name, v.line, v.linkage, size)
    });
    let functions = module.functions.iter().enumerate().map(|(index, f)| {
        let size = f.body.as_ref().map(|_| 0);
        Claim::new(Item::Function(Site { input, index }), f.name, f.line, f.linkage, size)
    });
    let mut claims = FxHashMap::<Symbol, Claim>::default();
    for claim in variables.chain(functions) {
        Claim::contest(claims.entry(claim.name), claim, &module.names[claim.name])
            .map_err(|error| error.at(input, claim.line))?;
    }
    for &ptx::Alias { line, name, target } in &module.aliases {
        let item = |name| claims.get(&name).map(|claim| claim.item);
        let (Some(Item::Function(declared)), Some(target @ Item::Function(defined))) =
            (item(name), item(target))
        else {
            let message = "both names of an .alias must be declared functions";
            return Err(link_error(message.into()).at(input, line));
        };
        if module.functions[defined.index].body.is_none() {
            let message = "an .alias must stand for a function that its text defines";
            return Err(link_error(message.into()).at(input, line));
        }
        let linkage = module.functions[declared.index].linkage;
        claims.insert(name, Claim::new(target, name, line, linkage, Some(0)));
    }
    Ok(claims)
}
