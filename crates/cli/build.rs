//! Says where the command finds its toolkit's contents, as the Rust expression in `contents.rs`.
//!
//! A release build must need nothing from the checkout, and `cargo install` copies only executables.
//! So it builds the library with a nested Cargo and embeds it, with the headers and CCCL. Any other
//! build points at the checkout and at the library that Cargo puts beside the command.

#[path = "../toolchain/src/toolkit/cccl_package.rs"]
mod cccl_package;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each file's name in its folder, and where it is now.
type Files = Vec<(PathBuf, PathBuf)>;

const SOURCE_FOLDERS: [&str; 4] = ["include", "devicelib", "python/anywarp", "python/startup"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let checkout = manifest.ancestors().nth(2).ok_or("the crate is not in its workspace")?;
    let expression = if env::var("PROFILE")? == "release" {
        embedded(checkout, &out)?
    } else {
        let build_folder = out.ancestors().nth(3).ok_or("OUT_DIR is not in a build folder")?;
        format!(
            "Contents::Checkout {{ sources: {checkout:?}.into(), build_folder: {build_folder:?}.into() }}"
        )
    };
    Ok(fs::write(out.join("contents.rs"), expression)?)
}

fn embedded(checkout: &Path, out: &Path) -> Result<String> {
    for watched in SOURCE_FOLDERS.iter().chain(&["crates", "Cargo.toml", "Cargo.lock"]) {
        println!("cargo::rerun-if-changed={}", checkout.join(watched).display());
    }
    let library = match &*env::var("CARGO_CFG_TARGET_OS")? {
        "windows" => "anywarp.dll",
        "macos" => "libanywarp.dylib",
        _ => "libanywarp.so",
    };
    let built = build_library(checkout, out)?.join(library);
    let mut files = vec![(Path::new("lib64").join(library), built)];
    for folder in SOURCE_FOLDERS {
        list(checkout, Path::new(folder), &mut files)?;
    }
    let mut hasher = Xxh3::new();
    for (name, path) in &files {
        hasher.update(name.as_os_str().as_encoded_bytes());
        hasher.update(&fs::read(path)?);
    }
    let name = format!("{}-{:012x}", env::var("CARGO_PKG_VERSION")?, hasher.digest() >> 16);
    let (files, cccl) = (table(&files), table(&cccl(out)?));
    Ok(format!("Contents::Embedded {{ name: {name:?}, files: {files}, cccl: {cccl} }}"))
}

/// Gives the folder that it is in.
fn build_library(checkout: &Path, out: &Path) -> Result<PathBuf> {
    let (target, folder) = (env::var("TARGET")?, out.join("library"));
    let status = Command::new(env::var("CARGO")?)
        .args([
            "build",
            "--release",
            "--package",
            "anywarp-capi",
            "--target",
            &target,
            "--target-dir",
        ])
        .arg(&folder)
        .current_dir(checkout)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err("the library did not build".into());
    }
    Ok(folder.join(target).join("release"))
}

/// CCCL's files, or none if they cannot be had now. The command then downloads them when needed.
fn cccl(out: &Path) -> Result<Files> {
    let folder = out.join(format!("cccl-{}", cccl_package::VERSION));
    if !folder.exists() {
        let staged = out.join("cccl-download");
        let _ = fs::remove_dir_all(&staged);
        if let Err(error) = cccl_package::download(&staged) {
            println!(
                "cargo::warning=Thrust, CUB and libcu++ will be downloaded on first use: {error}"
            );
            return Ok(Files::new());
        }
        fs::rename(staged, &folder)?;
    }
    let mut files = Files::new();
    list(&folder, Path::new(""), &mut files)?;
    Ok(files)
}

fn list(root: &Path, name: &Path, files: &mut Files) -> io::Result<()> {
    let path = root.join(name);
    if !path.is_dir() {
        files.push((name.to_owned(), path));
        return Ok(());
    }
    let mut children =
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    children.retain(|child| child != "__pycache__");
    children.sort();
    children.iter().try_for_each(|child| list(root, &name.join(child), files))
}

fn table(files: &Files) -> String {
    let rows: String = files
        .iter()
        .map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),\n"))
        .collect();
    format!("&[{rows}]")
}
