//! `anywarp devices`: lists the devices, and makes one the default.

use std::process::ExitCode;

use anywarp_system::choice::{self, Name, Saved};
use anywarp_toolchain::{Error, Result};
use clap::{Arg, ArgMatches, Command};

use super::arguments::choose_device;
use crate::library::{Library, Listed};
use crate::self_test::SelfTest;
use crate::{answer, say, toolkit, usage};

pub fn define(command: Command) -> Command {
    let which = Arg::new("N").help("A number or a name from `anywarp devices`, or `auto`");
    let choose = Command::new("use").about("Test a device, and make it the default");
    let command = command.about("List the devices, or test one and make it the default");
    command.subcommand(choose.arg(which.required(true)))
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    match given.subcommand_matches("use").and_then(|given| given.get_one::<String>("N")) {
        Some(which) => choose(which),
        None => list(),
    }
}

fn list() -> Result<ExitCode> {
    let devices = Library::load(&toolkit()?)?.listing()?;
    let mut lines = Vec::new();
    for (number, device) in devices.iter().enumerate() {
        let Listed { name, model, summary, .. } = device;
        let mark = if device.is_chosen { '*' } else { ' ' };
        let summary =
            device.problem.as_ref().map_or(summary.clone(), |it| format!("unusable, {it}"));
        lines.push(format!("{mark} {number}  {name:<9} {model}: {summary}"));
        lines.extend(device.notes.iter().map(|note| format!("{:15}{note}", "")));
    }
    if !devices.iter().any(|device| device.is_chosen && device.is_gpu)
        && let Some(number) = devices.iter().position(|device| device.is_gpu)
    {
        let Listed { name, model, .. } = &devices[number];
        lines.push(format!(
            "\n{model} can run your programs. Try one with `--device {name}`; \
             `anywarp devices use {number}` tests it and makes it the default."
        ));
    }
    answer(lines.join("\n"))
}

fn choose(which: &str) -> Result<ExitCode> {
    let unsaved = |source| {
        let path = Saved::path().map_or("the default device".into(), |it| it.display().to_string());
        Error::File { action: "write", path, source }
    };
    if which == "auto" {
        Saved::forget().map_err(unsaved)?;
        return list();
    }
    // The old choice may be the trouble, and should not be complained of.
    let overriding = std::env::var_os(choice::VARIABLE).filter(|list| !list.is_empty());
    choose_device("cpu")?;
    let toolkit = toolkit()?;
    let devices = Library::load(&toolkit)?.listing()?;
    let is_named = |it: &&Listed| it.name == which || it.name.split(':').next() == Some(which);
    let by_name = || devices.iter().filter(is_named).min_by_key(|it| !it.is_gpu);
    let Some(device) = which.parse().map_or_else(|_| by_name(), |it: usize| devices.get(it)) else {
        return usage(format!("there is no device '{which}'; see `anywarp devices`"));
    };
    let Listed { name, model, .. } = device;
    if let Some(problem) = &device.problem {
        return Err(Error::Environment(format!("{name} cannot be used: {problem}")));
    }
    if !SelfTest::build(&toolkit)?.passes_on(device)? {
        return Err(Error::Environment(format!(
            "{name} failed its self-test; the default is unchanged"
        )));
    }
    let saved = Saved { name: name.parse::<Name>().map_err(Error::Usage)?, model: model.clone() };
    saved.write().map_err(unsaved)?;
    if overriding.is_some() {
        say(format!("anywarp: warning: {} is set, and overrides the default", choice::VARIABLE));
    }
    answer(format!("{name} is now the default; `anywarp devices use auto` undoes this."))
}
