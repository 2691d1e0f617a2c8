//! The output of `-cuda`: C++ that any host compiler turns into the source's object.
//!
//! Only clang can compile the host side, so the file holds clang's assembly in one `asm` statement.

const CONSTRUCTOR_SECTION: &str = "\t.section\t.init_array,";
/// On x86-64 and on AArch64.
const ADDRESS_DIRECTIVES: [&str; 2] = ["\t.quad\t", "\t.xword\t"];
const REGISTRATION: &str = "__cuda_module_ctor";

pub(super) fn wrap(assembly: &str) -> String {
    let mut lines: Vec<_> = assembly.lines().collect();
    register_first(&mut lines);
    let quoted = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?");
    let body: String = lines.iter().map(|line| format!("\"{}\\n\"\n", quoted(line))).collect();
    // The host compiler expects to find the assembler in the section where it left it.
    format!("__asm__(\".pushsection .text\\n\"\n{body}\".popsection\");\n")
}

/// Global constructors may launch kernels, so registration moves ahead of them, as in an object.
fn register_first(lines: &mut [&str]) {
    let is_entry = |line: &&str| ADDRESS_DIRECTIVES.iter().any(|word| line.starts_with(word));
    let Some(section) = lines.iter().rposition(|line| line.starts_with(CONSTRUCTOR_SECTION)) else {
        return;
    };
    let table = &mut lines[section..];
    let first = table.iter().position(is_entry);
    let last = table.iter().position(|line| is_entry(line) && line.ends_with(REGISTRATION));
    if let (Some(first), Some(last)) = (first, last) {
        table[first..=last].rotate_right(1);
    }
}
