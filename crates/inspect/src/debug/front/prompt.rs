//! Reads the user's commands, from a terminal or a file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};

use crate::source::{self, printable};

const PROMPT: &str = "(anywarp) ";

pub struct Prompt {
    /// Unbuffered, so that what follows a command is left for the program.
    input: File,
    /// The lines of an input in UTF-16 or UTF-32, which is decoded as a whole.
    decoded: VecDeque<String>,
}

impl Prompt {
    pub fn new(input: File) -> Self {
        Self { input, decoded: VecDeque::new() }
    }

    /// The next command; `None` at the end of the input.
    pub fn ask(&mut self) -> Option<String> {
        _ = write!(io::stderr(), "{PROMPT}");
        let line = self.decoded.pop_front().or_else(|| self.read());
        let command = line.as_deref().map(str::trim);
        // A terminal has shown what was typed.
        if !self.input.is_terminal() || !line.as_ref().is_some_and(|it| it.ends_with('\n')) {
            _ = writeln!(io::stderr(), "{}", printable(command.unwrap_or_default()));
        }
        command.map(str::to_owned)
    }

    fn read(&mut self) -> Option<String> {
        let (mut bytes, mut byte) = (Vec::new(), [0]);
        while byte != *b"\n" && self.input.read_exact(&mut byte).is_ok() {
            bytes.push(byte[0]);
        }
        let is_wide = bytes.contains(&0) || bytes.starts_with(&[0xff, 0xfe]);
        if is_wide && !self.input.is_terminal() {
            _ = self.input.read_to_end(&mut bytes);
        }
        self.decoded = source::text(&bytes).split_inclusive('\n').map(str::to_owned).collect();
        self.decoded.pop_front()
    }
}
