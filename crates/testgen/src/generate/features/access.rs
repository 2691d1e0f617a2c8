//! Single loads and stores of global memory, in every pattern and width.

use anywarp_ir::BinaryOp::{Add, And, SDiv, SMax, SMin, SRem, Sub, UDiv, URem, Xor};
use anywarp_ir::CompareOp::{Eq, SLe, ULt};
use anywarp_ir::ConvertOp::{SignExtend, Truncate, ZeroExtend};
use anywarp_ir::{Order, Type, Value};

use crate::generate::emit::Pointer;
use crate::generate::{Generator, Level};

/// A `b32` and a bound that it stays below.
type Index = (Value, u32);

/// The types of what one thread accesses, and their size.
pub fn elements(g: &mut Generator) -> (Vec<Type>, u32) {
    let ty = g.one_of(&[Type::B8, Type::B16, Type::B32, Type::B32, Type::B32, Type::B64]);
    let count = g.one_of(&[1, 1, 1, 2, 4]).min(16 / ty.bytes());
    (vec![ty; count as usize], ty.bytes() * count)
}

/// An index that no other thread has.
fn own_index(g: &mut Generator) -> Index {
    let (ids, shape, total) = (g.body.ids, g.shape, g.shape.total_threads());
    match g.random.u32(..10) {
        0 => {
            let shift = g.random.u32(1..40);
            let amount = g.number(shift);
            (g.op(Add, ids.global, amount), total + shift)
        }
        1..=2 => {
            let stride = g.one_of(&[2, 2, 3, 4, 5, 8]);
            let (factor, phase) = (g.number(stride), g.random.u32(..stride));
            (g.mad(ids.global, factor, phase), total * stride)
        }
        3 => {
            let last = g.number(total - 1);
            (g.op(Sub, last, ids.global), total)
        }
        4 => {
            let flipped = g.one_of(&[1, 4, 16, 31, 33]);
            (g.op(Xor, ids.global, flipped), total.next_multiple_of(64))
        }
        5 => {
            // Through row and column, to the same place in padded rows or to the transposed one.
            let width = g.one_of(&[3, 8, 16, 24, 32, 64, 100]);
            let (divisor, height) = (g.number(width), total.div_ceil(width));
            let (quotient, remainder) = g.one_of(&[(UDiv, URem), (SDiv, SRem)]);
            let row = g.op(quotient, ids.global, divisor);
            let column = g.op(remainder, ids.global, divisor);
            let pitch = width + g.random.u32(..3);
            let index = if g.random.bool() {
                g.mad(row, pitch, column)
            } else {
                g.mad(column, height, row)
            };
            (index, height * pitch)
        }
        6..=7 => {
            let [fast, slow] = g.one_of(&[[0, 1], [0, 1], [1, 0]]);
            let pitch = shape.extent(fast) + g.one_of(&[0, 0, 3]);
            let mut row = ids.across[slow];
            if shape.extent(2) > 1 {
                row = g.mad(ids.across[2], shape.extent(slow), row);
            }
            let factor = g.number(pitch);
            (g.mad(row, factor, ids.across[fast]), pitch * shape.extent(slow) * shape.extent(2))
        }
        _ => (ids.global, total),
    }
}

/// Any index, and its level.
fn any_index(g: &mut Generator) -> (Index, Level) {
    let (ids, shape, total) = (g.body.ids, g.shape, g.shape.total_threads());
    let index = match g.random.u32(..12) {
        0..=2 => {
            let (bound, level) = (g.one_of(&[5, 64, 1000]), g.level_up_to(Level::Thread));
            return ((g.below(bound, level), bound), level);
        }
        3 => {
            let axis = g.random.usize(..2);
            g.one_of(&[
                (ids.within[axis], shape.block[axis]),
                (ids.across[axis], shape.extent(axis)),
            ])
        }
        4 => {
            let (op, size) = (g.one_of(&[UDiv, URem, SDiv, SRem]), g.one_of(&[2, 7, 16, 32, 48]));
            let size = g.number(size);
            (g.op(op, ids.global, size), total)
        }
        5 => {
            let (shift, size) = (g.random.i32(-3..=3) as u32, g.size_for(total));
            let (shifted, last) = (g.op(Add, ids.global, shift), g.number(size - 1));
            let clamped = g.op(SMax, shifted, 0);
            (g.op(SMin, clamped, last), size)
        }
        6 => {
            // Wraps around between lanes that run.
            let shift = g.random.u32(..256);
            let shifted = g.op(Add, ids.global, shift);
            if g.random.bool() {
                (g.op(And, shifted, 255), 256)
            } else {
                let byte = g.builder().convert(Truncate, shifted, Type::B8);
                (g.builder().convert(ZeroExtend, byte, Type::B32), 256)
            }
        }
        7 => {
            let level = g.level_up_to(Level::Thread);
            let ((index, bound), shift) = (own_index(g), g.below(8, level));
            (g.op(Add, index, shift), bound + 8)
        }
        _ => own_index(g),
    };
    (index, Level::Thread)
}

/// The address of an element. The 32-bit index may be made negative, or cross 2^31, on the way.
fn address(g: &mut Generator, base: Pointer, (index, bound): Index, bytes: u32) -> Pointer {
    let base = if g.one_in(8) { g.generic(base) } else { base };
    let (bias, extension) = match g.random.u32(..8) {
        0 => (-i64::from(bound / 2), SignExtend),
        1 => ((1 << 31) - i64::from(bound / 2), ZeroExtend),
        _ => return g.pointer(base, index, bytes),
    };
    let amount = g.number(bias as u32);
    let biased = g.op(Add, index, amount);
    let wide = g.builder().convert(extension, biased, Type::B64);
    let pointer = g.advance(base, wide, bytes);
    let back = g.builder().constant(Type::B64, (-bias * i64::from(bytes)) as u64);
    g.offset(pointer, back)
}

fn perhaps_guarded(g: &mut Generator, access: impl FnOnce(&mut Generator)) {
    if g.one_in(3) {
        let guard = g.guard();
        g.when(guard, access);
    } else {
        access(g);
    }
}

pub fn load(g: &mut Generator) {
    perhaps_guarded(g, |g| {
        let ((types, bytes), (index, level)) = (elements(g), any_index(g));
        // Neighbouring loads, as of the fields of a structure.
        let fields = g.one_of(&[1, 1, 1, 2, 3]);
        let base = g.input(((index.1 + fields) * bytes).div_ceil(4));
        let pointer = address(g, base, index, bytes);
        let order = g.one_of(&[Order::Plain, Order::Plain, Order::Invariant]);
        for field in 0..fields {
            let pointer = if field == 0 { pointer } else { g.offset(pointer, field * bytes) };
            g.load(pointer, order, &types).into_iter().for_each(|value| g.keep(value, level));
        }
    });
}

/// A store to the thread's own element, which it may also read before and after.
pub fn store(g: &mut Generator) {
    perhaps_guarded(g, |g| {
        let ((types, bytes), index) = (elements(g), own_index(g));
        let base = g.output((index.1 * bytes).div_ceil(4));
        let pointer = address(g, base, index, bytes);
        let order = if g.one_in(10) { Order::Volatile } else { Order::Plain };
        let level = g.level_up_to(Level::Thread);
        let mut values: Vec<_> = types.iter().map(|&ty| g.pick(ty, level)).collect();
        if g.random.bool() {
            for (value, old) in values.iter_mut().zip(g.load(pointer, order, &types)) {
                *value = g.mad(old, 3, *value);
            }
        }
        g.store(pointer, order, &values);
        if g.one_in(3) {
            let first_byte = g.load(pointer, order, &[Type::B8])[0];
            g.keep(first_byte, Level::Thread);
        }
    });
}

/// Some threads exchange the fields of their own record one by one, in any order. What they found
/// meets what the others had, unchanged, where the two paths join.
pub fn swap(g: &mut Generator) {
    let (ty, fields) =
        (g.one_of(&[Type::B16, Type::B32, Type::B32, Type::B64]), g.one_of(&[1, 1, 2, 3, 4]));
    let (index, bytes) = (own_index(g), (ty.bytes() * fields).next_power_of_two());
    let base = g.output((index.1 * bytes).div_ceil(4));
    let record = address(g, base, index, bytes);
    let held: Vec<_> = (0..fields).map(|_| g.pick(ty, Level::Thread)).collect();
    let after = g.join(&vec![ty; held.len()]);
    let (takes_part, skip) = (
        if g.random.bool() { g.guard() } else { g.condition(Level::Thread) },
        g.edge(&after, &held),
    );
    g.proceed_if(takes_part, skip);
    let mut order: Vec<u32> = (0..2 * fields).collect();
    g.random.shuffle(&mut order);
    let mut found = held.clone();
    for step in order {
        let field = (step / 2) as usize;
        let pointer = g.offset(record, step / 2 * ty.bytes());
        match step % 2 {
            0 => found[field] = g.load(pointer, Order::Plain, &[ty])[0],
            _ => g.store(pointer, Order::Plain, &[held[field]]),
        }
    }
    g.jump(&after, &found);
    g.enter(&after).into_iter().for_each(|value| g.keep(value, Level::Thread));
}

/// Reads neighbours where they exist. In other lanes the index wraps, or is past the end.
pub fn stencil(g: &mut Generator) {
    let size = g.size_for(g.shape.total_threads());
    let (input, count) = (g.input(size), g.number(size));
    for distance in [u32::MAX, g.one_of(&[1, 2, 17, -20_i32 as u32])] {
        let index = g.op(Add, g.body.ids.global, distance);
        let mut is_inside = g.test(ULt, index, count);
        if g.random.bool() {
            let zero = g.word(0);
            let is_natural = g.test(SLe, zero, index);
            is_inside = g.op(And, is_natural, is_inside);
        }
        // The address is made before the branch, as a compiler may hoist it.
        let pointer = g.pointer(input, index, 4);
        g.when(is_inside, |g| {
            let value = g.load(pointer, Order::Plain, &[Type::B32])[0];
            g.observe(value);
        });
    }
    tile(g);
}

/// Reads a tile of a wider image, with the threads laid over it as one line.
fn tile(g: &mut Generator) {
    let (width, global) = (g.one_of(&[10, 18, 20, 34]), g.body.ids.global);
    let pitch = width + g.random.u32(..9);
    let image = g.input(g.shape.total_threads().div_ceil(width) * pitch);
    let (width, pitch) = (g.number(width), g.number(pitch));
    let (row, column) = (g.op(UDiv, global, width), g.op(URem, global, width));
    let index = g.mad(row, pitch, column);
    let value = g.get(image, index);
    g.observe(value);
}

/// One thread of each block stores to a uniform address, or all store the same value to one.
pub fn uniform_store(g: &mut Generator) {
    let (output, ids) = (g.output(g.shape.blocks()), g.body.ids);
    if g.one_in(3) {
        let flag = g.number(7);
        return g.store(output, Order::Plain, &[flag]);
    }
    let chosen = if g.random.bool() { 0 } else { g.random.u32(..g.shape.threads()) };
    let is_chosen = g.test(Eq, ids.thread, chosen);
    g.when(is_chosen, |g| {
        let old = g.get(output, ids.block);
        let new = g.op(Add, old, g.body.hash);
        g.set(output, ids.block, new);
    });
}
