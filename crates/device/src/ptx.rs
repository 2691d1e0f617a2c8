//! For a device whose driver compiles PTX itself. It gets whole modules and never sees the IR.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Error, LoadedKernel};

/// The texts of one module.
pub struct Ptx<'a> {
    /// As the program gave them.
    pub texts: &'a [String],
    /// What is known of them.
    pub linked: &'a anywarp_lower::Module,
    /// The variables that must live in the program's own, registered memory: their addresses
    /// there, by their place in `linked`.
    pub homes: &'a BTreeMap<usize, u64>,
}

/// See the [module](self).
pub trait PtxLoader {
    /// Compiles a module, and gives its variables their storage and first values.
    fn load(&self, ptx: &Ptx) -> Result<Box<dyn PtxModule>, Error>;
}

/// A module in a driver.
pub trait PtxModule: Send + Sync {
    /// The address of a variable, unless the driver has kept it to itself.
    fn variable(&self, name: &str) -> Option<u64>;

    /// One of the kernels of the `ptx` that it was loaded from. Messages call it `name`.
    fn kernel(&self, ptx: &Ptx, index: usize, name: &str) -> Result<Arc<dyn LoadedKernel>, Error>;
}
