//! Device code, on its way from an image to a kernel that can be launched.
//!
//! A [`Library`] is linked PTX, and belongs to no context. A [`Module`] is a library in a context,
//! with storage for its variables. A [`Function`] is one of a module's kernels; it is lowered and
//! given to the back end when it is first needed, so what it lacks fails it alone. A
//! device that compiles PTX itself gets the whole module at once, and keeps its variables.

mod error;
mod function;
mod library;
mod linker;
mod names;
mod occupancy;
mod programs;

use std::ops::Range;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{MemoryKind, PtxModule};
use anywarp_ir::Space;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use crate::memory::{Buffer, Origin};
use crate::{Context, Runtime, backend_error, handles};
pub use error::{LoadError, Loading};
pub use function::Function;
pub(crate) use function::Prepared;
pub use library::Library;
pub use linker::Linker;
pub use names::{demangled, without_abi_tags};
pub use programs::{Programs, programs};

/// A library in a context.
pub struct Module {
    /// Its `CUmodule`.
    pub handle: u64,
    /// Its owner.
    pub context: &'static Context,
    /// Its code.
    pub library: Arc<Library>,
    /// By `VarId`; zero for one that the device's driver keeps to itself.
    pub(crate) addresses: Vec<u64>,
    /// The address of each variable that does not live in the program's memory, and its storage
    /// unless the device's driver has that.
    storage: Vec<(u64, Option<Buffer>)>,
    /// Its form in the driver of a device that compiles PTX.
    pub(crate) compiled: Option<Box<dyn PtxModule>>,
    functions: Vec<function::State>,
}

impl Module {
    /// Gives a library's variables their storage and first values.
    pub fn load(context: &'static Context, library: Arc<Library>) -> Result<Arc<Self>> {
        let kernels = library.kernels().len();
        let compiled = context.device.backend.ptx_loader().map(|it| it.load(&library.ptx()));
        let mut module = Self {
            handle: handles::fresh_with(kernels),
            context,
            library: library.clone(),
            addresses: Vec::new(),
            storage: Vec::new(),
            compiled: compiled.transpose().map_err(backend_error)?,
            functions: (0..kernels).map(|_| function::State::default()).collect(),
        };
        let variables = library.linked.variables();
        for (index, variable) in variables.iter().enumerate() {
            let address = match library.homes.get(&index) {
                Some(&home) => home,
                None => module.allocate(variable)?,
            };
            module.addresses.push(address);
        }
        for (index, variable) in variables.iter().enumerate() {
            if module.compiled.is_none() && !library.homes.contains_key(&index) {
                let mut contents = variable.init.clone();
                for relocation in &variable.relocations {
                    let target = module.addresses[relocation.target.as_u32() as usize];
                    let target = context.device.memory().device_address(target);
                    let target = target.map_err(crate::backend_error)?;
                    relocation.apply(&mut contents, target);
                }
                context.initialize(module.addresses[index], &contents, variable.size)?;
            }
        }
        Ok(context.runtime.objects.modules.insert(module.handle, module))
    }

    fn allocate(&mut self, variable: &anywarp_lower::Variable) -> Result<u64> {
        let kind = match variable.space {
            _ if variable.managed => MemoryKind::Managed,
            Space::Const => MemoryKind::Constant,
            _ => MemoryKind::Device,
        };
        let (size, align) = (variable.size.max(1), u64::from(variable.align.max(1)));
        let (address, buffer) = match self.compiled.as_ref().map(|it| it.variable(&variable.name)) {
            Some(None) => return Ok(0),
            Some(Some(address)) => (address, None),
            None => {
                let buffer = Buffer::new(self.context, kind, size.saturating_add(align - 1))?;
                (buffer.address().next_multiple_of(align), Some(buffer))
            }
        };
        self.context.record(address..address + size, kind.into(), Origin::Variable, 0);
        self.storage.push((address, buffer));
        Ok(address)
    }

    /// Ends the life of its handle and its functions'. Launches that are queued still run.
    pub fn unload(&self) -> Result {
        self.context.runtime.objects.modules.remove(self.handle)?;
        self.context.loaded.modules.lock().retain(|_, module| module.handle != self.handle);
        self.context.loaded.functions.write().retain(|_, it| it.module.handle != self.handle);
        Ok(())
    }

    /// Its kernels.
    pub fn functions(self: &Arc<Self>) -> impl Iterator<Item = Function> {
        (0..self.functions.len()).map(|index| Function { module: self.clone(), index })
    }

    fn function_at(self: Arc<Self>, index: usize) -> Option<Function> {
        (index < self.functions.len()).then_some(Function { module: self, index })
    }

    /// The kernel with this name in the PTX.
    pub fn function(self: Arc<Self>, name: &str) -> Result<Function> {
        let index = self.library.kernel_index(name, 0..0).ok_or(Error::SymbolNotFound)?;
        Ok(Function { module: self, index })
    }

    /// The addresses of the variable with this name in the PTX.
    pub fn variable(&self, name: &str) -> Result<Range<u64>> {
        self.variable_in(name, 0..0).ok_or(Error::SymbolNotFound)
    }

    fn variable_in(&self, name: &str, inputs: Range<usize>) -> Option<Range<u64>> {
        let index = self.library.variable_index(name, inputs)?;
        let start = Some(self.addresses[index]).filter(|&address| address != 0)?;
        Some(start..start + self.library.linked.variables()[index].size)
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        for (address, _) in &self.storage {
            self.context.runtime.allocations.forget(*address);
        }
    }
}

/// What a context has loaded without being told to, and its quick way from a handle to a kernel.
#[derive(Default)]
pub(crate) struct Loaded {
    /// By the library's handle.
    modules: Mutex<FxHashMap<u64, Arc<Module>>>,
    /// The libraries that the device's driver has refused, so that it is asked once.
    refused: Mutex<FxHashMap<u64, Error>>,
    /// By anything that names a kernel.
    functions: RwLock<FxHashMap<u64, Function>>,
}

impl Loaded {
    pub fn clear(&self) {
        self.functions.write().clear();
        self.modules.lock().clear();
        self.refused.lock().clear();
    }
}

impl Context {
    /// The one module that a library has in this context.
    pub fn module_of(&'static self, library: &Arc<Library>) -> Result<Arc<Module>> {
        let mut modules = self.loaded.modules.lock();
        if let Some(module) = modules.get(&library.handle) {
            return Ok(module.clone());
        }
        let mut refused = self.loaded.refused.lock();
        refused.get(&library.handle).copied().map_or(Ok(()), Err)?;
        let module = Module::load(self, library.clone()).inspect_err(|&error| {
            refused.extend((error != Error::MemoryAllocation).then_some((library.handle, error)));
        })?;
        modules.insert(library.handle, module.clone());
        Ok(module)
    }

    /// The kernel that a host stub's address, a `CUkernel` or a `CUfunction` names.
    #[inline]
    pub fn function(&'static self, name: u64) -> Result<Function> {
        if let Some(function) = self.loaded.functions.read().get(&name) {
            return Ok(function.clone());
        }
        let function = self.find_function(name)?;
        if function.module.context.handle == self.handle {
            self.loaded.functions.write().insert(name, function.clone());
        }
        Ok(function)
    }

    fn find_function(&'static self, name: u64) -> Result<Function> {
        if let Some(symbol) = programs().symbol(name) {
            let library = symbol.library(self.runtime)?;
            let index = library.kernel_index(&symbol.name, symbol.inputs.clone());
            let function = Function {
                index: index.ok_or(Error::InvalidDeviceFunction)?,
                module: self.module_of(&library)?,
            };
            function.set_stub(name);
            return Ok(function);
        }
        if let Ok((library, index)) = self.runtime.kernel(name) {
            return Ok(Function { module: self.module_of(&library)?, index });
        }
        self.runtime.function(name)
    }

    /// The device addresses of the variable that the host knows by this address.
    pub fn symbol(&'static self, shadow: u64) -> Result<Range<u64>> {
        let symbol = programs().symbol(shadow).ok_or(Error::InvalidSymbol)?;
        let module = self.module_of(&symbol.library(self.runtime)?)?;
        module.variable_in(&symbol.name, symbol.inputs.clone()).ok_or(Error::InvalidSymbol)
    }
}

impl Runtime {
    /// The kernel that a `CUfunction` names.
    pub fn function(&self, handle: u64) -> Result<Function> {
        let owner = self.objects.modules.owner(handle);
        owner.and_then(|(it, index)| it.function_at(index)).ok_or(Error::InvalidResourceHandle)
    }

    /// The library of a `CUkernel`, and the kernel's place in it.
    pub fn kernel(&self, handle: u64) -> Result<(Arc<Library>, usize)> {
        let owner = self.objects.libraries.owner(handle);
        owner.filter(|(it, index)| *index < it.kernels().len()).ok_or(Error::InvalidResourceHandle)
    }

    /// Ends the life of a library's handle, and unloads it from every context.
    pub fn unload_library(&self, handle: u64) -> Result {
        self.objects.libraries.remove(handle)?;
        let contexts = self.contexts.read().clone();
        contexts.into_iter().try_for_each(|context| {
            let module = context.loaded.modules.lock().remove(&handle);
            module.map_or(Ok(()), |module| module.unload())
        })
    }
}
