//! `printf` in a kernel. Each conversion takes its argument from a packed buffer, in which every
//! value is aligned to its size, and is formatted by the host's C library, as CUDA's is.

use std::ffi::c_char;

use super::{Served, Services};

/// Widths and precisions beyond this are cut to it.
const MAX_FIELD: i64 = 1 << 20;

/// Where a format's values come from.
trait Arguments {
    /// The next value of four or eight bytes, zero-extended.
    fn next(&mut self, bytes: u64) -> Served;
    /// The string at an address that is not null, cut to `limit` bytes, with a NUL after it.
    fn string(&self, address: u64, limit: usize) -> Served<Vec<u8>>;
}

enum Value {
    Int(i32),
    Long(i64),
    Double(f64),
    Text(Vec<u8>),
}

/// `spec` is one conversion that takes `value`, and ends in a NUL.
fn append_formatted(text: &mut Vec<u8>, spec: &[u8], value: &Value) {
    let format = |buffer: *mut c_char, size: usize| {
        let spec = spec.as_ptr().cast();
        // SAFETY: the conversion matches the value, and the buffer has this size.
        let length = unsafe {
            match value {
                Value::Int(value) => libc::snprintf(buffer, size, spec, *value),
                Value::Long(value) => libc::snprintf(buffer, size, spec, *value),
                Value::Double(value) => libc::snprintf(buffer, size, spec, *value),
                Value::Text(value) => libc::snprintf(buffer, size, spec, value.as_ptr()),
            }
        };
        length.max(0) as usize
    };
    let (start, mut room) = (text.len(), 64);
    loop {
        text.resize(start + room, 0);
        let length = format(text[start..].as_mut_ptr().cast(), room);
        if length < room {
            return text.truncate(start + length);
        }
        room = length + 1;
    }
}

struct Formatter<'a, A> {
    rest: &'a [u8],
    arguments: A,
    taken: u64,
}

impl<'a, A: Arguments> Formatter<'a, A> {
    fn span(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take_while(|byte| wanted(byte)).count();
        self.rest.split_off(..length).unwrap_or_default()
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.rest.split_off_first().is_some()
    }

    fn take(&mut self, bytes: u64) -> Served {
        self.taken += 1;
        self.arguments.next(bytes)
    }

    /// A width or a precision.
    fn field(&mut self) -> Served<i64> {
        if self.eat(b'*') {
            return Ok(i64::from(self.take(4)? as i32).clamp(-MAX_FIELD, MAX_FIELD));
        }
        let digits = self.span(u8::is_ascii_digit).iter();
        Ok(digits.fold(0, |number, digit| (number * 10 + i64::from(digit - b'0')).min(MAX_FIELD)))
    }

    /// Handles what follows a `%`. Gives false if it is no conversion.
    fn conversion(&mut self, text: &mut Vec<u8>) -> Served<bool> {
        let mut spec = [b"%", self.span(|byte| b"#0- +".contains(byte))].concat();
        let width = self.field()?;
        if width != 0 {
            spec.extend(width.to_string().bytes());
        }
        let precision = if self.eat(b'.') { self.field()? } else { -1 };
        if precision >= 0 {
            spec.extend(format!(".{precision}").bytes());
        }
        let size = self.span(|byte| b"hlzjtL".contains(byte));
        let Some(&kind) = self.rest.split_off_first() else { return Ok(false) };
        let value = match kind {
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if size.iter().all(|&it| it == b'h') => {
                spec.extend(size.iter().take(2));
                Value::Int(self.take(4)? as i32)
            }
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => {
                spec.extend(b"ll");
                Value::Long(self.take(8)? as i64)
            }
            b'c' => Value::Int(self.take(4)? as i32),
            b'p' => Value::Long(self.take(8)? as i64),
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'a' | b'A' => {
                Value::Double(f64::from_bits(self.take(8)?))
            }
            b's' => Value::Text(match self.take(8)? {
                0 => b"(null)\0".into(),
                address => {
                    self.arguments.string(address, precision.try_into().unwrap_or(usize::MAX))?
                }
            }),
            b'%' => {
                text.push(b'%');
                return Ok(true);
            }
            _ => return Ok(false),
        };
        spec.extend([kind, 0]);
        append_formatted(text, &spec, &value);
        Ok(true)
    }
}

/// Gives the text, and how many arguments it took.
fn format(format: &[u8], arguments: impl Arguments) -> Served<(Vec<u8>, u64)> {
    let mut formatter = Formatter { rest: format, arguments, taken: 0 };
    let mut text = Vec::new();
    loop {
        text.extend(formatter.span(|&byte| byte != b'%'));
        let start = formatter.rest;
        if !formatter.eat(b'%') {
            return Ok((text, formatter.taken));
        }
        if !formatter.conversion(&mut text)? {
            text.extend(&start[..start.len() - formatter.rest.len()]);
        }
    }
}

struct Packed<'a> {
    services: &'a Services<'a>,
    buffer: u64,
    offset: u64,
}

impl Arguments for Packed<'_> {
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
        let mut text = self.services.string(address, limit)?;
        text.push(0);
        Ok(text)
    }
}

impl Services<'_> {
    /// Gives the number of arguments, and not of characters; -1 without a format.
    pub(super) fn printf(&self, format_address: u64, buffer: u64) -> Served {
        if format_address == 0 {
            return Ok(u32::MAX.into());
        }
        let template = self.string(format_address, usize::MAX)?;
        let arguments = Packed { services: self, buffer, offset: 0 };
        let (text, taken) = format(&template, arguments)?;
        self.module.context.runtime.output.print(&text);
        Ok(taken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Arguments for std::slice::Iter<'_, u64> {
        fn next(&mut self, _bytes: u64) -> Served {
            Ok(*Iterator::next(self).expect("an argument"))
        }

        fn string(&self, _address: u64, limit: usize) -> Served<Vec<u8>> {
            Ok(b"text".iter().copied().take(limit).chain([0]).collect())
        }
    }

    fn check(template: &str, arguments: &[u64], expected: &str) {
        let (text, taken) = format(template.as_bytes(), arguments.iter()).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), expected);
        assert_eq!(taken, arguments.len() as u64);
    }

    #[test]
    fn conversions_follow_c() {
        check("%5d|%-4u|%#x|%hhd", &[-3_i32 as u32 as u64, 7, 255, 257], "   -3|7   |0xff|1");
        check("%lld %zu %c%%", &[u64::MAX, 1 << 40, 65], "-1 1099511627776 A%");
        check("%.2f %g %Le", &[1.5_f64, 0.25, 2.0].map(f64::to_bits), "1.50 0.25 2.000000e+00");
        check("%6s|%.2s|%s", &[1, 1, 0], "  text|te|(null)");
        check("%*d|%.*f", &[-4_i32 as u32 as u64, 1, 1, 0.25_f64.to_bits()], "1   |0.2");
        check("%100d", &[1], &format!("{:100}", 1));
    }

    #[test]
    fn what_is_no_conversion_is_printed_as_it_stands() {
        check("%n %5y 50%", &[], "%n %5y 50%");
    }
}
