//! The moment at which a stream passes an event.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anywarp_device::{Mark, Queue};

use super::Outcome;

enum Stamp {
    Host(Instant),
    Device(Arc<dyn Mark>),
}

/// See the [module](self).
pub struct Moment {
    is_timed: bool,
    stamp: OnceLock<Stamp>,
}

impl Moment {
    pub(crate) fn new(is_timed: bool) -> Arc<Self> {
        Arc::new(Self { is_timed, stamp: OnceLock::new() })
    }

    pub(crate) fn stamp_now(&self) {
        self.stamp.get_or_init(|| Stamp::Host(Instant::now()));
    }

    pub(super) fn place(&self, queue: &mut dyn Queue) -> Outcome {
        match queue.mark(self.is_timed)? {
            Some(mark) => _ = self.stamp.set(Stamp::Device(mark)),
            None => queue.finish().map(|()| self.stamp_now())?,
        }
        Ok(())
    }

    pub(crate) fn mark(&self) -> Option<&Arc<dyn Mark>> {
        match self.stamp.get()? {
            Stamp::Device(mark) => Some(mark),
            Stamp::Host(_) => None,
        }
    }

    /// `None` unless both were stamped by one clock.
    pub(crate) fn seconds_since(&self, start: &Self) -> Option<f64> {
        match (start.stamp.get()?, self.stamp.get()?) {
            (&Stamp::Host(start), &Stamp::Host(end)) => {
                Some((end - start).as_secs_f64() - (start - end).as_secs_f64())
            }
            (Stamp::Device(start), Stamp::Device(end)) => end.seconds_since(&**start),
            _ => None,
        }
    }
}
