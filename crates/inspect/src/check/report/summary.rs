//! The checker's half in the command: it adds up what the processes have sent.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Severity, counted};

/// The findings of all processes of a run.
#[derive(Default)]
pub struct Summary {
    findings: Vec<Value>,
    suppressed: u64,
}

impl Summary {
    /// Merges the records, with each cause once.
    pub fn of(records: impl IntoIterator<Item = Value>) -> Self {
        let (mut summary, mut seen) = (Self::default(), BTreeSet::new());
        for record in records {
            let places = record["locations"].as_array().into_iter().flatten();
            let places: Vec<_> = places.map(|it| [&it["file"], &it["line"]]).collect();
            let cause = json!([record["severity"], record["kind"], record["message"], places]);
            if record.get("suppressed").is_some() {
                summary.suppressed += 1;
            } else if seen.insert(cause.to_string()) {
                summary.findings.push(record);
            }
        }
        summary
    }

    /// How many findings are this serious.
    pub fn count(&self, severity: Severity) -> u64 {
        self.findings.iter().filter(|it| it["severity"] == severity.name()).count() as u64
    }

    /// What `--json` writes.
    pub fn to_json(&self) -> Value {
        json!({"findings": self.findings})
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|it| counted(self.count(it), it.name()));
        write!(out, "{errors}, {warnings}")?;
        if self.suppressed == 0 { Ok(()) } else { write!(out, ", {} suppressed", self.suppressed) }
    }
}
