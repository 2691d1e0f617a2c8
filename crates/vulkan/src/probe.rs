//! Measures a GPU's floating point and matrices, once for each driver.

use anywarp_device::{Fault, FaultKind};
use anywarp_ir::MatrixOp;
use anywarp_spirv::probe::{floats, matrices};
use anywarp_spirv::{Features, Shader};
use anywarp_system::cache;

use crate::Feature;
use crate::kernel::Variant;
use crate::pipeline::{CACHE_KIND, cache_key};
use crate::queue::{GpuQueue, own_launch};

/// Sets the measured fields of `features`.
pub fn complete(queue: &mut GpuQueue, features: &mut Features) -> Result<(), Fault> {
    measure_floats(queue, features)?;
    measure_matrices(queue, features)
}

/// Keeps the listed products that come out right, in the first order of elements in which any does.
fn measure_matrices(queue: &mut GpuQueue, features: &mut Features) -> Result<(), Fault> {
    let listed = std::mem::take(&mut features.matrix_ops);
    for by_rows in [true, false] {
        features.matrix_quarters_by_rows = by_rows;
        for &op in &listed {
            if multiplies(queue, features, op)? {
                features.matrix_ops.push(op);
            }
        }
        if !features.matrix_ops.is_empty() {
            break;
        }
    }
    Ok(())
}

fn measure_floats(queue: &mut GpuQueue, features: &mut Features) -> Result<(), Fault> {
    let Ok(shader) = floats::shader(features) else { return Ok(()) };
    let input: Vec<u8> = floats::input().into_iter().flat_map(u64::to_le_bytes).collect();
    let output = run(queue, shader, &input)?;
    let words: Vec<_> = output.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)).collect();
    floats::conclude(features, &words);
    if !queue.store().gpu().settings.allows(Feature::ExactFloats) {
        for floats in [&mut features.single, &mut features.double] {
            (floats.fuses, floats.exact_extremes) = (false, false);
            (floats.exact_division, floats.exact_root) = (false, false);
        }
        features.exact_halves = false;
    }
    Ok(())
}

fn multiplies(queue: &mut GpuQueue, features: &Features, op: MatrixOp) -> Result<bool, Fault> {
    let Ok(shader) = matrices::shader(op, features) else { return Ok(false) };
    let input: Vec<u8> = matrices::input(op).into_iter().flat_map(u32::to_le_bytes).collect();
    let output = match run(queue, shader, &input) {
        Err(fault) if fault.kind == FaultKind::Unsupported => return Ok(false),
        output => output?,
    };
    let words: Vec<_> = output.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
    Ok(matrices::is_right(op, &words))
}

/// What `shader` leaves in a copy of `input`.
fn run(queue: &mut GpuQueue, shader: Shader, input: &[u8]) -> Result<Vec<u8>, Fault> {
    let store = queue.store();
    let gpu = store.gpu();
    let key = [cache_key(gpu, "probe", &shader).as_ref(), input].concat();
    // A software driver's compiler must have run, and set up its exit handlers, before we do ours.
    if let Some(output) = cache::read(CACHE_KIND, &key).filter(|_| !gpu.support.is_software) {
        return Ok(output);
    }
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
    Ok(output)
}
