//! LLVM IR for a [`Plan`]: one function for each region, already in vector form.
//!
//! A region's function is `void (frame, shared, local, params)`. It loops over the block's gangs,
//! and then either jumps to the region that must come next or returns to the scheduler, having
//! marked the regions at which threads now wait.

mod address;
mod arithmetic;
mod atomics;
mod conditions;
mod control;
mod dots;
mod llvm;
mod load;
mod masks;
mod memory;
mod notes;
mod product;
mod serial;
mod state;
mod store;
mod streaming;
mod stretch;
mod values;
mod warp;
mod windows;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::mem::offset_of;

use anywarp_ir::{BarrierOp, Block, Function, Inst, Loc, Op, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::llvm::{Ty, Val, Var, Writer};
use self::masks::Mask;
use self::notes::Note;
use crate::Target;
use crate::exec::{Frame, FrameLayout};
use crate::plan::{Bundle, Gang, Limit, Plan, Region, Service, Wait, used_values};

/// A kernel in LLVM IR.
pub struct Module {
    /// The text.
    pub text: String,
    /// How each place in the source was translated.
    pub notes: BTreeSet<(Loc, Note)>,
}

/// The name of a region's function.
pub fn symbol(region: usize) -> String {
    format!("region{region}")
}

/// A plan's code, which names host calls by their index in `services`.
pub fn emit(plan: &Plan, services: &[Service], target: &Target) -> Module {
    let mut text = format!("target triple = \"{}\"\n", target.triple);
    let (mut declarations, mut notes) = (BTreeSet::new(), BTreeSet::new());
    let shared = if plan.shared_escapes { "" } else { " noalias" };
    let local = if plan.locals.lanes == 1 { "" } else { " noalias" };
    for index in 0..plan.regions.len() {
        let mut emitter = Emitter::new(plan, index, target, services);
        emitter.emit_region();
        notes.append(&mut emitter.notes);
        let mut writer = emitter.w;
        declarations.append(&mut writer.declarations);
        let params =
            format!("ptr noalias %frame, ptr{shared} %shared, ptr{local} %local, ptr %params");
        let _ = write!(
            text,
            "\ndefine hidden void @{}({params}) #0 {{\n{}}}\n",
            symbol(index),
            writer.finish()
        );
    }
    declarations.iter().for_each(|declaration| text.extend(["\n", declaration]));
    let _ = writeln!(
        text,
        "\n\nattributes #0 = {{ noinline nounwind null_pointer_is_valid {} }}",
        target.attributes
    );
    Module { text, notes }
}

/// Writes one region.
struct Emitter<'a> {
    w: Writer,
    plan: &'a Plan,
    index: usize,
    region: &'a Region,
    func: &'a Function,
    gang: &'a Gang,
    target: &'a Target,
    services: &'a [Service],
    layout: FrameLayout,
    /// The number of the gang's first thread.
    first: Val,
    /// `blockIdx.x`, within a sweep.
    swept: Option<Val>,
    /// Memory that inactive lanes may use in place of their own addresses.
    scratch: Val,
    /// The region to jump to, if that does not need the scheduler.
    next: Option<Var>,
    operands: SecondaryMap<Value, values::Operand>,
    floats: SecondaryMap<Value, bool>,
    used: SecondaryMap<Value, bool>,
    arrivals: FxHashMap<Block, control::Arrival>,
    /// How many more instructions may be written twice, with and without masks.
    copy_budget: usize,
    /// How many more parts of accesses may test a guessed stride.
    guess_budget: usize,
    lane_tables: conditions::LaneTables,
    /// Where the current instruction came from.
    loc: Loc,
    /// How the current access is bundled.
    bundle: Option<Bundle>,
    /// Whether the current access lies in mapped shared memory even in its inactive lanes.
    is_in_window: bool,
    /// Whether the current access is written for where its guessed stride has failed.
    is_after_guess: bool,
    /// Whether a store may have gone past the caches.
    has_streamed: bool,
    notes: BTreeSet<(Loc, Note)>,
}

impl<'a> Emitter<'a> {
    fn new(plan: &'a Plan, index: usize, target: &'a Target, services: &'a [Service]) -> Self {
        let planned = &plan.regions[index];
        let mut w = Writer::new(target);
        Self {
            scratch: w.buffer(64 * 32),
            w,
            plan,
            index,
            region: &planned.region,
            func: &planned.region.func,
            gang: &planned.gang,
            target,
            services,
            layout: FrameLayout::new(plan.regions.len(), plan.state.bytes),
            first: Ty::I32.zero(),
            swept: None,
            next: None,
            operands: SecondaryMap::new(),
            floats: values::find_floats(&planned.region.func),
            used: used_values(&planned.region.func),
            arrivals: FxHashMap::default(),
            copy_budget: plan.effort.code_budget(),
            guess_budget: plan.effort.code_budget() / 8,
            lane_tables: conditions::LaneTables::new(planned.threads),
            loc: Loc::default(),
            bundle: None,
            is_in_window: false,
            is_after_guess: false,
            has_streamed: false,
            notes: BTreeSet::new(),
        }
    }

    fn emit_region(&mut self) {
        let planned = &self.plan.regions[self.index];
        let successors: BTreeSet<_> =
            self.region.exits.iter().filter_map(|exit| exit.next).collect();
        let follows_at_once = |&next: &usize| {
            let entry = self.plan.regions[next].region.entry;
            entry.complete && matches!(entry.wait, Wait::Turn | Wait::Block(BarrierOp::Sync))
        };
        if self.region.entry.complete && successors.iter().all(follows_at_once) {
            self.next = Some(self.w.variable_with(&Ty::I32.constant(-1)));
        }
        self.load_inputs();

        if planned.threads == Some(self.gang.lanes()) {
            self.emit_gang();
        } else {
            let threads = match planned.threads {
                Some(threads) => Ty::I32.constant(threads),
                None => self.frame_field(Ty::I32, offset_of!(Frame, threads)),
            };
            self.emit_gang_loop(&threads, planned.limit);
        }

        self.finish_streams();
        if let Some(next) = self.next.take() {
            let next = self.w.get(&next);
            for successor in successors {
                let chosen = self.w.compare_imm("icmp eq", &next, successor as i64);
                self.go_on_if(&chosen, successor, |_| {});
            }
        } else if self.region.entry.wait == Wait::Turn && successors.first() == Some(&self.index) {
            self.repeat_if_pending();
        }
        self.w.statement("ret void");
    }

    fn emit_gang_loop(&mut self, threads: &Val, limit: Option<Limit>) {
        // Counting gangs, not threads, shows LLVM which low bits of a thread's number are clear.
        let counter = self.w.variable_with(&Ty::I32.zero());
        let (head, done) = (self.w.label(), self.w.label());
        self.w.join(head);
        let number = self.w.get(&counter);
        let shift = self.gang.lanes().ilog2();
        self.first = self.w.binary_imm("shl nuw nsw", &number, shift);
        self.emit_gang();

        let number = self.w.binary_imm("add nuw nsw", &number, 1);
        self.w.set(&counter, &number);
        let gangs = self.w.binary_imm("lshr", threads, shift);
        let mut more = self.w.compare("icmp ult", &number, &gangs);
        if let Some(Limit::Value(bound)) = limit {
            let (bound, first) = (self.scalar(bound, 0), self.w.binary_imm("shl", &number, shift));
            let bound = self.w.int(&bound);
            let busy = self.w.compare("icmp ult", &first, &bound);
            more = self.w.binary("and", &more, &busy);
        }
        self.w.branch(&more, head, done);
        self.w.start(done);
    }

    /// Writes the region for one gang: of one block, or of each block of a sweep.
    fn emit_gang(&mut self) {
        if !self.plan.sweeps {
            return self.emit_tree(self.func.entry(), &Mask::Full);
        }
        let [start, end] = [offset_of!(Frame, block_id), offset_of!(Frame, sweep_end)]
            .map(|field| self.frame_field(Ty::I32, field));
        let (counter, head, done) = (self.w.variable_with(&start), self.w.label(), self.w.label());
        self.w.join(head);
        let block = self.w.get(&counter);
        self.swept = Some(block.clone());
        self.emit_tree(self.func.entry(), &Mask::Full);
        let next = self.w.binary_imm("add nuw nsw", &block, 1);
        self.w.set(&counter, &next);
        let more = self.w.compare("icmp ult", &next, &end);
        self.w.branch(&more, head, done);
        self.w.start(done);
    }

    fn emit_inst(&mut self, block: Block, inst: &Inst, mask: &Mask) {
        self.loc = inst.loc;
        self.bundle = self.gang.bundles.of(self.func, block, inst, self.gang.width);
        match inst.op {
            _ if inst.op.is_pure() => self.emit_pure(inst),
            Op::Load(access) => self.in_order(access, |this| this.emit_load(inst, access, mask)),
            Op::Store(access) => self.in_order(access, |this| this.emit_store(inst, access, mask)),
            Op::Atomic(op, access) => self.emit_atomic(inst, op, access, mask),
            Op::Fence(order, scope) => self.emit_fence(order, scope),
            Op::Warp(op) => self.emit_warp(inst, op, mask),
            Op::Matrix(op) => self.emit_product(inst, op),
            Op::ActiveMask => {
                let active = self.mask_bits(mask);
                self.define_uniform(inst.results[0], active);
            }
            Op::Clock => self.emit_clock(inst),
            Op::CallHost(ref name) => self.emit_host_call(inst, name, mask),
            Op::Prefetch => self.emit_prefetch(inst),
            Op::Pause => {}
            _ => unreachable!("planning leaves no `{}` in a region", inst.op),
        }
        self.hold_back_later_loads(inst);
    }

    fn frame_address(&mut self, offset: usize) -> Val {
        self.w.offset_imm(&Ty::PTR.text("%frame"), offset as i64)
    }

    /// A field of the [`Frame`] that is fixed while a block runs.
    fn frame_field(&mut self, ty: Ty, offset: usize) -> Val {
        let address = self.frame_address(offset);
        self.w.load_invariant(ty, &address)
    }

    fn when(&mut self, condition: &Val, then: impl FnOnce(&mut Self)) {
        let [taken, done] = [(); 2].map(|()| self.w.label());
        self.w.branch(condition, taken, done);
        self.w.start(taken);
        then(self);
        self.w.join(done);
    }

    /// Writes `arm` for a scalar condition that holds, and for one that does not.
    fn either(&mut self, condition: &Val, mut arm: impl FnMut(&mut Self, bool)) {
        let [then, otherwise, done] = [(); 3].map(|()| self.w.label());
        self.w.branch(condition, then, otherwise);
        for (label, holds) in [(then, true), (otherwise, false)] {
            self.w.start(label);
            arm(self, holds);
            self.w.jump(done);
        }
        self.w.start(done);
    }

    /// Like [`Emitter::either`], for arms that give values of the same types.
    fn choose(
        &mut self,
        condition: &Val,
        mut arm: impl FnMut(&mut Self, bool) -> Vec<Val>,
    ) -> Vec<Val> {
        let mut variables = Vec::new();
        self.either(condition, |this, holds| {
            let values = arm(this, holds);
            if holds {
                variables = values.iter().map(|value| this.w.variable(value.ty)).collect();
            }
            variables.iter().zip(&values).for_each(|(variable, value)| this.w.set(variable, value));
        });
        variables.iter().map(|variable| self.w.get(variable)).collect()
    }
}
