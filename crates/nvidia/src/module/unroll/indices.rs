//! Finds the 32-bit indices that move by a constant in each turn and are widened for an address.
//!
//! PTX does not say that an index cannot wrap, so the driver widens it anew in every turn. A stage
//! tests once that it will not wrap, and then only adds to the wide value, which costs the card
//! nothing: the sum becomes the access's offset.

use rustc_hash::FxHashMap;

use super::Instruction;

/// Keeps all that is computed from a slope far from overflow.
const MAX_SLOPE: i64 = 1 << 20;

/// An instruction that widens such an index.
struct Widening<'a> {
    /// Its place in the body.
    at: usize,
    wide: &'a str,
    index: &'a str,
    is_signed: bool,
    /// What a turn adds to the index, and what the index is multiplied by.
    slope: i64,
    scale: i64,
}

#[derive(Default)]
pub struct Indices<'a> {
    /// The instructions that compute the indices. Running them early changes nothing.
    slice: Vec<&'a str>,
    widenings: Vec<Widening<'a>>,
}

fn small(number: i64) -> Option<i64> {
    (-MAX_SLOPE..=MAX_SLOPE).contains(&number).then_some(number)
}

/// PTX reads a leading zero as octal.
fn constant(operand: &str) -> Option<i64> {
    operand.parse().ok().filter(|number: &i64| number.to_string() == operand).and_then(small)
}

impl<'a> Indices<'a> {
    /// The body adds `step` to `counter` once. What follows that is not looked at.
    pub fn find(body: &[Instruction<'a>], counter: &'a str, step: &str) -> Self {
        let mut found = Self::default();
        let Some(step) = constant(step) else { return found };
        let mut slopes = FxHashMap::from_iter([(counter, step)]);
        let writers = |register: &str| body.iter().filter(|it| it.writes(register)).count();
        for (at, instruction) in body.iter().enumerate().take_while(|it| !it.1.writes(counter)) {
            let operands: Vec<_> = instruction.operands.split(',').map(str::trim).collect();
            let result = operands[0];
            let is_carried = body[..at].iter().any(|earlier| earlier.mentions(result));
            if instruction.guard.is_some() || writers(result) != 1 || is_carried {
                continue;
            }
            let slope = |it: &str| slopes.get(it).copied().or((writers(it) == 0).then_some(0));
            let product = |a, b| match (slope(a)?, slope(b)?) {
                (0, 0) => Some(0),
                (slope, _) => small(slope * constant(b)?),
            };
            let sum = |a: Option<i64>, b: Option<i64>| small(a? + b?);
            let mut widen = |index, scale: Option<i64>| {
                let (slope, is_signed) = (slope(index)?, instruction.opcode.ends_with("s32"));
                let widening =
                    Widening { at, wide: result, index, is_signed, slope, scale: scale? };
                found.widenings.extend((slope != 0).then_some(widening));
                None
            };
            let moves_by = match (instruction.opcode, &operands[1..]) {
                ("add.s32", &[a, b]) => sum(slope(a), slope(b)),
                ("sub.s32", &[a, b]) => sum(slope(a), slope(b).map(|it| -it)),
                ("mul.lo.s32", &[a, b]) => product(a, b),
                ("mad.lo.s32", &[a, b, c]) => sum(product(a, b), slope(c)),
                ("shl.b32", &[a, b]) => {
                    let bits = constant(b).filter(|bits| (0..32).contains(bits));
                    slope(a).zip(bits).and_then(|(slope, bits)| small(slope << bits))
                }
                ("mul.wide.s32" | "mul.wide.u32", &[index, scale]) => {
                    widen(index, constant(scale).filter(|&scale| scale > 0))
                }
                ("cvt.s64.s32" | "cvt.u64.u32", &[index]) => widen(index, Some(1)),
                _ => None,
            };
            if let Some(slope) = moves_by {
                slopes.insert(result, slope);
                found.slice.push(instruction.text);
            }
        }
        found
    }

    /// PTX that clears `predicate` if an index would wrap within so many further turns.
    pub fn test(&self, turns: usize, predicate: &str) -> String {
        let test = |&Widening { index, is_signed, slope, .. }: &Widening| {
            let (ty, least) = if is_signed { ("s32", -1 << 31) } else { ("u32", 0) };
            let (relation, end) =
                if slope > 0 { ("le", least + (1 << 32) - 1) } else { ("ge", least) };
            let limit = end - slope * turns as i64;
            format!(" setp.{relation}.and.{ty} {predicate}, {index}, {limit}, {predicate};")
        };
        self.slice.join(" ") + &self.widenings.iter().map(test).collect::<String>()
    }

    /// What takes the place of the body's instruction `at` in a turn after the first.
    pub fn shortcut(&self, at: usize) -> Option<String> {
        let Widening { wide, slope, scale, .. } = self.widenings.iter().find(|it| it.at == at)?;
        Some(format!("add.s64 {wide}, {wide}, {};", slope * scale))
    }
}
