//! `anywarp completions`: the script with which a shell completes this command's words.

use std::process::ExitCode;

use anywarp_toolchain::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::print_exactly;

const DESCRIPTION: &str = "\
Print the script that completes anywarp's commands in a shell. To load it, add one of these:

    to ~/.bashrc:                   eval \"$(anywarp completions bash)\"
    to ~/.zshrc, after compinit:    eval \"$(anywarp completions zsh)\"
    to ~/.config/fish/config.fish:  source (anywarp completions fish | psub)";

pub fn define(command: Command) -> Command {
    let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(Shell));
    let command = command.about("Print the script that completes these commands in a shell");
    command.long_about(DESCRIPTION).arg(shell.help("The shell"))
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let (shell, mut script) =
        (given.get_one::<Shell>("SHELL").expect("it is required"), Vec::new());
    clap_complete::generate(*shell, &mut super::definition(), "anywarp", &mut script);
    print_exactly(&script)
}
