//! The layout of threads' stacks. A stack holds locals and `alloca`s; registers live elsewhere.

use anywarp_ir::analysis::{callees, callees_first};
use anywarp_ir::{FrameLayout, FuncId, Kernel, Op};
use rustc_hash::FxHashMap;

/// The widest access, to which stacks are aligned at least.
const MIN_ALIGN: u64 = 32;

/// What a kernel asks of each thread's stack.
pub struct StackNeeds {
    /// Enough for every chain of calls without recursion.
    pub fixed_bytes: u64,
    pub align: u64,
    /// Whether recursion or `alloca` may take more.
    pub is_dynamic: bool,
}

impl StackNeeds {
    pub fn of(kernel: &Kernel) -> Self {
        let mut needs = Self { fixed_bytes: 0, align: MIN_ALIGN, is_dynamic: false };
        // What a call of each function takes. A callee that is not known yet is a caller too.
        let mut known = FxHashMap::<FuncId, u64>::default();
        for id in callees_first(&kernel.functions, kernel.entry) {
            let function = &kernel.functions[&id];
            let mut below = 0;
            for callee in callees(function) {
                below = below.max(known.get(&callee).copied().unwrap_or(0));
                needs.is_dynamic |= !known.contains_key(&callee);
            }
            needs.is_dynamic |= function.insts().any(|inst| inst.op == Op::SetStackTop);
            let layout = FrameLayout::of(function);
            needs.align = needs.align.max(layout.align.into());
            known.insert(id, u64::from(layout.align - 1) + u64::from(layout.bytes) + below);
        }
        Self { fixed_bytes: known[&kernel.entry], ..needs }
    }
}
