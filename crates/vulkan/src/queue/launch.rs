//! From a launch to dispatches.

use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use anywarp_device::{Fault, FaultKind, Host, Launch, Queue};
use anywarp_spirv::{Dispatch, Options, mailbox};
use ash::vk;

use super::GpuQueue;
use super::recorder::Stage;
use super::slices::{self, Piece};
use crate::kernel::{GpuKernel, Variant, WAY_OUT};
use crate::memory::{FAULTING, Staging, Store};

/// A grid is cut so that its blocks' scratch memory stays within this, or a share of the GPU's.
const MAX_SCRATCH_BYTES: u64 = 1 << 30;
const SCRATCH_SHARE: u64 = 32;

/// Device memory for what a block cannot keep in registers or shared memory.
pub struct Scratch {
    store: &'static Store,
    range: Range<u64>,
}

impl Scratch {
    pub fn new(store: &'static Store) -> Self {
        Self { store, range: 0..0 }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.store.device.free(&self.store.space, self.range.start);
    }
}

struct NoHost;

impl Host for NoHost {
    unsafe fn call(&self, name: &str, _: &[u64], _: [u32; 3], _: [u32; 3]) -> Result<u64, Fault> {
        Err(Fault::new(FaultKind::Unsupported, format!("{name} is not defined")))
    }
}

/// A launch of one of the back end's own kernels.
pub fn own_launch(blocks: u32, threads: u32, params: &[u8]) -> Launch<'_> {
    Launch {
        grid: [blocks, 1, 1],
        block: [threads, 1, 1],
        dynamic_shared_bytes: 0,
        stack_bytes: 0,
        params,
        variables: &[],
        grid_workspace: 0,
        host: &NoHost,
    }
}

fn word_at(params: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*params.get(offset..)?.first_chunk()?))
}

impl GpuQueue {
    /// Also gives whether an argument is known to be a host pointer.
    pub(super) fn choose_variant(
        &self,
        kernel: &GpuKernel,
        launch: &Launch,
    ) -> Result<(Arc<Variant>, bool), Fault> {
        let gpu = self.recorder.gpu;
        let mut options = Options::of(launch, gpu.settings.exact_subnormals);
        for &(offset, is_base) in &kernel.pointers {
            match word_at(launch.params, offset) {
                Some(0) if is_base => options.null_params |= Options::bit_of(offset as u32),
                Some(pointer) if FAULTING.contains(&pointer) => {
                    options.forbidden = Some([FAULTING.start, FAULTING.end]);
                }
                _ => {}
            }
        }
        Ok((kernel.variant(options)?, options.forbidden.is_some()))
    }

    pub(super) fn start(&mut self, kernel: &GpuKernel, launch: &Launch) -> Result<(), Fault> {
        let (variant, is_wild) = self.choose_variant(kernel, launch)?;
        let store = self.store();
        if store.registered.is_empty() {
            return self.run(&variant, launch, is_wild);
        }
        let (words, rest) = launch.params.as_chunks();
        let mut words: Vec<_> = words.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let mut variables = launch.variables.to_vec();
        // A program that is not position-independent has addresses that look like sizes.
        let is_pointer = |(index, word): &(usize, &mut u64)| {
            **word >> 32 != 0 || kernel.pointers.contains(&(8 * index, true))
        };
        let pointers = words.iter_mut().enumerate().filter(is_pointer).map(|(_, word)| word);
        let loan = store.registered.lend(store, pointers.chain(&mut variables));
        let loan = loan.map_err(|error| store.gpu().fault(error))?;
        let params: Vec<_> =
            words.iter().flat_map(|word| word.to_le_bytes()).chain(rest.iter().copied()).collect();
        let launch = &Launch { params: &params, variables: &variables, ..*launch };
        match loan {
            Some(loan) => {
                self.finish()?;
                loan.during(|| self.run_to_end(&variant, launch)).unwrap_or_else(|| {
                    let detail = "its parent waits for it, and both use mirrored host memory";
                    Err(Fault::new(FaultKind::Unsupported, format!("{detail}; {WAY_OUT}")))
                })
            }
            None => self.run(&variant, launch, is_wild),
        }
    }

    fn run(&mut self, variant: &Arc<Variant>, launch: &Launch, waits: bool) -> Result<(), Fault> {
        let (shader, blocks) = (&variant.shader, slices::count(launch.grid));
        let allowance = variant.pacing.allowance(self.least_slice);
        if waits || shader.needs_host || blocks > allowance {
            return self.finish().and_then(|()| self.run_to_end(variant, launch));
        }
        if !self.launched.last().is_some_and(|last| Arc::ptr_eq(last, variant)) {
            self.launched.push(variant.clone());
        }
        let mut common = Dispatch { tag: self.launched.len() as u32 - 1, ..Dispatch::default() };
        if shader.may_fault {
            if self.faults.is_none() {
                self.faults = Some(self.new_mailbox(mailbox::FAULT_BYTES)?);
            }
            common.mailbox = self.faults.as_ref().map_or(0, |mailbox| mailbox.address);
            common.mailbox_bytes = mailbox::FAULT_BYTES;
        }
        for piece in self.pieces(variant, launch, 0..blocks)? {
            self.dispatch(variant, launch, piece, common)?;
        }
        let batch = self.recorder.batch()?;
        batch.load += variant.pacing.load(blocks, self.least_slice);
        if !batch.pacings.last().is_some_and(|last| Arc::ptr_eq(last, &variant.pacing)) {
            batch.pacings.push(variant.pacing.clone());
        }
        self.recorder.recorded()
    }

    /// Runs a kernel on an idle queue, a timed slice at a time, and serves its calls.
    pub fn run_to_end(&mut self, variant: &Arc<Variant>, launch: &Launch) -> Result<(), Fault> {
        let shader = &variant.shader;
        let bytes = if shader.needs_host { mailbox::USUAL_BYTES } else { mailbox::FAULT_BYTES };
        let mailbox = self.new_mailbox(bytes)?;
        let (mut done, blocks) = (0, slices::count(launch.grid));
        let is_cooperative = launch.grid_workspace != 0;
        let mut size =
            if is_cooperative { blocks } else { variant.pacing.allowance(self.least_slice) };
        while done < blocks {
            let (start, slice) = (Instant::now(), done..blocks.min(done + size));
            for piece in self.pieces(variant, launch, slice.clone())? {
                let outcome = self.attend(variant, launch, piece, &mailbox);
                outcome.or_else(|fault| self.recorder.finish().and(Err(fault)))?;
            }
            let count = slice.end - slice.start;
            // Time spent on a few blocks says nothing of how long many take.
            if count >= self.least_slice {
                size = variant.pacing.saw_slice(count, start.elapsed(), self.least_slice);
            }
            done = slice.end;
        }
        Ok(())
    }

    /// Runs one piece until none of its blocks is suspended.
    fn attend(
        &mut self,
        variant: &Variant,
        launch: &Launch,
        piece: Piece,
        mailbox: &Staging,
    ) -> Result<(), Fault> {
        let mailbox_bytes = mailbox.bytes as u32;
        let mut common =
            Dispatch { mailbox: mailbox.address, mailbox_bytes, ..Dispatch::default() };
        loop {
            self.dispatch(variant, launch, piece, common)?;
            self.recorder.finish()?;
            self.memory.forget_reads();
            // SAFETY: the mailbox is mapped, and the queue is idle.
            let bytes =
                unsafe { std::slice::from_raw_parts_mut(mailbox.host as _, mailbox.bytes as _) };
            let served = mailbox::serve(bytes, &variant.shader, |call| {
                // SAFETY: the pointers are the host's, or the device's memory reads them.
                unsafe { launch.host.call(call.name, call.args, call.block, call.thread) }
            })?;
            if served.overflowed {
                let name = &variant.name;
                anywarp_system::report(format_args!(
                    "kernel {name} printed too much at once; some is lost"
                ));
            }
            if !served.suspended {
                return Ok(());
            }
            common.resumes = true;
        }
    }

    fn new_mailbox(&self, bytes: u32) -> Result<Staging, Fault> {
        let store = self.store();
        let mailbox = store.stage(bytes.into()).map_err(|error| store.gpu().fault(error))?;
        // SAFETY: the memory is new, and mapped.
        unsafe { (mailbox.host as *mut u8).write_bytes(0, mailbox::HEADER_BYTES) };
        Ok(mailbox)
    }

    /// Cuts consecutive blocks into dispatches, and finds scratch memory for the largest.
    #[inline]
    fn pieces(
        &mut self,
        variant: &Variant,
        launch: &Launch,
        blocks: Range<u64>,
    ) -> Result<impl Iterator<Item = Piece> + use<>, Fault> {
        let support = &self.recorder.gpu.support;
        let (each, limit) =
            (variant.shader.scratch_bytes, support.limits.max_compute_work_group_count);
        let (mut most, is_cooperative) = (blocks.end - blocks.start, launch.grid_workspace != 0);
        if is_cooperative && (0..3).any(|axis| launch.grid[axis] > limit[axis]) {
            let detail = format!("its cooperative grid is too large for this GPU; {WAY_OUT}");
            return Err(Fault::new(FaultKind::Unsupported, detail));
        }
        if let Some(each) = NonZero::new(each) {
            let room = MAX_SCRATCH_BYTES.min(support.capacity() / SCRATCH_SHARE);
            most = if is_cooperative { most } else { most.min(room / each).max(1) };
            self.provide_scratch(most.saturating_mul(each.get()))?;
        }
        Ok(slices::pieces(launch.grid, blocks, limit, most))
    }

    fn provide_scratch(&mut self, bytes: u64) -> Result<(), Fault> {
        if self.scratch.range.end - self.scratch.range.start < bytes {
            let store = self.store();
            self.recorder.finish()?;
            self.scratch = Scratch::new(store);
            let address = store.device.allocate(&store.space, bytes, drop).map_err(|_| {
                let detail = format!("the GPU has no room for its {bytes} bytes of local memory");
                Fault::new(FaultKind::Unsupported, format!("{detail}; {WAY_OUT}"))
            })?;
            self.scratch.range = address..address + bytes;
        }
        Ok(())
    }

    #[inline]
    fn dispatch(
        &mut self,
        variant: &Variant,
        launch: &Launch,
        piece: Piece,
        common: Dispatch,
    ) -> Result<(), Fault> {
        let (scratch, locks) = (self.scratch.range.start, self.memory.locks);
        let constants = self.memory.constants.start;
        let dispatch = Dispatch { first_block: piece.first, scratch, locks, constants, ..common };
        let Self { recorder, arguments, .. } = self;
        arguments.clear();
        variant.shader.arguments(launch, &dispatch, arguments);
        let gpu = recorder.gpu;
        if variant.shader.arguments_in_memory {
            let staged = recorder.stage(arguments.len() as u64)?;
            // SAFETY: the staging memory is new, and this long.
            unsafe { (staged.host as *mut u8).copy_from(arguments.as_ptr(), arguments.len()) };
            arguments.clear();
            arguments.extend(staged.address.to_le_bytes());
        }
        let (commands, pipeline) = (recorder.next(Stage::Compute)?, variant.pipeline.handle);
        let [x, y, z] = piece.size;
        // SAFETY: the buffer is recording, and the sizes are within the limits.
        unsafe {
            if std::mem::replace(&mut recorder.batch()?.pipeline, pipeline) != pipeline {
                gpu.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            }
            if !arguments.is_empty() {
                let stage = vk::ShaderStageFlags::COMPUTE;
                gpu.device.cmd_push_constants(commands, gpu.layout, stage, 0, arguments);
            }
            gpu.device.cmd_dispatch(commands, x, y, z);
        }
        Ok(())
    }
}
