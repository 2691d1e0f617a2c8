//! What the runs of all compilers have in common: which one is the host's, and their shared flags.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anywarp_system::clang;
use anywarp_system::files::find_program;

use crate::options::{Language, Math, Personality};
use crate::process::joined;
use crate::{CUDA_VERSION, Error, Options, Result, Toolkit};

/// Makes clang take CUDA with no NVIDIA file, and fuse as nvcc does.
pub(crate) const CUDA: &str = "-x cuda -nocudainc -nocudalib --cuda-path=/nonexistent \
    --no-offload-new-driver --cuda-feature=+ptx85 -ffp-contract=fast-honor-pragmas";

/// Back ends vectorise across threads and unroll for their own machine. Remainder loops and
/// strength-reduced addresses would only hide a loop's shape from them.
pub(crate) const PLAIN_LOOPS: &str = "-mllvm -unroll-runtime=false -mllvm -unroll-allow-partial=false \
    -mllvm -disable-lsr";

/// The variables that change where compilers look for headers and libraries.
pub(crate) const SEARCH_VARIABLES: [&str; 4] =
    ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"];

const USUAL_NAMES: [&str; 3] = ["g++", "c++", "clang++"];

/// The compiler that `-ccbin` names, or else the system's, or else our clang.
pub(crate) fn host_compiler(options: &Options) -> Result<Command> {
    let chosen =
        options.host_compiler.clone().or_else(|| env::var_os("NVCC_CCBIN").map(PathBuf::from));
    if let Some(chosen) = chosen {
        let in_folder =
            USUAL_NAMES.iter().filter(|_| chosen.is_dir()).map(|name| chosen.join(name));
        let found = in_folder.chain([chosen.clone()]).find_map(find_program);
        return found.map(Command::new).ok_or_else(|| {
            Error::Usage(format!(
                "the host compiler {} was not found; correct or drop -ccbin",
                chosen.display()
            ))
        });
    }
    if let Some(usual) = USUAL_NAMES.iter().find_map(find_program) {
        return Ok(Command::new(usual));
    }
    let mut command = clang::find()?.command();
    command.arg("--driver-mode=g++");
    Ok(command)
}

/// Whether a folder holds NVIDIA's own headers, as in a Makefile's `-I/usr/local/cuda/include`.
fn is_foreign_toolkit(folder: &Path) -> bool {
    folder.join("crt/host_defines.h").exists() && !folder.join("anywarp").exists()
}

/// The macros, search paths and standard that every compiler is given for a source.
pub(crate) fn language_flags(
    options: &Options,
    toolkit: &Toolkit,
    language: Language,
) -> Vec<OsString> {
    let mut flags: Vec<OsString> = Vec::new();
    if matches!(language, Language::C | Language::Cxx) && options.personality == Personality::Nvcc {
        let parts = ["MAJOR", "MINOR", "BUILD"].into_iter().zip(CUDA_VERSION);
        flags.push("-D__NVCC__".into());
        flags
            .extend(parts.map(|(part, number)| format!("-D__CUDACC_VER_{part}__={number}").into()));
    }
    let standard = options.standard.as_ref().filter(|_| language != Language::C);
    flags.extend(standard.map(|year| format!("-std=c++{year}").into()));
    flags
        .extend(options.per_thread_stream.then(|| "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1".into()));
    flags.extend(options.no_warnings.then(|| "-w".into()));
    flags.extend_from_slice(&options.macros);
    let ours = [toolkit.include_folder(), toolkit.cccl_folder()];
    let searched = [
        ("-I", &options.include_folders[..]),
        ("-isystem", &options.system_include_folders),
        ("-isystem", &ours),
    ];
    for (flag, folders) in searched {
        let usable = folders.iter().filter(|folder| !is_foreign_toolkit(folder));
        flags.extend(usable.map(|folder| joined(flag, folder)));
    }
    flags
}

/// The flags that let LLVM choose PTX's approximate instructions.
pub(crate) fn approximations(math: Math) -> impl Iterator<Item = &'static str> {
    let division = math.approximate_division.then_some("-nvptx-prec-divf32=1");
    let root = math.approximate_root.then_some("-nvptx-prec-sqrtf32=0");
    division.into_iter().chain(root).flat_map(|flag| ["-mllvm", flag])
}
