//! A short conformance set, which tells a user whether a device gives right answers.
//!
//! Each check of `checks.cu` runs in a process of its own, so that a crash or a hang fails it alone.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anywarp_system::choice;
use anywarp_system::files::Scratch;
use anywarp_toolchain::options::Personality;
use anywarp_toolchain::{Error, Options, Result, Toolkit, driver};

use crate::answer;
use crate::library::Listed;

const TIME_LIMIT: Duration = Duration::from_secs(60);
/// The exit status of a check that the device refuses, and that few programs need.
const REFUSED: i32 = 3;

/// The built checks.
pub struct SelfTest {
    scratch: Scratch,
    program: PathBuf,
}

fn failure(source: io::Error) -> Error {
    Error::File { action: "run", path: "the self-test".to_owned(), source }
}

impl SelfTest {
    pub fn build(toolkit: &Toolkit) -> Result<Self> {
        let scratch = Scratch::new().map_err(failure)?;
        let (source, program) = (scratch.path().join("checks.cu"), scratch.path().join("checks"));
        fs::write(&source, include_str!("checks.cu")).map_err(failure)?;
        let arguments = [source.into(), "-o".into(), program.clone().into()];
        driver::build(&Options::parse(Personality::Nvcc, &arguments)?, toolkit)?;
        Ok(Self { scratch, program })
    }

    /// Prints a line for the device, and one for each check that does not pass.
    pub fn passes_on(&self, device: &Listed) -> Result<bool> {
        let names = Command::new(&self.program).output().map_err(failure)?.stdout;
        let names = String::from_utf8_lossy(&names);
        let (mut passed, mut has_failed, mut lines) = (0, names.is_empty(), String::new());
        for name in names.lines() {
            let (status, said) = self.run(name, &device.name).map_err(failure)?;
            if status == Some(0) {
                passed += 1;
                continue;
            }
            has_failed |= status != Some(REFUSED);
            let verdict = if status == Some(REFUSED) { "refused" } else { "FAILED" };
            lines += &format!("\n{:9}{verdict} {name}: {said}", "");
        }
        let (verdict, total) = (if has_failed { "FAILED" } else { "ok" }, names.lines().count());
        let Listed { name, model, .. } = device;
        answer(format!("{verdict:<9}{name:<13}{passed} of {total} checks pass on {model}{lines}"))?;
        Ok(!has_failed)
    }

    /// Gives the check's exit status, and why it did not pass.
    fn run(&self, check: &str, device: &str) -> io::Result<(Option<i32>, String)> {
        let log = self.scratch.path().join("log");
        let mut command = Command::new(&self.program);
        command.arg(check).env(choice::VARIABLE, device);
        if !device.starts_with("nvidia") {
            command.env_remove("CUDA_VISIBLE_DEVICES");
        }
        let mut child = command.stdout(Stdio::null()).stderr(File::create(&log)?).spawn()?;
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            if start.elapsed() > TIME_LIMIT {
                child.kill().and_then(|()| child.wait())?;
                return Ok((None, format!("it did not end in {} seconds", TIME_LIMIT.as_secs())));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        let (status, said) = (child.wait()?, String::from_utf8_lossy(&fs::read(log)?).into_owned());
        let lines: Vec<_> = said.lines().map(|it| it.trim_start_matches("anywarp: ")).collect();
        Ok((status.code(), if lines.is_empty() { status.to_string() } else { lines.join("; ") }))
    }
}
