//! Where a Python program is, when the call that is under way came from one.
//!
//! Reading the frames takes the interpreter's lock. So they are read as a call begins, while this
//! thread holds no lock of ours that the holder of that one could be waiting for.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::{Arc, LazyLock};

use crate::source::Location;

type Object = *mut c_void;

/// Parts of the paths of code that users call but did not write.
const LIBRARY_PATHS: [&str; 3] = ["/lib/python3", "/lib64/python3", "<frozen "];

thread_local!(static FRAMES: RefCell<Option<Arc<[Location]>>> = const { RefCell::new(None) });

/// Declares functions of Python's stable ABI, which are looked up in this process.
macro_rules! interface {
    ($($name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        struct Interface {
            $($name: unsafe extern "C" fn($($parameter),*) -> $result,)*
        }

        static PYTHON: LazyLock<Option<Interface>> = LazyLock::new(|| {
            Some(Interface { $($name: {
                let name = CStr::from_bytes_until_nul(concat!(stringify!($name), "\0").as_bytes());
                let address = anywarp_os::loader::global_symbol(name.ok()?)?;
                // SAFETY: a function of that name has the declared type.
                unsafe {
                    std::mem::transmute::<usize, unsafe extern "C" fn($($parameter),*) -> $result>(address)
                }
            },)* })
        });
    };
}

interface! {
    Py_IsInitialized() -> c_int;
    PyGILState_GetThisThreadState() -> Object;
    PyGILState_Ensure() -> c_int;
    PyGILState_Release(c_int) -> ();
    PyErr_Occurred() -> Object;
    PyErr_Clear() -> ();
    PyThreadState_GetFrame(Object) -> Object;
    PyFrame_GetBack(Object) -> Object;
    PyFrame_GetCode(Object) -> Object;
    PyFrame_GetLineNumber(Object) -> c_int;
    PyObject_GetAttrString(Object, *const c_char) -> Object;
    PyUnicode_AsUTF8(Object) -> *const c_char;
    Py_DecRef(Object) -> ();
}

/// Whether this process is a Python program.
pub fn is_host() -> bool {
    PYTHON.is_some()
}

/// Notes the calling thread's frames, until [`call_ends`].
pub fn call_begins() {
    if let Some(python) = &*PYTHON {
        let frames = python.frames();
        // A thread that is ending has no place for them.
        let _ = FRAMES.try_with(|it| it.replace(frames));
    }
}

pub fn call_ends() {
    let _ = FRAMES.try_with(RefCell::take);
}

/// The frames in the user's own sources, innermost first, if this thread is in a call from Python.
pub fn frames() -> Option<Arc<[Location]>> {
    FRAMES.try_with(|it| it.try_borrow().ok()?.clone()).ok().flatten()
}

impl Interface {
    fn frames(&self) -> Option<Arc<[Location]>> {
        let mut places = Vec::new();
        // SAFETY: the first two calls are always allowed. The rest are made with the interpreter's
        // lock, on references that are held meanwhile and given back once.
        unsafe {
            ((self.Py_IsInitialized)() != 0).then_some(())?;
            let thread = (self.PyGILState_GetThisThreadState)();
            (!thread.is_null()).then_some(())?;
            let lock = (self.PyGILState_Ensure)();
            let was_raising = !(self.PyErr_Occurred)().is_null();
            let mut frame = (self.PyThreadState_GetFrame)(thread);
            while !frame.is_null() {
                let code = (self.PyFrame_GetCode)(frame);
                let name = (self.PyObject_GetAttrString)(code, c"co_filename".as_ptr());
                let text = if name.is_null() { name.cast() } else { (self.PyUnicode_AsUTF8)(name) };
                if !text.is_null() {
                    let file = CStr::from_ptr(text).to_string_lossy().into_owned();
                    let line = (self.PyFrame_GetLineNumber)(frame).max(1) as u32;
                    places.push(Location { file, line, column: 0 });
                } else if !was_raising {
                    (self.PyErr_Clear)();
                }
                let caller = (self.PyFrame_GetBack)(frame);
                [name, code, frame].into_iter().for_each(|object| (self.Py_DecRef)(object));
                frame = caller;
            }
            (self.PyGILState_Release)(lock);
        }
        places.retain(|place| !LIBRARY_PATHS.iter().any(|part| place.file.contains(part)));
        Some(places.into())
    }
}
