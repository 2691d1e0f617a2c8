//! The order of the passes that turn a kernel into what [`emit`](crate::emit) takes.

use anywarp_ir::analysis::{Bounds, Cfg, DomTree, Loops};
use anywarp_ir::{Function, Kernel, Op, Space, passes};

use crate::arithmetic::{Routines, floats, integers};
use crate::memory::arguments::{self, Arguments};
use crate::memory::{self, Layout, atomics, elements, spaces};
use crate::services::{self, Services};
use crate::threads::{self, Mapping};
use crate::tune::{addresses, guards, loads, unroll};
use crate::{Features, Options, Refusal, geometry};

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
    services::merge_assertions(&mut func);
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

fn tune(func: &mut Function, layout: &mut Layout, bounds: Bounds, features: &Features) {
    guards::flatten(func, layout, features.max_shared_bytes);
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

impl Program {
    pub fn new(kernel: &Kernel, features: &Features, options: &Options) -> Result<Self, Refusal> {
        let threads = options.block.iter().product();
        let mut func = specialise(kernel, options, threads::bounds(threads));
        let frame = func.locals[0].size.next_multiple_of(16);
        let mut layout = Layout {
            shared_bytes: kernel.shared_bytes + options.dynamic_shared_bytes,
            local_bytes: frame,
            indexed_bytes: frame,
            scratch_bytes: 0,
        };
        let mut services = Services { names: Vec::new(), block: options.block };
        let mut fallbacks = Vec::new();

        // What makes threads wait or exit comes before their mapping.
        if let Some(range) = options.forbidden {
            memory::forbid(&mut func, range);
        }
        services::report_traps(&mut func);
        services::post_requests(&mut func, &mut services, frame);
        let has_locks = !features.int64_atomics.global && atomics::lock_wide(&mut func);
        fallbacks.extend(has_locks.then_some("64-bit atomics"));
        let mapping = threads::map(&mut func, &mut layout, threads, features, options, |func| {
            // These loops and branches would only blur the analysis of waits.
            services::post_messages(func, &mut services);
            spaces::infer(func);
            spaces::dispatch(func);
        });
        fallbacks.extend(&mapping.fallbacks);
        if layout.local_bytes > MOST_LOCAL_BYTES {
            return Err(Refusal(format!("more than {MOST_LOCAL_BYTES} bytes of local memory")));
        }

        let bounds = threads::bounds(mapping.invocations);
        simplify(&mut func, bounds);
        let has_wide_atomics = features.shared_layouts && features.int64_atomics.shared;
        if layout.shared_bytes > features.max_shared_bytes {
            fallbacks.push("shared memory of this size");
            memory::move_shared(&mut func, &mut layout);
        } else if !has_wide_atomics
            && func.insts().any(|it| atomics::is_wide(&func, it, &[Space::Shared]))
        {
            fallbacks.push("64-bit atomics in shared memory");
            memory::move_shared(&mut func, &mut layout);
        }
        let flushes = !features.single.keeps_subnormals || !features.double.keeps_subnormals;
        atomics::expand(&mut func, features, options.exact_subnormals && flushes);

        let mut routines = Routines::default();
        fallbacks.extend(floats::expand(
            &mut func,
            &mut routines,
            features,
            options.exact_subnormals,
        ));
        fallbacks.dedup();
        for routine in &mut routines.functions {
            simplify(routine, bounds);
            integers::expand(routine, bounds);
            simplify(routine, bounds);
        }
        tune(&mut func, &mut layout, bounds, features);
        elements::legalise(&mut func, features.shared_layouts);
        simplify(&mut func, bounds);
        if layout.indexed_bytes > MOST_INDEXED_BYTES {
            fallbacks.push("local memory of this size");
            memory::move_local(&mut func, &mut layout, mapping.invocations);
            simplify(&mut func, bounds);
        }
        let cfg = Cfg::new(&func);
        if features.limits_loops
            && !(Loops::new(&cfg, &DomTree::new(&cfg)).all().is_empty()
                && routines.functions.is_empty())
        {
            services::notice_loop_limit(&mut func);
        }
        let may_fault = services::uses_mailbox(&func);
        let arguments = arguments::place(&mut func, kernel.param_bytes(), features.max_push_bytes);
        if arguments.in_memory {
            elements::legalise(&mut func, features.shared_layouts);
        }
        if features.address_offset != 0 {
            memory::offset_addresses(&mut func, features.address_offset);
        }
        elements::index(&mut func, bounds);
        simplify(&mut func, bounds);
        integers::expand(&mut func, bounds);
        simplify(&mut func, bounds);
        debug_assert!(!func.insts().any(|inst| matches!(inst.op, Op::CallHost(_))));
        Ok(Self {
            main: func,
            routines,
            layout,
            mapping,
            arguments,
            services,
            may_fault,
            fallbacks,
        })
    }
}
