//! What compiled code and the scheduler share while a block runs.

use std::ffi::c_void;

use anywarp_ir::Trap;

use super::deferred::DeferFn;

/// The size of the range of generic addresses that is shared memory.
pub const SHARED_WINDOW: usize = 192 << 10;

/// A shared address outside it, which inactive lanes may read and write.
pub const SHARED_SCRATCH: i32 = -2048;

/// The start of a block's memory. The [rest](FrameLayout) depends on the kernel.
#[repr(C)]
pub struct Frame {
    pub block_id: [u32; 3],
    pub block_dim: [u32; 3],
    pub grid_dim: [u32; 3],
    pub dynamic_shared_bytes: u32,
    /// How many thread numbers to run.
    pub threads: u32,
    /// Zero, or why the block has stopped: a [`Status`].
    pub status: u32,
    /// For code that sweeps: the `x` before which its run of blocks ends.
    pub sweep_end: u32,
    pub grid_workspace: u64,
    pub param_bytes: u64,
    /// The range of generic addresses that is constant memory.
    pub constants: u64,
    pub constant_bytes: u64,
    /// The address of each variable of the module.
    pub variables: *const u64,
    /// Takes the frame, the service's number, the thread's number and the arguments.
    pub call_host: unsafe extern "C" fn(*mut Frame, u32, u32, *const u64) -> u64,
    /// Gives nanoseconds.
    pub clock: extern "C" fn() -> u64,
    /// Holds back global atomics.
    pub defer: DeferFn,
    /// For `call_host`.
    pub context: *const c_void,
}

/// A region's function. It takes the frame, shared memory, local memory and the parameters.
pub type RegionFn = unsafe extern "C" fn(*mut Frame, *mut u8, *mut u8, *const u8);

/// The offsets of what follows a [`Frame`].
#[derive(Clone, Copy, Debug)]
pub struct FrameLayout {
    /// A bit for each region at which threads wait, in `u64` words.
    pub pending: usize,
    /// How many such words.
    pub words: usize,
    /// The block's state.
    pub state: usize,
    /// The size of it all.
    pub bytes: usize,
}

impl FrameLayout {
    /// The layout for a kernel.
    pub fn new(regions: usize, state_bytes: u32) -> Self {
        let (pending, words) = (size_of::<Frame>(), regions.div_ceil(64));
        let state = (pending + 8 * words).next_multiple_of(64);
        Self { pending, words, state, bytes: state + state_bytes as usize }
    }
}

/// The values of [`Frame::status`].
pub struct Status;

impl Status {
    /// A host call failed, and has recorded why.
    pub const HOST: u32 = u32::MAX;

    /// A thread trapped.
    pub fn of_trap(trap: Trap) -> u32 {
        trap as u32 + 1
    }

    /// The inverse of [`Status::of_trap`].
    pub fn trap(status: u32) -> Option<Trap> {
        Trap::ALL.iter().copied().find(|&trap| Self::of_trap(trap) == status)
    }
}
