//! `anywarp man`: the manual, which has a page for the command and one for each subcommand.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anywarp_system::files::Scratch;
use anywarp_toolchain::{Error, Result};
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use clap_mangen::Man;

use super::arguments::option;
use crate::{os, print_exactly};

pub fn define(command: Command) -> Command {
    let into = option("into", "FOLDER", "Write all pages into this folder, such as man/man1")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::DirPath);
    let names = super::SUBCOMMANDS.iter().map(|(name, ..)| *name).collect::<Vec<_>>();
    let page = Arg::new("COMMAND").help("The command whose page to show").value_parser(names);
    command
        .about("Show the manual, or print its source if the output is no terminal")
        .args([into, page.hide_possible_values(true).conflicts_with("into")])
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let mut root = super::definition().disable_help_subcommand(true);
    root.build();
    if let Some(folder) = given.get_one::<PathBuf>("into") {
        let written = fs::create_dir_all(folder).and_then(|()| write_all(&root, folder));
        let path = folder.display().to_string();
        written.map_err(|source| Error::File { action: "write into", path, source })?;
        return Ok(ExitCode::SUCCESS);
    }
    let named = given.get_one::<String>("COMMAND").and_then(|name| root.find_subcommand(name));
    let page = page(named.unwrap_or(&root));
    if io::stdout().is_terminal() {
        return show(&page).map_err(|error| {
            Error::Environment(format!("cannot run `man`: {error}; `anywarp help` says the same"))
        });
    }
    let mut text = Vec::new();
    page.render(&mut text).expect("a vector takes any text");
    print_exactly(&text)
}

fn page(command: &Command) -> Man {
    Man::new(command.clone()).source(concat!("anywarp ", env!("CARGO_PKG_VERSION")))
}

fn write_all(command: &Command, folder: &Path) -> io::Result<()> {
    page(command).generate_to(folder)?;
    command.get_subcommands().try_for_each(|subcommand| write_all(subcommand, folder))
}

fn show(page: &Man) -> io::Result<ExitCode> {
    let scratch = Scratch::new()?;
    process::Command::new("man").arg(page.generate_to(scratch.path())?).status().map(os::exit_code)
}
