//! The way into every exported function, and all that differs between the APIs.
//!
//! The runtime API starts the runtime and the primary context by itself, and remembers its last
//! error. The driver API needs `cuInit` and a current context. With those differences kept here,
//! one function serves both wherever their parameters agree.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use anywarp_abi::*;
use anywarp_libraries::Caller;
use anywarp_runtime::stream::Stream;
use anywarp_runtime::watch::{Event, tell};
use anywarp_runtime::work::{HostCall, is_in_callback};
use anywarp_runtime::{Context, Device, Runtime, unsupported};

pub use crate::codes::Api;
use crate::process;
use crate::thread::{THREAD, Thread, own_stream};

/// `cudaStreamLegacy`
const LEGACY_STREAM: u64 = 1;
/// `cudaStreamPerThread`
pub const PER_THREAD_STREAM: u64 = 2;

/// A call from C that is under way.
pub struct Call<'a> {
    pub api: Api,
    /// Whether it came through the twin in which stream 0 is the thread's own.
    pub is_per_thread: bool,
    pub thread: &'a Thread,
}

/// What an entry point gives: a [`Result`], which the runtime API remembers if it is a failure, or
/// an outcome that is only being reported.
pub trait Status {
    const IS_REMEMBERED: bool = true;
    fn result(self) -> Result;
}

impl Status for Result {
    fn result(self) -> Result {
        self
    }
}

/// See [`Status`].
pub struct Reported(pub Result);

impl Status for Reported {
    const IS_REMEMBERED: bool = false;
    fn result(self) -> Result {
        self.0
    }
}

#[inline(never)]
pub fn enter<S: Status>(
    api: Api,
    name: &'static str,
    is_per_thread: bool,
    body: &dyn Fn(&Call) -> S,
) -> u32 {
    THREAD.with(|thread| {
        let call = Call { api, is_per_thread, thread };
        let result = catch_unwind(AssertUnwindSafe(|| {
            tell(Event::Called(name));
            let result = body(&call).result();
            tell(Event::Returned(name, result));
            result
        }));
        let result = result.unwrap_or(Err(Error::Unknown));
        if result.is_err_and(|it| it != Error::NotReady) && api == Api::Runtime && S::IS_REMEMBERED
        {
            thread.last_error.set(result);
        }
        api.code(result)
    })
}

/// For the few functions that give something other than an error code.
pub fn enter_for_value<T: Default>(
    api: Api,
    _name: &'static str,
    is_per_thread: bool,
    body: &dyn Fn(&Call) -> T,
) -> T {
    THREAD.with(|thread| {
        let call = Call { api, is_per_thread, thread };
        catch_unwind(AssertUnwindSafe(|| body(&call))).unwrap_or_default()
    })
}

/// Fails a function that is declared and not implemented. Its name is told once.
#[inline(never)]
pub fn refuse(api: Api, name: &'static str) -> u32 {
    static TOLD: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    enter(api, name, false, &|_| {
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        if told.contains(&name) {
            return Err(Error::NotSupported);
        }
        told.push(name);
        Err(unsupported(name))
    })
}

/// The same for a function that gives no status.
pub fn refuse_value<T: Default>(api: Api, name: &'static str) -> T {
    refuse(api, name);
    T::default()
}

// SAFETY: the C caller vouches for its arguments.
unsafe impl Caller for Call<'_> {
    fn context(&self) -> Result<&'static Context> {
        Call::context(self)
    }

    fn primary(&self, ordinal: i32) -> Result<&'static Context> {
        Call::primary(self, ordinal)
    }

    fn stream(&self, handle: u64) -> Result<Arc<Stream>> {
        Call::stream(self, handle).map(Cow::into_owned)
    }
}

impl Call<'_> {
    #[inline]
    pub fn runtime(&self) -> Result<&'static Runtime> {
        match self.api {
            api if api.is_implicit() => process::start(),
            Api::Management => process::started(),
            _ => process::started().inspect(|_| process::note_use()),
        }
    }

    pub fn device(&self, ordinal: i32) -> Result<&'static Device> {
        self.runtime()?.device(ordinal)
    }

    pub fn primary(&self, ordinal: i32) -> Result<&'static Context> {
        Ok(self.device(ordinal)?.primary(self.runtime()?))
    }

    /// The current context, which may have faulted or be inactive.
    #[inline]
    pub fn current(&self) -> Result<&'static Context> {
        self.runtime()?;
        match self.thread.contexts.top() {
            Some(context) => Ok(context),
            None if self.api.is_implicit() => self.primary(0),
            None => Err(Error::DeviceUninitialized),
        }
    }

    /// The current context, ready for work.
    #[inline]
    pub fn context(&self) -> Result<&'static Context> {
        let context = self.current()?;
        if self.api.is_implicit() {
            context.hold();
            self.thread.contexts.replace_top(context);
        }
        self.usable(context)
    }

    /// The runtime, for a call that gives memory back. The driver API needs no context for that.
    pub fn runtime_for_release(&self) -> Result<&'static Runtime> {
        match self.thread.contexts.top() {
            None if self.api == Api::Driver => self.runtime(),
            _ => Ok(self.context()?.runtime),
        }
    }

    /// Checks that a context can take work from this thread.
    #[inline]
    pub fn usable(&self, context: &'static Context) -> Result<&'static Context> {
        if is_in_callback() {
            return Err(Error::NotPermitted);
        }
        context.check().map(|()| context)
    }

    /// The context with this handle; the current one for null.
    pub fn context_or_current(&self, handle: u64) -> Result<&'static Context> {
        if handle == 0 { self.context() } else { self.usable(self.runtime()?.context(handle)?) }
    }

    /// The stream with this handle, whose context may have faulted.
    #[inline]
    pub fn any_stream(&self, handle: u64) -> Result<Cow<'static, Arc<Stream>>> {
        Ok(match handle {
            0 if self.is_per_thread => Cow::Owned(own_stream(self.context()?)?),
            PER_THREAD_STREAM => Cow::Owned(own_stream(self.context()?)?),
            0 | LEGACY_STREAM => Cow::Borrowed(self.context()?.legacy_stream()),
            _ => Cow::Owned(self.runtime()?.objects.streams.get(handle)?),
        })
    }

    /// The stream with this handle, ready for work.
    #[inline]
    pub fn stream(&self, handle: u64) -> Result<Cow<'static, Arc<Stream>>> {
        let stream = self.any_stream(handle)?;
        if let Cow::Owned(stream) = &stream {
            self.usable(stream.context)?;
        }
        Ok(stream)
    }

    /// Gives a type to an untyped pointer among the call's arguments.
    #[inline]
    pub fn pointer<T: Copy>(&self, address: u64) -> Ptr<T> {
        // SAFETY: the C caller vouches for its arguments.
        unsafe { Ptr::at(address) }
    }

    /// Gives a type to a function pointer among the call's arguments.
    pub fn callback<F: Copy>(&self, address: u64) -> Result<F> {
        const { assert!(size_of::<F>() == size_of::<u64>()) };
        require(address != 0)?;
        // SAFETY: the C caller vouches for its arguments, and the header gives this one's type.
        Ok(unsafe { std::mem::transmute_copy(&address) })
    }

    pub fn host_call(&self, function: u64, data: u64) -> Result<HostCall> {
        Ok(HostCall { function: self.callback(function)?, data })
    }
}
