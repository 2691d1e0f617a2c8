//! Changes to a program's PTX that keep what lowering would lose. No line is added or removed.

use std::fmt::Write;

/// The start of the name of a local variable that only keeps two others apart.
pub const GAP: &str = "__anywarp_gap";
/// A function that does nothing. Its argument is a [`Note`], or how many groups of asynchronous
/// copies may still be under way.
pub const NOTE_FUNCTION: &str = "__anywarp_note";

/// What the lanes that call [`NOTE_FUNCTION`] do.
pub struct Note;

impl Note {
    pub const START_COPY: u32 = u32::MAX;
    pub const END_COPY: u32 = u32::MAX - 1;
    pub const COMMIT: u32 = u32::MAX - 2;
    pub const WAIT_ALL: u32 = u32::MAX - 3;
}

const DEPOT: &str = "__local_depot";
const LEAST_GAP: u64 = 32;
const WIDEST_GAP: u64 = 1024;
/// How many times larger gaps can make a frame.
pub const FRAME_GROWTH: u32 = 16;

/// `None` if there is nothing to change.
pub fn rewrite(ptx: &str) -> Option<String> {
    let spread = spread_frames(ptx);
    note_async_copies(spread.as_deref().unwrap_or(ptx)).or(spread)
}

/// LLVM puts a function's arrays in one local variable, and takes the address of each by adding its
/// offset to `%SP` or `%SPL`. That variable becomes one for each array, with gaps between.
fn spread_frames(ptx: &str) -> Option<String> {
    if !ptx.contains(DEPOT) || !ptx.lines().take(4).any(|line| line.contains("LLVM NVPTX")) {
        return None;
    }
    let lines: Vec<&str> = ptx.split_inclusive('\n').collect();
    let mut text = String::with_capacity(ptx.len());
    for function in lines.chunk_by(|_, next| depot(next).is_none()) {
        match depot(function[0]) {
            Some(depot) => spread_frame(depot, &function[1..], &mut text),
            None => text.extend(function.iter().copied()),
        }
    }
    Some(text)
}

/// The name, alignment and size in the declaration of a frame.
fn depot(line: &str) -> Option<(&str, u64, u64)> {
    let (align, rest) = line.strip_prefix("\t.local .align ")?.split_once(" .b8")?;
    let (name, size) = rest.trim().strip_suffix("];")?.split_once('[')?;
    let align = align.parse().ok().filter(|it: &u64| it.is_power_of_two())?;
    name.starts_with(DEPOT).then_some((name, align, size.parse::<u32>().ok()?.into()))
}

/// A line that names a place in the frame: the text before its offset, that, and the text after.
fn frame_offset(line: &str) -> Option<(&str, u64, &str)> {
    let rest = &line[line.find("%SP")? + 3..];
    let rest = rest.strip_prefix('L').unwrap_or(rest);
    let is_sum = line.trim_start().starts_with("add.");
    let digits = rest.strip_prefix(if is_sum { ", " } else { "+" })?;
    let after = digits.trim_start_matches(|it: char| it.is_ascii_digit());
    let offset = digits[..digits.len() - after.len()].parse::<u32>().ok()?;
    Some((&line[..line.len() - digits.len()], offset.into(), after))
}

fn spread_frame((name, align, size): (&str, u64, u64), body: &[&str], text: &mut String) {
    let taken = body.iter().filter_map(|line| frame_offset(line));
    let taken = taken.filter(|(before, ..)| before.ends_with(' ')).map(|(_, offset, _)| offset);
    let mut starts: Vec<u64> = taken.filter(|&start| start < size).chain([0]).collect();
    starts.sort_unstable();
    starts.dedup();
    // Locals follow each other in the order of their declarations.
    let (mut shifts, mut shift) = (Vec::new(), 0);
    _ = write!(text, "\t.local .b8 {GAP}[{LEAST_GAP}];");
    for (index, &start) in starts.iter().enumerate() {
        let bytes = starts.get(index + 1).unwrap_or(&size) - start;
        let gap = (2 * bytes).clamp(LEAST_GAP, WIDEST_GAP).next_multiple_of(align);
        _ = match index {
            0 => write!(text, " .local .align {align} .b8 {name}[{bytes}];"),
            _ => write!(text, " .local .b8 {name}_{index}[{bytes}];"),
        };
        _ = write!(text, " .local .b8 {GAP}{index}[{gap}];");
        shifts.push(shift);
        shift += gap;
    }
    text.push('\n');
    for line in body {
        match frame_offset(line) {
            Some((before, offset, after)) => {
                let moved = offset + shifts[starts.partition_point(|&start| start <= offset) - 1];
                _ = write!(text, "{before}{moved}{after}");
            }
            None => text.push_str(line),
        }
    }
}

/// Lowering makes `cp.async` an ordinary copy, and drops the waits. Calls tell of both.
fn note_async_copies(ptx: &str) -> Option<String> {
    const OPCODE: &str = "cp.async.";
    let first = ptx.find(OPCODE)?;
    let header = ptx[..first].find("\n.address_size 64")? + "\n.address_size 64".len();
    let mut text = format!("{} .func {NOTE_FUNCTION}(.reg .b32 what) {{ ret; }}", &ptx[..header]);
    let mut done = header;
    for (at, _) in ptx.match_indices(OPCODE) {
        let Some(before) = ptx.get(done..at) else { continue };
        let line = before.rsplit('\n').next().unwrap_or_default();
        let guard = line.rsplit([';', '{', '}', ':']).next().unwrap_or_default();
        let is_statement = guard.trim().is_empty() || guard.trim_start().starts_with('@');
        if line.contains("//") || !is_statement {
            continue;
        }
        let end = at + ptx[at..].find(';')? + 1;
        let (statement, what) = (&ptx[at - guard.len()..end], &ptx[at + OPCODE.len()..end - 1]);
        text += &before[..before.len() - guard.len()];
        let note = |what: &dyn std::fmt::Display| format!("call {NOTE_FUNCTION}, ({what});");
        _ = match what.strip_prefix("wait_group") {
            Some(left) => write!(text, "{statement} {guard} {}", note(&left.trim())),
            None if what.starts_with("commit_group") => {
                write!(text, "{statement} {guard} {}", note(&Note::COMMIT))
            }
            None if what.starts_with("wait_all") || what.starts_with("mbarrier") => {
                write!(text, "{statement} {guard} {}", note(&Note::WAIT_ALL))
            }
            None => {
                write!(text, "{} {statement} {}", note(&Note::START_COPY), note(&Note::END_COPY))
            }
        };
        done = end;
    }
    Some(text + &ptx[done..])
}
