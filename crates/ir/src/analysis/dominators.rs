//! The dominator tree, by the iterative algorithm of Cooper, Harvey and Kennedy.

use std::ops::Range;

use cranelift_entity::SecondaryMap;

use super::Cfg;
use crate::Block;

/// Which reachable blocks lie on every path from the entry to which others.
#[derive(Clone, Debug)]
pub struct DomTree {
    parent: SecondaryMap<Block, Option<Block>>,
    children: SecondaryMap<Block, Vec<Block>>,
    /// Each block's number in preorder, and the size of its subtree.
    span: SecondaryMap<Block, (u32, u32)>,
}

impl DomTree {
    /// Analyses a graph.
    pub fn new(cfg: &Cfg) -> Self {
        let order = cfg.order();
        let mut parent = SecondaryMap::<Block, Option<Block>>::new();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &order[1..] {
                let known = |pred: &Block| *pred == order[0] || parent[*pred].is_some();
                let common =
                    cfg.preds(block).iter().rev().copied().filter(known).reduce(|mut a, mut b| {
                        while a != b {
                            let later =
                                if cfg.position(a) > cfg.position(b) { &mut a } else { &mut b };
                            *later = parent[*later].unwrap_or(order[0]);
                        }
                        a
                    });
                changed |= std::mem::replace(&mut parent[block], common) != common;
            }
        }

        let mut children = SecondaryMap::<Block, Vec<Block>>::new();
        let mut span = SecondaryMap::with_default((0, 1));
        for &block in order.iter().rev() {
            if let Some(parent) = parent[block] {
                span[parent].1 += span[block].1;
                children[parent].push(block);
            }
        }
        for &block in order {
            children[block].reverse();
            let mut next = span[block].0 + 1;
            for &child in &children[block] {
                span[child].0 = next;
                next += span[child].1;
            }
        }
        Self { parent, children, span }
    }

    /// The immediate dominator; `None` for the entry.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.parent[block]
    }

    /// The blocks that `block` dominates immediately, in reverse postorder.
    pub fn children(&self, block: Block) -> &[Block] {
        &self.children[block]
    }

    /// The numbers, in a preorder of the tree, of `block` and then all that it dominates.
    pub fn span(&self, block: Block) -> Range<u32> {
        let (first, size) = self.span[block];
        first..first + size
    }

    /// Whether `a` dominates `b`. A block dominates itself.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.span(a).contains(&self.span(b).start)
    }
}
