//! The device against whatever Vulkan driver the machine has; lavapipe will do.

mod generated;
mod kernels;
mod memory;

use anywarp_vulkan::{Feature, Settings, Vulkan};

fn open(without: &[Feature]) -> Vulkan {
    let settings = Settings { without: without.to_vec(), exact_subnormals: true };
    Vulkan::with_settings(0, settings).expect("`setup.sh` installs a Vulkan driver")
}

#[test]
fn a_missing_adapter_is_named() {
    let error = Vulkan::with_settings(99, Settings::default()).err().unwrap();
    assert!(error.contains("no adapter 99"), "{error}");
}
