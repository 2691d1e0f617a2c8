//! nvJitLink: the driver's linker, without a driver. PTX is linked again, and inlined across
//! inputs, when it is loaded; so link-time optimisation and the other options change nothing here.

use anywarp_abi::*;
use anywarp_image::Image;
use anywarp_runtime::module::{Linker, Loading};
use anywarp_toolchain::CUDA_VERSION;

use super::modules::read_file;
use super::programs::{Programs, texts};
use crate::call::Call;

const OPTIONS: &str = "arch maxrregcount time verbose lto ptx O0 O1 O2 O3 g lineinfo ftz prec-div \
    prec-sqrt fma kernels-used variables-used optimize-unused-variables Xptxas Xnvvm split-compile \
    split-compile-extended jump-table-density no-cache device-stack-protector r";

#[derive(Default)]
struct Link {
    linker: Linker,
    log: String,
    image: Option<Vec<u8>>,
}

static LINKS: Programs<Link> = Programs::new();

impl Link {
    fn logged<T>(&mut self, outcome: Loading<T>) -> Result<T> {
        outcome.map_err(|error| {
            self.log += &format!("anywarp: error: {}\n", error.message);
            error.code
        })
    }

    fn add(&mut self, kind: u32, bytes: &[u8], name: &str) -> Result {
        let is_host_file = [b"\x7fELF", b"!<ar"].iter().any(|magic| bytes.starts_with(*magic));
        let images = match kind {
            NVJITLINK_INPUT_OBJECT | NVJITLINK_INPUT_LIBRARY => Ok(Image::embedded_in(bytes)),
            NVJITLINK_INPUT_ANY if is_host_file => Ok(Image::embedded_in(bytes)),
            _ => Image::parse(bytes).map(|image| vec![image]).map_err(Into::into),
        };
        let outcome = images.and_then(|images| super::linker::add(&self.linker, images, name));
        self.logged(outcome)
    }

    fn image(&self) -> Result<&[u8]> {
        self.image.as_deref().ok_or(Error::Unknown)
    }

    fn ptx(&self) -> Result<String> {
        let image = Image::parse(self.image()?).or(Err(Error::Unknown))?;
        Ok(image.units.iter().map(|unit| &*unit.ptx).chain(["\0"]).collect())
    }
}

pub fn nvJitLinkVersion(_: &Call, major: Ptr<u32>, minor: Ptr<u32>) -> Result {
    major.write(CUDA_VERSION[0])?;
    minor.write(CUDA_VERSION[1])
}

pub fn nvJitLinkCreate(_: &Call, out: Ptr<u64>, count: u32, options: Ptr<Ptr<u8>>) -> Result {
    let options = texts(options, count as i32)?;
    let is_known = |option: &String| {
        let name = option.trim_start_matches('-').split('=').next();
        OPTIONS.split(' ').any(|known| Some(known) == name)
    };
    if !options.iter().all(is_known) {
        return Err(Error::InvalidConfiguration);
    }
    if !options.iter().any(|option| option.starts_with("-arch=")) {
        return Err(Error::MissingConfiguration);
    }
    LINKS.create(out.required()?, Link::default())
}

pub fn nvJitLinkDestroy(_: &Call, handle: Ptr<u64>) -> Result {
    LINKS.destroy(handle.required()?)
}

pub fn nvJitLinkAddData(
    call: &Call,
    handle: u64,
    kind: u32,
    data: u64,
    size: u64,
    name: Ptr<u8>,
) -> Result {
    let (data, name) = (call.pointer(data), name.text().unwrap_or_default());
    LINKS.with(handle, |link| link.add(kind, data.bytes(size as usize)?, &name))
}

pub fn nvJitLinkAddFile(_: &Call, handle: u64, kind: u32, path: Ptr<u8>) -> Result {
    LINKS.with(handle, |link| link.add(kind, &read_file(path)?, &path.text()?))
}

pub fn nvJitLinkComplete(_: &Call, handle: u64) -> Result {
    LINKS.with(handle, |link| {
        link.image = Some(link.logged(link.linker.image())?);
        Ok(())
    })
}

pub fn nvJitLinkGetLinkedCubinSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    LINKS.with(handle, |link| size.write(link.image()?.len() as u64))
}

pub fn nvJitLinkGetLinkedCubin(call: &Call, handle: u64, out: u64) -> Result {
    LINKS.with(handle, |link| call.pointer(out).write_all(link.image()?.iter().copied()))
}

pub fn nvJitLinkGetLinkedPtxSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    LINKS.with(handle, |link| size.write(link.ptx()?.len() as u64))
}

pub fn nvJitLinkGetLinkedPtx(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    LINKS.with(handle, |link| out.write_all(link.ptx()?.bytes()))
}

pub fn nvJitLinkGetErrorLogSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    LINKS.with(handle, |link| size.write(link.log.len() as u64 + 1))
}

pub fn nvJitLinkGetErrorLog(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    LINKS.with(handle, |link| out.write_all(link.log.bytes().chain([0])))
}

pub fn nvJitLinkGetInfoLogSize(_: &Call, handle: u64, size: Ptr<u64>) -> Result {
    LINKS.with(handle, |_| size.write(1))
}

pub fn nvJitLinkGetInfoLog(_: &Call, handle: u64, out: Ptr<u8>) -> Result {
    LINKS.with(handle, |_| out.write(0))
}
