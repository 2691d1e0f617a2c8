//! Puts variables into SSA form, in any control flow and without recursion.
//!
//! While blocks are filled, a read that follows a write in its block gets that value, and any other
//! gets a placeholder. Afterwards each variable is treated alone: its value can change only in the
//! blocks that write it and in their iterated dominance frontier, so what reaches a block comes from
//! the nearest of those that dominates it. A block gets a parameter only when a read asks for it.

use anywarp_ir::analysis::{Cfg, DomTree};
use anywarp_ir::passes::Aliases;
use anywarp_ir::{Block, Function, Value};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::error::{Result, invalid};

/// Frontiers and parameters can grow with the square of a function's size, as when thousands of loops
/// nest. This bounds their total.
const MAX_WORK: usize = 1 << 24;

/// Counts work against [`MAX_WORK`].
fn spend(work: &mut usize, amount: usize) -> Result<()> {
    *work += amount;
    if *work > MAX_WORK {
        return Err(invalid(format!(
            "the function's control flow takes more than {MAX_WORK} steps to analyse; split it"
        )));
    }
    Ok(())
}

/// Something that can be assigned many times, such as a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Var(u32);
entity_impl!(Var, "var");

/// Where one variable is used. Both lists are in the order in which blocks were filled.
struct Uses {
    zero: Value,
    pinned: Option<Value>,
    /// The last value that each block writes.
    writes: SmallVec<[(Block, Value); 1]>,
    /// The placeholder for its value at the start of each block that reads that.
    reads: SmallVec<[(Block, Value); 1]>,
}

#[derive(Default)]
pub(super) struct Variables(PrimaryMap<Var, Uses>);

impl Variables {
    pub fn add(&mut self, zero: Value) -> Var {
        self.0.push(Uses { zero, pinned: None, writes: SmallVec::new(), reads: SmallVec::new() })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn zero(&self, var: Var) -> Value {
        self.0[var].zero
    }

    pub fn pin(&mut self, var: Var, constant: Value) {
        self.0[var].pinned = Some(constant);
    }

    pub fn write(&mut self, var: Var, block: Block, value: Value) {
        match self.0[var].writes.last_mut() {
            Some(last) if last.0 == block => last.1 = value,
            _ => self.0[var].writes.push((block, value)),
        }
    }

    pub fn read(&mut self, var: Var, block: Block, func: &mut Function) -> Value {
        let uses = &mut self.0[var];
        let here = |list: &[(Block, Value)]| Some(list.last().filter(|last| last.0 == block)?.1);
        uses.pinned.or(here(&uses.writes)).or(here(&uses.reads)).unwrap_or_else(|| {
            let placeholder = func.values.push(func.values[uses.zero]);
            uses.reads.push((block, placeholder));
            placeholder
        })
    }

    /// Adds block parameters, and replaces the placeholders in reachable blocks.
    pub fn into_ssa(self, func: &mut Function) -> Result<()> {
        let mut work = 0;
        let graph = Graph::new(func, &mut work)?;
        let mut aliases = Aliases::default();
        for (_, mut uses) in self.0 {
            uses.reads.retain(|read| graph.cfg.is_reachable(read.0));
            uses.writes.retain(|write| graph.cfg.is_reachable(write.0));
            spend(&mut work, graph.resolve(&uses, func, &mut aliases))?;
        }
        // A copy makes one placeholder stand for another, which is always in an earlier block.
        aliases.apply(func);
        Ok(())
    }
}

struct Graph {
    cfg: Cfg,
    tree: DomTree,
    frontier: SecondaryMap<Block, Vec<Block>>,
}

/// How a block may change one variable.
#[derive(Clone, Copy, Default)]
struct Change {
    write: Option<Value>,
    /// Whether different values may meet at its start, and the parameter for them once it exists.
    is_join: bool,
    param: Option<Value>,
}

impl Graph {
    fn new(func: &Function, work: &mut usize) -> Result<Self> {
        let cfg = Cfg::new(func);
        let tree = DomTree::new(&cfg);
        let mut frontier = SecondaryMap::<Block, Vec<Block>>::new();
        for &join in cfg.order() {
            for &pred in cfg.preds(join) {
                for block in std::iter::successors(Some(pred), |&block| tree.parent(block)) {
                    if Some(block) == tree.parent(join) || frontier[block].last() == Some(&join) {
                        break;
                    }
                    frontier[block].push(join);
                    spend(work, 1)?;
                }
            }
        }
        Ok(Self { cfg, tree, frontier })
    }

    /// Finds what the placeholders of one variable stand for, and tells how much work that was.
    fn resolve(&self, uses: &Uses, func: &mut Function, aliases: &mut Aliases) -> usize {
        // Compilers write nearly every register once, before all its reads.
        if let [(source, value)] = uses.writes[..]
            && uses.reads.iter().all(|read| read.0 != source && self.tree.dominates(source, read.0))
        {
            uses.reads.iter().for_each(|read| aliases.set(read.1, value));
            return 0;
        }
        if uses.reads.is_empty() {
            return 0;
        }
        let changes = self.changes(&uses.writes);
        let mut work: usize = changes.keys().map(|&block| self.frontier[block].len()).sum();
        let steps = self.steps(changes.keys().copied().collect());
        let mut search = Search { graph: self, zero: uses.zero, changes, steps, joins: Vec::new() };
        for &(block, placeholder) in &uses.reads {
            aliases.set(placeholder, search.at_start(block, func));
        }
        while let Some(join) = search.joins.pop() {
            work += self.cfg.preds(join).len();
            // A block that has both edges into the join is listed twice in a row.
            for preds in self.cfg.preds(join).chunk_by(Block::eq) {
                let value = search.at_end(preds[0], func);
                let edges = func.blocks[preds[0]].term.edges_mut().iter_mut();
                edges.filter(|edge| edge.target == join).for_each(|edge| edge.args.push(value));
            }
        }
        work
    }

    fn changes(&self, writes: &[(Block, Value)]) -> FxHashMap<Block, Change> {
        let written = |&(block, value)| (block, Change { write: Some(value), ..Change::default() });
        let mut changes: FxHashMap<Block, Change> = writes.iter().map(written).collect();
        let mut pending: Vec<Block> = changes.keys().copied().collect();
        while let Some(block) = pending.pop() {
            for &join in &self.frontier[block] {
                let change = changes.entry(join).or_insert_with(|| {
                    pending.push(join);
                    Change::default()
                });
                change.is_join = true;
            }
        }
        changes
    }

    /// The preorder numbers at which the nearest dominator among `blocks` changes, and to which.
    fn steps(&self, mut blocks: Vec<Block>) -> Vec<(u32, Option<Block>)> {
        blocks.sort_unstable_by_key(|&block| self.tree.span(block).start);
        let (mut steps, mut open) = (vec![(0, None)], Vec::<Block>::new());
        for block in blocks.into_iter().map(Some).chain([None]) {
            let start = block.map_or(u32::MAX, |block| self.tree.span(block).start);
            while let Some(closed) = open.pop_if(|outer| self.tree.span(*outer).end <= start) {
                steps.push((self.tree.span(closed).end, open.last().copied()));
            }
            steps.push((start, block));
            open.extend(block);
        }
        steps
    }
}

/// Finds the value of one variable anywhere.
struct Search<'g> {
    graph: &'g Graph,
    zero: Value,
    changes: FxHashMap<Block, Change>,
    steps: Vec<(u32, Option<Block>)>,
    /// The blocks whose new parameter has no arguments yet.
    joins: Vec<Block>,
}

impl Search<'_> {
    fn at_start(&mut self, block: Block, func: &mut Function) -> Value {
        if self.changes.get(&block).is_some_and(|change| change.is_join) {
            return self.param(block, func);
        }
        self.graph.tree.parent(block).map_or(self.zero, |parent| self.at_end(parent, func))
    }

    fn at_end(&mut self, block: Block, func: &mut Function) -> Value {
        let number = self.graph.tree.span(block).start;
        match self.steps[self.steps.partition_point(|step| step.0 <= number) - 1].1 {
            Some(source) => self.changes[&source].write.unwrap_or_else(|| self.param(source, func)),
            None => self.zero,
        }
    }

    fn param(&mut self, join: Block, func: &mut Function) -> Value {
        *self.changes.entry(join).or_default().param.get_or_insert_with(|| {
            self.joins.push(join);
            func.add_param(join, func.values[self.zero])
        })
    }
}
