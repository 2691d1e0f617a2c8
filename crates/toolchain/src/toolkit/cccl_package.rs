//! Downloads CCCL (Thrust, CUB and libcu++) with pip, pinned by version and checksum.
//!
//! Only the headers and CMake files are kept. All of them are under open licences from CCCL 3.1 on;
//! 3.0 has four that are not. The command's build script also includes this file, so it uses
//! nothing but the standard library.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

/// The version of CCCL.
pub const VERSION: &str = "3.1.4";

const REQUIREMENT: &str = "nvidia-cuda-cccl==13.1.115 \
    --hash=sha256:d4a9e0590cd34290cda27f402a67fbf42e3ed043bdd927c6dd52419c860f2f92";

/// The package holds only headers, so the build for one platform serves all.
const PLATFORM: &str = "manylinux2014_x86_64";

/// Makes the new folder `destination`, with `include/cccl` and `lib/cmake` in it.
pub fn download(destination: &Path) -> io::Result<()> {
    let work = destination.join("download");
    fs::create_dir_all(&work)?;
    fs::write(work.join("requirements.txt"), REQUIREMENT)?;
    let python = |arguments: &[&str]| {
        // While pip builds anywarp, its variables hide pip itself.
        let mut command = Command::new("python3");
        let output =
            command.arg("-Em").args(arguments).current_dir(&work).stdin(Stdio::null()).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let reason =
            said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it gave no reason");
        output
            .status
            .success()
            .then_some(())
            .ok_or_else(|| io::Error::other(reason.trim().to_owned()))
    };
    python(&[
        "pip",
        "download",
        "--quiet",
        "--disable-pip-version-check",
        "--retries=1",
        "--timeout=20",
        "--no-deps",
        "--only-binary=:all:",
        "--platform",
        PLATFORM,
        "--require-hashes",
        "-r",
        "requirements.txt",
    ])?;
    let wheel = (fs::read_dir(&work)?.flatten())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .find(|name| name.ends_with(".whl"))
        .ok_or_else(|| io::Error::other("pip saved no package"))?;
    python(&["zipfile", "--extract", &wheel, "."])?;
    for (parent, name) in [("include", "cccl"), ("lib", "cmake")] {
        fs::create_dir(destination.join(parent))?;
        let kept = Path::new(parent).join(name);
        fs::rename(work.join("nvidia/cu13").join(&kept), destination.join(kept))?;
    }
    unmark_deduction_guides(destination)?;
    fs::remove_dir_all(work)
}

/// clang refuses a deduction guide that is marked `__host__`, and needs no mark on one.
fn unmark_deduction_guides(destination: &Path) -> io::Result<()> {
    let path = destination.join("include/cccl/cuda/std/string_view");
    let text = fs::read_to_string(&path)?;
    fs::write(path, text.replace("\n_CCCL_HOST basic_string_view(", "\nbasic_string_view("))
}
