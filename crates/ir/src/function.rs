//! Functions, blocks and instructions.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use smallvec::SmallVec;

use crate::op::named_enum;
use crate::{Op, Type};

/// An SSA value: a block parameter or a result of an instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value, "v");

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "block");

/// A place in the user's source. The default, with line zero, is "unknown".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loc {
    /// An index into [`Kernel::files`](crate::Kernel).
    pub file: u32,
    /// Counted from one.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
}

/// An operation applied to values.
#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    /// What it does.
    pub op: Op,
    /// What it reads.
    pub args: SmallVec<[Value; 4]>,
    /// What it defines.
    pub results: SmallVec<[Value; 4]>,
    /// Where it came from.
    pub loc: Loc,
}

/// A transfer of control.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// Where to.
    pub target: Block,
    /// The values of the target's parameters.
    pub args: Vec<Value>,
}

impl Edge {
    /// An edge to a block without parameters.
    pub fn to(target: Block) -> Self {
        Self { target, args: Vec::new() }
    }
}

named_enum! {
    /// Why a thread ends the launch.
    Trap {
        /// PTX's `trap`.
        Explicit = "explicit",
        /// An indirect call to an address that is no function of that type.
        BadCall = "bad_call",
        StackOverflow = "stack_overflow",
    }
}

/// How a block ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Terminator {
    /// Goes on elsewhere.
    Jump(Edge),
    /// Takes the first edge if the `b1` value is true, else the second.
    Branch(Value, [Edge; 2]),
    /// Returns to the caller; in a kernel's entry function, ends the thread.
    Return(Vec<Value>),
    /// Ends the thread.
    #[default]
    Exit,
    /// Ends the launch with an error.
    Trap(Trap),
}

impl Terminator {
    /// The outgoing edges.
    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_ref(edge),
            Self::Branch(_, edges) => edges,
            Self::Return(_) | Self::Exit | Self::Trap(_) => &[],
        }
    }

    /// The outgoing edges.
    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_mut(edge),
            Self::Branch(_, edges) => edges,
            Self::Return(_) | Self::Exit | Self::Trap(_) => &mut [],
        }
    }

    /// The values that are read, arguments of edges included.
    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        let own = match self {
            Self::Branch(condition, _) => std::slice::from_ref(condition),
            Self::Return(values) => values,
            _ => &[],
        };
        own.iter().chain(self.edges().iter().flat_map(|edge| &edge.args)).copied()
    }

    /// Replaces each value that is read.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        match self {
            Self::Branch(condition, _) => *condition = map(*condition),
            Self::Return(values) => values.iter_mut().for_each(|value| *value = map(*value)),
            _ => {}
        }
        for value in self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
            *value = map(*value);
        }
    }
}

/// The contents of a block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockData {
    /// The values that incoming edges define.
    pub params: Vec<Value>,
    /// The instructions, in order.
    pub insts: Vec<Inst>,
    /// What follows them.
    pub term: Terminator,
    /// Where the terminator came from.
    pub term_loc: Loc,
}

impl BlockData {
    /// The values that the instructions and the terminator read.
    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        self.insts.iter().flat_map(|inst| &inst.args).copied().chain(self.term.uses())
    }

    /// The parameters and the results of the instructions.
    pub fn definitions(&self) -> impl Iterator<Item = Value> + '_ {
        self.params.iter().chain(self.insts.iter().flat_map(|inst| &inst.results)).copied()
    }

    /// Replaces each value that is read.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for arg in self.insts.iter_mut().flat_map(|inst| &mut inst.args) {
            *arg = map(*arg);
        }
        self.term.map_uses(map);
    }
}

/// Memory in a function's stack frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    /// Its name in the PTX.
    pub name: String,
    /// In bytes.
    pub size: u32,
    /// In bytes; a power of two.
    pub align: u32,
}

/// Where a function's locals lie.
#[derive(Clone, Debug)]
pub struct FrameLayout {
    /// That of each local.
    pub offsets: Vec<u32>,
    /// Where the last one ends.
    pub bytes: u32,
    /// The largest of their alignments.
    pub align: u32,
}

impl FrameLayout {
    /// Lays out the locals of `func` in their order.
    pub fn of(func: &Function) -> Self {
        let mut layout = Self { offsets: Vec::new(), bytes: 0, align: 1 };
        for local in &func.locals {
            let offset = layout.bytes.next_multiple_of(local.align);
            layout.offsets.push(offset);
            layout.bytes = offset + local.size;
            layout.align = layout.align.max(local.align);
        }
        layout
    }
}

/// A control-flow graph in SSA form. Blocks that the entry does not reach mean nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The linker's name for it.
    pub name: String,
    /// The types that it returns.
    pub results: Vec<Type>,
    /// Its stack frame.
    pub locals: Vec<Local>,
    /// Its blocks; the first is the entry.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The type of each value.
    pub values: PrimaryMap<Value, Type>,
}

impl Function {
    /// A function whose entry block is empty and exits.
    pub fn new(name: impl Into<String>) -> Self {
        let mut blocks = PrimaryMap::new();
        blocks.push(BlockData::default());
        let values = PrimaryMap::new();
        Self { name: name.into(), results: Vec::new(), locals: Vec::new(), blocks, values }
    }

    /// Where execution starts.
    pub fn entry(&self) -> Block {
        Block::new(0)
    }

    /// Adds an empty block that exits.
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// Adds a parameter to `block`. The caller adds the arguments to its edges.
    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let value = self.values.push(ty);
        self.blocks[block].params.push(value);
        value
    }

    /// Appends an instruction with one result to `block`.
    pub fn append(&mut self, block: Block, op: Op, args: &[Value], ty: Type, loc: Loc) -> Value {
        let value = self.values.push(ty);
        let results = SmallVec::from_slice(&[value]);
        self.blocks[block].insts.push(Inst { op, args: args.into(), results, loc });
        value
    }

    /// Moves the instructions from `at` on, and the terminator, to a new block that `block` jumps to.
    pub fn split_block(&mut self, block: Block, at: usize) -> Block {
        let tail = self.add_block();
        let head = &mut self.blocks[block];
        let term = std::mem::replace(&mut head.term, Terminator::Jump(Edge::to(tail)));
        let (insts, term_loc) = (head.insts.split_off(at), head.term_loc);
        self.blocks[tail] = BlockData { params: Vec::new(), insts, term, term_loc };
        tail
    }

    /// The targets of the edges that leave `block`.
    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self.blocks[block].term.edges().iter().map(|edge| edge.target)
    }

    /// The instructions of all blocks.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts)
    }
}
