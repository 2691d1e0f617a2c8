//! How the user writes a breakpoint, or the index of a thread.

use crate::debug::protocol::{Breakpoint, Spot};
use crate::source::Location;

/// Reads `3` or `(3, 1, 0)`.
pub fn coordinates(text: &str) -> Result<Vec<u32>, String> {
    let parts = text.trim_matches([' ', '(', ')']).split(',').map(|part| part.trim().parse().ok());
    let parts = parts.collect::<Option<Vec<u32>>>().filter(|parts| parts.len() <= 3);
    parts.ok_or_else(|| format!("`{text}` is not an index; write, say, 3 or 3,1"))
}

/// Gives the place and the condition. A line number alone is in `file`.
pub fn parse_breakpoint(text: &str, file: &str) -> Result<(Spot, String), String> {
    let (mut spot, condition) = text.split_once(" if ").unwrap_or((text, ""));
    let mut conditions = Vec::new();
    while let Some((start, word)) = ["thread", "block"]
        .into_iter()
        .filter_map(|word| Some((spot.rfind(&format!(" {word} "))?, word)))
        .max()
    {
        let index = coordinates(&spot[start + word.len() + 2..])?;
        let along = |(it, axis)| format!("{word}Idx.{axis} == {it}");
        match (word, &index[..]) {
            ("thread", [flat]) => conditions.push(format!(
                "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x == {flat}"
            )),
            _ => conditions.extend(index.iter().zip(['x', 'y', 'z']).map(along)),
        }
        spot = &spot[..start];
    }
    if !condition.is_empty() {
        conditions.push(if conditions.is_empty() {
            condition.into()
        } else {
            format!("({condition})")
        });
    }
    let spot = spot.trim();
    let (file, line) = spot.rsplit_once(':').unwrap_or((file, spot));
    let is_name = |it: char| it.is_alphanumeric() || "_:".contains(it);
    let spot = match line.parse() {
        Ok(line) => Spot::Line(file.into(), line),
        _ if !spot.is_empty() && spot.chars().all(is_name) => Spot::Function(spot.into()),
        _ => {
            return Err(format!(
                "`{spot}` is neither a line nor a function; write, say, add.cu:12"
            ));
        }
    };
    Ok((spot, conditions.join(" && ")))
}

pub fn describe(Breakpoint { id, spot, condition }: &Breakpoint) -> String {
    let spot = match spot {
        Spot::Line(file, line) if file.is_empty() => format!("line {line}"),
        Spot::Line(file, line) => {
            Location { file: file.clone(), line: *line, column: 0 }.to_string()
        }
        Spot::Function(name) => name.clone(),
    };
    format!(
        "breakpoint {id} at {spot}{}{condition}",
        if condition.is_empty() { "" } else { " if " }
    )
}
