//! The global atomics that a thread holds back until it has run its blocks.
//!
//! Updates of one location collect in a slot of a direct-mapped table. Integers are combined there.
//! Floats are listed, and then added one by one, so each sum is rounded as on a GPU. Overlapping
//! atomics of different sizes, which CUDA leaves undefined, may change their order.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use anywarp_ir::{BinaryOp, Type, eval};

const SLOTS: usize = 4096;
/// How many floats a slot lists after its first.
const ADDENDS: usize = 119;

thread_local!(static TABLE: Cell<Option<Box<Table>>> = const { Cell::new(None) });

/// Takes the index of a [`BinaryOp`], whether it works on 64 bits, a bit for each active lane, and
/// each lane's address and operand.
pub type DeferFn = unsafe extern "C" fn(u32, u32, u64, *const u64, *const u64);

#[derive(Clone, Copy)]
struct Slot {
    address: u64,
    operand: u64,
    op: BinaryOp,
    ty: Type,
    is_taken: bool,
    addends: u8,
}

struct Table {
    slots: Vec<Slot>,
    addends: Vec<[u64; ADDENDS]>,
    /// The slots that are not free.
    taken: Vec<u16>,
}

impl Table {
    #[cold]
    fn new() -> Box<Self> {
        let free = Slot {
            address: 0,
            operand: 0,
            op: BinaryOp::Add,
            ty: Type::B32,
            is_taken: false,
            addends: 0,
        };
        let (slots, addends) = (vec![free; SLOTS], vec![[0; ADDENDS]; SLOTS]);
        Box::new(Self { slots, addends, taken: Vec::new() })
    }

    #[inline(always)]
    unsafe fn update(&mut self, op: BinaryOp, ty: Type, address: u64, operand: u64) {
        let index = (address / u64::from(ty.bytes())) as usize % SLOTS;
        let slot = &mut self.slots[index];
        if slot.address == address && slot.is_taken && slot.op == op && slot.ty == ty {
            if op != BinaryOp::FAdd {
                return slot.operand = eval::binary(op, ty, slot.operand, operand);
            } else if let Some(room) = self.addends[index].get_mut(usize::from(slot.addends)) {
                return (*room, slot.addends) = (operand, slot.addends + 1);
            }
        }
        if slot.is_taken {
            // SAFETY: as the caller of `defer` promises.
            unsafe { self.apply(index) };
        } else {
            self.taken.push(index as u16);
        }
        self.slots[index] = Slot { address, operand, op, ty, is_taken: true, addends: 0 };
    }

    /// Makes the updates of a slot, and frees it.
    #[inline(never)]
    unsafe fn apply(&mut self, index: usize) {
        let Slot { address, operand, op, ty, addends, .. } = self.slots[index];
        self.slots[index].is_taken = false;
        let addends = &self.addends[index][..addends.into()];
        let add = |ty, old| {
            addends.iter().fold(old, |sum, &it| eval::binary(BinaryOp::FAdd, ty, sum, it))
        };
        // SAFETY: the kernel named this address for an atomic operation of this size.
        unsafe {
            if ty == Type::B32 {
                let updated =
                    |old: u32| add(Type::B32, eval::binary(op, Type::B32, old.into(), operand));
                let cell = AtomicU32::from_ptr(address as *mut u32);
                let _ = cell.fetch_update(Relaxed, Relaxed, |old| Some(updated(old) as u32));
            } else {
                let updated = |old| Some(add(Type::B64, eval::binary(op, Type::B64, old, operand)));
                let _ = AtomicU64::from_ptr(address as *mut u64)
                    .fetch_update(Relaxed, Relaxed, updated);
            }
        }
    }

    unsafe fn flush(&mut self) {
        while let Some(index) = self.taken.pop() {
            // SAFETY: as the caller of `defer` promised.
            unsafe { self.apply(index.into()) };
        }
    }

    /// The thread's table. While it is out, a fault loses it with its contents.
    fn take() -> Option<Box<Self>> {
        TABLE.try_with(Cell::take).ok().flatten()
    }

    unsafe fn give_back(self: Box<Self>) {
        let mut table = Some(self);
        let _ = TABLE.try_with(|home| home.set(table.take()));
        // SAFETY: as the caller of `defer` promised.
        table.into_iter().for_each(|mut homeless| unsafe { homeless.flush() });
    }
}

/// See [`DeferFn`].
///
/// # Safety
/// The arrays have each active lane, and faults at their addresses are caught until [`flush`].
pub unsafe extern "C" fn defer(
    op: u32,
    is_wide: u32,
    lanes: u64,
    addresses: *const u64,
    operands: *const u64,
) {
    let mut table = Table::take().unwrap_or_else(Table::new);
    macro_rules! each {
        ($op:expr, $ty:expr) => {{
            let mut rest = lanes;
            while rest != 0 {
                let lane = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                // SAFETY: as the caller promises.
                unsafe { table.update($op, $ty, *addresses.add(lane), *operands.add(lane)) };
            }
        }};
    }
    // The commonest kinds get loops of their own.
    match (BinaryOp::ALL[op as usize], if is_wide == 0 { Type::B32 } else { Type::B64 }) {
        (BinaryOp::Add, Type::B32) => each!(BinaryOp::Add, Type::B32),
        (BinaryOp::FAdd, Type::B32) => each!(BinaryOp::FAdd, Type::B32),
        (op, ty) => each!(op, ty),
    }
    // SAFETY: as the caller promises.
    unsafe { table.give_back() };
}

/// Makes all updates that this thread has held back.
///
/// # Safety
/// The launch that asked for them is still running.
pub unsafe fn flush() {
    if let Some(mut table) = Table::take() {
        // SAFETY: as the caller promises.
        unsafe {
            table.flush();
            table.give_back();
        }
    }
}

/// Forgets them, after a launch has failed.
pub fn discard() {
    drop(Table::take());
}
