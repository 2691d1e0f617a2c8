//! A compiled kernel, and how to dispatch it.

use anywarp_device::Launch;
use anywarp_ir::VarId;

/// The size of [`Dispatch::locks`].
pub const LOCK_BYTES: u64 = 4096;

/// A compute shader, whose entry point is `main`. It has no descriptors and no specialisation
/// constants, and one workgroup runs one block.
#[derive(Clone, Debug)]
pub struct Shader {
    /// The SPIR-V 1.5 module.
    pub words: Vec<u32>,
    /// If set, the pipeline must require full subgroups of this size.
    pub subgroup_size: Option<u32>,
    /// If true, the [arguments](Self::arguments) go in device memory, aligned to 16, and their
    /// address is the one push constant. If false, they are the push constants.
    pub arguments_in_memory: bool,
    /// How much [scratch memory](Dispatch::scratch) each block of a dispatch needs; often none.
    pub scratch_bytes: u64,
    /// Whether it may leave a fault in the [mailbox](crate::mailbox), to be read at leisure.
    pub may_fault: bool,
    /// Whether the host must wait for each dispatch and [serve](crate::mailbox::serve) the mailbox,
    /// because the kernel calls services or its blocks may suspend themselves.
    pub needs_host: bool,
    /// What is emulated at a cost in speed, in words for the user.
    pub fallbacks: Vec<&'static str>,
    /// Where each word of the arguments comes from.
    pub(crate) layout: Vec<Word>,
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
    /// False at first; true when the piece is dispatched again because blocks were suspended.
    pub resumes: bool,
}

/// Four bytes of a shader's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Word {
    /// Of the kernel's parameters, by its index.
    Param(u32),
    /// The low or high half of a field.
    Field(Field, bool),
}

/// What a shader may ask about its launch, beside the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Grid(usize),
    FirstBlock(usize),
    DynamicSharedBytes,
    GridWorkspace,
    Mailbox,
    MailboxBytes,
    Tag,
    Scratch,
    Locks,
    Resumes,
    /// The number two, where the driver's compiler cannot see it.
    Two,
    Variable(VarId),
}

impl Shader {
    /// The size of the [arguments](Self::arguments): a multiple of four, and perhaps zero.
    pub fn argument_bytes(&self) -> usize {
        4 * self.layout.len()
    }

    /// Appends all that the shader reads of its launch to `bytes`.
    pub fn arguments(&self, launch: &Launch, dispatch: &Dispatch, bytes: &mut Vec<u8>) {
        for &word in &self.layout {
            match word {
                Word::Param(index) => {
                    let byte = |at| launch.params.get(4 * index as usize + at).map_or(0, |&it| it);
                    bytes.extend([0, 1, 2, 3].map(byte));
                }
                Word::Field(field, is_high) => {
                    let value = field.value(launch, dispatch) >> (32 * u32::from(is_high));
                    bytes.extend((value as u32).to_le_bytes());
                }
            }
        }
    }
}

impl Field {
    fn value(self, launch: &Launch, dispatch: &Dispatch) -> u64 {
        match self {
            Self::Grid(axis) => launch.grid[axis].into(),
            Self::FirstBlock(axis) => dispatch.first_block[axis].into(),
            Self::DynamicSharedBytes => launch.dynamic_shared_bytes.into(),
            Self::GridWorkspace => launch.grid_workspace,
            Self::Mailbox => dispatch.mailbox,
            Self::MailboxBytes => dispatch.mailbox_bytes.into(),
            Self::Tag => dispatch.tag.into(),
            Self::Scratch => dispatch.scratch,
            Self::Locks => dispatch.locks,
            Self::Resumes => dispatch.resumes.into(),
            Self::Two => 2,
            Self::Variable(variable) => launch.variables[variable.as_u32() as usize],
        }
    }
}
