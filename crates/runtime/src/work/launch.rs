//! Kernel launches: their checks, and their execution.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Fault, FaultKind, Launch, Memory, MemoryKind, Queue};
use anywarp_ir::Trap;
use anywarp_ir::analysis::PointerParam;

use super::{Outcome, Params, Work};
use crate::Context;
use crate::attributes::{MAX_BLOCK, MAX_GRID};
use crate::memory::Buffer;
use crate::module::{Function, Prepared};
use crate::services::Services;

/// A cooperative launch of this many blocks is taken even if the occupancy says fewer: programs
/// with a fixed grid count on a GPU's many multiprocessors.
const ALWAYS_RESIDENT_BLOCKS: u64 = 128;
const GRID_WORKSPACE_BYTES: u64 = 256;
/// Added to the program's stack limit, which it chose for NVIDIA's smaller frames.
const EXTRA_STACK_BYTES: u64 = 16 << 10;
const PAGE: u64 = 4096;

/// How a kernel is launched.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// Blocks along each axis.
    pub grid: [u32; 3],
    /// Threads of a block along each axis.
    pub block: [u32; 3],
    /// The size of dynamic shared memory.
    pub shared_bytes: u32,
    /// Whether all blocks must be resident at once.
    pub is_cooperative: bool,
}

fn product(extent: [u32; 3]) -> u64 {
    extent.into_iter().map(u64::from).product()
}

impl Shape {
    /// An ordinary launch.
    #[inline]
    pub fn new(grid: impl Into<[u32; 3]>, block: impl Into<[u32; 3]>, shared_bytes: u64) -> Self {
        let shared_bytes = shared_bytes.try_into().unwrap_or(u32::MAX);
        Self { grid: grid.into(), block: block.into(), shared_bytes, is_cooperative: false }
    }

    #[inline]
    fn check(&self, function: &Function) -> Result {
        let fits = |extent: [u32; 3], limit: [u32; 3]| {
            (0..3).all(|axis| (1..=limit[axis]).contains(&extent[axis]))
        };
        require(fits(self.grid, MAX_GRID) && fits(self.block, MAX_BLOCK))?;
        let threads = product(self.block);
        require(threads <= function.max_threads().into())?;
        require(function.info().required_threads.is_none_or(|required| required == self.block))?;
        require(self.shared_bytes <= function.max_dynamic_shared_bytes()?)?;
        if threads > function.prepared()?.fitting_threads.into() {
            return Err(too_many_registers(function));
        }
        if self.is_cooperative {
            let each = function.resident_blocks(threads as i32, self.shared_bytes.into())?;
            let resident = each * function.module.context.device.info.multiprocessors;
            let always =
                if function.module.compiled.is_some() { 0 } else { ALWAYS_RESIDENT_BLOCKS };
            if product(self.grid) > always.max(resident.into()) {
                return Err(Error::CooperativeLaunchTooLarge);
            }
        }
        Ok(())
    }
}

#[cold]
fn too_many_registers(function: &Function) -> Error {
    let most = function.prepared().map_or(0, |prepared| prepared.fitting_threads);
    crate::report(format_args!(
        "kernel {} has registers for {most} threads in a block; use smaller blocks, or give it \
         __launch_bounds__",
        function.readable_name()
    ));
    Error::LaunchOutOfResources
}

/// A launch that has passed its checks.
#[derive(Clone)]
pub struct KernelLaunch {
    /// What runs.
    pub function: Function,
    shape: Shape,
    params: Params,
    /// Memory that must last as long as the launch or a graph that holds it.
    _scratch: Option<Arc<Vec<Arc<Buffer>>>>,
}

impl KernelLaunch {
    /// Checks a launch, and prepares the kernel if this is its first.
    #[inline]
    pub fn new(function: Function, shape: Shape, params: Params) -> Result<Self> {
        shape.check(&function)?;
        require(params.len() == function.param_bytes())?;
        Ok(Self { function, shape, params, _scratch: None })
    }

    /// The same launch, which keeps these buffers.
    pub fn keeping(self, buffers: &[Arc<Buffer>]) -> Self {
        Self { _scratch: (!buffers.is_empty()).then(|| Arc::new(buffers.to_vec())), ..self }
    }

    /// How it is launched.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The contents of the parameter space.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Runs the kernel, and then all that it launches: depth first, so that a tail launch follows
    /// the descendants of its parent.
    #[inline]
    pub(super) fn start(&self, context: &'static Context, queue: &mut dyn Queue) -> Outcome {
        let mut stack = self.run_alone(context, queue)?;
        while let Some(work) = stack.pop() {
            match &work {
                Work::Kernel(child) => stack.extend(child.run_alone(context, queue)?),
                other => other.start(context, queue)?,
            }
            queue.finish()?;
        }
        Ok(())
    }

    /// Gives the work that the kernel left, last first.
    fn run_alone(
        &self,
        context: &Context,
        queue: &mut dyn Queue,
    ) -> std::result::Result<Vec<Work>, Fault> {
        let module = &self.function.module;
        let home = module.context;
        let refused =
            |_| self.blame(Fault::new(FaultKind::Unsupported, "it could not start"), None);
        let prepared = self.function.prepared().map_err(refused)?;
        let workspace = (self.shape.is_cooperative && module.compiled.is_none()).then(|| {
            Buffer::holding(home, MemoryKind::Device, &[], GRID_WORKSPACE_BYTES).map_err(refused)
        });
        let workspace = workspace.transpose()?;
        let disarmed = self.without_host_pointers(prepared, home.device.memory());
        let services = Services::new(module);
        let stack_limit = home.limit(cudaLimitStackSize).unwrap_or_default();
        let launch = Launch {
            grid: self.shape.grid,
            block: self.shape.block,
            dynamic_shared_bytes: self.shape.shared_bytes,
            stack_bytes: (stack_limit + EXTRA_STACK_BYTES) as u32,
            params: disarmed.as_ref().map_or(&self.params, |(params, _)| params),
            variables: &module.addresses,
            grid_workspace: workspace
                .as_ref()
                .map_or(self.shape.is_cooperative.into(), Buffer::address),
            host: &services,
        };
        // A graph may hold kernels of several devices.
        let mut own_queue = None;
        let is_at_home = home.device.ordinal == context.device.ordinal;
        let queue = match is_at_home {
            true => queue,
            false => {
                queue.finish().map(|()| &mut **own_queue.insert(home.device.backend.queue()))?
            }
        };
        // SAFETY: kernels are trusted, by the contract of `Runtime::start`.
        let mut outcome = unsafe { queue.launch(&*prepared.loaded, &launch) };
        if !is_at_home || workspace.is_some() || disarmed.is_some() {
            outcome = outcome.and(queue.finish());
        }
        let outcome = services.verdict(outcome);
        outcome.map_err(|fault| self.blame(fault, disarmed.map(|(_, offset)| offset)))?;
        Ok(services.into_children())
    }

    /// If some parameters are ordinary host pointers: the parameters with addresses that fault in
    /// their place, and the offset of the first.
    #[inline]
    fn without_host_pointers(
        &self,
        prepared: &Prepared,
        memory: &dyn Memory,
    ) -> Option<(Params, u32)> {
        let word = |offset: u32| {
            let bytes = self.params.get(offset as usize..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |bytes| u64::from_le_bytes(*bytes))
        };
        let is_host_pointer = |param: &&PointerParam| {
            let value = word(param.offset);
            let is_lesser = |other: u64| !memory.owns(other) && (other as i64) < value as i64;
            value as i64 >= PAGE as i64
                && memory.is_host_pointer(value)
                && param.addends.iter().all(|&offset| is_lesser(word(offset)))
        };
        let mut disarmed = None;
        for param in prepared.pointers.iter().filter(is_host_pointer) {
            let (params, _) = disarmed.get_or_insert_with(|| (self.params.clone(), param.offset));
            let address = memory.faulting_address() + word(param.offset) % PAGE;
            params[param.offset as usize..][..8].copy_from_slice(&address.to_le_bytes());
        }
        disarmed
    }

    /// Adds the kernel's name and the likely way out.
    #[cold]
    fn blame(&self, fault: Fault, host_pointer: Option<u32>) -> Fault {
        let hint = match (fault.kind, host_pointer) {
            (FaultKind::IllegalAddress, Some(offset)) => {
                let params = &self.function.info().params;
                let number = params.partition_point(|param| param.offset <= offset);
                format!(
                    "; argument {number} holds a host pointer, which a GPU cannot use: allocate \
                     it with cudaMalloc or cudaMallocManaged"
                )
            }
            (FaultKind::IllegalAddress, None) => "; `anywarp check` shows the source line".into(),
            (FaultKind::Trap(Trap::StackOverflow), _) => {
                "; raise cudaLimitStackSize with cudaDeviceSetLimit".into()
            }
            _ => String::new(),
        };
        let name = self.function.readable_name();
        Fault::new(fault.kind, format!("kernel {name} failed: {fault}{hint}"))
    }
}
