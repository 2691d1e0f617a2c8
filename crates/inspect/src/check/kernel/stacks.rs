//! Threads' local memory: which bytes belong to a variable, and which of those have a value.

use anywarp_interp::observer::{AccessKind, Moment};
use anywarp_ir::FuncId;

use super::block::{Deed, Watch};
use super::plan::Frame;
use crate::check::memory::shadow::Manner;
use crate::check::report::{Finding, counted};
use crate::threads::members;

/// The lanes for which a byte of the stack is part of a variable, and has been written.
#[derive(Clone, Copy, Default)]
struct Byte {
    valid: u32,
    defined: u32,
}

/// A function that some lanes are in.
#[derive(Clone, Copy)]
struct Call {
    lanes: u32,
    function: FuncId,
    base: u32,
    top: u32,
}

/// The stacks of a warp's lanes.
#[derive(Default)]
pub(super) struct Stacks {
    bytes: Vec<Byte>,
    /// Outermost first.
    calls: Vec<Call>,
}

impl Stacks {
    pub fn enter(&mut self, mut lanes: u32, function: FuncId, frame: &Frame) {
        while lanes != 0 {
            let caller = self.calls.iter().rfind(|call| call.lanes & lanes != 0);
            let (group, below) = caller.map_or((lanes, 0), |it| (it.lanes & lanes, it.top));
            let base = below.next_multiple_of(frame.align);
            let top = base + frame.bytes;
            self.calls.push(Call { lanes: group, function, base, top });
            self.bytes.resize(self.bytes.len().max(top as usize), Byte::default());
            for variable in &frame.variables {
                let span = (base + variable.start) as usize..(base + variable.end) as usize;
                for byte in &mut self.bytes[span] {
                    *byte = Byte { valid: byte.valid | group, defined: byte.defined & !group };
                }
            }
            lanes &= !group;
        }
    }

    pub fn leave(&mut self, mut lanes: u32) {
        while let Some(index) = self.calls.iter().rposition(|call| call.lanes & lanes != 0) {
            let Call { base, top, lanes: present, .. } = self.calls[index];
            let span = &mut self.bytes[base as usize..top as usize];
            span.iter_mut().for_each(|byte| byte.valid &= !(present & lanes));
            self.calls[index].lanes &= !lanes;
            if present & !lanes == 0 {
                self.calls.remove(index);
            }
            lanes &= !present;
        }
    }

    /// The runtime may write through any pointer that it is given.
    pub fn define_all(&mut self, lanes: u32) {
        self.bytes.iter_mut().for_each(|byte| byte.defined |= lanes);
    }

    /// Gives those of `lanes` that leave their variables, and those that find no value.
    #[inline]
    fn touch(&mut self, lanes: u32, offset: u64, count: u32, writes: bool) -> (u32, u32) {
        let rest = self.bytes.get_mut(offset as usize..);
        let Some(bytes) = rest.and_then(|rest| rest.get_mut(..count as usize)) else {
            return (lanes, 0);
        };
        let (mut valid, mut defined) = (lanes, 0);
        for byte in bytes {
            (valid, defined) = (valid & byte.valid, defined | byte.defined);
            byte.defined |= if writes { lanes } else { 0 };
        }
        (lanes & !valid, valid & !defined)
    }
}

impl Watch<'_> {
    pub(super) fn enter_frame(&mut self, at: &Moment, function: FuncId) {
        if let Some(frames) = &self.run.grid.plan.frames {
            self.stacks[at.warp as usize].enter(at.lanes, function, &frames[&function]);
        }
    }

    /// Checks the accesses of `lanes` to their own stacks.
    pub(super) fn check_local(&mut self, deed: &Deed, lanes: u32) {
        let Deed { at, access, manner, .. } = *deed;
        let (start, stride) = (self.memory.local.start, self.memory.local_stride);
        let offset = |lane: u32| {
            let base = start + u64::from(at.warp * 32 + lane) * stride;
            access.addresses[lane as usize].wrapping_sub(base)
        };
        let (first, writes) = (offset(lanes.trailing_zeros()), manner.has(Manner::WRITE));
        let (mut outside, mut undefined) = (0, 0);
        match self.stacks.get_mut(at.warp as usize) {
            Some(stacks) if members(lanes).all(|lane| offset(lane) == first) => {
                (outside, undefined) = stacks.touch(lanes, first, access.bytes, writes);
            }
            Some(stacks) => members(lanes).for_each(|lane| {
                let found = stacks.touch(1 << lane, offset(lane), access.bytes, writes);
                (outside, undefined) = (outside | found.0, undefined | found.1);
            }),
            None => members(lanes).for_each(|it| outside |= u32::from(offset(it) >= stride) << it),
        }
        if undefined != 0 && access.kind == AccessKind::Load {
            self.read_undefined(deed, undefined, None);
        }
        let Some(lane) = members(outside).next() else { return };
        self.bad_address(deed, lane, |this, it| {
            let position = this.local_position(at.warp, lane, offset(lane) as i64);
            let kind = format!("local-out-of-bounds-{}", it.noun);
            Finding::error(kind, format!("a {} outside a local array", it.noun))
                .at(it.location, format!("{} {position}", it.opening))
                .help("compare the index with the array's length")
        });
    }

    /// How many bytes of a lane's local variable lie at and after `address`.
    pub(super) fn rest_of_variable(&self, warp: u32, lane: u32, address: u64) -> u64 {
        let base = self.memory.local.start + u64::from(warp * 32 + lane) * self.memory.local_stride;
        let bytes = self
            .stacks
            .get(warp as usize)
            .and_then(|it| it.bytes.get(address.wrapping_sub(base) as usize..));
        bytes.unwrap_or_default().iter().take_while(|byte| byte.valid >> lane & 1 != 0).count()
            as u64
    }

    fn local_position(&self, warp: u32, lane: u32, offset: i64) -> String {
        let calls = self.stacks.get(warp as usize).into_iter().flat_map(|it| &it.calls);
        let variables = calls.filter(|call| call.lanes >> lane & 1 != 0).flat_map(|call| {
            let frames = self.run.grid.plan.frames.iter();
            let spans = frames.flat_map(|frames| &frames[&call.function].variables);
            spans.map(|span| [span.start, span.end].map(|it| i64::from(call.base + it)))
        });
        let distance = |&[start, end]: &[i64; 2]| start.abs_diff(offset).min(end.abs_diff(offset));
        let Some([start, end]) = variables.min_by_key(distance) else {
            return "outside its local variables".into();
        };
        let size = counted(end.abs_diff(start), "byte");
        format!("at byte {} of a local array of {size}", offset.wrapping_sub(start))
    }
}
