//! A linked module: what the runtime needs to load it, and the way to its kernels.

use anywarp_ir::{FuncId, Kernel, MatrixOp, Param, Space, VarId};

use crate::error::{Result, invalid};
use crate::link::{self, Program};

/// A variable in global or constant memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Its name in the PTX. Variables private to different inputs may share one.
    pub name: String,
    /// Which of the linked texts defines it.
    pub input: usize,
    /// [`Space::Global`] or [`Space::Const`].
    pub space: Space,
    /// In bytes.
    pub size: u64,
    /// In bytes; a power of two.
    pub align: u32,
    /// Whether the host may use its address too.
    pub managed: bool,
    /// Its first bytes; the rest are zero.
    pub init: Vec<u8>,
    /// The addresses to write over those bytes.
    pub relocations: Vec<Relocation>,
}

/// A part of a variable's first value that depends on where another variable lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    /// Where in the variable it goes.
    pub offset: u64,
    /// Whose address it is.
    pub target: VarId,
    /// Added to that address.
    pub addend: i64,
    /// The first byte of the little-endian sum that is written.
    pub first_byte: u8,
    /// How many of its bytes are written.
    pub bytes: u8,
}

impl Relocation {
    /// Patches `image`, which holds at least [`Variable::init`], given the target's address.
    pub fn apply(&self, image: &mut [u8], address: u64) {
        let sum = address.wrapping_add_signed(self.addend).to_le_bytes();
        let (first, count) = (usize::from(self.first_byte), usize::from(self.bytes));
        image[self.offset as usize..][..count].copy_from_slice(&sum[first..][..count]);
    }
}

/// What is known of a kernel without lowering it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelInfo {
    /// Its name in the PTX. Kernels private to different inputs may share one.
    pub name: String,
    /// Which of the linked texts defines it.
    pub input: usize,
    /// What to pass to [`Module::lower`].
    pub id: FuncId,
    /// Its parameters, in order.
    pub params: Vec<Param>,
    /// `.maxntid`: a block may have at most the product of these threads.
    pub max_threads: Option<[u32; 3]>,
    /// `.reqntid`: a block must have this shape.
    pub required_threads: Option<[u32; 3]>,
    /// The `.target` of its text, such as 80.
    pub sm: u32,
    /// The `.version` of its text, as major and minor.
    pub version: (u32, u32),
}

/// One or several PTX texts, parsed and linked.
#[derive(Debug)]
pub struct Module(Program);

impl Module {
    /// Parses the texts and resolves the names among them. Instructions are not judged until their
    /// kernel is lowered, unless every kernel holds a word that is no instruction of PTX at all.
    pub fn link(texts: &[&str]) -> Result<Self> {
        let parse = |(input, text): (usize, &&str)| {
            anywarp_ptx::parse(text).map_err(|error| invalid(error.message).at(input, error.line))
        };
        link::link(texts.iter().enumerate().map(parse).collect::<Result<_>>()?).map(Self)
    }

    /// The global and constant variables, indexed by [`VarId`].
    pub fn variables(&self) -> &[Variable] {
        &self.0.variables
    }

    /// The kernels, in the order of their definitions.
    pub fn kernels(&self) -> &[KernelInfo] {
        &self.0.kernels
    }

    /// The `.version` of one of the texts, and the number in its `.target`.
    pub fn heading(&self, input: usize) -> ((u32, u32), u32) {
        (self.0.inputs[input].version, self.0.inputs[input].sm)
    }

    /// The functions that are called and never defined. Those calls become
    /// [`Op::CallHost`](anywarp_ir::Op::CallHost).
    pub fn undefined_functions(&self) -> &[String] {
        &self.0.undefined
    }

    /// Lowers a kernel and every function that it can reach.
    pub fn lower(&self, kernel: FuncId) -> Result<Kernel> {
        self.lower_with(kernel, &[])
    }

    /// As [`Module::lower`], for a device that has these products.
    pub fn lower_with(&self, kernel: FuncId, matrix_ops: &[MatrixOp]) -> Result<Kernel> {
        crate::kernel::lower(&self.0, kernel, matrix_ops)
    }
}
