//! Reads a command line against the table of flags.

use std::collections::VecDeque;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;

use super::flags::{self, Action, Flag};
use super::{Input, Options, Personality, words};
use crate::error::FileContext;
use crate::{Error, Result, os};

/// Options files may name options files. These bound all that one command reads.
const MOST_OPTIONS_FILES: usize = 256;
const MOST_OPTIONS_BYTES: u64 = 8 << 20;

/// Flags of the host compiler whose value is the next argument.
const HOST_FLAGS_WITH_VALUES: [&str; 9] = [
    "-iquote",
    "-idirafter",
    "-imacros",
    "-isysroot",
    "-mllvm",
    "-Xclang",
    "-Xassembler",
    "-z",
    "--param",
];

impl Options {
    /// Reads a whole command line, less the program's name.
    pub fn parse(personality: Personality, arguments: &[OsString]) -> Result<Self> {
        let flags_in =
            |name| words::of_text(env::var_os(name).unwrap_or_default().as_encoded_bytes());
        let (before, after) = match personality {
            Personality::Nvcc => (flags_in("NVCC_PREPEND_FLAGS"), flags_in("NVCC_APPEND_FLAGS")),
            Personality::Hipcc => (Vec::new(), flags_in("HIPCC_COMPILE_FLAGS_APPEND")),
            Personality::Nvrtc => (Vec::new(), Vec::new()),
        };
        let mut parser = Parser::new(personality, &[&before, arguments, &after].concat());
        while parser.step()? {}
        parser.finish()
    }

    /// How many arguments the first flag takes up with its value: none, if there is no flag first.
    pub fn leading_flag(arguments: &[OsString]) -> Result<usize> {
        let mut parser = Parser::new(Personality::Nvcc, arguments);
        parser.skip_options_files = true;
        if arguments.first().is_some_and(|first| is_flag(first) && first != "--") {
            parser.step()?;
        }
        Ok(arguments.len() - parser.pending.len())
    }
}

fn is_flag(argument: &OsStr) -> bool {
    argument.len() > 1 && argument.as_encoded_bytes().starts_with(b"-")
}

/// Tells nvcc's `-Werror KIND` from the host compiler's plain `-Werror`.
fn is_warning_kind(argument: &OsStr) -> bool {
    !is_flag(argument) && !argument.as_encoded_bytes().iter().any(|byte| b"./".contains(byte))
}

struct Parser {
    options: Options,
    pending: VecDeque<OsString>,
    /// The first flag that is not in the table. A later flag may still allow it.
    unknown: Option<OsString>,
    options_files: usize,
    options_bytes: u64,
    skip_options_files: bool,
}

impl Parser {
    fn new(personality: Personality, arguments: &[OsString]) -> Self {
        let forward_unknown = personality == Personality::Hipcc;
        Self {
            options: Options { personality, forward_unknown, ..Options::default() },
            pending: arguments.iter().cloned().collect(),
            unknown: None,
            options_files: 0,
            options_bytes: 0,
            skip_options_files: false,
        }
    }

    /// Takes one argument, with its value. Returns whether there was one.
    fn step(&mut self) -> Result<bool> {
        let Some(argument) = self.pending.pop_front() else { return Ok(false) };
        if let Some(path) = argument.as_encoded_bytes().strip_prefix(b"@") {
            self.read_options_file(&os::text(path))?;
        } else if argument == "-Werror"
            && self.pending.front().is_none_or(|next| !is_warning_kind(next))
        {
            self.forward(argument);
        } else if is_flag(&argument) {
            match flags::find(&argument) {
                Some((flag, value)) => self.apply(flag, &argument, value)?,
                None => self.forward(argument),
            }
        } else if !argument.is_empty() {
            self.options.inputs.push(Input::File(argument.into()));
        }
        Ok(true)
    }

    fn apply(&mut self, flag: &Flag, spelling: &OsStr, attached: Option<OsString>) -> Result<()> {
        let name = spelling.to_string_lossy();
        let name = name.split('=').next().unwrap_or_default();
        let is_number =
            |next: &OsString| next.to_str().is_some_and(|text| text.parse::<u8>().is_ok());
        let mut value = || {
            (attached.clone().or_else(|| self.pending.pop_front()))
                .ok_or_else(|| Error::Usage(format!("the flag {name} needs a value")))
        };
        let (value, outcome) = match flag.action {
            Action::Switch(set) => {
                set(&mut self.options);
                return Ok(());
            }
            Action::Ignored => return Ok(()),
            Action::IgnoredValue => return value().map(drop),
            Action::Unsupported(why) => {
                return Err(Error::Usage(format!("the flag {name} is not supported: {why}")));
            }
            Action::OptionsFile => {
                let paths = words::of_paths(&value()?);
                return paths.iter().rev().try_for_each(|path| self.read_options_file(path));
            }
            Action::Any(set) => {
                set(&mut self.options, &value()?);
                return Ok(());
            }
            Action::Checked(set) => {
                let value = value()?;
                let outcome = set(&mut self.options, &value.to_string_lossy());
                (value, outcome)
            }
            Action::Level(set) => {
                let has_next = attached.is_none() && self.pending.front().is_some_and(is_number);
                let level = if has_next { self.pending.pop_front() } else { attached };
                let level = level.unwrap_or_default();
                let outcome = set(&mut self.options, &level.to_string_lossy());
                (level, outcome)
            }
        };
        outcome.map_err(|wanted| {
            Error::Usage(format!("the flag {name} takes {wanted}, not '{}'", value.display()))
        })
    }

    fn forward(&mut self, flag: OsString) {
        if let Some(list) = flag.as_encoded_bytes().strip_prefix(b"-Wl,") {
            let items = list.split(|&byte| byte == b',');
            self.options.inputs.extend(items.map(|item| Input::LinkerFlag(os::text(item))));
            return;
        }
        let takes_value = HOST_FLAGS_WITH_VALUES.iter().any(|known| flag == *known);
        self.unknown.get_or_insert_with(|| flag.clone());
        self.options.host_flags.push(flag);
        if takes_value {
            self.options.host_flags.extend(self.pending.pop_front());
        }
    }

    fn read_options_file(&mut self, path: &OsStr) -> Result<()> {
        if self.skip_options_files {
            return Ok(());
        }
        self.options_files += 1;
        if self.options_files > MOST_OPTIONS_FILES {
            return Err(Error::Usage(format!(
                "more than {MOST_OPTIONS_FILES} options files are read; see whether {} includes itself",
                path.display()
            )));
        }
        let (mut bytes, room) = (Vec::new(), MOST_OPTIONS_BYTES - self.options_bytes);
        let read = File::open(path).and_then(|file| file.take(room + 1).read_to_end(&mut bytes));
        self.options_bytes += read.trying_to("read the options file", path)? as u64;
        if self.options_bytes > MOST_OPTIONS_BYTES {
            return Err(Error::Usage(format!(
                "options files hold more than {MOST_OPTIONS_BYTES} bytes; see whether {} is one",
                path.display()
            )));
        }
        let text = anywarp_system::encoding::to_utf8(&bytes).unwrap_or(bytes);
        for word in words::of_text(&text).into_iter().rev() {
            self.pending.push_front(word);
        }
        Ok(())
    }

    fn finish(self) -> Result<Options> {
        match self.unknown {
            Some(flag) if self.options.personality == Personality::Nvrtc => {
                Err(Error::Usage(format!("unknown flag '{}'", flag.display())))
            }
            Some(flag) if !self.options.forward_unknown => Err(Error::Usage(format!(
                "unknown flag '{0}'; see --help, or write `-Xcompiler {0}` if it is for the host compiler",
                flag.display()
            ))),
            _ => Ok(self.options),
        }
    }
}
