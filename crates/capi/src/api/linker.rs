//! The driver's linker.

use anywarp_abi::*;
use anywarp_image::{Image, MAGIC};
use anywarp_runtime::module::{Linker, LoadError, Loading};

use super::jit_options::Options;
use super::modules::read_file;
use crate::call::Call;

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
