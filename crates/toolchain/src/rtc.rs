//! Compilation at run time, as NVRTC offers it: device code from text in memory.
//!
//! The texts are written to a temporary folder under their own names and compiled like any source.
//! A result is cached, and holds until a header that was read or looked for changes.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anywarp_image::Image;
use anywarp_system::{Hasher, clang};

use crate::artifacts::Artifact;
use crate::compile::{Opening, Unit};
use crate::error::FileContext;
use crate::invocation::SEARCH_VARIABLES;
use crate::options::{Language, Personality};
use crate::{Error, Options, Result, Toolkit, os};

/// Each name expression initialises a variable of this prefix, whose value in the PTX is its symbol.
const PROBE: &str = "__anywarp_lowered_";

const DEVICE_BY_DEFAULT: &[u8] = b"#pragma clang force_cuda_host_device begin\n";

/// A source and what it needs besides the toolkit.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The source's name, for messages. Its folder is searched for headers.
    pub name: String,
    /// The source.
    pub source: Vec<u8>,
    /// Headers by the names under which they are included.
    pub headers: Vec<(String, Vec<u8>)>,
    /// C++ expressions, such as `f<int>` or `&variable`, whose symbols are wanted.
    pub name_expressions: Vec<String>,
}

/// The result of a compilation.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The PTX.
    pub ptx: String,
    /// The same as a device image.
    pub image: Vec<u8>,
    /// The symbol of each name expression.
    pub lowered_names: BTreeMap<String, String>,
}

impl Program {
    /// Compiles with NVRTC's `flags`. Warnings and errors are added to `log`.
    ///
    /// A bad flag gives [`Error::Usage`], and a bad source [`Error::Refused`].
    pub fn compile(
        &self,
        toolkit: &Toolkit,
        flags: &[String],
        log: &mut String,
    ) -> Result<Compiled> {
        let mut options = Options::parse(Personality::Nvrtc, &separated(flags))?;
        if let Some(stray) = options.files().next() {
            return Err(Error::Usage(format!("unknown flag '{}'", stray.display())));
        }
        // The tools that report by line give nvcc their flags in this way.
        let appended = env::var("NVCC_APPEND_FLAGS").unwrap_or_default();
        let is_appended = |wanted| appended.split(' ').any(|flag| flag == wanted);
        options.line_info |= is_appended("-lineinfo");
        options.keep_accesses |= is_appended("--keep-accesses");

        options.include_folders.insert(0, toolkit.include_folder().join("anywarp/preferred"));

        let ptx = self.ptx(&options, toolkit, log)?;
        let (ptx, lowered_names) = self.take_lowered_names(&ptx);
        let image = Image { relocatable: options.relocatable, ..Image::of_ptx(&self.name, &ptx) };
        Ok(Compiled { image: image.to_bytes(), ptx, lowered_names })
    }

    /// Gives the PTX with its probes.
    fn ptx(&self, options: &Options, toolkit: &Toolkit, log: &mut String) -> Result<String> {
        let artifact = self.artifact(None, options, toolkit)?;
        if let Some(ptx) =
            kept(&artifact, log).or_else(|| self.ptx_by_halves(options, toolkit, log))
        {
            return Ok(ptx);
        }
        self.compile_and_keep(None, options.clone(), toolkit, &artifact, log)
    }

    /// The same from a precompiled opening. Errors are left to the plain way, which can repair
    /// headers too.
    fn ptx_by_halves(
        &self,
        options: &Options,
        toolkit: &Toolkit,
        log: &mut String,
    ) -> Option<String> {
        (self.headers.is_empty() && options.forced_includes.is_empty()).then_some(())?;
        let (includes, source) = Opening::split(&self.source)?;
        let text = [if options.device_by_default { DEVICE_BY_DEFAULT } else { b"" }, &includes];
        let opening = Opening::of(&text.concat(), &self.folder(), options, toolkit)?;

        let rest = Self { source, ..self.clone() };
        let options = Options { device_by_default: false, ..options.clone() };
        let artifact = rest.artifact(Some(&opening), &options, toolkit).ok()?;
        let mut said = String::new();
        let ptx = kept(&artifact, &mut said).or_else(|| {
            rest.compile_and_keep(Some(&opening), options, toolkit, &artifact, &mut said).ok()
        })?;
        *log += &said;
        Some(ptx)
    }

    /// The folder in the source's name.
    fn folder(&self) -> PathBuf {
        Path::new(".").join(Path::new(&self.name).parent().unwrap_or(Path::new("")))
    }

    fn artifact(
        &self,
        opening: Option<&Opening>,
        options: &Options,
        toolkit: &Toolkit,
    ) -> Result<Artifact> {
        let Self { name, source, headers, name_expressions } = self;
        let surroundings = (env::current_dir().ok(), SEARCH_VARIABLES.map(env::var_os));
        let mut key = Hasher::new();
        key.field(clang::find()?.identity()).field(toolkit.identity()).field(source);
        key.field(format!("{name:?} {name_expressions:?} {options:?} {surroundings:?}"));
        key.field(format!("{:?}", opening.map(|opening| opening.header.path())));
        for (name, text) in headers {
            key.field(name).field(text);
        }
        Ok(Artifact::new("nvrtc", key.finish()))
    }

    /// The cache gets the warnings, a NUL and the PTX.
    fn compile_and_keep(
        &self,
        opening: Option<&Opening>,
        mut options: Options,
        toolkit: &Toolkit,
        artifact: &Artifact,
        log: &mut String,
    ) -> Result<String> {
        let started = SystemTime::now();
        let scratch = os::scratch()?;
        let (folder, source) = self.write_files(scratch.path(), &mut options)?;

        let mut unit = Unit::after(opening, &options, toolkit, &source, Language::Cuda)?;
        let outcome = unit.ptx();
        let prefix = format!("{}/", folder.display());
        let said: String =
            unit.diagnostics.iter().map(|it| it.plain().replace(&prefix, "")).collect();
        *log += &said;
        let ptx = outcome.map_err(|error| match error {
            Error::Refused(_) => Error::Refused(format!("compiling {}", self.name)),
            error => error,
        })?;

        let consulted = unit.dependencies.iter().chain(unit.absent_headers());
        let settled: HashSet<_> = opening.iter().flat_map(|opening| &opening.inputs).collect();
        let is_input =
            |path: &&PathBuf| !path.starts_with(scratch.path()) && !settled.contains(path);
        let inputs: Vec<_> = consulted.filter(is_input).cloned().collect();
        let result = scratch.path().join("result");
        if fs::write(&result, format!("{said}\0{ptx}")).is_ok() {
            artifact.keep(&result, &inputs, started);
        }
        Ok(ptx)
    }

    /// Writes the headers and the source under `root`, and gives their folder and the source's path.
    fn write_files(&self, root: &Path, options: &mut Options) -> Result<(PathBuf, PathBuf)> {
        // Deep enough that no `..` in a header's name leads out.
        let depth = self.headers.iter().map(|(name, _)| name.matches("..").count()).max();
        let folder = root.join("in/".repeat(depth.unwrap_or(0))).join("program");
        let write = |name: &Path, text: &[u8]| {
            let relative: PathBuf =
                name.components().filter(|part| *part != Component::RootDir).collect();
            let path = folder.join(relative);
            let parents = [&folder, path.parent().unwrap_or(&folder)]
                .into_iter()
                .try_for_each(fs::create_dir_all);
            parents
                .and_then(|()| fs::write(&path, text))
                .trying_to("write", &path)
                .map(|()| path.clone())
        };
        for (name, text) in &self.headers {
            let copy = write(Path::new(name), text)?;
            if Path::new(name).is_absolute() {
                options.virtual_files.push((name.into(), copy));
            }
        }
        if options.device_by_default {
            let header = write(Path::new("__anywarp_default.h"), DEVICE_BY_DEFAULT)?;
            options.forced_includes.insert(0, header);
        }

        let mut text = self.source.clone();
        text.extend(b"\n\n#line 1 \"name expression\"\n");
        for (number, expression) in self.name_expressions.iter().enumerate() {
            text.extend(
                format!("extern \"C\" {{ __device__ auto* {PROBE}{number} = {expression}; }}\n")
                    .bytes(),
            );
        }
        let name = Path::new(&self.name);
        let is_free = |file: &&std::ffi::OsStr| file.len() < 200 && !folder.join(file).exists();
        let source = write(
            Path::new(name.file_name().filter(is_free).unwrap_or("default_program".as_ref())),
            &text,
        )?;
        options.include_folders.push(self.folder());
        options.temporary_include_folder = Some(folder.clone());
        Ok((folder, source))
    }

    /// Reads the probes' values, such as `= symbol;` or `= generic(symbol);`, and drops the probes.
    fn take_lowered_names(&self, ptx: &str) -> (String, BTreeMap<String, String>) {
        let (probes, kept): (Vec<&str>, Vec<&str>) =
            ptx.split_inclusive('\n').partition(|line| line.contains(PROBE));
        let lowered = |line: &str| {
            let (number, value) = line.split_once(PROBE)?.1.split_once(" = ")?;
            let symbol = value.trim_start_matches("generic(").split([')', ';']).next()?;
            Some((
                self.name_expressions.get(number.parse::<usize>().ok()?)?.clone(),
                symbol.to_owned(),
            ))
        };
        (kept.concat(), probes.into_iter().filter_map(lowered).collect())
    }
}

/// The PTX that `artifact` holds. Its warnings are added to `log`.
fn kept(artifact: &Artifact, log: &mut String) -> Option<String> {
    let text = fs::read_to_string(artifact.find()?.0.path()).ok()?;
    let (warnings, ptx) = text.rsplit_once('\0')?;
    *log += warnings;
    Some(ptx.to_owned())
}

/// NVRTC takes a flag and its value in one string, as in `-I folder`.
fn separated(flags: &[String]) -> Vec<OsString> {
    let split = |flag: &String| match flag.trim().split_once(' ') {
        Some((name, value)) if name.starts_with("--") && !name.contains('=') || name.len() == 2 => {
            vec![name.into(), value.trim_start().into()]
        }
        _ => vec![flag.trim().into()],
    };
    flags.iter().flat_map(split).collect()
}
