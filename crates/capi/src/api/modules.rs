//! Loading device code, as modules and as libraries.

use std::ops::Range;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_image::Image;
use anywarp_runtime::module::{Library, Module};

use super::jit_options::Options;
use crate::call::Call;

pub use self::{
    cuLibraryEnumerateKernels as cudaLibraryEnumerateKernels,
    cuLibraryGetGlobal as cudaLibraryGetGlobal, cuLibraryGetGlobal as cuLibraryGetManaged,
    cuLibraryGetGlobal as cudaLibraryGetManaged, cuLibraryGetKernel as cudaLibraryGetKernel,
    cuLibraryGetKernelCount as cudaLibraryGetKernelCount, cuLibraryLoadData as cudaLibraryLoadData,
    cuLibraryLoadFromFile as cudaLibraryLoadFromFile, cuLibraryUnload as cudaLibraryUnload,
    cuModuleLoadData as cuModuleLoadFatBinary,
};

/// The image that an argument points to. It must not be used once the program may have freed it.
pub(super) fn image_at(address: u64) -> std::result::Result<Image<'static>, anywarp_image::Error> {
    if address == 0 {
        return Err(anywarp_image::Error::Unrecognised);
    }
    // SAFETY: the C caller vouches for its argument.
    unsafe { Image::from_pointer(address as *const u8) }
}

pub(super) fn read_file(path: Ptr<u8>) -> Result<Vec<u8>> {
    std::fs::read(anywarp_os::files::text(path.c_string()?)).or(Err(Error::FileNotFound))
}

pub fn cuModuleLoadDataEx(
    call: &Call,
    out: Ptr<u64>,
    image: u64,
    count: u32,
    options: Ptr<u32>,
    values: Ptr<u64>,
) -> Result {
    let context = call.context()?;
    require(image != 0 && !out.is_null())?;
    let library = Options::read(count, options, values)?.load(call, image_at(image))?;
    out.write(Module::load(context, Arc::new(library))?.handle)
}

pub fn cuModuleLoadData(call: &Call, out: Ptr<u64>, image: u64) -> Result {
    cuModuleLoadDataEx(call, out, image, 0, Ptr::default(), Ptr::default())
}

pub fn cuModuleLoad(call: &Call, out: Ptr<u64>, path: Ptr<u8>) -> Result {
    let context = call.context()?;
    let library = Options(Vec::new()).load(call, Image::parse(&read_file(path)?))?;
    out.required()?.write(Module::load(context, Arc::new(library))?.handle)
}

fn module(call: &Call, handle: u64) -> Result<Arc<Module>> {
    call.runtime()?.objects.modules.get(handle)
}

pub fn cuModuleUnload(call: &Call, handle: u64) -> Result {
    module(call, handle)?.unload()
}

pub fn cuModuleGetFunction(call: &Call, out: Ptr<u64>, handle: u64, name: Ptr<u8>) -> Result {
    out.write(module(call, handle)?.function(&name.text()?)?.handle())
}

pub fn cuModuleGetFunctionCount(call: &Call, count: Ptr<u32>, handle: u64) -> Result {
    count.write(module(call, handle)?.functions().count() as u32)
}

pub fn cuModuleEnumerateFunctions(call: &Call, out: Ptr<u64>, count: u32, handle: u64) -> Result {
    out.write_all(module(call, handle)?.functions().take(count as usize).map(|it| it.handle()))
}

pub fn cuModuleGetLoadingMode(call: &Call, mode: Ptr<u32>) -> Result {
    call.runtime()?;
    mode.write(CU_MODULE_LAZY_LOADING)
}

fn write_range(range: Range<u64>, address: Ptr<u64>, bytes: Ptr<u64>) {
    address.write_if_wanted(range.start);
    bytes.write_if_wanted(range.end - range.start);
}

pub fn cuModuleGetGlobal_v2(
    call: &Call,
    address: Ptr<u64>,
    bytes: Ptr<u64>,
    handle: u64,
    name: Ptr<u8>,
) -> Result {
    module(call, handle)?.variable(&name.text()?).map(|range| write_range(range, address, bytes))
}

pub fn cuLibraryLoadData(
    call: &Call,
    out: Ptr<u64>,
    image: u64,
    options: Ptr<u32>,
    values: Ptr<u64>,
    count: u32,
    _library_options: Ptr<u32>,
    _library_values: Ptr<u64>,
    _library_count: u32,
) -> Result {
    let runtime = call.runtime()?;
    require(image != 0 && !out.is_null())?;
    let library = Options::read(count, options, values)?.load(call, image_at(image))?;
    out.write(library.publish(runtime).handle)
}

pub fn cuLibraryLoadFromFile(
    call: &Call,
    out: Ptr<u64>,
    path: Ptr<u8>,
    options: Ptr<u32>,
    values: Ptr<u64>,
    count: u32,
    _library_options: Ptr<u32>,
    _library_values: Ptr<u64>,
    _library_count: u32,
) -> Result {
    let runtime = call.runtime()?;
    let library =
        Options::read(count, options, values)?.load(call, Image::parse(&read_file(path)?))?;
    out.required()?.write(library.publish(runtime).handle)
}

fn library(call: &Call, handle: u64) -> Result<Arc<Library>> {
    call.runtime()?.objects.libraries.get(handle)
}

pub fn cuLibraryUnload(call: &Call, handle: u64) -> Result {
    call.runtime()?.unload_library(handle)
}

pub fn cuLibraryGetKernel(call: &Call, out: Ptr<u64>, handle: u64, name: Ptr<u8>) -> Result {
    let library = library(call, handle)?;
    let index = library.kernel_index(&name.text()?, 0..0).ok_or(Error::SymbolNotFound)?;
    out.write(library.kernel_handle(index))
}

pub fn cuLibraryGetKernelCount(call: &Call, count: Ptr<u32>, handle: u64) -> Result {
    count.write(library(call, handle)?.kernels().len() as u32)
}

pub fn cuLibraryEnumerateKernels(call: &Call, out: Ptr<u64>, count: u32, handle: u64) -> Result {
    let library = library(call, handle)?;
    let indices = (0..library.kernels().len()).take(count as usize);
    out.write_all(indices.map(|index| library.kernel_handle(index)))
}

pub fn cuLibraryGetModule(call: &Call, out: Ptr<u64>, handle: u64) -> Result {
    out.write(call.context()?.module_of(&library(call, handle)?)?.handle)
}

pub fn cuLibraryGetGlobal(
    call: &Call,
    address: Ptr<u64>,
    bytes: Ptr<u64>,
    handle: u64,
    name: Ptr<u8>,
) -> Result {
    let module = call.context()?.module_of(&library(call, handle)?)?;
    module.variable(&name.text()?).map(|range| write_range(range, address, bytes))
}
