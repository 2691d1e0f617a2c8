//! Calls as jumps over an explicit stack in local memory.
//!
//! Every function gets two more parameters: the number of its call site, and where its frame
//! starts. A caller saves the values that it still needs in its frame and jumps. A return hands
//! back the start of the frame and dispatches on the site's number; the caller finds its own frame
//! in the word below.
//!
//! ```text
//! frame: | locals | saved values | alloca ... | start of this frame | callee's frame ...
//! ```

use std::collections::BTreeMap;

use super::{Functions, Site, take_calls};
use crate::analysis::{Cfg, Defs, Liveness};
use crate::passes::Copier;
use crate::passes::reducible::dispatch;
use crate::passes::ssa::{Variable, users_where};
use crate::{
    Access, BinaryOp, Block, Builder, CompareOp, ConvertOp, Edge, FrameLayout, FuncId, Function,
    Inst, Local, Op, Space, Terminator, Trap, Type, Value,
};

const ALIGN: u32 = 16;
const STACK: Access = Access::plain(Space::Local);

/// The frame's bookkeeping, which follows the function's own locals.
const SITE: u32 = 0;
const TOP: u32 = 4;
const SAVED: u32 = 8;

/// One function that does what `entry` does.
pub fn flatten(functions: &Functions, entry: FuncId, stack_bytes: u32) -> Function {
    let framed: BTreeMap<_, _> =
        functions.iter().map(|(&id, func)| (id, Framed::new(func.clone()))).collect();
    // Fixed frames do not count against the user's limit.
    let size =
        framed.values().map(|framed| framed.bytes + ALIGN).fold(stack_bytes, u32::saturating_add);
    let mut flat = Function::new(&functions[&entry].name);
    flat.locals.push(Local { name: "stack".into(), size, align: 256 });

    let mut copiers = BTreeMap::new();
    for (&id, framed) in &framed {
        let mut copier = Copier::default();
        copier.copy(&framed.func, Cfg::new(&framed.func).order(), &mut flat);
        copiers.insert(id, copier);
    }
    let start = |id: FuncId| copiers[&id].blocks[&framed[&id].func.entry()];
    let mut builder = Builder::new(&mut flat, Block::from_u32(0));
    let (no_site, base) =
        (builder.constant(Type::B32, 0), builder.value(Op::LocalAddr(0), &[], Type::B32));
    let limit = builder.binary_imm(BinaryOp::Add, base, size.into());
    builder.jump(start(entry), &[no_site, base]);

    let mut returns_to = BTreeMap::<FuncId, Vec<Block>>::new();
    for (id, framed) in &framed {
        for site in &framed.sites {
            let Op::Call(callee) = site.call.op else { continue };
            let returns_to = returns_to.entry(callee).or_default();
            builder.block = copiers[id].blocks[&site.block];
            let mut args = vec![builder.constant(Type::B32, returns_to.len() as u64)];
            args.extend(site.call.args.iter().map(|&arg| copiers[id].value(arg)));
            builder.jump(start(callee), &args);
            returns_to.push(copiers[id].blocks[&site.after]);
        }
    }
    for (id, sites) in returns_to {
        let exit = builder.func.add_block();
        let types = [Type::B32; 2].iter().chain(&functions[&id].results);
        let params: Vec<_> = types.map(|&ty| builder.func.add_param(exit, ty)).collect();
        for &block in copiers[&id].blocks.values() {
            if let Terminator::Return(values) = builder.func.blocks[block].term.clone() {
                builder.func.blocks[block].term =
                    Terminator::Jump(Edge { target: exit, args: values });
            }
        }
        let edges: Vec<_> =
            sites.into_iter().map(|target| Edge { target, args: params[1..].to_vec() }).collect();
        builder.block = exit;
        dispatch(&mut builder, params[0], 0, &edges);
    }
    check_overflow(&mut flat, limit);
    flat
}

/// Replaces each [`Op::SetStackTop`], which by now only claims room, with a check.
fn check_overflow(func: &mut Function, limit: Value) {
    for Site { block, call, after } in take_calls(func, |op| *op == Op::SetStackTop) {
        let overflow = func.add_block();
        func.blocks[overflow].term = Terminator::Trap(Trap::StackOverflow);
        let mut builder = Builder { func, block, loc: call.loc };
        // The margin is for the word that a further call stores before its own check.
        let margin = builder.binary_imm(BinaryOp::Sub, limit, ALIGN.into());
        let fits = builder.compare(CompareOp::ULe, call.args[0], margin);
        builder.branch(fits, after, overflow);
    }
}

/// A function that keeps nothing in values across its calls.
struct Framed {
    func: Function,
    /// The calls, whose first argument is the callee's frame; `after` receives that back.
    sites: Vec<Site>,
    bytes: u32,
}

impl Framed {
    fn new(mut func: Function) -> Self {
        let mut sites = take_calls(&mut func, |op| matches!(op, Op::Call(_)));
        // Placeholders keep the graph whole, and the arguments in use, until the jumps are made.
        for site in &sites {
            let mut builder = Builder::new(&mut func, site.block);
            let zeros: Vec<_> = site
                .call
                .results
                .iter()
                .map(|&result| builder.constant(builder.ty(result), 0))
                .collect();
            builder.jump(site.after, &zeros);
            builder.inst(site.call.op.clone(), &site.call.args, &[]);
        }
        let FrameLayout { offsets, bytes: end, .. } = FrameLayout::of(&func);
        let (site_number, frame) = (func.values.push(Type::B32), func.values.push(Type::B32));
        let entry = func.entry();
        func.blocks[entry].params.splice(0..0, [site_number, frame]);
        let layout = Layout { frame, offsets, own: end.next_multiple_of(8) };
        layout.use_frame(&mut func);
        let bytes = (layout.own + SAVED + 8 * layout.save_values(&mut func, &mut sites))
            .next_multiple_of(ALIGN);

        let body = std::mem::take(&mut func.blocks[entry].insts);
        let mut builder = Builder::new(&mut func, entry);
        let top = builder.binary_imm(BinaryOp::Add, frame, bytes.into());
        builder.inst(Op::SetStackTop, &[top], &[]);
        layout.store(&mut builder, frame, TOP, top);
        layout.store(&mut builder, frame, SITE, site_number);
        func.blocks[entry].insts.extend(body);
        Self { func, sites, bytes }
    }
}

struct Layout {
    frame: Value,
    offsets: Vec<u32>,
    /// The size of the function's own locals.
    own: u32,
}

impl Layout {
    fn store(&self, builder: &mut Builder, frame: Value, offset: u32, mut value: Value) {
        if builder.ty(value) < Type::B32 {
            value = builder.convert(ConvertOp::ZeroExtend, value, Type::B32);
        }
        let address = builder.binary_imm(BinaryOp::Add, frame, (self.own + offset).into());
        builder.inst(Op::Store(STACK), &[address, value], &[]);
    }

    fn load(&self, builder: &mut Builder, frame: Value, offset: u32, ty: Type) -> Value {
        let address = builder.binary_imm(BinaryOp::Add, frame, (self.own + offset).into());
        let value = builder.value(Op::Load(STACK), &[address], ty.max(Type::B32));
        if ty < Type::B32 { builder.convert(ConvertOp::Truncate, value, ty) } else { value }
    }

    /// Rewrites locals, stack operations, calls and returns in terms of the frame.
    fn use_frame(&self, func: &mut Function) {
        for block in func.blocks.keys() {
            let insts = std::mem::take(&mut func.blocks[block].insts);
            let mut builder = Builder::new(func, block);
            for mut inst in insts {
                builder.loc = inst.loc;
                let offset = match inst.op {
                    Op::LocalAddr(local) => Some((self.frame, self.offsets[local as usize])),
                    Op::StackTop => Some((self.load(&mut builder, self.frame, TOP, Type::B32), 0)),
                    Op::SetStackTop => {
                        self.store(&mut builder, self.frame, TOP, inst.args[0]);
                        None
                    }
                    Op::Call(_) => {
                        let top = self.load(&mut builder, self.frame, TOP, Type::B32);
                        let rounded = builder.binary_imm(BinaryOp::Add, top, (ALIGN + 3).into());
                        let next =
                            builder.binary_imm(BinaryOp::And, rounded, !u64::from(ALIGN - 1));
                        let link = builder.binary_imm(BinaryOp::Sub, next, 4);
                        builder.inst(Op::Store(STACK), &[link, self.frame], &[]);
                        inst.args.insert(0, next);
                        None
                    }
                    _ => None,
                };
                if let Some((base, offset)) = offset {
                    let args = [base, builder.constant(Type::B32, offset.into())];
                    inst = Inst { op: Op::Binary(BinaryOp::Add), args: args[..].into(), ..inst };
                }
                builder.func.blocks[block].insts.push(inst);
            }
            if let Terminator::Return(values) = builder.func.blocks[block].term.clone() {
                let site = self.load(&mut builder, self.frame, SITE, Type::B32);
                builder.finish(Terminator::Return([vec![site, self.frame], values].concat()));
            }
        }
    }

    /// Saves and restores what is live across each call, and takes the placeholders out. Gives the
    /// number of words needed.
    fn save_values(&self, func: &mut Function, sites: &mut [Site]) -> u32 {
        // Restores go in blocks of their own, so that every use reads at a block's start.
        let rests: BTreeMap<_, _> =
            sites.iter().map(|site| (site.after, func.split_block(site.after, 0))).collect();
        for site in sites.iter_mut() {
            site.block = rests.get(&site.block).copied().unwrap_or(site.block);
        }
        let (cfg, defs) = (Cfg::new(func), Defs::new(func));
        let liveness = Liveness::new(func, &cfg, &defs);
        let users = users_where(func, &cfg, &defs, |_, _| true);
        let saved_at = |site: &Site| -> Vec<Value> {
            liveness.at(site.after).iter().copied().filter(|&value| value != self.frame).collect()
        };
        let mut variables = BTreeMap::<Value, (Variable, Vec<Block>)>::new();
        let mut restored = |func: &Function, site: &Site, old: Value, new: Value| {
            let (variable, savers) = variables.entry(old).or_insert_with(|| {
                let mut variable = Variable::new(func.values[old]);
                variable.define(defs.block(old), old);
                (variable, users.get(&old).cloned().unwrap_or_default())
            });
            variable.define(site.after, new);
            if site.block != defs.block(old) && !savers.contains(&site.block) {
                savers.push(site.block);
            }
        };

        let constants: BTreeMap<_, _> =
            users.keys().filter_map(|&value| Some((value, defs.constant(func, value)?))).collect();
        let mut words = 0;
        for site in sites.iter() {
            let call = func.blocks[site.block].insts.pop().expect("the placeholder is last");
            let callee_frame = func.values.push(Type::B32);
            func.blocks[site.after].params.insert(0, callee_frame);
            func.blocks[site.block].term.edges_mut()[0].args.insert(0, call.args[0]);
            let mut builder = Builder { func, block: site.after, loc: call.loc };
            let link = builder.binary_imm(BinaryOp::Sub, callee_frame, 4);
            let frame = builder.value(Op::Load(STACK), &[link], Type::B32);
            restored(builder.func, site, self.frame, frame);
            let mut used = 0;
            for value in saved_at(site) {
                let (ty, offset) = (builder.ty(value), SAVED + 8 * used);
                let new = if let Some(&bits) = constants.get(&value) {
                    builder.constant(ty, bits)
                } else {
                    used += 1;
                    builder.block = site.block;
                    self.store(&mut builder, self.frame, offset, value);
                    builder.block = site.after;
                    self.load(&mut builder, frame, offset, ty)
                };
                restored(builder.func, site, value, new);
            }
            words = words.max(used);
            func.blocks[site.block].insts.push(call);
        }
        for (value, (mut variable, users)) in variables {
            variable.replace(func, &cfg, value, &users);
        }
        for site in sites {
            site.call = func.blocks[site.block].insts.pop().expect("the placeholder is last");
        }
        words
    }
}
