//! Appends instructions and control flow, for the passes that expand one operation into many.

mod value;

use std::cell::{Cell, RefCell, RefMut};

use anywarp_ir::analysis::{Bounds, Cfg, Defs, Ranges};
use anywarp_ir::{
    Access, AtomicOp, BarrierOp, Block, Builder, Dim, Edge, Function, Inst, Op, Order, Scope,
    Space, Special, Terminator, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shader::Field;
pub use value::Val;

/// Appends to a function.
pub struct Code {
    func: RefCell<Function>,
    block: Cell<Block>,
}

/// An access that other threads of the block, or of the device, see.
pub const fn relaxed(space: Space) -> Access {
    let scope = if matches!(space, Space::Shared) { Scope::Block } else { Scope::Device };
    Access { space, order: Order::Relaxed, scope }
}

/// The ranges of the values of `func`.
pub fn ranges(func: &Function, bounds: Bounds) -> Ranges {
    Ranges::new(func, &Cfg::new(func), &Defs::new(func), bounds, &[])
}

/// `sources`, and all that they flow into along edges and through the instructions that `pass`.
pub fn dependents(
    func: &Function,
    sources: impl Iterator<Item = Value>,
    pass: impl Fn(&Inst) -> bool,
) -> FxHashSet<Value> {
    let mut users = FxHashMap::<Value, Vec<Value>>::default();
    for inst in func.insts().filter(|inst| pass(inst)) {
        inst.args.iter().for_each(|&arg| users.entry(arg).or_default().extend(&inst.results));
    }
    for edge in func.blocks.values().flat_map(|data| data.term.edges()) {
        for (&arg, &param) in edge.args.iter().zip(&func.blocks[edge.target].params) {
            users.entry(arg).or_default().push(param);
        }
    }
    let (mut reached, mut work) = (FxHashSet::default(), sources.collect::<Vec<_>>());
    while let Some(value) = work.pop() {
        if reached.insert(value) {
            work.extend(users.get(&value).into_iter().flatten());
        }
    }
    reached
}

/// Lets `write` add to `func`, at first at the end of its entry.
pub fn edit<T>(func: &mut Function, write: impl FnOnce(&Code) -> T) -> T {
    let block = Cell::new(func.entry());
    let code = Code { func: RefCell::new(std::mem::replace(func, Function::new(""))), block };
    let outcome = write(&code);
    *func = code.func.into_inner();
    outcome
}

/// Offers each instruction, with its operands, to `expand`, which may write other code for it and
/// give the results. Operands are still the values that analyses of `func` know.
pub fn rewrite(
    func: &mut Function,
    mut expand: impl for<'c> FnMut(&'c Code, &Inst, &[Val<'c>]) -> Option<Vec<Val<'c>>>,
) {
    let mut replaced = FxHashMap::<Value, Value>::default();
    let order = Cfg::new(func).order().to_vec();
    edit(func, |code| {
        for block in order {
            code.enter(block);
            let insts = std::mem::take(&mut code.func().blocks[block].insts);
            let term = std::mem::take(&mut code.func().blocks[block].term);
            for inst in insts {
                let args: Vec<_> = inst.args.iter().map(|&arg| code.val(arg)).collect();
                let Some(results) = expand(code, &inst, &args) else {
                    code.func().blocks[code.block.get()].insts.push(inst);
                    continue;
                };
                for (&old, new) in inst.results.iter().zip(results) {
                    replaced.insert(old, replaced.get(&new.id).copied().unwrap_or(new.id));
                }
            }
            code.finish(term);
        }
    });
    if !replaced.is_empty() {
        for data in func.blocks.values_mut() {
            data.map_uses(|value| replaced.get(&value).copied().unwrap_or(value));
        }
    }
}

/// Instructions.
impl Code {
    pub fn func(&self) -> RefMut<'_, Function> {
        self.func.borrow_mut()
    }

    pub fn val(&self, id: Value) -> Val<'_> {
        Val { code: self, id }
    }

    pub fn result_types(&self, inst: &Inst) -> Vec<Type> {
        inst.results.iter().map(|&result| self.val(result).ty()).collect()
    }

    pub fn inst(&self, op: Op, args: &[Val], types: &[Type]) -> Vec<Val<'_>> {
        let results =
            Builder::new(&mut self.func(), self.block.get()).inst(op, &Val::ids(args), types);
        results.into_iter().map(|id| self.val(id)).collect()
    }

    pub fn value(&self, op: Op, args: &[Val], ty: Type) -> Val<'_> {
        self.inst(op, args, &[ty])[0]
    }

    pub fn constant(&self, ty: Type, bits: u64) -> Val<'_> {
        self.value(Op::Const(bits & ty.mask()), &[], ty)
    }

    pub fn word(&self, bits: u32) -> Val<'_> {
        self.constant(Type::B32, bits.into())
    }

    pub fn truth(&self, holds: bool) -> Val<'_> {
        self.constant(Type::B1, holds.into())
    }

    pub fn special(&self, special: Special) -> Val<'_> {
        self.value(Op::Special(special), &[], Type::B32)
    }

    /// The thread's number in its block.
    pub fn thread(&self) -> Val<'_> {
        self.special(Special::ThreadId(Dim::X))
    }

    /// The workgroup's number in its dispatch.
    pub fn workgroup(&self) -> Val<'_> {
        let inward = |outer, &dim| {
            self.special(Special::GridDim(dim)) * outer + self.special(Special::BlockId(dim))
        };
        Dim::ALL.iter().rfold(self.word(0), inward)
    }

    pub(crate) fn field(&self, field: Field) -> Val<'_> {
        let access = Access { order: Order::Invariant, ..Access::plain(Space::Param) };
        self.value(Op::Load(access), &[self.word(field.offset())], field.ty())
    }

    pub fn load(&self, access: Access, address: Val, ty: Type) -> Val<'_> {
        self.value(Op::Load(access), &[address], ty)
    }

    pub fn store(&self, access: Access, address: Val, value: Val) {
        self.inst(Op::Store(access), &[address, value], &[]);
    }

    /// `args` are the address and the operands.
    pub fn atomic(&self, op: AtomicOp, access: Access, args: &[Val]) -> Val<'_> {
        self.value(Op::Atomic(op, access), args, args[1].ty())
    }

    pub fn fence(&self, scope: Scope) {
        self.inst(Op::Fence(Order::AcquireRelease, scope), &[], &[]);
    }

    pub fn barrier(&self) {
        self.inst(Op::Barrier(BarrierOp::Sync), &[self.word(0), self.word(0)], &[]);
    }
}

/// Control flow.
impl Code {
    /// A new block with parameters of these types.
    pub fn block(&self, types: &[Type]) -> Block {
        let mut func = self.func();
        let block = func.add_block();
        types.iter().for_each(|&ty| _ = func.add_param(block, ty));
        block
    }

    pub fn current(&self) -> Block {
        self.block.get()
    }

    /// Goes on at the end of `block`, and gives its parameters.
    pub fn enter(&self, block: Block) -> Vec<Val<'_>> {
        self.block.set(block);
        self.func().blocks[block].params.iter().map(|&param| self.val(param)).collect()
    }

    pub fn finish(&self, term: Terminator) {
        self.func().blocks[self.block.get()].term = term;
    }

    pub fn jump(&self, target: Block, args: &[Val]) {
        self.finish(Terminator::Jump(Edge { target, args: Val::ids(args).into_vec() }));
    }

    /// Leaves for `target` if `condition` holds.
    pub fn jump_if(&self, condition: Val, target: Block, args: &[Val]) {
        let rest = self.block(&[]);
        let edges = [Edge { target, args: Val::ids(args).into_vec() }, Edge::to(rest)];
        self.finish(Terminator::Branch(condition.id, edges));
        self.enter(rest);
    }

    /// Ends the block with a jump to `targets[selector]`.
    pub fn switch(&self, selector: Val, targets: &[Block]) {
        let edges: Vec<_> = targets.iter().copied().map(Edge::to).collect();
        let mut func = self.func();
        let mut builder = Builder::new(&mut func, self.block.get());
        anywarp_ir::passes::dispatch(&mut builder, selector.id, 0, &edges);
    }

    /// What `then` gives if `condition` holds, else what `otherwise` gives.
    pub fn choose_all<'c>(
        &'c self,
        condition: Val,
        then: impl FnOnce() -> Vec<Val<'c>>,
        otherwise: impl FnOnce() -> Vec<Val<'c>>,
    ) -> Vec<Val<'c>> {
        let (first, second) = (self.block(&[]), self.block(&[]));
        self.finish(Terminator::Branch(condition.id, [Edge::to(first), Edge::to(second)]));
        self.enter(first);
        let values = then();
        let join = self.block(&values.iter().map(|value| value.ty()).collect::<Vec<_>>());
        self.jump(join, &values);
        self.enter(second);
        self.jump(join, &otherwise());
        self.enter(join)
    }

    pub fn choose<'c>(
        &'c self,
        condition: Val,
        then: impl FnOnce() -> Val<'c>,
        otherwise: impl FnOnce() -> Val<'c>,
    ) -> Val<'c> {
        self.choose_all(condition, || vec![then()], || vec![otherwise()])[0]
    }

    pub fn when(&self, condition: Val, then: impl FnOnce()) {
        let then = || {
            then();
            Vec::new()
        };
        self.choose_all(condition, then, Vec::new);
    }

    /// Runs `body`, which gives whether to go round again and the next state; gives the last state.
    pub fn repeat<'c, const N: usize>(
        &'c self,
        first: [Val<'c>; N],
        body: impl FnOnce([Val<'c>; N]) -> (Val<'c>, [Val<'c>; N]),
    ) -> [Val<'c>; N] {
        let header = self.block(&first.map(Val::ty));
        self.jump(header, &first);
        let state = self.enter(header);
        let (again, next) = body(std::array::from_fn(|index| state[index]));
        self.jump_if(again, header, &next);
        next
    }

    /// `for (i = start; i < end; i += step) body(i)`
    pub fn count<'c>(
        &'c self,
        start: Val<'c>,
        end: Val<'c>,
        step: u32,
        body: impl FnOnce(Val<'c>),
    ) {
        self.when(start.ult(end), || {
            self.repeat([start], |[index]| {
                body(index);
                ((index + step).ult(end), [index + step])
            });
        });
    }
}
