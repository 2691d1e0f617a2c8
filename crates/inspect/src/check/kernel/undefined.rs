//! Follows undefined values to where they matter.
//!
//! Correct code reads memory that nothing wrote, or a lane that takes no part, and then drops the
//! value. So such a value only *taints* what is computed from it, in registers and in shared and
//! local memory. It is reported when it decides a branch or an address, or reaches global memory.

use std::sync::Arc;

use anywarp_interp::observer::{AccessKind, Moment, Site};
use anywarp_ir::{
    AtomicOp, BinaryOp, ConvertOp, FuncId, Inst, Kernel, Loc, Op, Space, Terminator, Value,
};
use rustc_hash::FxHashMap;

use super::Run;
use super::block::{Deed, Watch};
use crate::check::memory::shadow::WORD;
use crate::check::memory::{Class, Region};
use crate::check::report::{Finding, Severity, in_library};
use crate::threads::{members, those};

/// Added to a line to make a place for a shuffle, which is no access.
const SHUFFLE_PLACES: u32 = 1 << 31;

/// Where an undefined value came from.
struct Source {
    place: u32,
    loc: Loc,
    who: String,
    origin: Origin,
}

enum Origin {
    /// The register of a lane that takes no part in a shuffle.
    Lane,
    Local,
    Memory(Arc<Region>, u64),
}

#[derive(Clone)]
struct Taint {
    source: Arc<Source>,
    /// Whether more was done than moving bits, as the copy of a struct with padding does.
    is_computed: bool,
}

/// A shuffle whose lanes wait for others, which may exit instead.
struct Shuffle {
    warp: u32,
    lanes: u32,
    site: Site,
    result: Value,
    sources: [u64; 32],
}

/// The undefined values in a block.
#[derive(Default)]
pub(super) struct Taints {
    /// The tainted lanes of a value in a warp, with the latest taint of any.
    values: FxHashMap<(u32, FuncId, Value), (u32, Taint)>,
    /// By the address of a word.
    words: FxHashMap<u64, Taint>,
    sources: FxHashMap<u32, Arc<Source>>,
    /// The calls that are under way, oldest first: the warp, the lanes and the place.
    calls: Vec<(u32, u32, Site)>,
    shuffles: Vec<Shuffle>,
}

impl Taints {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.words.is_empty()
    }

    /// Which of the running lanes of a value are tainted, if any are.
    fn get(&self, at: &Moment, value: Value) -> Option<(u32, Taint)> {
        let (lanes, taint) = self.values.get(&(at.warp, at.site.function, value))?;
        (lanes & at.lanes != 0).then(|| (lanes & at.lanes, taint.clone()))
    }

    /// Defines a value in `lanes`, of which some may be tainted.
    fn set(&mut self, at: &Moment, value: Value, lanes: u32, new: Option<(u32, Taint)>) {
        self.set_at((at.warp, at.site.function, value), lanes, new);
    }

    fn set_at(&mut self, key: (u32, FuncId, Value), lanes: u32, new: Option<(u32, Taint)>) {
        let kept = self.values.remove(&key).map(|(old, taint)| (old & !lanes, taint));
        let new = new.map(|(tainted, taint)| (tainted & lanes, taint));
        self.values.extend(join(kept, new).map(|joined| (key, joined)));
    }

    pub fn enter_function(&mut self, at: &Moment, callee: FuncId, kernel: &Kernel) {
        self.calls.push((at.warp, at.lanes, at.site));
        let Some(inst) = at.inst().filter(|_| !self.values.is_empty()) else { return };
        let function = &kernel.functions[&callee];
        // An indirect call's first argument is its target.
        let args: Vec<_> = inst.args.iter().map(|&arg| self.get(at, arg)).collect();
        for (&param, taint) in
            function.blocks[function.entry()].params.iter().rev().zip(args.into_iter().rev())
        {
            self.set_at((at.warp, callee, param), at.lanes, taint);
        }
        if callee == at.site.function {
            // The calls of a recursion would share their values' taints.
            self.leave_function(at);
        }
    }

    pub fn return_to_caller(&mut self, at: &Moment, kernel: &Kernel) {
        let is_theirs =
            |&(warp, lanes, _): &(u32, u32, Site)| warp == at.warp && lanes & at.lanes != 0;
        let Some(index) = self.calls.iter().rposition(is_theirs) else { return };
        let (_, lanes, site) = &mut self.calls[index];
        *lanes &= !at.lanes;
        let site = *site;
        if *lanes == 0 {
            self.calls.remove(index);
        }
        if self.values.is_empty() {
            return;
        }
        let returned = at.function().blocks[at.site.block].term.uses();
        let returned: Vec<_> = returned.map(|value| self.get(at, value)).collect();
        self.leave_function(at);
        let call = &kernel.functions[&site.function].blocks[site.block].insts[site.index as usize];
        for (&result, taint) in call.results.iter().zip(returned) {
            self.set_at((at.warp, site.function, result), at.lanes, taint);
        }
    }

    pub fn leave_function(&mut self, at: &Moment) {
        self.values.retain(|&(warp, function, _), (lanes, _)| {
            *lanes &= if (warp, function) == (at.warp, at.site.function) { !at.lanes } else { !0 };
            *lanes != 0
        });
    }
}

fn join(a: Option<(u32, Taint)>, b: Option<(u32, Taint)>) -> Option<(u32, Taint)> {
    let parts = [a, b].into_iter().flatten().filter(|(lanes, _)| *lanes != 0);
    parts.reduce(|(earlier, _), (lanes, taint)| (earlier | lanes, taint))
}

fn only(taint: Option<(u32, Taint)>, lanes: u32) -> Option<(u32, Taint)> {
    taint.map(|(all, taint)| (all & lanes, taint)).filter(|(lanes, _)| *lanes != 0)
}

fn lanes_where(at: &Moment, value: Value, test: impl Fn(u64) -> bool) -> u32 {
    let values = at.value(value).unwrap_or_default();
    those(at.lanes, |lane| test(values[lane]))
}

/// The point at which an undefined value matters.
pub(super) struct Use {
    source: Arc<Source>,
    loc: Loc,
    deed: &'static str,
    severity: Severity,
}

impl Use {
    pub fn report(&self, run: &Run) -> Option<String> {
        let Source { loc, who, origin, .. } = &*self.source;
        let [read, used] = [*loc, self.loc].map(|loc| run.grid.plan.locate(loc));
        // Libraries compare and sort the unused ends of their tiles.
        let is_global = matches!(origin, Origin::Memory(it, _) if it.class != Class::Shared);
        let is_copy = self.severity == Severity::Warning;
        if in_library(read.as_ref()) && (!is_global || is_copy)
            || is_copy && matches!(origin, Origin::Local)
        {
            return None;
        }
        let topic = if matches!(origin, Origin::Lane) { "mask" } else { "undefined" };
        run.tell(topic, [read.as_ref()], self.severity, || {
            let finding = |kind: &str, message, what: &str| {
                Finding::new(self.severity, kind, message)
                    .at(read.clone(), format!("{who} reads {what}"))
                    .at(used, self.deed)
            };
            let message = "a kernel uses memory that nothing wrote";
            match origin {
                Origin::Lane => finding(
                    "wrong-warp-mask",
                    "a shuffle reads an absent lane",
                    "a lane that takes no part",
                )
                .help("let the whole warp call it, with a neutral value in the spare lanes"),
                Origin::Local => finding("uninitialised-local-read", message, "a local variable")
                    .help("give it a first value, as in `int counts[8] = {};`"),
                Origin::Memory(region, address) => {
                    let kind = format!("uninitialised-{}-read", region.class.space());
                    let finding = finding(&kind, message, &region.position(*address));
                    region.annotate(finding).help(match region.class {
                        Class::Shared => {
                            "shared memory starts undefined in each block: write all that is read"
                        }
                        Class::Heap => "malloc does not clear memory: write all that is read",
                        _ => {
                            "cudaMalloc does not clear memory: call cudaMemset or cudaMemcpy first"
                        }
                    })
                }
            }
        })
    }
}

impl Watch<'_> {
    fn taint(&mut self, (warp, loc): (u32, Loc), place: u32, lanes: u32, origin: Origin) -> Taint {
        let (grid, block) = (self.run.grid, self.index);
        let source = self.taints.sources.entry(place).or_insert_with(|| {
            let who = grid.thread(block, warp * 32 + lanes.trailing_zeros());
            Arc::new(Source { place, loc, who, origin })
        });
        Taint { source: source.clone(), is_computed: false }
    }

    /// Whether a value is more than the padding or an unused member of a struct that is copied.
    fn is_wanted(&self, taint: &Taint) -> bool {
        let (Source { place, origin, .. }, plan) = (&*taint.source, &self.run.grid.plan);
        let is_alone = || {
            !plan.wide_loads.contains(place)
                && plan.location(*place).is_some_and(|it| !in_library(Some(it)))
        };
        taint.is_computed || matches!(origin, Origin::Lane) || is_alone()
    }

    fn used(
        &self,
        at: &Moment,
        (lanes, taint): (u32, Taint),
        deed: &'static str,
        severity: Severity,
    ) {
        let mut uses = self.run.undefined.lock();
        if uses.get(&taint.source.place).is_none_or(|known| known.severity < severity) {
            let usage = Use { source: taint.source, loc: at.site.loc, deed, severity };
            if self.run.checker.companion.is_some() {
                let thread = at.warp * 32 + lanes.trailing_zeros();
                self.run.blame(thread, severity, usage.report(self.run));
            }
            uses.insert(usage.source.place, usage);
        }
    }

    /// `lanes` access bytes of which none had a value, in a region or else on the stack.
    pub(super) fn read_undefined(&mut self, deed: &Deed, lanes: u32, region: Option<&Arc<Region>>) {
        let Deed { at, access, place, .. } = *deed;
        if matches!(access.kind, AccessKind::Store | AccessKind::Atomic(AtomicOp::Exchange)) {
            return;
        }
        let address = access.addresses[lanes.trailing_zeros() as usize];
        let origin = region.map_or(Origin::Local, |it| Origin::Memory(it.clone(), address));
        let taint = self.taint((at.warp, at.site.loc), place, lanes, origin);
        if access.kind != AccessKind::Load {
            return self.used(at, (lanes, taint), "and updates it atomically", Severity::Error);
        }
        for &result in at.inst().iter().flat_map(|inst| &inst.results) {
            self.taints.set(at, result, lanes, Some((lanes, taint.clone())));
        }
    }

    /// Carries taints into and out of memory.
    pub(super) fn move_taints(&mut self, deed: &Deed) {
        let Deed { at, access, .. } = *deed;
        let Some(inst) = at.inst() else { return };
        let is_load = access.kind == AccessKind::Load;
        let elements = if is_load { &inst.results[..] } else { &inst.args[1..] };
        let size = u64::from(access.bytes) / elements.len() as u64;
        for (index, &element) in (0..).zip(elements) {
            let stored = self.taints.get(at, element).filter(|_| !is_load);
            if stored.is_none() && self.taints.words.is_empty() {
                continue;
            }
            for lane in members(at.lanes) {
                let address = access.addresses[lane as usize].wrapping_add(index * size);
                let words = (address / WORD..address.saturating_add(size).div_ceil(WORD))
                    .map(|it| it * WORD);
                match only(stored.clone(), 1 << lane) {
                    None if is_load => {
                        let found: Option<Vec<_>> =
                            words.map(|it| self.taints.words.get(&it).cloned()).collect();
                        if let Some(taint) = found.and_then(|mut all| all.pop()) {
                            self.taints.set(at, element, 1 << lane, Some((1 << lane, taint)));
                        }
                    }
                    None => words.for_each(|word| _ = self.taints.words.remove(&word)),
                    Some((_, taint)) if self.memory.space_of(address) == Space::Global => {
                        let is_wanted = access.kind != AccessKind::Store || self.is_wanted(&taint);
                        let deed =
                            if taint.is_computed { "the result is stored" } else { "it is copied" };
                        let severity = if is_wanted { Severity::Error } else { Severity::Warning };
                        self.used(at, (1 << lane, taint), deed, severity);
                    }
                    // A word's other bytes may have values.
                    Some(_) if size < WORD => {}
                    Some((_, taint)) => {
                        self.taints.words.extend(words.map(|it| (it, taint.clone())))
                    }
                }
            }
        }
    }

    /// Follows the instruction or jump that is about to run.
    pub(super) fn propagate(&mut self, at: &Moment) {
        if self.taints.values.is_empty() {
            return;
        }
        let Some(inst) = at.inst() else {
            if let Terminator::Jump(_) = at.function().blocks[at.site.block].term {
                self.propagate_along_edges(at, at.lanes);
            }
            return;
        };
        if let Some(taint) = inst.op.access().and_then(|_| self.taints.get(at, inst.args[0])) {
            self.used(at, taint, "the value decides an address", Severity::Error);
        }
        let result = if inst.op.is_pure() { self.result_of(at, inst) } else { None };
        for &value in &inst.results {
            self.taints.set(at, value, at.lanes, result.clone());
        }
    }

    fn result_of(&self, at: &Moment, inst: &Inst) -> Option<(u32, Taint)> {
        use BinaryOp::{And, Mul, Or, SShr, Shl, UShr};
        let taint = |index: usize| self.taints.get(at, inst.args[index]);
        let computed = |(lanes, taint)| (lanes, Taint { is_computed: true, ..taint });
        let any = (0..inst.args.len()).map(taint).fold(None, join)?;
        match inst.op {
            Op::Select => {
                let first = lanes_where(at, inst.args[0], |it| it != 0);
                join(taint(0).map(computed), join(only(taint(1), first), only(taint(2), !first)))
            }
            // This packs a struct's members into one register, of which the others have values.
            Op::Binary(Or)
                if !any.1.is_computed && at.function().values[inst.args[0]].bits() > 1 =>
            {
                only(taint(0), taint(1)?.0)
            }
            // A defined operand may decide the result alone.
            Op::Binary(op @ (And | Or | Mul)) => {
                let ones = u64::MAX >> (64 - at.function().values[inst.args[0]].bits());
                let decides = |index: usize| {
                    let is_decisive = |it: u64| it & ones == if op == Or { ones } else { 0 };
                    lanes_where(at, inst.args[index], is_decisive)
                        & !taint(index).map_or(0, |it| it.0)
                };
                let left = only(Some(any), !(decides(0) | decides(1)));
                if op == Mul { left.map(computed) } else { left }
            }
            Op::Binary(Shl | UShr | SShr)
            | Op::Convert(ConvertOp::ZeroExtend | ConvertOp::SignExtend | ConvertOp::Truncate) => {
                Some(any)
            }
            _ => Some(computed(any)),
        }
    }

    /// The lanes `taken` follow the terminator's first edge, and the others its second.
    pub(super) fn propagate_along_edges(&mut self, at: &Moment, taken: u32) {
        let term = &at.function().blocks[at.site.block].term;
        if let Terminator::Branch(condition, _) = term
            && let Some(taint) = self.taints.get(at, *condition)
        {
            self.used(at, taint, "the value decides a branch", Severity::Error);
        }
        for (edge, lanes) in term.edges().iter().zip([taken, at.lanes & !taken]) {
            let args: Vec<_> = edge.args.iter().map(|&arg| self.taints.get(at, arg)).collect();
            for (&param, taint) in at.function().blocks[edge.target].params.iter().zip(args) {
                self.taints.set(at, param, lanes, taint);
            }
        }
    }

    /// Follows a shuffle among the lanes `present`, unless some of those exit first.
    pub(super) fn shuffle(&mut self, at: &Moment, present: u32) {
        let is_plain = present == u32::MAX && at.lanes == present && self.taints.is_empty();
        let Some(inst) = at.inst().filter(|_| !is_plain) else { return };
        let (result, sources) = (inst.results[0], at.value(inst.args[2]).unwrap_or_default());
        let shuffle = Shuffle { warp: at.warp, lanes: at.lanes, site: at.site, result, sources };
        let moved =
            self.taints.get(at, inst.args[1]).map(|(lanes, it)| (shuffle.readers_of(lanes), it));
        self.taints.set(at, result, at.lanes, moved);
        self.taint_readers(&shuffle, !present);
        self.taints.shuffles.extend((present & !at.lanes != 0).then_some(shuffle));
    }

    /// The shuffles that these lanes have waited at take place among them.
    pub(super) fn finish_shuffles(&mut self, warp: u32, lanes: u32) {
        let is_over = |it: &mut Shuffle| it.warp == warp && it.lanes & lanes != 0;
        for shuffle in self.taints.shuffles.extract_if(.., is_over).collect::<Vec<_>>() {
            self.taint_readers(&shuffle, !lanes);
        }
    }

    fn taint_readers(&mut self, shuffle: &Shuffle, absent: u32) {
        let (&Shuffle { warp, site, result, .. }, lanes) = (shuffle, shuffle.readers_of(absent));
        if lanes != 0 {
            let taint =
                self.taint((warp, site.loc), SHUFFLE_PLACES | site.loc.line, lanes, Origin::Lane);
            self.taints.set_at((warp, site.function, result), lanes, Some((lanes, taint)));
        }
    }

    /// Looks at the arguments of `printf`, which fill a local variable.
    pub(super) fn print(&mut self, at: &Moment) {
        let buffers = at.inst().filter(|_| !self.taints.words.is_empty());
        let Some(buffers) = buffers.and_then(|inst| at.value(*inst.args.get(1)?)) else { return };
        for lane in members(at.lanes) {
            let start = buffers[lane as usize];
            let end = start.saturating_add(self.rest_of_variable(at.warp, lane, start));
            let mut words = (start..end).step_by(WORD as usize);
            if let Some(taint) = words.find_map(|word| self.taints.words.get(&word)) {
                self.used(at, (1 << lane, taint.clone()), "it is printed", Severity::Error);
            }
        }
    }
}

impl Shuffle {
    fn readers_of(&self, lanes: u32) -> u32 {
        those(self.lanes, |lane| lanes >> (self.sources[lane] % 32) & 1 != 0)
    }
}
