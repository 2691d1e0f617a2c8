//! The work that a stream has given to its device's queue, and that may still be running there.

use std::collections::VecDeque;
use std::sync::Arc;

use anywarp_device::{Pace, Queue};

use super::Stream;
use crate::watch::{self, Job};
use crate::work::{Work, attempt};

/// The queue is waited for when it holds this much, so that what the work keeps alive is let go.
const MAX_IN_FLIGHT: usize = 4096;

pub(super) struct Flight {
    queue: Box<dyn Queue>,
    /// Oldest first.
    works: VecDeque<Work>,
    /// The ticket of the last work that has ended.
    pub landed: u64,
}

impl Flight {
    pub fn new(queue: Box<dyn Queue>) -> Self {
        Self { queue, works: VecDeque::new(), landed: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.works.is_empty()
    }

    /// The ticket of the last work that was issued.
    pub fn issued(&self) -> u64 {
        self.landed + self.works.len() as u64
    }

    /// Whether `work` can be issued before what is in flight has ended.
    #[inline]
    pub fn admits(&self, work: &Work) -> bool {
        self.is_empty() || work.is_queued() && self.works.len() < MAX_IN_FLIGHT
    }

    /// Starts the stream's next work, and on a serial device ends it too.
    #[inline]
    pub fn issue(&mut self, stream: &Stream, work: Work) {
        let (context, job) = (stream.context, Job { stream, ticket: self.issued() + 1 });
        watch::tell(watch::Event::Started(job, &work));
        let stays = context.device.pace != Pace::Serial
            && work.is_queued()
            && !(self.is_empty() && matches!(work, Work::After(_)));
        if stays {
            attempt(context, || work.start(context, &mut *self.queue));
            self.works.push_back(work);
        } else {
            let queue = &mut *self.queue;
            attempt(context, move || work.run(context, queue));
            self.landed += 1;
            watch::tell(watch::Event::Finished(job));
        }
    }

    /// Waits for the work up to the first mark, or for all of it.
    pub fn land(&mut self, stream: &Stream) {
        let mut marks = self.works.iter().enumerate().filter_map(|(index, work)| match work {
            Work::Mark(moment) => Some((index + 1, Arc::clone(moment.mark()?))),
            _ => None,
        });
        let (count, mark) = marks.next().unzip();
        attempt(stream.context, || match &mark {
            Some(mark) => self.queue.reach(&**mark),
            None => self.queue.finish(),
        });
        for work in self.works.drain(..count.unwrap_or(self.works.len())) {
            attempt(stream.context, move || {
                work.end();
                Ok(())
            });
            self.landed += 1;
            watch::tell(watch::Event::Finished(Job { stream, ticket: self.landed }));
        }
    }

    /// Lets what is in flight run on with no thread attending.
    pub fn flush(&mut self, stream: &Stream) {
        attempt(stream.context, || self.queue.flush());
    }
}
