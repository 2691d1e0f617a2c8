//! Brings the text of a module from NVVM IR to LLVM's.
//!
//! LLVM reads typed pointers and upgrades old intrinsics and annotations by itself. What is left is
//! what NVVM takes from its options or assumes, and LLVM wants said in the IR: that a function or
//! inline PTX may hold a warp operation, that denormals are flushed, and that a multiply and an add may fuse. No edit
//! moves a line.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::options::Math;

const ROOT: &str = include_str!("root.ll");
const FUSABLE: [&str; 3] = [" = fadd ", " = fsub ", " = fmul "];
const FLUSHING: &str = r#" "denormal-fp-math-f32"="preserve-sign,preserve-sign""#;

/// Adapts the modules of one program.
pub(super) struct Adapter {
    math: Math,
    /// LLVM's linker takes these functions from a module only if an earlier one names them.
    discardable: BTreeSet<String>,
}

impl Adapter {
    pub fn new(math: Math) -> Self {
        Self { math, discardable: BTreeSet::new() }
    }

    /// The module for LLVM, or why it is not NVVM IR.
    pub fn adapt(&mut self, module: &str) -> Result<String, String> {
        let mut text = String::with_capacity(module.len() + module.len() / 8);
        for line in lines(module.trim_start_matches('\u{feff}')) {
            let mut line = line.to_owned();
            if let Some(triple) = line.trim_start().strip_prefix("target triple") {
                let triple = triple.split('"').nth(1).unwrap_or_default();
                if !triple.starts_with("nvptx64-") {
                    return Err(format!(
                        "Invalid target triple '{triple}'; use nvptx64-nvidia-cuda"
                    ));
                }
            }
            use_root_intrinsic(&mut line);
            self.describe_function(&mut line);
            self.allow_fusing(&mut line);
            pin_assembly(&mut line);
            text += &line;
        }
        Ok(text)
    }

    /// The module into which those adapted so far are linked.
    pub fn root(&self) -> String {
        let mut text = ROOT.to_owned();
        for name in &self.discardable {
            let _ = writeln!(text, "declare void @\"{name}\"()");
        }
        let flushes = u8::from(self.math.flush_denormals);
        let _ = writeln!(text, "!0 = !{{i32 4, !\"nvvm-reflect-ftz\", i32 {flushes}}}");
        text + "!llvm.module.flags = !{!0}\n"
    }

    fn describe_function(&mut self, line: &mut String) {
        let mut words = line.split_whitespace();
        let (Some("define" | "declare"), Some(linkage)) = (words.next(), words.next()) else {
            return;
        };
        let Some((name, end)) = name_and_end_of_head(line) else { return };
        if name.starts_with("llvm.") {
            return;
        }
        if linkage.starts_with("linkonce") || linkage == "available_externally" {
            self.discardable.insert(name.to_owned());
        }
        line.insert_str(end, if self.math.flush_denormals { FLUSHING } else { "" });
        line.insert_str(end, " convergent");
    }

    fn allow_fusing(&self, line: &mut String) {
        let is_instruction = line.trim_start().starts_with('%');
        let end = |opcode: &&str| line.find(opcode).map(|at| at + opcode.len());
        if let Some(at) = FUSABLE.iter().filter(|_| is_instruction).find_map(end)
            && !self.math.no_fusing
        {
            line.insert_str(at, "contract ");
        }
    }
}

/// Lines, of which a string may hold several.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_comment) = (false, false);
    text.split_inclusive(move |character| {
        is_quoted ^= character == '"' && !is_comment;
        is_comment = character != '\n' && (is_comment || character == ';' && !is_quoted);
        character == '\n' && !is_quoted
    })
}

/// Keeps inline PTX in its branch. LLVM would merge two `activemask` into one before the branch.
fn pin_assembly(line: &mut String) {
    let is_outside_strings = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let keyword = line.find(" asm ").filter(is_outside_strings);
    if let Some((_, close)) = keyword.and_then(|at| parentheses(line, at)) {
        line.insert_str(close + 1, " convergent");
    }
}

/// The characters outside strings, from `start` on, and their places.
fn unquoted(line: &str, start: usize) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    let characters = line[start..].char_indices().map(move |(at, it)| (start + at, it));
    characters.filter(move |&(_, character)| {
        is_quoted ^= character == '"';
        !is_quoted
    })
}

/// The places of the first parenthesis from `start` on, and of its partner.
fn parentheses(line: &str, start: usize) -> Option<(usize, usize)> {
    let mut characters = unquoted(line, start);
    let (open, _) = characters.find(|&(_, character)| character == '(')?;
    let mut depth = 1;
    let (close, _) = characters.find(|&(_, character)| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    })?;
    Some((open, close))
}

/// Renames a use of an intrinsic that the root defines.
fn use_root_intrinsic(line: &mut String) {
    const THEIRS: &str = "llvm.nvvm";
    let Some((before, after)) = line.split_once(THEIRS) else { return };
    let rest = after.split(['"', '(']).next().unwrap_or_default();
    if before.trim_end_matches('"').ends_with('@')
        && ROOT.contains(&format!("@__anywarp_nvvm{rest}("))
    {
        line.replace_range(before.len()..before.len() + THEIRS.len(), "__anywarp_nvvm");
    }
}

/// A function's name, and the place in its first line where attributes may stand.
fn name_and_end_of_head(line: &str) -> Option<(&str, usize)> {
    let (sign, _) = unquoted(line, 0).find(|&(_, character)| character == '@')?;
    let (open, close) = parentheses(line, sign)?;
    let rest = line[close + 1..].trim_start();
    let after = ["unnamed_addr", "local_unnamed_addr"].iter().find_map(|it| rest.strip_prefix(it));
    let end = after.map_or(close + 1, |after| line.len() - after.len());
    Some((line[sign + 1..open].trim().trim_matches('"'), end))
}

#[test]
fn only_code_is_edited() {
    let module = r#"@text = constant [30 x i8] c"%a = fadd llvm.nvvm.vote.sync("
define linkonce_odr float @"f)"(void (i32)* %"g(") unnamed_addr #0 {
  %a = fadd float 1.0, 2.0
  %b = atomicrmw fadd float* null, float %a monotonic ; a lone "
  %c = call i32 asm sideeffect "{ (
    activemask.b32 $0; }", "=r"(), !dbg !1
declare {i32, i1} @"llvm.nvvm.vote.sync"(i32, i32, i1)
declare void @llvm.nvvm.membar.gl()
"#;
    let expected = module
        .replace("(), !dbg", "() convergent, !dbg")
        .replace("#0", "convergent #0")
        .replace("fadd float 1", "fadd contract float 1")
        .replace("@\"llvm.nvvm", "@\"__anywarp_nvvm")
        .replace("i32, i1)", "i32, i1) convergent");
    let mut adapter = Adapter::new(Math::default());
    assert_eq!(adapter.adapt(module), Ok(expected));
    assert!(adapter.root().contains("declare void @\"f)\"()"));
}
