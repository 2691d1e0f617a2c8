//! Answers the command's questions about a stopped block.

use super::block::{Block, Frame};
use super::view::{BUILTINS, View};
use crate::debug::protocol::{Answer, Focus, Query, Row};
use crate::debug::symbols::{Type, Variable};
use crate::debug::value::{Outcome, evaluate};
use crate::names;
use crate::source::Location;

/// How many numbers are shown of one value, and of each in a list.
const IN_FULL: u32 = 1024;
const IN_BRIEF: u32 = 16;

fn row(view: &View, name: String, expression: String, value: Outcome, budget: u32) -> Row {
    let text = value.clone().and_then(|value| value.text(view, budget));
    let ty = value.ok().filter(|_| text.is_ok()).map(|value| value.ty);
    Row {
        name,
        value: text.unwrap_or_else(|error| format!("<{error}>")),
        type_name: ty.as_ref().map(Type::to_string).unwrap_or_default(),
        expression,
        has_parts: ty.as_ref().is_some_and(|ty| match ty {
            Type::Pointer(target) => !matches!(**target, Type::Void),
            _ => matches!(ty, Type::Array(..) | Type::Record(..) | Type::Triple),
        }),
        elements: if let Some(Type::Array(_, length)) = ty { length } else { 0 },
        place: None,
    }
}

fn parts(view: &View, whole: &str, start: u64, count: u64) -> Answer {
    let value = evaluate(whole, view)?;
    let is_plain = whole.chars().all(|it| it.is_alphanumeric() || "_.[]".contains(it));
    let whole = if is_plain { whole.into() } else { format!("({whole})") };
    let (start, count) = match &value.ty {
        &Type::Array(_, length) => (start, count.min(length.saturating_sub(start))),
        Type::Pointer(target) if !matches!(**target, Type::Record(..)) => (0, 1),
        _ => {
            let record = if value.target().is_some() { value.element(0, view)? } else { value };
            let member = |(name, it): (String, _)| {
                row(view, name.clone(), format!("{whole}.{name}"), it, IN_BRIEF)
            };
            return Ok(record.members(view).into_iter().map(member).collect());
        }
    };
    let element = |index: u64| {
        let element = value.element(index.into(), view);
        row(view, format!("[{index}]"), format!("{whole}[{index}]"), element, IN_BRIEF)
    };
    Ok((start..start + count.min(IN_FULL.into())).map(element).collect())
}

impl Block<'_> {
    pub fn answer(&self, query: Query, focus: Focus) -> Answer {
        let count = self.threads.len();
        let frames = self.threads.get(focus.thread as usize);
        let frames = frames.ok_or_else(|| format!("the block has {count} threads"))?;
        let view = &self.view(focus);
        let named = |it: Variable, budget| {
            row(view, it.name.clone(), it.name.clone(), view.value(it), budget)
        };
        match query {
            Query::Frames => Ok(frames.iter().rev().map(|frame| self.describe(frame)).collect()),
            Query::Threads => {
                Ok((0..count as u32).map(|thread| self.whereabouts(thread)).collect())
            }
            Query::Locals => {
                let mut locals = view.locals()?;
                let all = locals.clone();
                let mut later = (1..).map(|index| &all[index..]);
                locals.retain(|it| {
                    let is_hidden =
                        later.next().into_iter().flatten().any(|inner| inner.name == it.name);
                    !is_hidden && !view.is_shared(it)
                });
                Ok(locals.into_iter().map(|it| named(it, IN_BRIEF)).collect())
            }
            Query::Shared => Ok(view.shared().into_iter().map(|it| named(it, IN_FULL)).collect()),
            Query::Builtins => Ok(BUILTINS
                .map(|name| row(view, name.into(), name.into(), evaluate(name, view), IN_BRIEF))
                .into()),
            Query::Evaluate(text) => {
                let value = evaluate(&text, view)?;
                value.text(view, 1)?;
                Ok(vec![row(view, text.clone(), text, Ok(value), IN_FULL)])
            }
            Query::Lanes(text) => {
                let lanes = self.lanes(&text, focus);
                if lanes.iter().all(|lane| lane.type_name.is_empty()) {
                    evaluate(&text, view)?;
                }
                Ok(lanes)
            }
            Query::Parts(whole, start, count) => parts(view, &whole, start, count),
        }
    }

    fn describe(&self, frame: &Frame) -> Row {
        let kernel = self.run.kernel;
        let name = names::short(&kernel.functions[&frame.function].name);
        Row { name, place: Location::in_kernel(kernel, frame.loc), ..Row::default() }
    }

    fn state(&self, thread: u32) -> &'static str {
        let (warp, lanes, _) = self.latest;
        match &self.threads[thread as usize][..] {
            [] => "ended",
            _ if thread / 32 == warp && lanes >> (thread % 32) & 1 != 0 => "running",
            [only] if only.loc.line == 0 => "not started",
            _ => "waiting",
        }
    }

    fn whereabouts(&self, thread: u32) -> Row {
        let place = self.threads[thread as usize].iter().map(|it| self.describe(it).place);
        let place = place.flatten().rfind(|it| !crate::host::is_library(&it.file));
        Row { name: thread.to_string(), value: self.state(thread).into(), place, ..Row::default() }
    }

    /// Each lane is asked in its call at the depth of that of `focus`.
    fn lanes(&self, text: &str, focus: Focus) -> Vec<Row> {
        let depth = self.threads[focus.thread as usize].len().saturating_sub(focus.frame as usize);
        let first = focus.thread / 32 * 32;
        let lane = |thread: u32| {
            let frame = self.threads[thread as usize].len().saturating_sub(depth) as u32;
            let view = &self.view(Focus { thread, frame });
            let name = match self.state(thread) {
                "running" => format!("lane {}", thread - first),
                state => format!("lane {} ({state})", thread - first),
            };
            Row { has_parts: false, ..row(view, name, text.into(), evaluate(text, view), IN_BRIEF) }
        };
        (first..(first + 32).min(self.threads.len() as u32)).map(lane).collect()
    }
}
