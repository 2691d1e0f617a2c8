//! Running other programs, and showing their command lines.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::process::{Command, Stdio};

use crate::error::FileContext;
use crate::{Error, Result, os};

/// `prefix` and `value` as one argument, such as `-Ifolder`.
pub(crate) fn joined(prefix: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> OsString {
    let mut argument = prefix.as_ref().to_owned();
    argument.push(value);
    argument
}

/// `word` in a form that a POSIX shell reads back as the same single word.
pub fn shell_quoted(word: impl AsRef<OsStr>) -> OsString {
    let bytes = word.as_ref().as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_./=+,:@%".contains(byte);
    if !bytes.is_empty() && bytes.iter().all(is_plain) {
        return os::text(bytes);
    }
    let pieces: Vec<&[u8]> = bytes.split(|&byte| byte == b'\'').collect();
    os::text(&[b"'", &pieces.join(&b"'\\''"[..])[..], b"'"].concat())
}

/// The command as a line for a shell.
pub(crate) fn command_line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<_> = words.map(|word| shell_quoted(word).display().to_string()).collect();
    words.join(" ")
}

/// Shows a line of what `-v` asks for.
pub(crate) fn show_step(line: impl Display) {
    anywarp_system::show(format_args!("#$ {line}\n"));
}

/// Runs a command whose messages go straight to the user. `job` names it if it fails.
pub(crate) fn run(command: &mut Command, job: &str) -> Result<()> {
    let status = command.status().trying_to("run", command.get_program())?;
    if status.success() { Ok(()) } else { Err(Error::Refused(job.to_owned())) }
}

/// Whether a command succeeds. Its output is discarded.
pub(crate) fn succeeds(command: &mut Command) -> bool {
    command.stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shell_reads_a_quoted_word_back() {
        for word in ["plain", "", "a b", "it's", "$(date) `x` \"é\" \\ \n*"] {
            let script = joined("printf %s ", shell_quoted(word));
            let output = Command::new("sh").arg("-c").arg(script).output().unwrap();
            assert_eq!(output.stdout, word.as_bytes());
        }
    }
}
