//! `printf` in a kernel. Each conversion takes its argument from a packed buffer, in which every
//! value is aligned to its size.

mod format;

use anywarp_device::Fault;

use self::format::{Arguments, Failure, MAX_FIELD, MAX_TEXT_BYTES, format};
use super::{Served, Services};

const NO_FORMAT: i32 = -1;
const INTERNAL_ERROR: i32 = -2;

struct Packed<'a> {
    services: &'a Services<'a>,
    buffer: u64,
    offset: u64,
}

impl Arguments for Packed<'_> {
    type Error = Fault;

    fn next(&mut self, bytes: u64) -> Served {
        // A format may ask for arguments that were never passed.
        if self.buffer == 0 {
            return Ok(0);
        }
        let offset = self.offset.next_multiple_of(bytes);
        self.offset = offset + bytes;
        let mut value = [0; 8];
        self.services.read(self.buffer + offset, &mut value[..bytes as usize])?;
        Ok(u64::from_le_bytes(value))
    }

    fn string(&self, address: u64, limit: usize) -> Served<Vec<u8>> {
        self.services.string(address, limit)
    }
}

impl Services<'_> {
    /// Gives the number of arguments, and not of characters, or one of CUDA's two errors.
    pub(super) fn printf(&self, format_address: u64, buffer: u64) -> Served {
        if format_address == 0 {
            return Ok((NO_FORMAT as u32).into());
        }
        let output = &self.module.context.runtime.output;
        let template = self.string(format_address, usize::MAX)?;
        let cause = match format(&template, Packed { services: self, buffer, offset: 0 }) {
            Ok((text, taken)) => {
                output.print(&text);
                return Ok(taken);
            }
            Err(Failure::Argument(fault)) => return Err(fault),
            Err(Failure::Field) => format!("a width or precision is above {MAX_FIELD}"),
            Err(Failure::Length) => format!("its text is longer than {MAX_TEXT_BYTES} bytes"),
        };
        output.complain(&format!("anywarp: a kernel's printf prints nothing, because {cause}\n"));
        Ok((INTERNAL_ERROR as u32).into())
    }
}
