//! Generated kernels, held to the interpreter. `ANYWARP_SEEDS=START..END` runs others.

use std::ops::Range;

use anywarp_interp::Interpreter;
use anywarp_vulkan::Feature;

fn agrees(without: &[Feature], seeds: Range<u64>) {
    let (reference, gpu) = (Interpreter::new(), crate::open(without));
    for seed in anywarp_testgen::seeds(seeds) {
        println!("seed {seed}");
        anywarp_testgen::compare(seed, &reference, &gpu).unwrap();
    }
}

#[test]
fn with_all_that_the_driver_has() {
    agrees(&[], 0..40);
}

#[test]
fn with_no_optional_feature() {
    agrees(&Feature::NAMES.map(|(_, feature)| feature), 1000..1020);
}
