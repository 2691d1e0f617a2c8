//! A kernel, with a pipeline for each set of options that it has been launched with.

use std::sync::Arc;

use anywarp_device::{Fault, FaultKind, LoadedKernel};
use anywarp_ir::Kernel;
use anywarp_ir::analysis::pointer_params;
use anywarp_spirv::{Features, Options, Shader};
use anywarp_system::dump::Dump;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::gpu::Gpu;
use crate::pipeline::{Pipeline, module_bytes};
use crate::queue::Pacing;

pub const WAY_OUT: &str = "use --device cpu";

pub struct GpuKernel {
    pub gpu: &'static Gpu,
    features: &'static Features,
    kernel: Arc<Kernel>,
    /// The offsets of the parameters that it dereferences, and whether each is the whole base.
    pub pointers: Vec<(usize, bool)>,
    variants: Mutex<FxHashMap<Options, Result<Arc<Variant>, Fault>>>,
}

impl LoadedKernel for GpuKernel {}

pub struct Variant {
    /// Its kernel's name in the source.
    pub name: String,
    pub shader: Shader,
    pub pipeline: Pipeline,
    pub pacing: Arc<Pacing>,
}

impl Variant {
    pub fn new(gpu: &'static Gpu, name: String, shader: Shader) -> Result<Arc<Self>, Fault> {
        let _exit = crate::exit::delay();
        gpu.check()?;
        let pipeline = Pipeline::new(gpu, &shader).map_err(|error| {
            let detail = format!("the Vulkan driver could not compile it ({error}); {WAY_OUT}");
            Fault::new(FaultKind::Unsupported, detail)
        })?;
        Ok(Arc::new(Self { name, shader, pipeline, pacing: Arc::default() }))
    }
}

impl GpuKernel {
    pub fn new(gpu: &'static Gpu, features: &'static Features, kernel: Arc<Kernel>) -> Self {
        let pointers = pointer_params(&kernel).into_iter();
        let pointers = pointers.map(|it| (it.offset as usize, it.addends.is_empty())).collect();
        Self { gpu, features, kernel, pointers, variants: Mutex::default() }
    }

    #[inline]
    pub fn variant(&self, options: Options) -> Result<Arc<Variant>, Fault> {
        self.variants.lock().entry(options).or_insert_with(|| self.compile(&options)).clone()
    }

    #[cold]
    fn compile(&self, options: &Options) -> Result<Arc<Variant>, Fault> {
        // Constants are folded on the program's thread.
        let _floats = anywarp_device::StandardFloats::enter();
        let shader = anywarp_spirv::compile(&self.kernel, self.features, options);
        let shader = shader.map_err(|refusal| {
            let detail = format!("{refusal} is not supported on this Vulkan device; {WAY_OUT}");
            Fault::new(FaultKind::Unsupported, detail)
        })?;
        let (symbol, bytes) = (self.kernel.name(), module_bytes(&shader));
        Dump::new(symbol, &bytes).inspect(|dump| dump.write("spv", &bytes));
        let name = readable(symbol);
        shader.fallbacks.iter().for_each(|fallback| announce(&name, fallback));
        Variant::new(self.gpu, name, shader)
    }
}

fn readable(symbol: &str) -> String {
    let mangled = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok());
    mangled.flatten().map_or_else(|| symbol.into(), |name| name.to_string())
}

/// Tells the user of each kind of slower path once.
fn announce(kernel: &str, fallback: &'static str) {
    static ANNOUNCED: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut announced = ANNOUNCED.lock();
    if !announced.contains(&fallback) {
        announced.push(fallback);
        anywarp_system::report(format_args!(
            "kernel {kernel} takes a slower path on this GPU: {fallback}"
        ));
    }
}
