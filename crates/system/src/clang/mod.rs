//! Finds the clang that compiles CUDA C++ to PTX and LLVM IR to machine code.

mod install;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;
use std::{env, fmt, fs};

pub use install::{DISK_SPACE, install, private_folder};

use crate::files::find_program;

/// The variable that names the clang to use.
pub const VARIABLE: &str = "ANYWARP_CLANG";

/// The major version of clang that anywarp is developed with, and installs.
pub const VERSION: u32 = 22;
/// The oldest that it takes.
pub const OLDEST: u32 = 19;
/// The versions that are looked for by name, best first.
const PREFERRED: [u32; 5] = [VERSION, 23, 21, 20, OLDEST];

/// An installed clang.
#[derive(Clone, Debug)]
pub struct Clang {
    path: PathBuf,
    identity: String,
    version: u32,
}

/// Why there is no clang to use. The message says how to get one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    /// None is installed that is new enough.
    NotInstalled,
    /// [`VARIABLE`] names something else.
    BadChoice(PathBuf),
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInstalled => write!(f, "clang {OLDEST} or newer was not found"),
            Self::BadChoice(path) => {
                write!(
                    f,
                    "{VARIABLE} names {}, which is no clang {OLDEST} or newer",
                    path.display()
                )
            }
        }?;
        write!(
            f,
            "; install it with `anywarp doctor --install-clang`, which needs no root, or with \
             `sudo apt-get install clang-{VERSION}`, or set {VARIABLE} to its path"
        )
    }
}

impl std::error::Error for Missing {}

/// The clang that [`VARIABLE`] names, or else the best installed one. It is looked for once.
pub fn find() -> Result<&'static Clang, Missing> {
    static FOUND: OnceLock<Result<Clang, Missing>> = OnceLock::new();
    FOUND.get_or_init(search).as_ref().map_err(Clone::clone)
}

fn search() -> Result<Clang, Missing> {
    if let Some(chosen) = env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
        return Clang::at(&chosen).ok_or_else(|| Missing::BadChoice(chosen.into()));
    }
    let places = |version: u32| {
        let installed = [
            format!("clang-{version}"),
            format!("/usr/lib/llvm-{version}/bin/clang"),
            format!("/usr/lib/llvm{version}/bin/clang"),
            format!("/usr/lib64/llvm{version}/bin/clang"),
            format!("/usr/local/bin/clang-{version}"),
            format!("/opt/homebrew/opt/llvm@{version}/bin/clang"),
        ];
        let private = private_folder().map(|folder| folder.join(format!("bin/clang-{version}")));
        installed.into_iter().map(PathBuf::from).chain(private)
    };
    let mut all = PREFERRED.into_iter().flat_map(places).chain(["clang".into()]);
    all.find_map(Clang::at).ok_or(Missing::NotInstalled)
}

/// Asking takes as long as compiling a small kernel, and most installations say it in their path.
fn version_in_path(path: &Path) -> Option<u32> {
    let number_after = |part: &Path, prefix: &str| {
        part.file_name()?.to_str()?.strip_prefix(prefix)?.trim_start_matches('-').parse().ok()
    };
    number_after(path, "clang").or_else(|| number_after(path.ancestors().nth(2)?, "llvm"))
}

fn ask_version(path: &Path) -> Option<u32> {
    let outcome = crate::child::filter(Command::new(path).arg("-dumpversion"), &[]).ok()?;
    String::from_utf8(outcome.output).ok()?.trim().split('.').next()?.parse().ok()
}

impl Clang {
    /// The program of this name or path, if it is new enough.
    fn at(name: impl AsRef<Path>) -> Option<Self> {
        let path = std::path::absolute(find_program(name)?).ok()?;
        let file = fs::canonicalize(&path).ok()?;
        let stated = version_in_path(&path).or_else(|| version_in_path(&file));
        let version = stated.or_else(|| ask_version(&path)).filter(|&version| version >= OLDEST)?;
        let stamp = fs::metadata(&file).ok().and_then(|metadata| {
            Some((metadata.len(), metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?))
        });
        Some(Self { path, identity: format!("{file:?} {stamp:?}"), version })
    }

    /// The program's absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Text that changes when clang is replaced or upgraded, for cache keys.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A command that runs it, with no arguments yet.
    pub fn command(&self) -> Command {
        Command::new(&self.path)
    }

    /// Its major version.
    pub fn version(&self) -> u32 {
        self.version
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_read_from_the_usual_paths() {
        for (path, version) in [
            ("/usr/bin/clang-19", Some(19)),
            ("/usr/lib/llvm-22/bin/clang", Some(22)),
            ("/usr/lib64/llvm20/bin/clang", Some(20)),
            ("/opt/llvm/bin/clang", None),
            ("/home/me/clang-wrapper", None),
        ] {
            assert_eq!(version_in_path(Path::new(path)), version, "{path}");
        }
    }
}
