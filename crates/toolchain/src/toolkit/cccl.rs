//! CCCL's place in a toolkit. One copy serves all of a user's toolkits, through links that lead
//! nowhere until it has been unpacked or downloaded.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anywarp_system::report;

use super::install::make_folder;
use super::{Toolkit, cccl_package};
use crate::error::FileContext;
use crate::{Error, Result, os};

const HEADER_FOLDERS: [&str; 4] = ["thrust", "cub", "cuda", "nv"];
const CMAKE_PACKAGES: [&str; 4] = ["cccl", "thrust", "cub", "libcudacxx"];

impl Toolkit {
    /// Where CCCL's headers are, as in CUDA 13.
    pub(crate) fn cccl_folder(&self) -> PathBuf {
        self.include_folder().join("cccl")
    }

    /// Whether Thrust, CUB and libcu++ are there.
    pub fn has_cccl(&self) -> bool {
        self.cccl_folder().exists()
    }

    pub(crate) fn is_cccl_header(name: &str) -> bool {
        name.split_once('/').is_some_and(|(folder, _)| HEADER_FOLDERS.contains(&folder))
    }

    /// Downloads CCCL, and says so.
    pub fn fetch_cccl(&self) -> Result<()> {
        let link = self.root.join("cccl");
        let home = fs::read_link(&link).trying_to("read", link)?;
        let version = cccl_package::VERSION;
        report(format_args!("downloading Thrust, CUB and libcu++ (CCCL {version}) with pip"));
        make_folder(&home, cccl_package::download).map_err(|error| {
            Error::Environment(format!(
                "Thrust, CUB and libcu++ could not be downloaded ({error}); this needs a network \
                 and pip (`sudo apt-get install python3-pip`), once"
            ))
        })
    }

    /// Links the toolkit to the copy under `home`, and gives that copy's place.
    pub(super) fn link_cccl(&self, home: &Path) -> io::Result<PathBuf> {
        let shared = home.join(format!("cccl-{}", cccl_package::VERSION));
        os::link(&shared, &self.root.join("cccl"))?;
        os::link("../cccl/include/cccl", &self.cccl_folder())?;
        // Build systems from before CUDA 13 look here.
        for name in HEADER_FOLDERS {
            os::link(Path::new("cccl").join(name), &self.include_folder().join(name))?;
        }
        let packages = self.library_folder().join("cmake");
        fs::create_dir_all(&packages)?;
        for name in CMAKE_PACKAGES {
            os::link(shared.join("lib/cmake").join(name), &packages.join(name))?;
        }
        Ok(shared)
    }
}
