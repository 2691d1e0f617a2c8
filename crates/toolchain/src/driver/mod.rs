//! Carries out a command line: sends each input to its compiler, then gathers the results.

mod absent;
mod cached;
mod host;
mod link;
mod members;
mod probe;
mod translate;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anywarp_system::files::Scratch;
use anywarp_system::{clang, report};
pub use cached::{Program, cached_program};
pub use probe::{answer, version_line};

use crate::error::FileContext;
use crate::options::{Goal, Input, Language};
use crate::process::joined;
use crate::{Error, Options, Result, Toolkit, os};

/// Builds what `options` asks for. Compilers' messages go to standard error.
pub fn build(options: &Options, toolkit: &Toolkit) -> Result<()> {
    Build::new(options, toolkit)?.run()
}

/// The file that a link makes.
pub fn linked_file(options: &Options) -> PathBuf {
    let default = match options.goal {
        Goal::Archive => "a.a",
        Goal::DeviceLink => "a_dlink.o",
        _ => "a.out",
    };
    options.output.clone().unwrap_or_else(|| in_output_folder(options, default))
}

fn in_output_folder(options: &Options, name: impl AsRef<Path>) -> PathBuf {
    options.output_folder.clone().unwrap_or_default().join(name)
}

fn stem_with(source: &Path, extension: &str) -> PathBuf {
    joined(source.file_stem().unwrap_or_default(), format!(".{extension}")).into()
}

struct Build<'a> {
    options: &'a Options,
    toolkit: &'a Toolkit,
    scratch: Scratch,
    /// Every file that the result depends on, or would if it existed.
    consulted: BTreeSet<PathBuf>,
}

impl<'a> Build<'a> {
    fn new(options: &'a Options, toolkit: &'a Toolkit) -> Result<Self> {
        let scratch = os::scratch()?;
        Ok(Self { options, toolkit, scratch, consulted: BTreeSet::new() })
    }

    fn run(&mut self) -> Result<()> {
        let options = self.options;
        if options.verbose {
            probe::describe_toolkit(options, self.toolkit)?;
        }
        // Host code in CUDA sources is clang's, so clang answers for the host compiler.
        if ["--version", "-dumpversion", "-dumpmachine"]
            .iter()
            .any(|flag| options.has_host_flag(flag))
        {
            return self.execute(clang::find()?.command().args(&options.host_flags), "clang");
        }
        options.remarks.iter().collect::<BTreeSet<_>>().into_iter().for_each(report);
        let files = self.checked_files()?;
        if let Goal::Image(extension) = options.goal
            && (options.links_device_code || files.len() > 1 && options.output.is_some())
        {
            return self.link_image(&files, extension);
        }
        let is_gathered = matches!(options.goal, Goal::Link | Goal::Archive | Goal::DeviceLink);
        if !is_gathered {
            let sources: Vec<_> =
                files.iter().filter(|(_, language)| *language != Language::Linkable).collect();
            if sources.len() > 1 && options.output.is_some() {
                let message = "-o names one file, but each of several sources makes its own";
                return Err(Error::Usage(format!("{message}; compile them one by one")));
            }
            return sources
                .iter()
                .try_for_each(|(source, language)| self.translate(source, *language));
        }

        let mut inputs = options.inputs.clone();
        for (index, input) in inputs.iter_mut().enumerate() {
            let Input::File(file) = input else { continue };
            self.consulted.insert(file.clone());
            if let Some(language) =
                options.language_of(file).filter(|&language| language != Language::Linkable)
            {
                let object =
                    self.scratch.path().join(joined(format!("{index}-"), stem_with(file, "o")));
                self.compile(file, language, &object, &linked_file(options))?;
                *file = object;
            }
        }
        self.gather(&inputs, &linked_file(options))
    }

    /// The input files with their languages, once it is sure that all are there and none is lost.
    fn checked_files(&self) -> Result<Vec<(&'a Path, Language)>> {
        let options = self.options;
        if options.inputs.is_empty() {
            return Err(Error::Usage("no input files; see --help".to_owned()));
        }
        let output = options.output.as_ref().and_then(|path| fs::canonicalize(path).ok());
        let check = |file: &'a Path| {
            let name = file.display();
            let canonical = if options.dry_run {
                None
            } else {
                Some(fs::canonicalize(file).trying_to("read", file)?)
            };
            if canonical.is_some() && canonical == output && file.is_file() {
                return Err(Error::Usage(format!("-o would overwrite the input {name}")));
            }
            if file.is_dir() {
                return Err(Error::Usage(format!(
                    "{name} is a folder; name the source files in it"
                )));
            }
            let language = options.language_of(file).ok_or_else(|| {
                Error::Usage(format!("cannot tell what {name} holds; if it is CUDA, add `-x cu`"))
            })?;
            Ok((file, language))
        };
        options.files().map(check).collect()
    }

    /// Writes to a file, or to standard output if there is none or it is `-`.
    fn write(&self, file: Option<&Path>, bytes: &[u8]) -> Result<()> {
        match file.filter(|file| *file != Path::new("-")) {
            _ if self.options.dry_run => Ok(()),
            Some(file) => fs::write(file, bytes).trying_to("write", file),
            None => io::stdout().write_all(bytes).trying_to("write to", "standard output"),
        }
    }
}
