//! The buffer through which shaders report faults and call the runtime's services.
//!
//! A queue has one mailbox, in host-visible coherent memory whose first [`HEADER_BYTES`] start as
//! zeros. The host touches it only while the queue is idle.
//!
//! A call is a record. `printf` and `assert` copy what their pointers lead to into further records,
//! and go on. A thread that needs a result, such as `malloc`'s, suspends its block; so does one
//! that has waited long for another block. The host then dispatches the same piece again.

use std::ffi::CStr;

use anywarp_device::{Fault, FaultKind};
use anywarp_ir::Trap;

use crate::Shader;

/// The size of the part that must start as zeros.
pub const HEADER_BYTES: usize = 32;
/// A good size: room for about fifty thousand printed lines from one dispatch.
pub const USUAL_BYTES: u32 = 16 << 20;

/// A good size for a mailbox that takes only faults: room for some hundred failed assertions.
pub const FAULT_BYTES: u32 = 256 << 10;

/// The offsets of the header's words.
pub(crate) mod header {
    /// The bytes of records after the header, those that did not fit included.
    pub const USED: u32 = 0;
    /// The first [`Failure`](super::Failure), counted from one.
    pub const FAILURE: u32 = 4;
    pub const TAG: u32 = 8;
    pub const SUSPENDED: u32 = 12;
    /// The complement of the offset of the first record that did not fit.
    pub const OVERFLOW: u32 = 16;
    /// Where the records start. Dispatches of one piece take the two halves in turn, so that
    /// results stay in place while blocks resume.
    pub const START: u32 = 20;
}

/// The offsets in a record, which is aligned to eight bytes.
pub(crate) mod record {
    pub const BYTES: u32 = 0;
    /// A service's number, or one of the kinds below.
    pub const KIND: u32 = 4;
    /// In a call: the block's index along each axis, then the thread's in one word.
    pub const CALLER: u32 = 8;
    pub const THREAD: u32 = 20;
    pub const AXIS_BITS: u32 = 11;
    /// In a call: where the caller's local memory is, if it came along.
    pub const LOAN: u32 = 24;
    /// In a call: eight bytes for each.
    pub const ARGUMENTS: u32 = 32;
    /// In a call that was served.
    pub const RESULT: u32 = 8;
    /// In data: the offset in the mailbox of the pointer to which its address is added.
    pub const POINTER: u32 = 8;
    pub const CONTENTS: u32 = 16;

    pub const DATA: u32 = u32::MAX;
    /// A call that is incomplete.
    pub const VOID: u32 = u32::MAX - 1;
    /// A call with the arguments of `__assertfail`.
    pub const ASSERTION: u32 = u32::MAX - 2;
}

/// Why a shader gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Trap(Trap),
    Deadlock,
    LoopLimit,
    IllegalAddress,
    Assertion,
}

impl Failure {
    fn all() -> impl Iterator<Item = Self> {
        Trap::ALL.iter().copied().map(Self::Trap).chain([
            Self::Deadlock,
            Self::LoopLimit,
            Self::IllegalAddress,
            Self::Assertion,
        ])
    }

    pub fn code(self) -> u32 {
        Self::all().take_while(|&other| other != self).count() as u32 + 1
    }

    fn fault(self) -> Fault {
        let (kind, detail) = match self {
            Self::Trap(trap @ Trap::Explicit) => (FaultKind::Trap(trap), "a thread trapped"),
            Self::Trap(trap @ Trap::BadCall) => {
                (FaultKind::Trap(trap), "a thread called an address that is no such function")
            }
            Self::Trap(trap @ Trap::StackOverflow) => {
                (FaultKind::Trap(trap), "a thread overflowed its stack")
            }
            Self::Deadlock => (FaultKind::Deadlock, "the threads of a block wait for each other"),
            Self::IllegalAddress => {
                (FaultKind::IllegalAddress, "a thread accessed an address outside device memory")
            }
            Self::Assertion => (FaultKind::Assert, "an assertion failed"),
            Self::LoopLimit => (
                FaultKind::Unsupported,
                "its loops run longer than this Vulkan driver allows; use --device cpu",
            ),
        };
        Fault::new(kind, detail)
    }
}

fn word(bytes: &[u8], offset: u32) -> u32 {
    let bytes = bytes.get(offset as usize..).and_then(|rest| rest.first_chunk());
    bytes.map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

fn pair(bytes: &[u8], offset: u32) -> u64 {
    u64::from(word(bytes, offset)) | u64::from(word(bytes, offset + 4)) << 32
}

/// The room that one dispatch has for records.
pub(crate) fn room(mailbox_bytes: u32) -> u32 {
    mailbox_bytes.saturating_sub(HEADER_BYTES as u32) / 16 * 8
}

fn put(bytes: &mut [u8], offset: u32, value: &[u8]) {
    if let Some(place) = bytes.get_mut(offset as usize..offset as usize + value.len()) {
        place.copy_from_slice(value);
    }
}

/// Takes the first fault out of a mailbox, with the [tag](crate::Dispatch::tag) of its launch.
pub fn take_fault(mailbox: &mut [u8]) -> Option<(u32, Fault)> {
    let code = word(mailbox, header::FAILURE);
    let failure = Failure::all().nth(code.checked_sub(1)? as usize)?;
    put(mailbox, header::FAILURE, &[0; 4]);
    Some((word(mailbox, header::TAG), failure.fault()))
}

/// A call of a service, for [`Host::call`](anywarp_device::Host::call). The pointers among its
/// arguments are addresses in this process or, for a format, in a variable of the module.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// The service.
    pub name: &'a str,
    /// Its arguments.
    pub args: &'a [u64],
    /// The caller's block.
    pub block: [u32; 3],
    /// The caller's place in it.
    pub thread: [u32; 3],
}

/// What is left to do after [`serve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Served {
    /// Whether the piece must be dispatched [again](crate::Dispatch::resumes).
    pub suspended: bool,
    /// Whether the mailbox was full, so that printed lines may be lost.
    pub overflowed: bool,
}

/// A copy of a mailbox's records, in which pointers to data are addresses in the copy.
struct Records {
    bytes: Vec<u8>,
    /// Where they are in the mailbox.
    first: u32,
    offsets: Vec<u32>,
}

impl Records {
    fn new(mailbox: &[u8]) -> Self {
        let [used, overflow, start] =
            [header::USED, header::OVERFLOW, header::START].map(|at| word(mailbox, at));
        let first = HEADER_BYTES as u32 + start;
        let end = first + used.min(!overflow).min(room(mailbox.len() as u32));
        let mut bytes = mailbox.get(first as usize..end as usize).unwrap_or_default().to_vec();
        let next =
            |&at: &u32| at.checked_add(word(&bytes, at + record::BYTES).max(record::CONTENTS));
        let offsets = std::iter::successors(Some(0), next);
        let offsets: Vec<u32> = offsets.take_while(|&at| (at as usize) < bytes.len()).collect();
        let address = bytes.as_mut_ptr().expose_provenance() as u64;
        for &at in &offsets {
            if word(&bytes, at + record::KIND) == record::DATA {
                let pointer = word(&bytes, at + record::POINTER).saturating_sub(first);
                let target = pair(&bytes, pointer) + address + u64::from(at + record::CONTENTS);
                put(&mut bytes, pointer, &target.to_le_bytes());
            }
        }
        Self { bytes, first, offsets }
    }

    fn kind(&self, at: u32) -> u32 {
        word(&self.bytes, at + record::KIND)
    }

    /// The arguments, block and thread of the call at `at`.
    fn call(&self, at: u32) -> (Vec<u64>, [u32; 3], [u32; 3]) {
        let field = |offset| word(&self.bytes, at + offset);
        let places = (record::ARGUMENTS..field(record::BYTES)).step_by(8);
        let axis = |index| {
            (field(record::THREAD) >> (index * record::AXIS_BITS)) % (1 << record::AXIS_BITS)
        };
        (
            places.map(|place| pair(&self.bytes, at + place)).collect(),
            [0, 4, 8].map(|axis| field(record::CALLER + axis)),
            [0, 1, 2].map(axis),
        )
    }

    fn text(&self, pointer: u64) -> String {
        let rest = self.bytes.get(pointer.wrapping_sub(self.bytes.as_ptr() as u64) as usize..);
        let text = rest.and_then(|rest| CStr::from_bytes_until_nul(rest).ok());
        text.unwrap_or_default().to_string_lossy().into()
    }
}

/// What CUDA prints for the assertions that have failed, a line each.
pub fn failed_assertions(mailbox: &[u8]) -> String {
    let records = Records::new(mailbox);
    let failed = records.offsets.iter().filter(|&&at| records.kind(at) == record::ASSERTION);
    let describe = |&at: &u32| {
        let (args, block, thread) = records.call(at);
        let &[message, file, line, function, _] = &args[..] else { return None };
        let [message, file, function] = [message, file, function].map(|it| records.text(it));
        let [block, thread] = [block, thread].map(|[x, y, z]| format!("[{x},{y},{z}]"));
        Some(format!(
            "{file}:{line}: {function}: block: {block}, thread: {thread} Assertion `{message}` failed.\n"
        ))
    };
    failed.filter_map(describe).collect()
}

/// Serves the calls that a dispatch of `shader` has left.
///
/// # Errors
/// The first fault of a service, or else the one that the shader left.
pub fn serve(
    mailbox: &mut [u8],
    shader: &Shader,
    mut host: impl FnMut(Call) -> Result<u64, Fault>,
) -> Result<Served, Fault> {
    let [overflow, start, suspended] =
        [header::OVERFLOW, header::START, header::SUSPENDED].map(|at| word(mailbox, at));
    let served = Served { suspended: suspended != 0, overflowed: overflow != 0 };
    let (mut records, fault) = (Records::new(mailbox), take_fault(mailbox));
    mailbox[..HEADER_BYTES].fill(0);
    for at in std::mem::take(&mut records.offsets) {
        let name = match records.kind(at) {
            record::ASSERTION => Some(crate::services::messages::ASSERT.0),
            number => shader.services.get(number as usize).map(|name| &**name),
        };
        let Some(name) = name else { continue };
        let (args, block, thread) = records.call(at);
        let result = host(Call { name, args: &args, block, thread })?;
        put(&mut records.bytes, at + record::RESULT, &result.to_le_bytes());
    }
    if let Some((_, fault)) = fault {
        return Err(fault);
    }
    if served.suspended {
        put(mailbox, records.first, &records.bytes);
        put(mailbox, header::START, &(room(mailbox.len() as u32) - start).to_le_bytes());
    }
    Ok(served)
}
