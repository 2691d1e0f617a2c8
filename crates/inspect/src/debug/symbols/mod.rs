//! What `-G` says of a module's variables. It is read when a kernel first stops.

mod dwarf;
mod sections;
mod types;

use std::sync::{Arc, OnceLock};

use anywarp_ir::Loc;
use gimli::constants as dw;

use dwarf::{Id, Unit};
pub use types::{Kind, Member, Type};

/// Where a variable is.
#[derive(Clone)]
pub enum Home {
    /// At an offset from a PTX variable, which may be the function's frame.
    Symbol(String, u64),
    Constant(i64),
    Unknown,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub home: Home,
}

/// PTX texts that were linked together.
pub struct Module {
    texts: Vec<String>,
    /// The names of its global and constant variables, in the order of their addresses.
    pub variables: Vec<String>,
    units: OnceLock<Vec<Arc<Unit>>>,
}

impl Module {
    pub fn new(texts: &[&str], variables: Vec<String>) -> Self {
        let texts = texts.iter().filter(|it| it.contains(".debug_info")).map(|&it| it.to_owned());
        Self { texts: texts.collect(), variables, units: OnceLock::new() }
    }

    pub fn describes(&self, kernel: &str) -> bool {
        let declaration = format!(".entry {kernel}(");
        self.texts.iter().any(|text| text.contains(&declaration))
    }

    fn units(&self) -> &[Arc<Unit>] {
        self.units.get_or_init(|| self.texts.iter().map(|text| Arc::new(Unit::of(text))).collect())
    }

    fn function(&self, name: &str) -> Option<(&Arc<Unit>, Id)> {
        self.units().iter().find_map(|unit| Some((unit, *unit.functions.get(name)?)))
    }

    /// The variables that a function has declared at `loc`. Inner ones come last.
    pub fn locals(&self, function: &str, loc: Loc) -> Vec<Variable> {
        let Some((unit, id)) = self.function(function) else { return Vec::new() };
        let (mut variables, mut scope) = (Vec::new(), Some(id));
        while let Some(id) = scope.take() {
            for (id, entry) in unit.children(id) {
                let code = unit.locs.get(entry.code.clone()).unwrap_or_default();
                match entry.tag {
                    dw::DW_TAG_formal_parameter => variables.extend(variable(unit, id)),
                    dw::DW_TAG_variable if entry.line <= loc.line => {
                        variables.extend(variable(unit, id));
                    }
                    dw::DW_TAG_template_value_parameter => variables.extend(variable(unit, id)),
                    _ if code.contains(&(loc.line, loc.column)) => scope = scope.or(Some(id)),
                    _ => {}
                }
            }
        }
        variables
    }

    pub fn globals(&self) -> impl Iterator<Item = Variable> {
        let units = self.units().iter();
        units.flat_map(|unit| unit.globals.iter().filter_map(move |&id| variable(unit, id)))
    }

    /// The variable that a PTX variable stands for, in whichever function it was declared.
    pub fn variable_at(&self, symbol: &str) -> Option<Variable> {
        self.units().iter().find_map(|unit| {
            variable(unit, *unit.entries.iter().find(|(_, entry)| entry.symbol == symbol)?.0)
        })
    }

    /// A template parameter of `function`, or a type of the program.
    pub fn find_type(&self, function: &str, name: &str) -> Option<Type> {
        let parameter = self.function(function).and_then(|(unit, id)| {
            let mut parameters = unit.children(id).map(|(_, entry)| entry);
            let is_it = |it: &&dwarf::Entry| {
                it.tag == dw::DW_TAG_template_type_parameter && it.name == name
            };
            Some(Type::of(unit, parameters.find(is_it)?.ty))
        });
        let kinds = [
            dw::DW_TAG_structure_type,
            dw::DW_TAG_class_type,
            dw::DW_TAG_union_type,
            dw::DW_TAG_typedef,
        ];
        parameter.or_else(|| {
            self.units().iter().find_map(|unit| {
                let mut entries = unit.entries.iter();
                let (&id, _) =
                    entries.find(|(_, it)| it.name == name && kinds.contains(&it.tag))?;
                Some(Type::of(unit, Some(id)))
            })
        })
    }
}

fn variable(unit: &Arc<Unit>, id: Id) -> Option<Variable> {
    let (entry, name) = (&unit.entries[&id], unit.name(id));
    let home = match (entry.offset, unit.inherited(id, |it| it.number)) {
        (Some(offset), _) if !entry.symbol.is_empty() => Home::Symbol(entry.symbol.clone(), offset),
        (_, Some(value)) => Home::Constant(value),
        _ => Home::Unknown,
    };
    let ty = Type::of(unit, unit.inherited(id, |it| it.ty));
    (!name.is_empty()).then(|| Variable { name: name.into(), ty, home })
}
