//! Loads, stores, atomic operations and fences.
//!
//! Other cores may touch the same device memory at the same time. A lane's strong access of up to
//! 16 bytes is one machine access, because libraries pack a flag and a value into one.

use std::mem::transmute_copy;
use std::sync::atomic::{self, AtomicU16, AtomicU32, AtomicU64, Ordering};

use anywarp_ir::{AtomicOp, Order, Scope, Space, eval};

use super::address::{Run, Target};
use super::{Context, Step};
use crate::registers::{LANES, Lane, Register, Row, Slot, members, row, with_lane};

/// Calls `$function::<T, N>` for `$elements`, which are `N` slots of the lane type `T`.
macro_rules! for_elements {
    ($function:ident($target:ident, $elements:ident)) => {
        with_lane!($elements[0].ty, [u8, u16, u32, u64], T => match *$elements {
            [a] => $function::<T, 1>($target, [a].map(Slot::typed)),
            [a, b] => $function::<T, 2>($target, [a, b].map(Slot::typed)),
            [a, b, c, d] => $function::<T, 4>($target, [a, b, c, d].map(Slot::typed)),
            _ => unreachable!("the verifier counts the elements"),
        })
    };
}

pub fn load(target: Target, results: &[Slot]) -> Step {
    match target.manner.is_strong() {
        true => for_elements!(strong_load(target, results)),
        false => for_elements!(plain_load(target, results)),
    }
}

pub fn store(target: Target, values: &[Slot]) -> Step {
    match target.manner.is_strong() {
        true => for_elements!(strong_store(target, values)),
        false => for_elements!(plain_store(target, values)),
    }
}

fn plain_load<T: Lane, const N: usize>(target: Target, results: [Register<T>; N]) -> Step {
    Step::vector(
        #[inline(always)]
        move |cx| {
            // SAFETY: the addresses are checked for `N` elements.
            let read = |address: u64, index: usize| unsafe { *(address as *const T).add(index) };
            match target.run(cx) {
                Some(Run::Same(address)) => {
                    for (index, result) in results.into_iter().enumerate() {
                        cx.registers.write(result, [read(address, index); LANES]);
                    }
                }
                Some(Run::Consecutive(start)) => {
                    for (index, result) in results.into_iter().enumerate() {
                        cx.registers.write(result, row(|lane| read(start, lane * N + index)));
                    }
                }
                Some(Run::Offsets(start)) => {
                    let offsets = target.address.typed::<u32>();
                    for (index, result) in results.into_iter().enumerate() {
                        let offsets = cx.registers.read(offsets);
                        let values = row(|lane| read(start + u64::from(offsets[lane]), index));
                        cx.registers.write(result, values);
                    }
                }
                None => {
                    let mut addresses = [0; LANES];
                    target.locate(cx, &mut addresses)?;
                    for (index, result) in results.into_iter().enumerate() {
                        cx.registers.write(result, row(|lane| read(addresses[lane], index)));
                    }
                }
            }
            Ok(())
        },
    )
}

fn plain_store<T: Lane, const N: usize>(target: Target, values: [Register<T>; N]) -> Step {
    Step::vector(
        #[inline(always)]
        move |cx| {
            if N == 1
                && cx.lanes == u32::MAX
                && let Some(Run::Consecutive(start)) = target.run(cx)
            {
                // SAFETY: the whole row is checked.
                unsafe { *(start as *mut Row<T>) = *cx.registers.read(values[0]) };
                return Ok(());
            }
            let mut addresses = [0; LANES];
            target.locate(cx, &mut addresses)?;
            let rows = values.map(|value| cx.registers.read(value));
            for lane in members(cx.lanes) {
                // SAFETY: the address is checked.
                unsafe { *(addresses[lane] as *mut [T; N]) = rows.map(|row| row[lane]) };
            }
            Ok(())
        },
    )
}

fn strong_load<T: Lane, const N: usize>(target: Target, results: [Register<T>; N]) -> Step {
    Step::scalar(move |cx| {
        let mut addresses = [0; LANES];
        target.locate(cx, &mut addresses)?;
        let mut rows = [[T::default(); LANES]; N];
        for lane in members(cx.lanes) {
            // SAFETY: the address is checked.
            let elements: [T; N] = unsafe { read_whole(addresses[lane]) };
            rows.iter_mut().zip(elements).for_each(|(row, element)| row[lane] = element);
        }
        // A GPU does not guess branches, so kernels read data after a flag with no fence in between.
        atomic::fence(Ordering::Acquire);
        for (result, values) in results.into_iter().zip(rows) {
            record_poll(cx, &addresses, &values);
            cx.registers.write(result, values);
        }
        Ok(())
    })
}

fn strong_store<T: Lane, const N: usize>(target: Target, values: [Register<T>; N]) -> Step {
    Step::scalar(move |cx| {
        let mut addresses = [0; LANES];
        target.locate(cx, &mut addresses)?;
        if target.manner.order > Order::Relaxed {
            atomic::fence(Ordering::Release);
        }
        for lane in members(cx.lanes) {
            // SAFETY: the address is checked.
            unsafe { write_whole(addresses[lane], values.map(|it| cx.registers.read(it)[lane])) };
        }
        if target.manner.order == Order::Sequential {
            atomic::fence(Ordering::SeqCst);
        }
        Ok(())
    })
}

fn record_poll<T: Lane>(cx: &mut Context, addresses: &Row<u64>, values: &Row<T>) {
    let seen = addresses.iter().zip(values).map(|(address, value)| address ^ value.bits());
    cx.polls.record(seen.fold(cx.lanes.into(), u64::wrapping_add));
}

#[cfg(target_arch = "x86_64")]
type Bytes16 = std::arch::x86_64::__m128i;
#[cfg(target_arch = "aarch64")]
type Bytes16 = std::arch::aarch64::uint8x16_t;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
type Bytes16 = u128;

/// Evaluates `$body` with `$word` as the machine type that has the size of `$elements`.
macro_rules! with_word {
    ($elements:ty, $word:ident => $body:expr) => {
        with_word!($elements, $word => $body, u16, u32, u64, Bytes16)
    };
    ($elements:ty, $word:ident => $body:expr, $($machine:ty),*) => {
        $(if size_of::<$elements>() == size_of::<$machine>() {
            type $word = $machine;
            return $body;
        })*
    };
}

/// # Safety
/// `address` is readable and aligned to the size of `E`, which is an array of integers.
unsafe fn read_whole<E: Copy>(address: u64) -> E {
    // SAFETY: the sizes are equal, and all bits are valid.
    unsafe {
        with_word!(E, Word => transmute_copy(&(address as *const Word).read_volatile()));
        (address as *const E).read_volatile()
    }
}

/// # Safety
/// As for [`read_whole`], and `address` is writable.
unsafe fn write_whole<E: Copy>(address: u64, elements: E) {
    // SAFETY: the sizes are equal, and all bits are valid.
    unsafe {
        with_word!(E, Word => (address as *mut Word).write_volatile(transmute_copy(&elements)));
        (address as *mut E).write_volatile(elements);
    }
}

trait AtomicLane: Lane {
    /// Replaces the value at `address` atomically, and gives the old one.
    ///
    /// # Safety
    /// `address` is writable and aligned.
    unsafe fn update(address: u64, new: impl Fn(Self) -> Self) -> Self;
}

macro_rules! atomic_lanes {
    ($($integer:ty = $atomic:ty),*) => {$(
        impl AtomicLane for $integer {
            #[inline(always)]
            unsafe fn update(address: u64, new: impl Fn(Self) -> Self) -> Self {
                // SAFETY: the caller's promise.
                let cell = unsafe { <$atomic>::from_ptr(address as *mut Self) };
                // Not writing an equal value spares the holder of a lock its cache line.
                let change = |old| Some(new(old)).filter(|&new| new != old);
                cell.fetch_update(Ordering::SeqCst, Ordering::SeqCst, change).unwrap_or_else(|old| old)
            }
        }
    )*};
}
atomic_lanes!(u16 = AtomicU16, u32 = AtomicU32, u64 = AtomicU64);

/// Lanes take effect in order. An operation whose result is unused cannot be part of a wait.
pub fn atomic(target: Target, op: AtomicOp, args: &[Slot], result: Slot, is_used: bool) -> Step {
    let operands = [args[0], args[args.len() - 1]];
    if op == AtomicOp::Add && result.ty == u32::TYPE {
        let add = |old, operand, _| eval::atomic(AtomicOp::Add, u32::TYPE, old, operand, 0);
        return update::<u32>(target, operands, result, is_used, add);
    }
    with_lane!(result.ty, [u16, u32, u64], T => {
        let any = move |old, operand, new| eval::atomic(op, T::TYPE, old, operand, new);
        update::<T>(target, operands, result, is_used, any)
    })
}

fn update<T: AtomicLane>(
    target: Target,
    operands: [Slot; 2],
    result: Slot,
    is_used: bool,
    function: impl Fn(u64, u64, u64) -> u64 + Send + Sync + 'static,
) -> Step {
    let (operands, result) = (operands.map(Slot::typed::<T>), result.typed::<T>());
    Step::scalar(move |cx| {
        let mut addresses = [0; LANES];
        target.locate(cx, &mut addresses)?;
        let [a, b] = operands.map(|operand| cx.registers.read(operand));
        let mut olds = [T::default(); LANES];
        for lane in members(cx.lanes) {
            let new = |old: T| T::from_bits(function(old.bits(), a[lane].bits(), b[lane].bits()));
            let cell = addresses[lane] as *mut T;
            // SAFETY: the address is checked, and only this host thread has the shared memory.
            olds[lane] = unsafe {
                match target.manner.space {
                    Space::Shared => cell.replace(new(*cell)),
                    _ => T::update(addresses[lane], new),
                }
            };
        }
        if is_used {
            record_poll(cx, &addresses, &olds);
        }
        cx.registers.write(result, olds);
        Ok(())
    })
}

pub fn fence(scope: Scope) -> Step {
    Step::scalar(move |cx| {
        // With a fence in it, a loop around a plain load works as a wait on the hardware.
        cx.polls.any = true;
        if scope != Scope::Block {
            atomic::fence(Ordering::SeqCst);
        }
        Ok(())
    })
}
