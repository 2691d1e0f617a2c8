//! The values of an [`Emitter`], and what it knows of them.

use anywarp_ir::expression::{self, Sink};
use anywarp_ir::{Op, Type, Value};

use super::{Emitter, Shape};

/// A value of the function that an [`Emitter`] builds.
pub(crate) type Val<'a> = expression::Val<'a, Emitter>;

impl Emitter {
    pub(super) fn val(&self, id: Value) -> Val<'_> {
        Val { code: self, id }
    }

    pub(super) fn shape(&self, value: Value) -> Shape {
        self.0.borrow().shapes[value]
    }

    fn learn(&self, value: Value, shape: Shape) {
        let known = &mut self.0.borrow_mut().shapes[value];
        if *known == Shape::Unknown {
            *known = shape;
        }
    }
}

impl Sink for Emitter {
    fn value_type(&self, value: Value) -> Type {
        self.0.borrow().func.values[value]
    }

    fn pure<'a>(&'a self, op: Op, args: &[Val<'a>], ty: Type) -> Val<'a> {
        Emitter::pure(self, op, args, ty)
    }

    fn note_halves(&self, whole: Value, [low, high]: [Value; 2]) {
        self.learn(whole, Shape::Packed(low, high));
    }

    fn high_half(&self, whole: Value) -> Option<Value> {
        if let Shape::Packed(_, high) = self.shape(whole) { Some(high) } else { None }
    }
}

/// What is known of a value while it is emitted.
pub(crate) trait Known {
    fn constant(&self) -> Option<u64>;
    /// Whether it is known not to be a subnormal float.
    fn is_flushed(&self) -> bool;
    fn mark_flushed(self) -> Self;
}

impl Known for Val<'_> {
    fn constant(&self) -> Option<u64> {
        if let Shape::Const(bits) = self.code.shape(self.id) { Some(bits) } else { None }
    }

    fn is_flushed(&self) -> bool {
        self.code.shape(self.id) == Shape::Flushed
    }

    fn mark_flushed(self) -> Self {
        self.code.learn(self.id, Shape::Flushed);
        self
    }
}
