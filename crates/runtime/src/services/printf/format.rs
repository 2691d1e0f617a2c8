//! Reads a format. Each conversion is formatted by the host's C library, as CUDA's is.

use std::ffi::c_char;

/// The largest width, and the largest precision of a number.
pub const MAX_FIELD: i64 = 1 << 20;
/// The most text that one call prints.
pub const MAX_TEXT_BYTES: usize = 1 << 24;

/// Where a format's values come from.
pub trait Arguments {
    /// Why a value cannot be had.
    type Error;
    /// The next value of four or eight bytes, zero-extended.
    fn next(&mut self, bytes: u64) -> Result<u64, Self::Error>;
    /// The string at an address that is not null, cut to `limit` bytes.
    fn string(&self, address: u64, limit: usize) -> Result<Vec<u8>, Self::Error>;
}

/// Why a format gives no text.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// The [`Arguments`] failed.
    Argument(E),
    /// A field is past [`MAX_FIELD`].
    Field,
    /// The text is past [`MAX_TEXT_BYTES`].
    Length,
}

type Formatted<T, A> = Result<T, Failure<<A as Arguments>::Error>>;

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

    fn take(&mut self, bytes: u64) -> Formatted<u64, A> {
        self.taken += 1;
        self.arguments.next(bytes).map_err(Failure::Argument)
    }

    /// A width or a precision.
    fn field(&mut self) -> Formatted<i64, A> {
        if self.eat(b'*') {
            return Ok((self.take(4)? as i32).into());
        }
        let append =
            |number: i64, digit: &u8| (number * 10 + i64::from(digit - b'0')).min(i32::MAX.into());
        Ok(self.span(u8::is_ascii_digit).iter().fold(0, append))
    }

    /// The string that is the next argument, with a NUL after it.
    fn string(&mut self, precision: i64) -> Formatted<Vec<u8>, A> {
        let limit = usize::try_from(precision).unwrap_or(usize::MAX).min(MAX_TEXT_BYTES + 1);
        let mut text = match self.take(8)? {
            0 => b"(null)".into(),
            address => self.arguments.string(address, limit).map_err(Failure::Argument)?,
        };
        text.push(0);
        Ok(text)
    }

    /// Handles what follows a `%`. Gives false if it is no conversion.
    fn conversion(&mut self, text: &mut Vec<u8>) -> Formatted<bool, A> {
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
            b's' => Value::Text(self.string(precision)?),
            b'%' => {
                text.push(b'%');
                return Ok(true);
            }
            _ => return Ok(false),
        };
        if width.abs() > MAX_FIELD || precision > MAX_FIELD && kind != b's' {
            return Err(Failure::Field);
        }
        spec.extend([kind, 0]);
        append_formatted(text, &spec, &value);
        Ok(true)
    }
}

/// Gives the text, and how many arguments it took.
pub fn format<A: Arguments>(format: &[u8], arguments: A) -> Formatted<(Vec<u8>, u64), A> {
    let mut formatter = Formatter { rest: format, arguments, taken: 0 };
    let mut text = Vec::new();
    loop {
        text.extend(formatter.span(|&byte| byte != b'%'));
        if text.len() > MAX_TEXT_BYTES {
            return Err(Failure::Length);
        }
        let start = formatter.rest;
        if !formatter.eat(b'%') {
            return Ok((text, formatter.taken));
        }
        if !formatter.conversion(&mut text)? {
            text.extend(&start[..start.len() - formatter.rest.len()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Arguments for std::slice::Iter<'_, u64> {
        type Error = ();

        fn next(&mut self, _bytes: u64) -> Result<u64, ()> {
            Iterator::next(self).copied().ok_or(())
        }

        /// Address 1 has a word, and any other a string without an end.
        fn string(&self, address: u64, limit: usize) -> Result<Vec<u8>, ()> {
            Ok(if address == 1 { b"text"[..limit.min(4)].into() } else { vec![b'x'; limit] })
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
    fn what_is_past_a_limit_is_refused_and_never_cut() {
        let length = |template: &str, arguments: &[u64]| {
            format(template.as_bytes(), arguments.iter()).map(|(text, _)| text.len())
        };
        assert_eq!(length(&"%1048576c".repeat(16), &[65; 16]), Ok(MAX_TEXT_BYTES));
        assert_eq!(length(&"%1048576c".repeat(9999), &[65; 17]), Err(Failure::Length));
        assert_eq!(length("%s", &[2]), Err(Failure::Length));
        assert_eq!(length("%.2000000s", &[2]), Ok(2_000_000));
        assert_eq!(length("%.*s", &[i32::MAX as u64, 1]), Ok(4));
        for template in ["%1048577d", "%.99999999999999999999f", "%*d"] {
            assert_eq!(length(template, &[1 << 31, 0]), Err(Failure::Field), "{template}");
        }
    }

    #[test]
    fn what_is_no_conversion_is_printed_as_it_stands() {
        check("%n %5y 50%", &[], "%n %5y 50%");
    }
}
