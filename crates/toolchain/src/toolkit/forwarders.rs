//! Libraries that cannot be mere links: `libcudart_static.a`, which CMake and many Makefiles link,
//! and the shared libraries from which prebuilt programs want versioned symbols.
//!
//! A second runtime in a process would be wrong, so these only forward: each opens the one library
//! before any other constructor runs, and each function is a jump to the real one. They are made
//! from the library's own list of exports, and name this toolkit, so they are made in place.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anywarp_system::clang;

use super::install::publish;
use super::{Toolkit, layout};
use crate::error::FileContext;
use crate::{Error, Result, elf, os, process};

const RUNTIME_PREFIXES: &[&str] = &["cuda", "__cuda", "__anywarp"];
/// The other libraries whose symbols have versions. Each one's functions begin with its name.
const VERSIONED: [&str; 8] =
    ["nvrtc", "cublas", "cublasLt", "curand", "cufft", "cudnn", "cusparse", "cusolver"];

impl Toolkit {
    /// Makes the files that only other build systems and prebuilt programs need, unless they are
    /// up to date.
    pub fn complete(&self) -> Result<()> {
        os::require_elf("standing in for CUDA's libraries")?;
        let library = self.library()?;
        self.libdevice()?;
        let archive = self.library_folder().join(layout::STATIC_RUNTIME);
        let modified =
            |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
        if modified(&archive) >= modified(&library) {
            return Ok(());
        }
        let bytes = fs::read(&library).trying_to("read", &library)?;
        let functions = elf::exported_functions(&bytes).ok_or_else(|| {
            Error::Environment(format!("{} is damaged; delete it", library.display()))
        })?;
        let scratch = os::scratch()?;
        let runtime =
            self.compile_forwarder(&scratch.path().join("cudart"), &functions, RUNTIME_PREFIXES)?;
        self.link_versioned(&runtime, &layout::soname("cudart"))?;
        for name in VERSIONED {
            let object = self.compile_forwarder(&scratch.path().join(name), &functions, &[name])?;
            self.link_versioned(&object, &layout::soname(name))?;
        }
        self.link_sonames(scratch.path())?;

        // This comes last, since its age stands for all.
        let built = runtime.with_extension("a");
        process::run(Command::new("ar").arg("qcs").args([&built, &runtime]), "archiving")?;
        publish(&built, &archive)
    }

    /// Compiles forwarders for the functions that begin with one of `prefixes`, into `stem.o`.
    fn compile_forwarder(
        &self,
        stem: &Path,
        functions: &[&str],
        prefixes: &[&str],
    ) -> Result<PathBuf> {
        let mut text = "#define LIBRARY_PATHS".to_owned();
        for path in self.run_paths().iter().map(|folder| folder.join(layout::LIBRARY)) {
            let bytes = path.as_os_str().as_encoded_bytes().iter();
            let _ = write!(
                text,
                " \"{}\",",
                bytes.map(|byte| format!("\\{byte:03o}")).collect::<String>()
            );
        }
        text += "\n#define EACH_FUNCTION(DO)";
        for name in
            functions.iter().filter(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)))
        {
            let _ = write!(text, " DO({name})");
        }
        let (source, object) = (stem.with_extension("c"), stem.with_extension("o"));
        fs::write(&source, text + "\n" + include_str!("forwarder.c"))
            .trying_to("write", &source)?;
        let mut command = clang::find()?.command();
        process::run(
            command.args(["-c", "-fPIC", "-w", "-o"]).args([&object, &source]),
            "compiling a forwarder",
        )?;
        Ok(object)
    }

    /// Fills [`layout::SONAME_FOLDER`]. A forwarder already has its soname.
    fn link_sonames(&self, scratch: &Path) -> Result<()> {
        for name in layout::loaded_names() {
            let place = self.root.join(layout::SONAME_FOLDER).join(&name);
            if !self.library_folder().join(&name).is_symlink() {
                os::link(Path::new("..").join(&name), &place).trying_to("write", place)?;
                continue;
            }
            let mut command = Command::new("ld");
            command.args(["-shared", "--no-as-needed", "-soname", &name]).arg(self.library()?);
            process::run(command.arg("-o").arg(scratch.join(&name)), &format!("linking {name}"))?;
            publish(&scratch.join(&name), &place)?;
        }
        Ok(())
    }

    /// As in CUDA, the version of every symbol is the library's soname.
    fn link_versioned(&self, object: &Path, soname: &str) -> Result<()> {
        let (script, built) = (object.with_extension("map"), object.with_extension("so"));
        fs::write(&script, format!("{soname} {{ global: *; }};")).trying_to("write", &script)?;
        let mut command = clang::find()?.command();
        command.args(["-shared", "-Xlinker", "--version-script", "-Xlinker"]).arg(script);
        command.arg(format!("-Wl,-soname,{soname}")).arg(object).args(["-ldl", "-o"]).arg(&built);
        process::run(&mut command, &format!("linking {soname}"))?;
        publish(&built, &self.library_folder().join(soname))
    }
}
