//! The debugger's half in the command: it starts the program, and talks to each of its processes.

pub mod adapter;
mod framing;
mod places;
mod prompt;
pub mod terminal;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::protocol::{self, Answer, Breakpoint, Focus, Listener, Motion, Notice, Query, Reason};
use super::protocol::{Request, SOCKET_SETTING, Socket, Spot, Stop};
use crate::session::Session;
use crate::source::Location;
use crate::threads::position;

const EXIT_POLL: Duration = Duration::from_millis(10);

/// How programs are started.
pub struct Launcher<'a> {
    /// An empty folder, whose path is absolute.
    pub folder: &'a Path,
    /// Makes the command that runs these arguments of `anywarp run` in a session.
    pub command: &'a dyn Fn(&Session, &[OsString]) -> io::Result<Command>,
}

/// A process that uses CUDA.
struct Link {
    socket: Socket,
    answers: Mutex<mpsc::Receiver<Answer>>,
}

enum Event {
    Connected(Arc<Link>),
    Bound(u32, Location),
    Stopped(Arc<Link>, Stop),
    Ended(ExitStatus),
    /// What the program has written to the stream of this name.
    Output(&'static str, String),
    /// A message from an editor; `None` when it has gone.
    Editor(Option<Value>),
}

/// A program and its breakpoints.
struct Controller {
    sender: mpsc::Sender<Event>,
    events: mpsc::Receiver<Event>,
    child: Option<Arc<Mutex<Child>>>,
    links: Vec<Arc<Link>>,
    breakpoints: Vec<Breakpoint>,
    last_id: u32,
    /// Where each breakpoint that a kernel has met lies.
    bound: BTreeMap<u32, Location>,
    is_pausing: bool,
    /// The processes that are stopped. The user looks at the first.
    stops: Vec<(Arc<Link>, Stop)>,
}

impl Controller {
    fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let (links, breakpoints, bound, stops) = Default::default();
        Self {
            sender,
            events,
            child: None,
            links,
            breakpoints,
            last_id: 0,
            bound,
            is_pausing: false,
            stops,
        }
    }

    /// Starts the program, once `adjust` has had its say.
    fn start(
        &mut self,
        launcher: &Launcher,
        arguments: &[OsString],
        adjust: impl FnOnce(&mut Command),
    ) -> io::Result<()> {
        let path: PathBuf = launcher.folder.join("socket");
        let listener = Listener::bind(&path).map_err(|error| {
            io::Error::other(format!("{}: {error}; try a shorter TMPDIR", path.display()))
        })?;
        let settings = json!({SOCKET_SETTING: path.to_string_lossy()});
        let mut command =
            (launcher.command)(&Session::new(super::NAME, launcher.folder, &settings)?, arguments)?;
        adjust(&mut command);
        let mut child = command.spawn()?;
        let sender = self.sender.clone();
        thread::spawn(move || {
            listener.incoming().flatten().for_each(|it| _ = listen(it, sender.clone()))
        });
        let stdout = child.stdout.take().map(|it| relay(it, "stdout", self.sender.clone()));
        let stderr = child.stderr.take().map(|it| relay(it, "stderr", self.sender.clone()));
        let (child, sender) =
            (self.child.insert(Arc::new(Mutex::new(child))).clone(), self.sender.clone());
        thread::spawn(move || {
            let status = loop {
                let Ok(None) = child.lock().try_wait() else { break child.lock().wait() };
                thread::sleep(EXIT_POLL);
            };
            [stdout, stderr].into_iter().flatten().for_each(|relay| _ = relay.join());
            _ = sender.send(Event::Ended(status.unwrap_or_default()));
        });
        Ok(())
    }

    /// The next event that is news to the user.
    fn next(&mut self) -> Event {
        loop {
            let event = self.events.recv().expect("the controller has a sender");
            match &event {
                Event::Connected(link) => {
                    protocol::send(&link.socket, &Request::Breakpoints(self.breakpoints.clone()));
                    protocol::send(&link.socket, &Request::Pause(self.is_pausing));
                    self.links.push(link.clone());
                }
                Event::Bound(id, _) if self.bound.contains_key(id) => {}
                Event::Bound(id, place) => {
                    self.bound.insert(*id, place.clone());
                    return event;
                }
                Event::Stopped(link, stop) => {
                    self.pause(false);
                    self.stops.push((link.clone(), stop.clone()));
                    if self.stops.len() == 1 {
                        return event;
                    }
                }
                _ => return event,
            }
        }
    }

    fn broadcast(&self, request: &Request) {
        self.links.iter().for_each(|link| protocol::send(&link.socket, request));
    }

    fn pause(&mut self, is_wanted: bool) {
        self.is_pausing = is_wanted;
        self.broadcast(&Request::Pause(is_wanted));
    }

    fn add_breakpoint(&mut self, spot: Spot, condition: String) -> u32 {
        self.last_id += 1;
        self.breakpoints.push(Breakpoint { id: self.last_id, spot, condition });
        self.broadcast(&Request::Breakpoints(self.breakpoints.clone()));
        self.last_id
    }

    fn remove_breakpoints(&mut self, is_doomed: impl Fn(&Breakpoint) -> bool) {
        self.breakpoints.retain(|it| !is_doomed(it));
        self.broadcast(&Request::Breakpoints(self.breakpoints.clone()));
    }

    fn stop(&self) -> Result<&Stop, String> {
        self.stops.first().map(|(_, stop)| stop).ok_or_else(|| "no kernel is stopped".into())
    }

    fn ask(&self, query: Query, focus: Focus) -> Answer {
        self.stop()?;
        let link = &self.stops[0].0;
        protocol::send(&link.socket, &Request::Ask(query, focus));
        link.answers.lock().recv().unwrap_or_else(|_| Err("the program has ended".into()))
    }

    fn resume(&mut self, motion: Motion, focus: Focus) -> Result<(), String> {
        self.stop()?;
        let mut stops = std::mem::take(&mut self.stops).into_iter();
        if let Some((link, _)) = stops.next() {
            protocol::send(&link.socket, &Request::Resume(motion, focus));
        }
        stops.for_each(|(link, stop)| _ = self.sender.send(Event::Stopped(link, stop)));
        Ok(())
    }
}

/// Ends the program. Any process that it has started runs on to its end.
impl Drop for Controller {
    fn drop(&mut self) {
        if let Some(child) = &self.child {
            let mut child = child.lock();
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn listen(socket: Socket, events: mpsc::Sender<Event>) -> io::Result<()> {
    let (notices, (answers, receiver)) = (protocol::receive(socket.try_clone()?), mpsc::channel());
    let link = Arc::new(Link { socket, answers: Mutex::new(receiver) });
    _ = events.send(Event::Connected(link.clone()));
    thread::spawn(move || {
        notices.for_each(|notice| match notice {
            Notice::Answer(answer) => _ = answers.send(answer),
            Notice::Bound(id, place) => _ = events.send(Event::Bound(id, place)),
            Notice::Stopped(stop) => _ = events.send(Event::Stopped(link.clone(), stop)),
        });
    });
    Ok(())
}

fn relay(
    stream: impl Read + Send + 'static,
    name: &'static str,
    events: mpsc::Sender<Event>,
) -> thread::JoinHandle<()> {
    thread::spawn(move || {
        let (mut stream, mut line) = (io::BufReader::new(stream), Vec::new());
        while io::BufRead::read_until(&mut stream, b'\n', &mut line).is_ok_and(|count| count > 0) {
            _ = events.send(Event::Output(name, String::from_utf8_lossy(&line).into_owned()));
            line.clear();
        }
    })
}

impl Stop {
    /// As in "thread (3, 0, 0) of block (1, 0, 0)".
    fn who(&self, thread: u32) -> String {
        let ([column, row, layer], [x, y, z]) = (position(thread, self.block_size), self.block);
        format!("thread ({column}, {row}, {layer}) of block ({x}, {y}, {z})")
    }

    fn why(&self) -> String {
        match &self.reason {
            Reason::Pause => "stopped".into(),
            Reason::Step => "stepped".into(),
            Reason::Ended => "the thread has ended; the next to run".into(),
            Reason::Breakpoint(id) => format!("breakpoint {id}"),
            Reason::BadCondition(id, error) => {
                format!("breakpoint {id}, whose condition fails ({error})")
            }
            Reason::Fault(message) => format!("fault ({message})"),
        }
    }
}
