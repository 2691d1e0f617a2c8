//! The shader's side of the [mailbox](crate::mailbox).

pub mod faults;
pub mod messages;
pub mod requests;

use std::sync::Arc;

use anywarp_ir::analysis::Defs;
use anywarp_ir::{Access, AtomicOp, Dim, Function, Space, Special, Type};

use crate::code::{Code, Val, relaxed};
use crate::geometry;
use crate::mailbox::{HEADER_BYTES, header, record};
use crate::memory::space_of;
use crate::shader::Field;

const LOCAL: Access = Access::plain(Space::Local);
const PLAIN: Access = Access::plain(Space::Global);
const ATOMIC: Access = relaxed(Space::Global);

/// Writes calls of services.
pub struct Services {
    /// The services that the host must serve, by number.
    pub names: Vec<Arc<str>>,
    /// The shape of a block.
    pub block: [u32; 3],
    /// The size of a thread's own local memory.
    pub local_bytes: u32,
}

impl Services {
    fn number(&mut self, name: &Arc<str>) -> u32 {
        let known = self.names.iter().position(|other| other == name);
        self.names.extend(known.is_none().then(|| name.clone()));
        known.unwrap_or(self.names.len() - 1) as u32
    }

    /// Makes the record of a call. `complete` may add data, and gives whether there was room for it.
    /// Gives the record's offset, or zero if the host will not see it.
    fn post<'c>(
        &self,
        code: &'c Code,
        service: u32,
        args: &[Val<'c>],
        complete: impl FnOnce(&dyn Fn(usize) -> Val<'c>) -> Val<'c>,
    ) -> Val<'c> {
        let call = reserve(code.word(record::ARGUMENTS + 8 * args.len() as u32), record::VOID);
        let fill = || {
            for (axis, &dim) in Dim::ALL.iter().enumerate() {
                let block =
                    code.special(Special::BlockId(dim)) + code.field(Field::FirstBlock(axis));
                put(call, record::CALLER + 4 * axis as u32, block);
            }
            let [x, y, z] =
                [Dim::X, Dim::Y, Dim::Z].map(|dim| geometry::coordinate(code, self.block, dim));
            put(call, record::THREAD, x | y << record::AXIS_BITS | z << (2 * record::AXIS_BITS));
            let place = |index: usize| call + (record::ARGUMENTS + 8 * index as u32);
            args.iter()
                .enumerate()
                .for_each(|(index, arg)| put(place(index), 0, arg.resize(Type::B64)));
            let is_whole = complete(&place);
            code.when(is_whole, || put(call, record::KIND, code.word(service)));
            is_whole.select(call, 0)
        };
        code.choose(call.ne(0), fill, || call)
    }
}

/// The address of an offset in the mailbox.
fn at(offset: Val<'_>) -> Val<'_> {
    offset.code.field(Field::Mailbox) + offset
}

fn put<'c>(record: Val<'c>, field: u32, value: Val<'c>) {
    record.code.store(PLAIN, at(record + field), value);
}

/// Tells the host to dispatch the block again.
pub fn note_suspension(code: &Code) {
    code.store(ATOMIC, at(code.word(header::SUSPENDED)), code.word(1));
}

/// Whether `func`, which is simplified, reads the mailbox's address.
pub fn uses_mailbox(func: &Function) -> bool {
    let defs = Defs::new(func);
    let mut loads = func.insts().filter(|inst| space_of(inst) == Some(Space::Param));
    loads.any(|load| defs.constant(func, load.args[0]) == Some(Field::Mailbox.offset().into()))
}

/// Gives the offset of a new record with `bytes`, a multiple of eight; zero if there is no room.
fn reserve(bytes: Val<'_>, kind: u32) -> Val<'_> {
    let code = bytes.code;
    let (used, room) = (at(code.word(header::USED)), code.field(Field::MailboxRoom));
    let before = code.atomic(AtomicOp::Add, ATOMIC, &[used, bytes]);
    let fits = || {
        let start = code.load(PLAIN, at(code.word(header::START)), Type::B32);
        let offset = start + before + HEADER_BYTES as u32;
        put(offset, record::BYTES, bytes);
        put(offset, record::KIND, code.word(kind));
        offset
    };
    code.choose((before + bytes).ule(room), fits, || {
        code.atomic(AtomicOp::UMax, ATOMIC, &[at(code.word(header::OVERFLOW)), !before]);
        // The count must not wrap.
        code.atomic(AtomicOp::UMin, ATOMIC, &[used, room]);
        code.word(0)
    })
}

/// Makes a record for `bytes` of data, and makes the argument at `pointer` lead `offset` into them.
/// `fill` gets their offset. Gives whether there was room, and what `fill` gives.
fn attach<'c>(
    pointer: Val<'c>,
    offset: Val<'c>,
    bytes: Val<'c>,
    fill: impl FnOnce(Val<'c>) -> Val<'c>,
) -> Val<'c> {
    let data = reserve((bytes + (record::CONTENTS + 7)) & -8, record::DATA);
    let fits = || {
        put(data, record::POINTER, pointer);
        put(pointer, 0, offset.resize(Type::B64));
        fill(data + record::CONTENTS)
    };
    data.code.choose(data.ne(0), fits, || data.code.truth(false))
}
