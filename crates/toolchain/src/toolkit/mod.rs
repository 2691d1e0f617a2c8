//! The toolkit folder: our headers and our one library, under the names that tools look for.
//!
//! `install` makes it and `layout` lists its links. Once made it needs nothing else, and it stays
//! usable after an upgrade, because built programs and configured build folders name it.

mod cccl;
pub mod cccl_package;
mod forwarders;
mod install;
mod layout;
mod libdevice;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub use install::{Contents, Files};
pub use layout::Tool;

use crate::process::joined;
use crate::{Error, Result};

/// The name under which the newest toolkit is always found, beside the others.
const CURRENT: &str = "current";

/// An installed toolkit folder.
#[derive(Clone, Debug)]
pub struct Toolkit {
    root: PathBuf,
}

impl Toolkit {
    /// The toolkit from which the running library was loaded, or else the one in `CUDA_HOME`.
    pub fn of_running_library() -> Result<Self> {
        let library = crate::os::running_module().and_then(|path| std::path::absolute(path).ok());
        let around = library.iter().flat_map(|path| path.ancestors().take(5)).map(PathBuf::from);
        let mut roots = around.chain(std::env::var_os("CUDA_HOME").map(PathBuf::from));
        let root = roots.find(|folder| folder.join(layout::STAMP).exists()).ok_or_else(|| {
            Error::Environment(
                "anywarp's headers were not found; start the program with `anywarp run`".to_owned(),
            )
        })?;
        Ok(Self { root })
    }

    /// The folder that `CUDA_HOME` names.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the headers are.
    pub fn include_folder(&self) -> PathBuf {
        self.root.join("include")
    }

    /// Where the library and its other names are.
    pub fn library_folder(&self) -> PathBuf {
        self.root.join("lib64")
    }

    /// The folder for other build systems' link lines.
    pub(crate) fn linker_folder(&self) -> PathBuf {
        self.root.join(layout::LINKER_FOLDER)
    }

    /// The library, which only a development build can lack.
    pub fn library(&self) -> Result<PathBuf> {
        let library = self.library_folder().join(layout::LIBRARY);
        if library.exists() {
            return Ok(library);
        }
        let advice = "in a checkout, build it with `cargo build -p anywarp-capi`";
        Err(Error::Environment(format!("{} is missing; {advice}", library.display())))
    }

    /// The variables under which build systems and programs find this toolkit first.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        let leading = |variable: &'static str, first: PathBuf| {
            let present = std::env::var_os(variable).unwrap_or_default();
            let mut value = first.clone().into_os_string();
            for folder in std::env::split_paths(&present)
                .filter(|folder| !present.is_empty() && *folder != first)
            {
                value.push(joined(crate::os::PATH_SEPARATOR, folder));
            }
            (variable, value)
        };
        let mut variables = Vec::from(
            ["CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT", "HIP_PATH", "ROCM_PATH"]
                .map(|variable| (variable, self.root.clone().into_os_string())),
        );
        variables.push(leading("PATH", self.root.join("bin")));
        variables.push(leading("LD_LIBRARY_PATH", self.library_folder()));
        // For Makefiles that give the host compiler a folder where no toolkit is.
        variables.push(leading("LIBRARY_PATH", self.linker_folder()));
        variables.push(leading("CPATH", self.include_folder()));
        variables.push(leading("PYTHONPATH", self.root.join("python/startup")));
        variables
    }

    /// Text that changes with anywarp's code, for cache keys.
    pub(crate) fn identity(&self) -> String {
        crate::artifacts::stamp(&self.library_folder().join(layout::LIBRARY))
    }

    /// Whether `-lNAME` asks for something that our library holds.
    pub(crate) fn provides_library(name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        layout::library_names().any(|known| known == name.trim_end_matches("_static"))
    }

    /// Where a built program looks for the library: here, and then in the newest toolkit.
    fn run_paths(&self) -> Vec<PathBuf> {
        let newest = self.root.with_file_name(CURRENT);
        let newest = newest.exists().then(|| newest.join("lib64"));
        [self.library_folder()].into_iter().chain(newest).collect()
    }

    /// The flags that link a program to the library, so that it runs with no variable set.
    pub(crate) fn runtime_link_flags(&self) -> Result<Vec<OsString>> {
        self.library()?;
        let run_path = |folder| ["-Xlinker".into(), joined("-rpath=", folder)];
        Ok(["-lanywarp".into()]
            .into_iter()
            .chain(self.run_paths().into_iter().flat_map(run_path))
            .collect())
    }
}
