//! Commands in order: their command buffers, barriers, submission and end.
//!
//! Commands gather in a *batch*, which is one command buffer and one value of a timeline semaphore.
//! Submitting costs as much as many dispatches, so batches grow while the GPU is kept busy.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anywarp_device::Fault;
use ash::prelude::VkResult;
use ash::vk;

use super::slices::Pacing;
use crate::gpu::{Gpu, HardwareQueue};
use crate::memory::{Location, Staging, Store};

/// The commands in the first batch after a pause, and in the largest.
const BATCH_COMMANDS: (u32, u32) = (8, 256);
/// Older batches are waited for when they hold this much staging memory.
const MAX_STAGED_BYTES: u64 = 12 << 20;
/// Small pieces of staging memory are cut from one of this size.
const SCRATCH_BYTES: u64 = 64 << 10;
const SCRATCH_ALIGNMENT: u64 = 256;
/// Blocking wakes a thread tens of microseconds late, so a wait polls for this long first.
const POLLING: Duration = Duration::from_millis(20);
const BLOCKING_NANOSECONDS: u64 = 200_000_000;

/// What kind of command comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Compute,
    Transfer,
}

impl Stage {
    /// Its stage, what it writes, and what it reads.
    fn scope(self) -> (vk::PipelineStageFlags, vk::AccessFlags, vk::AccessFlags) {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stages};
        match self {
            Self::Compute => (Stages::COMPUTE_SHADER, Access::SHADER_WRITE, Access::SHADER_READ),
            Self::Transfer => (Stages::TRANSFER, Access::TRANSFER_WRITE, Access::TRANSFER_READ),
        }
    }
}

/// Bytes that go to the program's memory when their batch has ended.
pub struct Delivery {
    pub to: u64,
    pub from: u64,
    pub bytes: u64,
}

#[derive(Default)]
pub struct Batch {
    pub commands: vk::CommandBuffer,
    value: u64,
    count: u32,
    closed_at: Option<Instant>,
    /// The share that it has used of the time that one submission may take.
    pub load: f32,
    /// The kernels whose estimates that rests on.
    pub pacings: Vec<Arc<Pacing>>,
    pub pipeline: vk::Pipeline,
    staging: Vec<Staging>,
    /// The unused end of one of `staging`, by index and offset.
    scratch: Option<(usize, u64)>,
    pub deliveries: Vec<Delivery>,
}

/// A piece of staging memory that lasts as long as its batch.
#[derive(Clone, Copy)]
pub struct Staged {
    pub address: u64,
    pub host: u64,
    pub location: Location,
}

/// See the [module](self).
pub struct Recorder {
    pub gpu: &'static Gpu,
    pub store: &'static Store,
    queue: &'static HardwareQueue,
    /// These two are made on first use.
    pool: vk::CommandPool,
    timeline: vk::Semaphore,
    open: Option<Batch>,
    /// Oldest first; the last `unsubmitted` of them are yet to be submitted.
    closed: VecDeque<Batch>,
    unsubmitted: usize,
    spare: Vec<vk::CommandBuffer>,
    /// The value of the latest batch that was closed.
    value: u64,
    /// The latest command, unless it is known to have ended.
    previous: Option<Stage>,
    batch_commands: u32,
}

impl Recorder {
    pub fn new(store: &'static Store, queue: &'static HardwareQueue) -> Self {
        Self {
            gpu: store.gpu(),
            store,
            queue,
            pool: vk::CommandPool::null(),
            timeline: vk::Semaphore::null(),
            open: None,
            closed: VecDeque::new(),
            unsubmitted: 0,
            spare: Vec::new(),
            value: 0,
            previous: None,
            batch_commands: BATCH_COMMANDS.0,
        }
    }

    /// The batch that takes the next command.
    #[inline]
    pub fn batch(&mut self) -> Result<&mut Batch, Fault> {
        if self.open.is_none() {
            self.gpu.check()?;
            let commands = self.begin().map_err(|error| self.gpu.fault(error))?;
            self.open = Some(Batch { commands, ..Batch::default() });
        }
        Ok(self.open.as_mut().expect("a batch is open"))
    }

    fn begin(&mut self) -> VkResult<vk::CommandBuffer> {
        let device = &self.gpu.device;
        // SAFETY: the descriptions are complete, and a spare buffer is not pending.
        unsafe {
            if self.timeline == vk::Semaphore::null() {
                let info = vk::CommandPoolCreateInfo::default()
                    .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
                    .queue_family_index(self.gpu.support.family);
                self.pool = device.create_command_pool(&info, None)?;
                let mut kind = vk::SemaphoreTypeCreateInfo::default()
                    .semaphore_type(vk::SemaphoreType::TIMELINE);
                let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
                self.timeline = device.create_semaphore(&info, None)?;
            }
            let commands = match self.spare.pop() {
                Some(commands) => commands,
                None => {
                    let info = vk::CommandBufferAllocateInfo::default().command_pool(self.pool);
                    device.allocate_command_buffers(&info.command_buffer_count(1))?[0]
                }
            };
            let once = vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT;
            let info = vk::CommandBufferBeginInfo::default().flags(once);
            device.begin_command_buffer(commands, &info).map(|()| commands)
        }
    }

    /// Orders what is recorded next after all earlier commands.
    #[inline]
    pub fn next(&mut self, stage: Stage) -> Result<vk::CommandBuffer, Fault> {
        let batch = self.batch()?;
        batch.count += 1;
        let commands = batch.commands;
        if let Some(previous) = self.previous.replace(stage) {
            let (stages, writes, reads) = stage.scope();
            self.barrier(commands, previous, stages, writes | reads);
        }
        Ok(commands)
    }

    fn barrier(
        &self,
        commands: vk::CommandBuffer,
        previous: Stage,
        stages: vk::PipelineStageFlags,
        access: vk::AccessFlags,
    ) {
        let (earlier, writes, _) = previous.scope();
        let barrier =
            [vk::MemoryBarrier::default().src_access_mask(writes).dst_access_mask(access)];
        let (device, flags) = (&self.gpu.device, vk::DependencyFlags::empty());
        // SAFETY: the buffer is recording.
        unsafe {
            device.cmd_pipeline_barrier(commands, earlier, stages, flags, &barrier, &[], &[])
        };
    }

    /// Staging memory for the open batch.
    pub fn stage(&mut self, bytes: u64) -> Result<Staged, Fault> {
        let (store, bytes) = (self.store, bytes.next_multiple_of(SCRATCH_ALIGNMENT));
        let batch = self.batch()?;
        let fits = |&(index, offset): &(usize, u64)| offset + bytes <= batch.staging[index].bytes;
        let (index, offset) = match batch.scratch.filter(fits) {
            Some(place) => place,
            None => {
                let staging = store.stage(bytes.max(SCRATCH_BYTES));
                batch.staging.push(staging.map_err(|error| store.gpu().fault(error))?);
                (batch.staging.len() - 1, 0)
            }
        };
        batch.scratch = Some((index, offset + bytes));
        let Staging { address, host, location, .. } = batch.staging[index];
        Ok(Staged {
            address: address + offset,
            host: host + offset,
            location: location.plus(offset),
        })
    }

    /// Follows each piece of work: submits the open batch if it is full.
    #[inline]
    pub fn recorded(&mut self) -> Result<(), Fault> {
        let is_full = |batch: &Batch| {
            batch.count >= self.batch_commands || batch.load >= 1.0 || batch.staging.len() > 16
        };
        if self.open.as_ref().is_some_and(is_full) {
            self.batch_commands = BATCH_COMMANDS.1.min(2 * self.batch_commands);
            self.flush()?;
        }
        Ok(())
    }

    /// Ends the open batch, and gives the value that stands for all commands so far.
    pub fn close(&mut self) -> Result<u64, Fault> {
        if let Some(mut batch) = self.open.take() {
            if let Some(previous) = self.previous {
                let (host, reads) = (vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
                self.barrier(batch.commands, previous, host, reads);
            }
            // SAFETY: the buffer is recording.
            unsafe { self.gpu.device.end_command_buffer(batch.commands) }
                .map_err(|error| self.gpu.fault(error))?;
            self.value += 1;
            (batch.value, batch.closed_at) = (self.value, Some(Instant::now()));
            self.closed.push_back(batch);
            self.unsubmitted += 1;
        }
        Ok(self.value)
    }

    /// Submits all commands, and waits for old ones if they hold too much memory.
    pub fn flush(&mut self) -> Result<(), Fault> {
        self.submit()?;
        let staged = |batch: &Batch| batch.staging.iter().map(|it| it.bytes).sum::<u64>();
        while self.closed.len() > 1
            && self.closed.iter().map(staged).sum::<u64>() > MAX_STAGED_BYTES
        {
            self.reach(self.closed[0].value)?;
        }
        Ok(())
    }

    fn submit(&mut self) -> Result<(), Fault> {
        self.close()?;
        if self.unsubmitted == 0 {
            return Ok(());
        }
        let _exit = crate::exit::delay();
        self.gpu.check()?;
        let first = self.closed.len() - std::mem::take(&mut self.unsubmitted);
        let batches = self.closed.range(first..);
        let one = std::slice::from_ref;
        let mut values: Vec<_> = (batches.clone())
            .map(|batch| {
                let values = std::slice::from_ref(&batch.value);
                vk::TimelineSemaphoreSubmitInfo::default().signal_semaphore_values(values)
            })
            .collect();
        let submissions: Vec<_> = (batches.zip(&mut values))
            .map(|(batch, value)| {
                (vk::SubmitInfo::default().push_next(value))
                    .command_buffers(std::slice::from_ref(&batch.commands))
                    .signal_semaphores(one(&self.timeline))
            })
            .collect();
        // SAFETY: the buffers are complete, and what they use is kept until they have ended.
        unsafe { self.gpu.device.queue_submit(*self.queue.lock(), &submissions, vk::Fence::null()) }
            .map_err(|error| self.gpu.lose(error))
    }

    /// Waits for the batches up to `value`.
    pub fn reach(&mut self, value: u64) -> Result<(), Fault> {
        let outcome = self.submit().and_then(|()| {
            while self.closed.front().is_some_and(|batch| batch.value <= value) {
                let took = self.wait(self.closed[0].value).map_err(|error| self.gpu.lose(error))?;
                self.closed.pop_front().into_iter().for_each(|batch| self.retire(batch, took));
            }
            Ok(())
        });
        if outcome.is_err() {
            (self.open, self.unsubmitted) = (None, 0);
            self.closed.clear();
        }
        if self.closed.is_empty() {
            (self.previous, self.batch_commands) = (None, BATCH_COMMANDS.0);
        }
        outcome
    }

    pub fn is_idle(&self) -> bool {
        self.open.is_none() && self.closed.is_empty()
    }

    /// Waits for all commands.
    #[inline]
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.reach(u64::MAX)
    }

    /// Gives how long it waited.
    fn wait(&self, value: u64) -> VkResult<Duration> {
        let (device, start) = (&self.gpu.device, Instant::now());
        let (semaphores, values) = ([self.timeline], [value]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        let _exit = crate::exit::delay();
        // A software driver needs the processor for itself.
        let mut polls = !self.gpu.support.is_software;
        while !crate::exit::has_begun() {
            // SAFETY: the semaphore is alive.
            let reached = unsafe {
                if !polls {
                    match device.wait_semaphores(&info, BLOCKING_NANOSECONDS) {
                        Err(vk::Result::TIMEOUT) => self.ask_after_device()?,
                        waited => waited?,
                    }
                }
                device.get_semaphore_counter_value(self.timeline)?
            };
            // Some drivers release the waiters on a lost device like this.
            if reached > self.value {
                break;
            }
            if reached >= value {
                return Ok(start.elapsed());
            }
            polls &= start.elapsed() < POLLING;
            std::hint::spin_loop();
        }
        if crate::exit::has_begun() {
            crate::exit::leave_work_running();
        }
        Err(vk::Result::ERROR_DEVICE_LOST)
    }

    /// Some drivers report a lost device only when work is submitted.
    fn ask_after_device(&self) -> VkResult<()> {
        let (queue, nothing) = (self.queue.lock(), [vk::SubmitInfo::default()]);
        // SAFETY: the submission is empty.
        unsafe { self.gpu.device.queue_submit(*queue, &nothing, vk::Fence::null()) }
    }

    fn retire(&mut self, batch: Batch, took: Duration) {
        for Delivery { to, from, bytes } in batch.deliveries {
            // SAFETY: whoever asked for the copy keeps its target valid.
            unsafe { (to as *mut u8).copy_from_nonoverlapping(from as _, bytes as usize) };
        }
        let age = batch.closed_at.map_or(took, |at| at.elapsed());
        batch.pacings.iter().for_each(|pacing| pacing.saw_batch(batch.count, took, age));
        self.spare.push(batch.commands);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.finish().is_ok() {
            // SAFETY: nothing is pending.
            self.gpu.destroy(|device| unsafe {
                device.destroy_command_pool(self.pool, None);
                device.destroy_semaphore(self.timeline, None);
            });
        }
    }
}
