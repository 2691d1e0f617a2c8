//! `anywarp check`: runs a program under the checker, and sums up what that found.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anywarp_inspect::check::{NAME, Severity, Summary, Suppressions};
use anywarp_inspect::source;
use anywarp_toolchain::{Error, Result};
use serde_json::json;

use super::inspect::{take_option, watch};
use crate::{os, usage};

pub fn main(mut arguments: &[OsString]) -> Result<ExitCode> {
    let (mut json_path, mut suppressions) = (None, String::new());
    loop {
        arguments = super::take_device(arguments)?;
        if let Some(path) = take_option(&mut arguments, "--json")? {
            json_path = Some(path);
        } else if let Some(path) = take_option(&mut arguments, "--suppress")? {
            suppressions += &read_suppressions(Path::new(&path))?;
        } else {
            break;
        }
    }
    let json_path = json_path.as_deref().map(Path::new);
    if let Some(path) = json_path.filter(|path| super::run::is_input(path.as_os_str())) {
        return usage(format!("--json would overwrite {}; name a JSON file", path.display()));
    }
    let unwritable = |source| {
        let path = json_path.map(|path| path.display().to_string()).unwrap_or_default();
        Error::File { action: "write", path, source }
    };
    // A bad path is refused before a long run, not after it.
    let file = json_path.map(File::create).transpose().map_err(unwritable)?;

    let watched =
        watch(NAME, &json!({"suppressions": suppressions}), "-g --keep-accesses", arguments)?;
    let is_checked = !watched.records.is_empty();
    let summary = Summary::of(watched.records.into_iter().flatten());
    if let Some(mut file) = file {
        file.write_all(format!("{:#}\n", summary.to_json()).as_bytes()).map_err(unwritable)?;
    }
    let outcome = match is_checked {
        true => summary.to_string(),
        false => "no program used CUDA through anywarp, so nothing was checked".into(),
    };
    match watched.status.success() {
        true => eprintln!("anywarp check: {outcome}"),
        false => eprintln!("anywarp check: {outcome}; the command ended with {}", watched.status),
    }
    let has_errors = summary.count(Severity::Error) > 0;
    Ok(if has_errors { ExitCode::FAILURE } else { os::exit_code(watched.status) })
}

fn read_suppressions(path: &Path) -> Result<String> {
    let Some(lines) = path.to_str().and_then(source::lines) else {
        return usage(format!("cannot read the suppressions in {}", path.display()));
    };
    let text = lines.join("\n") + "\n";
    match text.parse::<Suppressions>() {
        Ok(_) => Ok(text),
        Err(reason) => usage(format!("in {}, {reason}", path.display())),
    }
}
