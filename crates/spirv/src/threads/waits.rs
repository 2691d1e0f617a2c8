//! What the threads of a [scheduled](super::scheduler) block wait for, and when that is over.
//!
//! Only the kinds of wait that a kernel has cost anything. With barriers alone, a round is one flag
//! and one barrier. Warp operations add two words for each thread, which its whole warp reads.

use std::collections::BTreeSet;

use anywarp_ir::{
    Access, AtomicOp, BarrierOp, Function, Inst, Op, Order, Space, Type, WARP_SIZE, WarpOp,
};

use super::exchange::identity;
use super::sites::{Cuts, has_named_barriers};
use super::slots::Slot;
use crate::code::{Code, Val, relaxed};
use crate::memory::Layout;

/// A thread's status. Below `POLL` it is the number of a cut, where the thread waits until no lane
/// of its warp is at an earlier one.
mod status {
    pub const POLL: u32 = 1 << 24;
    /// Plus the barrier's number: the thread waits for its warp, and then for the other warps.
    pub const AT_BARRIER: u32 = POLL + 16;
    pub const ARRIVED: u32 = POLL + 32;
    /// Plus the operation.
    pub const WARP: u32 = POLL + 48;
    pub const HOST: u32 = POLL + 64;
    pub const RUNNING: u32 = POLL + 65;
    pub const EXITED: u32 = POLL + 66;
}

/// What the block has done in a round. Three sets of these take turns, so that one can be cleared
/// while slow threads still read another.
mod flag {
    pub const ALIVE: u32 = 0;
    pub const VOTES: u32 = 4;
    /// Some thread is neither at a barrier nor gone.
    pub const BUSY: u32 = 8;
    pub const MOVED: u32 = 12;
    pub const HOST: u32 = 16;
    pub const LIVE_WARPS: u32 = 20;
    pub const BYTES: u32 = 32;
}

/// The record of a named barrier.
mod named {
    pub const WARPS: u32 = 0;
    pub const THREADS: u32 = 4;
    pub const EXPECTED: u32 = 8;
    pub const VOTES: u32 = 12;
    pub const BYTES: u32 = 16;
    pub const COUNT: u32 = 16;
}

const SHARED: Access = Access::plain(Space::Shared);
const ATOMIC: Access = relaxed(Space::Shared);
const FLAG: Access = Access { order: Order::Volatile, ..ATOMIC };

pub struct Waits {
    status: Slot,
    /// Of a warp operation: members, value and lane. Of a barrier: whether it only arrives, the vote
    /// and the count. The second one brings the result back.
    operands: [Slot; 3],
    /// Where this round's flags are, counted from `flags`.
    turn: Slot,
    flags: u32,
    /// The address of each thread's two words, and of a word for each warp.
    warp_words: Option<(u32, u32)>,
    barrier_records: Option<u32>,
    warp_ops: BTreeSet<WarpOp>,
    only_barriers: bool,
    has_votes: bool,
    has_host: bool,
}

/// What a round has shown; the same in all threads.
pub struct Outcome<'c> {
    pub is_alive: Val<'c>,
    pub has_moved: Val<'c>,
    pub awaits_host: Val<'c>,
}

fn read(address: Val<'_>) -> Val<'_> {
    address.code.load(SHARED, address, Type::B32)
}

fn clear(address: Val, bytes: u32) {
    let zero = address.code.word(0);
    (0..bytes).step_by(4).for_each(|at| address.code.store(SHARED, address + at, zero));
}

/// Whether `status` is one of the sixteen from `first`.
fn is_kind(status: Val<'_>, first: u32) -> Val<'_> {
    (status & -16).eq(first)
}

impl Waits {
    pub fn new(func: &Function, layout: &mut Layout, cuts: &Cuts, threads: u32) -> Self {
        let ops = || {
            cuts.blocks.iter().filter_map(|&cut| func.blocks[cut].insts.last()).map(|inst| &inst.op)
        };
        let as_warp_op = |op: &Op| if let &Op::Warp(op) = op { Some(op) } else { None };
        let warp_ops: BTreeSet<_> = ops().filter_map(as_warp_op).collect();
        let has_names = has_named_barriers(func);
        Self {
            status: Slot::new(layout),
            operands: [(); 3].map(|()| Slot::new(layout)),
            turn: Slot::new(layout),
            flags: layout.add_shared(3 * flag::BYTES),
            warp_words: (has_names || cuts.of_warps).then(|| {
                (layout.add_shared(8 * threads), layout.add_shared(4 * threads / WARP_SIZE))
            }),
            barrier_records: has_names.then(|| layout.add_shared(named::COUNT * named::BYTES)),
            warp_ops,
            only_barriers: !has_names && ops().all(|op| matches!(op, Op::Barrier(_))),
            has_votes: ops().any(|op| *op == Op::Barrier(BarrierOp::Count)),
            has_host: cuts.awaits_host,
        }
    }

    /// Prepares the first round. A barrier must follow.
    pub fn reset(&self, code: &Code) {
        self.status.set(code.word(status::RUNNING));
        self.operands.iter().chain([&self.turn]).for_each(|slot| slot.set(code.word(0)));
        let thread = code.thread();
        code.when(thread.eq(0), || clear(code.word(self.flags), flag::BYTES));
        if let Some((_, stamps)) = self.warp_words {
            code.when((thread % WARP_SIZE).eq(0), || clear(thread / WARP_SIZE * 4 + stamps, 4));
        }
        if let Some(records) = self.barrier_records {
            code.when(thread.ult(named::COUNT), || {
                clear(thread * named::BYTES + records, named::BYTES)
            });
        }
    }

    /// Starts the wait that `inst`, the cut with this number, stands for.
    pub fn begin(&self, code: &Code, inst: &Inst, number: u32) {
        let args: Vec<_> = inst.args.iter().map(|&arg| code.val(arg)).collect();
        let [first, second, third] = self.operands;
        let status = match inst.op {
            Op::Warp(op) => {
                let lane = code.thread() % WARP_SIZE;
                first.set(args[0] | code.word(1) << lane);
                match op {
                    WarpOp::Sync => {}
                    WarpOp::Ballot => second.set(args[1].resize(Type::B32) << lane),
                    _ => second.set(args[1]),
                }
                args.get(2).inspect(|&&source| third.set(source % WARP_SIZE));
                code.word(status::WARP + op as u32)
            }
            Op::Barrier(op) => {
                second.set(args.get(2).copied().unwrap_or(code.word(0)));
                if self.barrier_records.is_some() {
                    first.set(code.truth(op == BarrierOp::Arrive));
                    third.set(args[1]);
                }
                args[0] % named::COUNT + status::AT_BARRIER
            }
            Op::ActiveMask => code.word(number),
            Op::Pause => code.word(status::POLL),
            _ => code.word(status::HOST),
        };
        self.status.set(status);
    }

    /// The result of the wait that has just ended.
    pub fn result<'c>(&self, code: &'c Code) -> Val<'c> {
        self.operands[1].get(code)
    }

    pub fn exit(&self, code: &Code) {
        self.status.set(code.word(status::EXITED));
    }

    pub fn may_run<'c>(&self, code: &'c Code) -> Val<'c> {
        self.status.get(code).eq(status::RUNNING)
    }

    /// Ends a wait for the host.
    pub fn answer(&self, code: &Code) {
        self.release(self.status.get(code).eq(status::HOST), None);
    }

    fn release<'c>(&self, is_over: Val<'c>, result: Option<Val<'c>>) {
        let code = is_over.code;
        self.status.set(self.status.get(code).unless(is_over, status::RUNNING));
        result.inspect(|&result| self.operands[1].set(is_over.select(result, self.result(code))));
    }

    /// The part of a round that all invocations run together.
    pub fn settle<'c>(&self, has_run: Val<'c>, round: Val<'c>) -> Outcome<'c> {
        let (code, thread) = (round.code, round.code.thread());
        let (status, turn) = (self.status.get(code), self.turn.get(code));
        let next_turn = (turn + flag::BYTES).unless(turn.eq(2 * flag::BYTES), 0);
        self.turn.set(next_turn);
        let flags = turn + self.flags;
        code.when(thread.eq(0), || clear(next_turn + self.flags, flag::BYTES));
        let raise = |flag, holds| code.when(holds, || code.store(FLAG, flags + flag, code.word(1)));
        let is_raised = |flag| read(flags + flag).ne(0);

        let (is_alive, at_barrier) =
            (status.ne(status::EXITED), is_kind(status, status::AT_BARRIER));
        raise(flag::ALIVE, is_alive);
        if !self.only_barriers {
            raise(flag::BUSY, is_alive & !at_barrier);
            raise(flag::MOVED, has_run);
        }
        if self.has_host {
            raise(flag::HOST, status.eq(status::HOST));
        }
        if self.barrier_records.is_some() {
            let own = [flags + flag::LIVE_WARPS, code.word(1) << (thread / WARP_SIZE)];
            code.when(is_alive, || _ = code.atomic(AtomicOp::Or, ATOMIC, &own));
        } else if self.has_votes {
            let vote = [flags + flag::VOTES, code.word(1)];
            code.when(at_barrier & self.result(code).ne(0), || {
                _ = code.atomic(AtomicOp::Add, ATOMIC, &vote)
            });
        }

        match self.warp_words {
            Some(words) => self.settle_warps(words, round + 1, flags),
            None => {
                code.barrier();
                self.release(status.ule(status::POLL), None);
            }
        }
        if self.barrier_records.is_none() {
            let all_came =
                if self.only_barriers { code.truth(true) } else { !is_raised(flag::BUSY) };
            self.release(at_barrier & all_came, self.has_votes.then(|| read(flags + flag::VOTES)));
        }
        Outcome {
            is_alive: is_raised(flag::ALIVE),
            has_moved: if self.only_barriers { code.truth(true) } else { is_raised(flag::MOVED) },
            awaits_host: if self.has_host { is_raised(flag::HOST) } else { code.truth(false) },
        }
    }

    /// Each thread shows its warp the members and value of its warp operation, or else zero and its
    /// status. `stamp` is new in each round.
    fn settle_warps<'c>(&self, (words, stamps): (u32, u32), stamp: Val<'c>, flags: Val<'c>) {
        let (code, thread) = (stamp.code, stamp.code.thread());
        let (status, [first, second, third]) =
            (self.status.get(code), self.operands.map(|it| it.get(code)));
        let meets = is_kind(status, status::WARP);
        let (members, value) = (meets.select(first, 0), meets.select(second, status));
        code.inst(Op::Store(SHARED), &[thread * 8 + words, members, value], &[]);
        code.barrier();

        let warp = thread / WARP_SIZE * (8 * WARP_SIZE) + words;
        let reductions: Vec<_> = (self.warp_ops.iter())
            .filter_map(|&op| {
                Some((op, if op == WarpOp::Ballot { WarpOp::Or } else { op }.as_binary()?))
            })
            .collect();
        let mut sums: Vec<_> = reductions.iter().map(|&(op, _)| code.word(identity(op))).collect();
        let [mut alike, mut equal, mut gone] = [code.word(0); 3];
        let mut earliest = code.word(u32::MAX);
        for lane in 0..WARP_SIZE {
            let other = code.inst(Op::Load(SHARED), &[warp + 8 * lane], &[Type::B32; 2]);
            let bit = |holds: Val<'c>| holds.select(code.word(1 << lane), 0);
            let (is_alike, its_status) =
                (other[0].eq(members), other[0].eq(0).select(other[1], -1));
            alike = alike | bit(is_alike);
            equal = equal | bit(is_alike & other[1].eq(value));
            gone = gone | bit(its_status.eq(status::EXITED));
            earliest = earliest.umin(its_status);
            for (sum, &(_, op)) in sums.iter_mut().zip(&reductions) {
                *sum = is_alike.select(sum.binary(op, other[1]), *sum);
            }
        }
        let is = |op: WarpOp| status.eq(status::WARP + op as u32);
        let mut result = equal;
        if self.warp_ops.contains(&WarpOp::Shuffle) {
            result = result.unless(is(WarpOp::Shuffle), read(warp + third % WARP_SIZE * 8 + 4));
        }
        for (&sum, &(op, _)) in sums.iter().zip(&reductions) {
            result = result.unless(is(op), sum);
        }
        let have_met = meets & (members & !(alike | gone)).eq(0);
        let own_stamp = thread / WARP_SIZE * 4 + stamps;
        code.when(have_met, || code.store(FLAG, own_stamp, stamp));
        if let Some(records) = self.barrier_records {
            self.arrive(
                records,
                is_kind(status, status::AT_BARRIER) & (equal | gone).eq(-1),
                equal,
            );
        }
        code.barrier();

        // Lanes that have just met may be on their way to an earlier cut.
        let steps = status.ule(status::POLL) & status.eq(earliest) & read(own_stamp).ne(stamp);
        self.release(have_met | steps, Some(result));
        if let Some(records) = self.barrier_records {
            self.leave(records, read(flags + flag::LIVE_WARPS));
        }
    }

    /// Counts a warp whose live `lanes` are all at a named barrier.
    fn arrive<'c>(&self, records: u32, arrives: Val<'c>, lanes: Val<'c>) {
        let (code, thread) = (lanes.code, lanes.code.thread());
        code.when(arrives, || {
            let [goes_on, vote, expected] = self.operands.map(|slot| slot.get(code));
            let number = self.status.get(code) % named::COUNT;
            let record = number * named::BYTES + records;
            let update = |op, field, value| code.atomic(op, ATOMIC, &[record + field, value]);
            update(AtomicOp::Add, named::VOTES, vote);
            code.when(lanes.trailing_zeros().eq(thread % WARP_SIZE), || {
                update(AtomicOp::Or, named::WARPS, code.word(1) << (thread / WARP_SIZE));
                update(AtomicOp::Add, named::THREADS, code.word(WARP_SIZE));
                code.store(FLAG, record + named::EXPECTED, expected);
            });
            self.status.set((number + status::ARRIVED).unless(goes_on.ne(0), status::RUNNING));
        });
    }

    /// Opens and resets the named barriers that have their count, or all live warps.
    fn leave<'c>(&self, records: u32, live_warps: Val<'c>) {
        let (code, thread) = (live_warps.code, live_warps.code.thread());
        let record = |number: Val<'c>| number % named::COUNT * named::BYTES + records;
        let is_open = |record: Val<'c>| {
            (read(record + named::EXPECTED) - 1).ult(read(record + named::THREADS))
                | (live_warps & !read(record + named::WARPS)).eq(0)
        };
        let status = self.status.get(code);
        let votes = read(record(status) + named::VOTES);
        self.release(is_kind(status, status::ARRIVED) & is_open(record(status)), Some(votes));
        let resets = thread.ult(named::COUNT) & is_open(record(thread));
        code.barrier();
        code.when(resets, || clear(record(thread), named::BYTES));
    }
}
