//! Handles: numbers that are never reused, so that a stale one is an error and not another object.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use anywarp_abi::{Error, Result};
use parking_lot::RwLock;

use crate::graph::{Condition, Executable, Graph, NodeOwners, UserObject};
use crate::memory::{Array, Mipmap, Physical, Pool, Texture};
use crate::module::{Library, Linker, Module};
use crate::stream::{Event, Stream};

/// Handles are spaced like pointers, since programs hash them and keep tags in their low bits.
pub(crate) const SPACING: u64 = 16;
/// No code lies here, so a kernel's handle differs from the address of any host function.
const FIRST: u64 = 0x0c0d_0000_0000;

/// A new handle, followed by `members` more for the parts of its object.
pub(crate) fn fresh_with(members: usize) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(FIRST);
    NEXT.fetch_add((members as u64 + 1) * SPACING, Ordering::Relaxed)
}

pub(crate) fn fresh() -> u64 {
    fresh_with(0)
}

/// The handle of a part of the object with handle `owner`.
pub(crate) fn member(owner: u64, index: usize) -> u64 {
    owner + (index as u64 + 1) * SPACING
}

/// The live objects of one kind.
pub struct Table<T>(RwLock<BTreeMap<u64, Arc<T>>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Table<T> {
    /// An empty table.
    pub const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    /// Adds an object that need not know its handle, and gives that.
    pub fn add(&self, object: T) -> u64 {
        let handle = fresh();
        self.insert(handle, object);
        handle
    }

    pub(crate) fn insert(&self, handle: u64, object: impl Into<Arc<T>>) -> Arc<T> {
        let object = object.into();
        self.0.write().insert(handle, object.clone());
        object
    }

    /// The object with this handle.
    pub fn get(&self, handle: u64) -> Result<Arc<T>> {
        self.0.read().get(&handle).cloned().ok_or(Error::InvalidResourceHandle)
    }

    /// Like [`Table::get`], for the calls that report a bad handle as a bad value.
    pub fn argument(&self, handle: u64) -> Result<Arc<T>> {
        self.get(handle).or(Err(Error::InvalidValue))
    }

    /// Ends a handle's life.
    pub fn remove(&self, handle: u64) -> Result<Arc<T>> {
        self.0.write().remove(&handle).ok_or(Error::InvalidResourceHandle)
    }

    /// The object that `handle` would be a [`member`] of, and the index, which is not checked.
    pub(crate) fn owner(&self, handle: u64) -> Option<(Arc<T>, usize)> {
        let objects = self.0.read();
        let (owner, object) = objects.range(..handle).next_back()?;
        let distance = handle - owner;
        distance
            .is_multiple_of(SPACING)
            .then(|| (object.clone(), (distance / SPACING - 1) as usize))
    }

    /// Drops the objects outside the lock, since dropping one may remove others.
    pub(crate) fn remove_where(&self, mut doomed: impl FnMut(&T) -> bool) {
        let mut objects = self.0.write();
        let removed: BTreeMap<_, _>;
        (removed, *objects) =
            std::mem::take(&mut *objects).into_iter().partition(|it| doomed(&it.1));
        drop(objects);
        drop(removed);
    }
}

/// A table for each kind of handle.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Objects {
    pub streams: Table<Stream>,
    pub events: Table<Event>,
    pub libraries: Table<Library>,
    pub modules: Table<Module>,
    pub linkers: Table<Linker>,
    pub pools: Table<Pool>,
    pub physical: Table<Physical>,
    pub arrays: Table<Array>,
    pub mipmaps: Table<Mipmap>,
    pub textures: Table<Texture>,
    pub graphs: Table<Graph>,
    pub executables: Table<Executable>,
    /// They belong to their graphs.
    pub(crate) conditions: Table<Weak<Condition>>,
    pub user_objects: Table<UserObject>,
    pub(crate) nodes: NodeOwners,
}
