//! NVVM IR to PTX, as libnvvm offers it.
//!
//! Each module's `text` is adapted to LLVM. One run of clang turns the modules into bitcode, and a
//! second links them with our libdevice, optimises and makes PTX. Results are cached.

mod options;
mod text;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use anywarp_image::Image;
use anywarp_system::child::Running;
use anywarp_system::clang::{self, Clang};
use anywarp_system::{Hasher, cache};
use options::Options;
use text::Adapter;

use crate::error::FileContext;
use crate::{Error, Result, Toolkit, os};

/// The version of the IR and of its debug information, each as major and minor.
pub const IR_VERSION: [u32; 4] = [2, 0, 3, 1];

/// The release of LLVM whose syntax producers should write. Newer ones are read too.
pub const LLVM_VERSION: u32 = 7;

const BITCODE_MAGICS: [&[u8]; 2] = [b"BC\xc0\xde", b"\xde\xc0\x17\x0b"];
const CACHE_KIND: &str = "nvvm";

/// IR as text or bitcode.
#[derive(Clone, Debug)]
pub struct Module {
    /// Its name, for messages.
    pub name: String,
    /// The IR.
    pub bytes: Vec<u8>,
    /// Whether only what other modules use is wanted of it.
    pub is_lazy: bool,
}

/// Compiles `modules` with libnvvm's `flags`, into PTX and a NUL or, with `-gen-lto`, into an image.
///
/// A bad flag gives [`Error::Usage`], and a bad module [`Error::Refused`] and a message in `log`.
pub fn compile(
    toolkit: &Toolkit,
    modules: &[Module],
    flags: &[String],
    log: &mut String,
) -> Result<Vec<u8>> {
    let options = Options::parse(flags)?;
    let (clang, libdevice) = (clang::find()?, toolkit.libdevice()?);
    let ours = fs::read(&libdevice).trying_to("read", &libdevice)?;
    let modules: Vec<_> = modules.iter().filter(|module| module.bytes != ours).collect();

    let mut key = Hasher::new();
    key.field(clang.identity()).field(toolkit.identity()).field(&ours);
    key.field(format!("{options:?}"));
    for module in &modules {
        key.field(&module.bytes).field([u8::from(module.is_lazy)]);
    }
    let key = key.finish().to_bytes();
    let ptx = match cache::read(CACHE_KIND, key) {
        Some(ptx) => ptx,
        None => {
            let scratch = os::scratch()?;
            let mut job = Job { clang, folder: scratch.path(), modules: &modules, log };
            let ptx = job.ptx(&options, &libdevice)?;
            cache::write(CACHE_KIND, key, &ptx);
            ptx
        }
    };
    Ok(match options.makes_image {
        true => Image::of_ptx("", String::from_utf8_lossy(&ptx)).to_bytes(),
        false => [&ptx[..], b"\0"].concat(),
    })
}

/// A compilation in a folder where module N is `module-N.ll` and `module-N.bc`.
struct Job<'a> {
    clang: &'a Clang,
    folder: &'a Path,
    modules: &'a [&'a Module],
    log: &'a mut String,
}

impl Job<'_> {
    fn ptx(&mut self, options: &Options, libdevice: &Path) -> Result<Vec<u8>> {
        self.assemble(options)?;
        let mut arguments: Vec<_> = options.flags().into_iter().map(Into::into).collect();
        let mut link = |flag: &str, file: &OsStr| arguments.extend([flag.into(), file.to_owned()]);
        let files = |is_lazy: bool| {
            let chosen = self.modules.iter().enumerate().filter(|(_, it)| it.is_lazy == is_lazy);
            chosen.map(|(number, _)| format!("module-{number}.bc")).collect::<Vec<_>>()
        };
        files(false).iter().for_each(|file| link("-mlink-bitcode-file", file.as_ref()));
        // Our libdevice comes before one that the client has brought, and serves lazy modules too.
        link("-mlink-builtin-bitcode", libdevice.as_os_str());
        for file in files(true) {
            link("-mlink-builtin-bitcode", file.as_ref());
            link("-mlink-builtin-bitcode", libdevice.as_os_str());
        }
        arguments.extend(["-o", "-", "root.bc"].map(Into::into));
        let ptx = self.run(&arguments)?;
        match unknown_intrinsic(&String::from_utf8_lossy(&ptx)) {
            Some(name) => Err(self.refuse(&format!("the intrinsic {name} is not supported"))),
            None => Ok(ptx),
        }
    }

    /// Makes the bitcode of each module and of the root.
    fn assemble(&mut self, options: &Options) -> Result<()> {
        let mut adapter = Adapter::new(options.math);
        let mut arguments = ["-emit-llvm-bc", "-disable-llvm-passes", "root.ll"].join(" ");
        for (number, module) in self.modules.iter().enumerate() {
            let [source, bitcode] = ["ll", "bc"].map(|kind| format!("module-{number}.{kind}"));
            let mut text = module.bytes.split(|&byte| byte == 0).next().unwrap_or(&[]).to_vec();
            if BITCODE_MAGICS.iter().any(|magic| module.bytes.starts_with(magic)) {
                self.write(&bitcode, &module.bytes)?;
                if module.is_lazy {
                    continue;
                }
                text = self.run(&["-emit-llvm", "-disable-llvm-passes", "-o", "-", &bitcode])?;
            }
            let adapted = adapter.adapt(&String::from_utf8_lossy(&text));
            let adapted = adapted.map_err(|why| self.refuse(&format!("{}: {why}", module.name)))?;
            self.write(&source, adapted.as_bytes())?;
            arguments += &format!(" {source}");
        }
        self.write("root.ll", adapter.root().as_bytes())?;
        self.run(&arguments.split(' ').collect::<Vec<_>>()).map(drop)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).trying_to("write", path)
    }

    /// Gives clang's output. Its warnings are of LLVM's dialect, so only errors reach the log.
    fn run(&mut self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        let mut command = self.clang.command();
        command.args(["-cc1", "-triple", "nvptx64-nvidia-cuda", "-w", "-x", "ir"]).args(arguments);
        let running = Running::start(command.current_dir(self.folder).stdin(Stdio::null()));
        let outcome = running.and_then(Running::wait).trying_to("run", self.clang.path())?;
        if outcome.succeeded {
            return Ok(outcome.output);
        }
        let mut said = outcome.messages;
        if let Some(plea) = said.find("PLEASE submit") {
            // Of a crash's report, only the last line tells the user anything.
            said.drain(plea..said.trim_end().rfind('\n').map_or(plea, |last| plea.max(last + 1)));
        }
        for (number, module) in self.modules.iter().enumerate() {
            said = said.replace(&format!("module-{number}.ll"), &module.name);
        }
        Err(self.refuse(said.trim_end()))
    }

    fn refuse(&mut self, message: &str) -> Error {
        *self.log += &format!("{message}\n");
        Error::Refused("compiling NVVM IR".to_owned())
    }
}

/// LLVM makes a call to an external function of an intrinsic that it does not know.
fn unknown_intrinsic(ptx: &str) -> Option<&str> {
    let calls = ptx.lines().filter(|line| line.contains("call") || line.starts_with(".extern"));
    calls.flat_map(|line| line.split([' ', '\t', ',', '('])).find(|word| word.starts_with("llvm."))
}
