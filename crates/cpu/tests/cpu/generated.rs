//! `ANYWARP_SEEDS=START..END` runs other kernels.

use std::ops::Range;

use anywarp_cpu::{Cpu, Options, Target};
use anywarp_interp::Interpreter;

/// Where this processor lacks the target, its code must still compile and link.
fn agrees(target: &str, seeds: Range<u64>) {
    let target = Target::named(target).unwrap();
    let count = if target.runs_here() { usize::MAX } else { 20 };
    for seed in
        anywarp_testgen::seeds(seeds.start..seeds.end.min(seeds.start.saturating_add(count as u64)))
    {
        let options = Options::varied(target, seed);
        let cpu = Cpu::with_options(options)
            .unwrap_or_else(|| Cpu::new().unwrap().compiling_ahead(options));
        anywarp_testgen::compare(seed, &Interpreter::new(), &cpu).unwrap();
    }
}

#[test]
fn avx2() {
    agrees("avx2", 0..200);
}

#[test]
fn avx512() {
    agrees("avx512", 200..400);
}

#[test]
fn sse2() {
    agrees("sse2", 400..450);
}

#[test]
fn neon() {
    agrees("neon", 450..650);
}

#[test]
fn kernels_that_once_differed() {
    let (selected_nan, loop_after_loop) = (2266, 1841);
    for seed in [selected_nan, loop_after_loop] {
        let cpu = Cpu::with_options(Options::varied(Target::for_host().unwrap(), seed)).unwrap();
        // Features that came later would change what the seed gives.
        let recipe = anywarp_testgen::Recipe::new(seed).without(&["swap"]);
        recipe.compare(&Interpreter::new(), &cpu).unwrap();
    }
}
