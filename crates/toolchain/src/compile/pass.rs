//! One run of clang: what it said, and which files it read.

use std::fs;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::process::Command;

use anywarp_system::child::Running;

use super::{Side, Unit};
use crate::diagnostics::{self, Diagnostic};
use crate::error::FileContext;
use crate::{Result, process, rules};

/// A running clang. In a dry run there is none.
pub(super) struct Pass {
    child: Option<Running>,
    side: Side,
    rules: PathBuf,
}

/// How a pass ended.
#[derive(Default)]
pub(super) struct Report {
    pub accepted: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub dependencies: Vec<PathBuf>,
}

impl Pass {
    pub fn start(unit: &Unit, side: Side, command: &mut Command) -> Result<Self> {
        let rules = unit.scratch.path().join(format!("{side:?}.d"));
        let kind = if unit.options.rules.skip_system_headers { "-MMD" } else { "-MD" };
        command.args([kind, "-MT", "output", "-MF"]).arg(&rules);
        command.args(["-fmessage-length=0", "-ferror-limit=50", "-fno-crash-diagnostics"]);
        if stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            command.arg("-fcolor-diagnostics");
        }
        if unit.options.verbose {
            process::show_step(process::command_line(command));
        }
        let child = (!unit.options.dry_run).then(|| Running::start(command)).transpose();
        Ok(Self { child: child.trying_to("run", unit.clang.path())?, side, rules })
    }

    pub fn wait(self) -> Result<Report> {
        let Some(child) = self.child else {
            return Ok(Report { accepted: true, ..Report::default() });
        };
        let outcome = child.wait().trying_to("wait for", "clang")?;
        Ok(Report {
            accepted: outcome.succeeded,
            diagnostics: diagnostics::parse(&outcome.messages, self.side == Side::Host),
            dependencies: rules::prerequisites(&fs::read(self.rules).unwrap_or_default()),
        })
    }
}
