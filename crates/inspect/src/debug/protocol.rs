//! The messages between the command and a debugged process: lines of JSON on a local socket.

use std::io::{BufRead, BufReader, Write};

pub use anywarp_os::streams::{Listener, Socket};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::source::Location;

/// The key of the socket's path in the session's settings.
pub const SOCKET_SETTING: &str = "socket";

#[derive(Clone, Serialize, Deserialize)]
pub enum Spot {
    /// The end of a path, which may be empty, and a line.
    Line(String, u32),
    Function(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Breakpoint {
    pub id: u32,
    pub spot: Spot,
    /// An expression; empty for every thread.
    pub condition: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Continue,
    /// To the next line that a thread runs.
    Into,
    /// The same, but not in a function that it calls.
    Over,
    /// To its caller.
    Out,
}

/// A thread's index in its block, and one of its calls, counted from the innermost.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Focus {
    pub thread: u32,
    pub frame: u32,
}

/// Each is answered with [`Row`]s.
#[derive(Clone, Serialize, Deserialize)]
pub enum Query {
    Frames,
    /// Where the threads of the block are.
    Threads,
    Locals,
    Shared,
    Builtins,
    Evaluate(String),
    /// The value in each lane of the warp.
    Lanes(String),
    /// The members of a value, or so many elements from this one on.
    Parts(String, u64, u64),
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Replaces all breakpoints. It is the first request.
    Breakpoints(Vec<Breakpoint>),
    /// Stops at the next line that any thread runs, or not. It is the second request.
    Pause(bool),
    Resume(Motion, Focus),
    Ask(Query, Focus),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub value: String,
    pub type_name: String,
    /// What to ask about for more.
    pub expression: String,
    pub has_parts: bool,
    /// The length of an array.
    pub elements: u64,
    pub place: Option<Location>,
}

pub type Answer = Result<Vec<Row>, String>;

#[derive(Clone, Serialize, Deserialize)]
pub enum Reason {
    Pause,
    Step,
    /// The thread that was stepped has ended.
    Ended,
    Breakpoint(u32),
    /// A breakpoint's condition cannot be evaluated.
    BadCondition(u32, String),
    Fault(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stop {
    pub reason: Reason,
    pub launch: String,
    pub block: [u32; 3],
    pub block_size: [u32; 3],
    pub focus: Focus,
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// A kernel has code for this breakpoint, at this place.
    Bound(u32, Location),
    Stopped(Stop),
    Answer(Answer),
}

/// A peer that has gone is noticed by the side that reads.
pub fn send(mut socket: &Socket, message: &impl Serialize) {
    let line = serde_json::to_string(message).unwrap_or_default() + "\n";
    _ = socket.write_all(line.as_bytes());
}

pub fn receive<T: DeserializeOwned>(socket: Socket) -> impl Iterator<Item = T> {
    BufReader::new(socket).lines().map_while(|line| serde_json::from_str(&line.ok()?).ok())
}
