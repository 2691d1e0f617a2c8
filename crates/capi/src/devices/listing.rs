//! The entry point behind `anywarp devices`. It is private to the command, which always comes with
//! its own build of the library.

use std::ffi::c_int;

use anywarp_device::{Device, Info};
use anywarp_nvidia::{Nvidia, Unavailable};
use anywarp_system::choice::Name;
use anywarp_vulkan::{Adapter, Vulkan};
use serde_json::{Value, json};

use super::{chosen, open};

/// Gives `receive` a JSON list of the machine's devices.
#[unsafe(no_mangle)]
extern "C" fn __anywarpListDevices(receive: extern "C" fn(*const u8, usize)) -> c_int {
    let listing = std::panic::catch_unwind(|| Value::from(listing()).to_string());
    listing.inspect(|text| receive(text.as_ptr(), text.len())).is_err().into()
}

fn usable(name: Name, info: Info, is_gpu: bool, notes: Vec<String>) -> (Name, Value) {
    let Info { name: model, multiprocessors, memory_bytes, .. } = info;
    let summary = format!("{multiprocessors} multiprocessors, {} MiB", memory_bytes >> 20);
    (name, json!({"model": model, "summary": summary, "is_gpu": is_gpu, "notes": notes}))
}

fn unusable(name: Name, model: &str, problem: String) -> (Name, Value) {
    (name, json!({"model": model, "problem": problem}))
}

fn on_host(name: Name) -> Vec<(Name, Value)> {
    match open(name) {
        Ok(devices) => {
            devices.iter().map(|it| usable(name, it.info(), false, Vec::new())).collect()
        }
        Err(problem) => vec![unusable(name, "this processor", problem)],
    }
}

fn nvidia() -> Vec<(Name, Value)> {
    let describe = |(number, card): (usize, &Nvidia)| {
        let note = card.shortcoming().map(|why| format!("it may refuse some kernels: {why}"));
        usable(Name::Nvidia(Some(number)), card.info(), true, note.into_iter().collect())
    };
    match Nvidia::all() {
        Ok(cards) => cards.iter().enumerate().map(describe).collect(),
        Err(Unavailable::Absent) => Vec::new(),
        Err(Unavailable::Broken(why)) => vec![unusable(Name::Nvidia(None), "an NVIDIA card", why)],
    }
}

fn vulkan() -> Vec<(Name, Value)> {
    let describe = |(number, adapter): (usize, Adapter)| {
        let name = Name::Vulkan(Some(number));
        match adapter.problem.map_or_else(|| Vulkan::open(Some(number)), Err) {
            Ok(gpu) => usable(name, gpu.info(), !adapter.is_software, gpu.notes()),
            Err(problem) => unusable(name, &adapter.name, problem),
        }
    };
    anywarp_vulkan::list().into_iter().enumerate().map(describe).collect()
}

fn listing() -> Vec<Value> {
    let chosen = chosen().unwrap_or_else(|reason| {
        anywarp_runtime::report(reason);
        Vec::new()
    });
    let complete = |(name, mut entry): (Name, Value)| {
        let is_among_all = matches!(name, Name::Nvidia(_)) && chosen.contains(&Name::Nvidia(None));
        let is_first = name == Name::Vulkan(Some(0)) && chosen.contains(&Name::Vulkan(None));
        entry["name"] = name.to_string().into();
        entry["is_chosen"] = (is_among_all || is_first || chosen.contains(&name)).into();
        entry
    };
    [on_host(Name::Cpu), on_host(Name::Interp), nvidia(), vulkan()]
        .concat()
        .into_iter()
        .map(complete)
        .collect()
}
