//! What the process is allowed, in bytes. Where there is no limit, the answer is `u64::MAX`.

/// Of memory. A process that touches more is killed.
pub fn memory() -> u64 {
    super::control_groups::memory_limit().unwrap_or(u64::MAX)
}

/// Of addresses, as `ulimit -v` sets.
pub fn addresses() -> u64 {
    of_resource(libc::RLIMIT_AS as _)
}

/// In one file, as `ulimit -f` sets. A process that writes more is killed.
pub fn file_size() -> u64 {
    of_resource(libc::RLIMIT_FSIZE as _)
}

fn of_resource(resource: u8) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call fills the record.
    unsafe { libc::getrlimit(resource.into(), &raw mut limit) };
    if limit.rlim_cur == libc::RLIM_INFINITY { u64::MAX } else { limit.rlim_cur }
}
