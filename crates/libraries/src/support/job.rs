//! The work of one call, on its stream.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use anywarp_abi::*;
use anywarp_device::{Cores, MemoryKind};
use anywarp_runtime::memory::Buffer;
use anywarp_runtime::report;
use anywarp_runtime::stream::Stream;
use anywarp_runtime::work::{KernelLaunch, Params, Routine, Shape, Work};

use super::scratch::Scratch;
use super::{Argument, Call, Reach, Scalar, Type, Unit, pieces};

/// `BLOCK` in the kernels.
const BLOCK: u32 = 256;
/// The longest sum of a [small kernel](Job::wants_small_kernels). A software driver ends a thread's
/// loops after 65,535 iterations.
pub const MOST_SMALL_TERMS: i64 = 1 << 15;

/// Set if every device takes a GPU's kernels, and true if those for matrix hardware.
static IMITATED: LazyLock<Option<bool>> = LazyLock::new(|| {
    const VARIABLE: &str = "ANYWARP_LIBRARIES_AS";
    let name = std::env::var(VARIABLE).ok().filter(|it| !it.is_empty())?;
    let is_known = name == "gpu" || name == "gpu,f16";
    if !is_known {
        report(format_args!("{VARIABLE}={name} is ignored; give gpu or gpu,f16"));
    }
    is_known.then_some(name != "gpu")
});

pub struct Job<'a> {
    pub call: Call<'a>,
    pub stream: Arc<Stream>,
    pub has_device_scalars: bool,
    /// Each piece of work keeps all that there is when it is queued.
    reach: RefCell<Reach>,
    borrowed: RefCell<Vec<Scratch>>,
}

impl<'a> Job<'a> {
    pub fn new(call: Call<'a>, stream: Arc<Stream>, has_device_scalars: bool) -> Self {
        let reach = Reach { context: stream.context, buffers: Vec::new(), ranges: Vec::new() };
        Self { call, stream, has_device_scalars, reach: reach.into(), borrowed: RefCell::default() }
    }

    /// The device's threads, if it is the processor.
    pub fn cores(&self) -> Option<&'static dyn Cores> {
        self.stream.context.device.cores().filter(|_| IMITATED.is_none())
    }

    /// Whether large unrolled kernels would cost more to compile than they gain.
    pub fn wants_small_kernels(&self) -> bool {
        self.stream.context.device.is_emulated() && IMITATED.is_none()
    }

    /// Whether `mma` multiplies this type faster than ordinary arithmetic does.
    pub fn has_matrix_hardware(&self, ty: Type) -> bool {
        let has_halves = || self.stream.context.device.multiplies_halves();
        ty == Type::F16 && IMITATED.unwrap_or_else(has_halves)
    }

    /// A scalar argument, where the handle's pointer mode says that it is.
    pub fn scalar(&self, ty: Type, address: u64) -> Result<Scalar> {
        require(address != 0)?;
        Ok(match self.has_device_scalars {
            true => Scalar::At { address, ty, is_conjugate: false },
            // SAFETY: the caller vouches for its arguments.
            false => Scalar::Value(unsafe { ty.read(address) }?),
        })
    }

    fn allocate(&self, kind: MemoryKind, bytes: u64) -> Result<u64> {
        let scratch = Scratch::borrow(&self.stream, kind, bytes)?;
        let address = self.keep(scratch.buffer());
        self.reach.borrow_mut().ranges.push(address..address + bytes);
        self.borrowed.borrow_mut().push(scratch);
        Ok(address)
    }

    /// Has the work that is queued from now on keep a buffer, and gives its address.
    pub fn keep(&self, buffer: &Arc<Buffer>) -> u64 {
        self.reach.borrow_mut().buffers.push(buffer.clone());
        buffer.address()
    }

    /// Device memory, with any contents, for the work that this call queues from now on.
    pub fn scratch(&self, ty: Type, count: i64) -> Result<u64> {
        self.allocate(MemoryKind::Device, count as u64 * ty.bytes())
    }

    /// Has `queue` work on copies of host `values`, given by address and size; waits; and copies
    /// those back that it has changed.
    pub fn through_host(
        &self,
        values: &[(u64, u64)],
        queue: impl FnOnce(&[u64]) -> Result,
    ) -> Result {
        self.stream.forbid_capture()?;
        let mut copies = Vec::new();
        for &(address, bytes) in values {
            let copy = self.allocate(MemoryKind::Pinned, bytes)?;
            let contents = self.call.pointer::<u8>(address).read_all(bytes)?;
            self.call.pointer::<u8>(copy).write_all(contents)?;
            copies.push(copy);
        }
        queue(&copies)?;
        self.stream.synchronize()?;
        for (&(address, bytes), copy) in values.iter().zip(copies) {
            let [theirs, ours] = [address, copy].map(|it| self.call.pointer::<u8>(it));
            if theirs.bytes(bytes as usize)? != ours.bytes(bytes as usize)? {
                theirs.write_all(ours.read_all(bytes)?)?;
            }
        }
        Ok(())
    }

    /// The same for scalars that lie where the pointer mode says.
    pub fn with_scalars(
        &self,
        values: &[(u64, u64)],
        queue: impl FnOnce(&[u64]) -> Result,
    ) -> Result {
        let addresses: Vec<u64> = values.iter().map(|value| value.0).collect();
        require(!addresses.contains(&0))?;
        if self.has_device_scalars { queue(&addresses) } else { self.through_host(values, queue) }
    }

    /// Launches a thread for each of `count` items.
    pub fn each(&self, unit: &Unit, name: &str, count: i64, with: &[&dyn Argument]) -> Result {
        self.launch(unit, name, pieces(count, BLOCK.into()), BLOCK, with)
    }

    /// Launches a row of blocks, which may be empty.
    pub fn launch(
        &self,
        unit: &Unit,
        name: &str,
        blocks: i64,
        threads: u32,
        with: &[&dyn Argument],
    ) -> Result {
        if blocks == 0 {
            return Ok(());
        }
        let mut words = Vec::with_capacity(64);
        with.iter().for_each(|argument| argument.append(&mut words));
        let mut params = Params::zeroed(words.len() * 8);
        for (bytes, word) in params.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        let blocks = u32::try_from(blocks).or(Err(Error::InvalidValue))?;
        let function = unit.function(self.stream.context, name)?;
        let launch =
            KernelLaunch::new(function, Shape::new([blocks, 1, 1], [threads, 1, 1], 0), params)?;
        self.stream.submit(Work::Kernel(launch.keeping(&self.reach.borrow().buffers)))
    }

    /// Queues native code, for a device that is the processor.
    pub fn natively(
        &self,
        name: &'static str,
        body: impl Fn(&Reach) -> Result + Send + Sync + 'static,
    ) -> Result {
        let reach = self.reach.borrow().clone();
        self.stream.submit(Work::Routine(Routine::new(name, move |_| {
            body(&reach).inspect_err(|_| {
                report(format_args!(
                    "an operand of a {name} is misaligned or not in device memory"
                ));
            })
        })))
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.borrowed.take().into_iter().for_each(Scratch::give_back);
    }
}
