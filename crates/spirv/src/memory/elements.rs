//! Turns accesses to bytes into accesses to the elements of arrays.
//!
//! Local memory is an array of words. So is shared memory, unless the device can overlay arrays of
//! other types on it. After [`index`], an address in either counts elements of the accessed size.

use anywarp_ir::analysis::{Bounds, Defs, Ranges};
use anywarp_ir::{Access, AtomicOp, BinaryOp, Function, Inst, Op, Space, Type, Value};

use crate::code::{Code, Val, ranges, relaxed, rewrite};

/// The type and number of the elements that an access moves.
pub fn shape(func: &Function, inst: &Inst) -> (Type, usize) {
    let elements = if inst.results.is_empty() { &inst.args[1..] } else { &inst.results };
    (func.values[elements[0]], elements.len())
}

/// Leaves only accesses of types that their space has. Vectors have words or pairs of words.
pub fn legalise(func: &mut Function, shared_layouts: bool) {
    rewrite(func, |code, inst, args| {
        let (Op::Load(access) | Op::Store(access)) = inst.op else { return None };
        let (ty, count) = shape(&code.func(), inst);
        let bytes = ty.bytes() * count as u32;
        let in_words =
            access.space == Space::Local || (access.space == Space::Shared && !shared_layouts);
        let piece = match bytes {
            1 => Type::B8,
            2 => Type::B16,
            _ if in_words => Type::B32,
            _ => ty.max(Type::B32),
        };
        if piece == ty && (!in_words || bytes == 4) {
            return None;
        }
        let pieces = (bytes / piece.bytes()) as usize;
        let at = |index: usize| args[0] + 4 * index as u32;
        if let Op::Load(_) = inst.op {
            let loaded = match in_words {
                true => (0..pieces).map(|index| load_word(access, at(index), piece)).collect(),
                false => code.inst(inst.op.clone(), args, &vec![piece; pieces]),
            };
            return Some(regroup(&loaded, ty));
        }
        let stored = regroup(&args[1..], piece);
        if in_words {
            stored.iter().enumerate().for_each(|(index, &it)| store_word(access, at(index), it));
            return Some(Vec::new());
        }
        Some(code.inst(inst.op.clone(), &[&args[..1], &stored].concat(), &[]))
    });
}

/// The same bits in values of another type.
fn regroup<'c>(values: &[Val<'c>], ty: Type) -> Vec<Val<'c>> {
    let (from, to) = (values[0].ty().bits(), ty.bits());
    if from < to {
        return values.chunks((to / from) as usize).map(Val::join).collect();
    }
    values.iter().flat_map(|value| value.split(ty)).collect()
}

fn load_word(access: Access, address: Val<'_>, ty: Type) -> Val<'_> {
    match ty {
        Type::B32 => address.code.load(access, address, ty),
        _ => {
            (address.code.load(access, address & -4, Type::B32) >> ((address & 3) << 3)).resize(ty)
        }
    }
}

fn store_word<'c>(access: Access, address: Val<'c>, value: Val<'c>) {
    let code = address.code;
    if value.ty() == Type::B32 {
        return code.store(access, address, value);
    }
    let (word, shift) = (address & -4, (address & 3) << 3);
    let old = code.load(access, word, Type::B32);
    let (kept, shared) = (!(old.like(value.ty().mask()) << shift), relaxed(access.space));
    let new = value.resize(Type::B32) << shift;
    if access.space == Space::Local {
        // The word may be undefined so far, and only a mask keeps that from the new bytes.
        return code.store(access, word, (old & kept) | new);
    }
    // Other threads own the other bytes, and may be storing the same value to these.
    code.when((old & !kept).ne(new), || {
        code.repeat([old], |[seen]| {
            let args = [word, seen, (seen & kept) | new];
            let found = code.atomic(AtomicOp::CompareExchange, shared, &args);
            (found.ne(seen), [found])
        });
    });
}

/// Divides the addresses of shared and local memory by the size of what is accessed.
pub fn index(func: &mut Function, bounds: Bounds) {
    let original = func.clone();
    let (defs, ranges) = (Defs::new(func), ranges(func, bounds));
    let divider = Divider { func: &original, defs: &defs, ranges: &ranges };
    rewrite(func, |code, inst, args| {
        let access =
            inst.op.access().filter(|it| matches!(it.space, Space::Shared | Space::Local))?;
        let (ty, count) = shape(&original, inst);
        let index = divider.divide(code, args[0].id, (ty.bytes() * count as u32).ilog2(), 6);
        Some(super::redirect(inst, args, access.space, index))
    });
}

/// Divides term by term, which shows the driver the constant offsets and the alignments.
struct Divider<'a> {
    func: &'a Function,
    defs: &'a Defs,
    ranges: &'a Ranges,
}

impl Divider<'_> {
    /// `value` is a multiple of two to the `shift`.
    fn divide<'c>(&self, code: &'c Code, value: Value, shift: u32, depth: u32) -> Val<'c> {
        let whole = || code.val(value).sar(shift);
        let Some(inst) = self.defs.inst(self.func, value).filter(|_| depth > 0) else {
            return whole();
        };
        let (&Op::Binary(op), &[a, b]) = (&inst.op, &inst.args[..]) else { return whole() };
        let (first, second) = (self.ranges.get(a), self.ranges.get(b));
        let is_small = first.signed().0.abs().max(first.signed().1) < 1 << 15;
        match (op, second.constant()) {
            (BinaryOp::Add, _) if first.zeros().max(second.zeros()) >= shift => {
                self.divide(code, a, shift, depth - 1) + self.divide(code, b, shift, depth - 1)
            }
            (BinaryOp::Shl, Some(count)) if is_small && (shift.into()..16).contains(&count) => {
                code.val(a) << (count - u64::from(shift))
            }
            (BinaryOp::Mul, Some(factor))
                if is_small && factor < 1 << 16 && second.zeros() >= shift =>
            {
                code.val(a) * (factor >> shift)
            }
            _ => whole(),
        }
    }
}
