//! What a compiler's command line asks for. `flags` lists the flags and `parse` reads them.

mod architecture;
mod flags;
mod parse;
#[cfg(test)]
mod tests;
mod words;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use architecture::KNOWN_ARCHITECTURES;
pub use flags::help;

use crate::Toolkit;

/// Whose command line is being read, and so which language `.cu` files are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Personality {
    /// `nvcc`: unknown flags are errors, and `.cpp` files are host code.
    #[default]
    Nvcc,
    /// `hipcc`: unknown flags go to the host compiler, and `.cpp` files are HIP.
    Hipcc,
    /// NVRTC: there is only device code, and no header of the system's.
    Nvrtc,
}

/// What the command is to produce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// An executable or, with `-shared`, a shared library.
    #[default]
    Link,
    /// A static library.
    Archive,
    /// The result of a device link.
    DeviceLink,
    /// An object per source.
    Object,
    /// C++ for the host compiler per source.
    HostSource,
    /// PTX text per source.
    Ptx,
    /// A device image per source, in a file with this extension.
    Image(&'static str),
    /// Preprocessed source.
    Preprocess,
    /// Make rules only.
    Dependencies,
    /// Nothing; the sources are only checked.
    Check,
}

/// A question that is answered in place of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// `--help`.
    Help,
    /// `--version`.
    Version,
    /// `--list-gpu-code` or `--list-gpu-arch`, with the prefix of the names to list.
    Architectures(&'static str),
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// CUDA C++.
    Cuda,
    /// HIP C++.
    Hip,
    /// C++ for the host only.
    Cxx,
    /// C or assembly for the host only.
    C,
    /// PTX text or a device image.
    DeviceCode,
    /// An object or a library.
    Linkable,
}

impl Language {
    /// The language that a file's name gives away, if any.
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "cu" => Self::Cuda,
            "hip" => Self::Hip,
            "cpp" | "cc" | "cxx" | "c++" | "C" | "ii" => Self::Cxx,
            "c" | "i" | "s" | "S" => Self::C,
            "ptx" | "cubin" | "fatbin" => Self::DeviceCode,
            "o" | "obj" | "a" | "so" | "lib" | "lo" => Self::Linkable,
            _ if path.file_name()?.to_string_lossy().contains(".so.") => Self::Linkable,
            _ => return None,
        })
    }
}

/// Something to compile or link. Their order matters to the linker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A file, by name.
    File(PathBuf),
    /// `-lNAME`.
    Library(OsString),
    /// An argument for the linker itself.
    LinkerFlag(OsString),
}

/// How to write Make rules for the files that a source includes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub while_compiling: bool,
    pub skip_system_headers: bool,
    pub phony_headers: bool,
    pub file: Option<PathBuf>,
    pub target: Option<OsString>,
}

/// How device code treats floating point. All false is nvcc's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Math {
    pub fast_functions: bool,
    pub flush_denormals: bool,
    pub approximate_division: bool,
    pub approximate_root: bool,
    pub no_fusing: bool,
}

/// A parsed command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The files and libraries, in order.
    pub inputs: Vec<Input>,
    /// What to produce.
    pub goal: Goal,
    /// A question to answer instead.
    pub query: Option<Query>,
    /// `-o`.
    pub output: Option<PathBuf>,
    /// `-run`: run the program once it is built.
    pub run: bool,
    /// `-run-args`.
    pub run_arguments: Vec<OsString>,
    pub(crate) personality: Personality,
    pub(crate) language: Option<Language>,
    pub(crate) output_folder: Option<PathBuf>,
    pub(crate) rules: Rules,

    /// `-D` and `-U` arguments, in order.
    pub(crate) macros: Vec<OsString>,
    pub(crate) include_folders: Vec<PathBuf>,
    pub(crate) system_include_folders: Vec<PathBuf>,
    /// A folder to search first that differs every time, and so is no part of any cache key.
    pub(crate) temporary_include_folder: Option<PathBuf>,
    /// Paths at which clang is to find a file, each with the file that it then reads.
    pub(crate) virtual_files: Vec<(PathBuf, PathBuf)>,
    pub(crate) forced_includes: Vec<PathBuf>,
    pub(crate) standard: Option<String>,
    pub(crate) no_warnings: bool,

    pub(crate) host_compiler: Option<PathBuf>,
    pub(crate) host_flags: Vec<OsString>,
    pub(crate) forward_unknown: bool,

    /// Compute capabilities times ten, as they were asked for.
    pub(crate) architectures: Vec<u32>,
    pub(crate) relocatable: bool,
    pub(crate) device_debug: bool,
    pub(crate) optimise_debug: bool,
    pub(crate) line_info: bool,
    pub(crate) keep_accesses: bool,
    pub(crate) math: Math,
    pub(crate) per_thread_stream: bool,
    pub(crate) device_by_default: bool,
    pub(crate) extended_lambda: bool,
    pub(crate) relaxed_constexpr: bool,

    pub(crate) links_device_code: bool,
    pub(crate) shared: bool,
    pub(crate) no_runtime: bool,
    pub(crate) library_folders: Vec<PathBuf>,

    pub(crate) verbose: bool,
    pub(crate) dry_run: bool,
    pub(crate) keep: bool,
    pub(crate) keep_folder: Option<PathBuf>,
    /// Lines for the user about flags that were taken but cannot do here what they do in nvcc.
    pub(crate) remarks: Vec<&'static str>,
}

impl Options {
    /// The files among the inputs.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(|input| match input {
            Input::File(path) => Some(path.as_path()),
            _ => None,
        })
    }

    /// The language in which this command reads a file.
    pub(crate) fn language_of(&self, path: &Path) -> Option<Language> {
        let by_name = Language::of_file(path);
        if by_name == Some(Language::Linkable) {
            return by_name;
        }
        match (self.personality, self.language, by_name) {
            (Personality::Hipcc, Some(Language::Cuda), _)
            | (_, Some(Language::Cuda), Some(Language::Hip)) => Some(Language::Hip),
            (Personality::Hipcc, None, Some(Language::Cuda | Language::Cxx)) => Some(Language::Hip),
            (_, chosen, _) => chosen.or(by_name),
        }
    }

    /// The folders to search for headers that are neither the toolkit's nor the system's.
    pub(crate) fn users_folders(&self, toolkit: &Toolkit) -> impl Iterator<Item = &Path> {
        (self.include_folders.iter().chain(&self.system_include_folders).map(PathBuf::as_path))
            .filter(|folder| {
                !folder.starts_with(toolkit.root()) && *folder != Path::new("/usr/include")
            })
    }

    /// Whether the result is device code that has no host half and is linked with nothing.
    pub(crate) fn makes_standalone_module(&self) -> bool {
        let has_no_host = matches!(self.goal, Goal::Ptx | Goal::Image(_))
            || self.personality == Personality::Nvrtc;
        has_no_host && !self.relocatable
    }

    /// Whether the host compiler was given `flag`, alone or followed by more text.
    pub(crate) fn has_host_flag(&self, flag: &str) -> bool {
        self.host_flags.iter().any(|given| given.as_encoded_bytes().starts_with(flag.as_bytes()))
    }
}
