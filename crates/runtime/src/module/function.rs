//! A kernel in a context: its preparation and attributes.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use anywarp_abi::*;
use anywarp_device::LoadedKernel;
use anywarp_ir::analysis::{PointerParam, pointer_params};
use anywarp_ir::{Kernel, Op, Space};
use anywarp_lower::KernelInfo;

use super::{LoadError, Loading, Module, demangled};
use crate::attributes::*;
use crate::services::Service;
use crate::{handles, report};

/// For back ends with no register file to count. This many never limit a block.
const NOMINAL_REGISTERS: u32 = 32;
/// An attribute that the program has not set.
const UNSET: i32 = -1;

/// A kernel that is ready to launch.
pub(crate) struct Prepared {
    pub loaded: Arc<dyn LoadedKernel>,
    pub pointers: Vec<PointerParam>,
    pub shared_bytes: u32,
    local_bytes: u32,
    /// The most threads that the device has registers for.
    pub fitting_threads: u32,
}

impl Prepared {
    /// The back end may know better than the sizes in the IR.
    fn new(loaded: Arc<dyn LoadedKernel>, pointers: Vec<PointerParam>, sizes: [u32; 2]) -> Self {
        let known =
            |attribute, default| loaded.attribute(attribute).map_or(default, |it| it as u32);
        Self {
            shared_bytes: known(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, sizes[0]),
            local_bytes: known(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, sizes[1]),
            fitting_threads: known(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, MAX_THREADS_PER_BLOCK),
            loaded,
            pointers,
        }
    }
}

pub(super) struct State {
    prepared: OnceLock<Result<Prepared>>,
    max_dynamic_shared_bytes: AtomicI32,
    carveout: AtomicI32,
    /// The address of its host stub, or zero.
    stub: AtomicU64,
}

impl Default for State {
    fn default() -> Self {
        Self {
            prepared: OnceLock::new(),
            max_dynamic_shared_bytes: AtomicI32::new(UNSET),
            carveout: AtomicI32::new(UNSET),
            stub: AtomicU64::new(0),
        }
    }
}

/// See the [module](self).
#[derive(Clone)]
pub struct Function {
    /// Where it is defined.
    pub module: Arc<Module>,
    /// Its place among the library's kernels.
    pub index: usize,
}

impl Function {
    #[inline]
    fn state(&self) -> &State {
        &self.module.functions[self.index]
    }

    /// What the PTX says of it.
    #[inline]
    pub fn info(&self) -> &KernelInfo {
        &self.module.library.kernels()[self.index]
    }

    /// Its `CUfunction`.
    pub fn handle(&self) -> u64 {
        handles::member(self.module.handle, self.index)
    }

    /// What the runtime API knows it by: its host stub, if it has one.
    pub fn runtime_handle(&self) -> u64 {
        match self.state().stub.load(Ordering::Relaxed) {
            0 => self.handle(),
            stub => stub,
        }
    }

    pub(super) fn set_stub(&self, stub: u64) {
        self.state().stub.store(stub, Ordering::Relaxed);
    }

    /// Its name in the source.
    pub fn readable_name(&self) -> String {
        demangled(&self.info().name)
    }

    /// The size of its parameter space.
    #[inline]
    pub fn param_bytes(&self) -> usize {
        self.info().params.last().map_or(0, |param| (param.offset + param.size) as usize)
    }

    /// Whether [`Function::prepare`] has happened.
    pub fn is_prepared(&self) -> bool {
        self.state().prepared.get().is_some()
    }

    /// Lowers it and gives it to the back end, unless that is done.
    pub fn prepare(&self) -> Result {
        self.prepared().map(drop)
    }

    /// The user is told of a failure once.
    #[inline]
    pub(crate) fn prepared(&self) -> Result<&Prepared> {
        let prepare = || {
            self.lower_and_load().map_err(|error| {
                report(format_args!(
                    "kernel {} cannot run: {}",
                    self.readable_name(),
                    error.message
                ));
                error.code
            })
        };
        self.state().prepared.get_or_init(prepare).as_ref().map_err(|error| *error)
    }

    fn lower_and_load(&self) -> Loading<Prepared> {
        let context = self.module.context;
        if let Some(compiled) = &self.module.compiled {
            let (ptx, name) = (self.module.library.ptx(), self.readable_name());
            return Ok(Prepared::new(
                compiled.kernel(&ptx, self.index, &name)?,
                Vec::new(),
                [0; 2],
            ));
        }
        // Constants are folded on the program's thread.
        let _floats = anywarp_device::StandardFloats::enter();
        let kernel = self.module.library.lower(self.index, context.device.backend.matrix_ops())?;
        self.check_services(&kernel)?;
        let shared_ends = kernel.shared.iter().filter_map(|var| Some(var.offset + var.size?));
        let shared_bytes = shared_ends.max().unwrap_or(0);
        if shared_bytes > MAX_SHARED_BYTES {
            let message = format!(
                "it has {shared_bytes} bytes of shared memory, and a block gets {MAX_SHARED_BYTES}"
            );
            return Err(LoadError::new(Error::LaunchOutOfResources, message));
        }
        let local_bytes = kernel.body().locals.iter().map(|local| local.size).sum();
        let pointers = pointer_params(&kernel);
        let loaded = context.device.backend.load(Arc::new(kernel))?;
        Ok(Prepared::new(loaded, pointers, [shared_bytes, local_bytes]))
    }

    fn check_services(&self, kernel: &Kernel) -> Loading<()> {
        for inst in kernel.functions.values().flat_map(|function| function.insts()) {
            let Op::CallHost(name) = &inst.op else { continue };
            let service = Service::named(name).filter(|it| it.arity() == inst.args.len());
            let Some(service) = service else {
                let message = format!(
                    "it calls {}, which is not defined; a function in another file needs -rdc=true",
                    demangled(name)
                );
                return Err(LoadError::new(Error::NotSupported, message));
            };
            if service.prints() {
                self.module.context.runtime.output.expect();
            }
        }
        Ok(())
    }

    /// The most threads that a block may have.
    #[inline]
    pub fn max_threads(&self) -> u32 {
        let info = self.info();
        let bound = info.max_threads.or(info.required_threads);
        let bound = bound.map_or(u32::MAX, |it| it.into_iter().fold(1, u32::saturating_mul));
        bound.min(MAX_THREADS_PER_BLOCK)
    }

    #[inline]
    pub(crate) fn max_dynamic_shared_bytes(&self) -> Result<u32> {
        let default = DEFAULT_SHARED_BYTES.saturating_sub(self.prepared()?.shared_bytes);
        let set = self.state().max_dynamic_shared_bytes.load(Ordering::Relaxed);
        Ok(set.try_into().unwrap_or(default))
    }

    /// An attribute, by the number that both APIs give it.
    pub fn attribute(&self, attribute: u32) -> Result<i32> {
        require(attribute < CU_FUNC_ATTRIBUTE_MAX)?;
        // Asking a driver costs no lowering.
        if self.module.compiled.is_some()
            && let Some(value) = self.prepared()?.loaded.attribute(attribute)
        {
            return Ok(value);
        }
        let value = match attribute {
            CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => self.max_threads(),
            CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => self.prepared()?.shared_bytes,
            CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => {
                let variables = self.module.library.linked.variables().iter();
                variables.filter(|it| it.space == Space::Const).map(|it| it.size).sum::<u64>()
                    as u32
            }
            CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => self.prepared()?.local_bytes,
            CU_FUNC_ATTRIBUTE_NUM_REGS => NOMINAL_REGISTERS,
            CU_FUNC_ATTRIBUTE_PTX_VERSION => self.info().sm,
            CU_FUNC_ATTRIBUTE_BINARY_VERSION => COMPUTE_CAPABILITY,
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => self.max_dynamic_shared_bytes()?,
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => {
                return Ok(self.state().carveout.load(Ordering::Relaxed));
            }
            _ => 0,
        };
        Ok(value as i32)
    }

    /// Sets one of the attributes that can be set.
    pub fn set_attribute(&self, attribute: u32, value: i32) -> Result {
        let (state, device) = (self.state(), self.module.context.device);
        let (slot, allowed) = match attribute {
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => {
                let most = device.limit(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
                let room = most.saturating_sub(self.prepared()?.shared_bytes);
                (&state.max_dynamic_shared_bytes, 0..=room as i32)
            }
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => (&state.carveout, UNSET..=100),
            CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET..CU_FUNC_ATTRIBUTE_MAX => {
                return Err(crate::unsupported("a cluster of blocks (compute capability 9.0)"));
            }
            _ => return Err(Error::InvalidValue),
        };
        require(allowed.contains(&value))?;
        self.prepared()?.loaded.set_attribute(attribute, value).map_err(crate::backend_error)?;
        slot.store(value, Ordering::Relaxed);
        Ok(())
    }
}
