//! The memory of a running block.

use std::cell::RefCell;
use std::io;

use super::frame::{Frame, SHARED_WINDOW};
use crate::os::{Mapping, PAGE};

/// Shared and local addresses are signed 32-bit offsets, so no wild one gets past this.
const GUARD: usize = 1 << 31;
/// Masked accesses may read and write back this far beyond an active lane.
const MARGIN: usize = 4096;
/// The shared memory that a kernel may have without asking for more.
const USUAL_SHARED: usize = 48 << 10;
/// How many workspaces a thread keeps for later launches.
const KEPT: usize = 4;

thread_local!(static IDLE: RefCell<Vec<Workspace>> = const { RefCell::new(Vec::new()) });

/// A frame, shared memory and local memory, with unmapped addresses around each.
pub struct Workspace {
    _memory: Mapping,
    sizes: (usize, usize),
    pub frame: *mut Frame,
    pub shared: *mut u8,
    pub local: *mut u8,
}

impl Workspace {
    /// A workspace of at least these sizes, with any contents.
    pub fn take(frame_bytes: usize, local_bytes: usize) -> io::Result<Self> {
        let idle = IDLE.try_with(|idle| idle.borrow_mut().pop()).ok().flatten();
        match idle {
            Some(idle) if idle.fits(frame_bytes, local_bytes) => Ok(idle),
            _ => {
                let (frame, local) = idle.map_or((0, 0), |idle| idle.sizes);
                let sizes = (
                    frame.max(frame_bytes).next_multiple_of(PAGE),
                    local.max(local_bytes).max(1).next_multiple_of(PAGE),
                );
                // Where address space is rationed, wild offsets go uncaught.
                Self::new(sizes, GUARD).or_else(|_| Self::new(sizes, PAGE))
            }
        }
    }

    /// Whether it has at least these sizes.
    pub fn fits(&self, frame_bytes: usize, local_bytes: usize) -> bool {
        self.sizes.0 >= frame_bytes && self.sizes.1 >= local_bytes
    }

    fn new(sizes: (usize, usize), guard: usize) -> io::Result<Self> {
        let shared = sizes.0 + PAGE + guard;
        let local = shared + SHARED_WINDOW + 2 * PAGE;
        let memory = Mapping::reserve(local + sizes.1 + PAGE + guard)?;
        let window = memory.open(shared, SHARED_WINDOW + PAGE)?;
        // A masked access is very slow if its idle lanes lie in a page that was never touched.
        for offset in (0..USUAL_SHARED + 2 * MARGIN).step_by(MARGIN) {
            // SAFETY: this lies in the window, which nothing uses yet.
            unsafe { window.add(offset).write_volatile(0) };
        }
        // The offsets keep the three, which are walked side by side, apart in the caches.
        Ok(Self {
            frame: memory.open(0, sizes.0 + PAGE)?.wrapping_add(2048).cast(),
            shared: window.wrapping_add(MARGIN),
            local: memory.open(local, sizes.1 + PAGE)?.wrapping_add(MARGIN + 1024),
            sizes,
            _memory: memory,
        })
    }

    /// Keeps it for this thread's next launch.
    pub fn give_back(self) {
        let _ = IDLE.try_with(|idle| {
            let mut idle = idle.borrow_mut();
            if idle.len() < KEPT {
                idle.push(self);
            }
        });
    }
}
