//! Hands seeds to [workers](crate::worker), and replaces those that fail.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anywarp_system::cache;
use anywarp_system::files::Scratch;

use crate::worker::AGREES;

/// A worker's cache is removed with it, so this bounds the use of the disk.
const SEEDS_PER_WORKER: usize = 2000;
const LOG: &str = "stderr";

pub struct Campaign {
    pub jobs: usize,
    /// After this, no kernel is started.
    pub duration: Duration,
    /// How long one kernel may take.
    pub patience: Duration,
}

pub enum Failure {
    Differs(String),
    Crashes(String),
    Hangs,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Differs(how) => write!(f, "differs: {how}"),
            Self::Crashes(how) => write!(f, "crashes: {how}"),
            Self::Hangs => write!(f, "hangs"),
        }
    }
}

#[derive(Default)]
pub struct Tally {
    device: String,
    /// Those that were handed out.
    seeds: Range<u64>,
    agree: u64,
    differ: u64,
    crash: u64,
    hang: u64,
}

impl Tally {
    pub fn failures(&self) -> u64 {
        self.differ + self.crash + self.hang
    }

    fn count(&mut self, verdict: &Result<(), Failure>) {
        *match verdict {
            Ok(()) => &mut self.agree,
            Err(Failure::Differs(_)) => &mut self.differ,
            Err(Failure::Crashes(_)) => &mut self.crash,
            Err(Failure::Hangs) => &mut self.hang,
        } += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { device, seeds, agree, differ, crash, hang } = self;
        write!(f, "{device}, seeds {seeds:?}: ")?;
        write!(f, "{agree} agree, {differ} differ, {crash} crash, {hang} hang")
    }
}

impl Campaign {
    /// Runs `seeds` in order, and calls `report` at once for each that fails.
    ///
    /// # Errors
    /// If a worker cannot start.
    pub fn run(
        &self,
        seeds: Range<u64>,
        command: impl Fn() -> Command + Sync,
        report: impl Fn(u64, &Failure) + Sync,
    ) -> io::Result<Tally> {
        let started = Instant::now();
        let shared = Mutex::new(Tally { seeds: seeds.start..seeds.start, ..Tally::default() });
        let tally = || shared.lock().expect("no job panics");
        let has_more =
            |tally: &Tally| tally.seeds.end < seeds.end && started.elapsed() < self.duration;
        let claim = || {
            let mut tally = tally();
            let seed = has_more(&tally).then_some(tally.seeds.end)?;
            tally.seeds.end += 1;
            Some(seed)
        };
        let job = || -> io::Result<()> {
            while has_more(&tally()) {
                let mut worker = Worker::start(command(), self.patience)?;
                let device = worker.answer().map_err(|failure| {
                    io::Error::other(format!("a worker does not start; it {failure}"))
                })?;
                tally().device = device;
                for seed in std::iter::from_fn(claim).take(SEEDS_PER_WORKER) {
                    let verdict = worker.judge(seed);
                    tally().count(&verdict);
                    // A failure may have left the device broken.
                    if let Err(failure) = verdict {
                        report(seed, &failure);
                        break;
                    }
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let jobs: Vec<_> = (0..self.jobs).map(|_| scope.spawn(job)).collect();
            jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
        })?;
        Ok(std::mem::take(&mut tally()))
    }
}

struct Worker {
    child: Child,
    answers: Receiver<String>,
    patience: Duration,
    folder: Scratch,
}

impl Worker {
    fn start(mut command: Command, patience: Duration) -> io::Result<Self> {
        let folder = Scratch::new()?;
        command.env(cache::VARIABLE, folder.path()).stderr(File::create(folder.path().join(LOG))?);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Self { child, answers, patience, folder })
    }

    fn judge(&mut self, seed: u64) -> Result<(), Failure> {
        // A worker that has ended shows by its lack of an answer.
        let _ = self.child.stdin.as_ref().map(|mut input| writeln!(input, "{seed}"));
        let answer = self.answer()?;
        if answer == AGREES { Ok(()) } else { Err(Failure::Differs(answer)) }
    }

    fn answer(&mut self) -> Result<String, Failure> {
        self.answers.recv_timeout(self.patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Failure::Hangs,
            RecvTimeoutError::Disconnected => Failure::Crashes(self.last_words()),
        })
    }

    fn last_words(&mut self) -> String {
        let status = self.child.wait().map_or_else(|it| it.to_string(), |it| it.to_string());
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let is_news = |line: &&str| !line.is_empty() && !line.contains("takes a slower path");
        let lines: Vec<_> = log.lines().filter(is_news).take(2).collect();
        format!("{} ({status})", lines.join(" "))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const STAND_IN: &str = "echo stand-in; while read seed; do case $seed in
        2) echo word 3 is wrong;; 4) echo it broke >&2; exit 9;; 6) exec sleep 60;; *) echo agrees;;
    esac; done";

    #[test]
    fn a_crash_or_a_hang_costs_one_seed() {
        let command = || {
            let mut command = Command::new("sh");
            command.args(["-c", STAND_IN]);
            command
        };
        let reports = Mutex::new(Vec::new());
        let report = |seed, failure: &_| reports.lock().unwrap().push(format!("{seed} {failure}"));
        let (duration, patience) = (Duration::MAX, Duration::from_secs(2));
        let tally = Campaign { jobs: 1, duration, patience }.run(1..9, command, report).unwrap();
        assert_eq!(tally.to_string(), "stand-in, seeds 1..9: 5 agree, 1 differ, 1 crash, 1 hang");
        assert_eq!(
            *reports.lock().unwrap(),
            ["2 differs: word 3 is wrong", "4 crashes: it broke (exit status: 9)", "6 hangs"]
        );
    }
}
