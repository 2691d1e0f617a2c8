//! Text as editors save it. clang itself copes with a UTF-8 mark, CRLF and Latin-1.

/// The text in UTF-8, if it is in UTF-16 or UTF-32 or begins with a byte-order mark.
pub fn to_utf8(bytes: &[u8]) -> Option<Vec<u8>> {
    let (width, is_big_endian) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => return Some(rest.to_vec()),
        [0xff, 0xfe, 0, 0, ..] => (4, false),
        [0, 0, 0xfe, 0xff, ..] => (4, true),
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..=0xff, 0, ..] => (2, false),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..=0xff, ..] => (2, true),
        _ => return None,
    };
    let append = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
    let units = bytes.chunks_exact(width).map(|unit| {
        if is_big_endian { unit.iter().fold(0, append) } else { unit.iter().rev().fold(0, append) }
    });
    let text: String = if width == 2 {
        String::from_utf16_lossy(&units.map(|unit| unit as u16).collect::<Vec<_>>())
    } else {
        units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    Some(text.trim_start_matches('\u{feff}').into())
}

#[test]
fn wide_encodings_become_utf8() {
    let text = "int é; // 😀\r\n";
    for mark in ["", "\u{feff}"] {
        let units = || mark.encode_utf16().chain(text.encode_utf16());
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        assert_eq!(to_utf8(&little).unwrap(), text.as_bytes());
        assert_eq!(to_utf8(&big).unwrap(), text.as_bytes());
    }
    assert_eq!(to_utf8(b"// caf\xe9\n"), None);
}
