//! Hooks for tools that watch kernels run.
//!
//! An [`Observer`] makes a [`LaunchObserver`] for each launch, which makes a [`BlockObserver`] for
//! each block. Blocks run on several host threads at once, but each stays on one. Hooks are decoded
//! into the kernel when it is loaded, so those that nobody asks for cost nothing. A hook may take
//! as long as it likes; its block waits.

use std::ops::Range;

use anywarp_device::{Fault, Launch};
use anywarp_ir::{
    AtomicOp, BarrierOp, Block, FuncId, Function, Inst, Kernel, Loc, Order, Scope, Space, Value,
    WarpOp,
};

use crate::program::{Program, STACK_BASE};
use crate::registers::Registers;

/// How closely a kernel is watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Every hook but [`BlockObserver::instruction`] is called.
    Events,
    /// Every hook is called, and values stay readable after their last use.
    Instructions,
}

/// Watches a device.
pub trait Observer: Send + Sync {
    /// Asked when `kernel` is loaded.
    fn detail(&self, _kernel: &Kernel) -> Detail {
        Detail::Events
    }

    /// A launch starts.
    fn launch<'a>(
        &'a self,
        kernel: &'a Kernel,
        launch: &Launch<'a>,
    ) -> Box<dyn LaunchObserver + 'a>;
}

/// Watches a launch.
pub trait LaunchObserver: Sync {
    /// A block starts. Without an observer it still runs, which lets a tool sample a grid.
    fn block(&self, id: [u32; 3], memory: &BlockMemory) -> Option<Box<dyn BlockObserver + '_>>;

    /// The launch is over, and all block observers are dropped.
    fn finish(&self, _result: Result<(), &Fault>) {}
}

/// Watches a block, and is dropped when that ends. Unless stated, a hook comes before its event.
#[expect(unused_variables)]
pub trait BlockObserver {
    /// An instruction or terminator.
    fn instruction(&mut self, at: &Moment) {}

    /// A load, store or atomic operation, whose addresses are not checked yet.
    fn access(&mut self, at: &Moment, access: &MemoryAccess) {}

    /// A fence.
    fn fence(&mut self, at: &Moment, order: Order, scope: Scope) {}

    /// Lanes arrive at the barrier with this number.
    fn barrier(&mut self, at: &Moment, op: BarrierOp, number: u32) {}

    /// A barrier is complete. Bit `n` of `warps` is set if warp `n` had arrived.
    fn barrier_released(&mut self, number: u32, warps: u32) {}

    /// Lanes arrive at a warp operation, all with this mask of members.
    fn warp_operation(&mut self, at: &Moment, op: WarpOp, members: u32) {}

    /// A warp operation is complete, among these lanes.
    fn lanes_met(&mut self, warp: u32, op: WarpOp, lanes: u32) {}

    /// A branch, at which the lanes `taken` follow the first edge.
    fn branch(&mut self, at: &Moment, taken: u32) {}

    /// Lanes enter a function.
    fn call(&mut self, at: &Moment, callee: FuncId) {}

    /// Lanes return to their caller.
    fn call_returns(&mut self, at: &Moment) {}

    /// Lanes call the runtime's service of this name.
    fn host_call(&mut self, at: &Moment, name: &str) {}

    /// Lanes trap, which ends the launch.
    fn trap(&mut self, at: &Moment) {}

    /// Lanes end.
    fn exit(&mut self, at: &Moment) {}
}

/// The generic addresses of a block's own memory. Later blocks reuse them.
#[derive(Clone, Debug)]
pub struct BlockMemory {
    /// Static, then dynamic shared memory, then padding.
    pub shared: Range<u64>,
    /// The stacks of all threads, in order.
    pub local: Range<u64>,
    /// The distance between two threads' stacks.
    pub local_stride: u64,
    /// The kernel's parameters.
    pub param: Range<u64>,
}

impl BlockMemory {
    /// The space that a generic address lies in: shared, local, parameter or else global.
    pub fn space_of(&self, address: u64) -> Space {
        [(&self.shared, Space::Shared), (&self.local, Space::Local), (&self.param, Space::Param)]
            .into_iter()
            .find_map(|(range, space)| range.contains(&address).then_some(space))
            .unwrap_or(Space::Global)
    }
}

/// An instruction or terminator of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// Its function.
    pub function: FuncId,
    /// Its block.
    pub block: Block,
    /// Its index among the block's instructions; their number for the terminator.
    pub index: u32,
    /// Its place in the source.
    pub loc: Loc,
}

/// Lanes of a warp that are about to execute a [`Site`] together.
pub struct Moment<'a> {
    /// Where they are.
    pub site: Site,
    /// The warp's index in its block.
    pub warp: u32,
    /// Bit `n` is set if lane `n` takes part.
    pub lanes: u32,
    pub(crate) program: &'a Program,
    pub(crate) registers: &'a Registers,
}

impl Moment<'_> {
    /// The function that the lanes are in.
    pub fn function(&self) -> &Function {
        &self.program.kernel.functions[&self.site.function]
    }

    /// The instruction; `None` at a terminator.
    pub fn inst(&self) -> Option<&Inst> {
        self.function().blocks[self.site.block].insts.get(self.site.index as usize)
    }

    /// A value of the function, in each lane. It is meaningful for the lanes that take part, if it
    /// is an operand here or, with [`Detail::Instructions`], if its definition dominates this site.
    pub fn value(&self, value: Value) -> Option<[u64; 32]> {
        let slot = self.program.functions[&self.site.function].slots[value]?;
        Some(self.registers.bits(slot))
    }

    /// Where the function's locals start in each lane's stack. They follow each other in order.
    pub fn frame_offsets(&self) -> [u64; 32] {
        self.registers.bits(STACK_BASE)
    }
}

/// What an access does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Reads it.
    Load,
    /// Writes it.
    Store,
    /// Does both at once.
    Atomic(AtomicOp),
}

/// The accesses that the lanes of one instruction make.
#[derive(Clone, Debug)]
pub struct MemoryAccess {
    /// What they do.
    pub kind: AccessKind,
    /// The instruction's space, order and scope.
    pub manner: anywarp_ir::Access,
    /// How much each lane touches.
    pub bytes: u32,
    /// The generic address in each lane that takes part.
    pub addresses: [u64; 32],
}
