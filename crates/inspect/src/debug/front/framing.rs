//! The messages of the Debug Adapter Protocol as bytes: headers, a blank line, and JSON.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

const MAX_MESSAGE_BYTES: u64 = 16 << 20;

/// `None` at the end of the input, or if it is not of this protocol.
pub fn read(input: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    for line in input.take(MAX_MESSAGE_BYTES).lines().map_while(Result::ok) {
        let Some((name, value)) = line.split_once(':') else { break };
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.trim().parse::<u64>().ok().filter(|&it| it <= MAX_MESSAGE_BYTES);
        }
    }
    let message = serde_json::from_reader(input.take(length?));
    message.inspect_err(|error| eprintln!("anywarp debug: a message is not JSON: {error}")).ok()
}

pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let text = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush())
}
