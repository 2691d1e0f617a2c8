//! The order of the passes that turn a kernel into what [`emit`](crate::emit) takes.

use anywarp_ir::analysis::{Bounds, Cfg, DomTree, Loops};
use anywarp_ir::{Block, Edge, Function, Kernel, Space, Terminator, passes};

use crate::arithmetic::{Routines, floats, integers};
use crate::memory::arguments::{self, Arguments};
use crate::memory::{self, Layout, atomics, checks, elements, spaces};
use crate::services::{self, Services, faults, messages, requests};
use crate::threads::{self, Mapping};
use crate::tune::{addresses, loads, unroll};
use crate::{Features, Options, Refusal, clock, geometry};

/// Drivers fail in many ways with more local memory in an invocation.
const MOST_LOCAL_BYTES: u32 = 512 << 10;
/// NVIDIA's driver fails to compile a much larger array.
const MOST_INDEXED_BYTES: u32 = 8 << 10;

/// A kernel whose every operation is one that the device has.
pub struct Program {
    pub main: Function,
    pub routines: Routines,
    pub layout: Layout,
    pub mapping: Mapping,
    pub arguments: Arguments,
    pub services: Services,
    pub may_fault: bool,
    pub fallbacks: Vec<&'static str>,
}

pub fn check_local_bytes(bytes: u32) -> Result<(), Refusal> {
    let refusal = || Refusal(format!("more than {MOST_LOCAL_BYTES} bytes of local memory"));
    (bytes <= MOST_LOCAL_BYTES).then_some(()).ok_or_else(refusal)
}

fn simplify(func: &mut Function, bounds: Bounds) {
    debug_assert_eq!(anywarp_ir::verify_function(func), Ok(()));
    passes::simplify(func, bounds);
}

/// One reducible function for the block's shape, with its short loops unrolled.
fn specialise(kernel: &Kernel, options: &Options, bounds: Bounds) -> Function {
    /// Frames are larger here than on NVIDIA's devices, and a limit that suffices there must here.
    const MOST_EXTRA_STACK: u32 = 16 << 10;
    const UNROLL_BUDGET: usize = 240;
    let extra = options.stack_bytes.saturating_mul(3).min(MOST_EXTRA_STACK);
    let mut func = passes::remove_calls(kernel, options.stack_bytes.saturating_add(extra));
    passes::merge_locals(&mut func);
    messages::merge_assertions(&mut func);
    geometry::apply(&mut func, kernel, options.block);
    simplify(&mut func, bounds);
    spaces::infer(&mut func);
    passes::make_reducible(&mut func);
    simplify(&mut func, bounds);
    if passes::unroll(&mut func, bounds, UNROLL_BUDGET) {
        simplify(&mut func, bounds);
    }
    func
}

fn tune(func: &mut Function, bounds: Bounds, features: &Features) {
    simplify(func, bounds);
    unroll::unroll(func);
    simplify(func, bounds);
    addresses::linearise(func);
    simplify(func, bounds);
    if features.shared_layouts {
        loads::merge_shared(func, bounds);
    }
    loads::hoist(func);
}

/// Moves shared memory to where the device has room and atomic operations for it. Gives why.
fn place_shared(
    func: &mut Function,
    layout: &mut Layout,
    features: &Features,
) -> Option<&'static str> {
    let has_wide_atomics = features.shared_layouts && features.int64_atomics.shared;
    let reason = if layout.shared_bytes > features.max_shared_bytes {
        "shared memory of this size"
    } else if !has_wide_atomics
        && func.insts().any(|it| atomics::is_wide(func, it, &[Space::Shared]))
    {
        "64-bit atomics in shared memory"
    } else {
        return None;
    };
    memory::move_shared(func, layout);
    Some(reason)
}

impl Program {
    pub fn new(kernel: &Kernel, features: &Features, options: &Options) -> Result<Self, Refusal> {
        let mut this = Self::with_threads(kernel, features, options);
        check_local_bytes(this.layout.local_bytes)?;
        let bounds = threads::bounds(this.mapping.invocations);
        this.emulate(features, options, bounds);
        tune(&mut this.main, bounds, features);
        this.finish(kernel, features, bounds);
        Ok(this)
    }

    /// Settles all that involves other threads or the host.
    fn with_threads(kernel: &Kernel, features: &Features, options: &Options) -> Self {
        let threads = options.block.iter().product();
        let mut main = specialise(kernel, options, threads::bounds(threads));
        let frame = main.locals[0].size.next_multiple_of(16);
        let mut layout = Layout {
            shared_bytes: kernel.shared_bytes + options.dynamic_shared_bytes,
            local_bytes: frame,
            indexed_bytes: frame,
            scratch_bytes: 0,
        };
        let mut services = Services { names: Vec::new(), block: options.block, local_bytes: frame };

        // What makes threads wait or exit comes before their mapping.
        if let Some(range) = options.forbidden {
            checks::forbid(&mut main, range);
        } else if options.null_params != 0 {
            checks::notice_nulls(&mut main, options.null_params);
        }
        faults::report_traps(&mut main);
        messages::find_plain_prints(&mut main);
        requests::post(&mut main, &mut services);
        let counts_time = !features.clock && clock::count_readings(&mut main, &mut layout);
        let has_locks = !features.int64_atomics.global && atomics::lock_wide(&mut main);
        let mapping = threads::map(&mut main, &mut layout, threads, features, options, |func| {
            // These loops and branches would only blur the analysis of waits.
            messages::post(func, &mut services);
            spaces::infer(func);
            spaces::dispatch(func);
        });
        let mut fallbacks = mapping.fallbacks.clone();
        fallbacks.extend(has_locks.then_some("64-bit atomics"));
        fallbacks.extend(counts_time.then_some("a counter in place of the clock"));
        let (routines, arguments) = (Routines::default(), Arguments::default());
        Self { main, routines, layout, mapping, arguments, services, may_fault: false, fallbacks }
    }

    /// Replaces the memory, atomic operations and floating point that the device lacks.
    fn emulate(&mut self, features: &Features, options: &Options, bounds: Bounds) {
        let Self { main, routines, layout, fallbacks, .. } = self;
        simplify(main, bounds);
        fallbacks.extend(place_shared(main, layout, features));
        let flushes = !features.single.keeps_subnormals || !features.double.keeps_subnormals;
        atomics::expand(main, features, options.exact_subnormals && flushes);
        if features.is_lavapipe {
            atomics::replace_fences(main);
        }
        fallbacks.extend(floats::expand(main, routines, features, options.exact_subnormals));
        fallbacks.dedup();
        for routine in &mut routines.functions {
            simplify(routine, bounds);
            integers::expand(routine, bounds);
            simplify(routine, bounds);
        }
    }

    /// Gives accesses, arguments and integer operations their last form.
    fn finish(&mut self, kernel: &Kernel, features: &Features, bounds: Bounds) {
        let Self { main, layout, .. } = self;
        elements::legalise(main, features.shared_layouts);
        simplify(main, bounds);
        if layout.indexed_bytes > MOST_INDEXED_BYTES {
            self.fallbacks.push("local memory of this size");
            memory::move_local(main, layout, self.mapping.invocations);
            simplify(main, bounds);
        }
        if features.is_lavapipe {
            // It would nest the code after each exit, and how deep that may go is limited.
            let last = merge_exits(main);
            if self.routines.functions.iter().chain([&*main]).any(has_loops) {
                faults::notice_loop_limit(main, last);
            }
        }
        self.may_fault = services::uses_mailbox(main);
        self.arguments = arguments::place(main, kernel.param_bytes(), features.max_push_bytes);
        if self.arguments.in_memory {
            elements::legalise(main, features.shared_layouts);
        }
        if features.address_offset != 0 {
            memory::offset_addresses(main, features.address_offset);
        }
        elements::index(main, bounds);
        simplify(main, bounds);
        integers::expand(main, bounds);
        simplify(main, bounds);
    }
}

/// Gives the one block in which all threads end.
fn merge_exits(func: &mut Function) -> Block {
    let last = func.add_block();
    for (block, data) in &mut func.blocks {
        if block != last && data.term == Terminator::Exit {
            data.term = Terminator::Jump(Edge::to(last));
        }
    }
    last
}

fn has_loops(func: &Function) -> bool {
    let cfg = Cfg::new(func);
    !Loops::new(&cfg, &DomTree::new(&cfg)).all().is_empty()
}
