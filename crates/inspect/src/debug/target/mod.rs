//! The debugger's half in the program.

mod answers;
mod block;
mod breakpoints;
mod view;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

use anywarp_device::{Fault, Launch};
use anywarp_interp::observer::{BlockMemory, BlockObserver, Detail, LaunchObserver, Observer};
use anywarp_ir::Kernel;
use parking_lot::Mutex;

use super::protocol::{self, Breakpoint, Notice, Request, SOCKET_SETTING, Socket};
use super::symbols::Module;
use crate::Tool;
use crate::check::{self, Companion, Grid};
use crate::session::Channel;

struct Debugger {
    socket: Socket,
    modules: Mutex<Vec<Arc<Module>>>,
    breakpoints: Mutex<Vec<Breakpoint>>,
    /// Counts the changes to them.
    version: AtomicU32,
    is_pausing: AtomicBool,
    /// Whether the pause is for a stepped thread that has ended.
    has_lost_thread: AtomicBool,
    /// While a thread is stepped, other warps pass breakpoints.
    is_stepping: AtomicBool,
    /// The requests for the thread that is stopped, which holds the lock.
    requests: Mutex<mpsc::Receiver<Request>>,
}

/// Starts debugging this process. If the command cannot be reached, it is only checked.
pub(crate) fn start(channel: Channel) -> &'static dyn Tool {
    let debugger = Debugger::connect(channel.settings[SOCKET_SETTING].as_str().unwrap_or_default());
    let debugger = debugger.inspect_err(|error| {
        anywarp_runtime::report(format_args!("the debugger cannot be reached: {error}"));
    });
    check::start_with(channel, debugger.ok().map(|it| it as &dyn Companion))
}

impl Debugger {
    fn connect(path: &str) -> std::io::Result<&'static Self> {
        let (socket, (sender, receiver)) = (Socket::connect(path)?, mpsc::channel());
        let mut requests = protocol::receive(socket.try_clone()?);
        let this: &'static Self = Box::leak(Box::new(Self {
            socket,
            modules: Mutex::default(),
            breakpoints: Mutex::default(),
            version: AtomicU32::new(0),
            is_pausing: AtomicBool::new(false),
            has_lost_thread: AtomicBool::new(false),
            is_stepping: AtomicBool::new(false),
            requests: Mutex::new(receiver),
        }));
        let take = move |request| match request {
            Request::Breakpoints(all) => {
                *this.breakpoints.lock() = all;
                this.version.fetch_add(1, Ordering::Release);
            }
            Request::Pause(wanted) => this.is_pausing.store(wanted, Ordering::Relaxed),
            other => _ = sender.send(other),
        };
        requests.by_ref().take(2).for_each(&take);
        std::thread::Builder::new().name("anywarp-debug".into()).spawn(move || {
            requests.for_each(&take);
            take(Request::Breakpoints(Vec::new()));
        })?;
        Ok(this)
    }

    fn notify(&self, notice: &Notice) {
        protocol::send(&self.socket, notice);
    }
}

impl Companion for Debugger {
    fn linked(&self, texts: &[&str], variables: Vec<String>) {
        self.modules.lock().push(Arc::new(Module::new(texts, variables)));
    }

    fn observer(&'static self, grid: Grid, checker: Arc<dyn Observer>) -> Arc<dyn Observer> {
        Arc::new(Start { debugger: self, grid, checker })
    }
}

struct Start {
    debugger: &'static Debugger,
    grid: Grid,
    checker: Arc<dyn Observer>,
}

impl Observer for Start {
    fn detail(&self, _: &Kernel) -> Detail {
        Detail::Instructions
    }

    fn launch<'a>(
        &'a self,
        kernel: &'a Kernel,
        launch: &Launch<'a>,
    ) -> Box<dyn LaunchObserver + 'a> {
        Box::new(Run {
            debugger: self.debugger,
            grid: &self.grid,
            kernel,
            launch: *launch,
            module: std::sync::OnceLock::new(),
            sites: Mutex::default(),
            checker: self.checker.launch(kernel, launch),
        })
    }
}

/// A launch that is under way.
struct Run<'a> {
    debugger: &'static Debugger,
    grid: &'a Grid,
    kernel: &'a Kernel,
    launch: Launch<'a>,
    module: std::sync::OnceLock<Option<Arc<Module>>>,
    sites: Mutex<Arc<breakpoints::Sites>>,
    checker: Box<dyn LaunchObserver + 'a>,
}

impl Run<'_> {
    /// `None` if the kernel was built without `-G`.
    fn module(&self) -> Option<&Module> {
        let modules = &self.debugger.modules;
        let find = || modules.lock().iter().rfind(|it| it.describes(self.kernel.name())).cloned();
        self.module.get_or_init(find).as_deref()
    }
}

impl LaunchObserver for Run<'_> {
    fn block(&self, id: [u32; 3], memory: &BlockMemory) -> Option<Box<dyn BlockObserver + '_>> {
        Some(Box::new(block::Block::new(self, id, memory, self.checker.block(id, memory)?)))
    }

    fn finish(&self, result: Result<(), &Fault>) {
        self.checker.finish(result);
    }
}
