//! A kernel, decoded for execution.
//!
//! Code is cut into *segments*: steps that the same lanes run without a break, then an [`End`] at
//! which lanes may part, wait or make way. Of two segments of one function, lanes in the one with
//! the lower index run first.

mod allocate;
mod decode;
mod order;
mod stack;

use std::collections::BTreeMap;
use std::sync::Arc;

use anywarp_ir::{BarrierOp, FuncId, Kernel, Op, Trap, Type, Value, WarpOp};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::buffer::Buffer;
use crate::observer::{Detail, Site};
use crate::registers::{BANK_ALIGN, Bank, Bit, LANES, Register, Slot};
use crate::step::Step;
pub use allocate::{STACK_BASE, STACK_TOP};
pub use stack::StackNeeds;

/// An index into [`Program::segments`].
pub type Pc = u32;

pub struct Program {
    pub kernel: Arc<Kernel>,
    pub functions: BTreeMap<FuncId, Routine>,
    pub segments: Vec<Segment>,
    pub constants: Buffer,
    pub scratch_bytes: u32,
    pub transfer_bytes: u32,
    pub stack: StackNeeds,
    /// Whether its blocks have the means to wait for each other.
    pub may_wait: bool,
}

/// A decoded function.
pub struct Routine {
    /// Fills a new frame from the transfer bank, before other lanes get to run.
    pub prologue: Vec<Step>,
    pub start: Pc,
    pub frame_bytes: u32,
    pub slots: SecondaryMap<Value, Option<Slot>>,
}

pub struct Segment {
    pub steps: Vec<Step>,
    pub end: End,
    pub site: Site,
}

/// How a segment ends. Lanes that come back from a call or meeting go on in the next segment.
pub enum End {
    Jump(Pc),
    Branch(Register<Bit>, [Arm; 2]),
    /// Starts the next round of a loop.
    Latch(Pc),
    /// The steps take the results out of the transfer bank, as soon as lanes return.
    Call(Callee, Vec<Step>),
    Return,
    Exit,
    Trap(Trap),
    Warp {
        op: WarpOp,
        members: Slot,
    },
    Barrier {
        op: BarrierOp,
        number: Slot,
        count: Slot,
    },
}

/// One way out of a branch.
pub struct Arm {
    /// Set the parameters of the target.
    pub moves: Vec<Step>,
    pub target: Pc,
}

pub enum Callee {
    Direct(FuncId),
    Indirect(Slot, Arc<[FuncId]>),
}

fn ends_segment(op: &Op) -> bool {
    matches!(op, Op::Warp(_) | Op::Barrier(_) | Op::Call(_) | Op::CallIndirect(_))
}

fn may_poll(op: &Op) -> bool {
    matches!(op, Op::Atomic(..) | Op::Fence(..) | Op::Pause)
        || op.access().is_some_and(|it| it.is_strong())
}

impl Program {
    /// Decodes a verified kernel, with the hooks for `detail`.
    pub fn new(kernel: Arc<Kernel>, detail: Option<Detail>) -> Self {
        let mut output = decode::Output::default();
        let functions = (kernel.functions.keys())
            .map(|&id| (id, decode::function(&kernel, id, detail, &mut output)))
            .collect();
        let bytes = output.constants.bytes;
        let may_wait = kernel.functions.values().any(|it| it.insts().any(|it| may_poll(&it.op)));
        Self {
            functions,
            segments: output.segments,
            constants: Buffer::holding(&bytes, bytes.len() as u64, BANK_ALIGN),
            scratch_bytes: output.scratch_bytes,
            transfer_bytes: output.transfer_bytes,
            stack: StackNeeds::of(&kernel),
            may_wait,
            kernel,
        }
    }
}

/// The contents of the constant bank.
#[derive(Default)]
struct Constants {
    bytes: Vec<u8>,
    offsets: FxHashMap<(Type, u64), u32>,
}

impl Constants {
    fn slot(&mut self, ty: Type, bits: u64) -> Slot {
        let offset = *self.offsets.entry((ty, bits)).or_insert_with(|| {
            let offset = self.bytes.len() as u32;
            self.bytes.extend(bits.to_le_bytes()[..ty.bytes() as usize].repeat(LANES));
            offset
        });
        Slot { bank: Bank::Constant, ty, offset }
    }
}
