//! The runtime API inside a kernel (`include/cuda_device_runtime_api.h`).
//!
//! What a kernel submits runs after it ends, in the order of submission, and tail launches last.
//! That one order satisfies every arrangement of device streams and events, so they hold nothing.
//! The old `cudaDeviceSynchronize` runs what its block has submitted, there and then.

use std::sync::atomic::Ordering;

use anywarp_abi::*;
use anywarp_device::MemoryKind;
use parking_lot::{MappedMutexGuard, MutexGuard};
use rustc_hash::FxHashMap;

use super::{Caller, Served, Services};

use crate::memory::{Buffer, Residence};
use crate::module::Function;
use crate::work::{Fill, KernelLaunch, Params, Shape, Transfer, Work};

/// `cudaStreamTailLaunch`
const TAIL_STREAM: u64 = 3;
/// The most that a kernel's parameters take.
const MAX_PARAM_BYTES: u64 = 32764;
/// What one kernel may submit, unless the program's limit is higher. That is 2048 by default, but a
/// GPU runs children while their parent goes on, and we keep them all.
const MAX_CHILDREN: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub enum DeviceCall {
    ParameterBuffer,
    Launch,
    Synchronize,
    GetLastError,
    PeekAtLastError,

    Copy,
    Fill,
    Device,
    DeviceCount,
    Attribute,
    Limit,
    ErrorText,
    SetCondition,
}

impl DeviceCall {
    /// The call with this name, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Self, usize)> {
        // These are the launch interface that CUDA documents for PTX.
        match name {
            "cudaGetParameterBuffer" => return Some((Self::ParameterBuffer, 2)),
            "cudaLaunchDevice" => return Some((Self::Launch, 10)),
            _ => {}
        }
        Some(match name.strip_prefix("__anywarp_device_")? {
            "synchronize" => (Self::Synchronize, 0),
            "get_last_error" => (Self::GetLastError, 0),
            "peek_at_last_error" => (Self::PeekAtLastError, 0),

            "copy" => (Self::Copy, 4),
            "fill" => (Self::Fill, 4),
            "ordinal" => (Self::Device, 0),
            "count" => (Self::DeviceCount, 0),
            "attribute" => (Self::Attribute, 3),
            "limit" => (Self::Limit, 2),
            "error_text" => (Self::ErrorText, 2),
            "set_condition" => (Self::SetCondition, 2),
            _ => return None,
        })
    }
}

/// What the threads of one launch have done.
#[derive(Default)]
pub(super) struct Nested {
    /// With the block that submitted it.
    children: Vec<([u32; 3], Work)>,
    tails: Vec<Work>,
    has_overflowed: bool,
    /// The parameter buffers that await their launch, with their sizes.
    buffers: FxHashMap<u64, (Buffer, usize)>,
    last_errors: FxHashMap<Caller, Error>,
}

impl Nested {
    pub fn into_stack(self) -> Vec<Work> {
        self.children.into_iter().map(|(_, work)| work).chain(self.tails).rev().collect()
    }
}

impl Services<'_> {
    fn nested(&self) -> MappedMutexGuard<'_, Nested> {
        MutexGuard::map(self.nested.lock(), |nested| &mut **nested.get_or_insert_default())
    }

    pub(super) fn device_call(&self, call: DeviceCall, args: &[u64], caller: Caller) -> Served {
        let context = self.module.context;
        let runtime = context.runtime;
        let code = |error: Option<Error>| error.map_or(0, |error| error as u64);
        let result = match call {
            DeviceCall::ParameterBuffer => return Ok(self.parameter_buffer(args[1]).unwrap_or(0)),
            DeviceCall::GetLastError => return Ok(code(self.nested().last_errors.remove(&caller))),
            DeviceCall::PeekAtLastError => {
                return Ok(code(self.nested().last_errors.get(&caller).copied()));
            }

            DeviceCall::Device => return Ok(context.device.ordinal as u64),
            DeviceCall::DeviceCount => return Ok(runtime.devices().len() as u64),
            DeviceCall::ErrorText => return Ok(self.error_text(args[0] as u32, args[1] != 0)),
            DeviceCall::Launch => {
                self.launch(args).and_then(|work| self.submit(work, args[9], caller))
            }
            DeviceCall::Synchronize => self.synchronize(caller).map(Ok)?,
            DeviceCall::Copy => {
                let transfer = Transfer::on_device(args[0], args[1], args[2]);
                self.check_reachable(&args[..2], args[2])
                    .and_then(|()| self.submit(Work::Copy(transfer), args[3], caller))
            }
            DeviceCall::Fill => {
                let fill = Fill::on_device(args[0], args[1] as u8, args[2]);
                self.check_reachable(&args[..1], args[2])
                    .and_then(|()| self.submit(Work::Fill(fill), args[3], caller))
            }
            DeviceCall::Attribute => {
                let value =
                    runtime.device(args[2] as i32).and_then(|it| it.attribute(args[1] as u32));
                let out = self.pointer(args[0])?;
                value.and_then(|value| out.write(value))
            }
            DeviceCall::Limit => {
                let out = self.pointer(args[0])?;
                context.limit(args[1] as u32).and_then(|value| out.write(value))
            }
            DeviceCall::SetCondition => (runtime.condition(args[0]))
                .map(|condition| condition.value.store(args[1] as u32, Ordering::Relaxed)),
        };
        if let Err(error) = result {
            self.nested().last_errors.insert(caller, error);
        }
        Ok(code(result.err()))
    }

    /// Checks ranges that may lie in the heap, which the host's allocations know nothing of.
    fn check_reachable(&self, starts: &[u64], bytes: u64) -> Result {
        let context = self.module.context;
        let is_reachable = |&start: &u64| {
            let range = start..start.saturating_add(bytes);
            context.heap.contains(&range)
                || context.runtime.residence(range).is_ok_and(|it| it != Residence::Pageable)
        };
        require(bytes == 0 || starts.iter().all(is_reachable))
    }

    fn submit(&self, work: Work, stream: u64, (block, _): Caller) -> Result {
        let most = self.module.context.limit(cudaLimitDevRuntimePendingLaunchCount)?;
        let mut nested = self.nested();
        if (nested.children.len() + nested.tails.len()) as u64 >= most.max(MAX_CHILDREN) {
            if !std::mem::replace(&mut nested.has_overflowed, true) {
                crate::report(
                    "a kernel has more launches pending than cudaLimitDevRuntimePendingLaunchCount \
                     allows, so further ones fail; raise it with cudaDeviceSetLimit",
                );
            }
            return Err(Error::LaunchPendingCountExceeded);
        }
        match stream {
            TAIL_STREAM => nested.tails.push(work),
            _ => nested.children.push((block, work)),
        }
        Ok(())
    }

    fn parameter_buffer(&self, bytes: u64) -> Option<u64> {
        let buffer =
            Buffer::new(self.module.context, MemoryKind::Pinned, bytes.min(MAX_PARAM_BYTES));
        let buffer = buffer.ok().filter(|_| bytes <= MAX_PARAM_BYTES)?;
        let address = buffer.address();
        self.nested().buffers.insert(address, (buffer, bytes as usize));
        Some(address)
    }

    /// The arguments are the kernel, its parameter buffer, the grid, the block and shared memory.
    fn launch(&self, args: &[u64]) -> Result<Work> {
        let buffer = self.nested().buffers.remove(&args[1]);
        let mut kernels = self.module.library.kernels().iter();
        let function = match kernels.position(|kernel| kernel.id.address() == args[0]) {
            Some(index) => Function { module: self.module.clone(), index },
            None => self.module.context.function(args[0]).or(Err(Error::InvalidDeviceFunction))?,
        };
        let mut params = Params::zeroed(function.param_bytes());
        if let Some((buffer, bytes)) = buffer {
            let length = bytes.min(params.len());
            let source = self.pointer::<u8>(buffer.address()).or(Err(Error::InvalidValue))?;
            params[..length].copy_from_slice(source.bytes(length)?);
        } else {
            require(params.is_empty())?;
        }
        let extent = |first: usize| [0, 1, 2].map(|axis| args[first + axis] as u32);
        function.prepare()?;
        let launch = KernelLaunch::new(function, Shape::new(extent(2), extent(5), args[8]), params);
        launch.map(Work::Kernel).or(Err(Error::InvalidConfiguration))
    }

    fn synchronize(&self, (block, _): Caller) -> Served<()> {
        let context = self.module.context;
        let own: Vec<_> = self.nested().children.extract_if(.., |child| child.0 == block).collect();
        if own.is_empty() {
            return Ok(());
        }
        let mut queue = context.device.backend.queue();
        own.iter().try_for_each(|(_, work)| work.run(context, &mut *queue))
    }

    /// An error's name or description, where kernels can read it.
    fn error_text(&self, code: u32, is_name: bool) -> u64 {
        let entry = ErrorText::find(RUNTIME_ERRORS, code);
        let text = entry.map_or(UNKNOWN_ERROR_TEXT, |it| if is_name { it.name } else { it.text });
        self.module.context.heap.constant(self.module.context, text).unwrap_or(0)
    }
}
