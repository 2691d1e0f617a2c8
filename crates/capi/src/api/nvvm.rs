//! libnvvm. It needs no device, so nothing here starts the runtime.

use anywarp_abi::*;
use anywarp_toolchain::Toolkit;
use anywarp_toolchain::nvvm::{self, IR_VERSION, LLVM_VERSION, Module};

use super::programs::{Programs, logged, texts};
use crate::call::Call;

#[derive(Default)]
struct Program {
    modules: Vec<Module>,
    log: String,
    result: Option<Vec<u8>>,
    /// Verifying is compiling, so its options and result are kept for the compilation that follows.
    verified: Option<(Vec<String>, Vec<u8>)>,
}

static PROGRAMS: Programs<Program> = Programs::new();

impl Program {
    fn compile(&mut self, flags: &[String]) -> Result<Vec<u8>> {
        self.log.clear();
        if self.modules.is_empty() {
            return Err(Error::NotReady);
        }
        if let Some((_, result)) = self.verified.take().filter(|(given, _)| given == flags) {
            return Ok(result);
        }
        Toolkit::of_running_library()
            .and_then(|toolkit| nvvm::compile(&toolkit, &self.modules, flags, &mut self.log))
            .map_err(|error| logged(error, &mut self.log))
    }

    fn result(&self) -> Result<&[u8]> {
        self.result.as_deref().ok_or(Error::InvalidResourceHandle)
    }
}

pub fn nvvmGetErrorString(_: &Call, code: u32) -> Ptr<u8> {
    Ptr::to_text(ErrorText::find(NVVM_ERRORS, code).map_or(c"NVVM_ERROR unknown", |it| it.name))
}

pub fn nvvmVersion(call: &Call, major: Ptr<i32>, minor: Ptr<i32>) -> Result {
    nvvmIRVersion(call, major, minor, Ptr::NULL, Ptr::NULL)
}

pub fn nvvmIRVersion(
    _: &Call,
    major: Ptr<i32>,
    minor: Ptr<i32>,
    debug_major: Ptr<i32>,
    debug_minor: Ptr<i32>,
) -> Result {
    for (out, number) in [major, minor, debug_major, debug_minor].into_iter().zip(IR_VERSION) {
        out.write_if_wanted(number as i32);
    }
    Ok(())
}

pub fn nvvmLLVMVersion(_: &Call, architecture: Ptr<u8>, major: Ptr<i32>) -> Result {
    require(architecture.text()?.starts_with("compute_"))?;
    major.write(LLVM_VERSION as i32)
}

pub fn nvvmCreateProgram(_: &Call, out: Ptr<u64>) -> Result {
    PROGRAMS.create(out, Program::default())
}

pub fn nvvmDestroyProgram(_: &Call, handle: Ptr<u64>) -> Result {
    PROGRAMS.destroy(handle)
}

fn add(handle: u64, ir: Ptr<u8>, size: u64, name: Ptr<u8>, is_lazy: bool) -> Result {
    PROGRAMS.with(handle, |program| {
        let name = name.text().ok().filter(|name| !name.is_empty());
        let name = name.unwrap_or("<unnamed>".to_owned());
        program.modules.push(Module { name, bytes: ir.bytes(size as usize)?.to_vec(), is_lazy });
        program.verified = None;
        Ok(())
    })
}

pub fn nvvmAddModuleToProgram(
    _: &Call,
    handle: u64,
    ir: Ptr<u8>,
    size: u64,
    name: Ptr<u8>,
) -> Result {
    add(handle, ir, size, name, false)
}

pub fn nvvmLazyAddModuleToProgram(
    _: &Call,
    handle: u64,
    ir: Ptr<u8>,
    size: u64,
    name: Ptr<u8>,
) -> Result {
    add(handle, ir, size, name, true)
}

pub fn nvvmVerifyProgram(_: &Call, handle: u64, count: i32, flags: Ptr<Ptr<u8>>) -> Result {
    PROGRAMS.with(handle, |program| {
        let flags = texts(flags, count)?;
        let result = program.compile(&flags).map_err(|error| match error {
            Error::InvalidSource => Error::InvalidKernelImage,
            error => error,
        })?;
        program.verified = Some((flags, result));
        Ok(())
    })
}

pub fn nvvmCompileProgram(_: &Call, handle: u64, count: i32, flags: Ptr<Ptr<u8>>) -> Result {
    PROGRAMS.with(handle, |program| {
        program.result = None;
        program.result = Some(program.compile(&texts(flags, count)?)?);
        Ok(())
    })
}

pub fn nvvmGetCompiledResultSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    PROGRAMS.with(handle, |program| size.write(program.result()?.len() as u64))
}

pub fn nvvmGetCompiledResult(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    PROGRAMS.with(handle, |program| out.write_all(program.result()?.iter().copied()))
}

pub fn nvvmGetProgramLogSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    PROGRAMS.with(handle, |program| size.write(program.log.len() as u64 + 1))
}

pub fn nvvmGetProgramLog(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    PROGRAMS.with(handle, |program| out.write_all(program.log.bytes().chain([0])))
}
