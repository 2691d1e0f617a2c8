//! libnvvm's options, and the flags that they become.

use crate::invocation::{PLAIN_LOOPS, approximations};
use crate::options::{KNOWN_ARCHITECTURES, Math};
use crate::{Error, Result};

/// Options that steer only NVIDIA's own code generator, or that the IR repeats.
const IGNORED: [&str; 6] =
    ["g", "generate-line-info", "lineinfo", "jump-table-density", "maxreg", "split-compile"];

/// A function that stays a call returns its result through memory, so nearly all are inlined.
const INLINING: &str = "-mllvm -inline-threshold=2000";

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub optimises: bool,
    pub math: Math,
    /// Whether the result is a device image, which stands for LTO-IR.
    pub makes_image: bool,
    /// Such as `80` or `90a`.
    architecture: String,
}

impl Options {
    pub fn parse(flags: &[String]) -> Result<Self> {
        let mut options = Self {
            optimises: true,
            math: Math::default(),
            makes_image: false,
            architecture: KNOWN_ARCHITECTURES[0].to_string(),
        };
        for flag in flags {
            let refusal = || Error::Usage(format!("{flag} is an unsupported option"));
            let bare = flag.strip_prefix('-').ok_or_else(refusal)?;
            match bare.split_once('=').unwrap_or((bare, "")) {
                ("opt", level @ ("0" | "3")) => options.optimises = level == "3",
                ("ftz", on @ ("0" | "1")) => options.math.flush_denormals = on == "1",
                ("prec-div", on @ ("0" | "1")) => options.math.approximate_division = on == "0",
                ("prec-sqrt", on @ ("0" | "1")) => options.math.approximate_root = on == "0",
                ("fma", on @ ("0" | "1")) => options.math.no_fusing = on == "0",
                ("gen-lto", "") => options.makes_image = true,
                ("arch", name) => {
                    let known = name.strip_prefix("compute_").filter(|it| number(it).is_some());
                    options.architecture = known.ok_or_else(refusal)?.to_owned();
                }
                (name, _) if IGNORED.contains(&name) => {}
                _ => return Err(refusal()),
            }
        }
        options.math.no_fusing |= !options.optimises;
        Ok(options)
    }

    /// The flags of `clang -cc1` that make PTX.
    pub fn flags(&self) -> Vec<String> {
        let version = if number(&self.architecture) <= Some(87) { 85 } else { 90 };
        let target = format!("-target-cpu sm_{} -target-feature +ptx{version}", self.architecture);
        let chosen = [
            (true, "-S -fno-verbose-asm -ffp-contract=fast-honor-pragmas"),
            (true, &target),
            (self.optimises, "-O3 -funroll-loops"),
            (self.optimises, PLAIN_LOOPS),
            (self.optimises, INLINING),
            (self.math.flush_denormals, "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"),
        ];
        let words = chosen.iter().filter(|(on, _)| *on).flat_map(|(_, text)| text.split(' '));
        words.map(str::to_owned).chain(approximations(self.math).map(str::to_owned)).collect()
    }
}

fn number(architecture: &str) -> Option<u32> {
    architecture.strip_suffix(['a', 'f']).unwrap_or(architecture).parse().ok()
}
