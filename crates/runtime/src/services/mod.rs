//! The functions that kernels call and no PTX defines: printing, the heap, and launches.

mod heap;
mod nested;
mod output;
mod printf;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anywarp_abi::Ptr;
use anywarp_device::{Fault, FaultKind, Host};
use parking_lot::Mutex;

use crate::module::Module;
use crate::work::{Outcome, Work};
pub(crate) use heap::Heap;
use nested::DeviceCall;
pub(crate) use output::Output;

const STRING_PIECE: usize = 128;

/// A block and a thread in it.
type Caller = ([u32; 3], [u32; 3]);
type Served<T = u64> = Result<T, Fault>;

#[derive(Clone, Copy)]
pub(crate) enum Service {
    Printf,
    AssertFail,
    Malloc,
    Free,
    Runtime(DeviceCall, usize),
}

impl Service {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "vprintf" => Self::Printf,
            "__assertfail" => Self::AssertFail,
            "malloc" => Self::Malloc,
            "free" => Self::Free,
            _ => return DeviceCall::named(name).map(|(call, arity)| Self::Runtime(call, arity)),
        })
    }

    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::Malloc | Self::Free => 1,
            Self::Printf => 2,
            Self::AssertFail => 5,
            Self::Runtime(_, arity) => arity,
        }
    }

    /// Whether a kernel that calls it may leave output, by itself or through its children.
    pub fn prints(self) -> bool {
        matches!(self, Self::Printf | Self::Runtime(DeviceCall::Launch, _))
    }
}

/// Serves one launch.
pub(crate) struct Services<'a> {
    module: &'a Arc<Module>,
    has_asserted: AtomicBool,
    nested: Mutex<Option<Box<nested::Nested>>>,
}

impl<'a> Services<'a> {
    #[inline]
    pub fn new(module: &'a Arc<Module>) -> Self {
        Self { module, has_asserted: AtomicBool::new(false), nested: Mutex::new(None) }
    }

    /// How the launch ended. A failed assertion returns, so that the other lanes report theirs,
    /// and whatever follows it in the kernel is its consequence.
    #[inline]
    pub fn verdict(&self, outcome: Outcome) -> Outcome {
        if self.has_asserted.load(Ordering::Relaxed) {
            return Err(Fault::new(FaultKind::Assert, "an assertion failed"));
        }
        outcome
    }

    /// The work that the kernel submitted, last first.
    #[inline]
    pub fn into_children(self) -> Vec<Work> {
        self.nested.into_inner().map_or(Vec::new(), |nested| nested.into_stack())
    }

    /// Fails if an address that a kernel passed is plainly wild.
    fn check_address(&self, address: u64) -> Served<()> {
        let memory = self.module.context.device.memory();
        if !(1 << 16..1 << 57).contains(&address)
            || memory.owns(address) && !memory.is_mapped(address)
        {
            let detail =
                format!("it passed the invalid address {address:#x} to a library function");
            return Err(Fault::new(FaultKind::IllegalAddress, detail));
        }
        Ok(())
    }

    /// A pointer to memory that the host shares with the kernel.
    fn pointer<T: Copy>(&self, address: u64) -> Served<Ptr<T>> {
        // SAFETY: kernels are trusted, and pass addresses in this process.
        self.check_address(address).map(|()| unsafe { Ptr::at(address) })
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Served<()> {
        self.check_address(address)?;
        // SAFETY: kernels are trusted.
        unsafe { self.module.context.device.memory().read(address, bytes) }
    }

    /// The bytes before the first NUL, up to `limit`.
    fn string(&self, address: u64, limit: usize) -> Served<Vec<u8>> {
        let mut text = Vec::new();
        while text.len() < limit {
            // An aligned piece lies in one page.
            let next = address + text.len() as u64;
            let room = (STRING_PIECE - next as usize % STRING_PIECE).min(limit - text.len());
            let piece = &mut [0; STRING_PIECE][..room];
            self.read(next, piece)?;
            text.extend(piece.iter().take_while(|&&byte| byte != 0));
            if piece.contains(&0) {
                break;
            }
        }
        Ok(text)
    }

    fn text(&self, address: u64) -> Served<String> {
        Ok(String::from_utf8_lossy(&self.string(address, usize::MAX)?).into())
    }

    fn assert_fail(&self, args: &[u64], (block, thread): Caller) -> Served {
        let (message, file, function) =
            (self.text(args[0])?, self.text(args[1])?, self.text(args[3])?);
        let list = |[x, y, z]: [u32; 3]| format!("[{x},{y},{z}]");
        let (line, block, thread) = (args[2], list(block), list(thread));
        self.module.context.runtime.output.complain(&format!(
            "{file}:{line}: {function}: block: {block}, thread: {thread} Assertion `{message}` failed.\n"
        ));
        self.has_asserted.store(true, Ordering::Relaxed);
        Ok(0)
    }
}

impl Host for Services<'_> {
    unsafe fn call(&self, name: &str, args: &[u64], block: [u32; 3], thread: [u32; 3]) -> Served {
        let context = self.module.context;
        match Service::named(name).filter(|service| service.arity() == args.len()) {
            Some(Service::Printf) => self.printf(args[0], args[1]),
            Some(Service::AssertFail) => self.assert_fail(args, (block, thread)),
            Some(Service::Malloc) => Ok(context.heap.allocate(context, args[0]).unwrap_or(0)),
            Some(Service::Free) => context.heap.free(args[0]).map(|()| 0),
            Some(Service::Runtime(call, _)) => self.device_call(call, args, (block, thread)),
            None => Err(Fault::new(FaultKind::Unsupported, format!("{name} is not defined"))),
        }
    }
}
