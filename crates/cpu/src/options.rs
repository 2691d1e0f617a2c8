//! The choices that code generation depends on, beyond the kernel and its launch.

use std::time::Duration;

use crate::Target;

/// The variable that names further processors to compile every kernel for, into the cache.
const AHEAD_VARIABLE: &str = "ANYWARP_CPU_PRECOMPILE";

/// The variable that, set to `1`, has kernels tuned before their first launch.
const TUNE_VARIABLE: &str = "ANYWARP_CPU_TUNE";

/// The variable that sets how many threads run a kernel.
const THREADS_VARIABLE: &str = "ANYWARP_CPU_THREADS";

/// See the module.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The instruction set.
    pub target: &'static Target,
    /// Whether a reciprocal root may start from the processor's estimate, where that is faster. Its
    /// last bit may then differ from the interpreter's.
    pub estimates_roots: bool,
    /// How long quickly compiled code runs before tuned code replaces it; zero for no such code.
    pub hot: Duration,
    /// How many threads of a kernel with loops make a launch worth a variant without bounds checks.
    pub large_launch: u64,
    /// How many blocks are left, at least, when several run as one. It is not the number of cores,
    /// so that code does not depend on that.
    pub least_blocks: u32,
    /// How many block shapes of a kernel get code of their own.
    pub most_shapes: usize,
    /// How much of an array that a loop only writes is worth keeping in the caches.
    pub cached_bytes: u64,
    /// The size from which on an allocation is too large to index with 32 bits.
    pub huge_allocation: u64,
}

impl Options {
    pub(crate) const MOST_THREADS: usize = 1024;

    /// The usual choices.
    pub fn new(target: &'static Target) -> Self {
        Self {
            target,
            estimates_roots: target.mask_registers,
            hot: Duration::from_millis(30),
            large_launch: 1 << 14,
            least_blocks: 64,
            most_shapes: 12,
            cached_bytes: 16 << 20,
            huge_allocation: (1 << 32) - (1 << 20),
        }
    }

    /// How many sets of choices [`Options::varied`] goes through.
    pub const VARIATIONS: u64 = 8;

    /// Choices for a test, which give the interpreter's bits. Tests' launches are small, so most
    /// numbers lower the thresholds of what large ones get.
    pub fn varied(target: &'static Target, number: u64) -> Self {
        let exact = Self { estimates_roots: false, ..Self::new(target) };
        let tuned = Self { hot: Duration::ZERO, ..exact };
        let eager = Self { large_launch: 0, least_blocks: 1, cached_bytes: 0, ..tuned };
        match number % Self::VARIATIONS {
            0 => exact,
            1 => tuned,
            2 => Self { most_shapes: 0, ..tuned },
            3 => Self { huge_allocation: 0, ..eager },
            _ => eager,
        }
    }

    /// The choices for this processor, as the environment has them.
    pub(crate) fn for_host() -> Result<Self, String> {
        let usual = Self::new(Target::for_host()?);
        Self::threads()?;
        match std::env::var_os(TUNE_VARIABLE).unwrap_or_default().to_str() {
            Some("" | "0") => Ok(usual),
            Some("1") => Ok(Self { hot: Duration::ZERO, ..usual }),
            _ => Err(format!("{TUNE_VARIABLE} must be 0 or 1")),
        }
    }

    /// How many threads the user wants to run a kernel.
    pub(crate) fn threads() -> Result<Option<usize>, String> {
        let text = std::env::var_os(THREADS_VARIABLE).unwrap_or_default();
        match text.to_string_lossy().trim().parse() {
            _ if text.is_empty() => Ok(None),
            Ok(count @ 1..=Self::MOST_THREADS) => Ok(Some(count)),
            _ => Err(format!(
                "{THREADS_VARIABLE} must be a number from 1 to {}; unset it to use all cores",
                Self::MOST_THREADS
            )),
        }
    }

    /// The choices for each processor that the user wants kernels compiled ahead for.
    pub(crate) fn ahead() -> Result<Vec<Self>, String> {
        let names = std::env::var_os(AHEAD_VARIABLE).unwrap_or_default();
        let names = names.to_string_lossy();
        let targets =
            names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Target::named);
        targets
            .map(|target| {
                target.map(Self::new).map_err(|reason| format!("{AHEAD_VARIABLE}: {reason}"))
            })
            .collect()
    }
}
