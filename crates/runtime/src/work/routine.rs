//! Work that a library does on the host, in its stream's order.

use std::sync::Arc;

use anywarp_abi::Result;
use anywarp_device::Queue;

use super::{Outcome, Transfer};
use crate::Context;

type Body = dyn Fn(&mut Workplace) -> Result + Send + Sync;

/// A library's own code. A graph may run it many times. Its failure stays with the context.
#[derive(Clone)]
pub struct Routine {
    /// What a graph's drawing calls it.
    pub name: &'static str,
    body: Arc<Body>,
}

/// What a [`Routine`] works with.
pub struct Workplace<'a> {
    /// The context of its stream.
    pub context: &'static Context,
    queue: &'a mut dyn Queue,
    outcome: Outcome,
}

impl Routine {
    /// Names a body.
    pub fn new(
        name: &'static str,
        body: impl Fn(&mut Workplace) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { name, body: Arc::new(body) }
    }

    pub(super) fn run(&self, context: &'static Context, queue: &mut dyn Queue) -> Outcome {
        let mut place = Workplace { context, queue, outcome: Ok(()) };
        let result = (self.body)(&mut place);
        place.outcome?;
        if let Err(error) = result {
            context.fail(error, error.is_sticky());
        }
        Ok(())
    }
}

impl Workplace<'_> {
    /// Makes a copy, to its end.
    pub fn copy(&mut self, transfer: &Transfer) -> Result {
        let outcome = transfer.start(self.context, self.queue).and(self.queue.finish());
        outcome.map_err(|fault| {
            self.outcome = Err(fault);
            anywarp_abi::Error::LaunchFailure
        })
    }
}
