//! Objects that programs know by handle. Calls work on copies, so no lock is held meanwhile.

use std::collections::BTreeMap;

use anywarp_abi::*;
use anywarp_runtime::Context;
use parking_lot::Mutex;

use super::{Call, Job};

/// The live objects of one kind. Handles are never reused, so a stale one is an error.
pub struct Handles<T>(Mutex<(u64, BTreeMap<u64, T>)>);

impl<T: Clone> Handles<T> {
    /// Handles of kinds with different tags differ. An empty tag gives small numbers.
    pub const fn new(tag: [u8; 2]) -> Self {
        Self(Mutex::new(((u16::from_be_bytes(tag) as u64) << 32, BTreeMap::new())))
    }

    pub fn insert(&self, object: T) -> u64 {
        let (last, objects) = &mut *self.0.lock();
        *last += 16;
        objects.insert(*last, object);
        *last
    }

    pub fn create(&self, out: Ptr<u64>, object: T) -> Result {
        out.required()?.write(self.insert(object))
    }

    pub fn get(&self, handle: u64) -> Result<T> {
        self.update(handle, |object| Ok(object.clone()))
    }

    pub fn update<R>(&self, handle: u64, change: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        change(self.0.lock().1.get_mut(&handle).ok_or(Error::InvalidResourceHandle)?)
    }

    /// Like [`Handles::update`], for a change that cannot fail.
    pub fn set(&self, handle: u64, change: impl FnOnce(&mut T)) -> Result {
        self.update(handle, |object| {
            change(object);
            Ok(())
        })
    }

    pub fn replace(&self, handle: u64, new: T) -> Result {
        self.set(handle, |object| *object = new)
    }

    pub fn remove(&self, handle: u64) -> Result<T> {
        self.0.lock().1.remove(&handle).ok_or(Error::InvalidResourceHandle)
    }

    pub fn destroy(&self, handle: u64) -> Result {
        self.remove(handle).map(drop)
    }

    /// Like [`Handles::destroy`], for descriptors, of which null may be destroyed.
    pub fn release(&self, handle: u64) -> Result {
        if handle == 0 { Ok(()) } else { self.destroy(handle) }
    }
}

/// Where a library's handle sends its work.
#[derive(Clone, Copy)]
pub struct Session {
    pub context: &'static Context,
    /// The handle of a stream.
    pub stream: u64,
    /// Whether scalars are passed in device memory.
    pub has_device_scalars: bool,
}

impl Session {
    /// On the caller's current device and the default stream.
    pub fn new(call: Call) -> Result<Self> {
        Ok(Self { context: call.context()?, stream: 0, has_device_scalars: false })
    }

    /// Starts the work of one call.
    pub fn job<'a>(&self, call: Call<'a>) -> Result<Job<'a>> {
        let stream = match self.stream {
            0 | 1 if self.context.is_active() => {
                self.context.check()?;
                self.context.legacy_stream().clone()
            }
            other => call.stream(other)?,
        };
        Ok(Job::new(call, stream, self.has_device_scalars))
    }
}
