//! `anywarp profile`: runs a program, and reports its time and what a GPU would count.

use std::io::Write;
use std::process::ExitCode;

use anywarp_inspect::profile::{self, Profile};
use anywarp_toolchain::{Error, Result};
use clap::{ArgMatches, Command};

use super::arguments::{files, switch, words_of};
use super::inspect::watch;
use super::report::Report;
use crate::os;

type Form = fn(&Profile) -> String;

/// Each option that names a report, its help, and what makes the report.
const FORMS: [(&str, &str, Form); 3] = [
    ("html", "Write a page with advice, a roofline, the timeline and the source", Profile::html),
    ("trace", "Write the timeline, for Perfetto", Profile::trace),
    ("json", "Write the totals, the counters and the advice as JSON", Profile::json),
];

pub fn define(command: Command) -> Command {
    super::run::takes_a_program(command)
        .about("Run, and report the times and what a GPU would count, line by line")
        .args(FORMS.map(|(name, help, _)| files(name, help)))
        .arg(switch("no-counters", "Take times alone, with no pauses for counting"))
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let mut reports = Vec::new();
    for (option, _, form) in FORMS {
        reports.extend(Report::all(given, option)?.into_iter().map(|report| (report, form)));
    }
    let (arguments, settings) =
        (words_of(given), profile::settings(!given.get_flag("no-counters")));
    let watched = watch(profile::NAME, &settings, "", &arguments)?;
    // The build or the start has failed, and has said why.
    if watched.records.is_empty() && !watched.status.success() {
        return Ok(os::exit_code(watched.status));
    }
    let title: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let profile = Profile::new(&title.join(" "), watched.records).map_err(Error::Environment)?;
    // A closed stderr is no reason to lose the files.
    let _ = std::io::stderr().write_all(profile.summary().as_bytes());
    reports.iter().try_for_each(|(report, form)| report.write(&form(&profile)))?;
    Ok(os::exit_code(watched.status))
}
