//! `anywarp doctor`: tries each thing that anywarp needs, and names the fix for each that fails.

use std::process::{self, ExitCode};
use std::{env, fs};

use anywarp_system::cache::{self, Cache};
use anywarp_system::files::{Scratch, find_program};
use anywarp_system::{choice, clang};
use anywarp_toolchain::options::Personality;
use anywarp_toolchain::toolkit::cccl_package;
use anywarp_toolchain::{Options, Result, Toolkit, driver};
use clap::{ArgMatches, Command};

use super::arguments::switch;
use crate::library::Library;
use crate::self_test::SelfTest;
use crate::{answer, offer, toolkit};

/// What was found, or what is wrong and how to fix it.
type Finding = std::result::Result<String, String>;

const TRIAL: &str = "__global__ void square(int* x) { x[threadIdx.x] = threadIdx.x * threadIdx.x; }
int main() {
  int *x, last = 0;
  cudaMalloc(&x, 32 * sizeof(int));
  square<<<1, 32>>>(x);
  cudaMemcpy(&last, x + 31, sizeof last, cudaMemcpyDeviceToHost);
  return last != 961;
}
";

pub fn define(command: Command) -> Command {
    command.about("Build and run a kernel, and name the fix for whatever is missing").args([
        switch("install-clang", "Install conda-forge's clang for this user; it needs no root"),
        switch("fetch", "Download Thrust, CUB and libcu++ now"),
        switch("self-test", "Test that each device gives right answers"),
    ])
}

pub fn main(given: &ArgMatches) -> Result<ExitCode> {
    let [fetch, self_test, install_clang] =
        ["fetch", "self-test", "install-clang"].map(|name| given.get_flag(name));
    let private =
        clang::private_folder().map(|it| it.join(format!("bin/clang-{}", clang::VERSION)));
    if install_clang && private.and_then(find_program).is_none() {
        offer::install_clang()?;
    }
    let toolkit = toolkit()?;
    if fetch && !toolkit.has_cccl() {
        toolkit.fetch_cccl()?;
    }
    let mut is_ready = true;
    let mut require = |subject, finding: Finding| {
        is_ready &= finding.is_ok();
        report(subject, "MISSING", finding).map(|_| is_ready)
    };
    require("toolkit", Ok(toolkit.root().display().to_string()))?;
    require("clang", check_clang())?;
    require("linker", check_linker())?;
    if require("device", check_devices(&toolkit))? {
        require("a kernel", try_a_kernel(&toolkit).map_err(|error| error.to_string()))?;
    }
    report("Thrust, CUB", "optional", check_cccl(&toolkit))?;
    report("cache", "optional", check_cache())?;
    if self_test {
        is_ready &= test_devices(&toolkit)?;
    }
    Ok(if is_ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Tests each device that can be used, or those that `--device` names.
fn test_devices(toolkit: &Toolkit) -> Result<bool> {
    let (test, mut all_pass) = (SelfTest::build(toolkit)?, true);
    let is_limited = choice::from_environment().is_some();
    for device in Library::load(toolkit)?.listing()? {
        match &device.problem {
            _ if is_limited && !device.is_chosen => {}
            Some(problem) => _ = report(&device.name, "unusable", Err(problem.clone()))?,
            None => all_pass &= test.passes_on(&device)?,
        }
    }
    Ok(all_pass)
}

fn report(subject: &str, if_wrong: &str, finding: Finding) -> Result<ExitCode> {
    let (verdict, text) = finding.map_or_else(|text| (if_wrong, text), |text| ("ok", text));
    answer(format!("{verdict:<9}{subject:<13}{text}"))
}

fn check_clang() -> Finding {
    let clang = clang::find().map_err(|missing| missing.to_string())?;
    let lacking = match clang.version() < clang::VERSION {
        true => format!("; launches from kernels need {}", clang::VERSION),
        false => String::new(),
    };
    Ok(format!("{}, version {}{lacking}", clang.path().display(), clang.version()))
}

fn check_linker() -> Finding {
    let found =
        find_program("ld").ok_or("there is no `ld`; install it with `sudo apt-get install g++`")?;
    Ok(found.display().to_string())
}

fn check_devices(toolkit: &Toolkit) -> Finding {
    let devices = Library::load(toolkit).and_then(|library| library.devices());
    let devices = devices.map_err(|error| format!("{error}; see `anywarp devices`"))?;
    Ok(devices.into_iter().map(|device| device.name).collect::<Vec<_>>().join("; "))
}

fn try_a_kernel(toolkit: &Toolkit) -> std::result::Result<String, Box<dyn std::error::Error>> {
    let scratch = Scratch::new()
        .map_err(|error| format!("{}: {error}; set TMPDIR", env::temp_dir().display()))?;
    let (source, program) = (scratch.path().join("trial.cu"), scratch.path().join("trial"));
    fs::write(&source, TRIAL)?;
    let options =
        Options::parse(Personality::Nvcc, &[source.into(), "-o".into(), program.clone().into()])?;
    driver::build(&options, toolkit).map_err(|error| {
        format!("{error}; if a C++ header or library is missing, `sudo apt-get install g++`")
    })?;
    if !process::Command::new(program).status()?.success() {
        return Err("it gave a wrong answer; please report this".into());
    }
    Ok("built, ran and gave the right answer".to_owned())
}

fn check_cccl(toolkit: &Toolkit) -> Finding {
    let advice =
        "will be downloaded with pip when a source needs them, or now by `anywarp doctor --fetch`";
    toolkit.has_cccl().then(|| format!("CCCL {}", cccl_package::VERSION)).ok_or(advice.to_owned())
}

fn check_cache() -> Finding {
    let cache = Cache::of_user();
    let root = cache.root().display();
    match cache.folder("programs").and_then(|folder| Scratch::inside(&folder)) {
        Ok(_) => Ok(root.to_string()),
        Err(error) => Err(format!(
            "{root}: {error}; every run will compile anew until {} names a writable folder",
            cache::VARIABLE
        )),
    }
}
