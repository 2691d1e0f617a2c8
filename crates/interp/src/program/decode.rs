//! Turns a function into segments.

use anywarp_ir::{
    BinaryOp, Block, ConvertOp, Edge, FrameLayout, FuncId, Function, Inst, Kernel, Op, Terminator,
    Type, Value,
};
use cranelift_entity::SecondaryMap;

use super::allocate::{self, Allocation};
use super::order::{self, Place};
use super::{
    Arm, Callee, Constants, End, Pc, Routine, STACK_BASE, STACK_TOP, Segment, ends_segment,
};
use crate::observer::{AccessKind, Detail, Site};
use crate::registers::{Bank, Slot, warp};
use crate::step::{Step, Target, arithmetic, environment, hook, memory};

/// What the functions of a kernel share.
#[derive(Default)]
pub struct Output {
    pub segments: Vec<Segment>,
    pub constants: Constants,
    pub scratch_bytes: u32,
    pub transfer_bytes: u32,
}

struct Decoder<'a> {
    kernel: &'a Kernel,
    function: &'a Function,
    detail: Option<Detail>,
    output: &'a mut Output,
    allocation: Allocation,
    layout: FrameLayout,
    starts: SecondaryMap<Block, Pc>,
    latches: SecondaryMap<Block, Pc>,
    /// What is being decoded.
    site: Site,
    /// The segment so far.
    steps: Vec<Step>,
}

pub fn function(
    kernel: &Kernel,
    id: FuncId,
    detail: Option<Detail>,
    output: &mut Output,
) -> Routine {
    let function = &kernel.functions[&id];
    let order = order::of(function);
    let keep_all = detail == Some(Detail::Instructions);
    let mut decoder = Decoder {
        kernel,
        function,
        detail,
        allocation: allocate::run(function, &order, &mut output.constants, keep_all),
        output,
        layout: FrameLayout::of(function),
        starts: SecondaryMap::new(),
        latches: SecondaryMap::new(),
        site: Site { function: id, block: function.entry(), index: 0, loc: Default::default() },
        steps: Vec::new(),
    };
    decoder.number_segments(&order);
    let prologue = decoder.prologue();
    for place in order {
        match place {
            Place::LoopStart => {}
            Place::Block(block) => decoder.block(block),
            Place::Latch(header) => decoder.end(End::Latch(decoder.starts[header])),
        }
    }
    let Decoder { allocation, starts, output, .. } = decoder;
    output.scratch_bytes = output.scratch_bytes.max(allocation.scratch_bytes);
    let Allocation { slots, frame_bytes, .. } = allocation;
    Routine { prologue, start: starts[function.entry()], frame_bytes, slots }
}

impl Decoder<'_> {
    fn number_segments(&mut self, order: &[Place]) {
        let mut pc = self.output.segments.len() as Pc;
        for &place in order {
            match place {
                Place::LoopStart => continue,
                Place::Latch(header) => self.latches[header] = pc,
                Place::Block(block) => {
                    self.starts[block] = pc;
                    let insts = &self.function.blocks[block].insts;
                    pc += insts.iter().filter(|inst| ends_segment(&inst.op)).count() as Pc;
                }
            }
            pc += 1;
        }
    }

    /// A call passes the top of the stack, and then its arguments.
    fn prologue(&mut self) -> Vec<Step> {
        let below = match self.site.function == self.kernel.entry {
            true => self.output.constants.slot(Type::B32, 0),
            false => self.transfer(0, Type::B32),
        };
        let mut steps = vec![environment::open_frame(
            below,
            self.layout.bytes.into(),
            self.layout.align.into(),
        )];
        steps.extend(self.receive(&self.function.blocks[self.function.entry()].params));
        steps
    }

    fn block(&mut self, block: Block) {
        let data = &self.function.blocks[block];
        let locs = data.insts.iter().map(|inst| inst.loc).chain([data.term_loc]);
        for (index, loc) in locs.enumerate() {
            self.site = Site { block, index: index as u32, loc, ..self.site };
            if self.detail == Some(Detail::Instructions) {
                self.steps.push(hook::instruction(self.site));
            }
            match data.insts.get(index) {
                Some(inst) if ends_segment(&inst.op) => self.suspension(inst),
                Some(inst) => self.instruction(inst),
                None => self.terminator(&data.term),
            }
        }
    }

    fn instruction(&mut self, inst: &Inst) {
        let (args, results) = (self.slots(&inst.args), self.slots(&inst.results));
        if results.first().is_some_and(|slot| matches!(slot.bank, Bank::Constant | Bank::Warp)) {
            return;
        }
        let loc = inst.loc;
        let step = match inst.op {
            Op::Unary(op) => arithmetic::unary(op, args[0], results[0]),
            Op::Binary(op) => arithmetic::binary(op, [args[0], args[1]], results[0]),
            Op::Compare(op) => arithmetic::compare(op, [args[0], args[1]], results[0]),
            Op::Convert(op) => arithmetic::convert(op, args[0], results[0]),
            Op::Fma => arithmetic::fma([args[0], args[1], args[2]], results[0]),
            Op::Select => arithmetic::select(args[0], [args[1], args[2]], results[0]),
            Op::Special(special) => environment::special(special, results[0]),
            Op::GlobalAddr(variable) => environment::variable(variable, results[0]),
            Op::SharedAddr(index) => {
                let offset = self.kernel.shared[index as usize].offset;
                arithmetic::copy(self.output.constants.slot(Type::B32, offset.into()), results[0])
            }
            Op::LocalAddr(index) => {
                let offset = self.layout.offsets[index as usize].into();
                let offset = self.output.constants.slot(Type::B32, offset);
                arithmetic::binary(BinaryOp::Add, [STACK_BASE, offset], results[0])
            }
            Op::ToGeneric(space) => environment::to_generic(space, args[0], results[0]),
            Op::FromGeneric(space) => environment::from_generic(space, args[0], results[0]),
            Op::InSpace(space) => environment::in_space(space, args[0], results[0]),
            Op::Load(_) => memory::load(self.target(inst, AccessKind::Load, &results), &results),
            Op::Store(_) => {
                memory::store(self.target(inst, AccessKind::Store, &args[1..]), &args[1..])
            }
            Op::Atomic(op, _) => {
                let target = self.target(inst, AccessKind::Atomic(op), &results);
                let is_used = self.allocation.is_used[inst.results[0]];
                memory::atomic(target, op, &args[1..], results[0], is_used)
            }
            Op::Fence(order, scope) => {
                self.steps.extend(self.detail.map(|_| hook::fence(self.site, order, scope)));
                memory::fence(scope)
            }
            Op::StackTop => arithmetic::copy(STACK_TOP, results[0]),
            Op::SetStackTop => environment::set_stack_top(args[0], loc),
            Op::ActiveMask => environment::active_mask(results[0]),
            Op::Pause | Op::Prefetch => environment::pause(),
            Op::Clock => environment::clock(results[0]),
            Op::CallHost(ref name) => {
                self.steps.extend(self.detail.map(|_| hook::host_call(self.site, name.clone())));
                environment::call_host(name, args, results.first().copied())
            }
            Op::Matrix(_) => unreachable!("the interpreter asks for no {}", inst.op),
            Op::Const(_) | Op::Warp(_) | Op::Barrier(_) | Op::Call(_) | Op::CallIndirect(_) => {
                unreachable!("{} is not a step", inst.op)
            }
        };
        self.steps.push(step);
    }

    /// Describes an access to `elements`, and adds its hook.
    fn target(&mut self, inst: &Inst, kind: AccessKind, elements: &[Slot]) -> Target {
        let target = Target {
            kind,
            manner: inst.op.access().expect("it is an access"),
            address: self.slot(inst.args[0]),
            bytes: elements.iter().map(|element| element.ty.bytes()).sum(),
            loc: inst.loc,
        };
        self.steps.extend(self.detail.map(|_| hook::access(self.site, target)));
        target
    }

    /// Decodes an instruction that ends its segment.
    fn suspension(&mut self, inst: &Inst) {
        let args = self.slots(&inst.args);
        let (end, offered) = match inst.op {
            Op::Warp(op) => (End::Warp { op, members: args[0] }, &args[1..]),
            Op::Barrier(op) => (End::Barrier { op, number: args[0], count: args[1] }, &args[2..]),
            Op::Call(callee) => return self.call(Callee::Direct(callee), &args, &inst.results),
            Op::CallIndirect(ref candidates) => {
                let callee = Callee::Indirect(args[0], candidates.clone());
                return self.call(callee, &args[1..], &inst.results);
            }
            _ => unreachable!("{} is a step", inst.op),
        };
        for (&from, to) in offered.iter().zip(warp::OFFERED) {
            self.steps.push(arithmetic::convert(ConvertOp::ZeroExtend, from, to));
        }
        self.end(end);
        if let Some(&result) = inst.results.first() {
            self.steps.push(arithmetic::copy(warp::RECEIVED, self.slot(result)));
        }
    }

    fn call(&mut self, callee: Callee, args: &[Slot], results: &[Value]) {
        let top = self.transfer(0, Type::B32);
        self.steps.push(arithmetic::copy(STACK_TOP, top));
        self.send(args);
        let results = self.receive(results);
        self.end(End::Call(callee, results));
    }

    fn terminator(&mut self, term: &Terminator) {
        let end = match term {
            Terminator::Jump(edge) => {
                let arm = self.arm(edge);
                self.steps.extend(arm.moves);
                End::Jump(arm.target)
            }
            Terminator::Branch(condition, [yes, no]) => {
                End::Branch(self.slot(*condition).typed(), [self.arm(yes), self.arm(no)])
            }
            Terminator::Return(values) => {
                self.send(&self.slots(values));
                End::Return
            }
            Terminator::Exit => End::Exit,
            &Terminator::Trap(trap) => End::Trap(trap),
        };
        self.end(end);
    }

    fn arm(&mut self, edge: &Edge) -> Arm {
        let params = self.slots(&self.function.blocks[edge.target].params);
        let (mut saves, mut moves) = (Vec::new(), Vec::new());
        for (index, mut from) in self.slots(&edge.args).into_iter().enumerate() {
            if params[..index].contains(&from) {
                // An earlier move overwrites it.
                let saved = self.allocation.fresh(Bank::Scratch, from.ty);
                saves.push(arithmetic::copy(from, saved));
                from = saved;
            }
            if from != params[index] {
                moves.push(arithmetic::copy(from, params[index]));
            }
        }
        saves.append(&mut moves);
        let is_back = self.starts[edge.target] <= self.starts[self.site.block];
        let target = if is_back { self.latches[edge.target] } else { self.starts[edge.target] };
        Arm { moves: saves, target }
    }

    fn send(&mut self, values: &[Slot]) {
        for (index, &from) in values.iter().enumerate() {
            let to = self.transfer(index + 1, from.ty);
            self.steps.push(arithmetic::copy(from, to));
        }
    }

    fn receive(&mut self, values: &[Value]) -> Vec<Step> {
        let slots = self.slots(values).into_iter().enumerate();
        slots.map(|(index, to)| arithmetic::copy(self.transfer(index + 1, to.ty), to)).collect()
    }

    fn transfer(&mut self, index: usize, ty: Type) -> Slot {
        let slot = Slot::nth(Bank::Transfer, index, ty);
        self.output.transfer_bytes = self.output.transfer_bytes.max(slot.offset + Slot::WIDEST);
        slot
    }

    fn end(&mut self, end: End) {
        let steps = std::mem::take(&mut self.steps);
        self.output.segments.push(Segment { steps, end, site: self.site });
    }

    fn slot(&self, value: Value) -> Slot {
        self.allocation.slots[value].expect("a value in reachable code has a slot")
    }

    fn slots(&self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }
}
