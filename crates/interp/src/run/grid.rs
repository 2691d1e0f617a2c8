//! Spreads the blocks of a launch over host threads.
//!
//! Each worker takes the next block of the grid and runs it to its end. If that stalls, it may be
//! waiting for a block that has not started, so the worker takes on more and runs them in turns.
//! The launching thread is the first worker, and starts the others once the launch proves long.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anywarp_device::{Fault, FaultKind, Launch};
use anywarp_ir::WARP_SIZE;

use super::Turn;
use super::block::Block;
use crate::buffer::Buffer;
use crate::observer::LaunchObserver;
use crate::program::Program;
use crate::rehearsal::Rehearsal;
use crate::step::Outcome;
use crate::{Interpreter, Schedule};

/// A few times what it costs to start a thread.
const WORTH_HELPERS: Duration = Duration::from_micros(200);
/// How many rounds of polling a worker's blocks each get before it takes on another.
const STALL_ROUNDS: usize = 16;
/// How many long rounds count as one of polling.
const BUSY_ROUNDS: usize = 64;
/// The most blocks that a worker runs in turns, unless the launch is cooperative.
const MAX_RESIDENT: usize = 256;
/// How many it does from the start when the schedule is shuffled.
const SHUFFLED_RESIDENT: usize = 3;
/// The most blocks that a worker reserves at once. Neighbours share cache lines and an observer's
/// locks, so they are better run by one worker.
const MAX_RESERVED: u64 = 32;
/// A block's warps are members of a `u32`.
const MAX_THREADS: u64 = (u32::BITS * WARP_SIZE) as u64;
const PARAM_ALIGN: u64 = 256;

struct Grid<'a> {
    program: &'a Program,
    launch: &'a Launch<'a>,
    params: Buffer,
    schedule: Schedule,
    observer: Option<&'a dyn LaunchObserver>,
    rehearsal: Option<&'a Rehearsal<'a>>,
    blocks: u64,
    /// How many a worker reserves at once.
    reserved: u64,
    next_block: AtomicU64,
    fault: OnceLock<Fault>,
}

pub fn launch(
    device: &Interpreter,
    program: &Program,
    launch: &Launch,
    rehearsal: Option<&Rehearsal>,
) -> Result<(), Fault> {
    let volume = |size: [u32; 3]| size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
    if !(1..=MAX_THREADS).contains(&volume(launch.block)) {
        let detail = format!("a block has 1 to {MAX_THREADS} threads, not {:?}", launch.block);
        return Err(Fault::new(FaultKind::Unsupported, detail));
    }
    let observer = device.observer.as_ref().map(|it| it.launch(&program.kernel, launch));
    let param_bytes = launch.params.len().max(program.kernel.param_bytes() as usize) as u64;
    let is_plain = device.schedule == Schedule::InOrder && rehearsal.is_none() && !program.may_wait;
    let fair_share = volume(launch.grid) / (16 * device.threads.get() as u64);
    let grid = Grid {
        reserved: if is_plain { fair_share.clamp(1, MAX_RESERVED) } else { 1 },
        program,
        launch,
        params: Buffer::holding(
            launch.params,
            param_bytes.next_multiple_of(PARAM_ALIGN),
            PARAM_ALIGN,
        ),
        schedule: device.schedule,
        observer: observer.as_deref(),
        rehearsal,
        blocks: volume(launch.grid),
        next_block: AtomicU64::new(0),
        fault: OnceLock::new(),
    };
    std::thread::scope(|scope| {
        let mut alone_since = Some(Instant::now());
        grid.work(|| {
            if alone_since.take_if(|start| start.elapsed() > WORTH_HELPERS).is_some() {
                for _ in 0..grid.unstarted().min(device.threads.get() as u64 - 1) {
                    // If the system has no thread to spare, those that there are do the work.
                    let helper = std::thread::Builder::new().name("anywarp-interp".into());
                    _ = helper.spawn_scoped(scope, || grid.work(|| {}));
                }
            }
        });
    });
    let result = grid.fault.into_inner().map_or(Ok(()), Err);
    if let Some(observer) = observer {
        observer.finish(result.as_ref().copied());
    }
    result
}

impl Grid<'_> {
    fn unstarted(&self) -> u64 {
        self.blocks.saturating_sub(self.next_block.load(Ordering::Relaxed))
    }

    /// The index of the block to start next.
    fn take_block(&self, own: &mut Range<u64>) -> Option<u64> {
        if own.is_empty() {
            let first = self.next_block.fetch_add(self.reserved, Ordering::Relaxed);
            *own = first..first + self.reserved;
        }
        let turn = own.next()?;
        let index = self.rehearsal.map_or(Some(turn), |it| it.director.block(turn));
        if index.is_none() {
            self.next_block.store(self.blocks, Ordering::Relaxed);
        }
        index.filter(|&index| index < self.blocks)
    }

    /// Runs blocks until none is left or one has failed, and calls `between_rounds` often.
    fn work(&self, between_rounds: impl FnMut()) {
        if let Err(fault) = self.run_blocks(between_rounds) {
            // Only the first fault is reported.
            _ = self.fault.set(*fault);
        }
    }

    fn run_blocks(&self, mut between_rounds: impl FnMut()) -> Outcome {
        let is_cooperative = self.launch.grid_workspace != 0;
        let least = if self.schedule == Schedule::InOrder { 1 } else { SHUFFLED_RESIDENT };
        let (mut resident, mut spare) = (Vec::new(), Vec::new());
        let (mut stall, mut own) = (0, 0..0);
        while self.fault.get().is_none() && !self.rehearsal.is_some_and(|it| it.director.gives_up())
        {
            let is_stalled = match is_cooperative {
                true => stall >= BUSY_ROUNDS,
                false => stall >= STALL_ROUNDS * BUSY_ROUNDS && resident.len() < MAX_RESIDENT,
            };
            if (is_stalled || resident.len() < least) && (!own.is_empty() || self.unstarted() > 0) {
                if let Some(index) = self.take_block(&mut own) {
                    let new =
                        || Block::new(self.program, self.launch, &self.params, self.rehearsal);
                    let mut block = spare.pop().unwrap_or_else(new);
                    block.start(index, self.schedule, self.observer)?;
                    resident.push(block);
                }
                stall = 0;
                continue;
            }
            if resident.is_empty() {
                break;
            }
            if self.schedule != Schedule::InOrder {
                resident.rotate_right(1);
            }

            let (mut round, mut index) = (Turn::Natural, 0);
            while let Some(block) = resident.get_mut(index) {
                match block.run()? {
                    Some(turn) => (round, index) = (round.max(turn), index + 1),
                    None => {
                        spare.push(resident.remove(index));
                        stall = 0;
                    }
                }
            }
            match round {
                Turn::Natural => {}
                Turn::Busy => stall += 1,
                Turn::Polling => stall += BUSY_ROUNDS,
            }
            // A rehearsal may wait for an answer that never comes, and must reach its limit soon.
            let may_yield = round == Turn::Polling && self.rehearsal.is_none();
            if may_yield && stall >= STALL_ROUNDS * BUSY_ROUNDS {
                // What they wait for may be up to a thread that has no core.
                std::thread::yield_now();
            }
            between_rounds();
        }
        Ok(())
    }
}
