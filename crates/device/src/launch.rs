//! The description of a launch, and how one fails.

use anywarp_ir::Trap;

/// One execution of a kernel. The runtime has checked the shape against the device's limits.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    /// Blocks along each axis.
    pub grid: [u32; 3],
    /// Threads of a block along each axis.
    pub block: [u32; 3],
    /// The size of dynamic shared memory.
    pub dynamic_shared_bytes: u32,
    /// The stack that each thread has for recursion and `alloca`, beyond its fixed frames.
    pub stack_bytes: u32,
    /// The contents of the parameter space.
    pub params: &'a [u8],
    /// The address of each variable of the module, by [`anywarp_ir::VarId`].
    pub variables: &'a [u64],
    /// For a cooperative launch, the address of 256 zeroed bytes of device memory; else zero.
    /// A driver that compiles PTX brings its own, and gets a mere 1.
    pub grid_workspace: u64,
    /// Serves the kernel's [host calls](anywarp_ir::Op::CallHost).
    pub host: &'a dyn Host,
}

/// The services that kernels call: `vprintf`, `malloc`, launches from the device and the like.
pub trait Host: Sync {
    /// Serves one call of `thread` in `block`. Arguments are zero-extended.
    ///
    /// # Safety
    /// Arguments that the service takes as pointers are addresses in this process, or ones that
    /// the device's [`Memory::read`](crate::Memory::read) reaches.
    unsafe fn call(
        &self,
        name: &str,
        args: &[u64],
        block: [u32; 3],
        thread: [u32; 3],
    ) -> Result<u64, Fault>;
}

/// The kinds of failure that programs can tell apart by error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An access outside all memory of its space.
    IllegalAddress,
    /// An access that is not aligned to its size.
    MisalignedAddress,
    /// A thread trapped.
    Trap(Trap),
    /// A device `assert` failed.
    Assert,
    /// Threads wait for each other, and none can go on.
    Deadlock,
    /// The kernel needs something that the device or runtime lacks.
    Unsupported,
    /// The kernel could not be compiled for the device.
    Compile,
    /// The device has stopped working.
    Lost,
    /// The CUDA error that the device's driver gave.
    Code(u32),
}

/// Why a launch ended early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    /// Which error the program gets.
    pub kind: FaultKind,
    /// What happened, for the user. The runtime adds the kernel's name.
    pub detail: String,
}

impl Fault {
    /// A fault of this kind.
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }
}
