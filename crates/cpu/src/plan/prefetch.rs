//! Asking for memory before it is needed.
//!
//! A GPU hides latency with other warps; a core that works through a block has little else in
//! flight, and its prefetcher does not see the pattern. So contiguous global accesses announce the
//! address that they will have a little later: in a later iteration of a loop that jumps through
//! memory, or, where blocks have barriers or several rows, in a later block.

use anywarp_ir::analysis::{Induction, Loop, Shape, Shapes, Structure};
use anywarp_ir::{BinaryOp, Block, Builder, Dim, Function, Inst, Op, Space, Special, Value};
use rustc_hash::FxHashMap;

use super::Geometry;

/// More prefetches than this mean enough work to hide the latency.
const MOST: usize = 12;

/// Adds prefetches. `vector` has the shapes within a vector, and `interchanged` names loop headers.
pub fn insert(
    func: &mut Function,
    structure: &Structure,
    vector: &Shapes,
    interchanged: &[Block],
    geometry: &Geometry,
) {
    // So many threads make streams that are long enough for the processor to follow.
    if geometry.threads > 4096 {
        return;
    }
    let has_rows = geometry.block().is_some_and(|[_, y, z]| y * z > 1);
    // How many iterations or blocks ahead; those of fused blocks take longer.
    let distance = if geometry.fused > 1 { 1 } else { 2 };
    let original = func.clone();
    let is_barrier = |inst: &Inst| matches!(inst.op, Op::Barrier(_));
    let streams = |inst: &Inst| {
        inst.op.access().is_some_and(|access| access.space == Space::Global && !access.is_strong())
            && matches!(vector.get(inst.args[0]), Shape::Affine(affine) if (1..=16).contains(&affine.stride))
    };
    let has_barriers = original.insts().any(is_barrier);
    let (mut announced, mut count) = (Vec::new(), 0);
    for &block in
        structure.order().iter().filter(|&&block| original.blocks[block].insts.iter().any(streams))
    {
        let around = structure.loops.innermost(block);
        let jumps = |around: &&Loop| {
            let insts = || around.blocks.iter().flat_map(|&block| &original.blocks[block].insts);
            // A loop that only reads is likely to read what other threads just did.
            let writes = insts().any(|inst| streams(inst) && inst.results.is_empty());
            insts().any(is_barrier) || interchanged.contains(&around.header) || (writes && has_rows)
        };
        let steps: FxHashMap<Value, Option<Value>> = match around.filter(jumps) {
            Some(around) => Induction::find(&original, structure, around)
                .iter()
                .map(|counter| (counter.param, Some(counter.step)))
                .collect(),
            None if has_barriers || (has_rows && around.is_none()) => {
                let ids = original.blocks[original.entry()]
                    .insts
                    .iter()
                    .filter(|inst| inst.op == Op::Special(Special::BlockId(Dim::X)));
                ids.map(|inst| (inst.results[0], None)).collect()
            }
            None => continue,
        };
        let mut ahead =
            Ahead { original: &original, structure, steps, distance, known: FxHashMap::default() };
        let insts = std::mem::take(&mut func.blocks[block].insts);
        let mut builder = Builder::new(func, block);
        for inst in insts {
            // Without barriers, accesses to one array are a stencil, whose rows other threads fetch.
            let what = inst.args.first().map(|&address| {
                if has_barriers {
                    line_of(&original, structure, address)
                } else {
                    array_of(&original, structure, address)
                }
            });
            let key = (around.map(|around| around.header), what);
            if streams(&inst) && !announced.contains(&key) && count < MOST {
                announced.push(key);
                builder.loc = inst.loc;
                if let Some(later) = ahead.value(&mut builder, inst.args[0], 16) {
                    builder.inst(Op::Prefetch, &[later], &[]);
                    count += 1;
                }
            }
            builder.func.blocks[block].insts.push(inst);
        }
    }
}

/// `address` without a constant offset that is less than a cache line.
fn line_of(func: &Function, structure: &Structure, address: Value) -> Value {
    let sum =
        structure.defs.inst(func, address).filter(|inst| inst.op == Op::Binary(BinaryOp::Add));
    let is_near = |sum: &&Inst| {
        structure
            .defs
            .constant(func, sum.args[1])
            .is_some_and(|bytes| (bytes as i64).unsigned_abs() < 64)
    };
    sum.filter(is_near).map_or(address, |sum| sum.args[0])
}

/// The value that offsets were added to, which compilers put on the left.
pub fn array_of(func: &Function, structure: &Structure, mut address: Value) -> Value {
    while let Some(sum) =
        structure.defs.inst(func, address).filter(|inst| inst.op == Op::Binary(BinaryOp::Add))
    {
        address = sum.args[0];
    }
    address
}

/// Recomputes values for a later time.
struct Ahead<'a> {
    original: &'a Function,
    structure: &'a Structure,
    /// The values that advance, and by how much if not by one.
    steps: FxHashMap<Value, Option<Value>>,
    distance: u64,
    known: FxHashMap<Value, Option<Value>>,
}

impl Ahead<'_> {
    /// What `value` will be, if that is something else.
    fn value(&mut self, builder: &mut Builder, value: Value, depth: u32) -> Option<Value> {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let later = if let Some(&step) = self.steps.get(&value) {
            let step = step.unwrap_or_else(|| builder.constant(builder.ty(value), 1));
            let distance = builder.binary_imm(BinaryOp::Mul, step, self.distance);
            Some(builder.binary(BinaryOp::Add, value, distance))
        } else {
            let inst = self
                .structure
                .defs
                .inst(self.original, value)
                .filter(|inst| inst.op.is_pure() && depth > 0)?;
            let args: Vec<_> = inst
                .args
                .iter()
                .map(|&arg| self.value(builder, arg, depth - 1).unwrap_or(arg))
                .collect();
            (args[..] != inst.args[..])
                .then(|| builder.value(inst.op.clone(), &args, builder.ty(value)))
        };
        self.known.insert(value, later);
        later
    }
}
