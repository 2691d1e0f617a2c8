//! What the process is allowed, in bytes. Windows refuses a request beyond a limit and kills nobody,
//! so none needs to be known ahead.

/// Of memory.
pub fn memory() -> u64 {
    u64::MAX
}

/// Of addresses.
pub fn addresses() -> u64 {
    u64::MAX
}

/// In one file.
pub fn file_size() -> u64 {
    u64::MAX
}
