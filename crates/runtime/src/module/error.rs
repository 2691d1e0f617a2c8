//! Failures to load, which carry a message for a log.

use anywarp_abi::Error;

/// Why device code cannot be loaded.
#[derive(Clone, Debug)]
pub struct LoadError {
    /// What the call returns.
    pub code: Error,
    /// One line for the user.
    pub message: String,
}

impl LoadError {
    /// An error with this code.
    pub fn new(code: Error, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    /// Tells the user, and gives the code.
    pub fn report(&self) -> Error {
        crate::report(&self.message);
        self.code
    }
}

impl From<anywarp_image::Error> for LoadError {
    fn from(error: anywarp_image::Error) -> Self {
        let is_foreign = error == anywarp_image::Error::Foreign;
        Self::new(
            if is_foreign { Error::NoKernelImageForDevice } else { Error::InvalidKernelImage },
            error,
        )
    }
}

impl From<anywarp_device::Error> for LoadError {
    fn from(error: anywarp_device::Error) -> Self {
        let code = match error {
            anywarp_device::Error::OutOfMemory => Error::MemoryAllocation,
            anywarp_device::Error::Unsupported(_) => Error::NotSupported,
            anywarp_device::Error::Driver { code, .. } => Error::from_code(code),
        };
        Self::new(code, error)
    }
}

/// The outcome of loading or linking.
pub type Loading<T> = std::result::Result<T, LoadError>;
