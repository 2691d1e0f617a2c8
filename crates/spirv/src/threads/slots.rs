//! Keeps in local memory the values that a thread needs where it resumes.
//!
//! Any block may then be entered from the function's entry, with no change to SSA form. A value is
//! stored where it is defined and loaded where it is used, and drivers keep such words in registers.

use anywarp_ir::analysis::{Cfg, Defs, Liveness};
use anywarp_ir::{Access, Block, Function, Op, Space, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Code, Val, edit};
use crate::memory::Layout;

const LOCAL: Access = Access::plain(Space::Local);

/// A place in local memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(u32);

impl Slot {
    pub fn new(layout: &mut Layout) -> Self {
        Self(layout.add_local(Type::B32))
    }

    pub fn get(self, code: &Code) -> Val<'_> {
        self.read(code, Type::B32)
    }

    fn read(self, code: &Code, ty: Type) -> Val<'_> {
        code.load(LOCAL, code.word(self.0), ty.max(Type::B32)).resize(ty)
    }

    pub fn set(self, value: Val) {
        let code = value.code;
        code.store(LOCAL, code.word(self.0), value.resize(value.ty().max(Type::B32)));
    }
}

/// Leaves in the entry only what is fixed for a whole thread, and gives the block that follows it.
pub fn split_prologue(func: &mut Function) -> Block {
    let entry = func.entry();
    let body = func.split_block(entry, 0);
    let (mut fixed, mut constants) = (FxHashSet::default(), FxHashSet::default());
    for &block in &Cfg::new(func).order()[1..] {
        for inst in std::mem::take(&mut func.blocks[block].insts) {
            let is_fixed = match inst.op {
                Op::Load(access) => {
                    access.space == Space::Param && constants.contains(&inst.args[0])
                }
                _ if block == body => {
                    inst.op.is_pure() && inst.args.iter().all(|arg| fixed.contains(arg))
                }
                _ => inst.op.is_pure() && inst.args.is_empty(),
            };
            if is_fixed {
                fixed.extend(inst.results.iter().copied());
                constants.extend(matches!(inst.op, Op::Const(_)).then(|| inst.results[0]));
            }
            func.blocks[if is_fixed { entry } else { block }].insts.push(inst);
        }
    }
    body
}

/// Gives a slot to each value that is live at one of `resumptions` and not defined in the entry.
pub fn demote(func: &mut Function, layout: &mut Layout, resumptions: &[Block]) {
    let (cfg, defs) = (Cfg::new(func), Defs::new(func));
    let liveness = Liveness::new(func, &cfg, &defs);
    let live = resumptions.iter().flat_map(|&block| liveness.at(block));
    let kept: FxHashSet<Value> =
        live.copied().filter(|&it| defs.block(it) != func.entry()).collect();

    // Values that are never live together share a slot: narrow ones first, then wide ones.
    let (mut slots, mut pools) = (FxHashMap::<Value, Slot>::default(), [Vec::new(), Vec::new()]);
    for &block in cfg.order() {
        let mut taken: FxHashSet<Slot> =
            liveness.at(block).iter().filter_map(|value| slots.get(value).copied()).collect();
        for value in func.blocks[block].definitions().filter(|value| kept.contains(value)) {
            let pool = &mut pools[usize::from(func.values[value] == Type::B64)];
            let slot =
                pool.iter().copied().find(|slot| !taken.contains(slot)).unwrap_or_else(|| {
                    pool.push(Slot(layout.add_local(func.values[value])));
                    pool[pool.len() - 1]
                });
            taken.insert(slot);
            slots.insert(value, slot);
        }
    }

    edit(func, |code| {
        for &block in cfg.order() {
            let mut data = code.func().blocks[block].clone();
            code.func().blocks[block].insts.clear();
            code.enter(block);
            let mut loaded = FxHashMap::default();
            data.map_uses(|value| match slots.get(&value) {
                Some(slot) if defs.block(value) != block => {
                    *loaded.entry(value).or_insert_with(|| slot.read(code, code.val(value).ty()).id)
                }
                _ => value,
            });
            let defined: Vec<_> = data.definitions().collect();
            code.func().blocks[block].insts.extend(data.insts);
            for value in defined {
                slots.get(&value).inspect(|slot| slot.set(code.val(value)));
            }
            code.finish(data.term);
        }
    });
}
