//! Repairs that concern `__host__`, `__device__` and `__global__`.
//!
//! To nvcc these are properties of one function, gathered from all its declarations, and a call
//! across the line matters only in code that is used. To clang they tell overloads apart.

use std::collections::BTreeSet;

use super::{Diagnostic, Site, Workshop};
use crate::dialect::syntax::Function;
use crate::dialect::tokens::Tokens;

const HOST: &str = "__host__";
const DEVICE: &str = "__device__";
const SPACES: [&str; 3] = [HOST, DEVICE, "__global__"];

impl Workshop<'_> {
    /// The spaces that a declaration names, outright or through a macro of the user's.
    fn spaces(&self, tokens: &Tokens, function: &Function) -> BTreeSet<&'static str> {
        let head = function.start..function.body;
        let mut words: BTreeSet<&[u8]> = head.map(|at| tokens.get(at)).collect();
        for Site { tokens, .. } in self.files() {
            // Macros are mostly defined before those that use them.
            for hash in tokens.indices().rev().filter(|&at| tokens.are(at, "# define")) {
                if words.contains(tokens.get(hash + 2)) {
                    words.extend(tokens.level_from(hash).map(|at| tokens.get(at)));
                }
            }
        }
        SPACES.into_iter().filter(|space| words.contains(space.as_bytes())).collect()
    }

    /// Whether a token belongs to a function that only the device runs.
    pub(super) fn is_in_device_function(&self, Site { tokens, index, .. }: Site) -> bool {
        let is_for_device = |function: &Function| {
            let spaces = self.spaces(tokens, function);
            !spaces.is_empty() && !spaces.contains(HOST)
        };
        let body_that_ends = tokens.partner(index).filter(|_| tokens.is(index, "}"));
        let parameters = tokens.enclosing(index).filter(|&open| tokens.is(open, "("));
        let own = body_that_ends.or(parameters).and_then(|open| tokens.function(open));
        own.as_ref().is_some_and(is_for_device)
            || tokens.enclosing_function(index, is_for_device).is_some()
    }

    fn add_specifier(&mut self, site: Site, function: &Function, word: &str) -> Option<()> {
        self.edit(site, [site.tokens.insert_before(function.specifiers, format!(" {word} "))])
    }
}

/// Gives two declarations of one function the spaces of both.
pub(super) fn disagreeing_declarations(
    workshop: &mut Workshop,
    error: &Diagnostic,
    site: Site,
) -> Option<()> {
    let notes = [
        "previous declaration is here",
        "member declaration nearly matches",
        "target attributes do not match",
    ];
    let first = workshop.noted(error, &notes)?;
    let [earlier, later] = [first, site].map(|site| {
        let function = site.tokens.function(site.index)?;
        Some((site, workshop.spaces(site.tokens, &function), function))
    });
    let declarations = [earlier?, later?];
    let mut all = &declarations[0].1 | &declarations[1].1;
    // A first declaration that names no space is for the host; a later one takes what it finds.
    if declarations[0].1.is_empty() && all.contains(DEVICE) {
        all.insert(HOST);
    }
    for (site, present, function) in &declarations {
        for missing in all.difference(present) {
            workshop.add_specifier(*site, function, missing);
        }
    }
    Some(())
}

/// A `__host__ __device__` function may use what only one side has, if only that side calls it.
pub(super) fn one_sided_function(
    workshop: &mut Workshop,
    error: &Diagnostic,
    site: Site,
) -> Option<()> {
    let needs_host = error.message.text.starts_with("reference to __host__");
    let marker = if needs_host { "__ANYWARP_UNUSED_ON_DEVICE" } else { "__ANYWARP_UNUSED_ON_HOST" };
    // The function itself may be inline already, and kept alive by a caller that is not.
    let callers = error.notes.iter().filter(|note| note.text.starts_with("called by"));
    let outermost = callers.filter_map(|note| workshop.site(note)).next_back().unwrap_or(site);
    let tokens = outermost.tokens;
    let is_on_both_sides =
        |function: &Function| workshop.spaces(tokens, function).is_superset(&[HOST, DEVICE].into());
    let function = tokens.enclosing_function(outermost.index, is_on_both_sides)?;
    (!tokens.declares(&function, marker)).then_some(())?;
    workshop.add_specifier(outermost, &function, marker)
}

/// Host code may take the address or the type of a `__device__` function, but never call it. It
/// gets an overload of its own to name.
pub(super) fn named_by_host(workshop: &mut Workshop, error: &Diagnostic, site: Site) -> Option<()> {
    let mut brackets = std::iter::successors(site.tokens.enclosing(site.index), |&open| {
        site.tokens.enclosing(open)
    });
    let is_unevaluated =
        brackets.any(|open| site.tokens.is_any(open.wrapping_sub(1), "decltype sizeof noexcept"));
    let declared = if error.message.text.ends_with("in __host__ function") {
        workshop.noted(error, &["declared here"])
    } else {
        workshop
            .noted(error, &["call to __device__ function from __host__"])
            .filter(|_| is_unevaluated)
    }?;
    let tokens = declared.tokens;
    let function = tokens.function(declared.index)?;
    tokens.declares(&function, DEVICE).then_some(())?;
    let inline =
        if tokens.declares(&function, "inline __inline__ __forceinline__") { "" } else { "inline" };
    let head = tokens.spell(function.specifiers..function.body).replace(DEVICE, HOST);
    let overload = format!(
        " {} {inline} {head} {{ __builtin_trap(); }}",
        tokens.spell(function.start..function.specifiers)
    );
    let last = tokens.partner(function.body).unwrap_or(function.body);
    let is_done = tokens.text[tokens.end(last)..].starts_with(overload.as_bytes());
    workshop.edit(declared, (!is_done).then(|| tokens.insert_after(last, overload)))
}

/// nvcc does not look into a `__device__` function that is inline or a template until it is used.
/// clang puts off its verdict only for one that is also `__host__`.
pub(super) fn unused_device_function(
    workshop: &mut Workshop,
    error: &Diagnostic,
    site: Site,
) -> Option<()> {
    let crosses = |note: &&super::Message| {
        note.text.ends_with("call to __host__ function from __device__ function")
    };
    error.notes.iter().find(crosses)?;
    let tokens = site.tokens;
    let function = tokens.enclosing_function(site.index, |function| {
        workshop.spaces(tokens, function) == [DEVICE].into()
    })?;
    let is_lazy = tokens.declares(&function, "inline __inline__ __forceinline__ static template")
        || !tokens.is_at_namespace_scope(function.start);
    is_lazy.then_some(())?;
    workshop.add_specifier(site, &function, HOST)
}
