//! The names in a toolkit folder, and the links that give them.

use std::path::Path;
use std::{fs, io};

use anywarp_system::files::write_atomically;

use crate::{HIP_VERSION, os};

/// The file that says what a toolkit folder was laid out for. It is written last.
pub(super) const STAMP: &str = ".anywarp";

/// The one library. It has no soname, so every name for it loads the same runtime.
pub(super) const LIBRARY: &str = os::LIBRARY;

/// Holds each library's name for the linker alone. The shared ones are scripts that name the library
/// by its full path, so a program that another build system links runs with no variable set.
pub(super) const LINKER_FOLDER: &str = "lib64/stubs";

/// The library that forwards to the shared one.
pub(super) const STATIC_RUNTIME: &str = "libcudart_static.a";

/// The libraries that ours stands for, with the major version in each one's soname.
const SHARED_LIBRARIES: [(&str, u32); 21] = [
    ("cuda", 1),
    ("cudart", 13),
    ("nvrtc", 13),
    ("nvvm", 4),
    ("nvJitLink", 13),
    ("cublas", 13),
    ("cublasLt", 13),
    ("curand", 10),
    ("cufft", 12),
    ("cudnn", 9),
    ("cusparse", 12),
    ("cusolver", 12),
    ("nccl", 2),
    ("nvidia-ml", 1),
    ("nvToolsExt", 1),
    ("amdhip64", 6),
    ("hiprtc", 6),
    ("hipblas", 2),
    ("hiprand", 1),
    ("hipfft", 0),
    ("rccl", 1),
];

/// Names from CUDA 12, for the libraries whose interfaces have only grown since.
const EARLIER_SONAMES: [&str; 5] = [
    "libnvrtc.so.12",
    "libnvJitLink.so.12",
    "libcublas.so.12",
    "libcublasLt.so.12",
    "libcufft.so.11",
];

/// Holds a library for each name, which only depends on the real one. A process that has loaded
/// these finds the real one under every name, whatever its search path.
pub(super) const SONAME_FOLDER: &str = "lib64/sonames";

/// Libraries that link lines name although nothing of ours is in them.
const EMPTY_ARCHIVES: [&str; 2] = ["cudadevrt", "culibos"];

/// The CMake packages that `hip-config.cmake` serves.
const HIP_PACKAGES: [&str; 2] = ["hip", "hip-lang"];

/// A program of the toolkit. All are the `anywarp` command under another name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// The CUDA compiler.
    Nvcc,
    /// The HIP compiler.
    Hipcc,
    /// The HIP compiler under the name that CMake expects on AMD's platform.
    HipClang,
    /// Describes the HIP installation.
    Hipconfig,
    /// Wraps PTX in a device image.
    Ptxas,
    /// Describes the devices.
    NvidiaSmi,
}

impl Tool {
    const PATHS: [(&str, Self); 6] = [
        ("bin/nvcc", Self::Nvcc),
        ("bin/hipcc", Self::Hipcc),
        ("llvm/bin/clang++", Self::HipClang),
        ("bin/hipconfig", Self::Hipconfig),
        ("bin/ptxas", Self::Ptxas),
        ("bin/nvidia-smi", Self::NvidiaSmi),
    ];

    /// The tool that is called by this file name.
    pub fn named(name: &str) -> Option<Self> {
        let is_named = |path: &str| path.rsplit('/').next() == Some(name);
        Self::PATHS.iter().find(|(path, _)| is_named(path)).map(|(_, tool)| *tool)
    }
}

/// The file name by which programs load the library `name`.
pub(super) fn soname(name: &str) -> String {
    let versions = SHARED_LIBRARIES.iter().filter(|(known, _)| *known == name);
    versions.fold(format!("lib{name}.so"), |file, (_, version)| format!("{file}.{version}"))
}

/// The file names under which clients look for CUDA while they run.
pub(super) fn loaded_names() -> impl Iterator<Item = String> {
    let ours = SHARED_LIBRARIES.iter().filter(|(name, _)| name.starts_with(['c', 'n']));
    let names = ours.flat_map(|(name, _)| [soname(name), format!("lib{name}.so")]);
    names.chain(EARLIER_SONAMES.map(str::to_owned))
}

/// Every `NAME` for which `-lNAME` finds something in the toolkit.
pub(super) fn library_names() -> impl Iterator<Item = &'static str> {
    SHARED_LIBRARIES.iter().map(|(name, _)| *name).chain(EMPTY_ARCHIVES)
}

/// Makes the folders and links around `bin/nvcc`, `include` and the library.
pub(super) fn link_names(root: &Path) -> io::Result<()> {
    for folder in ["bin", "llvm/bin", "include", "libexec", LINKER_FOLDER, SONAME_FOLDER] {
        fs::create_dir_all(root.join(folder))?;
    }
    os::link("../bin/nvcc", &root.join("libexec/anywarp"))?;
    for folder in ["nvvm/libdevice", "nvvm/lib64"] {
        fs::create_dir_all(root.join(folder))?;
    }
    os::link("../include", &root.join("nvvm/include"))?;
    for name in [soname("nvvm"), "libnvvm.so".to_owned()] {
        os::link(Path::new("../../lib64").join(LIBRARY), &root.join("nvvm/lib64").join(name))?;
    }
    for name in EARLIER_SONAMES {
        os::link(LIBRARY, &root.join("lib64").join(name))?;
    }
    for (path, _) in Tool::PATHS.iter().filter(|(_, tool)| *tool != Tool::Nvcc) {
        os::link("../".repeat(path.matches('/').count()) + "bin/nvcc", &root.join(path))?;
    }
    for package in HIP_PACKAGES {
        let folder = root.join("lib64/cmake").join(package);
        fs::create_dir_all(&folder)?;
        let version =
            format!("set(PACKAGE_VERSION {HIP_VERSION})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n");
        write_atomically(
            &folder.join(format!("{package}-config-version.cmake")),
            version.as_bytes(),
        )?;
        write_atomically(
            &folder.join(format!("{package}-config.cmake")),
            include_bytes!("hip-config.cmake"),
        )?;
    }
    os::link("lib64", &root.join("lib"))?;
    let (libraries, for_linker) = (root.join("lib64"), root.join(LINKER_FOLDER));
    let script =
        [b"INPUT(\"", libraries.join(LIBRARY).as_os_str().as_encoded_bytes(), b"\")\n"].concat();
    for (name, _) in SHARED_LIBRARIES {
        // A file that is there already may be a forwarder that has taken the link's place.
        let versioned = libraries.join(soname(name));
        if !versioned.exists() {
            os::link(LIBRARY, &versioned)?;
        }
        os::link(LIBRARY, &libraries.join(format!("lib{name}.so")))?;
        write_atomically(&for_linker.join(format!("lib{name}.so")), &script)?;
    }
    let empty = EMPTY_ARCHIVES.map(|name| format!("lib{name}.a"));
    for name in &empty {
        write_atomically(&libraries.join(name), b"!<arch>\n")?;
    }
    for name in empty.iter().map(String::as_str).chain([STATIC_RUNTIME]) {
        os::link(Path::new("..").join(name), &for_linker.join(name))?;
    }
    Ok(())
}
