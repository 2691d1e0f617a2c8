//! Follows the threads of a block from line to line, and stops them.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use anywarp_interp::observer::{BlockMemory, BlockObserver, MemoryAccess, Moment};
use anywarp_ir::{BarrierOp, FuncId, Loc, Order, Scope, WarpOp};

use super::Run;
use super::breakpoints::{Sites, is_in_place};
use crate::check::take_culprit;
use crate::debug::protocol::{Focus, Motion, Notice, Reason, Request, Stop};
use crate::debug::value::evaluate;
use crate::host::is_library;
use crate::threads::members;

/// A call that a thread is in.
#[derive(Clone, Copy)]
pub struct Frame {
    pub function: FuncId,
    /// Where its locals start in the thread's stack.
    pub offset: u64,
    pub loc: Loc,
    /// The file and line of its latest statement.
    statement: (u32, u32),
}

impl Frame {
    fn new(function: FuncId) -> Self {
        Self { function, offset: 0, loc: Loc::default(), statement: (0, 0) }
    }
}

#[derive(Clone, Copy)]
struct Step {
    motion: Motion,
    thread: u32,
    /// How many calls were under way in the frame that is stepped.
    depth: usize,
}

pub struct Block<'a> {
    pub run: &'a Run<'a>,
    pub id: [u32; 3],
    pub memory: BlockMemory,
    /// Each thread's calls, outermost first; none once it has ended.
    pub threads: Vec<Vec<Frame>>,
    /// The warp and lanes that run, and their place.
    pub latest: (u32, u32, Loc),
    checker: Box<dyn BlockObserver + 'a>,
    sites: Arc<Sites>,
    step: Option<Step>,
}

impl<'a> Block<'a> {
    pub fn new(
        run: &'a Run<'a>,
        id: [u32; 3],
        memory: &BlockMemory,
        checker: Box<dyn BlockObserver + 'a>,
    ) -> Self {
        let threads = vec![vec![Frame::new(run.kernel.entry)]; run.grid.threads() as usize];
        let (memory, sites) = (memory.clone(), run.sites());
        Self { run, id, memory, threads, latest: Default::default(), checker, sites, step: None }
    }

    fn is_users(&self, loc: Loc) -> bool {
        self.run.is_statement(loc) && !is_library(&self.run.kernel.files[loc.file as usize])
    }

    fn frames_of(&mut self, at: &Moment, mut change: impl FnMut(u32, &mut Vec<Frame>)) {
        for lane in members(at.lanes) {
            change(lane, &mut self.threads[(at.warp * 32 + lane) as usize]);
        }
    }

    /// Notes that lanes have come to another place, and gives those for which it is a new line.
    fn advance(&mut self, at: &Moment) -> u32 {
        let (loc, offsets, mut fresh) = (at.site.loc, at.frame_offsets(), 0);
        let statement = self.run.is_statement(loc).then_some((loc.file, loc.line));
        self.latest = (at.warp, at.lanes, loc);
        self.frames_of(at, |lane, frames| {
            let Some(frame) = frames.last_mut() else { return };
            let statement = statement.unwrap_or(frame.statement);
            fresh |= u32::from(statement != frame.statement) << lane;
            *frame = Frame { offset: offsets[lane as usize], loc, statement, ..*frame };
        });
        fresh
    }

    fn hit(&mut self, at: &Moment) -> Option<(Reason, u32)> {
        let debugger = self.run.debugger;
        if self.sites.version != debugger.version.load(Acquire) {
            self.sites = self.run.sites();
        }
        let breakpoints = self.sites.breakpoints.get(&at.site)?;
        let threads = members(at.lanes).map(|lane| at.warp * 32 + lane);
        let is_heeded = |thread: &u32| {
            !debugger.is_stepping.load(Relaxed) || self.step.is_some_and(|it| it.thread == *thread)
        };
        threads.filter(is_heeded).find_map(|thread| {
            let view = self.view(Focus { thread, frame: 0 });
            breakpoints.iter().find_map(|it| {
                let holds = || evaluate(&it.condition, &view)?.is_true(&view);
                match if it.condition.is_empty() { Ok(true) } else { holds() } {
                    Ok(holds) => holds.then_some((Reason::Breakpoint(it.id), thread)),
                    Err(error) => Some((Reason::BadCondition(it.id, error), thread)),
                }
            })
        })
    }

    fn stepped(&self, at: &Moment, fresh: u32) -> Option<(Reason, u32)> {
        let is_running =
            |it: &Step| it.thread / 32 == at.warp && at.lanes >> (it.thread % 32) & 1 != 0;
        let Step { motion, thread, depth } = self.step.filter(is_running)?;
        let (now, is_fresh) =
            (self.threads[thread as usize].len(), fresh >> (thread % 32) & 1 != 0);
        let is_done = match motion {
            Motion::Out => now < depth,
            Motion::Over => is_fresh && now <= depth,
            _ => is_fresh,
        };
        (is_done && self.is_users(at.site.loc)).then_some((Reason::Step, thread))
    }

    fn paused(&self, at: &Moment) -> Option<(Reason, u32)> {
        let (debugger, has_lines) = (self.run.debugger, !self.run.kernel.files.is_empty());
        let is_due =
            debugger.is_pausing.load(Relaxed) && (!has_lines || self.is_users(at.site.loc));
        let reason =
            if debugger.has_lost_thread.load(Relaxed) { Reason::Ended } else { Reason::Pause };
        is_due.then_some((reason, at.warp * 32 + at.lanes.trailing_zeros()))
    }

    /// Answers the command until it says to go on, or has gone.
    fn stop(&mut self, reason: Reason, thread: u32) {
        let debugger = self.run.debugger;
        let requests = debugger.requests.lock();
        for flag in [&debugger.is_pausing, &debugger.has_lost_thread, &debugger.is_stepping] {
            flag.store(false, Relaxed);
        }
        self.step = None;
        let mut frames = self.threads[thread as usize].iter().rev();
        let frame = frames.position(|frame| self.is_users(frame.loc)).unwrap_or(0) as u32;
        debugger.notify(&Notice::Stopped(Stop {
            reason,
            launch: self.run.grid.to_string(),
            block: self.id,
            block_size: self.run.grid.block,
            focus: Focus { thread, frame },
        }));
        while let Ok(request) = requests.recv() {
            match request {
                Request::Ask(query, focus) => {
                    debugger.notify(&Notice::Answer(self.answer(query, focus)))
                }
                Request::Resume(Motion::Continue, _) => break,
                Request::Resume(motion, Focus { thread, frame }) => {
                    let calls = self.threads.get(thread as usize).map_or(0, Vec::len);
                    self.step =
                        Some(Step { motion, thread, depth: calls.saturating_sub(frame as usize) });
                    debugger.is_stepping.store(true, Relaxed);
                    break;
                }
                _ => {}
            }
        }
        self.notice_end();
    }

    /// A step of a thread that has ended stops at whatever runs next.
    fn notice_end(&mut self) {
        let has_ended =
            |it: &mut Step| self.threads.get(it.thread as usize).is_none_or(Vec::is_empty);
        if self.step.take_if(has_ended).is_some() {
            let debugger = self.run.debugger;
            debugger.is_stepping.store(false, Relaxed);
            debugger.has_lost_thread.store(true, Relaxed);
            debugger.is_pausing.store(true, Relaxed);
        }
    }

    /// Passes a hook on to the checker, and stops if that reports an error.
    fn check(&mut self, hook: impl FnOnce(&mut dyn BlockObserver)) {
        hook(&mut *self.checker);
        if let Some((thread, message)) = take_culprit() {
            self.stop(Reason::Fault(message), thread);
        }
    }
}

impl BlockObserver for Block<'_> {
    fn instruction(&mut self, at: &Moment) {
        if is_in_place(at.inst()) {
            let has_moved = self.latest != (at.warp, at.lanes, at.site.loc) || at.site.index == 0;
            let fresh = if has_moved { self.advance(at) } else { 0 };
            let cause =
                self.hit(at).or_else(|| self.stepped(at, fresh)).or_else(|| self.paused(at));
            if let Some((reason, thread)) = cause {
                self.stop(reason, thread);
            }
        }
        self.check(|it| it.instruction(at));
    }

    fn access(&mut self, at: &Moment, access: &MemoryAccess) {
        self.check(|it| it.access(at, access));
    }

    fn fence(&mut self, at: &Moment, order: Order, scope: Scope) {
        self.check(|it| it.fence(at, order, scope));
    }

    fn barrier(&mut self, at: &Moment, op: BarrierOp, number: u32) {
        self.check(|it| it.barrier(at, op, number));
    }

    fn barrier_released(&mut self, number: u32, warps: u32) {
        self.check(|it| it.barrier_released(number, warps));
    }

    fn warp_operation(&mut self, at: &Moment, op: WarpOp, members: u32) {
        self.check(|it| it.warp_operation(at, op, members));
    }

    fn lanes_met(&mut self, warp: u32, op: WarpOp, lanes: u32) {
        self.check(|it| it.lanes_met(warp, op, lanes));
    }

    fn branch(&mut self, at: &Moment, taken: u32) {
        self.check(|it| it.branch(at, taken));
    }

    fn call(&mut self, at: &Moment, callee: FuncId) {
        self.check(|it| it.call(at, callee));
        self.frames_of(at, |_, frames| frames.push(Frame::new(callee)));
        self.latest = Default::default();
    }

    fn call_returns(&mut self, at: &Moment) {
        self.check(|it| it.call_returns(at));
        self.frames_of(at, |_, frames| _ = frames.pop());
        self.latest = Default::default();
    }

    fn host_call(&mut self, at: &Moment, name: &str) {
        self.check(|it| it.host_call(at, name));
    }

    fn trap(&mut self, at: &Moment) {
        self.check(|it| it.trap(at));
    }

    fn exit(&mut self, at: &Moment) {
        self.check(|it| it.exit(at));
        self.frames_of(at, |_, frames| frames.clear());
        self.notice_end();
    }
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        self.threads.clear();
        self.notice_end();
    }
}
