//! From a kernel to regions that SIMD code can run, in three stages that are each kept for reuse:
//!
//! 1. [`Prepared`]: one reducible function without calls.
//! 2. [`Shaped`]: for one block shape and some [`Known`] arguments, with threads numbered along one axis.
//! 3. [`Plan`]: under [`Assumptions`] about the launch, cut into regions, each with its gang.

mod arguments;
mod bundles;
mod cost;
mod cuts;
mod deferral;
mod gang;
mod geometry;
mod guards;
mod guesses;
mod idle;
mod interchange;
mod locals;
mod lock_step;
mod prefetch;
mod regions;
mod slots;
mod small_arrays;
mod sweep;
mod traits;
mod walks;
mod widen;

use std::collections::BTreeSet;
use std::sync::Arc;

use anywarp_ir::analysis::{Bounds, Defs, Group, Ranges, Shapes, Structure};
use anywarp_ir::{
    Block, Builder, Function, Inst, Kernel, Op, Space, Type, Value, WARP_SIZE, WarpOp, passes,
};
use cranelift_entity::SecondaryMap;

pub use arguments::{Argument, Known};
pub use bundles::Bundle;
pub use cuts::Wait;
pub use deferral::{Deferral, is_deferred};
pub use gang::Gang;
pub use geometry::Geometry;
pub use guards::{Guards, Inputs, Interior};
pub use idle::Limit;
pub use locals::Locals;
pub use prefetch::array_of;
pub use regions::{Entry, Region, State, WAITING};
pub use slots::Slot;
pub use traits::Traits;

use crate::{Options, Target};

/// How much code, and so compile time, to spend on speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Little, for a kernel that may run only once.
    Quick,
    /// All that pays.
    Tuned,
}

impl Effort {
    /// The instructions that a region may grow to by having several parts, and by being written
    /// both with and without masks.
    pub fn code_budget(self) -> usize {
        match self {
            Self::Quick => 100,
            Self::Tuned => 900,
        }
    }
}

/// The name of a host call, and its number of arguments.
pub type Service = (Arc<str>, usize);

/// A kernel as one function.
pub struct Prepared {
    func: Function,
    /// What it needs.
    pub traits: Traits,
    /// The host calls that it makes.
    pub services: Vec<Service>,
    /// The arguments that it could be specialised on.
    pub arguments: Vec<Argument>,
}

impl Prepared {
    /// Prepares a kernel whose threads have `stack_bytes` for calls that cannot be inlined.
    pub fn new(kernel: &Kernel, stack_bytes: u32) -> Self {
        // Frames are larger here than on a GPU, and a limit that suffices there must here too.
        const MOST_EXTRA: u32 = 64 << 10;
        let extra = stack_bytes.saturating_mul(3).min(MOST_EXTRA);
        let mut func = passes::remove_calls(kernel, stack_bytes.saturating_add(extra));
        for inst in func.blocks.values_mut().flat_map(|data| &mut data.insts) {
            if let Op::SharedAddr(index) = inst.op {
                inst.op = Op::Const(kernel.shared[index as usize].offset.into());
            }
        }
        meet_before_products(&mut func);
        deferral::reserve_mark(&mut func);
        passes::merge_locals(&mut func);
        simplify(&mut func, Bounds::ANY);
        if passes::infer_spaces(&mut func) | passes::make_reducible(&mut func) {
            simplify(&mut func, Bounds::ANY);
        }
        let services = func.insts().filter_map(|inst| match &inst.op {
            Op::CallHost(name) => Some((name.clone(), inst.args.len())),
            _ => None,
        });
        let services = services.collect::<BTreeSet<_>>().into_iter().collect();
        Self { traits: Traits::of(&func), services, arguments: arguments::find(&func), func }
    }
}

/// Brings the warp together before each matrix product, which then needs no rules of its own.
fn meet_before_products(func: &mut Function) {
    for block in func.blocks.keys() {
        for inst in std::mem::take(&mut func.blocks[block].insts) {
            if matches!(inst.op, Op::Matrix(_)) {
                let mut builder = Builder { func, block, loc: inst.loc };
                let all = builder.constant(Type::B32, u32::MAX.into());
                builder.inst(Op::Warp(WarpOp::Sync), &[all], &[]);
            }
            func.blocks[block].insts.push(inst);
        }
    }
}

/// A kernel for one geometry.
pub struct Shaped {
    func: Function,
    traits: Traits,
    /// How its threads are numbered.
    pub geometry: Geometry,
    /// How far it is optimised.
    pub effort: Effort,
    /// Its bounds checks.
    pub guards: Guards,
    /// When its global atomics may be deferred, if ever.
    pub deferral: Option<Deferral>,
}

impl Shaped {
    /// Specialises a kernel.
    pub fn new(prepared: &Prepared, geometry: Geometry, known: &[Known], effort: Effort) -> Self {
        let mut func = prepared.func.clone();
        arguments::assume(&mut func, known);
        geometry.apply(&mut func);
        simplify(&mut func, geometry.bounds());
        if effort == Effort::Tuned {
            unroll(&mut func, geometry.bounds());
        }
        Self {
            guards: Guards::find(&func),
            deferral: (effort == Effort::Tuned)
                .then(|| Deferral::find(&func, &prepared.traits))
                .flatten(),
            func,
            geometry,
            effort,
            traits: prepared.traits,
        }
    }
}

/// What compiled code takes for granted, beyond its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assumptions {
    /// The value of each guard, where it is constant; empty for none.
    pub guards: Vec<Option<bool>>,
    /// Whether an allocation may be so large that a 32-bit index wraps within it.
    pub huge_allocations: bool,
    /// Whether the launch [allows](Deferral::is_safe) atomics to be deferred.
    pub defers_atomics: bool,
}

/// A region with all that code generation needs.
pub struct PlannedRegion {
    /// The code.
    pub region: Region,
    /// The threads that run at once.
    pub gang: Gang,
    /// The threads that have work, if that is known here; else all of the block.
    pub threads: Option<u32>,
    /// A further limit to them.
    pub limit: Option<Limit>,
}

/// A kernel, ready for code generation.
pub struct Plan {
    /// The regions; threads start in the first.
    pub regions: Vec<PlannedRegion>,
    /// The state that a block keeps between them.
    pub state: State,
    /// The layout of local memory.
    pub locals: Locals,
    /// Whether shared memory may be reached through generic addresses.
    pub shared_escapes: bool,
    /// Whether its one region [sweeps](sweep) through a run of blocks.
    pub sweeps: bool,
    /// How far it is optimised.
    pub effort: Effort,
    /// From how many bytes into an array on its stores may go past the caches, if at all.
    pub streams_from: Option<u64>,
    /// Whether addresses that are right modulo 2^32 in an allocation are right.
    pub inexact: bool,
    /// See [`Options::estimates_roots`].
    pub estimates_roots: bool,
}

impl Plan {
    /// Plans a kernel for a processor.
    pub fn new(shaped: &Shaped, assumptions: &Assumptions, options: &Options) -> Self {
        let Options { target, estimates_roots, .. } = *options;
        let (mut func, bounds) = (shaped.func.clone(), shaped.geometry.bounds());
        let (effort, inexact) = (shaped.effort, !assumptions.huge_allocations);
        if assumptions.defers_atomics {
            deferral::mark(&mut func);
        }
        if !assumptions.guards.is_empty() {
            shaped.guards.assume(&mut func, &assumptions.guards, bounds);
        }
        split_counters(&mut func, bounds);
        close_loops(&mut func);
        let (interchanged, sweeps) = arrange_accesses(&mut func, shaped, target, inexact);
        let cuts = cuts::Cuts::new(&mut func, bounds, &interchanged);
        let (regions, state) = regions::extract(&func, &cuts, bounds);
        let is_fixed = shaped.geometry.block().is_some();
        let context =
            Context { target, effort, inexact, warp_level: shaped.traits.warp_level, sweeps };
        let regions: Vec<_> = regions
            .into_iter()
            .map(|region| plan_region(region, bounds, is_fixed, context))
            .collect();
        assert!(!sweeps || regions.len() == 1, "a sweep cannot stop between regions");
        let locals = Locals::new(&func, &regions, bounds.block[0]);
        let publishes = |inst: &Inst| {
            matches!(inst.op, Op::Fence(..) | Op::CallHost(_))
                || inst.op.access().is_some_and(|access| access.is_strong())
        };
        let streams = effort == Effort::Tuned && target.streams && shaped.traits.grid_stride_loop;
        let streams_from =
            (streams && !func.insts().any(publishes)).then_some(options.cached_bytes);
        let shared_escapes = func.insts().any(|inst| inst.op == Op::ToGeneric(Space::Shared));
        Self {
            regions,
            state,
            locals,
            shared_escapes,
            sweeps,
            streams_from,
            effort,
            inexact,
            estimates_roots,
        }
    }
}

/// What holds for all regions of a plan.
#[derive(Clone, Copy)]
struct Context<'a> {
    target: &'a Target,
    effort: Effort,
    inexact: bool,
    warp_level: bool,
    sweeps: bool,
}

fn plan_region(
    mut region: Region,
    mut bounds: Bounds,
    is_fixed: bool,
    context: Context,
) -> PlannedRegion {
    passes::simplify(&mut region.func, bounds);
    let mut threads = is_fixed.then_some(bounds.block[0]);
    // A limit that is computed holds for one block, not for all of a sweep.
    let holds = |limit: &Limit| !context.sweeps || matches!(limit, Limit::Fixed(_));
    let mut limit = idle::limit(&region).filter(holds);
    if region.entry.complete && idle::is_same_for_all(&region) {
        limit = Some(Limit::Fixed(1));
    }
    if let Some(Limit::Fixed(busy)) = limit {
        let meets = region.func.insts().any(|inst| matches!(inst.op, Op::Warp(_) | Op::Matrix(_)));
        let unit = if meets { WARP_SIZE } else { busy.min(WARP_SIZE).next_power_of_two() };
        limit = None;
        // Without a fixed shape, blocks are only known to be as large as one warp.
        if busy < bounds.block[0] && busy.next_multiple_of(unit) <= threads.unwrap_or(WARP_SIZE) {
            bounds.block[0] = busy.next_multiple_of(unit);
            threads = Some(bounds.block[0]);
            passes::simplify(&mut region.func, bounds);
        }
    }
    close_loops(&mut region.func);
    let plan_gang =
        |region: &Region| Gang::new(region, bounds, threads.unwrap_or(WARP_SIZE), context);
    let mut gang = plan_gang(&region);
    let may_walk = gang.width == 1 && context.inexact && context.effort == Effort::Tuned;
    if may_walk && walks::advance_pointers(&mut region.func) {
        gang = plan_gang(&region);
    }
    PlannedRegion { region, gang, threads, limit }
}

/// Whether each value is an operand of anything.
pub fn used_values(func: &Function) -> SecondaryMap<Value, bool> {
    let mut used = SecondaryMap::new();
    func.blocks.values().flat_map(|data| data.uses()).for_each(|value| used[value] = true);
    used
}

fn simplify(func: &mut Function, bounds: Bounds) {
    passes::simplify(func, bounds);
    debug_assert_eq!(anywarp_ir::verify_function(func), Ok(()), "{func}");
}

fn unroll(func: &mut Function, bounds: Bounds) {
    const MOST_LEVELS: usize = 3;
    /// The instructions that unrolling one loop may give.
    const UNROLL_BUDGET: usize = 240;
    for _ in 0..MOST_LEVELS {
        let changed = passes::unroll(func, bounds, UNROLL_BUDGET);
        simplify(func, bounds);
        if !changed {
            break;
        }
    }
}

fn close_loops(func: &mut Function) {
    passes::canonicalise_loops(func);
    passes::close_loops(func, &Structure::new(func));
}

fn split_counters(func: &mut Function, bounds: Bounds) {
    close_loops(func);
    let structure = Structure::new(func);
    if !structure.loops.all().is_empty() {
        let ranges = Ranges::new(func, &structure.cfg, &structure.defs, bounds, &[]);
        let block = Group { width: None, within: None, inexact: false, varies: &|_| false };
        let shapes = Shapes::new(func, &structure, &ranges, block);
        passes::split_counters(func, &structure, |value| !shapes.is_uniform(value));
    }
    simplify(func, bounds);
}

/// Joins and prefetches accesses, and gives the headers of the loops to interchange, and whether to sweep.
fn arrange_accesses(
    func: &mut Function,
    shaped: &Shaped,
    target: &Target,
    inexact: bool,
) -> (Vec<Block>, bool) {
    /// More threads than a gang has.
    const LONG_RUN: u32 = 64;
    let Shaped { geometry, effort, .. } = shaped;
    let structure = Structure::new(func);
    let ranges = Ranges::new(func, &structure.cfg, &structure.defs, geometry.bounds(), &[]);
    let [vector, span] = [target.lanes, LONG_RUN].map(|width| {
        Shapes::new(
            func,
            &structure,
            &ranges,
            Group { width: Some(width), within: None, inexact, varies: &|_| false },
        )
    });
    let interchanged = if geometry.threads > LONG_RUN {
        interchange::choose(func, &structure, &span)
    } else {
        Vec::new()
    };
    // Rows of eight threads are common, and narrower than the widest vectors.
    let row = Group { width: Some(target.lanes.min(8)), within: None, inexact, varies: &|_| false };
    let sweeps = sweep::is_possible(func, &structure, shaped)
        && sweep::follows_rows(func, &Shapes::new(func, &structure, &ranges, row));
    if *effort == Effort::Tuned && !sweeps {
        prefetch::insert(func, &structure, &vector, &interchanged, geometry);
    }
    let structure = Structure::new(func);
    let guesses = guesses::Guesses::new(func, &structure, &vector);
    if *effort == Effort::Tuned {
        small_arrays::visit_elements(func, &structure, &ranges, &vector, &guesses, target.lanes);
    }
    widen::widen(func, &Defs::new(func), &vector, &guesses);
    (interchanged, sweeps)
}
