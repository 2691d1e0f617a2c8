//! What becomes of each source: an object, device code, preprocessed text or Make rules.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anywarp_image::Image;
use anywarp_system::{report, show};

use super::{Build, absent, in_output_folder, stem_with};
use crate::compile::{Side, Unit};
use crate::diagnostics::Diagnostic;
use crate::error::FileContext;
use crate::options::{Goal, Language};
use crate::{Error, Result, rules};

impl Build<'_> {
    /// Makes the output that belongs to one source.
    pub(super) fn translate(&mut self, source: &Path, language: Language) -> Result<()> {
        let options = self.options;
        let named = |extension| {
            options
                .output
                .clone()
                .unwrap_or_else(|| in_output_folder(options, stem_with(source, extension)))
        };
        let is_host_only = matches!(language, Language::C | Language::Cxx);
        match options.goal {
            Goal::Object => self.compile(source, language, &named("o"), &named("o")),
            Goal::Check => {
                self.compile(source, language, &self.scratch.path().join("unused.o"), &named("o"))
            }
            Goal::Preprocess | Goal::Dependencies if is_host_only => {
                self.preprocess_for_host(source, language)
            }
            Goal::Preprocess => {
                let (text, _) =
                    self.with_unit(source, language, |unit| unit.preprocess(&[Side::Device]))?;
                self.write(options.output.as_deref(), &text)
            }
            Goal::Dependencies => {
                let sides = [Side::Device, Side::Host];
                let (_, read) = self.with_unit(source, language, |unit| unit.preprocess(&sides))?;
                let target = in_output_folder(options, stem_with(source, "o"));
                let output = options.rules.file.as_deref().or(options.output.as_deref());
                self.write(output, &rules::text(&options.rules, &target, source, &read))
            }
            Goal::HostSource if matches!(language, Language::Cuda | Language::Hip) => {
                let (text, _) = self.with_unit(source, language, |unit| unit.host_source())?;
                self.write(Some(&named("cu.cpp.ii")), text.as_bytes())
            }
            Goal::HostSource => Err(Error::Usage(format!(
                "-cuda takes CUDA sources; if {} is one, add `-x cu`",
                source.display()
            ))),
            Goal::Image(extension) => {
                let image = self.device_code(source, language, &named(extension))?;
                self.write(Some(&named(extension)), &image.to_bytes())
            }
            _ => {
                let image = self.device_code(source, language, &named("ptx"))?;
                let text: String = image.units.iter().map(|unit| unit.ptx.as_ref()).collect();
                self.write(Some(&named("ptx")), text.as_bytes())
            }
        }
    }

    /// The device code of a source, or that in a file of PTX, an image, an object or a library.
    fn device_code(
        &mut self,
        file: &Path,
        language: Language,
        target: &Path,
    ) -> Result<Image<'static>> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let units = match language {
            Language::Cuda | Language::Hip => {
                let (ptx, read) = self.with_unit(file, language, |unit| unit.ptx())?;
                self.write_rules(file, target, &read)?;
                Image::of_ptx(name, ptx).units
            }
            Language::DeviceCode => {
                let bytes = fs::read(file).trying_to("read", file)?;
                let image = Image::parse(&bytes)
                    .map_err(|error| Error::Usage(format!("{name}: {error}")))?;
                image.into_owned().units
            }
            Language::Linkable => {
                let bytes = fs::read(file).trying_to("read", file)?;
                let images =
                    Image::embedded_in(&bytes).into_iter().filter(|image| image.relocatable);
                images.flat_map(|image| image.into_owned().units).collect()
            }
            Language::C | Language::Cxx => {
                return Err(Error::Usage(format!(
                    "{name} holds no device code; if it is CUDA, add `-x cu`"
                )));
            }
        };
        Ok(Image { units, relocatable: self.options.relocatable })
    }

    pub(super) fn link_image(
        &mut self,
        files: &[(&Path, Language)],
        extension: &str,
    ) -> Result<()> {
        let default = || in_output_folder(self.options, format!("a_dlink.{extension}"));
        let output = self.options.output.clone().unwrap_or_else(default);
        let mut linked = Image::default();
        for (file, language) in files {
            linked.units.extend(self.device_code(file, *language, &output)?.units);
        }
        self.write(Some(&output), &linked.to_bytes())
    }

    /// Compiles a source to `object`. Make rules, if they are asked for, name `target`.
    pub(super) fn compile(
        &mut self,
        source: &Path,
        language: Language,
        object: &Path,
        target: &Path,
    ) -> Result<()> {
        let read = match language {
            Language::Cuda | Language::Hip => {
                let (ptx, read) = self.with_unit(source, language, |unit| unit.object(object))?;
                if self.options.keep {
                    let folder = self.options.keep_folder.clone().unwrap_or_default();
                    self.write(Some(&folder.join(stem_with(source, "ptx"))), ptx.as_bytes())?;
                }
                read
            }
            Language::C | Language::Cxx => self.compile_for_host(source, language, object)?,
            Language::DeviceCode | Language::Linkable => {
                let message =
                    "is device code alone; load it with cuModuleLoad, or use -cubin or -fatbin";
                return Err(Error::Usage(format!("{} {message}", source.display())));
            }
        };
        self.write_rules(source, target, &read)
    }

    /// Does `work` on a source and shows clang's messages. Also gives the files that were read.
    fn with_unit<T>(
        &mut self,
        source: &Path,
        language: Language,
        work: impl FnOnce(&mut Unit) -> Result<T>,
    ) -> Result<(T, BTreeSet<PathBuf>)> {
        let mut unit = Unit::new(self.options, self.toolkit, source, language)?;
        let outcome = work(&mut unit);
        if !matches!(outcome, Err(Error::Environment(_))) {
            unit.diagnostics.iter().for_each(|diagnostic| show(&diagnostic.shown));
        }
        let missing = unit.diagnostics.iter().filter_map(Diagnostic::missing_header);
        missing.filter_map(absent::explanation).for_each(report);
        self.consulted.extend(unit.absent_headers().chain(&unit.dependencies).cloned());
        Ok((outcome?, unit.dependencies))
    }

    fn write_rules(&self, source: &Path, target: &Path, read: &BTreeSet<PathBuf>) -> Result<()> {
        let settings = &self.options.rules;
        if !settings.while_compiling {
            return Ok(());
        }
        let file = settings.file.clone().unwrap_or_else(|| target.with_extension("d"));
        self.write(Some(&file), &rules::text(settings, target, source, read))
    }
}
