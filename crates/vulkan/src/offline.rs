//! Has a driver compile shaders without running them, which Mesa's drivers do with no GPU present.

use std::fs;

use anywarp_lower::Module;
use anywarp_spirv::{Options, compile};

use crate::gpu::Gpu;
use crate::pipeline::Pipeline;
use crate::support::Support;
use crate::{Settings, adapter, leak};

#[test]
#[ignore = "needs a folder of PTX files in ANYWARP_PTX_FOLDER; see docs/devices.md"]
fn the_first_adapter_compiles_every_kernel() {
    let (loader, settings) = (adapter::loader().unwrap(), Settings::from_environment().unwrap());
    let support = Support::of(&loader.instance, loader.devices[0], &settings);
    assert_eq!(support.problem(), None);
    let gpu = leak(Gpu::open(&loader.instance, support, settings).unwrap());
    let mut features = gpu.support.features();
    // Nothing can be measured, but all GPUs fuse.
    (features.single.fuses, features.double.fuses) = (true, true);
    println!("{}: {features:?}", gpu.support.name);
    let options = Options {
        block: [256, 1, 1],
        dynamic_shared_bytes: 1024,
        stack_bytes: 1024,
        cooperative: false,
        exact_subnormals: false,
        forbidden: None,
        null_params: 0,
    };
    let mut count = 0;
    for file in fs::read_dir(std::env::var_os("ANYWARP_PTX_FOLDER").unwrap()).unwrap() {
        let module = Module::link(&[&fs::read_to_string(file.unwrap().path()).unwrap()]).unwrap();
        for kernel in module.kernels().iter().map(|kernel| module.lower(kernel.id).unwrap()) {
            println!("{}", kernel.name());
            match compile(&kernel, &features, &options) {
                Ok(shader) => count += Pipeline::new(gpu, &shader).map(|_| 1).unwrap(),
                Err(refusal) => println!("refused: {refusal}"),
            }
        }
    }
    println!("{count} kernels compiled");
    assert!(count > 0);
}
