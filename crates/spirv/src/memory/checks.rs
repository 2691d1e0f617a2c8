//! Tests of addresses, for launches with an argument that is no memory.

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Function, Inst, Op, Space, Type};

use super::space_of;
use crate::Options;
use crate::code::{Val, dependents, rewrite};
use crate::mailbox::Failure;
use crate::services::faults;

const FIRST_PAGE: u64 = 4096;

fn address<'c>(inst: &Inst, args: &[Val<'c>]) -> Option<Val<'c>> {
    matches!(space_of(inst)?, Space::Global | Space::Generic).then(|| args[0])
}

/// Makes an access to the first page, or from `start` to `end`, a fault that ends its thread.
pub fn forbid(func: &mut Function, [start, end]: [u64; 2]) {
    rewrite(func, |code, inst, args| {
        let at = address(inst, args)?;
        let is_wild = at.ult(FIRST_PAGE) | (at - start).ult(end - start);
        faults::fail_if(code, is_wild, Failure::IllegalAddress);
        None
    });
}

/// Makes an access through a [null parameter](Options::null_params) a fault.
///
/// Right programs pass null for what is optional, so this must cost nothing. Other accesses stay as
/// they are. The thread goes on, unless it may be polling: an exit would make barriers much slower.
pub fn notice_nulls(func: &mut Function, null_params: u64) {
    let defs = Defs::new(func);
    let is_null = |inst: &&Inst| {
        let offset = || defs.constant(func, inst.args[0]);
        let mut words = (0..inst.results.len() as u32).map(|index| 8 * index);
        space_of(inst) == Some(Space::Param)
            && func.values[inst.results[0]] == Type::B64
            && offset().is_some_and(|first| {
                words.any(|at| null_params & Options::bit_of(first as u32 + at) != 0)
            })
    };
    let nulls = func.insts().filter(is_null).flat_map(|inst| inst.results.iter().copied());
    let is_arithmetic = |inst: &Inst| inst.op.is_pure() && !matches!(inst.op, Op::Compare(_));
    let suspects = dependents(func, nulls, is_arithmetic);
    rewrite(func, |code, inst, args| {
        let is_wild = address(inst, args).filter(|it| suspects.contains(&it.id))?.ult(FIRST_PAGE);
        let types = code.result_types(inst);
        if matches!(inst.op, Op::Load(access) if access.is_strong()) {
            faults::fail_if(code, is_wild, Failure::IllegalAddress);
            return None;
        }
        let skip = || {
            faults::report(code, Failure::IllegalAddress);
            types.iter().map(|&ty| code.constant(ty, 0)).collect()
        };
        Some(code.choose_all(is_wild, skip, || code.inst(inst.op.clone(), args, &types)))
    });
}
