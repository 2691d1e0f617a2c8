//! The libraries' kernels: CUDA C++, compiled for the types of a call and then kept.
//!
//! Every parameter of a kernel is made of 64-bit words, so there is no layout to get wrong.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::Arc;

use anywarp_abi::*;
use anywarp_image::Image;
use anywarp_runtime::module::{Function, Library};
use anywarp_runtime::{Context, report};
use anywarp_system::cache;
use anywarp_toolchain::Toolkit;
use anywarp_toolchain::rtc::Program;
use parking_lot::Mutex;

use super::Type;

const CACHE_KIND: &str = "libraries";

/// A file of kernels, after the texts that it needs. All follow `numbers.cuh`.
pub struct Source {
    pub name: &'static str,
    pub texts: &'static [&'static str],
}

/// A source, with the types and constants that it leaves open.
pub struct Unit {
    source: &'static Source,
    definitions: String,
}

impl Source {
    /// With `T`, the type of its arithmetic.
    pub fn computing(&'static self, ty: Type) -> Unit {
        Unit { source: self, definitions: String::new() }.with_type("T", ty)
    }
}

impl Unit {
    pub fn with_type(mut self, name: &str, ty: Type) -> Self {
        let _ = writeln!(self.definitions, "using {name} = {};", ty.in_kernels());
        self
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let _ = writeln!(self.definitions, "constexpr int {name} = {value};");
        self
    }

    pub(super) fn function(&self, context: &'static Context, name: &str) -> Result<Function> {
        static LOADED: Mutex<BTreeMap<(&str, String), Arc<Library>>> = Mutex::new(BTreeMap::new());
        let key = (self.source.name, self.definitions.clone());
        let known = LOADED.lock().get(&key).cloned();
        let library = match known {
            Some(library) => library,
            None => {
                let library = self.load()?;
                LOADED.lock().entry(key).or_insert_with(|| library.publish(context.runtime)).clone()
            }
        };
        context.module_of(&library)?.function(name)
    }

    /// The cached PTX depends on nothing of this machine, so a copy serves one without clang.
    fn load(&self) -> Result<Library> {
        let Source { name, texts } = *self.source;
        let text = [include_str!("numbers.cuh"), &self.definitions, &texts.concat()].concat();
        let key = [env!("CARGO_PKG_VERSION"), &text].concat();
        let ptx = match cache::read(CACHE_KIND, &key).and_then(|it| String::from_utf8(it).ok()) {
            Some(ptx) => ptx,
            None => self.compile(text).inspect(|it| cache::write(CACHE_KIND, &key, it.as_ref()))?,
        };
        Library::load(&Image::of_ptx(name, ptx)).map_err(|error| error.report())
    }

    fn compile(&self, text: String) -> Result<String> {
        let name = self.source.name;
        let program = Program { name: name.into(), source: text.into(), ..Program::default() };
        let mut log = String::new();
        let compiled = Toolkit::of_running_library()
            .and_then(|toolkit| program.compile(&toolkit, &["--std=c++17".into()], &mut log));
        let compiled = compiled.map_err(|error| {
            report(format_args!("cannot build the library kernels of {name}: {error}\n{log}"));
            Error::JitCompilerNotFound
        })?;
        Ok(compiled.ptx)
    }
}

/// What a kernel can be given.
pub trait Argument {
    fn append(&self, words: &mut Vec<u64>);
}

macro_rules! integers_are_words {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {
            fn append(&self, words: &mut Vec<u64>) {
                words.push(*self as u64);
            }
        }
    )*};
}
integers_are_words!(bool, u32, i64, u64);

impl<A: Argument, const N: usize> Argument for [A; N] {
    fn append(&self, words: &mut Vec<u64>) {
        self.iter().for_each(|element| element.append(words));
    }
}
