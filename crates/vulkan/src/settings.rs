//! What the user can choose.

use std::env;

const WITHOUT: &str = "ANYWARP_VULKAN_WITHOUT";
const EXACT: &str = "ANYWARP_EXACT_SUBNORMALS";

/// Something that not every GPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Arithmetic on `f64`.
    Doubles,
    /// Atomic operations on 64-bit integers.
    Int64Atomics,
    /// Atomic addition of floats.
    FloatAtomics,
    /// Operations among the lanes of a subgroup.
    Subgroups,
    /// The promise that lanes meet again as early as they can.
    Reconvergence,
    /// Shared memory that can be accessed at several widths.
    SharedLayouts,
    /// More than 16 KiB of shared memory.
    LargeShared,
    /// More than 128 threads in a workgroup.
    LargeBlocks,
    /// More than a few workgroups along an axis.
    LargeGrids,
    /// More than 128 bytes of push constants.
    LargeArguments,
    /// Hardware that multiplies small matrices.
    Matrices,
    /// A clock that shaders read.
    Clock,
    /// Fused multiply-add, and correctly rounded division and roots.
    ExactFloats,
    /// Device addresses that the host can use too.
    HostAddresses,
    /// Mapping memory at a chosen address.
    PlacedMemory,
    /// Kernels' access to the program's own pages.
    HostImport,
}

impl Feature {
    /// Each feature, by the name that `ANYWARP_VULKAN_WITHOUT` takes.
    pub const NAMES: [(&str, Self); 16] = [
        ("doubles", Self::Doubles),
        ("int64-atomics", Self::Int64Atomics),
        ("float-atomics", Self::FloatAtomics),
        ("subgroups", Self::Subgroups),
        ("reconvergence", Self::Reconvergence),
        ("shared-layouts", Self::SharedLayouts),
        ("large-shared", Self::LargeShared),
        ("large-blocks", Self::LargeBlocks),
        ("large-grids", Self::LargeGrids),
        ("large-arguments", Self::LargeArguments),
        ("matrices", Self::Matrices),
        ("clock", Self::Clock),
        ("exact-floats", Self::ExactFloats),
        ("host-addresses", Self::HostAddresses),
        ("placed-memory", Self::PlacedMemory),
        ("host-import", Self::HostImport),
    ];
}

/// How a GPU is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// What is treated as missing, so that its fallback runs.
    pub without: Vec<Feature>,
    /// Whether subnormal numbers are emulated where the GPU flushes them to zero.
    pub exact_subnormals: bool,
}

impl Settings {
    /// What `ANYWARP_VULKAN_WITHOUT` and `ANYWARP_EXACT_SUBNORMALS` say.
    ///
    /// # Errors
    /// If either has a value that means nothing.
    pub fn from_environment() -> Result<Self, String> {
        let variable = |name| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let exact_subnormals = match variable(EXACT).trim() {
            "" | "0" => false,
            "1" => true,
            other => return Err(format!("{EXACT} is {other:?}; set it to 0 or 1")),
        };
        Ok(Self { without: parse_features(&variable(WITHOUT))?, exact_subnormals })
    }

    pub(crate) fn allows(&self, feature: Feature) -> bool {
        !self.without.contains(&feature)
    }
}

fn parse_features(list: &str) -> Result<Vec<Feature>, String> {
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    let feature = |name| {
        let found = Feature::NAMES.iter().find(|entry| entry.0 == name);
        found.map(|entry| entry.1).ok_or_else(|| {
            let known = Feature::NAMES.map(|entry| entry.0).join(", ");
            format!("{WITHOUT} names {name:?}, which is none of: {known}")
        })
    };
    names.map(feature).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_features_is_read_or_refused_by_name() {
        assert_eq!(parse_features(" doubles, clock,"), Ok(vec![Feature::Doubles, Feature::Clock]));
        let error = parse_features("doubles,dubbles").unwrap_err();
        assert!(error.contains("\"dubbles\"") && error.contains("int64-atomics"), "{error}");
    }
}
