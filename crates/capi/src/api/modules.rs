//! Loading and linking device code: modules, libraries and the linker.

use std::ops::Range;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_image::{Image, MAGIC};
use anywarp_runtime::module::{Library, Linker, LoadError, Module};

use crate::call::Call;

pub use self::{
    cuLibraryEnumerateKernels as cudaLibraryEnumerateKernels,
    cuLibraryGetGlobal as cudaLibraryGetGlobal, cuLibraryGetGlobal as cuLibraryGetManaged,
    cuLibraryGetGlobal as cudaLibraryGetManaged, cuLibraryGetKernel as cudaLibraryGetKernel,
    cuLibraryGetKernelCount as cudaLibraryGetKernelCount, cuLibraryLoadData as cudaLibraryLoadData,
    cuLibraryLoadFromFile as cudaLibraryLoadFromFile, cuLibraryUnload as cudaLibraryUnload,
    cuModuleLoadData as cuModuleLoadFatBinary,
};

pub(super) type Loading<T> = std::result::Result<T, LoadError>;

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

/// Each `CUjit_option`, its value, and where that is. Only those of the logs have an effect.
struct Options(Vec<(u32, u64, Ptr<u64>)>);

impl Options {
    fn read(count: u32, options: Ptr<u32>, values: Ptr<u64>) -> Result<Self> {
        let read = |(index, option)| {
            let place = values.required()?.element(index);
            Ok((option, place.read()?, place))
        };
        options.read_all(count)?.into_iter().enumerate().map(read).collect::<Result<_>>().map(Self)
    }

    /// Gives whether the program asked for this log. Its length replaces the buffer's size.
    fn log(&self, call: &Call, options: [u32; 2], text: &str) -> bool {
        let [Some(buffer), Some(size)] = options.map(|name| self.0.iter().find(|it| it.0 == name))
        else {
            return false;
        };
        let written = call.pointer(buffer.1).write_text(text, (size.1 as u32).into());
        written.and_then(|length| size.2.write(length as u64)).is_ok()
    }

    /// A failure goes to the error log, or to stderr if there is none.
    fn finish<T>(&self, call: &Call, outcome: Loading<T>) -> Result<T> {
        self.log(call, [CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES], "");
        let message = outcome.as_ref().err().map_or("", |error| &error.message);
        let is_logged =
            self.log(call, [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES], message);
        outcome.map_err(|error| if is_logged { error.code } else { error.report() })
    }

    fn load(
        &self,
        call: &Call,
        image: std::result::Result<Image, anywarp_image::Error>,
    ) -> Result<Library> {
        self.finish(call, image.map_err(LoadError::from).and_then(|image| Library::load(&image)))
    }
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

pub fn cuLinkCreate_v2(
    call: &Call,
    count: u32,
    options: Ptr<u32>,
    values: Ptr<u64>,
    out: Ptr<u64>,
) -> Result {
    let options = Options::read(count, options, values)?;
    out.required()?.write(Linker::create(call.runtime()?, options.0))
}

fn read_input(kind: u32, bytes: &[u8]) -> Loading<Vec<Image<'_>>> {
    match kind {
        CU_JIT_INPUT_OBJECT | CU_JIT_INPUT_LIBRARY => Ok(Image::embedded_in(bytes)),
        _ if kind == CU_JIT_INPUT_PTX || bytes.starts_with(&MAGIC) => {
            Ok(vec![Image::parse(bytes)?])
        }
        _ => Err(Image::parse(bytes).err().map_or_else(
            || LoadError::new(Error::InvalidKernelImage, "PTX text needs CU_JIT_INPUT_PTX"),
            LoadError::from,
        )),
    }
}

/// Units with no name of their own take `name`.
pub(super) fn add(linker: &Linker, images: Vec<Image>, name: &str) -> Loading<()> {
    images.into_iter().try_for_each(|mut image| {
        let unnamed = image.units.iter_mut().filter(|unit| unit.name.is_empty());
        unnamed.for_each(|unit| unit.name = name.to_owned().into());
        linker.add(image)
    })
}

fn add_input(call: &Call, linker: u64, kind: u32, bytes: &[u8], name: &str) -> Result {
    let linker = call.runtime()?.objects.linkers.get(linker)?;
    let outcome = read_input(kind, bytes).and_then(|images| add(&linker, images, name));
    Options(linker.options.clone()).finish(call, outcome)
}

pub fn cuLinkAddData_v2(
    call: &Call,
    linker: u64,
    kind: u32,
    data: u64,
    size: u64,
    name: Ptr<u8>,
    _count: u32,
    _options: Ptr<u32>,
    _values: Ptr<u64>,
) -> Result {
    let name = name.text().unwrap_or_default();
    add_input(call, linker, kind, call.pointer(data).bytes(size as usize)?, &name)
}

pub fn cuLinkAddFile_v2(
    call: &Call,
    linker: u64,
    kind: u32,
    path: Ptr<u8>,
    _count: u32,
    _options: Ptr<u32>,
    _values: Ptr<u64>,
) -> Result {
    add_input(call, linker, kind, &read_file(path)?, &path.text()?)
}

pub fn cuLinkComplete(call: &Call, linker: u64, image: Ptr<u64>, size: Ptr<u64>) -> Result {
    let linker = call.runtime()?.objects.linkers.get(linker)?;
    let (address, bytes) = Options(linker.options.clone()).finish(call, linker.complete())?;
    size.write_if_wanted(bytes);
    image.write(address)
}

pub fn cuLinkDestroy(call: &Call, linker: u64) -> Result {
    call.runtime()?.objects.linkers.remove(linker).map(drop)
}
