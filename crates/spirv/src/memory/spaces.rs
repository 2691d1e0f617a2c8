//! Generic addresses, which Vulkan lacks.
//!
//! A generic address of shared, local or parameter memory has a tag in its top byte and the offset
//! in its low word. The tag flows from `ToGeneric` through arithmetic, edges and memory. An access
//! that no tag reaches is global; one whose address is a tagged base plus untagged offsets is in the
//! base's space; the rest test the tag.

use anywarp_ir::analysis::Cfg;
use anywarp_ir::{BinaryOp, ConvertOp, Function, Inst, Op, Space, Type, Value};
use cranelift_entity::SecondaryMap;

use super::{redirect, space_of};
use crate::code::{Val, rewrite};
use crate::shader::{CONSTANT_BYTES, Field};

const TAGGED: [Space; 3] = [Space::Shared, Space::Local, Space::Param];

fn tag(space: Space) -> u64 {
    0x50 + space as u64
}

/// A set of spaces.
type Spaces = u8;

const fn only(space: Space) -> Spaces {
    1 << space as u8
}

/// Stands for anything without a tag.
const UNTAGGED: Spaces = only(Space::Global);

/// The spaces that each value may point to. Null points to none.
fn possible_spaces(func: &Function) -> SecondaryMap<Value, Spaces> {
    let (cfg, mut known) = (Cfg::new(func), SecondaryMap::<Value, Spaces>::new());
    let (mut in_memory, mut changed) = (UNTAGGED, true);
    while std::mem::take(&mut changed) {
        let mut widen = |place: &mut Spaces, more: Spaces| {
            changed |= more & !*place != 0;
            *place |= more;
        };
        for data in cfg.order().iter().map(|&block| &func.blocks[block]) {
            for inst in &data.insts {
                if matches!(inst.op, Op::Store(_) | Op::Atomic(..)) {
                    inst.args[1..].iter().for_each(|&arg| widen(&mut in_memory, known[arg]));
                }
                let spaces = of_inst(inst, &known, in_memory);
                inst.results.iter().for_each(|&result| widen(&mut known[result], spaces));
            }
            for edge in data.term.edges() {
                for (&param, &arg) in func.blocks[edge.target].params.iter().zip(&edge.args) {
                    let spaces = known[arg];
                    widen(&mut known[param], spaces);
                }
            }
        }
    }
    known
}

fn of_inst(inst: &Inst, known: &SecondaryMap<Value, Spaces>, in_memory: Spaces) -> Spaces {
    let arg = |index: usize| known[inst.args[index]];
    match inst.op {
        Op::Const(0) => 0,
        Op::ToGeneric(space) => only(space),
        Op::Select => arg(1) | arg(2),
        Op::Binary(BinaryOp::Add) if arg(0) & !UNTAGGED == 0 && arg(1) != 0 => arg(1),
        Op::Binary(BinaryOp::Add) if arg(1) & !UNTAGGED == 0 && arg(0) != 0 => arg(0),
        Op::Load(access) if matches!(access.space, Space::Param | Space::Const) => UNTAGGED,
        Op::Load(_) | Op::Atomic(..) => in_memory,
        Op::FromGeneric(_)
        | Op::InSpace(_)
        | Op::Compare(_)
        | Op::CallHost(_)
        | Op::Convert(ConvertOp::SignExtend) => UNTAGGED,
        _ => inst.args.iter().fold(UNTAGGED, |spaces, &arg| spaces | known[arg]),
    }
}

/// Writes a generic access as one in `space`.
fn access_in<'c>(space: Space, inst: &Inst, args: &[Val<'c>]) -> Vec<Val<'c>> {
    redirect(inst, args, space, args[0].resize(space.address_type()))
}

fn candidates(inst: &Inst, spaces: Spaces) -> Vec<Space> {
    let may_be = |&space: &Space| {
        spaces & only(space) != 0 && (space != Space::Param || matches!(inst.op, Op::Load(_)))
    };
    let mut found: Vec<_> = TAGGED.into_iter().chain([Space::Global]).filter(may_be).collect();
    found.extend(found.is_empty().then_some(Space::Global));
    found
}

/// Gives each generic access its space, where only one is possible.
pub fn infer(func: &mut Function) {
    anywarp_ir::passes::infer_spaces(func);
    let known = possible_spaces(func);
    rewrite(func, |_, inst, args| {
        space_of(inst).filter(|&space| space == Space::Generic)?;
        let [space] = candidates(inst, known[args[0].id])[..] else { return None };
        Some(access_in(space, inst, args))
    });
}

pub fn is_in(address: Val<'_>, space: Space) -> Val<'_> {
    let found = address.part(56, Type::B32);
    let is_constant = || (address - address.code.field(Field::Constants)).ult(CONSTANT_BYTES);
    match space.address_type() {
        Type::B32 => found.eq(tag(space)),
        _ if space == Space::Const => is_constant(),
        _ => !(found - tag(TAGGED[0])).ult(TAGGED.len() as u32) & !is_constant(),
    }
}

/// Leaves nothing generic.
pub fn dispatch(func: &mut Function) {
    fn test_each<'c>(spaces: &[Space], inst: &Inst, args: &[Val<'c>]) -> Vec<Val<'c>> {
        let access = || access_in(spaces[0], inst, args);
        match &spaces[1..] {
            [] => access(),
            rest => args[0]
                .code
                .choose_all(is_in(args[0], spaces[0]), access, || test_each(rest, inst, args)),
        }
    }
    let known = possible_spaces(func);
    rewrite(func, |_, inst, args| match inst.op {
        // Offsets are signed, and a borrow must not reach the tag.
        Op::ToGeneric(space) => {
            Some(vec![args[0].extend(Type::B64, true) + (tag(space) << 56 | 1 << 40)])
        }
        Op::FromGeneric(_) => Some(vec![args[0].resize(Type::B32)]),
        Op::InSpace(space) => Some(vec![is_in(args[0], space)]),
        _ if space_of(inst)? == Space::Generic => {
            Some(test_each(&candidates(inst, known[args[0].id]), inst, args))
        }
        _ => None,
    });
}
