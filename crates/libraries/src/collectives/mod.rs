//! NCCL. An operation is a routine on its stream, which copies to the host and exchanges letters.
//!
//! Sending never waits for the matching receive, so a group only has to send first. Every rank
//! gets the same bits from a reduction, since each element is summed once, in the order of ranks.

pub mod api;
mod arithmetic;
mod mpi;
mod operation;
mod post;
