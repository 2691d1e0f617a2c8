//! One thread's share of a launch.
//!
//! A block normally runs to its end. One that keeps polling is set aside, with its workspace,
//! while the thread starts or resumes others: the block that it waits for may not have begun.

use std::collections::VecDeque;
use std::ops::Range;

use anywarp_device::{Fault, FaultKind, host_memory};

use super::block::{Block, Pause};
use super::callbacks::{call_host, clock};
use super::deferred;
use super::frame::Frame;
use super::grid::{Code, Grid};
use super::program::Program;
use super::workspace::Workspace;
use crate::os;

/// How often a block polls before it gives way.
const POLLS: u32 = 200;
/// How many blocks one thread keeps waiting before it starts no more.
const MOST_RESIDENT: usize = 256;

/// The longest sweep, in blocks. Rows that the next gang reads again should still be in the cache.
const SWEEP: u32 = 128;

/// See the module.
pub struct Worker<'a> {
    grid: &'a Grid<'a>,
    code: Code<'a>,
    /// The block that is not in use, and the program that it is prepared for.
    spare: Option<(Block, *const Program)>,
    waiting: VecDeque<(Block, &'a Program)>,
}

impl<'a> Worker<'a> {
    /// Runs the blocks that `next` gives, and records a failure in the grid.
    ///
    /// # Safety
    /// As for [`Grid::run`].
    pub unsafe fn run(grid: &'a Grid<'a>, next: &mut dyn FnMut() -> Option<Range<u64>>) {
        let _floats = os::StandardFloats::enter();
        let mut this = Self { grid, code: grid.code, spare: None, waiting: VecDeque::new() };
        let mut outcome = Ok(());
        // SAFETY: a fault leaks a workspace at worst.
        let caught = unsafe { os::catch_faults(|| outcome = this.run_all(next)) };
        let wild = |address| {
            Fault::new(
                FaultKind::IllegalAddress,
                format!("a thread accessed {address:#x}, which is not device memory"),
            )
        };
        if let Err(fault) = caught.map_err(wild).and(outcome) {
            deferred::discard();
            let _ = grid.fault.set(fault);
        }
        if let Some((block, _)) = this.spare {
            block.workspace.give_back();
        }
    }

    fn has_failed(&self) -> bool {
        self.grid.fault.get().is_some()
    }

    fn run_all(&mut self, next: &mut dyn FnMut() -> Option<Range<u64>>) -> Result<(), Fault> {
        let [width, height, _] = self.grid.blocks.map(u64::from);
        while let Some(mut run) = next() {
            if run.start > 0 {
                self.code = (self.grid.upgrade)().unwrap_or(self.code);
            }
            while !run.is_empty() && !self.has_failed() {
                let (row, x) = if run.start < width {
                    (0, run.start)
                } else {
                    (run.start / width, run.start % width)
                };
                let id = [x, row % height, row / height].map(|index| index as u32);
                let (program, end) = self.program_for(id);
                let count = (run.end - run.start).min(u64::from(end) - x);
                self.run_row(program, id, count as u32)?;
                run.start += count;
            }
            if self.has_failed() {
                break;
            }
        }
        // SAFETY: this is the launch that they were held back in.
        unsafe { deferred::flush() };
        self.resume_waiting(0)
    }

    /// The code for a block, and the `x` up to which its row goes on with the same.
    fn program_for(&self, [x, y, z]: [u32; 3]) -> (&'a Program, u32) {
        let in_rows =
            self.code.interior.filter(|(_, inner)| inner[1].contains(&y) && inner[2].contains(&z));
        let general = || self.code.general.expect("blocks outside the interior have code");
        match in_rows {
            Some((program, [along, ..])) if along.contains(&x) => (program, along.end),
            Some((_, [along, ..])) if x < along.start => (general(), along.start),
            _ => (general(), self.grid.blocks[0]),
        }
    }

    fn run_row(
        &mut self,
        program: &'a Program,
        [first, y, z]: [u32; 3],
        count: u32,
    ) -> Result<(), Fault> {
        let (grid, params) = (self.grid, self.grid.launch.params.as_ptr());
        let mut xs = first..first + count;
        while !xs.is_empty() {
            let block = self.prepared_block(program)?;
            let mut pause = Pause::Finished;
            while let (Pause::Finished, None, Some(x)) =
                (&pause, grid.fault.get(), xs.clone().next())
            {
                xs.start = if program.sweeps { xs.end.min(x.saturating_add(SWEEP)) } else { x + 1 };
                // SAFETY: the block is prepared for this program and launch.
                pause = unsafe {
                    (*block.workspace.frame).block_id = [x, y, z];
                    (*block.workspace.frame).sweep_end = xs.start;
                    block.start(program, params)?
                };
            }
            let Pause::Polling = pause else { break };
            self.waiting.extend(self.spare.take().map(|(block, _)| (block, program)));
            self.resume_waiting(MOST_RESIDENT - 1)?;
        }
        Ok(())
    }

    /// Gives each waiting block a turn, and more until at most `most` are left.
    fn resume_waiting(&mut self, most: usize) -> Result<(), Fault> {
        while !self.waiting.is_empty() && !self.has_failed() {
            let before = self.waiting.len();
            for _ in 0..before {
                let Some((mut block, program)) = self.waiting.pop_front() else { break };
                let mut pause = Pause::Polling;
                for _ in 0..POLLS / before.isqrt() as u32 {
                    // SAFETY: the block was started with this program and launch.
                    pause = unsafe { block.resume(program, self.grid.launch.params.as_ptr()) }?;
                    if !matches!(pause, Pause::Polling) {
                        break;
                    }
                }
                match pause {
                    Pause::Polling => self.waiting.push_back((block, program)),
                    _ if self.spare.is_none() => self.spare = Some((block, program)),
                    _ => block.workspace.give_back(),
                }
            }
            if self.waiting.len() == before {
                // The thread that is waited for may need this core.
                std::thread::yield_now();
            }
            if self.waiting.len() <= most {
                break;
            }
        }
        Ok(())
    }

    fn prepared_block(&mut self, program: &Program) -> Result<&mut Block, Fault> {
        let mut block = match self.spare.take() {
            Some(spare) if std::ptr::eq(spare.1, program) => {
                return Ok(&mut self.spare.insert(spare).0);
            }
            Some((block, _)) if block.workspace.fits(program.layout.bytes, program.local_bytes) => {
                block
            }
            _ => self.new_block(program)?,
        };
        // SAFETY: the workspace has room for the program, and its frame is filled in.
        unsafe { block.prepare(program) };
        Ok(&mut self.spare.insert((block, program)).0)
    }

    fn new_block(&self, program: &Program) -> Result<Block, Fault> {
        let (grid, launch) = (self.grid, self.grid.launch);
        let workspace = Workspace::take(program.layout.bytes, program.local_bytes);
        let workspace = workspace.map_err(|error| {
            Fault::new(
                FaultKind::Unsupported,
                format!("there is no memory for a block's threads: {error}"),
            )
        })?;
        let constants = host_memory::constant_range();
        let frame = Frame {
            block_id: [0; 3],
            block_dim: launch.block,
            grid_dim: launch.grid,
            dynamic_shared_bytes: launch.dynamic_shared_bytes,
            threads: grid.geometry.threads_for(launch.block),
            status: 0,
            sweep_end: 0,
            grid_workspace: launch.grid_workspace,
            param_bytes: launch.params.len() as u64,
            constants: constants.start,
            constant_bytes: constants.end - constants.start,
            variables: launch.variables.as_ptr(),
            call_host,
            clock,
            defer: deferred::defer,
            context: std::ptr::from_ref(grid).cast(),
        };
        // SAFETY: the workspace starts with room for a frame.
        unsafe { workspace.frame.write(frame) };
        Ok(Block::new(workspace))
    }
}
