//! `testgen`: holds devices to the interpreter on a range of generated kernels.

mod candidate;
mod supervisor;
mod worker;

use std::error::Error;
use std::num::NonZero;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anywarp_system::choice::{self, Name};
use anywarp_testgen::parse_seeds;

use candidate::Candidate;
use supervisor::Campaign;

const USAGE: &str = "\
usage: testgen SEEDS [OPTIONS]

Runs the kernel of each seed, such as 7 or 0..1000, on the interpreter and on each device.

  --device LIST       from interp, cpu and vulkan[:N] (default: all three)
  --jobs N            processes at once (default: one for each core)
  --seconds N         start no kernel on a device after this long
  --patience SECONDS  how long one kernel may take before it counts as hung (default: 120)
  --shrink            print the smallest failing form of each kernel that fails; a crash is fatal
";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("testgen: {error}; see `testgen --help`");
            ExitCode::from(2)
        }
    }
}

/// Says whether every kernel agreed.
fn run() -> Outcome<bool> {
    let mut words = pico_args::Arguments::from_env();
    if words.contains(["-h", "--help"]) {
        print!("{USAGE}");
        return Ok(true);
    }
    if let Some(device) = words.opt_value_from_str(worker::OPTION)? {
        return worker::serve(device).map(|()| true);
    }
    let devices = words.opt_value_from_fn("--device", choice::parse_list)?;
    let devices = devices.unwrap_or_else(|| vec![Name::Interp, Name::Cpu, Name::Vulkan(None)]);
    let jobs: Option<NonZero<usize>> = words.opt_value_from_str("--jobs")?;
    let campaign = Campaign {
        jobs: jobs.map_or_else(std::thread::available_parallelism, Ok)?.get(),
        duration: words.opt_value_from_str("--seconds")?.map_or(Duration::MAX, Duration::from_secs),
        patience: Duration::from_secs(words.opt_value_from_str("--patience")?.unwrap_or(120)),
    };
    let shrinks = words.contains("--shrink");
    let seeds = words.opt_free_from_fn(parse_seeds)?.ok_or("no seeds are given")?;
    if let Some(word) = words.finish().first() {
        return Err(format!("{word:?} is no option").into());
    }

    let mut all_agree = true;
    for device in devices {
        if shrinks {
            let candidate = Candidate::open(device)?;
            for mismatch in seeds.clone().filter_map(|seed| candidate.shrink(seed)) {
                println!("{mismatch}");
                all_agree = false;
            }
            continue;
        }
        let (started, program) = (Instant::now(), std::env::current_exe()?);
        let command = || worker::command(&program, device);
        let report = |seed, failure: &_| println!("{device}: seed {seed} {failure}");
        let tally = campaign.run(seeds.clone(), command, report)?;
        println!("{tally}, in {:.0?}", started.elapsed());
        all_agree &= tally.failures() == 0;
    }
    Ok(all_agree)
}
