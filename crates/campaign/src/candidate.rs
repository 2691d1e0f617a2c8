//! A device under test, set up in another way for each seed.

use std::num::NonZero;

use anywarp_cpu::{Cpu, Options, Target};
use anywarp_device::Device;
use anywarp_interp::{Interpreter, Schedule};
use anywarp_system::choice::Name;
use anywarp_testgen::{Case, Mismatch, Recipe};
use anywarp_vulkan::{Settings, Vulkan};

pub enum Candidate {
    /// The interpreter, with its threads in another order.
    Interp,
    /// The processor, with each instruction set that it has.
    Cpu(Vec<&'static Target>),
    Vulkan(Vulkan),
}

/// Processes already fill the cores.
fn interpreter() -> Interpreter {
    Interpreter::new().with_threads(NonZero::<usize>::MIN)
}

impl Candidate {
    pub fn open(name: Name) -> Result<Self, String> {
        Ok(match name {
            Name::Interp => Self::Interp,
            Name::Cpu => {
                Target::for_host()?;
                anywarp_system::clang::find().map_err(|missing| missing.to_string())?;
                Self::Cpu(Target::ALL.iter().filter(|target| target.runs_here()).collect())
            }
            Name::Vulkan(index) => {
                let settings = Settings { exact_subnormals: true, ..Settings::from_environment()? };
                Self::Vulkan(Vulkan::with_settings(index.unwrap_or(0), settings)?)
            }
            Name::Nvidia(_) => return Err("nvidia takes PTX, and generated kernels are IR".into()),
        })
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Interp => "anywarp interpreter (shuffled)".into(),
            Self::Cpu(targets) => {
                let names: Vec<_> = targets.iter().map(|target| target.name).collect();
                format!("anywarp CPU ({})", names.join(", "))
            }
            Self::Vulkan(vulkan) => vulkan.info().name,
        }
    }

    fn device(&self, seed: u64, case: &Case) -> Box<dyn Device> {
        match self {
            Self::Interp => Box::new(interpreter().with_schedule(match case.needs_lock_step {
                true => Schedule::ShuffleWarps(seed),
                false => Schedule::ShuffleLanes(seed),
            })),
            Self::Cpu(targets) => {
                let target = targets[(seed / Options::VARIATIONS) as usize % targets.len()];
                let cpu = Cpu::with_options(Options::varied(target, seed));
                Box::new(cpu.expect("the processor has the target"))
            }
            Self::Vulkan(vulkan) => Box::new(*vulkan),
        }
    }

    /// How it differs from the interpreter on the kernel of `seed`.
    pub fn difference(&self, seed: u64) -> Option<String> {
        let case = Recipe::new(seed).case();
        // SAFETY: a generated kernel stays within its buffers.
        unsafe { case.difference(&interpreter(), &*self.device(seed, &case)) }
    }

    /// The smallest form of that kernel on which it differs.
    pub fn shrink(&self, seed: u64) -> Option<Box<Mismatch>> {
        let recipe = Recipe::new(seed);
        recipe.compare(&interpreter(), &*self.device(seed, &recipe.case())).err()
    }
}
