//! Memory that calls borrow. A new allocation would be cleared, and on a GPU be waited for.
//!
//! A call has its memory alone until it has queued all its work. The next call on that stream may
//! then take it at once, for its work comes later. Other streams wait until no work holds it.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use anywarp_abi::*;
use anywarp_device::MemoryKind;
use anywarp_runtime::Context;
use anywarp_runtime::memory::Buffer;
use anywarp_runtime::stream::Stream;
use parking_lot::Mutex;

/// What is kept between calls.
const MOST_BYTES: u64 = 256 << 20;
const MOST_BUFFERS: usize = 32;

/// Oldest first.
static SPARE: Mutex<VecDeque<Scratch>> = Mutex::new(VecDeque::new());

pub struct Scratch {
    buffer: Arc<Buffer>,
    context: &'static Context,
    kind: MemoryKind,
    bytes: u64,
    /// Where its work goes, unless that is a graph, which may run at any time.
    stream: Option<Weak<Stream>>,
}

impl Scratch {
    pub fn borrow(stream: &Arc<Stream>, kind: MemoryKind, bytes: u64) -> Result<Self> {
        let (context, bytes) = (stream.context, bytes.max(1));
        let is_direct = matches!(stream.capture_info(), Ok(None));
        let stream = is_direct.then(|| Arc::downgrade(stream));
        let is_usable = |it: &Self| {
            // The host writes pinned memory at once, out of the stream's order.
            let is_ordered = kind == MemoryKind::Device
                && it.stream.as_ref().zip(stream.as_ref()).is_some_and(|(a, b)| a.ptr_eq(b));
            std::ptr::eq(it.context, context)
                && it.kind == kind
                && (bytes..=bytes.saturating_mul(4)).contains(&it.bytes)
                && (is_ordered || Arc::strong_count(&it.buffer) == 1)
        };
        let mut spare = SPARE.lock();
        if let Some(found) = spare.iter().rposition(is_usable).and_then(|at| spare.remove(at)) {
            return Ok(Self { stream, ..found });
        }
        drop(spare);
        let buffer = Buffer::new(context, kind, bytes).or_else(|_| {
            drop(std::mem::take(&mut *SPARE.lock()));
            Buffer::new(context, kind, bytes)
        })?;
        Ok(Self { buffer: Arc::new(buffer), context, kind, bytes, stream })
    }

    pub fn buffer(&self) -> &Arc<Buffer> {
        &self.buffer
    }

    pub fn give_back(self) {
        if self.stream.is_none() || self.bytes > MOST_BYTES {
            return;
        }
        let mut spare = SPARE.lock();
        spare.push_back(self);
        while spare.len() > MOST_BUFFERS
            || spare.iter().map(|it| it.bytes).sum::<u64>() > MOST_BYTES
        {
            spare.pop_front();
        }
    }
}
