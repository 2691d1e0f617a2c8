//! Repairs to single statements and declarations of variables.

use super::{Diagnostic, Site, Workshop};
use crate::dialect::tokens::Tokens;

/// nvcc warns of a `#pragma unroll` that is repeated, has a bad count or leads no loop.
pub(super) fn misplaced_unroll(
    workshop: &mut Workshop,
    error: &Diagnostic,
    site: Site,
) -> Option<()> {
    let Site { tokens, index, .. } = site;
    let text = &error.message.text;
    let blames_what_follows = text.contains("'#pragma") || text == "expected statement";
    let hash = tokens
        .directive(index)
        .or_else(|| tokens.directive(index.checked_sub(1).filter(|_| blames_what_follows)?))?;
    (tokens.is(hash + 1, "pragma") && tokens.is_any(hash + 2, "unroll nounroll")).then_some(())?;
    let end = (hash..).find(|&at| tokens.directive(at) != Some(hash))?;
    workshop.edit(site, [tokens.replace_all(hash..end, "")])
}

/// nvcc skips the constructor of a `__shared__` object. The declaration becomes one of types, and
/// each name a constant reference to unconstructed storage of its type.
pub(super) fn constructed_shared(
    workshop: &mut Workshop,
    _: &Diagnostic,
    site: Site,
) -> Option<()> {
    let tokens = site.tokens;
    let variables = tokens.variables(site.index)?;
    variables.tokens.clone().any(|at| tokens.is(at, "__shared__")).then_some(())?;
    let mut edits = Vec::new();
    for at in
        tokens.level_from(variables.tokens.start).take_while(|at| variables.tokens.contains(at))
    {
        match tokens.get(at) {
            b"=" | b"extern" => return None,
            b"__shared__" => edits.push(tokens.replace(at, "typedef")),
            b"static" => edits.push(tokens.replace(at, "")),
            b"alignas" => edits.push(tokens.replace(at, "__align__")),
            b"{" if tokens.is(at + 1, "}") => edits.push(tokens.replace_all(at..at + 2, "")),
            b"{" => return None,
            _ => {}
        }
    }
    for declarator in &variables.declarators {
        let name = tokens.spell(declarator.name..declarator.name + 1);
        edits.push(tokens.replace(declarator.name, format!("__anywarp_type_{name}")));
        edits.push(tokens.insert_after(variables.tokens.end, format!(" __ANYWARP_SHARED({name})")));
    }
    workshop.edit(site, edits)
}

/// nvcc takes any `extern __shared__` variable for the start of dynamic shared memory.
pub(super) fn sized_extern_shared(
    workshop: &mut Workshop,
    _: &Diagnostic,
    site: Site,
) -> Option<()> {
    let tokens = site.tokens;
    let mut edits = Vec::new();
    for open in
        tokens.variables(site.index)?.declarators.iter().map(|declarator| declarator.name + 1)
    {
        if !tokens.is(open, "[") {
            return workshop.allow("-fgpu-rdc");
        }
        edits.push(tokens.replace_all(open..tokens.partner(open)? + 1, "[]"));
    }
    workshop.edit(site, edits)
}

/// `T a[n] = {x, y};` is an extension of g++. A second declarator now does the filling.
pub(super) fn initialised_variable_array(
    workshop: &mut Workshop,
    _: &Diagnostic,
    site: Site,
) -> Option<()> {
    let tokens = site.tokens;
    let bound = tokens.enclosing(site.index).filter(|&open| tokens.is(open, "["));
    let variables = tokens.variables(bound.unwrap_or(site.index))?;
    let array = variables.declarators.iter().rfind(|declarator| declarator.name <= site.index)?;
    let open = array.initialiser.clone().find(|&at| tokens.is(at, "{"))?;
    let (name, close) = (tokens.spell(array.name..array.name + 1), tokens.partner(open)?);
    let mut filling = format!("__builtin_memset((void*){name}, 0, sizeof {name})");
    if !(open..close).all(|at| tokens.is_any(at, "{ } , 0")) {
        for (index, value) in tokens.parts(open + 1, close).into_iter().enumerate() {
            filling += &format!(", {name}[{index}] = {}", tokens.spell(value));
        }
    }
    let filler = format!(", *__anywarp_fill_{name} __attribute__((unused)) = ({filling}, nullptr)");
    workshop.edit(site, [tokens.replace_all(array.initialiser.clone(), filler)])
}

/// nvcc works out that `C<T>::f<N>(x)` names a template.
pub(super) fn missing_template(workshop: &mut Workshop, _: &Diagnostic, site: Site) -> Option<()> {
    let tokens = site.tokens;
    let name = tokens
        .level_from(site.index)
        .find(|&at| tokens.is(at + 1, "<") && is_member(tokens, at))?;
    workshop.edit(site, [tokens.insert_before(name, "template ")])
}

pub(super) fn missing_typename(workshop: &mut Workshop, _: &Diagnostic, site: Site) -> Option<()> {
    workshop.edit(site, [site.tokens.insert_before(site.index, "typename ")])
}

/// nvcc lets a comma end a template's arguments, as in `extents<int,>`.
pub(super) fn trailing_comma(workshop: &mut Workshop, _: &Diagnostic, site: Site) -> Option<()> {
    let comma = site.index.checked_sub(1).filter(|&comma| site.tokens.are(comma, ", >"))?;
    workshop.edit(site, [site.tokens.replace(comma, " ")])
}

/// A program's own global `warpSize` hides the built-in one.
pub(super) fn own_warp_size(workshop: &mut Workshop, error: &Diagnostic, site: Site) -> Option<()> {
    let is_clash = error.notes.iter().any(|note| note.text.starts_with("previous de"));
    (is_clash && site.tokens.is(site.index, "warpSize")).then_some(())?;
    for file in workshop.files() {
        let tokens = file.tokens;
        let is_global = |&at: &usize| tokens.is(at, "warpSize") && !is_accessed(tokens, at);
        workshop.edit(
            file,
            tokens.indices().filter(is_global).map(|at| tokens.replace(at, "warpSize_")),
        );
    }
    Some(())
}

/// Whether a name follows `.` or `->`.
fn is_accessed(tokens: &Tokens, name: usize) -> bool {
    tokens.is(name.wrapping_sub(1), ".") || tokens.are(name.wrapping_sub(2), "- >")
}

fn is_member(tokens: &Tokens, name: usize) -> bool {
    is_accessed(tokens, name) || tokens.are(name.wrapping_sub(2), ": :")
}
