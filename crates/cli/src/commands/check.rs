//! `anywarp check`: runs a program under the checker, and sums up what that found.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anywarp_inspect::check::{NAME, Severity, Summary, Suppressions};
use anywarp_inspect::source;
use anywarp_toolchain::{Error, Result};
use clap::{ArgMatches, Command};
use serde_json::json;

use super::arguments::{all, files, words_of};
use super::inspect::watch;
use super::report::Report;
use crate::{os, say, usage};

const DESCRIPTION: &str = "\
Run, and report races, bad accesses and leaks at their source lines.

Kernels run in an interpreter, whatever the device, so choose a small input. The status is 1 if
there were errors, and otherwise the program's.";

pub fn define(command: Command) -> Command {
    super::run::takes_a_program(command)
        .about("Run, and report races, bad accesses and leaks at their source lines")
        .long_about(DESCRIPTION)
        .arg(files("json", "Write the findings as JSON"))
        .arg(files(
            "suppress",
            "Leave out the findings that this file lists, as KIND [FILE[:LINE]]",
        ))
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let reports = Report::all(given, "json")?;
    let lists = all::<PathBuf>(given, "suppress");
    let suppressions: String =
        lists.iter().map(|it| read_suppressions(it)).collect::<Result<_>>()?;

    let settings = json!({"suppressions": suppressions});
    let watched = watch(NAME, &settings, "-g --keep-accesses", &words_of(given))?;
    let is_checked = !watched.records.is_empty();
    let summary = Summary::of(watched.records.into_iter().flatten());
    reports.iter().try_for_each(|it| it.write(&format!("{:#}\n", summary.to_json())))?;
    let outcome = match (is_checked, watched.status.success()) {
        (true, true) => summary.to_string(),
        (true, false) => format!("{summary}; the command ended with {}", watched.status),
        (false, true) => "no program used CUDA through anywarp, so nothing was checked".into(),
        (false, false) => "the command failed before it used CUDA, so nothing was checked".into(),
    };
    say(format!("anywarp check: {outcome}"));
    let has_errors = summary.count(Severity::Error) > 0;
    Ok(if has_errors { ExitCode::FAILURE } else { os::exit_code(watched.status) })
}

fn read_suppressions(path: &Path) -> Result<String> {
    let unreadable =
        |source| Error::File { action: "read", path: path.display().to_string(), source };
    let text = source::text(&std::fs::read(path).map_err(unreadable)?) + "\n";
    match text.parse::<Suppressions>() {
        Ok(_) => Ok(text),
        Err(reason) => usage(format!("in {}, {reason}", path.display())),
    }
}
