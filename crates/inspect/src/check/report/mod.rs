//! Findings, and their way to the user: at once to standard error, and as a record to the command.

mod render;
mod summary;
mod suppressions;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, Write};

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::host::is_library;
use crate::session::Channel;
use crate::source::Location;
pub use summary::Summary;
pub use suppressions::Suppressions;

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The program probably works, but should not rely on it.
    Warning,
    /// The program is wrong.
    Error,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One mistake.
pub struct Finding {
    severity: Severity,
    kind: String,
    message: String,
    /// Where it takes effect comes first.
    labels: Vec<(Option<Location>, String)>,
    help: String,
}

impl Finding {
    pub fn new(severity: Severity, kind: impl Into<String>, message: impl Into<String>) -> Self {
        let (kind, message) = (kind.into(), message.into());
        Self { severity, kind, message, labels: Vec::new(), help: String::new() }
    }

    pub fn error(kind: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, kind, message)
    }

    /// Adds a remark on a place; without the place it is a note.
    pub fn at(mut self, location: Option<Location>, text: impl Into<String>) -> Self {
        self.labels.push((location, text.into()));
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets the help, unless there is some.
    pub fn or_help(self, help: &str) -> Self {
        if self.help.is_empty() { self.help(help) } else { self }
    }

    fn locations(&self) -> impl Iterator<Item = &Location> {
        self.labels.iter().filter_map(|(location, _)| location.as_ref())
    }

    fn to_json(&self) -> Value {
        let label = |(location, text): &(Option<Location>, String)| {
            let Location { file, line, column } = location.as_ref()?;
            Some(json!({"file": file, "line": line, "column": column, "label": text}))
        };
        json!({
            "severity": self.severity.name(),
            "kind": self.kind,
            "message": self.message,
            "locations": self.labels.iter().filter_map(label).collect::<Vec<_>>(),
            "help": self.help,
        })
    }
}

/// What makes findings the same: a topic, and the lines involved.
pub struct Cause(String, BTreeSet<Line>);

type Line = (String, u32);

impl Cause {
    pub fn new<'a>(topic: impl Into<String>, at: impl IntoIterator<Item = &'a Location>) -> Self {
        Self(topic.into(), at.into_iter().map(|it| (it.file.clone(), it.line)).collect())
    }
}

/// Whether a place is known to lie in the toolkit's or the system's headers.
pub fn in_library(location: Option<&Location>) -> bool {
    location.is_some_and(|it| is_library(&it.file))
}

/// "1 byte" or "2 bytes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Tells the user of each cause once.
pub struct Reporter {
    channel: Channel,
    suppressions: Suppressions,
    /// By topic and line.
    told: Mutex<BTreeMap<(String, Line), Option<Severity>>>,
}

impl Reporter {
    pub fn new(channel: Channel) -> Self {
        // The command has checked the text.
        let suppressions = channel.settings["suppressions"].as_str().unwrap_or_default().parse();
        Self { suppressions: suppressions.unwrap_or_default(), channel, told: Mutex::default() }
    }

    /// Reports a finding, unless its cause was reported as at least this serious. Gives its
    /// message if the user has been shown it.
    pub fn tell(
        &self,
        cause: Cause,
        severity: Severity,
        finding: impl FnOnce() -> Finding,
    ) -> Option<String> {
        let mut told = self.told.lock();
        // Nothing is new if each line has been named already for this topic.
        let Cause(topic, mut lines) = cause;
        lines.extend(lines.is_empty().then(Default::default));
        let mut is_new = false;
        for line in lines {
            let known = told.entry((topic.clone(), line)).or_default();
            is_new |= *known < Some(severity);
            *known = Some(severity).max(*known);
        }
        if !is_new {
            return None;
        }
        drop(told);
        let finding = finding();
        if self.suppressions.cover(&finding) {
            self.channel.send(&json!({"suppressed": finding.to_json()}));
            return None;
        }
        self.channel.send(&finding.to_json());
        let has_colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        // A closed stderr is no reason to fail.
        let _ = std::io::stderr().write_all(render::render(&finding, has_colour).as_bytes());
        Some(finding.message)
    }

    /// Reports a finding whose cause is its kind and first place.
    pub fn tell_now(&self, finding: Finding) {
        let cause = Cause::new(&finding.kind, finding.locations().next());
        self.tell(cause, finding.severity, || finding);
    }
}
