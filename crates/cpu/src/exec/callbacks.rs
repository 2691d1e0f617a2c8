//! What compiled code calls through its [`Frame`].

use std::sync::OnceLock;
use std::time::Instant;

use anywarp_device::{Fault, FaultKind};

use super::frame::{Frame, Status};
use super::grid::Grid;

pub unsafe extern "C" fn call_host(
    frame: *mut Frame,
    service: u32,
    thread: u32,
    args: *const u64,
) -> u64 {
    // SAFETY: compiled code passes its own frame, whose context is the grid that runs it.
    let (grid, [x, y, z]) = unsafe { (&*(*frame).context.cast::<Grid>(), (*frame).block_id) };
    let (name, count) = &grid.services[service as usize];
    let (thread, within) = grid.geometry.thread_index(grid.launch.block, thread);
    let block = [x * grid.geometry.fused + within, y, z];
    // SAFETY: the code passes as many arguments as the service was listed with.
    let call = || unsafe {
        grid.launch.host.call(name, std::slice::from_raw_parts(args, *count), block, thread)
    };
    let panicked =
        |_| Err(Fault::new(FaultKind::Unsupported, format!("internal error in `{name}`")));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call))
        .unwrap_or_else(panicked)
        .unwrap_or_else(|fault| {
            let _ = grid.fault.set(fault);
            // SAFETY: as above.
            unsafe { (*frame).status = Status::HOST };
            0
        })
}

pub extern "C" fn clock() -> u64 {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed().as_nanos() as u64
}
