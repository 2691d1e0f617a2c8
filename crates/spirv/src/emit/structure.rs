//! Turns a reducible graph into nested branches and loops, without copying code.
//!
//! Blocks come in the order of [`Structure`]. A block with one way in stands in the arm that leads
//! to it. A join follows the branch that parted its threads, so that they meet again there; if
//! threads on their way elsewhere pass it too, it is guarded by a flag that the edges into it set.
//! Likewise an edge out of a loop breaks, and its target follows the loop.

use std::collections::BTreeSet;

use anywarp_ir::analysis::Structure;
use anywarp_ir::{Block, Function, Terminator};
use rustc_hash::FxHashSet;

use crate::Refusal;

pub enum Node {
    /// A block's instructions.
    Code(Block),
    /// Passes the arguments of a block's edge with this index, and sets its target's flag.
    Edge(Block, usize),
    /// Clears a block's flag.
    Clear(Block),
    /// Follows the branch that ends a block.
    Branch(Block, [Vec<Node>; 2]),
    /// Runs the nodes if a block's flag is set.
    Guard(Block, Vec<Node>),
    Loop(Vec<Node>),
    Break,
    Continue,
    /// Does what ends a block that has no edges.
    Return(Block),
}

pub struct Tree {
    pub nodes: Vec<Node>,
    /// The blocks that have a flag.
    pub guarded: FxHashSet<Block>,
}

enum Task {
    /// A block, with its loop if it heads one.
    Block(Block),
    /// A block and what is nested in it.
    Body(Block),
    Edge(Block, usize),
    Join(Block),
}

/// Nodes in a row.
#[derive(Default)]
struct Sequence {
    nodes: Vec<Node>,
    /// The blocks that threads at its end are on their way to.
    pending: BTreeSet<Block>,
}

struct Builder<'a> {
    func: &'a Function,
    structure: &'a Structure,
    most_levels: usize,
    guarded: FxHashSet<Block>,
    /// The targets of the breaks in the innermost loop.
    breaks: BTreeSet<Block>,
}

impl Tree {
    /// `func` has canonical loops.
    pub fn new(func: &Function, most_levels: usize) -> Result<Self, Refusal> {
        let structure = &Structure::new(func);
        let mut builder = Builder {
            func,
            structure,
            most_levels,
            guarded: FxHashSet::default(),
            breaks: BTreeSet::new(),
        };
        let nodes = builder.sequence(Task::Block(func.entry()), 0)?.nodes;
        Ok(Self { nodes, guarded: builder.guarded })
    }
}

impl Builder<'_> {
    fn is_join(&self, block: Block) -> bool {
        let preds = self.structure.cfg.preds(block).iter();
        preds.filter(|&&pred| !self.structure.dom.dominates(block, pred)).count() > 1
    }

    fn leaves_loop(&self, from: Block, to: Block) -> bool {
        let loops = &self.structure.loops;
        loops.innermost(from).is_some_and(|inner| !loops.contains(inner.header, to))
    }

    /// Whether the arm for an edge plainly never reaches its end.
    fn is_dead_end(&self, from: Block, index: usize) -> bool {
        let to = self.func.blocks[from].term.edges()[index].target;
        self.leaves_loop(from, to)
            || (!self.is_join(to) && self.func.successors(to).next().is_none())
    }

    fn sequence(&mut self, first: Task, level: usize) -> Result<Sequence, Refusal> {
        if level > self.most_levels {
            return Err(Refusal(format!(
                "control flow nested more than {} deep",
                self.most_levels
            )));
        }
        let (mut this, mut tasks) = (Sequence::default(), vec![first]);
        while let Some(task) = tasks.pop() {
            match task {
                Task::Block(block) if self.structure.loops.headed_by(block).is_some() => {
                    let after = self.structure.after(block);
                    this.nodes.extend(after.iter().copied().map(Node::Clear));
                    tasks.extend(after.iter().rev().copied().map(Task::Join));
                    let outer = std::mem::take(&mut self.breaks);
                    let mut body = self.sequence(Task::Body(block), level + 1)?;
                    body.nodes.extend((!body.pending.is_empty()).then_some(Node::Break));
                    this.pending.append(&mut body.pending);
                    this.pending.extend(std::mem::replace(&mut self.breaks, outer));
                    this.nodes.push(Node::Loop(body.nodes));
                }
                Task::Block(block) | Task::Body(block) => {
                    self.body(block, level, &mut this, &mut tasks)?
                }
                Task::Edge(from, index) => {
                    let to = self.func.blocks[from].term.edges()[index].target;
                    this.nodes.push(Node::Edge(from, index));
                    if self.structure.dom.dominates(to, from) {
                        this.nodes.push(Node::Continue);
                    } else if self.leaves_loop(from, to) {
                        this.nodes.push(Node::Break);
                        self.breaks.insert(to);
                    } else if self.is_join(to) {
                        this.pending.insert(to);
                    } else {
                        tasks.push(Task::Block(to));
                    }
                }
                Task::Join(block) => {
                    this.pending.remove(&block);
                    if this.pending.is_empty() {
                        tasks.push(Task::Block(block));
                        continue;
                    }
                    self.guarded.insert(block);
                    let mut inner = self.sequence(Task::Block(block), level + 1)?;
                    this.pending.append(&mut inner.pending);
                    this.nodes.push(Node::Guard(block, inner.nodes));
                }
            }
        }
        Ok(this)
    }

    fn body(
        &mut self,
        block: Block,
        level: usize,
        this: &mut Sequence,
        tasks: &mut Vec<Task>,
    ) -> Result<(), Refusal> {
        let joins =
            self.structure.inside(block).iter().copied().filter(|&inner| self.is_join(inner));
        this.nodes.extend(joins.clone().map(Node::Clear));
        tasks.extend(joins.rev().map(Task::Join));
        this.nodes.push(Node::Code(block));
        match self.func.blocks[block].term {
            Terminator::Jump(_) => tasks.push(Task::Edge(block, 0)),
            Terminator::Branch(..) => {
                // An arm that never reaches its end needs no `else`, which keeps the nesting flat.
                let dead_end = (0..2).find(|&index| self.is_dead_end(block, index));
                let mut arms = [Vec::new(), Vec::new()];
                for (index, arm) in arms.iter_mut().enumerate() {
                    if dead_end == Some(1 - index) {
                        tasks.push(Task::Edge(block, index));
                        continue;
                    }
                    let mut sequence = self.sequence(Task::Edge(block, index), level + 1)?;
                    this.pending.append(&mut sequence.pending);
                    *arm = sequence.nodes;
                }
                this.nodes.push(Node::Branch(block, arms));
            }
            _ => this.nodes.push(Node::Return(block)),
        }
        Ok(())
    }
}
