//! The kinds of argument that subcommands share.
//!
//! A subcommand's own options come first. From the first word that is none of them, all is kept as
//! it stands, for the compiler or the program.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anywarp_system::choice;
use anywarp_toolchain::{Error, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

pub const WORDS: &str = "words";
pub const DEVICE: &str = "device";

/// `--name`
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// `--name VALUE`
pub fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// `--name FILE`, any number of times.
pub fn files(name: &'static str, help: &'static str) -> Arg {
    let option = option(name, "FILE", help).action(ArgAction::Append);
    option.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

/// The rest of the command line.
pub fn words(help: &'static str) -> Arg {
    Arg::new(WORDS)
        .value_name("FILE")
        .help(help)
        .num_args(0..)
        .trailing_var_arg(true)
        .allow_hyphen_values(true)
        .value_parser(value_parser!(OsString))
        .value_hint(ValueHint::AnyPath)
}

pub fn words_of(given: &ArgMatches) -> Vec<OsString> {
    all(given, WORDS)
}

/// Each value that was given for an argument.
pub fn all<T: Clone + Send + Sync + 'static>(given: &ArgMatches, name: &str) -> Vec<T> {
    given.get_many(name).into_iter().flatten().cloned().collect()
}

/// Any text, for which a shell offers these words.
#[derive(Clone)]
pub struct Suggested(pub &'static [&'static str]);

impl TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, text: &OsStr) -> Result<String, clap::Error> {
        Ok(text.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// `--device`, which every subcommand takes.
pub fn device() -> Arg {
    option(DEVICE, "DEVICE", "cpu, interp, vulkan[:N], nvidia[:N], or a list such as cpu,cpu")
        .value_parser(Suggested(&["cpu", "interp", "vulkan", "nvidia"]))
        .hide_possible_values(true)
        .display_order(100)
        .global(true)
}

pub fn apply_device(given: &ArgMatches) -> Result<()> {
    given.get_one::<String>(DEVICE).map_or(Ok(()), |list| choose_device(list))
}

/// The value of a `--device` that leads `words`, and the words after it.
pub fn split_device(words: &[OsString]) -> Option<(&str, &[OsString])> {
    let (first, rest) = words.split_first()?;
    match first.to_str()?.strip_prefix("--device")? {
        "" => Some((rest.first()?.to_str()?, &rest[1..])),
        attached => Some((attached.strip_prefix('=')?, rest)),
    }
}

/// Sets the devices of this process and those that it starts.
pub fn choose_device(list: &str) -> Result<()> {
    choice::parse_list(list).map_err(Error::Usage)?;
    // SAFETY: devices are chosen before the library is loaded or any other thread is started.
    unsafe { std::env::set_var(choice::VARIABLE, list) };
    Ok(())
}
