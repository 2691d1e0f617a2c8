//! Asks the toolkit's library about its devices.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_uint};

use anywarp_toolchain::{Error, Result, Toolkit};

const CAPABILITY_MAJOR: c_int = 75;
const CAPABILITY_MINOR: c_int = 76;

/// What the library says of one device.
pub struct Device {
    pub name: String,
    pub capability: [c_int; 2],
}

/// One of the machine's devices, whether a program would get it or not.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Listed {
    /// What `--device` takes.
    pub name: String,
    pub model: String,
    pub summary: String,
    pub notes: Vec<String>,
    /// Why it cannot be used.
    pub problem: Option<String>,
    /// Whether it is a real GPU that can be used.
    pub is_gpu: bool,
    pub is_chosen: bool,
}

/// The loaded library. It stays loaded, since it starts threads.
pub struct Library(&'static libloading::Library);

impl Library {
    pub fn load(toolkit: &Toolkit) -> Result<Self> {
        // SAFETY: this is our own library, whose initialisers have no preconditions.
        let loaded = unsafe { libloading::Library::new(toolkit.library()?) };
        let loaded = loaded.map_err(|error| Error::Environment(error.to_string()))?;
        Ok(Self(Box::leak(Box::new(loaded))))
    }

    /// Calls the function `name` through `call`, and turns a status other than 0 into an error.
    ///
    /// # Safety
    /// `F` is the function's type.
    pub unsafe fn call<F: Copy>(&self, name: &str, call: impl FnOnce(F) -> c_int) -> Result<()> {
        // SAFETY: the caller vouches for the type.
        let function = unsafe { self.0.get::<F>(name.as_bytes()) };
        match call(*function.map_err(|error| Error::Environment(error.to_string()))?) {
            0 => Ok(()),
            status => Err(Error::Environment(format!("{name} gave error {status}"))),
        }
    }

    /// All of the machine's devices.
    pub fn listing(&self) -> Result<Vec<Listed>> {
        type Receive = extern "C" fn(*const u8, usize);
        thread_local!(static RECEIVED: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        extern "C" fn receive(start: *const u8, length: usize) {
            // SAFETY: the library passes a slice's parts.
            RECEIVED.set(unsafe { std::slice::from_raw_parts(start, length) }.to_vec());
        }
        // SAFETY: this is the type in the library, which is of this build.
        unsafe {
            self.call("__anywarpListDevices", |list: extern "C" fn(Receive) -> c_int| list(receive))
        }?;
        serde_json::from_slice(&RECEIVED.take())
            .map_err(|error| Error::Environment(error.to_string()))
    }

    /// The devices that a program would see now, through the driver API.
    pub fn devices(&self) -> Result<Vec<Device>> {
        let mut count = 0;
        // SAFETY: these are the types in cuda.h.
        unsafe {
            self.call("cuInit", |init: extern "C" fn(c_uint) -> c_int| init(0))?;
            self.call("cuDeviceGetCount", |get: extern "C" fn(&mut c_int) -> c_int| {
                get(&mut count)
            })?;
        }
        (0..count).map(|ordinal| self.device(ordinal)).collect()
    }

    fn device(&self, ordinal: c_int) -> Result<Device> {
        let mut name = [0_u8; 256];
        // SAFETY: this is the type in cuda.h, and the buffer is as long as is said.
        unsafe {
            self.call(
                "cuDeviceGetName",
                |get: extern "C" fn(*mut c_char, c_int, c_int) -> c_int| {
                    get(name.as_mut_ptr().cast(), name.len() as c_int, ordinal)
                },
            )?;
        }
        let attribute = |which| {
            let mut value = 0;
            let query = |get: extern "C" fn(&mut c_int, c_int, c_int) -> c_int| {
                get(&mut value, which, ordinal)
            };
            // SAFETY: this is the type in cuda.h.
            unsafe { self.call("cuDeviceGetAttribute", query) }.map(|()| value)
        };
        Ok(Device {
            name: text_in(&name),
            capability: [attribute(CAPABILITY_MAJOR)?, attribute(CAPABILITY_MINOR)?],
        })
    }
}

/// The NUL-terminated text that a C function left in a buffer.
pub fn text_in(buffer: &[u8]) -> String {
    CStr::from_bytes_until_nul(buffer).unwrap_or_default().to_string_lossy().into_owned()
}
