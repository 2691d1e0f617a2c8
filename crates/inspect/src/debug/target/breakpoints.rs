//! Finds the instructions of a kernel that breakpoints stand for.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anywarp_interp::observer::Site;
use anywarp_ir::analysis::{Cfg, DomTree};
use anywarp_ir::{FuncId, Function, Inst, Loc, Op};
use rustc_hash::FxHashMap;

use super::Run;
use crate::debug::protocol::{Breakpoint, Notice, Spot};
use crate::names;
use crate::source::Location;

/// The breakpoints of a kernel.
#[derive(Default)]
pub struct Sites {
    pub version: u32,
    pub breakpoints: FxHashMap<Site, Vec<Breakpoint>>,
}

/// Whether an instruction or terminator runs where its place says.
pub fn is_in_place(inst: Option<&Inst>) -> bool {
    !inst.is_some_and(|inst| matches!(inst.op, Op::Const(_)))
}

fn sites_of(id: FuncId, function: &Function) -> impl Iterator<Item = Site> {
    function.blocks.iter().flat_map(move |(block, data)| {
        let insts = data.insts.iter().map(Some).chain([None]).zip(0..);
        insts.filter(|(inst, _)| is_in_place(*inst)).map(move |(inst, index)| Site {
            function: id,
            block,
            index,
            loc: inst.map_or(data.term_loc, |it| it.loc),
        })
    })
}

/// Those of a function's sites on one line that no other always comes before.
fn entrances(function: &Function, mut sites: Vec<Site>) -> Vec<Site> {
    sites.dedup_by_key(|site| site.block);
    let dominators = DomTree::new(&Cfg::new(function));
    let follows =
        |site: &Site, other: &Site| site != other && dominators.dominates(other.block, site.block);
    sites.iter().filter(|site| !sites.iter().any(|other| follows(site, other))).copied().collect()
}

fn names_file(name: &str, file: &str) -> bool {
    let real = |path: &str| std::fs::canonicalize(path).ok();
    Path::new(file).ends_with(name) || real(name).is_some_and(|name| Some(name) == real(file))
}

impl Run<'_> {
    /// Whether code is part of a statement. With `-G`, what stores the parameters has no column.
    pub fn is_statement(&self, loc: Loc) -> bool {
        loc.line != 0 && (loc.column != 0 || self.module().is_none())
    }

    pub fn sites(&self) -> Arc<Sites> {
        let (mut sites, version) =
            (self.sites.lock(), self.debugger.version.load(Ordering::Acquire));
        if sites.version != version {
            let mut breakpoints = FxHashMap::<Site, Vec<Breakpoint>>::default();
            let all = self.debugger.breakpoints.lock().clone();
            for breakpoint in all {
                let found = self.resolve(&breakpoint.spot);
                if let Some(place) =
                    found.first().and_then(|it| Location::in_kernel(self.kernel, it.loc))
                {
                    self.debugger.notify(&Notice::Bound(breakpoint.id, place));
                }
                for site in found {
                    breakpoints.entry(site).or_default().push(breakpoint.clone());
                }
            }
            *sites = Arc::new(Sites { version, breakpoints });
        }
        sites.clone()
    }

    fn resolve(&self, spot: &Spot) -> Vec<Site> {
        let functions = self.kernel.functions.iter().map(|(&id, function)| (id, function));
        let (name, line) = match spot {
            Spot::Line(name, line) => (name, *line),
            Spot::Function(name) => {
                let is_named = |it: &Function| {
                    format!("::{}", names::short(&it.name)).ends_with(&format!("::{name}"))
                };
                let first =
                    |(id, function)| sites_of(id, function).find(|it| self.is_statement(it.loc));
                return functions
                    .filter(|(_, function)| is_named(function))
                    .filter_map(first)
                    .collect();
            }
        };
        let is_named: Vec<bool> =
            self.kernel.files.iter().map(|file| names_file(name, file)).collect();
        let in_file = |it: &Site| it.loc.line != 0 && is_named[it.loc.file as usize];
        // A line without code stands for the next of its function.
        let around = functions.filter_map(|(id, function)| {
            let mut sites: Vec<Site> = sites_of(id, function).filter(in_file).collect();
            sites.iter().find(|it| it.loc.line <= line)?;
            sites.retain(|it| self.is_statement(it.loc) && it.loc.line >= line);
            Some((sites.iter().map(|it| it.loc.line).min()?, function, sites))
        });
        let around: Vec<_> = around.collect();
        let nearest = around.iter().map(|(line, ..)| *line).min();
        let entrances = |(_, function, mut sites): (u32, _, Vec<Site>)| {
            sites.retain(|it| Some(it.loc.line) == nearest);
            entrances(function, sites)
        };
        around.into_iter().flat_map(entrances).collect()
    }
}
