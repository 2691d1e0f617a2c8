//! Pointers that a C caller passed.

use std::ffi::CStr;
use std::marker::PhantomData;

use crate::{Result, require};

/// Null, or a pointer to as many `T` as the called function documents. Only C and [`Ptr::at`]
/// make one, and they vouch for that; null gives [`Error::InvalidValue`](crate::Error).
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Ptr<T>(u64, PhantomData<T>);

impl<T> Default for Ptr<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T> From<Ptr<T>> for u64 {
    fn from(pointer: Ptr<T>) -> Self {
        pointer.0
    }
}

impl<T: Copy> Ptr<T> {
    /// The null pointer.
    pub const NULL: Self = Self(0, PhantomData);

    /// Gives a type to an address.
    ///
    /// # Safety
    /// The address is zero, or valid for every access that is made through the result.
    pub unsafe fn at(address: u64) -> Self {
        Self(address, PhantomData)
    }

    /// Where it points.
    pub fn address(self) -> u64 {
        self.0
    }

    /// Whether it is null.
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// Fails if it is null.
    pub fn required(self) -> Result<Self> {
        require(!self.is_null()).map(|()| self)
    }

    /// The same pointer, to the other API's name for the type, or to a prefix of it.
    pub fn cast<U>(self) -> Ptr<U> {
        const { assert!(size_of::<U>() <= size_of::<T>()) };
        Ptr(self.0, PhantomData)
    }

    /// An element of the array that starts here. Null stays null.
    pub fn element(self, index: usize) -> Self {
        if self.is_null() { self } else { Self(self.0 + (index * size_of::<T>()) as u64, self.1) }
    }

    /// Reads the value.
    pub fn read(self) -> Result<T> {
        // SAFETY: the type's invariant.
        Ok(unsafe { (self.required()?.0 as *const T).read_unaligned() })
    }

    /// Reads an array, which may be null if it is empty.
    pub fn read_all(self, count: impl Into<u64>) -> Result<Vec<T>> {
        (0..count.into() as usize).map(|index| self.element(index).read()).collect()
    }

    /// Writes the value.
    pub fn write(self, value: T) -> Result {
        // SAFETY: the type's invariant.
        unsafe { (self.required()?.0 as *mut T).write_unaligned(value) };
        Ok(())
    }

    /// Writes an optional result.
    pub fn write_if_wanted(self, value: T) {
        let _ = self.write(value);
    }

    /// Writes an array.
    pub fn write_all(self, values: impl IntoIterator<Item = T>) -> Result {
        values.into_iter().enumerate().try_for_each(|(at, value)| self.element(at).write(value))
    }
}

impl Ptr<u8> {
    /// A pointer to a string that C only reads.
    pub fn to_text(text: &'static CStr) -> Self {
        Self(text.as_ptr() as u64, PhantomData)
    }

    /// The bytes before the terminating NUL.
    pub fn c_string(&self) -> Result<&[u8]> {
        // SAFETY: the type's invariant.
        Ok(unsafe { CStr::from_ptr(self.required()?.0 as _) }.to_bytes())
    }

    /// The NUL-terminated text, with bytes that are not UTF-8 replaced.
    pub fn text(self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.c_string()?).into_owned())
    }

    /// The first `count` bytes.
    #[inline]
    pub fn bytes(&self, count: usize) -> Result<&[u8]> {
        // SAFETY: the type's invariant.
        Ok(unsafe { std::slice::from_raw_parts(self.required()?.0 as _, count) })
    }

    /// Writes as much of `text` as fits in `capacity` bytes with a NUL, and gives its length.
    pub fn write_text(self, text: &str, capacity: u64) -> Result<usize> {
        require(capacity > 0)?;
        let length = text.len().min(capacity as usize - 1);
        self.write_all(text.bytes().take(length).chain([0])).map(|()| length)
    }
}
