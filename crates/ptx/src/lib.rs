//! PTX text to a syntax tree, in one linear pass.
//!
//! The parser knows PTX's grammar but not its instruction set: an opcode is a dotted name, whose
//! meaning is looked up when a kernel that reaches it is lowered. Names are not resolved here.

#![forbid(unsafe_code)]

mod ast;
mod lexer;
mod names;
mod parser;
mod types;

pub use ast::{
    AddressInit, Alias, Function, Guard, Initializer, Instruction, Linkage, Module, Operand,
    Signature, SourceLine, Statement, Variable,
};
pub use names::{Names, Symbol};
pub use parser::parse;
pub use types::{Literal, Scalar, StateSpace};

/// The longest text, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 30;
/// The largest syntax tree, in bytes. Compilers' text takes about three times its length.
pub const MAX_TREE_BYTES: usize = 1 << 30;
/// The longest name, number or string, in bytes.
pub const MAX_TOKEN_BYTES: usize = 1 << 20;
/// How deep blocks, expressions and initialisers may nest.
pub const MAX_NESTING: usize = 128;
/// The largest variable, in bytes.
pub const MAX_VARIABLE_BYTES: u64 = 1 << 40;

/// Why a text is not PTX.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("PTX line {line}: {message}")]
pub struct Error {
    /// Counted from one.
    pub line: u32,
    /// The cause.
    pub message: String,
}

type Result<T> = std::result::Result<T, Error>;
