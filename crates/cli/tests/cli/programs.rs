//! Builds each program in `tests/programs/AREA` once, and runs it on every device.
//!
//! A program passes if it exits with status 0 and, where `NAME.expected` exists, prints just that.
//! Its opening comment may hold these lines:
//!
//! - `// flags: ...` adds to the compiler's command line; it may name files beside the program;
//! - `// devices: ...` lists the values of `--device` to run with, in place of `cpu interp`;
//! - `// without: ...` lists values of `ANYWARP_VULKAN_WITHOUT` to run with as well;
//! - `// status: N` is the exit status to expect.
//!
//! `ANYWARP_PROGRAMS=TEXT` runs only those whose `AREA/NAME` holds that text. With
//! `ANYWARP_EMULATOR=COMMAND`, that starts the compiler and the programs, on the CPU device alone.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use anywarp_toolchain::shell_quoted;

use crate::project::{Project, checkout, describe};

/// Vulkan's validation layer, where it is installed, reports on standard output.
const VULKAN: &str = "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation";

fn sources() -> Vec<PathBuf> {
    let children = |folder: PathBuf| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let root = checkout().join("tests/programs");
    let only = env::var("ANYWARP_PROGRAMS").unwrap_or_default();
    let mut sources: Vec<_> = (children(root.clone()).flat_map(children))
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "cu" || extension == "hip")
        })
        .filter(|path| path.strip_prefix(&root).unwrap().to_string_lossy().contains(&only))
        .collect();
    sources.sort();
    sources
}

fn check(source: &Path) -> Result<(), String> {
    let text = String::from_utf8_lossy(&fs::read(source).unwrap()).into_owned();
    let setting = |name: &str| {
        let mut comment = text.lines().take_while(|line| line.starts_with("//"));
        comment.find_map(|line| line.strip_prefix(&format!("// {name}:"))).map(str::trim)
    };
    let emulator = env::var("ANYWARP_EMULATOR").unwrap_or_default();
    let project = Project::new();
    let [folder, source_name, program] =
        [source.parent().unwrap(), source, &project.path("program")].map(shell_quoted);
    let built = project.shell(&format!(
        "cd {}; {emulator} \"$(command -v anywarp)\" cc {} -o {} {}",
        folder.display(),
        source_name.display(),
        program.display(),
        setting("flags").unwrap_or_default()
    ));
    if !built.status.success() {
        return Err(format!("did not build: {}", describe(&built)));
    }
    let status = setting("status").map_or(0, |status| status.parse().unwrap());
    let expected = fs::read(source.with_extension("expected")).ok();
    let devices = setting("devices").unwrap_or("cpu interp").split_whitespace();
    let masks = setting("without").unwrap_or_default().split_whitespace();
    let masked = masks.map(|mask| format!("vulkan ANYWARP_VULKAN_WITHOUT={mask}"));
    let is_wanted = |list: &String| emulator.is_empty() || list.split(',').all(|it| it == "cpu");
    for device in devices.map(String::from).chain(masked).filter(is_wanted) {
        let ran = project.shell(&format!("{VULKAN} ANYWARP_DEVICE={device} {emulator} ./program"));
        if ran.status.code() != Some(status)
            || String::from_utf8_lossy(&ran.stdout).contains("Validation ")
            || expected.as_ref().is_some_and(|text| *text != ran.stdout)
        {
            return Err(format!("wrong status or output on {device}: {}", describe(&ran)));
        }
    }
    Ok(())
}

#[test]
fn every_program_gives_the_right_answer() {
    let sources = sources();
    assert!(!sources.is_empty(), "no program was selected");
    let (pending, failures) = (Mutex::new(sources.iter()), Mutex::new(Vec::new()));
    let next = || pending.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(source) = next() {
                    if let Err(why) = check(source) {
                        failures.lock().unwrap().push(format!("{}: {why}", source.display()));
                    }
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(
        failures.is_empty(),
        "{}\n{} of {} programs failed",
        failures.join("\n"),
        failures.len(),
        sources.len()
    );
}
