//! The processor as a [`Device`].

use std::any::Any;
use std::sync::Arc;

use anywarp_device::{
    Cores, Device, Error, Fault, FaultKind, Info, Launch, LoadedKernel, Memory, Queue, host_memory,
};
use anywarp_ir::{Kernel, MatrixOp};

use crate::Options;
use crate::exec::{Pool, bulk};
use crate::variants::CpuKernel;

/// This machine's processor.
#[derive(Debug)]
pub struct Cpu {
    options: Options,
    ahead: Vec<Options>,
}

impl Cpu {
    /// The processor, with its widest vectors unless `ANYWARP_CPU_TARGET` names narrower ones.
    ///
    /// # Errors
    /// If a variable names a target that does not exist, or that the processor cannot run.
    pub fn new() -> Result<Self, String> {
        Ok(Self { options: Options::for_host()?, ahead: Options::ahead()? })
    }

    /// The processor with other choices, if it runs their target.
    pub fn with_options(options: Options) -> Option<Self> {
        options.target.runs_here().then_some(Self { options, ahead: Vec::new() })
    }

    /// Makes each launch also compile its kernel with these choices, and cache the result for a
    /// machine that has no compiler.
    pub fn compiling_ahead(mut self, options: Options) -> Self {
        self.ahead.push(options);
        self
    }
}

impl Device for Cpu {
    fn info(&self) -> Info {
        let threads = Pool::get().seats as u32;
        let name = format!(
            "anywarp CPU ({}, {threads} thread{})",
            self.options.target.name.to_uppercase(),
            if threads == 1 { "" } else { "s" }
        );
        Info { name, multiprocessors: threads, memory_bytes: host_memory::get().capacity() }
    }

    fn memory(&self) -> &dyn Memory {
        host_memory::get()
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        Ok(Arc::new(CpuKernel::new(kernel, self.options, &self.ahead)))
    }

    fn matrix_ops(&self) -> &[MatrixOp] {
        MatrixOp::ALL
    }

    fn queue(&self) -> Box<dyn Queue> {
        Box::new(CpuQueue)
    }

    fn cores(&self) -> Option<&'static dyn Cores> {
        Some(Pool::get())
    }
}

impl Cores for Pool {
    fn count(&self) -> usize {
        self.seats
    }

    fn share(&'static self, work: &(dyn Fn() + Sync)) {
        Pool::share(self, &|_| work());
    }
}

/// Does each piece of work within the call that asks for it.
struct CpuQueue;

fn own(kernel: &dyn LoadedKernel) -> Result<&CpuKernel, Fault> {
    (kernel as &dyn Any).downcast_ref().ok_or_else(|| {
        Fault::new(FaultKind::Unsupported, "the kernel was loaded on another device")
    })
}

impl Queue for CpuQueue {
    fn prepare(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        own(kernel)?.prepare(launch)
    }

    unsafe fn launch(&mut self, kernel: &dyn LoadedKernel, launch: &Launch) -> Result<(), Fault> {
        // SAFETY: the caller trusts the kernel.
        unsafe { own(kernel)?.launch(launch) }
    }

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller keeps the ranges valid.
        unsafe { bulk::copy(to, from, bytes) };
        Ok(())
    }

    unsafe fn fill(&mut self, to: u64, pattern: &[u8], bytes: u64) -> Result<(), Fault> {
        // SAFETY: the caller keeps the range valid.
        unsafe { bulk::fill(to, pattern, bytes) };
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}
