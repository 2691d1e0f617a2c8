//! Measures a GPU's floating point, once for each driver.

use anywarp_device::Fault;
use anywarp_spirv::{Features, probe};
use anywarp_system::cache;

use crate::Feature;
use crate::kernel::Variant;
use crate::pipeline::{CACHE_KIND, cache_key};
use crate::queue::{GpuQueue, own_launch};

/// Sets the measured fields of `features`.
pub fn complete(queue: &mut GpuQueue, features: &mut Features) -> Result<(), Fault> {
    let store = queue.store();
    let gpu = store.gpu();
    let Ok(shader) = probe::shader(features) else { return Ok(()) };
    let input: Vec<u8> = probe::input().iter().flat_map(|word| word.to_le_bytes()).collect();
    let key = [cache_key(gpu, "probe", &shader).as_ref(), &input].concat();
    // A software driver's compiler must have run, and set up its exit handlers, before we do ours.
    let output = match cache::read(CACHE_KIND, &key).filter(|_| !gpu.support.is_software) {
        Some(output) => output,
        None => {
            let buffer = store.stage(input.len() as u64).map_err(|error| gpu.fault(error))?;
            let variant = Variant::new(gpu, "probe".into(), shader)?;
            let params = buffer.address.to_le_bytes();
            // SAFETY: the buffer is this long, and the host touches it only while the GPU is idle.
            let output = unsafe {
                (buffer.host as *mut u8).copy_from(input.as_ptr(), input.len());
                queue.run_to_end(&variant, &own_launch(1, 1, &params))?;
                std::slice::from_raw_parts(buffer.host as *const u8, input.len()).to_vec()
            };
            cache::write(CACHE_KIND, &key, &output);
            output
        }
    };
    let words: Vec<_> = output.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)).collect();
    probe::conclude(features, &words);
    if !gpu.settings.allows(Feature::ExactFloats) {
        for floats in [&mut features.single, &mut features.double] {
            (floats.fuses, floats.exact_extremes) = (false, false);
            (floats.exact_division, floats.exact_root) = (false, false);
        }
        features.exact_halves = false;
    }
    Ok(())
}
