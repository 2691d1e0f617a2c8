//! What goes wrong around a program; `docs/faults.md` has the behaviour. No test judges by a clock.

mod cache;
mod process;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anywarp_toolchain::shell_quoted;

use crate::project::{Project, checkout, describe};

const ALL: [&str; 3] = ["cpu", "interp", "vulkan"];

fn sources() -> String {
    shell_quoted(checkout().join("crates/cli/tests/cli/faults")).display().to_string()
}

/// A folder with the program `cases` and the library `bad_disk.so`.
fn with_cases() -> Project {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let built = BUILT.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faults");
        fs::create_dir_all(&folder).unwrap();
        Project::new().output(&format!(
            "cd {}; from={}; cc -shared -fPIC \"$from/bad_disk.c\" -o bad_disk.so
            anywarp cc -rdc=true -I\"$from/../../../../../tests/programs/runtime\" \\
                \"$from/cases.cu\" -lcuda -lnvrtc -lnvidia-ml -o cases",
            shell_quoted(&folder).display(),
            sources()
        ));
        folder
    });
    let project = Project::new();
    project.output(&format!("ln -s {}/* .", shell_quoted(built).display()));
    project
}

/// What a script that must succeed prints, and what it says on stderr.
#[track_caller]
fn both(project: &Project, script: &str) -> (String, String) {
    let output = project.shell(&format!("ulimit -c 0; {script}"));
    assert!(output.status.success(), "{script}\n{}", describe(&output));
    [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).into()
}

/// Checks that a script succeeds on each device, prints just this, and says each of `pieces`.
#[track_caller]
fn check(devices: &[&str], script: &str, expected: &str, pieces: &[&str]) {
    let project = with_cases();
    for device in devices {
        let (printed, said) = both(&project, &format!("export ANYWARP_DEVICE={device}; {script}"));
        let is_explained = pieces.iter().all(|piece| said.contains(piece));
        assert!(printed == expected && is_explained, "{script} on {device}\n{printed}{said}");
    }
}
