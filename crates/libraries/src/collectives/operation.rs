//! What one rank does for an operation, when its stream comes to it.

use std::ops::Range;

use anywarp_abi::*;
use anywarp_runtime::work::{Transfer, Workplace};

use super::arithmetic::Reducer;
use super::post::Member;

/// With the root or the peer, where there is one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    AllReduce,
    ReduceScatter,
    AllGather,
    Reduce(u64),
    Broadcast(u64),
    Send(u64),
    Receive(u64),
}

pub struct Operation {
    pub member: Member,
    pub pattern: Pattern,
    /// It is even, and the same on all ranks. A second round uses the next.
    pub subject: u64,
    pub input: u64,
    pub output: u64,
    /// The elements that the call counts, and the size of one.
    pub count: usize,
    pub width: usize,
    pub reduction: Option<(Reducer, u32)>,
}

impl Operation {
    /// How many bytes this rank reads, and writes.
    pub fn extents(&self) -> [usize; 2] {
        let (one, Member { rank, ranks, .. }) = (self.count * self.width, self.member);
        match self.pattern {
            Pattern::AllReduce => [one, one],
            Pattern::ReduceScatter => [one * ranks as usize, one],
            Pattern::AllGather => [one, one * ranks as usize],
            Pattern::Reduce(root) => [one, if rank == root { one } else { 0 }],
            Pattern::Broadcast(root) => [if rank == root { one } else { 0 }, one],
            Pattern::Send(_) => [one, 0],
            Pattern::Receive(_) => [0, one],
        }
    }

    pub fn run(&self, place: &mut Workplace) -> Result {
        let runtime = place.context.runtime;
        let mut copy = |to, from, bytes: usize| match bytes {
            0 => Ok(()),
            _ => place.copy(&Transfer::for_work(runtime, to, from, bytes as u64)?),
        };
        let mut input = vec![0; self.extents()[0]];
        copy(input.as_mut_ptr() as u64, self.input, input.len())?;
        let output = self.exchange(input)?;
        copy(self.output, output.as_ptr() as u64, output.len())
    }

    fn exchange(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        let Self { member, subject, count, width, .. } = *self;
        let (one, ranks) = (count * width, 0..member.ranks);
        let to_all = |subject, data: &[u8], part: &dyn Fn(u64) -> Range<usize>| {
            ranks.clone().try_for_each(|to| member.send(subject, to, data[part(to)].to_vec()))
        };
        let from_all = |subject, bytes: &dyn Fn(u64) -> usize| -> Result<Vec<_>> {
            ranks.clone().map(|from| member.receive(subject, from, bytes(from))).collect()
        };
        let reduced = |bytes| {
            let (reducer, operation) = self.reduction.ok_or(Error::InvalidValue)?;
            from_all(subject, &|_| bytes).map(|arrays| reducer(operation, &arrays))
        };
        match self.pattern {
            Pattern::AllReduce => {
                let edge = |rank: u64| count * rank as usize / member.ranks as usize * width;
                to_all(subject, &input, &|to| edge(to)..edge(to + 1))?;
                let own = reduced(edge(member.rank + 1) - edge(member.rank))?;
                to_all(subject + 1, &own, &|_| 0..own.len())?;
                Ok(from_all(subject + 1, &|from| edge(from + 1) - edge(from))?.concat())
            }
            Pattern::ReduceScatter => {
                to_all(subject, &input, &|to| to as usize * one..(to as usize + 1) * one)?;
                reduced(one)
            }
            Pattern::AllGather => {
                to_all(subject, &input, &|_| 0..one)?;
                Ok(from_all(subject, &|_| one)?.concat())
            }
            Pattern::Reduce(root) => {
                member.send(subject, root, input)?;
                if member.rank == root { reduced(one) } else { Ok(Vec::new()) }
            }
            Pattern::Broadcast(root) => {
                if member.rank == root {
                    to_all(subject, &input, &|_| 0..one)?;
                }
                member.receive(subject, root, one)
            }
            Pattern::Send(peer) => member.send(subject, peer, input).map(|()| Vec::new()),
            Pattern::Receive(peer) => member.receive(subject, peer, one),
        }
    }
}
