//! A value as text, in the manner of C's initialisers.

use super::{Number, Outcome, Scope, Value};
use crate::debug::symbols::{Kind, Type};

impl Value {
    /// Shows at most `budget` numbers.
    pub fn text(&self, scope: &dyn Scope, mut budget: u32) -> Outcome<String> {
        self.text_within(scope, &mut budget)
    }

    fn text_within(&self, scope: &dyn Scope, budget: &mut u32) -> Outcome<String> {
        match &self.ty {
            &Type::Array(_, length) => {
                let element = |index: u64| (String::new(), self.element(index.into(), scope));
                list((0..length).map(element), scope, budget)
            }
            Type::Record(..) | Type::Triple => {
                let members = self.members(scope).into_iter();
                list(members.map(|(name, value)| (name + " = ", value)), scope, budget)
            }
            ty => {
                *budget = budget.saturating_sub(1);
                Ok(scalar(ty, self.number(scope)?))
            }
        }
    }
}

fn list(
    parts: impl Iterator<Item = (String, Outcome)>,
    scope: &dyn Scope,
    budget: &mut u32,
) -> Outcome<String> {
    let mut texts = Vec::new();
    for (label, part) in parts {
        let before = *budget;
        if before == 0 {
            texts.push("...".into());
            break;
        }
        match part.and_then(|part| part.text_within(scope, budget)) {
            Ok(text) => texts.push(label + &text),
            Err(error) if texts.is_empty() => return Err(error),
            Err(error) => {
                texts.push(format!("{label}<{error}>"));
                break;
            }
        }
        *budget = (before - 1).min(*budget);
    }
    Ok(format!("{{{}}}", texts.join(", ")))
}

fn scalar(ty: &Type, number: Number) -> String {
    let integer = match number {
        Number::Float(float) if ty.bytes() == 8 => return format!("{float:?}"),
        Number::Float(float) => return format!("{:?}", float as f32),
        Number::Integer(integer) => integer,
    };
    match ty {
        Type::Pointer(_) => format!("{integer:#x}"),
        Type::Scalar(Kind::Bool, ..) if integer < 2 => (integer == 1).to_string(),
        Type::Scalar(_, name, _) if &**name == "char" && (32..127).contains(&integer) => {
            format!("{integer} {:?}", integer as u8 as char)
        }
        Type::Enum(unit, id) => (unit.children(*id))
            .find(|(_, enumerator)| enumerator.number == Some(integer as i64))
            .map_or_else(|| integer.to_string(), |(_, enumerator)| enumerator.name.clone()),
        _ => integer.to_string(),
    }
}
