//! Linking images into libraries.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::ops::Range;
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::Ptx;
use anywarp_image::{Image, Unit};
use anywarp_ir::{Kernel, MatrixOp};
use anywarp_lower::{ErrorKind, KernelInfo};
use anywarp_system::dump::Dump;
use rustc_hash::FxHashMap;

use super::{LoadError, Loading};
use crate::services::Service;
use crate::{Runtime, handles};

/// What CUDA 13.0's driver takes. Within that, PTX is refused by instruction only.
const NEWEST_PTX: (u32, u32) = (9, 0);
const NEWEST_TARGET: u32 = 90;
/// Whether the first word outside comments is a directive, as in all PTX.
fn looks_like_ptx(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text.starts_with(['.', '#']),
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

pub(super) fn check_is_ptx(units: &[Unit]) -> Loading<()> {
    let is_ptx = units.iter().all(|unit| looks_like_ptx(&unit.ptx));
    if is_ptx { Ok(()) } else { Err(anywarp_image::Error::Unrecognised.into()) }
}

/// Linked PTX.
pub struct Library {
    /// Its `CUlibrary`.
    pub handle: u64,
    pub(super) linked: anywarp_lower::Module,
    /// The variables that live in the program's memory: their addresses, by index.
    pub(super) homes: BTreeMap<usize, u64>,
    texts: Vec<String>,
    unit_names: Vec<String>,
    kernel_names: Vec<CString>,
    /// Private kernels of different inputs may share a name, and so may variables.
    kernels_by_name: FxHashMap<String, Vec<usize>>,
    variables_by_name: FxHashMap<String, Vec<usize>>,
}

fn index_by_name<'a>(names: impl Iterator<Item = &'a String>) -> FxHashMap<String, Vec<usize>> {
    let mut index = FxHashMap::<String, Vec<usize>>::default();
    names.enumerate().for_each(|(at, name)| index.entry(name.clone()).or_default().push(at));
    index
}

/// The candidate that comes from one of `inputs`, or else the first.
fn prefer(
    candidates: &[usize],
    inputs: Range<usize>,
    input: impl Fn(usize) -> usize,
) -> Option<usize> {
    candidates.iter().find(|&&it| inputs.contains(&input(it))).or(candidates.first()).copied()
}

pub(super) fn describe(error: &anywarp_lower::Error, unit_names: &[String]) -> LoadError {
    let code = match error.kind {
        ErrorKind::Invalid | ErrorKind::Link => Error::InvalidPtx,
        ErrorKind::Unsupported => Error::NotSupported,
    };
    match unit_names.get(error.input).filter(|name| !name.is_empty()) {
        Some(name) => LoadError::new(code, format_args!("{name}: {error}")),
        None => LoadError::new(code, error),
    }
}

impl Library {
    /// Links an image that the program gives to the driver API. Nothing may be left undefined.
    pub fn load(image: &Image) -> Loading<Self> {
        let library = Self::link(&image.units)?;
        let refuse = |code, message: String| Err(LoadError::new(code, message));
        for kernel in library.kernels() {
            let (major, minor) = kernel.version;
            if kernel.version > NEWEST_PTX {
                let (newest_major, newest_minor) = NEWEST_PTX;
                let message = format!(
                    "PTX .version {major}.{minor} is newer than {newest_major}.{newest_minor}"
                );
                return refuse(Error::UnsupportedPtxVersion, message);
            }
            if kernel.sm > NEWEST_TARGET {
                let message = format!("PTX .target sm_{} is too new; compile for sm_80", kernel.sm);
                return refuse(Error::InvalidPtx, message);
            }
        }
        match library.linked.undefined_functions().iter().find(|it| Service::named(it).is_none()) {
            Some(name) => refuse(Error::InvalidPtx, format!("the function {name} is not defined")),
            None => Ok(library),
        }
    }

    pub(super) fn link(units: &[Unit]) -> Loading<Self> {
        check_is_ptx(units)?;
        let unit_names: Vec<String> = units.iter().map(|unit| unit.name.to_string()).collect();
        let texts: Vec<&str> = units.iter().map(|unit| &*unit.ptx).collect();
        for (name, text) in unit_names.iter().zip(&texts) {
            Dump::new(name, text).inspect(|dump| dump.write("ptx", text));
        }
        let linked = crate::watch::link(&texts).map_err(|it| describe(&it, &unit_names))?;
        let names = || linked.kernels().iter().map(|kernel| &kernel.name);
        Ok(Self {
            handle: handles::fresh_with(linked.kernels().len()),
            homes: BTreeMap::new(),
            texts: texts.into_iter().map(str::to_owned).collect(),
            unit_names,
            kernel_names: names().map(|name| CString::new(&**name).unwrap_or_default()).collect(),
            kernels_by_name: index_by_name(names()),
            variables_by_name: index_by_name(linked.variables().iter().map(|it| &it.name)),
            linked,
        })
    }

    /// Makes its handle, and its kernels', known.
    pub fn publish(self, runtime: &Runtime) -> Arc<Self> {
        runtime.objects.libraries.insert(self.handle, self)
    }

    /// Its kernels.
    pub fn kernels(&self) -> &[KernelInfo] {
        self.linked.kernels()
    }

    pub(super) fn ptx(&self) -> Ptx<'_> {
        Ptx { texts: &self.texts, linked: &self.linked, homes: &self.homes }
    }

    /// A kernel's `CUkernel`.
    pub fn kernel_handle(&self, index: usize) -> u64 {
        handles::member(self.handle, index)
    }

    /// A kernel's name in the PTX.
    pub fn kernel_name(&self, index: usize) -> &CStr {
        &self.kernel_names[index]
    }

    /// The kernel with this name, from one of `inputs` if there is a choice.
    pub fn kernel_index(&self, name: &str, inputs: Range<usize>) -> Option<usize> {
        prefer(self.kernels_by_name.get(name)?, inputs, |index| self.kernels()[index].input)
    }

    pub(super) fn variable_index(&self, name: &str, inputs: Range<usize>) -> Option<usize> {
        prefer(self.variables_by_name.get(name)?, inputs, |it| self.linked.variables()[it].input)
    }

    pub(super) fn lower(&self, index: usize, matrix_ops: &[MatrixOp]) -> Loading<Kernel> {
        let kernel = self
            .linked
            .lower_with(self.kernels()[index].id, matrix_ops)
            .map_err(|it| describe(&it, &self.unit_names))?;
        Dump::new(kernel.name(), self.unit_names.concat())
            .inspect(|dump| dump.write("ir", kernel.to_string()));
        Ok(kernel)
    }
}
