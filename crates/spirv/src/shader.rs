//! A compiled kernel, and how to dispatch it.

use anywarp_device::Launch;
use anywarp_ir::{Type, VarId};

/// The size of [`Dispatch::locks`].
pub const LOCK_BYTES: u64 = 4096;
/// The size of the range at [`Dispatch::constants`].
pub const CONSTANT_BYTES: u64 = 4 << 20;

/// A compute shader, whose entry point is `main`. It has no descriptors and no specialisation
/// constants, and one workgroup runs one block.
#[derive(Clone, Debug)]
pub struct Shader {
    /// The SPIR-V 1.5 module.
    pub words: Vec<u32>,
    /// If set, the pipeline must require full subgroups of this size.
    pub subgroup_size: Option<u32>,
    /// If true, the [arguments](Self::arguments) go in device memory, aligned to 16, and their
    /// address, as kernels see it, is the one push constant. If false, they are the push constants.
    pub arguments_in_memory: bool,
    /// How much [scratch memory](Dispatch::scratch) each block of a dispatch needs; often none.
    pub scratch_bytes: u64,
    /// Whether it may leave a fault in the [mailbox](crate::mailbox), to be read at leisure. A failed
    /// assertion is one.
    pub may_fault: bool,
    /// Whether the host must wait for each dispatch and [serve](crate::mailbox::serve) the mailbox,
    /// because the kernel calls services or its blocks may suspend themselves.
    pub needs_host: bool,
    /// What is emulated at a cost in speed, in words for the user.
    pub fallbacks: Vec<&'static str>,
    /// The offset in the parameter space of each word of the arguments.
    pub(crate) layout: Vec<u32>,
    /// The services that records in the mailbox name by number.
    pub(crate) services: Vec<std::sync::Arc<str>>,
}

/// One piece of a launch: a box of blocks, whose size is the workgroup count.
///
/// Pieces run in the order of their blocks. A cooperative launch must be one piece. All addresses
/// are as kernels see them, without the [offset](crate::Features::address_offset).
#[derive(Clone, Copy, Debug, Default)]
pub struct Dispatch {
    /// The index of the box's first block.
    pub first_block: [u32; 3],
    /// The address of the queue's [mailbox](crate::mailbox).
    pub mailbox: u64,
    /// Its size.
    pub mailbox_bytes: u32,
    /// Comes back with a fault, to tell which launch it was.
    pub tag: u32,
    /// The address, aligned to 16, of [`Shader::scratch_bytes`] for each block of the box, with any
    /// contents. Nothing else may use it until the piece is finished.
    pub scratch: u64,
    /// The address of [`LOCK_BYTES`] that start as zeros, the same for all of a device's queues.
    pub locks: u64,
    /// The start of the [`CONSTANT_BYTES`] in which `__constant__` variables lie.
    pub constants: u64,
    /// False at first; true when the piece is dispatched again because blocks were suspended.
    pub resumes: bool,
}

/// What a shader may ask about its launch. Fields lie in the parameter space, far beyond the
/// kernel's own parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Grid(usize),
    FirstBlock(usize),
    DynamicSharedBytes,
    GridWorkspace,
    Mailbox,
    MailboxRoom,
    Tag,
    Scratch,
    ScratchStride,
    Locks,
    Constants,
    Resumes,
    /// The number two, where the driver's compiler cannot see it.
    Two,
    Variable(VarId),
}

impl Field {
    const START: u32 = 1 << 20;
    /// The variables follow these.
    const FIXED: [Self; 17] = {
        use Field::*;
        [
            Grid(0),
            Grid(1),
            Grid(2),
            FirstBlock(0),
            FirstBlock(1),
            FirstBlock(2),
            DynamicSharedBytes,
            GridWorkspace,
            Mailbox,
            MailboxRoom,
            Tag,
            Scratch,
            ScratchStride,
            Locks,
            Constants,
            Resumes,
            Two,
        ]
    };

    pub fn ty(self) -> Type {
        use Field::*;
        match self {
            GridWorkspace | Mailbox | Scratch | ScratchStride | Locks | Constants | Variable(_) => {
                Type::B64
            }
            _ => Type::B32,
        }
    }

    pub fn offset(self) -> u32 {
        let fixed = Self::FIXED.iter().take_while(|&&other| other != self).count() as u32;
        let variable = if let Self::Variable(variable) = self { variable.as_u32() } else { 0 };
        Self::START + 8 * (fixed + variable)
    }

    pub fn at(offset: u32) -> Option<Self> {
        let index = offset.checked_sub(Self::START)? / 8;
        let variable = || Self::Variable(VarId::from_u32(index - Self::FIXED.len() as u32));
        Some(Self::FIXED.get(index as usize).copied().unwrap_or_else(variable))
    }
}

impl Shader {
    /// The size of the [arguments](Self::arguments): a multiple of four, and perhaps zero.
    pub fn argument_bytes(&self) -> usize {
        4 * self.layout.len()
    }

    /// Appends all that the shader reads of its launch to `bytes`.
    pub fn arguments(&self, launch: &Launch, dispatch: &Dispatch, bytes: &mut Vec<u8>) {
        for &offset in &self.layout {
            bytes.extend(match Field::at(offset) {
                Some(field) => {
                    ((self.value(field, launch, dispatch) >> (offset % 8 * 8)) as u32).to_le_bytes()
                }
                None => {
                    [0, 1, 2, 3].map(|at| *launch.params.get(offset as usize + at).unwrap_or(&0))
                }
            });
        }
    }

    fn value(&self, field: Field, launch: &Launch, dispatch: &Dispatch) -> u64 {
        match field {
            Field::Grid(axis) => launch.grid[axis].into(),
            Field::FirstBlock(axis) => dispatch.first_block[axis].into(),
            Field::DynamicSharedBytes => launch.dynamic_shared_bytes.into(),
            Field::GridWorkspace => launch.grid_workspace,
            Field::Mailbox => dispatch.mailbox,
            Field::MailboxRoom => crate::mailbox::room(dispatch.mailbox_bytes).into(),
            Field::Tag => dispatch.tag.into(),
            Field::Scratch => dispatch.scratch,
            Field::ScratchStride => self.scratch_bytes,
            Field::Locks => dispatch.locks,
            Field::Constants => dispatch.constants,
            Field::Resumes => dispatch.resumes.into(),
            Field::Two => 2,
            Field::Variable(id) => *launch.variables.get(id.as_u32() as usize).unwrap_or(&0),
        }
    }
}
