//! The compiled forms of a kernel, and the choice among them at a launch.
//!
//! A kernel is compiled at its first launch with each block shape, with little [`Effort`]. Once
//! that code has run for about as long as better code takes to compile, or at once if the cache has
//! it, tuned code takes over: one variant for the [interior](Interior) of a large grid, and one for
//! whatever blocks that leaves out. Both take [steady](steady) arguments for constants.

pub mod compile;
mod steady;
mod store;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::Instant;

use anywarp_device::{Fault, FaultKind, Launch, LoadedKernel, host_memory};
use anywarp_ir::Kernel;

use self::compile::Source;
use self::store::{Form, Shape, Store, Variant, lock};
use crate::Options;
use crate::exec::{Code, Grid};
use crate::plan::{Assumptions, Effort, Geometry, Inputs, Interior, Known, Shaped};

/// A kernel that was loaded on the CPU.
pub struct CpuKernel {
    store: Store,
    /// The same kernel for other machines; it is compiled along, and never run.
    ahead: Vec<CpuKernel>,
    latest: Mutex<Option<Arc<Choice>>>,
    was_brief: AtomicBool,
}

impl LoadedKernel for CpuKernel {}

/// What runs one launch, and any like it.
struct Choice {
    key: Key,
    /// The bytes of the parameters that the choice depends on.
    guarded: Vec<u8>,
    /// The arguments that it, or the tuned code to come, takes for constants.
    steady: Arc<[Known]>,
    /// Whether the pointers allow atomics to be deferred, if that matters.
    defers_atomics: Option<bool>,
    form: Arc<Form>,
    shape: Arc<Shape>,
    blocks: [u32; 3],
    general: Option<Arc<Variant>>,
    interior: Option<(Arc<Variant>, Interior)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    grid: [u32; 3],
    block: [u32; 3],
    stack_bytes: u32,
    huge_allocations: bool,
}

impl CpuKernel {
    pub fn new(kernel: Arc<Kernel>, options: Options, ahead: &[Options]) -> Self {
        let ahead = ahead.iter().map(|&options| Self::new(kernel.clone(), options, &[])).collect();
        Self {
            store: Store::new(kernel, options),
            ahead,
            latest: Mutex::default(),
            was_brief: AtomicBool::new(false),
        }
    }

    /// Compiles what `launch` needs to start.
    pub fn prepare(&self, launch: &Launch) -> Result<(), Fault> {
        self.choice(launch).map(drop)
    }

    fn choice(&self, launch: &Launch) -> Result<Arc<Choice>, Fault> {
        let (Launch { grid, block, stack_bytes, .. }, options) = (*launch, &self.store.options);
        let huge_allocations = host_memory::largest_allocation() >= options.huge_allocation;
        let key = Key { grid, block, stack_bytes, huge_allocations };
        let latest = lock(&self.latest).clone();
        Ok(match latest.filter(|latest| latest.serves(key, launch, options)) {
            Some(latest) => latest,
            None => {
                let choice = self
                    .choose(key, launch)
                    .map_err(|reason| Fault::new(FaultKind::Compile, reason))?;
                lock(&self.latest).insert(Arc::new(choice)).clone()
            }
        })
    }

    /// # Safety
    /// The kernel is trusted like native code.
    pub unsafe fn launch(&self, launch: &Launch) -> Result<(), Fault> {
        let (choice, options) = (self.choice(launch)?, &self.store.options);

        // A long launch does not wait for the next one: the first thread to notice compiles.
        let started = choice.shape.may_improve().then(Instant::now);
        let (claimed, tuned) = (AtomicBool::new(false), OnceLock::new());
        let upgrade = || {
            if started?.elapsed() > 3 * options.hot && !claimed.swap(true, Ordering::Relaxed) {
                let _ = tuned.set(self.tune(&choice, launch));
            }
            tuned.get()?.as_ref().map(Choice::code)
        };
        let grid = Grid {
            launch,
            geometry: choice.shape.shaped.geometry,
            blocks: choice.blocks,
            code: choice.code(),
            upgrade: &upgrade,
            services: &choice.form.prepared.services,
            fault: OnceLock::new(),
        };
        // SAFETY: the choice was made for this launch.
        let outcome = unsafe { grid.run(&choice.form.prepared.traits, &self.was_brief) };
        started.inspect(|started| choice.shape.spend(started.elapsed()));
        outcome
    }

    fn choose(&self, key: Key, launch: &Launch) -> Result<Choice, String> {
        for other in &self.ahead {
            for effort in [Effort::Quick, Effort::Tuned] {
                other.select(key, launch, effort)?.build(&other.store.options, Source::Compiler)?;
            }
        }
        let (quick, options) = (self.select(key, launch, Effort::Quick)?, &self.store.options);
        if quick.shape.is_hot(options.hot) && !options.hot.is_zero() {
            if let Some(tuned) = self.tune(&quick, launch) {
                return Ok(tuned);
            }
        } else if options.hot.is_zero() || self.is_large(&quick.form, &quick.shape, quick.blocks) {
            let tuned = self.select(key, launch, Effort::Tuned)?;
            if tuned.build(
                options,
                if options.hot.is_zero() { Source::Compiler } else { Source::Cache },
            )? {
                return Ok(tuned);
            }
        }
        quick.build(options, Source::Compiler).map(|_| quick)
    }

    /// Tuned code for the launch that `quick` serves. If there can be none, says so once.
    fn tune(&self, quick: &Choice, launch: &Launch) -> Option<Choice> {
        static WARNING: Once = Once::new();
        let tuned = self.select(quick.key, launch, Effort::Tuned);
        let built = tuned
            .and_then(|tuned| tuned.build(&self.store.options, Source::Compiler).map(|_| tuned));
        let warn = |reason: &String| {
            quick.shape.give_up();
            WARNING.call_once(|| {
                anywarp_system::report(format_args!("a kernel keeps its slower code: {reason}"))
            });
        };
        built.inspect_err(warn).ok()
    }

    fn is_large(&self, form: &Form, shape: &Shape, blocks: [u32; 3]) -> bool {
        let Geometry { threads, .. } = shape.shaped.geometry;
        let threads = blocks
            .iter()
            .fold(u64::from(threads), |threads, &count| threads.saturating_mul(count.into()));
        let least =
            self.store.options.large_launch * if form.prepared.traits.loops { 1 } else { 8 };
        threads >= least && shape.shaped.geometry.block().is_some()
    }

    /// The variants for a launch, which may not be built yet.
    fn select(&self, key: Key, launch: &Launch, effort: Effort) -> Result<Choice, String> {
        let (form, params) = (self.store.form(key.stack_bytes)?, launch.params);
        let steady = form.steady_arguments(params);
        let shape = form.shape(
            Geometry::new(&form.prepared.traits, key.block, key.grid[0], &self.store.options),
            if effort == Effort::Tuned { &steady } else { &[] },
            effort,
        )?;
        let Shaped { geometry, guards, .. } = &shape.shaped;
        let blocks = [key.grid[0].div_ceil(geometry.fused), key.grid[1], key.grid[2]];
        let decides_guards = effort == Effort::Tuned && self.is_large(&form, &shape, blocks);
        let defers_atomics = decides_guards.then(|| may_defer(&shape.shaped, launch)).flatten();
        let assume = |guards: &[Option<bool>]| Assumptions {
            guards: guards.to_vec(),
            huge_allocations: key.huge_allocations,
            defers_atomics: defers_atomics == Some(true),
        };

        let inputs = Inputs { params, grid: key.grid, blocks, threads: geometry.threads };
        let interior = decides_guards.then(|| guards.interior(&inputs)).flatten();
        let interior = interior
            .and_then(|interior| Some((shape.variant(assume(&interior.outcomes))?, interior)));
        let is_covered = interior
            .as_ref()
            .is_some_and(|(_, interior)| interior.blocks == blocks.map(|count| 0..count));
        let general = if is_covered { None } else { shape.variant(assume(&[])) };
        let guarded =
            if decides_guards { guards.read_params(params).collect() } else { Vec::new() };
        Ok(Choice { key, guarded, steady, defers_atomics, form, shape, blocks, general, interior })
    }
}

/// Whether a launch's atomics may be deferred, if the kernel has any that could.
fn may_defer(shaped: &Shaped, launch: &Launch) -> Option<bool> {
    let allocation = |address| Some(host_memory::get().allocation(address)?.start);
    Some(shaped.deferral.as_ref()?.is_safe(launch.params, launch.variables, allocation))
}

impl Choice {
    fn serves(&self, key: Key, launch: &Launch, options: &Options) -> bool {
        let params = launch.params;
        let same_guards =
            || self.shape.shaped.guards.read_params(params).eq(self.guarded.iter().copied());
        self.key == key
            && !self.shape.is_hot(options.hot)
            && self.steady.iter().all(|known| known.holds(params))
            && (self.defers_atomics.is_none()
                || self.defers_atomics == may_defer(&self.shape.shaped, launch))
            && (self.guarded.is_empty() || same_guards())
    }

    /// Builds its variants; false if `source` lacks one.
    fn build(&self, options: &Options, source: Source) -> Result<bool, String> {
        let needed = || self.general.iter().chain(self.interior.iter().map(|(variant, _)| variant));
        let missing = needed().filter(|variant| variant.may_come_from(source));
        compile::side_by_side(missing.map(|variant| {
            || variant.build(&self.form.prepared, &self.shape.shaped, options, source)
        }))?;
        needed().try_fold(true, |all, variant| Ok(variant.program()?.is_some() && all))
    }

    fn code(&self) -> Code<'_> {
        Code {
            general: self.general.as_ref().and_then(|variant| variant.program().ok()?),
            interior: self
                .interior
                .as_ref()
                .and_then(|(variant, interior)| Some((variant.program().ok()??, &interior.blocks))),
        }
    }
}
