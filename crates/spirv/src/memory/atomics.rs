//! Atomic operations that the device lacks, and the orders of those that it has.

use anywarp_ir::{Access, AtomicOp, Function, Inst, Op, Order, Scope, Space, Type};

use super::spaces::is_in;
use crate::code::{Val, relaxed, rewrite};
use crate::shader::{Field, LOCK_BYTES};
use crate::{Atomics, Features};

/// What `op` leaves in place of `old`.
fn update<'c>(op: AtomicOp, old: Val<'c>, operands: &[Val<'c>]) -> Val<'c> {
    let operand = operands[0];
    match (op.as_binary(), op) {
        (Some(op), _) => old.binary(op, operand),
        (_, AtomicOp::Increment) => old.ult(operand).select(old + 1, 0),
        (_, AtomicOp::Decrement) => (old - 1).umin(operand),
        (_, AtomicOp::CompareExchange) => old.eq(operand).select(operands[1], old),
        _ => operand,
    }
}

/// Whether `inst` must be one indivisible access of 64 bits, which may be in one of `spaces`.
pub fn is_wide(func: &Function, inst: &Inst, spaces: &[Space]) -> bool {
    let element = inst.results.first().or(inst.args.get(1));
    inst.op.access().is_some_and(|access| {
        access.order >= Order::Relaxed
            && spaces.contains(&access.space)
            && element.is_some_and(|&element| func.values[element] == Type::B64)
    })
}

/// Does every 64-bit atomic access under one of the device's locks. Taking it is a polling loop, so
/// the threads of a warp will take turns. True if there was any.
pub fn lock_wide(func: &mut Function) -> bool {
    const SPACES: &[Space] = &[Space::Global, Space::Shared, Space::Generic];
    let (original, mut any) = (func.clone(), false);
    rewrite(func, |code, inst, args| {
        let access = inst.op.access().filter(|_| is_wide(&original, inst, SPACES))?;
        any = true;
        let is_shared = match access.space {
            Space::Generic => is_in(args[0], Space::Shared),
            space => code.truth(space == Space::Shared),
        };
        let key = args[0].part(3, Type::B32) + is_shared.select(code.workgroup() * 61, 0);
        let lock = code.field(Field::Locks) + key % (LOCK_BYTES / 4) * 4;
        let (free, taken, global) = (code.word(0), code.word(1), relaxed(Space::Global));
        let data = Access { order: Order::Plain, ..access };
        // A load or a store may be of a pair.
        let critical = || {
            code.fence(Scope::Device);
            let old = match inst.op {
                Op::Store(_) => code.inst(Op::Store(data), args, &[]),
                _ => code.inst(Op::Load(data), &args[..1], &code.result_types(inst)),
            };
            if let Op::Atomic(op, _) = inst.op {
                code.store(data, args[0], update(op, old[0], &args[1..]));
            }
            code.fence(Scope::Device);
            code.store(global, lock, free);
            old
        };
        let (nothing, mut old) = (code.constant(Type::B64, 0), Vec::new());
        code.repeat([], |[]| {
            let holder = code.atomic(AtomicOp::CompareExchange, global, &[lock, free, taken]);
            old = code.choose_all(holder.eq(0), critical, || vec![nothing; inst.results.len()]);
            (holder.ne(0), [])
        });
        Some(old)
    });
    any
}

/// Leaves relaxed atomic operations that the device has, and fences. No access is generic.
pub fn expand(func: &mut Function, features: &Features, exact_subnormals: bool) {
    rewrite(func, |code, inst, args| {
        let (access, types) = (inst.op.access()?, code.result_types(inst));
        let relaxed = Access { order: access.order.min(Order::Relaxed), ..access };
        if matches!(access.order, Order::Release | Order::AcquireRelease | Order::Sequential) {
            code.fence(access.scope);
        }
        let results = match inst.op {
            Op::Atomic(op, _) if access.space == Space::Local => {
                let plain = Access::plain(Space::Local);
                let old = code.load(plain, args[0], types[0]);
                code.store(plain, args[0], update(op, old, &args[1..]));
                vec![old]
            }
            Op::Atomic(op, _)
                if is_native(op, types[0], access.space, features, exact_subnormals) =>
            {
                vec![code.atomic(op, relaxed, args)]
            }
            Op::Atomic(op, _) => vec![retry(op, relaxed, args)],
            _ if relaxed == access => return None,
            Op::Load(_) => code.inst(Op::Load(relaxed), args, &types),
            _ => code.inst(Op::Store(relaxed), args, &[]),
        };
        if matches!(access.order, Order::Acquire | Order::AcquireRelease | Order::Sequential) {
            code.fence(access.scope);
        }
        Some(results)
    });
}

/// Makes each fence an atomic operation, which is a full fence on a CPU. With fences in a loop that
/// subgroups run for different lengths, older versions of lavapipe mix up the barriers after it.
pub fn replace_fences(func: &mut Function) {
    rewrite(func, |code, inst, _| {
        matches!(inst.op, Op::Fence(..)).then(|| {
            let args = [code.field(Field::Locks), code.word(0)];
            code.atomic(AtomicOp::Add, relaxed(Space::Global), &args);
            Vec::new()
        })
    });
}

fn is_native(op: AtomicOp, ty: Type, space: Space, features: &Features, exact: bool) -> bool {
    let has = |atomics: Atomics| {
        if space == Space::Shared {
            atomics.shared && features.shared_layouts
        } else {
            atomics.global
        }
    };
    match (op, ty) {
        (AtomicOp::Increment | AtomicOp::Decrement, _) | (_, Type::B16) => false,
        (AtomicOp::FAdd, Type::B32) => has(features.float_atomics) && !exact,
        (AtomicOp::FAdd, _) => has(features.double_atomics) && features.doubles && !exact,
        _ => true,
    }
}

/// Repeats a compare-and-swap of the word around the address until it succeeds.
fn retry<'c>(op: AtomicOp, access: Access, args: &[Val<'c>]) -> Val<'c> {
    let (code, ty) = (args[0].code, args[1].ty());
    let (address, shift) = match ty {
        Type::B16 => (args[0] & -4, (args[0] & 2) << 3),
        _ => (args[0], code.word(0)),
    };
    let guess = code.load(Access { order: Order::Relaxed, ..access }, address, ty.max(Type::B32));
    let [old] = code.repeat([guess], |[seen]| {
        let new = update(op, (seen >> shift).resize(ty), &args[1..]).resize(seen.ty());
        let new = (seen & !(seen.like(ty.mask()) << shift)) | new << shift;
        let found = code.atomic(AtomicOp::CompareExchange, access, &[address, seen, new]);
        (found.ne(seen), [found])
    });
    (old >> shift).resize(ty)
}
