//! Events: names for points in streams, with the time at which they were reached.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::Pace;
use parking_lot::Mutex;

use super::capture::Membership;
use super::{Point, Stream};
use crate::graph::Action;
use crate::watch::{self, Awaited};
use crate::work::{Moment, Work};
use crate::{Context, handles};

/// See the [module](self).
pub struct Event {
    /// Its `cudaEvent_t`.
    pub handle: u64,
    /// Its owner.
    pub context: &'static Context,
    is_timed: bool,
    record: Mutex<Record>,
}

#[derive(Clone)]
enum Record {
    Never,
    Queued(Point, Option<Arc<Moment>>),
    Captured(Membership),
}

impl Event {
    /// A new event, with its handle.
    pub fn create(context: &'static Context, flags: u32) -> Result<Arc<Self>> {
        let is_timed = flags & cudaEventDisableTiming == 0;
        require(
            flags & !(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess) == 0,
        )?;
        require(!is_timed || flags & cudaEventInterprocess == 0)?;
        let handle = handles::fresh();
        let event = Self { handle, context, is_timed, record: Mutex::new(Record::Never) };
        Ok(context.runtime.objects.events.insert(handle, event))
    }

    /// Marks the end of the stream's work. In a capture, an external record becomes a node.
    pub fn record(self: &Arc<Self>, stream: &Arc<Stream>, is_external: bool) -> Result {
        if self.context.device.ordinal != stream.context.device.ordinal {
            return Err(Error::InvalidResourceHandle);
        }
        if !stream.is_capturing()? {
            self.record_now(stream);
        } else if is_external {
            stream.capture(Action::RecordEvent(self.clone()))?;
        } else {
            let membership = stream.capture.lock().clone().ok_or(Error::IllegalState)?;
            *self.record.lock() = Record::Captured(membership);
        }
        Ok(())
    }

    pub(crate) fn record_now(&self, stream: &Arc<Stream>) {
        let mut point = stream.next_start();
        // A GPU has a clock of its own, and is only seen to pass the places that are marked.
        let is_serial = stream.context.device.pace == Pace::Serial;
        let is_marked = self.is_timed || !is_serial && !point.is_reached();
        let moment = is_marked.then(|| Moment::new(self.is_timed));
        match &moment {
            Some(moment) if is_serial && point.is_reached() => moment.stamp_now(),
            Some(moment) => point.ticket = stream.push(Work::Mark(moment.clone())),
            None => {}
        }
        let time = moment.filter(|_| self.is_timed);
        watch::tell(watch::Event::Recorded(self.handle, stream));
        *self.record.lock() = Record::Queued(point, time);
    }

    fn point(&self) -> Result<Option<Point>> {
        match self.record.lock().clone() {
            Record::Never => Ok(None),
            Record::Queued(point, _) => Ok(Some(point)),
            Record::Captured(membership) => {
                membership.capture.invalidate();
                Err(Error::CapturedEvent)
            }
        }
    }

    /// Makes the stream's later work wait. In a capture, an external wait becomes a node.
    pub fn hold_back(self: &Arc<Self>, stream: &Arc<Stream>, is_external: bool) -> Result {
        let is_capturing = stream.is_capturing()?;
        if is_capturing && is_external {
            return stream.capture(Action::WaitEvent(self.clone()));
        }
        let record = self.record.lock().clone();
        match record {
            Record::Never => {}
            Record::Captured(membership) => stream.join_capture(membership)?,
            Record::Queued(..) if is_capturing => {
                return Err(stream.invalidate_capture(Error::StreamCaptureIsolation));
            }
            Record::Queued(..) => self.hold_back_now(stream),
        }
        Ok(())
    }

    /// What a graph's wait node does.
    pub(crate) fn hold_back_now(&self, stream: &Arc<Stream>) {
        let record = self.record.lock().clone();
        if let Record::Queued(point, _) = record {
            watch::tell(watch::Event::HeldBack(self.handle, stream));
            stream.push_wait(point);
        }
    }

    /// Waits until it is reached.
    pub fn synchronize(&self) -> Result {
        self.point()?.iter().for_each(Point::wait);
        self.tell_reached();
        self.context.synchronized()
    }

    fn tell_reached(&self) {
        watch::tell(watch::Event::Synchronized(Awaited::Event(self.handle)));
    }

    /// Gives [`Error::NotReady`] until it is reached.
    pub fn query(&self) -> Result {
        if self.point()?.iter().all(Point::poll) {
            self.tell_reached();
            self.context.synchronized()
        } else {
            Err(Error::NotReady)
        }
    }

    /// `None` if it is not yet reached.
    fn time(&self) -> Result<Option<Arc<Moment>>> {
        self.point()?;
        let Record::Queued(point, Some(time)) = self.record.lock().clone() else {
            return Err(Error::InvalidResourceHandle);
        };
        // A GPU would have passed a mark behind finished work by now. Programs rely on that.
        if point.stream.has_completed(point.ticket.saturating_sub(1)) {
            point.wait();
        }
        Ok(point.poll().then(|| self.tell_reached()).map(|()| time))
    }

    /// The time since `start`, in milliseconds; negative if `start` came later.
    pub fn milliseconds_since(&self, start: &Event) -> Result<f32> {
        let (start, end) = start.time()?.zip(self.time()?).ok_or(Error::NotReady)?;
        let seconds = end.seconds_since(&start).ok_or(Error::InvalidResourceHandle)?;
        Ok((seconds * 1e3) as f32)
    }
}
