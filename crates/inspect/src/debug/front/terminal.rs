//! The debugger's commands at a prompt. They write to standard error, so the program keeps its output.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitStatus;

use super::places::{coordinates, describe, parse_breakpoint};
use super::prompt::Prompt;
use super::{Controller, Event, Launcher};
use crate::debug::protocol::{Focus, Motion, Query, Reason, Row};
use crate::source::{self, Location, printable};

const CONTEXT_LINES: u32 = 5;
const HELP: &str = "\
break [FILE:]LINE|FUNCTION [thread X[,Y,Z]] [block X[,Y,Z]] [if CONDITION]
                    stop there; alone, list the breakpoints
delete [NUMBER]     remove one breakpoint, or all
continue            run to a breakpoint or a fault
step, next, finish  run this thread to its next line, the same over calls, or to its caller
print EXPRESSION    its value in this thread; data[i]@8 is eight elements
warp EXPRESSION     its value in each lane of the warp
locals, shared      this thread's variables; the block's shared memory
threads             where each thread of the block is
thread X[,Y,Z]      look at another of them; `lane N` stays in the warp
backtrace, frame N  the thread's calls; look at one of them
list                the source around this line
detach, quit        let the program run to its end; end it now
An empty line repeats a step. The first letter will do for break, continue, step, next and print.";

type Outcome<T = ()> = Result<T, String>;

/// What the command line asks for.
#[derive(Default)]
pub struct Options {
    /// Each as after the `break` command.
    pub breakpoints: Vec<String>,
    /// Whether to run to a fault or breakpoint, even if there is no breakpoint.
    pub runs: bool,
    /// The file that a line number alone is in; empty for any.
    pub file: String,
}

struct Terminal {
    controller: Controller,
    focus: Focus,
    file: String,
    is_detached: bool,
}

/// Debugs the program. Gives its status, unless the user has ended it.
pub fn run(
    launcher: &Launcher,
    arguments: &[OsString],
    options: Options,
) -> io::Result<Option<ExitStatus>> {
    let focus = Focus { thread: 0, frame: 0 };
    let mut this =
        Terminal { controller: Controller::new(), focus, file: options.file, is_detached: false };
    for text in &options.breakpoints {
        let (spot, condition) = parse_breakpoint(text, &this.file).map_err(io::Error::other)?;
        this.controller.add_breakpoint(spot, condition);
    }
    this.controller.pause(options.breakpoints.is_empty() && !options.runs);
    this.controller.start(launcher, arguments, |_| {})?;
    let mut prompt = Prompt::new(anywarp_os::streams::unbuffered_stdin()?);
    let mut latest_step = String::new();
    loop {
        match this.controller.next() {
            Event::Stopped(..) if this.is_detached => {
                _ = this.controller.resume(Motion::Continue, focus)
            }
            Event::Stopped(_, stop) => {
                this.focus = stop.focus;
                if !matches!(stop.reason, Reason::Step) {
                    say(format!(
                        "{}: {} in {}",
                        stop.why(),
                        stop.who(stop.focus.thread),
                        stop.launch
                    ));
                }
                this.show_frame().unwrap_or_else(say);
            }
            Event::Ended(status) => return Ok(Some(this.conclude(status))),
            _ => {}
        }
        while this.controller.stop().is_ok() {
            let line = prompt.ask().unwrap_or_else(|| "detach".into());
            let line = if line.is_empty() { latest_step.clone() } else { line };
            if ["q", "quit", "exit"].contains(&&line[..]) {
                return Ok(None);
            }
            this.obey(&line).unwrap_or_else(|error| say(format!("error: {error}")));
            latest_step = if this.controller.stop().is_ok() { String::new() } else { line };
        }
    }
}

/// A closed stderr is no reason to fail.
fn say(text: String) {
    text.lines().for_each(|line| _ = writeln!(io::stderr(), "{}", printable(line)));
}

/// Shows each run of rows that `text` finds alike as one line, after their numbers.
fn show_runs(noun: &str, rows: &[Row], text: impl Fn(&Row) -> String) {
    let mut first = 0;
    for run in rows.chunk_by(|a, b| text(a) == text(b)) {
        let last = first + run.len() - 1;
        let numbers = if first == last {
            format!("{noun} {first}")
        } else {
            format!("{noun}s {first}-{last}")
        };
        say(format!("{numbers}{}", text(&run[0])));
        first = last + 1;
    }
}

fn at(place: &Option<Location>) -> String {
    place
        .as_ref()
        .map_or(String::new(), |it| format!(" at {}", Location { column: 0, ..it.clone() }))
}

impl Terminal {
    fn ask(&self, query: Query) -> Outcome<Vec<Row>> {
        self.controller.ask(query, self.focus)
    }

    fn obey(&mut self, line: &str) -> Outcome {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (rest, focus) = (rest.trim(), self.focus);
        let number = || rest.parse::<u32>().map_err(|_| format!("`{command}` needs a number"));
        match command {
            "" => {}
            "c" | "continue" | "r" | "run" => self.controller.resume(Motion::Continue, focus)?,
            "s" | "step" => self.controller.resume(Motion::Into, focus)?,
            "n" | "next" => self.controller.resume(Motion::Over, focus)?,
            "finish" => self.controller.resume(Motion::Out, focus)?,
            "detach" => {
                self.is_detached = true;
                self.controller.remove_breakpoints(|_| true);
                self.controller.resume(Motion::Continue, focus)?;
            }
            "b" | "break" if rest.is_empty() => self.show_breakpoints(),
            "b" | "break" => {
                let (spot, condition) = parse_breakpoint(rest, &self.file)?;
                self.controller.add_breakpoint(spot, condition);
                self.controller.breakpoints.last().map(describe).into_iter().for_each(say);
            }
            "d" | "delete" if rest.is_empty() => self.controller.remove_breakpoints(|_| true),
            "d" | "delete" => {
                let id = number()?;
                let mut known = self.controller.breakpoints.iter();
                known
                    .find(|it| it.id == id)
                    .ok_or_else(|| format!("there is no breakpoint {id}"))?;
                self.controller.remove_breakpoints(|it| it.id == id);
            }
            "p" | "print" => self.show_values(Query::Evaluate(rest.into()))?,
            "locals" => self.show_values(Query::Locals)?,
            "shared" => self.show_values(Query::Shared)?,
            "w" | "warp" => show_runs("lane", &self.ask(Query::Lanes(rest.into()))?, |row| {
                let state = row.name.find(" (").map_or("", |start| &row.name[start..]);
                format!("{state}: {}", row.value)
            }),
            "threads" => {
                show_runs("thread", &self.ask(Query::Threads)?, |it| {
                    format!(": {}{}", it.value, at(&it.place))
                });
            }
            "thread" if rest.is_empty() => self.look_at(focus.thread)?,
            "thread" => self.look_at(self.thread_at(&coordinates(rest)?)?)?,
            "lane" if number()? >= 32 => return Err("a warp has lanes 0 to 31".into()),
            "lane" => self.look_at(focus.thread / 32 * 32 + number()?)?,
            "bt" | "backtrace" | "where" => {
                for (index, row) in self.ask(Query::Frames)?.iter().enumerate() {
                    say(format!("#{index} {}{}", row.name, at(&row.place)));
                }
            }
            "frame" => self.choose_frame(number()?)?,
            "up" => self.choose_frame(focus.frame + 1)?,
            "down" => self.choose_frame(focus.frame.wrapping_sub(1))?,
            "l" | "list" => self.show_source(&self.frame()?, CONTEXT_LINES),
            // As in gdb.
            "info" if ["locals", "shared", "threads"].contains(&rest) => self.obey(rest)?,
            "info" if ["b", "break", "breakpoints"].contains(&rest) => self.show_breakpoints(),
            "h" | "help" => say(HELP.into()),
            _ => return Err(format!("there is no command `{command}`; try `help`")),
        }
        Ok(())
    }

    /// One number alone is an index into the whole block.
    fn thread_at(&self, index: &[u32]) -> Outcome<u32> {
        let size @ [width, height, depth] = self.controller.stop()?.block_size;
        match index {
            &[flat] => Ok(flat),
            _ if index.iter().zip(size).all(|(&it, limit)| it < limit) => {
                Ok(index.iter().zip([1, width, width * height]).map(|(it, step)| it * step).sum())
            }
            _ => Err(format!("the block is {width} by {height} by {depth} threads")),
        }
    }

    fn look_at(&mut self, thread: u32) -> Outcome {
        let frames = self.controller.ask(Query::Frames, Focus { thread, frame: 0 })?;
        let is_users =
            |row: &Row| row.place.as_ref().is_some_and(|it| !crate::host::is_library(&it.file));
        self.focus = Focus { thread, frame: frames.iter().position(is_users).unwrap_or(0) as u32 };
        let state = &self.ask(Query::Threads)?[thread as usize].value;
        say(format!("{}: {state}", self.controller.stop()?.who(thread)));
        if frames.iter().any(is_users) { self.show_frame() } else { Ok(()) }
    }

    fn choose_frame(&mut self, frame: u32) -> Outcome {
        self.ask(Query::Frames)?
            .get(frame as usize)
            .ok_or("there is no such frame; see `backtrace`")?;
        self.focus.frame = frame;
        self.show_frame()
    }

    fn frame(&self) -> Outcome<Row> {
        let frame = self.ask(Query::Frames)?.into_iter().nth(self.focus.frame as usize);
        frame.ok_or_else(|| "the thread has ended".into())
    }

    fn show_frame(&mut self) -> Outcome {
        let frame = self.frame()?;
        say(format!("{}{}", frame.name, at(&frame.place)));
        self.show_source(&frame, 0);
        if let Some(place) = frame.place {
            self.file = place.file;
        }
        Ok(())
    }

    fn show_source(&self, frame: &Row, context: u32) {
        let Some(place) = &frame.place else {
            return say("this code has no source lines; build it with -G".into());
        };
        let lines = (1_u32..).zip(source::lines(&place.file).unwrap_or_default());
        for (number, text) in lines.filter(|(number, _)| number.abs_diff(place.line) <= context) {
            say(format!("{} {number:>4} | {text}", if number == place.line { '>' } else { ' ' }));
        }
    }

    fn show_breakpoints(&self) {
        let all = &self.controller.breakpoints;
        all.iter().map(describe).for_each(say);
        all.is_empty().then(|| say("there are none".into()));
    }

    fn show_values(&self, query: Query) -> Outcome {
        let rows = self.ask(query)?;
        rows.iter().for_each(|row| say(format!("{} = {}", row.name, row.value)));
        rows.is_empty().then(|| say("there are none".into()));
        Ok(())
    }

    fn conclude(&self, status: ExitStatus) -> ExitStatus {
        let Controller { breakpoints, bound, links, .. } = &self.controller;
        for unmet in breakpoints.iter().filter(|it| !bound.contains_key(&it.id)) {
            let unmet = describe(unmet);
            say(format!(
                "anywarp debug: no kernel that ran has code for {unmet}; host code is not debugged"
            ));
        }
        let idle = if links.is_empty() { "; it did not use CUDA through anywarp" } else { "" };
        say(format!("anywarp debug: the program ended with {status}{idle}"));
        status
    }
}
