//! Splits text into tokens. Tokens are ASCII but for strings, so slices fall on character bounds.

use crate::{Error, MAX_TOKEN_BYTES, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    /// A directive, type or modifier; the text keeps its dot.
    Dotted,
    Number,
    /// The text keeps its quotes.
    String,
    Punctuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: u32,
}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    line: u32,
}

fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').trim_end_matches('\0'), at: 0, line: 1 }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks()?;
        let start = self.at;
        let kind = match (self.peek(0), self.peek(1)) {
            _ if start == self.text.len() => Kind::End,
            (b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', _) => self.name(),
            (b'%', next) if continues_name(next) => self.name(),
            (b'0'..=b'9', _) => self.number(),
            (b'.', next) if continues_name(next) => self.dotted(),
            (b'"', _) => self.string()?,
            (b'<', b'<' | b'=')
            | (b'>', b'>' | b'=')
            | (b'=' | b'!', b'=')
            | (b'&', b'&')
            | (b'|', b'|') => {
                self.at += 2;
                Kind::Punctuation
            }
            (byte, _) if b",;:()[]{}<>+-*/%&|^~!?=@".contains(&byte) => {
                self.at += 1;
                Kind::Punctuation
            }
            _ => {
                let character = self.text[start..].chars().next().unwrap_or_default();
                return Err(self.error(format!("unexpected character {character:?}")));
            }
        };
        if self.at - start > MAX_TOKEN_BYTES {
            let message =
                format!("a name, number or string is longer than {MAX_TOKEN_BYTES} bytes");
            return Err(self.error(message));
        }
        Ok(Token { kind, text: &self.text[start..self.at], line: self.line })
    }

    /// Skips to the `}` that ends a debug section, which is most of a `-G` module.
    pub fn skip_section(&mut self) -> Result<()> {
        let unclosed = self.error("this .section is never closed".into());
        loop {
            self.skip_while(|byte| !matches!(byte, b'}' | b'/' | b'"' | b'\n'));
            self.skip_blanks()?;
            match self.peek(0) {
                _ if self.at == self.text.len() => return Err(unclosed),
                b'}' => return Ok(()),
                b'"' => _ = self.string()?,
                _ => self.at += 1,
            }
        }
    }

    fn error(&self, message: String) -> Error {
        Error { line: self.line, message }
    }

    /// Zero past the end.
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            match self.peek(0) {
                b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c' => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    self.line += 1;
                }
                b'/' if self.peek(1) == b'/' => self.skip_while(|byte| byte != b'\n'),
                b'/' if self.peek(1) == b'*' => {
                    let Some((comment, _)) = self.text[self.at + 2..].split_once("*/") else {
                        return Err(self.error("this comment is never closed".into()));
                    };
                    self.at += comment.len() + 4;
                    self.line += comment.matches('\n').count() as u32;
                }
                _ => return Ok(()),
            }
        }
    }

    fn name(&mut self) -> Kind {
        self.at += 1;
        self.skip_while(continues_name);
        Kind::Name
    }

    /// `.L1::evict_last`, or `.2d`, or the number `.5`.
    fn dotted(&mut self) -> Kind {
        let start = self.at;
        self.name();
        let word = &self.text.as_bytes()[start + 1..self.at];
        if word[0].is_ascii_digit() && word.iter().all(|c| c.is_ascii_digit() || b"eE".contains(c))
        {
            self.at = start;
            return self.number();
        }
        while self.peek(0) == b':' && self.peek(1) == b':' {
            self.at += 1;
            self.name();
        }
        Kind::Dotted
    }

    fn number(&mut self) -> Kind {
        let has_radix = self.peek(0) == b'0' && b"xXfFdDbB".contains(&self.peek(1));
        self.skip_while(|byte| byte.is_ascii_digit());
        if self.peek(0) == b'.' {
            self.at += 1;
        }
        self.skip_while(continues_name);
        let in_exponent = !has_radix && self.text[..self.at].ends_with(['e', 'E']);
        if in_exponent && matches!(self.peek(0), b'+' | b'-') {
            self.name();
        }
        Kind::Number
    }

    fn string(&mut self) -> Result<Kind> {
        self.at += 1;
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match (self.peek(0), self.peek(1)) {
                (b'"', _) => break,
                (b'\\', b'"' | b'\\') => self.at += 2,
                (b'\\', _) => self.at += 1,
                _ => return Err(self.error("this string is never closed".into())),
            }
        }
        self.at += 1;
        Ok(Kind::String)
    }
}

/// The text of a string token. LLVM writes bytes outside ASCII as octal escapes; a backslash that
/// starts no escape is a Windows path's own.
pub(crate) fn unescape(token: &str) -> String {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high & 7) << 6 | (middle & 7) << 3 | low & 7, 4)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
