//! A kernel with its launch and inputs, and how to run it on a device.

use std::fmt;
use std::sync::Arc;

use anywarp_device::{Device, Fault, FaultKind, Host, Launch, MemoryKind};
use anywarp_ir::Kernel;

/// The contents of a case's buffers after its launch, or why that failed.
pub type Outcome = Result<Vec<Vec<u32>>, Fault>;

/// One launch. The kernel's parameters are the address of each buffer, and then the scalars.
///
/// The kernel may call the host service `sum`, which adds its arguments, and `peek`, which reads
/// the word at a generic address.
#[derive(Clone, Debug)]
pub struct Case {
    /// What runs.
    pub kernel: Arc<Kernel>,
    /// Blocks along each axis.
    pub grid: [u32; 3],
    /// Threads of a block along each axis.
    pub block: [u32; 3],
    /// The size of dynamic shared memory.
    pub dynamic_shared_bytes: u32,
    /// The initial contents of device memory.
    pub buffers: Vec<Vec<u32>>,
    /// The `b32` parameters.
    pub scalars: Vec<u32>,
    /// The contents of the module's `__constant__` variables.
    pub constants: Vec<Vec<u32>>,
    /// Whether the launch is cooperative.
    pub is_cooperative: bool,
    /// Whether the result depends on the lanes of a warp running in lock step.
    pub needs_lock_step: bool,
}

const STACK_BYTES: u32 = 1024;
const WORKSPACE_WORDS: usize = 64;

impl Case {
    /// A launch along x with no inputs.
    pub fn new(kernel: Kernel, blocks: u32, threads: u32) -> Self {
        Self {
            kernel: Arc::new(kernel),
            grid: [blocks, 1, 1],
            block: [threads, 1, 1],
            dynamic_shared_bytes: 0,
            buffers: Vec::new(),
            scalars: Vec::new(),
            constants: Vec::new(),
            is_cooperative: false,
            needs_lock_step: false,
        }
    }

    /// Loads the kernel and launches it once.
    ///
    /// # Panics
    /// If the device has no memory for the inputs.
    ///
    /// # Safety
    /// The kernel touches nothing but its own memory, or the device checks its accesses.
    pub unsafe fn run(&self, device: &dyn Device) -> Outcome {
        let kernel = (device.load(self.kernel.clone()))
            .map_err(|error| Fault::new(FaultKind::Unsupported, error.to_string()))?;
        // These outlive the queue.
        let (zeros, mut results) = ([vec![0; WORKSPACE_WORDS]], self.buffers.clone());
        let mut allocations = Allocations { device, addresses: Vec::new() };
        let mut queue = device.queue();
        let mut upload = |contents: &[Vec<u32>], kind| -> Result<Vec<u64>, Fault> {
            let mut upload_one = |words: &Vec<u32>| {
                let bytes = size_of_val(&words[..]) as u64;
                let address = device.memory().allocate(bytes, kind).expect("there is memory");
                allocations.addresses.push(address);
                // SAFETY: both ranges outlive the queue's work.
                unsafe { queue.copy(address, words.as_ptr() as u64, bytes) }.map(|()| address)
            };
            contents.iter().map(&mut upload_one).collect()
        };
        let buffers = upload(&self.buffers, MemoryKind::Device)?;
        let variables = upload(&self.constants, MemoryKind::Constant)?;
        let workspace = upload(&zeros, MemoryKind::Device)?[0];

        let mut params: Vec<u8> = buffers.iter().flat_map(|it| it.to_le_bytes()).collect();
        params.extend(self.scalars.iter().flat_map(|it| it.to_le_bytes()));
        let launch = Launch {
            grid: self.grid,
            block: self.block,
            dynamic_shared_bytes: self.dynamic_shared_bytes,
            stack_bytes: STACK_BYTES,
            params: &params,
            variables: &variables,
            grid_workspace: if self.is_cooperative { workspace } else { 0 },
            host: &Services,
        };
        // SAFETY: the caller vouches for the kernel.
        unsafe { queue.launch(&*kernel, &launch)? };
        queue.finish()?;

        for (words, &address) in results.iter_mut().zip(&buffers) {
            let bytes = size_of_val(&words[..]) as u64;
            // SAFETY: both ranges outlive the queue's work.
            unsafe { queue.copy(words.as_mut_ptr() as u64, address, bytes)? };
        }
        queue.finish().map(|()| results)
    }
}

/// The launch as comments, then the kernel's text.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { grid, block, dynamic_shared_bytes, scalars, kernel, .. } = self;
        let sizes: Vec<_> = self.buffers.iter().map(Vec::len).collect();
        writeln!(
            f,
            "; grid {grid:?}, block {block:?}, dynamic shared bytes {dynamic_shared_bytes}"
        )?;
        write!(f, "; buffers of {sizes:?} words, scalars {scalars:?}\n{kernel}")
    }
}

/// Device memory that is freed when this is dropped.
struct Allocations<'a> {
    device: &'a dyn Device,
    addresses: Vec<u64>,
}

impl Drop for Allocations<'_> {
    fn drop(&mut self) {
        self.addresses.iter().for_each(|&address| self.device.memory().free(address));
    }
}

struct Services;

impl Host for Services {
    unsafe fn call(
        &self,
        name: &str,
        args: &[u64],
        _: [u32; 3],
        _: [u32; 3],
    ) -> Result<u64, Fault> {
        match (name, args) {
            ("sum", _) => Ok(args.iter().copied().fold(0, u64::wrapping_add)),
            // SAFETY: the caller passes an address in this process.
            ("peek", &[address]) => Ok(unsafe { *(address as *const u32) }.into()),
            _ => Err(Fault::new(FaultKind::Unsupported, format!("there is no service {name}"))),
        }
    }
}
