//! Hands a program's PTX to the driver, which compiles it and keeps the result in its own cache.
//!
//! The driver itself serves `printf`, `assert`, `malloc` and `free`. What else the runtime offers
//! to kernels goes through a [`log`].

mod compile;
mod log;
mod rewrite;
mod unroll;

use std::collections::BTreeSet;
use std::ffi::CString;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::{Error, LoadedKernel, Memory, Ptx, PtxLoader, PtxModule};
use anywarp_ir::Op;

use crate::Nvidia;
use crate::card::{Card, Handle};
use crate::driver::{Driver, Outcome, get};
use log::Log;
use rewrite::Edits;

type Loading<T> = std::result::Result<T, Error>;

/// The PTX that a driver takes at the least, if it is from before the PTX that we write.
fn ptx_of_old_driver(version: i32) -> Option<(u32, u32)> {
    (version < 12050).then_some((version as u32 / 1000 - 4, version as u32 % 1000 / 10))
}

/// The edits for one of the texts.
fn edits<'a>(card: &Card, ptx: &Ptx<'a>, input: usize, is_logged: bool) -> Loading<Edits<'a>> {
    let (version, target) = ptx.linked.heading(input);
    let mut edits = Edits {
        version: ptx_of_old_driver(card.driver.version).filter(|&newest| newest < version),
        target: Some(card.capability).filter(|&newest| newest < target),
        ..Edits::default()
    };
    let variables = ptx.linked.variables();
    for (&index, &home) in ptx.homes {
        let variable = &variables[index];
        let is_hidden = variable.input != input
            && variables.iter().any(|it| it.input == input && it.name == variable.name);
        if !is_hidden {
            edits.addresses.insert(&variable.name, card.device_address(home)?);
        }
    }
    if is_logged {
        // A launch from a kernel names its child as the runtime does. The text's own come last.
        let mut kernels: Vec<_> = ptx.linked.kernels().iter().collect();
        kernels.sort_by_key(|kernel| kernel.input == input);
        edits.addresses.extend(kernels.iter().map(|it| (it.name.as_str(), it.id.address())));
        edits.names.extend(log::RENAMED.map(|name| (name, format!("__anywarp_{name}"))));
    }
    Ok(edits)
}

impl PtxLoader for Nvidia {
    fn load(&self, ptx: &Ptx) -> Loading<Box<dyn PtxModule>> {
        let services: BTreeSet<&str> =
            ptx.linked.undefined_functions().iter().map(String::as_str).collect();
        let is_logged = services.iter().any(|name| log::serves(name));
        let mut texts = Vec::new();
        for (input, text) in ptx.texts.iter().enumerate() {
            texts.push(unroll::unroll(&edits(self.card, ptx, input, is_logged)?.apply(text)));
        }
        texts.extend(is_logged.then(|| log::functions(&services)));
        let mut module = Module { handle: Arc::new(compile::load(self.card, &texts)?), log: None };
        if is_logged {
            module.log = Some(Arc::new(Log::at(module.address_of(log::VARIABLE)?)));
        }
        Ok(Box::new(module))
    }
}

struct Module {
    handle: Arc<Handle>,
    log: Option<Arc<Log>>,
}

impl Module {
    fn address_of(&self, name: &str) -> Outcome<u64> {
        let (driver, module) = (self.handle.card.enter()?, self.handle.get()?);
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the module is alive, and the name is terminated.
        get(|it| unsafe { (driver.cuModuleGetGlobal_v2)(it, &mut 0, module, name.as_ptr()) })
    }

    /// The log, if the kernel may write to it.
    fn log_of(&self, ptx: &Ptx, index: usize) -> Loading<Option<Arc<Log>>> {
        let Some(log) = &self.log else { return Ok(None) };
        let Ok(kernel) = ptx.linked.lower(ptx.linked.kernels()[index].id) else {
            return Ok(Some(log.clone()));
        };
        let mut is_logged = false;
        for inst in kernel.functions.values().flat_map(|function| function.insts()) {
            let Op::CallHost(name) = &inst.op else { continue };
            if **name == *log::SYNCHRONIZE {
                let feature = "on NVIDIA's driver, cudaDeviceSynchronize in a kernel";
                return Err(Error::Unsupported(feature.into()));
            }
            is_logged |= log::serves(name);
        }
        Ok(is_logged.then(|| log.clone()))
    }
}

impl PtxModule for Module {
    fn variable(&self, name: &str) -> Option<u64> {
        self.address_of(name).ok()
    }

    fn kernel(&self, ptx: &Ptx, index: usize, name: &str) -> Loading<Arc<dyn LoadedKernel>> {
        let (driver, module) = (self.handle.card.enter()?, self.handle.get()?);
        let info = &ptx.linked.kernels()[index];
        let symbol = CString::new(info.name.as_str()).unwrap_or_default();
        Ok(Arc::new(Function {
            log: self.log_of(ptx, index)?,
            // SAFETY: the module is alive, and the name is terminated.
            raw: get(|it| unsafe { (driver.cuModuleGetFunction)(it, module, symbol.as_ptr()) })?,
            module: self.handle.clone(),
            name: name.into(),
            offsets: info.params.iter().map(|param| param.offset.into()).collect(),
        }))
    }
}

/// A kernel that the driver has compiled.
pub struct Function {
    module: Arc<Handle>,
    raw: u64,
    /// For messages.
    pub name: Arc<str>,
    /// Where each parameter starts.
    pub offsets: Vec<u64>,
    pub log: Option<Arc<Log>>,
}

impl Function {
    /// Its `CUfunction`.
    #[inline]
    pub fn handle(&self) -> Outcome<u64> {
        self.module.get().map(|_| self.raw)
    }

    fn enter(&self) -> Outcome<(&'static Driver, u64)> {
        Ok((self.module.card.enter()?, self.handle()?))
    }
}

impl LoadedKernel for Function {
    fn attribute(&self, attribute: u32) -> Option<i32> {
        if attribute == CU_FUNC_ATTRIBUTE_BINARY_VERSION {
            return None;
        }
        let (driver, function) = self.enter().ok()?;
        // SAFETY: the function is alive.
        get(|it| unsafe { (driver.cuFuncGetAttribute)(it, attribute, function) }).ok()
    }

    fn set_attribute(&self, attribute: u32, value: i32) -> Loading<()> {
        let (driver, function) = self.enter()?;
        // SAFETY: the function is alive.
        Ok(unsafe { (driver.cuFuncSetAttribute)(function, attribute, value) }.ok()?)
    }

    fn resident_blocks(&self, threads: u32, shared_bytes: u64) -> Option<u32> {
        let (driver, function) = self.enter().ok()?;
        let ask = driver.cuOccupancyMaxActiveBlocksPerMultiprocessor;
        // SAFETY: the function is alive.
        let blocks = get(|it| unsafe { ask(it, function, threads as i32, shared_bytes) });
        blocks.ok().map(|blocks: i32| blocks as u32)
    }
}
