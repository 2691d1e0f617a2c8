//! Unrolls short counted loops, so that the card has the loads of several turns in flight.
//!
//! NVIDIA's front end does this before it writes PTX, and the driver does not make up for it. Ours
//! leaves loops plain, because the other back ends unroll for their own machines.
//!
//! PTX is not in SSA form, so a copy of a loop's lines is one more turn. Ahead of the loop go
//! stages that each run several turns with one exit test, for as long as the counter is far enough
//! from its bound that the other tests would have failed. The loop itself takes what is left.
//!
//! Only a loop of one block is taken, written a statement to a line as compilers do. Lanes may end
//! up in different stages, so it must hold nothing by which lanes meet or signal.

mod indices;

use std::borrow::Cow;
use std::fmt::Write;

use indices::Indices;

/// The turns in each stage. One is left out if it would have more than [`MAX_STAGE_LENGTH`].
const STAGES: [usize; 2] = [8, 4];
const MAX_STAGE_LENGTH: usize = 200;
/// Keeps the distance that a stage covers far from wrapping.
const MAX_STEP: u32 = 1 << 27;

const PLAIN_MNEMONICS: &str = "abs add and bfe bfi brev clz copysign cos cvt cvta div dp2a dp4a ex2 \
    fma ld lg2 lop3 mad max min mov mul neg not or popc prmt rcp rem rsqrt sad selp setp shf shl shr \
    sin sqrt st sub tanh xor";
const ORDERED_MODIFIERS: [&str; 7] =
    ["volatile", "relaxed", "acquire", "release", "cv", "cg", "wt"];

/// One line.
struct Instruction<'a> {
    text: &'a str,
    /// Such as `@!%p1`.
    guard: Option<&'a str>,
    opcode: &'a str,
    operands: &'a str,
}

impl<'a> Instruction<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let words = text.strip_suffix(';').filter(|it| !it.contains([';', '/']))?;
        let (guard, words) = match words.split_once(char::is_whitespace)? {
            (guard, rest) if guard.starts_with('@') => (Some(guard), rest.trim_start()),
            _ => (None, words),
        };
        let (opcode, operands) = words.split_once(char::is_whitespace)?;
        Some(Self { text, guard, opcode, operands: operands.trim() })
    }

    fn is_plain(&self) -> bool {
        let mut parts = self.opcode.split('.');
        parts.next().is_some_and(|first| PLAIN_MNEMONICS.split(' ').any(|it| it == first))
            && !parts.any(|modifier| ORDERED_MODIFIERS.contains(&modifier))
    }

    fn is_branch(&self) -> bool {
        matches!(self.opcode, "bra" | "bra.uni")
    }

    fn three_operands(&self) -> Option<[&'a str; 3]> {
        self.operands.split(',').map(str::trim).collect::<Vec<_>>().try_into().ok()
    }

    fn mentions(&self, register: &str) -> bool {
        self.text
            .split(|c: char| !c.is_alphanumeric() && !"%_$".contains(c))
            .any(|it| it == register)
    }

    fn writes(&self, register: &str) -> bool {
        let end = if self.operands.starts_with('{') { '}' } else { ',' };
        let results = self.operands.split(end).next().unwrap_or_default();
        results.split(['{', ',', '|']).any(|result| result.trim() == register)
    }
}

/// A loop that goes on while `counter` has not reached `bound`.
struct Loop<'a> {
    body: Vec<Instruction<'a>>,
    /// The predicate, and its value when the loop goes on.
    goes_on: (&'a str, bool),
    /// Where it goes afterwards, unless that is the next line.
    exit: Option<&'a str>,
    /// The comparison's type, which for an ordered one says whether it is signed.
    ty: &'a str,
    is_ordered: bool,
    counter: &'a str,
    bound: &'a str,
    /// The size of the counter's step, and whether it is downwards.
    step: (&'a str, bool),
}

impl<'a> Loop<'a> {
    /// The loop that starts at `label`, and which of the `lines` after it branches back.
    fn find(label: &str, lines: &[&'a str]) -> Option<(Self, usize)> {
        let is_statement =
            |it: &(usize, &str)| !it.1.starts_with(".loc\t") && !it.1.starts_with("//");
        let statements = lines.iter().map(|line| line.trim()).enumerate().filter(is_statement);
        let mut statements =
            statements.map(|(index, text)| Some((index, Instruction::parse(text)?)));
        let mut body = Vec::new();
        let (mut last, branch) = loop {
            match statements.next()?? {
                (_, instruction) if instruction.is_plain() => body.push(instruction),
                other => break other,
            }
        };
        let guard = branch.guard.filter(|_| branch.is_branch())?;
        let leaves = branch.operands != label;
        if leaves {
            let (index, back) = statements.next()??;
            last = (back.is_branch() && back.guard.is_none() && back.operands == label)
                .then_some(index)?;
        }
        let goes_on = (guard.trim_start_matches(['@', '!']), guard.starts_with("@!") == leaves);
        Some((Self::counted(body, goes_on, leaves.then_some(branch.operands))?, last))
    }

    fn counted(
        body: Vec<Instruction<'a>>,
        goes_on: (&'a str, bool),
        exit: Option<&'a str>,
    ) -> Option<Self> {
        let is_fixed = |operand: &str| !body.iter().any(|it| it.writes(operand));
        let only_writer = |register: &str| {
            let mut writers = body.iter().filter(|it| it.writes(register));
            writers.next().filter(|it| it.guard.is_none() && writers.next().is_none())
        };
        let test = only_writer(goes_on.0)?;
        let (relation, ty) = test.opcode.strip_prefix("setp.")?.split_once('.')?;
        let [_, left, right] = test.three_operands().filter(|it| it[0] == goes_on.0)?;
        let is_swapped = is_fixed(left);
        let (counter, bound) = if is_swapped { (right, left) } else { (left, right) };

        let add = only_writer(counter)?;
        let [_, from, step] = add.three_operands()?;
        let bits = ty.strip_prefix(['s', 'u', 'b']).filter(|it| ["32", "64"].contains(it))?;
        let is_down = step.starts_with('-');
        let is_below = |is_less: bool| (is_less == goes_on.1) != is_swapped;
        let is_ordered = match relation {
            "eq" | "ne" if (relation == "ne") == goes_on.1 => false,
            "lt" | "le" if is_below(true) != is_down => true,
            "gt" | "ge" if is_below(false) != is_down => true,
            _ => return None,
        };
        let is_counted = add.opcode.strip_prefix("add.s") == Some(bits)
            && from == counter
            && is_fixed(step)
            && is_fixed(bound);
        let step = (step.trim_start_matches('-'), is_down);
        is_counted.then_some(Self { body, goes_on, exit, ty, is_ordered, counter, bound, step })
    }

    /// The stages, which jump to `done` when the loop is over and else fall into it.
    fn stages(&self, done: &str) -> String {
        let Self { ty, counter, bound, step: (step, is_down), goes_on: (predicate, value), .. } =
            *self;
        let (low, high) = if is_down { (bound, counter) } else { (counter, bound) };
        let (bits, not) = (&ty[1..], if value { "" } else { "!" });
        let turn: String = self.body.iter().flat_map(|it| [it.text, " "]).collect();
        let signed_step = format!("{}{step}", if is_down { "-" } else { "" });
        let indices = Indices::find(&self.body, counter, &signed_step);
        let again =
            |(at, it): (usize, &Instruction)| indices.shortcut(at).unwrap_or(it.text.into()) + " ";
        let later_turn: String = self.body.iter().enumerate().map(again).collect();
        let mut text = String::new();
        for turns in STAGES.into_iter().filter(|turns| turns * self.body.len() <= MAX_STAGE_LENGTH)
        {
            let (start, end) = (format!("{done}_{turns}"), format!("{done}_{turns}_end"));
            let order =
                format!("setp.lt.and.{ty} %anywarp_is_far, {low}, {high}, %anywarp_is_far;");
            let _ = write!(
                text,
                "{start}: {{ .reg .b{bits} %anywarp_left, %anywarp_span; .reg .pred %anywarp_is_far; \
                 mov.b{bits} %anywarp_span, {step}; \
                 setp.lt.u{bits} %anywarp_is_far, %anywarp_span, {MAX_STEP}; \
                 mul.lo.u{bits} %anywarp_span, %anywarp_span, {untested}; \
                 sub.u{bits} %anywarp_left, {high}, {low}; \
                 setp.gt.and.u{bits} %anywarp_is_far, %anywarp_left, %anywarp_span, %anywarp_is_far; \
                 {order} {indices} @!%anywarp_is_far bra {end}; }} \
                 {turn}{later_turns}@{not}{predicate} bra {start}; bra {done}; {end}: ",
                untested = turns - 1,
                order = if self.is_ordered { &order } else { "" },
                indices = indices.test(turns - 1, "%anywarp_is_far"),
                later_turns = later_turn.repeat(turns - 1),
            );
        }
        text
    }
}

/// The text with its loops unrolled. No line moves.
pub fn unroll(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let mut edited: Vec<Cow<str>> = lines.iter().map(|&line| line.into()).collect();
    for (index, line) in lines.iter().enumerate() {
        let Some(label) = line.trim_end().strip_suffix(':') else { continue };
        let Some((found, back)) = Loop::find(label, &lines[index + 1..]) else { continue };
        let (rest, done) = (format!("$anywarp_{index}_rest"), format!("$anywarp_{index}"));
        let stages = found.stages(&done);
        if stages.is_empty() {
            continue;
        }
        let back = index + 1 + back;
        let leave = found.exit.map(|exit| format!(" bra {exit};")).unwrap_or_default();
        let Some((branch, _)) = lines[back].rsplit_once(label) else { continue };
        edited[index] = format!("{label}: {stages}{rest}:").into();
        edited[back] = format!("{branch}{rest}; {done}:{leave}").into();
    }
    edited.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looping(body: &str) -> String {
        format!("$L:\n{body}\nadd.s32 %i, %i, 1;\nsetp.lt.s32 %p, %i, %n;\n@%p bra $L;\nret;")
    }

    #[test]
    fn a_counted_loop_gets_its_stages_and_no_line_moves() {
        let text = looping(".loc\t1 2 3\nld.global.v2.b32 {%a, %b}, [%i];");
        let unrolled = unroll(&text);
        assert_eq!(unrolled.matches("ld.global").count(), 8 + 4 + 1);
        assert_eq!(unrolled.lines().count(), text.lines().count());
    }

    #[test]
    fn a_predicate_named_after_the_label_keeps_its_name() {
        let text = looping("ld.global.b32 %a, [%i];").replace("$L", "loop").replace("%p", "%loop");
        assert!(unroll(&text).contains("@%loop bra $anywarp_0_rest;"));
    }

    #[test]
    fn an_index_is_widened_once_in_a_stage_that_it_cannot_wrap_in() {
        let body = "mad.lo.s32 %j, %i, 3, %k;\nmul.wide.s32 %w, %j, 4;";
        let unrolled = unroll(&looping(body));
        assert_eq!(unrolled.matches("add.s64 %w, %w, 12;").count(), 7 + 3);
        assert!(unrolled.contains(&format!("%j, {},", i32::MAX - 7 * 3)));
        for carried in ["mov.b32 %a, %j;", "mov.b32 %k, %a;"] {
            assert!(!unroll(&looping(&format!("{carried}\n{body}"))).contains("add.s64"));
        }
    }

    #[test]
    fn other_loops_are_left_alone() {
        for body in [
            ".pragma \"nounroll\";",
            "bar.sync 0;",
            "ld.volatile.shared.b32 %a, [%i];",
            "ld.global.v2.b32 {%a, %n}, [%i];",
            "@%q mov.b32 %i, 0;",
            "setp.eq.b32 %q|%p, %a, 0;",
            "$M:",
            &"not.b32 %a, %a;\n".repeat(49),
        ] {
            let text = looping(body.trim_end());
            assert_eq!(unroll(&text), text);
        }
    }
}
