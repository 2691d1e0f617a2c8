//! Saves a [scheduled](super::scheduler) block in scratch memory, for a later dispatch to resume.
//!
//! That lets a block wait for the host, and for blocks that the device has no room for.

use anywarp_ir::{Access, Space, Type};

use crate::code::{Code, Val};
use crate::memory::{Layout, scratch};
use crate::services;
use crate::shader::Field;

const GLOBAL: Access = Access::plain(Space::Global);

pub struct Suspension {
    /// The memory to save.
    layout: Layout,
    threads: u32,
    /// Offsets in scratch memory: a word that is set if the block is suspended, and the copies.
    flag: u64,
    shared: u64,
    local: u64,
}

impl Suspension {
    /// Nothing that is added to `layout` afterwards is saved.
    pub fn new(layout: &mut Layout, threads: u32) -> Self {
        Self {
            flag: layout.add_scratch(4),
            shared: layout.add_scratch(layout.shared_bytes.into()),
            local: layout.add_scratch(u64::from(layout.local_bytes) * u64::from(threads)),
            layout: *layout,
            threads,
        }
    }

    /// Copies all words to scratch memory, or from it.
    fn copy<'c>(&self, code: &'c Code, saves: bool) {
        let copy = |space, address: Val<'c>, saved: Val<'c>| {
            let (own, saved) = ((Access::plain(space), address), (GLOBAL, saved));
            let (from, to) = if saves { (own, saved) } else { (saved, own) };
            code.store(to.0, to.1, code.load(from.0, from.1, Type::B32));
        };
        let Layout { shared_bytes, local_bytes, indexed_bytes, .. } = self.layout;
        let (own, stride) = (code.thread() * 4, 4 * self.threads);
        let (shared, local) = (scratch(code, self.shared), scratch(code, self.local) + own);
        code.count(own, code.word(shared_bytes), stride, |at| copy(Space::Shared, at, shared + at));
        let copy_local = |at: Val<'c>| copy(Space::Local, at, local + at * self.threads);
        code.count(code.word(0), code.word(indexed_bytes), 4, copy_local);
        (indexed_bytes..local_bytes).step_by(4).for_each(|at| copy_local(code.word(at)));
    }

    /// A block that has ended in an earlier dispatch exits. A barrier must follow.
    pub fn start_or_resume(&self, code: &Code, start: impl FnOnce(), resume: impl FnOnce()) {
        let resumed = || {
            let has_ended = code.load(GLOBAL, scratch(code, self.flag), Type::B32).eq(0);
            code.jump_if(has_ended, code.block(&[]), &[]);
            self.copy(code, false);
            resume();
            Vec::new()
        };
        code.choose_all(code.field(Field::Resumes).ne(0), resumed, || {
            start();
            Vec::new()
        });
    }

    pub fn end(&self, suspends: Val) {
        let code = suspends.code;
        code.barrier();
        code.when(suspends, || self.copy(code, true));
        code.when(code.thread().eq(0), || {
            code.store(GLOBAL, scratch(code, self.flag), suspends.resize(Type::B32));
            code.when(suspends, || services::note_suspension(code));
        });
    }
}
