//! NVRTC. It needs no device, so nothing here starts the runtime.

use std::ffi::CString;

use anywarp_abi::*;
use anywarp_toolchain::options::KNOWN_ARCHITECTURES;
use anywarp_toolchain::rtc::{Compiled, Program};
use anywarp_toolchain::{CUDA_VERSION, Toolkit};

use super::programs::{Programs, logged, strings, texts};
use crate::call::Call;

/// A program, and what its last compilation left.
#[derive(Default)]
struct Entry {
    program: Program,
    log: String,
    compiled: Option<Compiled>,
    /// Callers keep pointers to these until the program is destroyed.
    lowered_names: Vec<CString>,
}

static ENTRIES: Programs<Entry> = Programs::new();

fn with_compiled(handle: u64, work: impl FnOnce(&Compiled) -> Result) -> Result {
    ENTRIES.with(handle, |entry| work(entry.compiled.as_ref().ok_or(Error::InvalidResourceHandle)?))
}

pub fn nvrtcGetErrorString(_: &Call, code: u32) -> Ptr<u8> {
    Ptr::to_text(ErrorText::find(NVRTC_ERRORS, code).map_or(c"NVRTC_ERROR unknown", |it| it.name))
}

pub fn nvrtcVersion(_: &Call, major: Ptr<i32>, minor: Ptr<i32>) -> Result {
    major.write(CUDA_VERSION[0] as i32)?;
    minor.write(CUDA_VERSION[1] as i32)
}

pub fn nvrtcGetNumSupportedArchs(_: &Call, count: Ptr<i32>) -> Result {
    count.write(KNOWN_ARCHITECTURES.len() as i32)
}

pub fn nvrtcGetSupportedArchs(_: &Call, out: Ptr<i32>) -> Result {
    out.write_all(KNOWN_ARCHITECTURES.map(|number| number as i32))
}

pub fn nvrtcCreateProgram(
    _: &Call,
    out: Ptr<u64>,
    source: Ptr<u8>,
    name: Ptr<u8>,
    header_count: i32,
    contents: Ptr<Ptr<u8>>,
    names: Ptr<Ptr<u8>>,
) -> Result {
    let headers = strings(names, header_count)?.into_iter().zip(strings(contents, header_count)?);
    let headers = headers.map(|(name, text)| Ok((name.text()?, text.c_string()?.to_vec())));
    let program = Program {
        name: name
            .text()
            .ok()
            .filter(|name| !name.is_empty())
            .unwrap_or("default_program".to_owned()),
        source: source.c_string()?.to_vec(),
        headers: headers.collect::<Result<_>>()?,
        name_expressions: Vec::new(),
    };
    ENTRIES.create(out, Entry { program, ..Entry::default() })
}

pub fn nvrtcDestroyProgram(_: &Call, handle: Ptr<u64>) -> Result {
    ENTRIES.destroy(handle)
}

pub fn nvrtcAddNameExpression(_: &Call, handle: u64, expression: Ptr<u8>) -> Result {
    ENTRIES.with(handle, |entry| {
        if entry.compiled.is_some() {
            return Err(Error::IllegalState);
        }
        entry.program.name_expressions.push(expression.text()?);
        Ok(())
    })
}

pub fn nvrtcCompileProgram(_: &Call, handle: u64, count: i32, flags: Ptr<Ptr<u8>>) -> Result {
    ENTRIES.with(handle, |entry| {
        let flags = texts(flags, count)?;
        (entry.log, entry.compiled) = (String::new(), None);
        let outcome = Toolkit::of_running_library()
            .and_then(|toolkit| entry.program.compile(&toolkit, &flags, &mut entry.log));
        entry.compiled = Some(outcome.map_err(|error| logged(error, &mut entry.log))?);
        Ok(())
    })
}

pub fn nvrtcGetLoweredName(
    _: &Call,
    handle: u64,
    expression: Ptr<u8>,
    out: Ptr<Ptr<u8>>,
) -> Result {
    ENTRIES.with(handle, |entry| {
        let names = &entry.compiled.as_ref().ok_or(Error::NotReady)?.lowered_names;
        let name = names.get(&expression.text()?).ok_or(Error::SymbolNotFound)?;
        let name = CString::new(name.as_str()).map_err(|_| Error::Unknown)?;
        // SAFETY: the string is kept below, and its bytes do not move.
        out.write(unsafe { Ptr::at(name.as_ptr() as u64) })?;
        entry.lowered_names.push(name);
        Ok(())
    })
}

pub fn nvrtcGetProgramLogSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    ENTRIES.with(handle, |entry| size.write(entry.log.len() as u64 + 1))
}

pub fn nvrtcGetProgramLog(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    ENTRIES.with(handle, |entry| out.write_all(entry.log.bytes().chain([0])))
}

pub fn nvrtcGetPTXSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    with_compiled(handle, |compiled| size.write(compiled.ptx.len() as u64 + 1))
}

pub fn nvrtcGetPTX(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    with_compiled(handle, |compiled| out.write_all(compiled.ptx.bytes().chain([0])))
}

pub fn nvrtcGetCUBINSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    with_compiled(handle, |compiled| size.write(compiled.image.len() as u64))
}

pub fn nvrtcGetCUBIN(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    with_compiled(handle, |compiled| out.write_all(compiled.image.iter().copied()))
}

pub use {nvrtcGetCUBIN as nvrtcGetLTOIR, nvrtcGetCUBINSize as nvrtcGetLTOIRSize};
