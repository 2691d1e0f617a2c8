//! Builds one function of the IR.
//!
//! Expansions are written as arithmetic on [`Val`]s, with no regard for which operands are
//! constant: pure operations are folded and shared within a block as they are emitted, and what
//! turns out unused is swept at the end. Blocks are filled one at a time and never reopened.

mod fold;
mod ssa;
mod sweep;
mod value;

use std::cell::RefCell;

use anywarp_ir::{
    Block, Builder, Edge, Function, Loc, Local, Op, Special, Terminator, Type, Value,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::fold::Shape;
pub(crate) use self::ssa::Var;
use self::ssa::Variables;
pub(crate) use self::value::{Known, Val};
use crate::error::Result;

/// A function under construction.
pub(crate) struct Emitter(RefCell<State>);

/// A pure operation in a block, with its operands and the type of its result.
type Computation = (Block, Op, SmallVec<[Value; 4]>, Type);

struct State {
    func: Function,
    block: Block,
    loc: Loc,
    /// Holds the constants until they move to the start of the entry block.
    constants: Block,
    shapes: SecondaryMap<Value, Shape>,
    emitted: FxHashMap<Computation, Value>,
    variables: Variables,
    /// The size of what is neither a value, a variable nor a block.
    extra_size: usize,
}

impl State {
    fn builder(&mut self) -> Builder<'_> {
        Builder { func: &mut self.func, block: self.block, loc: self.loc }
    }
}

impl Emitter {
    pub fn new(name: &str, results: Vec<Type>) -> Self {
        let mut func = Function { results, ..Function::new(name) };
        Self(RefCell::new(State {
            block: func.entry(),
            constants: func.add_block(),
            func,
            loc: Loc::default(),
            shapes: SecondaryMap::new(),
            emitted: FxHashMap::default(),
            variables: Variables::default(),
            extra_size: 0,
        }))
    }

    pub fn finish(self) -> Result<Function> {
        let State { mut func, constants, variables, .. } = self.0.into_inner();
        let (entry, constants) = (func.entry(), std::mem::take(&mut func.blocks[constants].insts));
        func.blocks[entry].insts.splice(..0, constants);
        variables.into_ssa(&mut func)?;
        Ok(sweep::sweep(func))
    }

    /// How many values, variables, blocks and [other things](Self::count) there are so far.
    pub fn size(&self) -> usize {
        let State { func, variables, extra_size, .. } = &*self.0.borrow();
        func.values.len() + variables.count() + func.blocks.len() + extra_size
    }

    /// Adds to the size, for an expansion that handles more things than its text spells out.
    pub fn count(&self, things: usize) {
        self.0.borrow_mut().extra_size += things;
    }

    pub fn set_loc(&self, loc: Loc) {
        self.0.borrow_mut().loc = loc;
    }

    pub fn add_param(&self, ty: Type) -> Val<'_> {
        let func = &mut self.0.borrow_mut().func;
        self.val(func.add_param(func.entry(), ty))
    }

    pub fn add_local(&self, local: Local) -> u32 {
        let locals = &mut self.0.borrow_mut().func.locals;
        locals.push(local);
        locals.len() as u32 - 1
    }

    /// A constant, cut to its type.
    pub fn int(&self, ty: Type, bits: u64) -> Val<'_> {
        self.pure(Op::Const(bits & ty.mask()), &[], ty)
    }

    /// A `b32` constant.
    pub fn word(&self, bits: impl Into<u64>) -> Val<'_> {
        self.int(Type::B32, bits.into())
    }

    pub fn truth(&self, holds: bool) -> Val<'_> {
        self.int(Type::B1, holds.into())
    }

    /// A `b32` special value.
    pub fn special(&self, special: Special) -> Val<'_> {
        self.pure(Op::Special(special), &[], Type::B32)
    }

    /// The result of a pure operation.
    pub fn pure<'a>(&'a self, op: Op, args: &[Val<'a>], ty: Type) -> Val<'a> {
        if let Some(simpler) = fold::simplify(&op, args, ty) {
            return simpler;
        }
        let (shape, ids) = (Shape::of(&op, args), Val::ids(args));
        let state = &mut *self.0.borrow_mut();
        let (block, loc) = match op {
            Op::Const(_) => (state.constants, Loc::default()),
            _ => (state.block, state.loc),
        };
        let id =
            *state.emitted.entry((block, op, ids, ty)).or_insert_with_key(|(_, op, ids, _)| {
                let id = state.func.append(block, op.clone(), ids, ty, loc);
                state.shapes[id] = shape;
                id
            });
        self.val(id)
    }

    /// An instruction that is not pure, with results of these types.
    pub fn inst(&self, op: Op, args: &[Val], types: &[Type]) -> Vec<Val<'_>> {
        let results = self.0.borrow_mut().builder().inst(op, &Val::ids(args), types);
        results.into_iter().map(|id| self.val(id)).collect()
    }

    /// An instruction that is not pure, with one result.
    pub fn value(&self, op: Op, args: &[Val], ty: Type) -> Val<'_> {
        self.inst(op, args, &[ty])[0]
    }

    /// An instruction without results.
    pub fn effect(&self, op: Op, args: &[Val]) {
        self.inst(op, args, &[]);
    }

    /// A variable, which reads as zero until it is assigned.
    pub fn variable(&self, ty: Type) -> Var {
        let zero = self.int(ty, 0).id;
        self.0.borrow_mut().variables.add(zero)
    }

    pub fn type_of(&self, var: Var) -> Type {
        let state = self.0.borrow();
        state.func.values[state.variables.zero(var)]
    }

    pub fn get(&self, var: Var) -> Val<'_> {
        let state = &mut *self.0.borrow_mut();
        self.val(state.variables.read(var, state.block, &mut state.func))
    }

    pub fn set(&self, var: Var, value: Val) {
        let state = &mut *self.0.borrow_mut();
        state.variables.write(var, state.block, value.id);
    }

    /// Makes every later read of `var`, in any block, give `constant`.
    pub fn pin(&self, var: Var, constant: Val) {
        self.0.borrow_mut().variables.pin(var, constant.id);
    }

    pub fn add_block(&self) -> Block {
        self.0.borrow_mut().func.add_block()
    }

    /// Ends the current block and goes on in the empty block `next`.
    fn end(&self, term: Terminator, next: Block) {
        let mut state = self.0.borrow_mut();
        state.builder().finish(term);
        state.block = next;
    }

    /// Ends the current block. What follows is unreachable, up to the next label.
    pub fn terminate(&self, term: Terminator) {
        self.end(term, self.add_block());
    }

    pub fn jump(&self, target: Block) {
        self.terminate(Terminator::Jump(Edge::to(target)));
    }

    /// Falls through into the empty block `label`.
    pub fn place(&self, label: Block) {
        self.end(Terminator::Jump(Edge::to(label)), label);
    }

    /// Goes to `target` if `condition` holds, and otherwise on.
    pub fn jump_if(&self, condition: Val, target: Block) {
        let next = self.add_block();
        let term = match self.shape(condition.id) {
            Shape::Const(0) => Terminator::Jump(Edge::to(next)),
            Shape::Const(_) => Terminator::Jump(Edge::to(target)),
            Shape::Not(inverse) => Terminator::Branch(inverse, [next, target].map(Edge::to)),
            _ => Terminator::Branch(condition.id, [target, next].map(Edge::to)),
        };
        self.end(term, next);
    }

    /// Emits `body` so that it runs only if `condition` holds.
    pub fn when<T>(&self, condition: Val, body: impl FnOnce() -> T) -> T {
        let join = self.add_block();
        self.jump_if(!condition, join);
        let result = body();
        self.place(join);
        result
    }

    /// Emits a loop that carries a value from `start` on. `body` gives the next value, and whether
    /// to go round again. Returns the last value.
    pub fn repeat<'a>(
        &'a self,
        start: Val<'a>,
        body: impl FnOnce(Val<'a>) -> (Val<'a>, Val<'a>),
    ) -> Val<'a> {
        let (carried, head) = (self.variable(start.ty()), self.add_block());
        self.set(carried, start);
        self.place(head);
        let (next, again) = body(self.get(carried));
        self.set(carried, next);
        self.jump_if(again, head);
        next
    }
}
