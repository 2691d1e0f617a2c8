//! Branches and calls.

use std::sync::Arc;

use anywarp_ir::{Block, FuncId, Op, Terminator, Trap};
use anywarp_ptx::{Operand, Scalar, Signature, Symbol};

use crate::abi;
use crate::emit::Val;
use crate::error::{Result, invalid, unsupported};
use crate::function::{Binding, Context, Place};

fn name(cx: &mut Context, index: usize) -> Result<Symbol> {
    match *cx.operand(index)? {
        Operand::Name(name) => Ok(name),
        _ => Err(invalid("expected a name")),
    }
}

pub(super) fn branch(cx: &mut Context) -> Result<()> {
    cx.ignore(&["uni"]);
    let label = name(cx, 0)?;
    let target = cx.label(label)?;
    cx.e.jump_if(cx.guard.unwrap_or_else(|| cx.e.truth(true)), target);
    Ok(())
}

pub(super) fn indexed_branch(cx: &mut Context) -> Result<()> {
    cx.required(&[("idx", ())])?;
    cx.ignore(&["uni"]);
    let (index, list) = (cx.src(0, Scalar::U32)?, name(cx, 1)?);
    let Some(Binding::Targets(labels @ [_, ..])) = cx.lookup(list) else {
        return Err(cx.misnamed(list, "a list of targets"));
    };
    cx.e.count(labels.len());
    // Each run of equal targets, with its first index.
    let targets = labels.iter().zip(0..).map(|(&label, first)| Ok((first, cx.label(label)?)));
    let mut runs = targets.collect::<Result<Vec<_>>>()?;
    runs.dedup_by_key(|run| run.1);
    search(index, &runs);
    Ok(())
}

/// A binary search; an index that is too large takes the last target.
fn search(index: Val, runs: &[(u64, Block)]) {
    let e = index.code;
    if let [(_, target)] = *runs {
        return e.jump(target);
    }
    let (low, high) = runs.split_at(runs.len() / 2);
    e.when(index.ult(high[0].0), || search(index, low));
    search(index, high);
}

pub(super) fn ret(cx: &mut Context) -> Result<()> {
    cx.ignore(&["uni"]);
    cx.leave()
}

pub(super) fn exit(cx: &mut Context) -> Result<()> {
    cx.e.terminate(Terminator::Exit);
    Ok(())
}

pub(super) fn trap(cx: &mut Context) -> Result<()> {
    cx.e.terminate(Terminator::Trap(Trap::Explicit));
    Ok(())
}

/// The list at `index` if there is one, and the index of the next operand.
fn list<'a>(cx: &mut Context<'a>, index: usize) -> (&'a [Operand], usize) {
    match cx.peek_operand(index) {
        Some(Operand::List(operands)) => (operands, index + 1),
        _ => (&[], index),
    }
}

pub(super) fn call(cx: &mut Context) -> Result<()> {
    cx.ignore(&["uni"]);
    let (results, callee_index) = list(cx, 0);
    let (arguments, end) = list(cx, callee_index + 1);
    cx.operand(end - 1)?;
    let callee = name(cx, callee_index)?;
    let (op, signature, mut args) = match cx.lookup(callee) {
        Some(Binding::Function(id)) => {
            (direct(cx, id)?, &cx.program.function(id).signature, Vec::new())
        }
        _ => {
            let (address, kind) = (cx.src(callee_index, Scalar::U64)?, name(cx, end)?);
            let signature = indirect_signature(cx, kind)?;
            let found = cx.program.address_taken.get(&abi::function_type(signature)?);
            let candidates = found.cloned().unwrap_or_default();
            cx.e.count(candidates.len() * (1 + arguments.len()));
            candidates.iter().for_each(|&id| cx.reach.function(id));
            (Op::CallIndirect(candidates), signature, vec![address])
        }
    };
    // numba-cuda declares a C function that returns nothing as returning a pointer.
    let ignores_results = results.is_empty() || signature.results.is_empty();
    if arguments.len() != signature.params.len()
        || (!ignores_results && results.len() != signature.results.len())
    {
        return Err(invalid("the operands do not match the function's declaration"));
    }
    let result_types = abi::result_types(signature)?;
    if matches!(op, Op::CallHost(_)) && result_types.len() > 1 {
        return Err(unsupported(format!("`{:.200}` is never defined", &cx.names[callee])));
    }
    for (argument, formal) in arguments.iter().zip(&signature.params) {
        args.extend(cx.argument(argument, formal)?);
    }
    let mut values = cx.e.inst(op, &args, &result_types).into_iter();
    for (result, words) in results.iter().zip(abi::words(&signature.results)?) {
        cx.receive(result, &values.by_ref().take(words.count as usize).collect::<Vec<_>>())?;
    }
    results.iter().skip(signature.results.len()).try_for_each(|result| cx.receive(result, &[]))
}

fn direct(cx: &mut Context, id: FuncId) -> Result<Op> {
    let function = cx.program.function(id);
    if function.is_kernel {
        return Err(invalid("a kernel cannot be called"));
    }
    if function.body.is_none() {
        return Ok(Op::CallHost(Arc::from(cx.program.function_name(id))));
    }
    cx.reach.function(id);
    Ok(Op::Call(id))
}

/// The signature that a prototype, a list of targets or a table of functions gives an indirect call.
fn indirect_signature<'a>(cx: &Context<'a>, kind: Symbol) -> Result<&'a Signature> {
    let example = match cx.lookup(kind) {
        Some(Binding::Prototype(signature)) => return Ok(signature),
        Some(Binding::Targets(&[first, ..])) => cx.lookup(first),
        Some(Binding::Variable(Place::Static(table), _)) => {
            let table = &cx.program.variables[cx.program.var_id(table)?.as_u32() as usize];
            let first = table.init.first_chunk().copied().map(u64::from_le_bytes);
            let first = first.and_then(FuncId::from_address);
            first.filter(|&id| cx.program.functions.is_valid(id)).map(Binding::Function)
        }
        _ => None,
    };
    match example {
        Some(Binding::Function(id)) => Ok(&cx.program.function(id).signature),
        _ => Err(cx.misnamed(kind, "a prototype or a list of functions")),
    }
}
