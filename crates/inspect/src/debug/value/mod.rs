//! Values in a stopped kernel: reading them, taking them apart, and showing them.

mod expression;
mod text;

use super::symbols::{Kind, Member, Type};
pub use expression::{evaluate, parse_type};

pub type Outcome<T = Value> = Result<T, String>;

/// What a thread can see.
pub trait Scope {
    fn variable(&self, name: &str) -> Outcome;
    fn find_type(&self, name: &str) -> Option<Type>;
    fn read(&self, address: u64, bytes: u64) -> Outcome<Vec<u8>>;
}

#[derive(Clone)]
pub enum Data {
    At(u64),
    Bytes(Vec<u8>),
}

#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub data: Data,
}

#[derive(Clone, Copy)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

impl Number {
    fn integer(self) -> i128 {
        match self {
            Self::Integer(it) => it,
            Self::Float(it) => it as i128,
        }
    }

    fn float(self) -> f64 {
        match self {
            Self::Integer(it) => it as f64,
            Self::Float(it) => it,
        }
    }
}

impl Value {
    /// `number`, converted to a scalar type or a pointer.
    pub fn of(ty: Type, number: Number) -> Self {
        let bits = match ty {
            Type::Scalar(Kind::Float, _, 2) => half::f16::from_f64(number.float()).to_bits().into(),
            Type::Scalar(Kind::Float, _, 4) => (number.float() as f32).to_bits().into(),
            Type::Scalar(Kind::Float, ..) => number.float().to_bits().into(),
            Type::Scalar(Kind::BrainFloat, ..) => {
                half::bf16::from_f64(number.float()).to_bits().into()
            }
            Type::Scalar(Kind::Bool, ..) => (number.float() != 0.0).into(),
            _ => number.integer(),
        };
        Self::of_bits(ty, bits)
    }

    pub fn of_bits(ty: Type, bits: i128) -> Self {
        Self { data: Data::Bytes(bits.to_le_bytes()[..ty.bytes().min(16) as usize].into()), ty }
    }

    /// What a reference refers to; any other value as it is.
    pub fn referent(self, scope: &dyn Scope) -> Outcome {
        match &self.ty {
            Type::Reference(target) => {
                Ok(Self { ty: (**target).clone(), data: Data::At(self.bits(scope)? as u64) })
            }
            _ => Ok(self),
        }
    }

    fn bits(&self, scope: &dyn Scope) -> Outcome<u128> {
        let bytes = match &self.data {
            Data::At(address) => &scope.read(*address, self.ty.bytes().min(16))?,
            Data::Bytes(bytes) => bytes,
        };
        Ok(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }

    /// An array counts as its address.
    pub fn number(&self, scope: &dyn Scope) -> Outcome<Number> {
        let (kind, bytes) = match (&self.ty, &self.data) {
            (Type::Array(..), &Data::At(address)) => return Ok(Number::Integer(address.into())),
            (&Type::Scalar(kind, _, bytes @ 1..=16), _) => (kind, bytes),
            (Type::Pointer(_), _) => (Kind::Unsigned, 8),
            (Type::Enum(unit, id), _) => {
                (Type::kind_of_enum(unit, *id), self.ty.bytes().clamp(1, 8))
            }
            (ty, _) => return Err(format!("a value of type {ty} is not a number")),
        };
        let (bits, unused) = (self.bits(scope)?, 128 - 8 * bytes);
        Ok(match (kind, bytes) {
            (Kind::Float, 2) => Number::Float(half::f16::from_bits(bits as u16).to_f64()),
            (Kind::Float, 4) => Number::Float(f32::from_bits(bits as u32).into()),
            (Kind::Float, _) => Number::Float(f64::from_bits(bits as u64)),
            (Kind::BrainFloat, _) => Number::Float(half::bf16::from_bits(bits as u16).to_f64()),
            (Kind::Signed, _) => Number::Integer((bits << unused) as i128 >> unused),
            _ => Number::Integer(bits as i128),
        })
    }

    pub fn is_true(&self, scope: &dyn Scope) -> Outcome<bool> {
        Ok(self.number(scope)?.float() != 0.0)
    }

    /// The type that an array or pointer leads to.
    pub fn target(&self) -> Option<&Type> {
        match &self.ty {
            Type::Pointer(target) | Type::Array(target, _) => Some(target),
            _ => None,
        }
    }

    pub fn element(&self, index: i128, scope: &dyn Scope) -> Outcome {
        let ty = self.target().filter(|it| !matches!(it, Type::Void));
        let ty = ty.ok_or_else(|| format!("a value of type {} has no elements", self.ty))?.clone();
        let offset = index.wrapping_mul(ty.bytes().into());
        Ok(Self { ty, data: Data::At(self.number(scope)?.integer().wrapping_add(offset) as u64) })
    }

    /// Those of base classes and anonymous unions included.
    pub fn members(&self, scope: &dyn Scope) -> Vec<(String, Outcome)> {
        let mut members = Vec::new();
        for member in self.ty.members() {
            match self.part(&member, scope) {
                Ok(part) if member.name.is_empty() => members.extend(part.members(scope)),
                part => members.push((member.name, part)),
            }
        }
        members
    }

    pub fn member(&self, name: &str, scope: &dyn Scope) -> Outcome {
        if matches!(self.ty, Type::Pointer(_)) {
            return self.element(0, scope)?.member(name, scope);
        }
        let found = self.members(scope).into_iter().rfind(|(known, _)| known == name);
        found.ok_or_else(|| format!("{} has no member `{name}`", self.ty))?.1
    }

    fn part(&self, member: &Member, scope: &dyn Scope) -> Outcome {
        let (ty, offset) = (member.ty.clone(), member.offset);
        let data = match &self.data {
            Data::At(address) => Data::At(address.wrapping_add(offset)),
            Data::Bytes(bytes) => Data::Bytes(
                bytes.iter().copied().skip(offset as usize).take(ty.bytes() as usize).collect(),
            ),
        };
        let part = Self { ty, data };
        let (width @ 1..=64, above @ 0..64) = member.bits else { return part.referent(scope) };
        let at_top = part.bits(scope)? << (128 - 8 * part.ty.bytes().clamp(1, 8) + above).min(127);
        let bits = match part.ty {
            Type::Scalar(Kind::Signed, ..) => at_top as i128 >> (128 - width),
            _ => (at_top >> (128 - width)) as i128,
        };
        Ok(Self::of_bits(part.ty, bits))
    }
}
