//! Votes and warp operations through shared memory, where the whole block comes to each together.

use anywarp_ir::analysis::{Cfg, Defs};
use anywarp_ir::{
    Access, AtomicOp, BarrierOp, Block, Function, Op, Space, Type, Value, WARP_SIZE, WarpOp,
};
use rustc_hash::FxHashMap;

use crate::code::{Val, relaxed, rewrite};
use crate::memory::Layout;

const SHARED: Access = Access::plain(Space::Shared);

/// What changes nothing in a reduction. A ballot is a reduction by `or`.
pub fn identity(op: WarpOp) -> u32 {
    match op {
        WarpOp::UMin | WarpOp::And => u32::MAX,
        WarpOp::SMin => i32::MAX as u32,
        WarpOp::SMax => i32::MIN as u32,
        _ => 0,
    }
}

/// The shared memory that may hold values for shuffles, beyond one word for each thread.
const BUDGET: u32 = 4096;
const MOST_ROWS: u32 = 8;

/// Rows of shared memory, each with a word for every thread.
struct Rows<'a> {
    layout: &'a mut Layout,
    bytes: u32,
    addresses: Vec<u32>,
    /// What was written to rows in this stretch of code, in order. They are used in turn.
    written: Vec<Value>,
}

impl Rows<'_> {
    fn count(&self) -> usize {
        (BUDGET / self.bytes).clamp(1, MOST_ROWS) as usize
    }

    fn address(&mut self, index: usize) -> u32 {
        let index = index % self.count();
        while self.addresses.len() <= index {
            self.addresses.push(self.layout.add_shared(self.bytes));
        }
        self.addresses[index]
    }

    /// A row in which every thread has written `value`. A matrix product shuffles each of a few
    /// values many times.
    fn holding<'c>(&mut self, value: Val<'c>) -> Val<'c> {
        let (code, oldest) = (value.code, self.written.len().saturating_sub(self.count()));
        if let Some(index) = (oldest..self.written.len()).find(|&it| self.written[it] == value.id) {
            return code.word(self.address(index));
        }
        let row = code.word(self.address(self.written.len()));
        self.written.push(value.id);
        code.barrier();
        code.when((code.thread() * 4).ult(self.bytes), || {
            code.store(SHARED, row + code.thread() * 4, value)
        });
        code.barrier();
        row
    }

    /// Lets each thread for which `takes_part` holds update the word with this `index`, which starts
    /// as `first`, and gives what all have made of it.
    fn combine<'c>(
        &mut self,
        first: Val<'c>,
        index: Val<'c>,
        takes_part: Val<'c>,
        op: AtomicOp,
        value: Val<'c>,
    ) -> Val<'c> {
        let (code, total) = (value.code, self.holding(first) + index * 4);
        self.written.clear();
        code.when(takes_part, || _ = code.atomic(op, relaxed(Space::Shared), &[total, value]));
        code.barrier();
        code.load(SHARED, total, Type::B32)
    }
}

/// Expands counting barriers, and with `warps` all warp operations.
pub fn expand(func: &mut Function, layout: &mut Layout, threads: u32, warps: bool) {
    // Each block that only continues another one, with the first of that stretch.
    let (cfg, mut stretches) = (Cfg::new(func), FxHashMap::<Block, Block>::default());
    for &block in cfg.order() {
        if let [pred] = *cfg.preds(block)
            && func.successors(pred).count() == 1
        {
            stretches.insert(block, stretches.get(&pred).copied().unwrap_or(pred));
        }
    }
    let (defs, bytes, mut last) = (Defs::new(func), if warps { 4 * threads } else { 4 }, None);
    let mut rows = Rows { layout, bytes, addresses: Vec::new(), written: Vec::new() };
    rewrite(func, |code, inst, args| {
        let block = inst.results.first().map(|&result| defs.block(result));
        let stretch = block.map(|block| stretches.get(&block).copied().unwrap_or(block));
        if stretch.is_some() && std::mem::replace(&mut last, stretch) != stretch {
            rows.written.clear();
        }
        let result = match inst.op {
            Op::Barrier(BarrierOp::Count) => {
                rows.combine(code.word(0), code.word(0), args[2], AtomicOp::Add, code.word(1))
            }
            _ if !warps => return None,
            Op::ActiveMask | Op::Warp(WarpOp::Sync) => {
                code.barrier();
                code.word(u32::MAX)
            }
            Op::Warp(op) => meet(op, &mut rows, args),
            _ => return None,
        };
        Some(vec![result])
    });
}

fn meet<'c>(op: WarpOp, rows: &mut Rows, args: &[Val<'c>]) -> Val<'c> {
    let (code, members, value) = (args[0].code, args[0], args[1]);
    let lane = code.thread() % WARP_SIZE;
    let thread = |other: Val<'c>| code.thread() - lane + other % WARP_SIZE;
    let read = |row: Val<'c>, other| code.load(SHARED, row + thread(other) * 4, Type::B32);
    let (update, value) = match op {
        WarpOp::Shuffle => return read(rows.holding(value), args[2]),
        WarpOp::Match => {
            let row = rows.holding(value);
            let compare = |[other, equal]: [Val<'c>; 2]| {
                let bit = read(row, other).eq(value).resize(Type::B32) << other;
                (other.ne(WARP_SIZE - 1), [other + 1, equal | bit])
            };
            return code.repeat([code.word(0); 2], compare)[1] & members;
        }
        WarpOp::Ballot => (AtomicOp::Or, value.resize(Type::B32) << lane),
        _ => {
            let same = AtomicOp::ALL.iter().find(|it| it.as_binary() == op.as_binary());
            (*same.expect("each reduction is also an atomic operation"), value)
        }
    };
    let leader = thread(members.trailing_zeros());
    rows.combine(code.word(identity(op)), leader, code.truth(true), update, value)
}
