//! The Debug Adapter Protocol, on standard input and output.
//!
//! An editor's threads are those of the stopped block, numbered from one.

use std::ffi::OsString;
use std::io;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Controller, Event, Launcher, framing};
use crate::debug::protocol::{Focus, Motion, Query, Reason, Row, Spot, Stop};
use crate::host::is_library;
use crate::source::Location;

/// A frame's number is its thread's, plus this for each call outwards.
const FRAME_STEP: u32 = 2048;

type Reply = Result<Value, String>;

/// What an editor can unfold, until the program goes on.
#[derive(Clone)]
struct Fold {
    query: Query,
    focus: Focus,
    /// Whether its rows unfold into lanes.
    is_for_warp: bool,
}

struct Adapter<'a> {
    launcher: &'a Launcher<'a>,
    controller: Controller,
    /// What to run if the `launch` request names nothing.
    arguments: Vec<OsString>,
    launch: Option<Value>,
    is_configured: bool,
    /// One if the editor counts lines, or columns, from zero.
    shifts: [u32; 2],
    sequence: u64,
    folds: Vec<Fold>,
}

/// Serves an editor until it disconnects.
pub fn serve(launcher: &Launcher, arguments: &[OsString]) -> io::Result<()> {
    let controller = Controller::new();
    let sender = controller.sender.clone();
    std::thread::spawn(move || {
        while let Some(message) = framing::read(&mut io::stdin().lock()) {
            _ = sender.send(Event::Editor(Some(message)));
        }
        _ = sender.send(Event::Editor(None));
    });
    let (arguments, folds) = (arguments.to_vec(), Vec::new());
    let mut this = Adapter {
        launcher,
        controller,
        arguments,
        launch: None,
        is_configured: false,
        shifts: [0; 2],
        sequence: 0,
        folds,
    };
    loop {
        match this.controller.next() {
            Event::Editor(None) => return Ok(()),
            Event::Editor(Some(request)) if request["type"] == "request" => {
                this.respond(&request)?;
                if request["command"] == "disconnect" {
                    return Ok(());
                }
            }
            Event::Stopped(_, stop) => this.stopped(&stop)?,
            Event::Bound(id, place) => {
                let breakpoint =
                    json!({"id": id, "verified": true, "line": place.line - this.shifts[0]});
                this.event("breakpoint", json!({"reason": "changed", "breakpoint": breakpoint}))?;
            }
            Event::Output(stream, text) => {
                this.event("output", json!({"category": stream, "output": text}))?
            }
            Event::Ended(status) => {
                this.controller.stops.clear();
                this.event("exited", json!({"exitCode": status.code().unwrap_or(-1)}))?;
                this.event("terminated", json!({}))?;
            }
            Event::Editor(_) | Event::Connected(_) => {}
        }
    }
}

fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Adapter<'_> {
    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.sequence += 1;
        message["seq"] = self.sequence.into();
        framing::write(&mut io::stdout().lock(), &message)
    }

    fn event(&mut self, name: &str, body: Value) -> io::Result<()> {
        self.send(json!({"type": "event", "event": name, "body": body}))
    }

    fn respond(&mut self, request: &Value) -> io::Result<()> {
        let command = request["command"].as_str().unwrap_or_default();
        let reply = self.obey(command, &request["arguments"]);
        let mut response = json!({
            "type": "response", "request_seq": request["seq"], "command": command, "success": reply.is_ok(),
        });
        match reply {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response)?;
        if command == "initialize" { self.event("initialized", json!({})) } else { Ok(()) }
    }

    fn stopped(&mut self, stop: &Stop) -> io::Result<()> {
        let (reason, hits) = match stop.reason {
            Reason::Pause => ("pause", None),
            Reason::Step | Reason::Ended => ("step", None),
            Reason::Breakpoint(id) | Reason::BadCondition(id, _) => ("breakpoint", Some(id)),
            Reason::Fault(_) => ("exception", None),
        };
        let body = json!({
            "reason": reason,
            "description": stop.why(),
            "text": format!("{} in {}", stop.why(), stop.launch),
            "threadId": stop.focus.thread + 1,
            "allThreadsStopped": true,
            "hitBreakpointIds": hits.as_slice(),
        });
        self.event("stopped", body)
    }

    fn obey(&mut self, command: &str, arguments: &Value) -> Reply {
        let thread = number(&arguments["threadId"]).unwrap_or(1).saturating_sub(1);
        match command {
            "initialize" => {
                self.shifts = ["linesStartAt1", "columnsStartAt1"]
                    .map(|key| (arguments[key] == false).into());
                return Ok(json!({
                    "supportsConfigurationDoneRequest": true,
                    "supportsConditionalBreakpoints": true,
                    "supportsFunctionBreakpoints": true,
                    "supportsEvaluateForHovers": true,
                }));
            }
            "launch" => self.prepare(arguments)?,
            "configurationDone" => {
                self.is_configured = true;
                self.start()?;
            }
            "setBreakpoints" | "setFunctionBreakpoints" => {
                return Ok(self.set_breakpoints(arguments));
            }
            "setExceptionBreakpoints" | "disconnect" => {}
            "pause" => self.controller.pause(true),
            "continue" => return self.resume(Motion::Continue, thread),
            "next" => return self.resume(Motion::Over, thread),
            "stepIn" => return self.resume(Motion::Into, thread),
            "stepOut" => return self.resume(Motion::Out, thread),
            "threads" => return self.threads(),
            "stackTrace" => return self.stack_trace(thread, arguments),
            "scopes" => return self.scopes(arguments),
            "variables" => return self.variables(arguments),
            "evaluate" => return self.evaluate(arguments),
            _ => return Err(format!("anywarp does not support `{command}`")),
        }
        Ok(json!({}))
    }

    fn prepare(&mut self, launch: &Value) -> Result<(), String> {
        let words = |key| list(&launch[key]).filter_map(Value::as_str).map(OsString::from);
        if let Some(program) = launch["program"].as_str() {
            let middle = [program.into(), "--".into()];
            self.arguments = words("flags").chain(middle).chain(words("args")).collect();
        }
        if self.arguments.is_empty() {
            return Err("name a source file or a program as `program`".into());
        }
        self.launch = Some(launch.clone());
        self.start()
    }

    /// Starts the program, if both `launch` and `configurationDone` have come.
    fn start(&mut self) -> Result<(), String> {
        let Some(launch) = self.launch.take_if(|_| self.is_configured) else { return Ok(()) };
        if self.controller.child.is_some() {
            return Err("a program has been launched already".into());
        }
        self.controller.pause(launch["stopOnEntry"] == true);
        let started = self.controller.start(self.launcher, &self.arguments, |command| {
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let variables = launch["env"].as_object().into_iter().flatten();
            command.envs(variables.filter_map(|(name, value)| Some((name, value.as_str()?))));
            launch["cwd"].as_str().map(|folder| command.current_dir(folder));
        });
        started.map_err(|error| format!("the program cannot be started; check `cwd`: {error}"))
    }

    fn set_breakpoints(&mut self, arguments: &Value) -> Value {
        let path = arguments["source"]["path"].as_str();
        self.controller.remove_breakpoints(|it| match &it.spot {
            Spot::Line(file, _) => Some(&file[..]) == path,
            Spot::Function(_) => path.is_none(),
        });
        let add = |wanted: &Value| {
            let text = |key| wanted[key].as_str().unwrap_or_default().trim().to_owned();
            let line = number(&wanted["line"]).unwrap_or(0).saturating_add(self.shifts[0]);
            let spot = path.map_or(Spot::Function(text("name")), |it| Spot::Line(it.into(), line));
            // Its kernel may be compiled much later; an event then verifies it at its true line.
            let mut set = json!({
                "id": self.controller.add_breakpoint(spot, text("condition")),
                "verified": false,
                "reason": "pending",
                "message": "no kernel that has run has code here; host code is not debugged",
            });
            if path.is_some() {
                set["line"] = wanted["line"].clone();
            }
            set
        };
        json!({"breakpoints": list(&arguments["breakpoints"]).map(add).collect::<Vec<_>>()})
    }

    fn resume(&mut self, motion: Motion, thread: u32) -> Reply {
        // A thread that stopped in a library is stepped in the user's code.
        let stopped = self.controller.stop()?.focus;
        let focus = if stopped.thread == thread { stopped } else { Focus { thread, frame: 0 } };
        self.folds.clear();
        self.controller.resume(motion, focus).map(|()| json!({"allThreadsContinued": true}))
    }

    fn threads(&self) -> Reply {
        let Ok(stop) = self.controller.stop() else {
            return Ok(json!({"threads": [{"id": 1, "name": "kernels"}]}));
        };
        let rows = (0..).zip(self.controller.ask(Query::Threads, stop.focus)?);
        let live = rows.filter(|(_, row)| row.value != "ended");
        let threads = live.map(|(thread, _)| json!({"id": thread + 1, "name": stop.who(thread)}));
        Ok(json!({"threads": threads.collect::<Vec<_>>()}))
    }

    fn stack_trace(&self, thread: u32, arguments: &Value) -> Reply {
        let rows = self.controller.ask(Query::Frames, Focus { thread, frame: 0 })?;
        let describe = |(row, frame): (&Row, u32)| {
            let id = frame * FRAME_STEP + thread + 1;
            let Some(Location { file, line, column }) = &row.place else {
                return json!({"id": id, "name": row.name, "line": 0, "column": 0});
            };
            let name = file.rsplit('/').next();
            let hint = if is_library(file) { "deemphasize" } else { "normal" };
            json!({
                "id": id,
                "name": row.name,
                "source": {"name": name, "path": file, "presentationHint": hint},
                "line": line - self.shifts[0],
                "column": (*column).max(1) - self.shifts[1],
            })
        };
        let start = number(&arguments["startFrame"]).unwrap_or(0) as usize;
        let levels = number(&arguments["levels"]).filter(|&it| it > 0).unwrap_or(u32::MAX) as usize;
        let frames: Vec<_> = rows.iter().zip(0..).skip(start).take(levels).map(describe).collect();
        Ok(json!({"stackFrames": frames, "totalFrames": rows.len()}))
    }

    fn focus(&self, arguments: &Value) -> Result<Focus, String> {
        let id = number(&arguments["frameId"]).and_then(|id| id.checked_sub(1));
        let named = id.map(|id| Focus { thread: id % FRAME_STEP, frame: id / FRAME_STEP });
        Ok(named.unwrap_or(self.controller.stop()?.focus))
    }

    fn fold(&mut self, query: Query, focus: Focus, is_for_warp: bool) -> usize {
        self.folds.push(Fold { query, focus, is_for_warp });
        self.folds.len()
    }

    fn scopes(&mut self, arguments: &Value) -> Reply {
        let focus = self.focus(arguments)?;
        let all = [
            ("Locals", Query::Locals, false),
            ("Warp", Query::Locals, true),
            ("Shared", Query::Shared, false),
            ("Built-in", Query::Builtins, false),
        ];
        let scopes = all.map(|(name, query, is_for_warp)| {
            json!({"name": name, "variablesReference": self.fold(query, focus, is_for_warp), "expensive": false})
        });
        Ok(json!({"scopes": scopes}))
    }

    fn variable(&mut self, row: Row, focus: Focus, is_for_warp: bool) -> Value {
        let expression = row.expression.clone();
        let (reference, elements) = match row.has_parts {
            _ if is_for_warp => (self.fold(Query::Lanes(expression), focus, false), 0),
            true => (self.fold(Query::Parts(expression, 0, u64::MAX), focus, false), row.elements),
            false => (0, 0),
        };
        json!({
            "name": row.name,
            "value": row.value,
            "type": row.type_name,
            "evaluateName": row.expression,
            "variablesReference": reference,
            "indexedVariables": elements.min(i32::MAX as u64),
        })
    }

    fn variables(&mut self, arguments: &Value) -> Reply {
        let index = number(&arguments["variablesReference"]).and_then(|it| it.checked_sub(1));
        let fold = index.and_then(|it| self.folds.get(it as usize)).cloned();
        let Fold { mut query, focus, is_for_warp } = fold.ok_or("that value is out of date")?;
        if let Query::Parts(_, start, count) = &mut query {
            *start = arguments["start"].as_u64().unwrap_or(0);
            *count = arguments["count"].as_u64().filter(|&it| it > 0).unwrap_or(u64::MAX);
        }
        let mut rows = self.controller.ask(query, focus)?;
        rows.retain(|row| arguments["filter"] != "named" || !row.name.starts_with('['));
        let variables: Vec<_> =
            rows.into_iter().map(|it| self.variable(it, focus, is_for_warp)).collect();
        Ok(json!({"variables": variables}))
    }

    fn evaluate(&mut self, arguments: &Value) -> Reply {
        let (focus, text) =
            (self.focus(arguments)?, arguments["expression"].as_str().unwrap_or_default());
        let for_lanes = text.strip_prefix("warp ").filter(|_| arguments["context"] == "repl");
        let row =
            self.controller.ask(Query::Evaluate(for_lanes.unwrap_or(text).into()), focus)?.pop();
        let mut result = self.variable(row.unwrap_or_default(), focus, for_lanes.is_some());
        result["result"] = result["value"].clone();
        Ok(result)
    }
}
