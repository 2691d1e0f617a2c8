//! The values of [`Code`].

use anywarp_ir::expression::{self, Operand, Sink};
use anywarp_ir::{Op, Type, Value};

use super::Code;

pub type Val<'c> = expression::Val<'c, Code>;

impl Sink for Code {
    fn value_type(&self, value: Value) -> Type {
        self.func().values[value]
    }

    fn pure<'c>(&'c self, op: Op, args: &[Val<'c>], ty: Type) -> Val<'c> {
        self.value(op, args, ty)
    }
}

impl<'c> Operand<'c, Code> for u32 {
    fn beside(self, other: Val<'c>) -> Val<'c> {
        other.like(u64::from(self))
    }
}

impl<'c> Operand<'c, Code> for i32 {
    fn beside(self, other: Val<'c>) -> Val<'c> {
        other.like(self as u64)
    }
}
