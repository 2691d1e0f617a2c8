//! `libdevice.10.bc`: our device library as bitcode. Bitcode belongs to the clang that wrote it, so
//! it is made in place, and again when clang or the library changes.

use std::fs;
use std::path::PathBuf;

use anywarp_system::clang;
use anywarp_system::files::write_atomically;

use super::Toolkit;
use crate::error::FileContext;
use crate::invocation::CUDA;
use crate::{Result, os, process};

/// Unoptimised, for any architecture and either treatment of denormals.
const FLAGS: &str = "--cuda-device-only --cuda-gpu-arch=sm_75 -nostdinc -D__CUDACC_RTC__ -std=c++17 -w \
    -O3 -Xclang -disable-llvm-passes -Xclang -fdenormal-fp-math-f32=dynamic -fno-strict-aliasing \
    -S -emit-llvm";

impl Toolkit {
    /// The path of libdevice, which is made first if need be.
    pub(crate) fn libdevice(&self) -> Result<PathBuf> {
        let clang = clang::find()?;
        let path = self.root.join("nvvm/libdevice/libdevice.10.bc");
        let stamp = path.with_file_name(".made-by");
        let maker = format!("{} {}", clang.identity(), self.identity());
        if path.exists() && fs::read_to_string(&stamp).is_ok_and(|present| present == maker) {
            return Ok(path);
        }

        let scratch = os::scratch()?;
        let text = scratch.path().join("libdevice.ll");
        let mut command = clang.command();
        command
            .args(CUDA.split(' '))
            .args(FLAGS.split(' '))
            .arg("libdevice.cu")
            .arg("-o")
            .arg(&text);
        process::run(command.current_dir(self.root.join("devicelib")), "compiling libdevice")?;

        // The module's flags would override those of the program that it is linked into.
        let module = fs::read_to_string(&text).trying_to("read", &text)?;
        let kept = module.split_inclusive('\n').filter(|it| !it.starts_with("!llvm.module.flags"));
        fs::write(&text, kept.collect::<String>()).trying_to("write", &text)?;
        let mut command = clang.command();
        command.args(["-cc1", "-triple", "nvptx64-nvidia-cuda", "-emit-llvm-bc"]);
        command.args(["-disable-llvm-passes", "libdevice.ll"]).current_dir(scratch.path());
        process::run(&mut command, "assembling libdevice")?;

        super::install::publish(&text.with_extension("bc"), &path)?;
        write_atomically(&stamp, maker.as_bytes()).trying_to("write", stamp)?;
        Ok(path)
    }
}
