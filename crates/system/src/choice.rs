//! How devices are named, and the default that a user has saved. The command and the library both
//! read these.

use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, fs, io};

use crate::{files, os};

/// The variable that lists the devices that a program gets.
pub const VARIABLE: &str = "ANYWARP_DEVICE";

const MAX_DEVICES: usize = 64;

/// A device, as users write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// `cpu`
    Cpu,
    /// `interp`
    Interp,
    /// `nvidia:N`, or `nvidia` for all cards.
    Nvidia(Option<usize>),
    /// `vulkan:N`, or `vulkan` for the best.
    Vulkan(Option<usize>),
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (kind, number) = text.split_once(':').map_or((text, None), |it| (it.0, Some(it.1)));
        match (kind, number.map(str::parse).transpose()) {
            ("cpu", Ok(None)) => Ok(Self::Cpu),
            ("interp", Ok(None)) => Ok(Self::Interp),
            ("nvidia", Ok(number)) => Ok(Self::Nvidia(number)),
            ("vulkan", Ok(number)) => Ok(Self::Vulkan(number)),
            _ => Err(format!(
                "there is no device '{text}'; choose from cpu, interp, nvidia[:N] and vulkan[:N]"
            )),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Cpu => ("cpu", None),
            Self::Interp => ("interp", None),
            Self::Nvidia(number) => ("nvidia", number),
            Self::Vulkan(number) => ("vulkan", number),
        };
        f.write_str(kind)?;
        number.map_or(Ok(()), |number| write!(f, ":{number}"))
    }
}

/// Reads a list such as `cpu,cpu`.
pub fn parse_list(text: &str) -> Result<Vec<Name>, String> {
    if text.split(',').count() > MAX_DEVICES {
        return Err(format!("{VARIABLE} lists more than {MAX_DEVICES} devices"));
    }
    text.split(',').map(str::parse).collect()
}

/// What [`VARIABLE`] lists, if it is set.
pub fn from_environment() -> Option<Result<Vec<Name>, String>> {
    let text = std::env::var_os(VARIABLE)?.to_string_lossy().into_owned();
    (!text.trim().is_empty()).then(|| parse_list(&text))
}

/// The default that `anywarp devices use` has saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// Which device.
    pub name: Name,
    /// What it called itself when it was tested. Numbers move when hardware does.
    pub model: String,
}

impl Saved {
    /// The file that holds it.
    pub fn path() -> io::Result<PathBuf> {
        let folder = os::user_config_folder().ok_or_else(|| io::Error::other("HOME is not set"))?;
        Ok(folder.join("anywarp/device"))
    }

    /// The saved default, if there is one.
    pub fn read() -> Option<Result<Self, String>> {
        Some(Self::parse(&String::from_utf8_lossy(&fs::read(Self::path().ok()?).ok()?)))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        let name = lines.next().unwrap_or_default().parse()?;
        Ok(Self { name, model: lines.next().unwrap_or_default().trim().to_owned() })
    }

    /// Makes it the default.
    pub fn write(&self) -> io::Result<()> {
        let path = Self::path()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        files::write_atomically(&path, format!("{}\n{}\n", self.name, self.model).as_bytes())
    }

    /// Leaves the choice to anywarp again.
    pub fn forget() -> io::Result<()> {
        match fs::remove_file(Self::path()?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back_and_others_are_refused() {
        for text in ["cpu", "interp", "nvidia", "nvidia:2", "vulkan", "vulkan:0"] {
            assert_eq!(text.parse::<Name>().unwrap().to_string(), text);
        }
        for text in ["", "gpu", "cpu:0", "nvidia:", "vulkan:-1", "cpu,,cpu"] {
            assert!(parse_list(text).unwrap_err().contains("there is no device"), "{text}");
        }
    }

    #[test]
    fn a_default_that_a_windows_editor_saved_is_read() {
        let saved = Saved { name: Name::Vulkan(Some(1)), model: "Radeon 780M".into() };
        assert_eq!(Saved::parse("\u{feff}vulkan:1\r\nRadeon 780M\r\n"), Ok(saved));
    }
}
