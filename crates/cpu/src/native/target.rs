//! The processors that code is generated for.

use crate::os::X86_TRIPLE as X86;

/// The variable that holds code generation to a narrower instruction set, or names one ahead of
/// time.
pub const VARIABLE: &str = "ANYWARP_CPU_TARGET";

/// An instruction set, and what code generation needs to know of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    /// Its name for users.
    pub name: &'static str,
    pub(crate) triple: &'static str,
    /// LLVM's attributes for each function.
    pub(crate) attributes: &'static str,
    /// The 32-bit lanes of a vector.
    pub lanes: u32,
    /// How many vector registers there are.
    pub(crate) registers: u32,
    /// The constraint that names one in inline assembly.
    pub(crate) vector_constraint: &'static str,
    /// Whether masks have registers of their own, and any access takes one.
    pub(crate) mask_registers: bool,
    /// Whether there are gathers and masked accesses of 32 and 64 bits.
    pub(crate) gathers: bool,
    /// Whether stores of wide vectors can go past the caches.
    pub(crate) streams: bool,
}

impl Target {
    /// Every target; of those that a processor runs, the first is the best.
    pub const ALL: &[Self] = &[
        Self {
            name: "avx512",
            triple: X86,
            attributes: r#""target-cpu"="x86-64-v4" "prefer-vector-width"="512" "min-legal-vector-width"="512""#,
            lanes: 16,
            registers: 32,
            vector_constraint: "v",
            mask_registers: true,
            gathers: true,
            streams: true,
        },
        Self {
            name: "avx2",
            triple: X86,
            attributes: r#""target-cpu"="x86-64-v3" "target-features"="+fast-gather""#,
            lanes: 8,
            registers: 16,
            vector_constraint: "x",
            mask_registers: false,
            gathers: true,
            streams: true,
        },
        Self {
            name: "sse2",
            triple: X86,
            attributes: r#""target-cpu"="x86-64""#,
            lanes: 4,
            registers: 16,
            vector_constraint: "x",
            mask_registers: false,
            gathers: false,
            streams: false,
        },
        Self {
            name: "neon",
            triple: "aarch64-unknown-linux-gnu",
            // macOS keeps that register for itself.
            attributes: r#""target-cpu"="generic" "target-features"="+neon,+reserve-x18,-outline-atomics""#,
            lanes: 4,
            registers: 32,
            vector_constraint: "w",
            mask_registers: false,
            gathers: false,
            streams: false,
        },
    ];

    /// The target with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        Self::ALL.iter().find(|target| target.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|target| target.name).collect();
            format!("`{name}` names no processor; choose one of {}", names.join(", "))
        })
    }

    /// The target that [`VARIABLE`] names, else the best one for this processor.
    ///
    /// # Errors
    /// If the variable names one that this processor cannot run.
    pub fn for_host() -> Result<&'static Self, String> {
        let best = Self::ALL
            .iter()
            .find(|target| target.runs_here())
            .ok_or("this processor is neither x86-64 nor AArch64")?;
        let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(best);
        };
        match Self::named(&name.to_string_lossy()) {
            Ok(target) if target.runs_here() => Ok(target),
            Ok(target) => Err(format!(
                "{VARIABLE}: this processor lacks {}; unset it to use {}",
                target.name, best.name
            )),
            Err(reason) => Err(format!("{VARIABLE}: {reason}")),
        }
    }

    /// Whether this processor has the instructions.
    pub fn runs_here(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(std::is_x86_feature_detected!($feature))&&* };
            }
            let avx2 = has!("avx2", "fma", "f16c", "bmi1", "bmi2", "lzcnt", "movbe");
            match self.name {
                "avx512" => avx2 && has!("avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"),
                "avx2" => avx2,
                name => name == "sse2",
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            cfg!(target_arch = "aarch64") && self.name == "neon"
        }
    }

    /// Whether a load may pass an earlier one, even one that a branch in between depends on.
    pub(crate) fn reorders_loads(&self) -> bool {
        self.triple != X86
    }

    /// Whether LLVM takes a choice between a float and a constant for an instruction, such as
    /// `fminnm`, that does not pass over a signalling NaN.
    pub(crate) fn has_lax_extremes(&self) -> bool {
        self.triple != X86
    }

    /// Whether one instruction moves the active lanes of a vector of such elements.
    pub(crate) fn masks_accesses_of(&self, bits: u32) -> bool {
        self.mask_registers || (self.gathers && bits >= 32)
    }

    /// The intrinsic that permutes this many 32-bit lanes by a vector of indices.
    pub(crate) fn variable_permute(&self, lanes: u32) -> Option<&'static str> {
        match lanes {
            8 if self.gathers => Some("llvm.x86.avx2.permd"),
            16 if self.mask_registers => Some("llvm.x86.avx512.permvar.si.512"),
            _ => None,
        }
    }
}
