//! Making constants of the scalar arguments that shape a kernel's code.
//!
//! A filter's radius or a point's dimension is an argument, but the same in every launch. As a
//! constant it lets loops unroll, which in turn decides their bounds checks and strides. A divisor
//! becomes a multiplication.

use anywarp_ir::analysis::{Def, Structure};
use anywarp_ir::{BinaryOp, Function, Inst, Op, Space, Terminator, Type, Value};
use rustc_hash::FxHashSet;

/// No loop of more iterations is unrolled, and no larger stride is worth knowing.
const SMALL: u64 = 64;

/// An argument that bounds a loop, scales an index or divides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Argument {
    offset: u64,
    ty: Type,
    divides: bool,
}

/// An argument with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    argument: Argument,
    bits: u64,
}

impl Argument {
    /// Its value among `params`, if knowing that pays.
    pub fn worth_knowing(self, params: &[u8]) -> Option<Known> {
        let bits = read_param(params, self.offset, self.ty)?;
        // A pointer, as in `end - begin`, would make the code differ from run to run.
        let most = if self.divides { u32::MAX.into() } else { SMALL };
        let pays = self.ty.signed(bits).unsigned_abs() <= most;
        pays.then_some(Known { argument: self, bits })
    }
}

impl Known {
    /// Whether `params` have this value.
    pub fn holds(&self, params: &[u8]) -> bool {
        read_param(params, self.argument.offset, self.argument.ty) == Some(self.bits)
    }
}

/// The arguments of a simplified function that may be worth knowing.
pub fn find(func: &Function) -> Vec<Argument> {
    let structure = Structure::new(func);
    let (mut counts, mut divisors) = (Vec::new(), Vec::new());
    for found in structure.loops.all() {
        for (from, _) in structure.loops.exits(func, found) {
            if let Terminator::Branch(condition, _) = func.blocks[from].term {
                counts.push(condition);
            }
        }
    }
    for inst in func.insts() {
        use BinaryOp::{Mul, SDiv, SRem, UDiv, URem};
        match inst.op {
            Op::Binary(Mul) => counts.extend(&inst.args),
            Op::Binary(UDiv | SDiv | URem | SRem) => divisors.push(inst.args[1]),
            _ => {}
        }
    }
    let [counts, divisors] = [counts, divisors].map(|uses| sources(func, &structure, uses));
    let argument = |inst: &Inst| {
        let (offset, value) = (offset_of(func, &structure, inst)?, inst.results[0]);
        let divides = divisors.contains(&value);
        (divides || counts.contains(&value)).then(|| Argument {
            offset,
            ty: func.values[value],
            divides,
        })
    };
    func.blocks[func.entry()].insts.iter().filter_map(argument).collect()
}

/// Replaces the loads of known arguments in a simplified function.
pub fn assume(func: &mut Function, known: &[Known]) {
    if known.is_empty() {
        return;
    }
    let (structure, entry) = (Structure::new(func), func.entry());
    for index in 0..func.blocks[entry].insts.len() {
        let inst = &func.blocks[entry].insts[index];
        let Some(offset) = offset_of(func, &structure, inst) else { continue };
        let place = (offset, func.values[inst.results[0]]);
        let is_here = |known: &&Known| (known.argument.offset, known.argument.ty) == place;
        if let Some(known) = known.iter().find(is_here) {
            let inst = &mut func.blocks[entry].insts[index];
            inst.op = Op::Const(known.bits);
            inst.args.clear();
        }
    }
}

/// The parameter of this type at `offset`.
pub fn read_param(params: &[u8], offset: u64, ty: Type) -> Option<u64> {
    let bytes = params.get(offset as usize..)?.get(..ty.bytes() as usize)?;
    Some(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
}

/// The offset of the one argument that `inst` loads.
pub fn offset_of(func: &Function, structure: &Structure, inst: &Inst) -> Option<u64> {
    let loads = matches!(inst.op, Op::Load(access) if access.space == Space::Param);
    (loads && inst.results.len() == 1).then(|| structure.defs.constant(func, inst.args[0]))?
}

/// `work`, and all that integer arithmetic and edges make it from.
fn sources(func: &Function, structure: &Structure, mut work: Vec<Value>) -> FxHashSet<Value> {
    let mut seen = FxHashSet::default();
    while let Some(value) = work.pop() {
        match structure.defs.get(value) {
            _ if !seen.insert(value) => {}
            Def::Param(block, index) => work.extend(
                structure.cfg.edges_into(func, block).map(|(_, edge)| edge.args[index as usize]),
            ),
            Def::Inst(block, index) => {
                let inst = &func.blocks[block].insts[index as usize];
                if super::slots::is_index_arithmetic(inst, |_| true) {
                    work.extend(&inst.args);
                }
            }
        }
    }
    seen
}
