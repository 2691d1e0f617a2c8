//! Installs conda-forge's clang in the user's data folder, which needs no root.
//!
//! A conda client that the user has does the work, since it knows their mirrors. Otherwise pip
//! fetches rattler, conda's own library for the job. Each shows its own progress bars.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use super::{VERSION, ask_version};
use crate::files::{self, Scratch, find_program};

/// About what an installation takes.
pub const DISK_SPACE: &str = "600 MB";

const CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];
const RATTLER: &str = "py-rattler==0.30.0";

/// Where [`install`] puts clang.
pub fn private_folder() -> Option<PathBuf> {
    Some(files::user_data_folder()?.join("clang"))
}

/// Installs clang, all at once or not at all, and gives the program's path.
pub fn install() -> io::Result<PathBuf> {
    let home = files::user_data_folder().ok_or_else(|| io::Error::other("HOME is not set"))?;
    files::create_private_folder(&home)?;
    // Here too are the remains of an installation that was interrupted.
    let work = home.join("clang-download");
    let _ = fs::remove_dir_all(&work);
    fs::create_dir(&work)?;
    let outcome = Scratch::inside(&work).and_then(|scratch| install_from(scratch.path()));
    let _ = fs::remove_dir(work);
    outcome
}

fn install_from(scratch: &Path) -> io::Result<PathBuf> {
    let (staged, package) = (scratch.join("clang"), format!("clang-{VERSION}"));
    if let Some(client) = CLIENTS.into_iter().find_map(find_program) {
        let create = ["create", "--yes", "--override-channels", "--channel", "conda-forge"];
        run(Command::new(client).args(create).arg("--prefix").arg(&staged).arg(&package))?;
    } else {
        let python = find_program("python3").ok_or_else(|| {
            io::Error::other("it takes micromamba, conda, or Python 3.10 or newer with pip")
        })?;
        let pip = ["-Em", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"];
        run(Command::new(&python).args(pip).arg("--target").arg(scratch).arg(RATTLER))?;
        let script = scratch.join("install.py");
        fs::write(&script, include_str!("install.py"))?;
        run(Command::new(python).arg("-E").arg(script).arg(&package).arg(&staged))?;
    }
    let program = Path::new("bin").join(package);
    if ask_version(&staged.join(&program)) != Some(VERSION) {
        return Err(io::Error::other("the downloaded clang does not run on this machine"));
    }
    let folder = private_folder().ok_or(io::ErrorKind::NotFound)?;
    let _ = fs::rename(&folder, scratch.join("replaced"));
    fs::rename(staged, &folder).map(|()| folder.join(program))
}

/// Standard output is the user's program's, so progress goes to standard error.
fn run(command: &mut Command) -> io::Result<()> {
    if command.stdin(Stdio::null()).stdout(io::stderr()).status()?.success() {
        return Ok(());
    }
    Err(io::Error::other(format!("{} failed, as it says above", command.get_program().display())))
}
