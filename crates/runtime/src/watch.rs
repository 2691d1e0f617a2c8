//! What the runtime tells a tool. With no tool, each event costs one load and an untaken branch.
//!
//! Events state the order that the program asked for, whether or not the work was done by then.
//! Some are sent while locks are held, so a watcher calls nothing that submits or waits, except
//! at [`Event::Returned`] and [`Event::Exit`].

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use anywarp_abi::Result;

use crate::Context;
use crate::memory::Allocation;
use crate::stream::Stream;
use crate::work::Work;

/// A piece of work in a stream.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// Its stream.
    pub stream: &'a Stream,
    /// Its place in the stream, from one.
    pub ticket: u64,
}

/// Work that the host has waited for, or has been told is done.
#[derive(Clone, Copy)]
pub enum Awaited<'a> {
    /// All that was submitted to a stream.
    Stream(&'a Stream),
    /// All that came before the latest record of the event with this handle.
    Event(u64),
    /// All that was submitted in a context.
    Context(&'a Context),
}

/// Something that happens. It is sent on the thread that does it.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The program calls the API function of this name.
    Called(&'static str),
    /// That call returns.
    Returned(&'static str, Result),
    /// Memory becomes known: the program's, a module's variable, or a registered range.
    Allocated(&'a Allocation),
    /// The program gives memory up. After `cudaFreeAsync`, queued work may still use it.
    Freed(&'a Allocation),
    /// The current call names these addresses, and is about to fail because they are not in one
    /// allocation. An empty range is where an allocation was expected to start.
    Misaddressed(&'a Range<u64>),
    /// These PTX texts, as the program gave them, have been linked into this module.
    Linked(&'a [&'a str], &'a anywarp_lower::Module),
    /// Work joins a stream.
    Submitted(Job<'a>, &'a Work),
    /// Work starts. Its calls to a back end's queue follow on this thread.
    Started(Job<'a>, &'a Work),
    /// Work has ended.
    Finished(Job<'a>),
    /// The event or executable graph with this handle now stands for the end of a stream.
    Recorded(u64, &'a Stream),
    /// A stream's later work follows what this handle stands for.
    HeldBack(u64, &'a Stream),
    /// The host's later actions follow this work.
    Synchronized(Awaited<'a>),
    /// The process is exiting. Destructors of its statics may still call the API.
    Exit,
}

/// A tool in the process.
pub trait Watcher: Send + Sync {
    /// Takes an event.
    fn notice(&self, event: Event);

    /// The PTX to link in place of `ptx`, with the same line numbers, if the tool needs a change.
    fn rewrite(&self, _ptx: &str) -> Option<String> {
        None
    }
}

static WATCHER: OnceLock<&'static dyn Watcher> = OnceLock::new();

/// Sends all later events to `watcher`, unless there is one already.
pub fn install(watcher: &'static dyn Watcher) {
    let _ = WATCHER.set(watcher);
}

/// Tells the watcher, if there is one.
#[inline]
pub fn tell(event: Event) {
    if let Some(watcher) = WATCHER.get() {
        watcher.notice(event);
    }
}

/// Links PTX texts as the watcher wants them.
pub(crate) fn link(
    texts: &[&str],
) -> std::result::Result<anywarp_lower::Module, anywarp_lower::Error> {
    let rewrite =
        |&text| WATCHER.get().and_then(|it| it.rewrite(text)).map_or(text.into(), Cow::from);
    let wanted: Vec<Cow<str>> = texts.iter().map(rewrite).collect();
    let module = anywarp_lower::Module::link(&wanted.iter().map(|it| &**it).collect::<Vec<_>>())?;
    tell(Event::Linked(texts, &module));
    Ok(module)
}
