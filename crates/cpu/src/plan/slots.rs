//! Where values live between regions.
//!
//! A value that is the same in the whole block is stored once. One that is cheap to derive from
//! such values and the thread number is recomputed, which also keeps its shape. Only the rest take
//! an array with an element for each thread; values that are never live at the same cut share one.

use anywarp_ir::analysis::Liveness;
use anywarp_ir::{BinaryOp, Block, ConvertOp, Function, Inst, Op, Space, Type, UnaryOp, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::cuts::Cuts;

/// The most operations that are worth repeating to save a value's store and load.
const RECOMPUTE: u32 = 40;

/// A place in a block's state, by its offset in bytes. Values narrower than `b32` are widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// One value.
    Block(u32),
    /// An array with a value for each thread.
    Thread(u32),
}

/// How a region gets a value that another one defines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Transport {
    /// By repeating its instruction, at this cost.
    Recompute(u32),
    /// From a [`Slot::Block`].
    Once,
    /// From a [`Slot::Thread`].
    #[default]
    PerThread,
}

/// The layout of a block's state.
pub struct Slots {
    threads: u32,
    /// Its size so far.
    pub bytes: u32,
    transports: SecondaryMap<Value, Transport>,
    assigned: FxHashMap<Value, Slot>,
    /// The values that each cut takes per thread.
    live: SecondaryMap<Block, Vec<Value>>,
}

/// Values that share an array, and the cuts at which one of them is live.
struct Class {
    values: Vec<Value>,
    cuts: Vec<Block>,
    ty: Type,
}

impl Class {
    fn absorb(&mut self, other: &mut Self) -> bool {
        let apart = self.ty == other.ty
            && other.cuts.iter().all(|cut| self.cuts.binary_search(cut).is_err());
        if apart {
            self.values.append(&mut other.values);
            self.cuts.append(&mut other.cuts);
            self.cuts.sort_unstable();
        }
        apart
    }
}

impl Slots {
    /// Assigns arrays to the values that are live at a cut.
    pub fn new(func: &Function, cuts: &Cuts, threads: u32) -> Self {
        let transports = choose_transports(func, cuts);
        let mut this = Self {
            threads,
            bytes: 0,
            transports,
            assigned: FxHashMap::default(),
            live: SecondaryMap::new(),
        };
        let structure = &cuts.structure;
        let entries: Vec<_> = func
            .blocks
            .keys()
            .filter(|&block| cuts.waits[block].is_some() && structure.cfg.is_reachable(block))
            .collect();
        if entries.len() == 1 {
            return this;
        }

        let liveness = Liveness::new(func, &structure.cfg, &structure.defs);
        let (mut classes, mut class_of) =
            (Vec::<Class>::new(), FxHashMap::<Value, usize>::default());
        for &cut in &entries {
            let live = liveness.at(cut).iter().chain(&func.blocks[cut].params).copied();
            this.live[cut] =
                live.filter(|&value| this.transports[value] == Transport::PerThread).collect();
            for &value in &this.live[cut] {
                let class = *class_of.entry(value).or_insert_with(|| {
                    classes.push(Class {
                        values: vec![value],
                        cuts: Vec::new(),
                        ty: func.values[value].max(Type::B32),
                    });
                    classes.len() - 1
                });
                classes[class].cuts.push(cut);
            }
        }
        // A parameter that shares its argument's array needs no copy.
        for &cut in entries.iter().rev() {
            for (_, edge) in structure.cfg.edges_into(func, cut) {
                for (param, arg) in func.blocks[cut].params.iter().zip(&edge.args) {
                    if let (Some(&a), Some(&b)) = (class_of.get(param), class_of.get(arg))
                        && let Ok([kept, other]) = classes.get_disjoint_mut([a, b])
                        && kept.absorb(other)
                    {
                        class_of.extend(kept.values.iter().map(|&value| (value, a)));
                    }
                }
            }
        }
        let mut arrays = Vec::<Class>::new();
        for mut class in classes.into_iter().filter(|class| !class.values.is_empty()) {
            if !arrays.iter_mut().any(|array| array.absorb(&mut class)) {
                arrays.push(class);
            }
        }
        for array in arrays {
            let slot = Slot::Thread(this.add_array(array.ty));
            this.assigned.extend(array.values.into_iter().map(|value| (value, slot)));
        }
        this
    }

    /// Makes room for an element of this type for each thread, and gives its offset.
    pub fn add_array(&mut self, ty: Type) -> u32 {
        const CACHE_LINE: u32 = 64;
        let offset = self.bytes.next_multiple_of(CACHE_LINE);
        // The extra line keeps the arrays of a large block out of each other's cache sets.
        self.bytes = offset + self.threads * ty.bytes() + CACHE_LINE;
        offset
    }

    /// How `value` travels.
    pub fn transport(&self, value: Value) -> Transport {
        self.transports[value]
    }

    /// The values that `cut` takes per thread, its parameters included.
    pub fn live(&self, cut: Block) -> &[Value] {
        &self.live[cut]
    }

    /// The slot of a value that some region reads.
    pub fn get(&self, value: Value) -> Option<Slot> {
        self.assigned.get(&value).copied()
    }

    /// The slot from which a region reads `value`.
    pub fn require(&mut self, value: Value) -> Slot {
        *self.assigned.entry(value).or_insert_with(|| {
            debug_assert_eq!(self.transports[value], Transport::Once);
            self.bytes = self.bytes.next_multiple_of(8) + 8;
            Slot::Block(self.bytes - 8)
        })
    }
}

fn choose_transports(func: &Function, cuts: &Cuts) -> SecondaryMap<Value, Transport> {
    let mut transports = SecondaryMap::<Value, Transport>::new();
    for data in cuts.structure.order().iter().map(|&block| &func.blocks[block]) {
        for value in data.definitions().filter(|&value| cuts.shapes.is_uniform(value)) {
            transports[value] = Transport::Once;
        }
        for inst in data.insts.iter().filter(|inst| inst.results.len() == 1) {
            let result = inst.results[0];
            let is_constant = |&arg: &Value| cuts.structure.defs.constant(func, arg).is_some();
            let is_param = matches!(inst.op, Op::Load(access) if access.space == Space::Param)
                && is_constant(&inst.args[0]);
            if is_param || (inst.op.is_pure() && inst.args.is_empty()) {
                transports[result] = Transport::Recompute(0);
            } else if transports[result] == Transport::PerThread
                && is_index_arithmetic(inst, is_constant)
            {
                let cost = inst.args.iter().try_fold(1, |cost, &arg| match transports[arg] {
                    Transport::Recompute(more) => Some(cost + more),
                    Transport::Once => Some(cost),
                    Transport::PerThread => None,
                });
                transports[result] = cost
                    .filter(|&cost| cost <= RECOMPUTE)
                    .map_or(Transport::PerThread, Transport::Recompute);
            }
        }
    }
    transports
}

/// Whether `inst` is cheap arithmetic on integers.
pub fn is_index_arithmetic(inst: &Inst, is_constant: impl Fn(&Value) -> bool) -> bool {
    use BinaryOp::*;
    match inst.op {
        Op::Binary(UDiv | SDiv | URem | SRem) => is_constant(&inst.args[1]),
        Op::Binary(op) => !matches!(op, FAdd | FSub | FMul | FDiv | FMin | FMax),
        Op::Convert(op) => {
            matches!(op, ConvertOp::ZeroExtend | ConvertOp::SignExtend | ConvertOp::Truncate)
        }
        Op::Unary(UnaryOp::Not)
        | Op::Compare(_)
        | Op::Select
        | Op::ToGeneric(_)
        | Op::FromGeneric(_) => true,
        _ => false,
    }
}
