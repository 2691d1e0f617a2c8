//! Any format prints within the limit or is refused. An input is a format and then, after a NUL,
//! the memory that its arguments and strings come from.

#![no_main]

#[path = "../../crates/runtime/src/services/printf/format.rs"]
mod format;

use format::{Arguments, MAX_TEXT_BYTES};

struct Memory<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Arguments for Memory<'_> {
    type Error = ();

    fn next(&mut self, bytes: u64) -> Result<u64, ()> {
        let (mut value, bytes) = ([0; 8], bytes as usize);
        value[..bytes].copy_from_slice(self.bytes[self.offset..].get(..bytes).ok_or(())?);
        self.offset += bytes;
        Ok(u64::from_le_bytes(value))
    }

    fn string(&self, address: u64, limit: usize) -> Result<Vec<u8>, ()> {
        let rest = &self.bytes[address as usize % self.bytes.len()..];
        Ok(rest.iter().copied().take_while(|&byte| byte != 0).take(limit).collect())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (template, bytes) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    if let Ok((text, taken)) = format::format(template, Memory { bytes, offset: 0 }) {
        assert!(text.len() <= MAX_TEXT_BYTES && taken as usize * 4 <= bytes.len());
        let plain = template.split(|&byte| byte == b'%').next().unwrap();
        assert!(text.starts_with(plain));
    }
});
