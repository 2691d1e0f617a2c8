//! A user's folder in which a test writes files and runs shell commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anywarp_system::files::Scratch;

/// No command of a test may hang the suite.
const TIME_LIMIT_SECONDS: &str = "300";

/// Prints `sum 28`.
pub const SUM: &str = r#"#include <cstdio>
__global__ void add(int* sum) { atomicAdd(sum, threadIdx.x); }
int main() {
  int* sum;
  cudaMallocManaged(&sum, sizeof(int));
  *sum = 0;
  add<<<1, 8>>>(sum);
  cudaDeviceSynchronize();
  printf("sum %d\n", *sum);
}
"#;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub struct Project(Scratch);

impl Project {
    pub fn new() -> Self {
        Self(Scratch::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a script in this folder. `anywarp` is on the path, and `with_env` applies `anywarp env`.
    pub fn shell(&self, script: &str) -> Output {
        self.command(script).output().unwrap()
    }

    /// What [`Project::shell`] runs.
    pub fn command(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_anywarp")).parent().unwrap();
        let preamble = r#"PATH="$0:$PATH"; with_env() { eval "$(anywarp env)"; }"#;
        let mut command = Command::new("timeout");
        command
            .args([TIME_LIMIT_SECONDS, "sh", "-ec", &format!("{preamble}\n{script}")])
            .arg(folder);
        command.env("ANYWARP_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("XDG_CONFIG_HOME", self.path("config"));
        // Cargo's own library path would find the library for programs that lack a run path.
        command.env_remove("LD_LIBRARY_PATH").env_remove("ANYWARP_DEVICE");
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// The standard output of a script that must succeed.
    #[track_caller]
    pub fn output(&self, script: &str) -> String {
        let output = self.shell(script);
        assert!(output.status.success(), "{script}\n{}", describe(&output));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Checks that a script fails, and that its standard error holds each of `pieces`.
    #[track_caller]
    pub fn refuses(&self, script: &str, pieces: &[&str]) -> String {
        let output = self.shell(script);
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        let is_explained = pieces.iter().all(|piece| said.contains(piece));
        assert!(!output.status.success() && is_explained, "{script}\n{}", describe(&output));
        said
    }
}

pub fn describe(output: &Output) -> String {
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    format!("{}\n{stdout}{stderr}", output.status)
}
