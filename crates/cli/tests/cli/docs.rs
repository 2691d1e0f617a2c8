//! Runs the commands of README.md and the tutorial as they stand there, in a copy of `examples`.
//!
//! - In an `sh` block, each line is a command that must succeed.
//! - In a `console` block, `$` leads a command, and its output follows. `...` stands for any lines,
//!   or for the rest of its line. Times, and so the order of rows that begin with one, may differ.
//!   What follows the debugger's prompt is typed.
//! - Each line of a `cuda` block must be in an example.
//!
//! What installs anything or runs the tests is left to CI, whose scripts must have the same words.

use std::fs;

use crate::project::{Project, checkout, describe};

const PROMPT: &str = "(anywarp) ";
const GAP: &str = "...";
const LEFT_TO_CI: [&str; 3] = ["./setup.sh", "cargo ", "anywarp run python "];
const TIME_UNITS: [&str; 4] = ["ns", "µs", "ms", "s"];
const TIME: &str = "TIME";

/// On one core, blocks run in order, so a report always names the same threads.
const ON_ONE_CORE: &str = "taskset -cp $(taskset -cp $$ | grep -o '[0-9]*$') $$ >/dev/null";

fn read(name: &str) -> String {
    fs::read_to_string(checkout().join(name)).unwrap()
}

/// A line's words, with a time that leads them left open.
fn normalised(line: &str) -> String {
    match &line.split_whitespace().collect::<Vec<_>>()[..] {
        [number, unit, rest @ ..] if number.parse::<f64>().is_ok() && TIME_UNITS.contains(unit) => {
            format!("{TIME} {}", rest.join(" "))
        }
        words => words.join(" "),
    }
}

fn comparable(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = text.trim().lines().map(normalised).collect();
    lines.chunk_by_mut(|a, b| a.starts_with(TIME) && b.starts_with(TIME)).for_each(<[_]>::sort);
    lines
}

fn fits(quoted: &[String], real: &[String]) -> bool {
    match (quoted, real) {
        ([], _) => real.is_empty(),
        ([gap, rest @ ..], _) if gap == GAP => (0..=real.len()).any(|at| fits(rest, &real[at..])),
        ([first, quoted @ ..], [line, real @ ..]) => {
            first.strip_suffix(GAP).map_or(first == line, |start| line.starts_with(start))
                && fits(quoted, real)
        }
        (_, []) => false,
    }
}

/// Someone who types what a page says.
struct Reader {
    project: Project,
    /// The commands whose effect lasts in a shell.
    state: String,
    examples: String,
    commands_run: usize,
}

impl Reader {
    fn new() -> Self {
        let (project, mut examples) = (Project::new(), String::new());
        for entry in fs::read_dir(checkout().join("examples")).unwrap() {
            let name = format!("examples/{}", entry.unwrap().file_name().display());
            // A reader may have left pictures, programs and wrong.cu here.
            let is_source = [".cu", ".h", "/Makefile"].iter().any(|end| name.ends_with(end));
            if is_source && !name.ends_with("/wrong.cu") {
                project.write(&name, read(&name));
                examples += &read(&name);
            }
        }
        Self { project, state: String::new(), examples, commands_run: 0 }
    }

    fn follow(page: &str) -> usize {
        let (mut this, text) = (Self::new(), read(page));
        for block in text.split("\n```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("sh", lines) => lines.lines().for_each(|line| this.obey(line)),
                ("console", text) => {
                    let transcripts = text.strip_prefix("$ ").expect(text).split("\n$ ");
                    transcripts.for_each(|transcript| this.replay(transcript));
                }
                ("cuda", lines) => lines.lines().map(str::trim).for_each(|line| {
                    assert!(this.examples.contains(line), "no example has `{line}`");
                }),
                (language, _) => panic!("{page} has a block of `{language}`, which is not tested"),
            }
        }
        this.commands_run
    }

    fn obey(&mut self, line: &str) {
        let command = line.split(" #").next().unwrap().trim();
        if LEFT_TO_CI.iter().any(|start| command.starts_with(start)) {
            let scripts = read(".ci/run") + &read(".ci/release");
            for part in command.split(" && ") {
                let is_run = scripts.lines().any(|it| !it.starts_with('#') && it.contains(part));
                assert!(is_run, "CI does not run `{part}`");
            }
        } else if command.starts_with("cd ") {
            self.state += &format!("{command}\n");
        } else {
            self.project.output(&format!("{}{command}", self.state));
            self.commands_run += 1;
        }
    }

    fn replay(&mut self, transcript: &str) {
        let (command, quoted) = transcript.split_once('\n').unwrap_or((transcript, ""));
        let typed = quoted.lines().filter_map(|line| line.strip_prefix(PROMPT));
        self.project.write("typed", typed.collect::<Vec<_>>().join("\n"));
        let script = format!("exec <typed 2>&1; {ON_ONE_CORE}\n{}{command}", self.state);
        let output = self.project.shell(&script);
        let real = comparable(&String::from_utf8_lossy(&output.stdout));
        assert!(fits(&comparable(quoted), &real), "$ {transcript}\n\nbut: {}", describe(&output));
        self.commands_run += 1;
    }
}

#[test]
fn the_readme_works() {
    assert!(Reader::follow("README.md") >= 5);
}

#[test]
fn the_tutorial_works() {
    assert!(Reader::follow("docs/tutorial.md") >= 30);
}

#[test]
fn quotations_are_held_to_the_output() {
    let real = comparable("a b\n 2 ms 1 slow\n90.5 µs 1 fast\n\nend 7\n");
    let is_true = |quoted| fits(&comparable(quoted), &real);
    assert!(["...", "a ...\n1 s 1 fast\n3 ns 1 slow\n...", "...\nend 7"].into_iter().all(is_true));
    assert!(
        !["", "a b", "...\nend 8", "...\n1 s 2 fast\n...", "b ...\n..."].into_iter().any(is_true)
    );
}

#[test]
fn links_and_pictures_lead_somewhere() {
    for (folder, page) in [("", "README.md"), ("docs/", "tutorial.md")] {
        let text = read(&format!("{folder}{page}"));
        let prose: String = text.split("\n```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("https:")) {
            let path = link.split([')', '#']).next().unwrap();
            assert!(checkout().join(folder).join(path).exists(), "{page} links to {path}");
        }
    }
}
