//! What is worked out about a kernel before it runs.

use std::ops::Range;
use std::sync::Arc;

use anywarp_ir::analysis::Defs;
use anywarp_ir::{
    AtomicOp, BinaryOp, Block, FuncId, Function, Inst, Kernel, Loc, Op, Scope, SharedVar, Value,
};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Point, escapes, leads_to};
use crate::check::memory::shadow::{Manner, Stamp};
use crate::check::rewrite::{GAP, NOTE_FUNCTION};
use crate::names;
use crate::source::Location;

/// The least gap around a shared variable, and a multiple of any alignment in use.
const SHARED_GAP: u32 = 4096;
/// A larger one overflows any stack.
const LARGEST_FRAME: u32 = 1 << 20;

/// The layout of a function's part of the stack.
pub struct Frame {
    pub align: u32,
    pub bytes: u32,
    /// The rest is gaps.
    pub variables: Vec<Range<u32>>,
}

/// See the [module](self).
pub struct Plan {
    /// The kernel with gaps between its shared variables, and a line for each instruction.
    pub kernel: Arc<Kernel>,
    pub name: String,
    /// What to call each of the kernel's shared variables.
    pub shared_names: Vec<Arc<str>>,
    /// `None` if `alloca` makes the layout of stacks unknown.
    pub frames: Option<FxHashMap<FuncId, Frame>>,
    /// The copies of [`NOTE_FUNCTION`].
    pub note_functions: Vec<FuncId>,
    /// The places that copy a struct, or may: they load more than one value.
    pub wide_loads: FxHashSet<u32>,
    /// The [`escapes`] of the kernel's own function.
    pub escapes: FxHashMap<Block, usize>,
    /// Whether the branch at a place only skips a barrier, once that has been asked.
    pub skips: Mutex<FxHashMap<Loc, bool>>,
    /// The blocks that have a fence and lie in a loop.
    pub looping_fences: FxHashSet<(FuncId, Block)>,
    accesses: FxHashMap<(FuncId, Block, u32), (u32, Manner)>,
    places: Vec<Option<Location>>,
}

impl Plan {
    pub fn new(original: &Kernel) -> Self {
        let mut kernel = original.clone();
        spread_shared(&mut kernel);
        kernel.functions.values_mut().for_each(fill_in_lines);
        let (mut accesses, mut places) = (FxHashMap::default(), vec![None]);
        let (mut loads, mut wide_loads) = (FxHashSet::default(), FxHashSet::default());
        let mut looping_fences = FxHashSet::default();
        let mut numbers = FxHashMap::<Loc, u32>::default();
        for (&id, function) in &kernel.functions {
            let defs = Defs::new(function);
            let address = |inst: &Inst| split_address(function, &defs, inst.args[0]);
            let compared = function.insts().filter(|inst| matches!(inst.op, Op::Compare(_)));
            let compared: FxHashSet<Value> =
                compared.flat_map(|inst| inst.args.iter().copied()).collect();
            let is_compared = |inst: &Inst| inst.results.iter().any(|it| compared.contains(it));
            let insts = || {
                let blocks = function.blocks.iter();
                blocks.flat_map(|(block, data)| {
                    (0..).zip(&data.insts).map(move |(at, it)| ((block, at), it))
                })
            };
            let mut updates = FxHashMap::<_, Vec<(Point, &Inst)>>::default();
            for (point, inst) in insts() {
                match inst.op {
                    Op::Atomic(..) => updates.entry(address(inst)).or_default().push((point, inst)),
                    Op::Fence(..) if leads_to(function, point, point) => {
                        _ = looping_fences.insert((id, point.0))
                    }
                    _ => {}
                }
            }
            for (point @ (block, index), inst) in insts() {
                let Some(manner) = manner_of(inst) else { continue };
                let follows = |&(later, update): &(Point, &Inst)| {
                    (may_follow_peek(update) || is_compared(update) && is_compared(inst))
                        && leads_to(function, point, later)
                };
                let is_peek = !manner.has(Manner::WRITE)
                    && updates.get(&address(inst)).is_some_and(|it| it.iter().any(follows));
                let manner = manner.with(Manner::STRONG, is_peek).with(Manner::ATOMIC, is_peek);
                let place = *numbers.entry(inst.loc).or_insert_with(|| {
                    places.push(Location::in_kernel(&kernel, inst.loc));
                    Some(places.len() as u32 - 1).filter(|&it| it <= Stamp::LAST_PLACE).unwrap_or(0)
                });
                if matches!(inst.op, Op::Load(_))
                    && (inst.results.len() > 1 || !loads.insert(place))
                {
                    wide_loads.insert(place);
                }
                accesses.insert((id, block, index), (place, manner));
            }
        }
        Self {
            name: names::short(kernel.name()),
            shared_names: kernel.shared.iter().map(shared_name).collect(),
            frames: kernel.functions.iter().map(|(&id, it)| Some((id, frame(it)?))).collect(),
            note_functions: (kernel.functions.iter())
                .filter_map(|(&id, function)| (function.name == NOTE_FUNCTION).then_some(id))
                .collect(),
            wide_loads,
            escapes: escapes(kernel.body()),
            skips: Mutex::default(),
            looping_fences,
            kernel: Arc::new(kernel),
            accesses,
            places,
        }
    }

    /// The place and manner of the access at an instruction.
    #[inline]
    pub fn access(&self, site: &anywarp_interp::observer::Site) -> (u32, Manner) {
        self.accesses[&(site.function, site.block, site.index)]
    }

    pub fn location(&self, place: u32) -> Option<&Location> {
        self.places.get(place as usize)?.as_ref()
    }

    pub fn locate(&self, loc: Loc) -> Option<Location> {
        Location::in_kernel(&self.kernel, loc)
    }
}

fn manner_of(inst: &Inst) -> Option<Manner> {
    let access = inst.op.access()?;
    let is_atomic = matches!(inst.op, Op::Atomic(..)) || access.order > anywarp_ir::Order::Volatile;
    let manner = Manner::READ
        .with(Manner::WRITE, !matches!(inst.op, Op::Load(_)))
        .with(Manner::STRONG, access.is_strong() || is_atomic)
        .with(Manner::ATOMIC, is_atomic)
        .with(Manner::BLOCK_SCOPED, is_atomic && access.scope == Scope::Block)
        .with(Manner::VALIDATING, matches!(inst.op, Op::Atomic(AtomicOp::CompareExchange, _)));
    Some(manner)
}

/// Programs look at a word before such an update, to see whether it is needed. A stale value only
/// costs them the update. The same holds for a counter that is tested before and after its update.
fn may_follow_peek(inst: &Inst) -> bool {
    use AtomicOp::{Add, Decrement, FAdd, Increment, Xor};
    matches!(inst.op, Op::Atomic(op, _) if !matches!(op, Add | FAdd | Increment | Decrement | Xor))
}

/// An address as a value plus a constant.
fn split_address(function: &Function, defs: &Defs, address: Value) -> (Value, u64) {
    let sum = defs.inst(function, address).filter(|inst| inst.op == Op::Binary(BinaryOp::Add));
    sum.and_then(|sum| Some((sum.args[0], defs.constant(function, sum.args[1])?)))
        .unwrap_or((address, 0))
}

/// Moves shared variables apart, so that an overrun of one does not land in the next.
fn spread_shared(kernel: &mut Kernel) {
    let mut end = SHARED_GAP;
    for variable in &mut kernel.shared {
        let Some(size) = variable.size else { continue };
        // Programs rely on no more alignment than a variable had by chance.
        variable.offset = end + variable.offset % SHARED_GAP;
        end = (variable.offset + 2 * size).next_multiple_of(SHARED_GAP) + SHARED_GAP;
    }
    if !kernel.shared.is_empty() {
        kernel.shared.iter_mut().filter(|it| it.size.is_none()).for_each(|it| it.offset = end);
        kernel.shared_bytes = end;
    }
}

/// The compiler gives no line to an instruction that it has merged or moved; a neighbour's is near.
fn fill_in_lines(function: &mut Function) {
    let mut latest = Loc::default();
    for data in function.blocks.values_mut() {
        let mut locs = data.insts.iter().map(|inst| inst.loc).chain([data.term_loc]);
        latest = locs.find(|loc| loc.line != 0).unwrap_or(latest);
        for inst in &mut data.insts {
            latest = if inst.loc.line == 0 { latest } else { inst.loc };
            inst.loc = latest;
        }
        data.term_loc = if data.term_loc.line == 0 { latest } else { data.term_loc };
    }
}

fn frame(function: &Function) -> Option<Frame> {
    let mut frame = Frame { align: 1, bytes: 0, variables: Vec::new() };
    for local in &function.locals {
        let start = frame.bytes.next_multiple_of(local.align);
        frame.bytes = start.checked_add(local.size).filter(|&end| end <= LARGEST_FRAME)?;
        frame.align = frame.align.max(local.align);
        frame.variables.extend((!local.name.starts_with(GAP)).then_some(start..frame.bytes));
    }
    function.insts().all(|inst| inst.op != Op::SetStackTop).then_some(frame)
}

fn shared_name(variable: &SharedVar) -> Arc<str> {
    let name = names::variable(&variable.name);
    let adjective = if variable.size.is_some() { "shared" } else { "dynamic shared" };
    format!("the {adjective} variable `{name}`").into()
}
