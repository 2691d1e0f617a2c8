//! Which back ends the program gets: those that `ANYWARP_DEVICE` lists, else the user's saved
//! choice, else NVIDIA's cards if they can run all that the CPU can, else the CPU.

mod listing;

use std::env;

use anywarp_device::Device;
use anywarp_nvidia::{Nvidia, Unavailable};
use anywarp_runtime::report;
use anywarp_system::choice::{self, Name, Saved};
use anywarp_vulkan::Vulkan;

type Opening<T> = Result<T, String>;
type Devices = Vec<Box<dyn Device>>;

fn boxed(devices: impl IntoIterator<Item = impl Device + 'static>) -> Devices {
    devices.into_iter().map(|device| Box::new(device) as _).collect()
}

fn open(name: Name) -> Opening<Devices> {
    let refused = |reason: String| {
        format!("the device {name} cannot be used: {reason}; see `anywarp devices`")
    };
    match name {
        Name::Cpu => Ok(boxed([anywarp_cpu::Cpu::new()?])),
        Name::Interp => Ok(boxed([anywarp_interp::Interpreter::new()])),
        Name::Nvidia(number) => {
            let cards = Nvidia::all().map_err(|reason| refused(reason.to_string()))?;
            match number.map(|number| cards.get(number).cloned()) {
                None => Ok(boxed(cards)),
                Some(Some(card)) => Ok(boxed([card])),
                Some(None) => Err(refused(format!("the last card is nvidia:{}", cards.len() - 1))),
            }
        }
        Name::Vulkan(number) => Ok(boxed([Vulkan::open(number).map_err(refused)?])),
    }
}

/// As in CUDA, the list ends at its first entry that names no device.
fn visible(list: &str, count: usize) -> Vec<usize> {
    let mut chosen = Vec::new();
    for entry in list.split(',') {
        match entry.trim().parse() {
            Ok(index) if index < count && !chosen.contains(&index) => chosen.push(index),
            _ => break,
        }
    }
    chosen
}

/// `CUDA_VISIBLE_DEVICES` picks from the names as it does from a machine's GPUs, unless NVIDIA's
/// driver has already applied it to the real ones.
fn open_visible(mut names: Vec<Name>) -> Opening<Devices> {
    let has_cards = names.iter().any(|name| matches!(name, Name::Nvidia(_)));
    if let Some(list) = env::var_os("CUDA_VISIBLE_DEVICES").filter(|_| !has_cards) {
        let list = list.to_string_lossy();
        names = visible(&list, names.len()).into_iter().map(|index| names[index]).collect();
        if names.is_empty() {
            return Err(format!("CUDA_VISIBLE_DEVICES={list:?} hides every device"));
        }
    }
    Ok(names.into_iter().map(open).collect::<Opening<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The saved choice, if it is still the device that was tested. The user is told if it is not.
fn saved() -> Option<Name> {
    let check = |Saved { name, model }| {
        let is_gpu = matches!(name, Name::Nvidia(_) | Name::Vulkan(_));
        if is_gpu && open(name)?.first().is_none_or(|device| device.info().name != model) {
            return Err(format!("{name} is no longer {model}"));
        }
        Ok(name)
    };
    let advice = "`anywarp devices use` chooses again";
    let ignore =
        |reason: &String| report(format_args!("ignoring the saved device ({reason}); {advice}"));
    Saved::read()?.and_then(check).inspect_err(ignore).ok()
}

/// The user is told of a card that is passed over.
fn automatic() -> Vec<Name> {
    let (mut usable, mut reasons) = (Vec::new(), Vec::new());
    match Nvidia::all() {
        Ok(cards) => {
            for (number, card) in cards.iter().enumerate() {
                match card.shortcoming() {
                    None => usable.push(Name::Nvidia(Some(number))),
                    Some(why) => reasons.push(format!("{}: {why}", card.info().name)),
                }
            }
        }
        Err(Unavailable::Absent) => {}
        Err(Unavailable::Broken(why)) => reasons.push(why),
    }
    if !reasons.is_empty() {
        let choice = if usable.is_empty() { "using the CPU" } else { "passing over a card" };
        let advice = "`anywarp devices use` makes a lasting choice";
        report(format_args!("{choice} ({}); {advice}", reasons.join("; ")));
    }
    if usable.is_empty() {
        usable.push(Name::Cpu);
    }
    usable
}

fn chosen() -> Opening<Vec<Name>> {
    choice::from_environment().unwrap_or_else(|| {
        // The tools read a kernel's IR and its memory, which a GPU keeps to itself.
        if anywarp_inspect::session::is_watched() {
            return Ok(vec![Name::Cpu]);
        }
        Ok(saved().map_or_else(automatic, |name| vec![name]))
    })
}

/// The devices that the program gets, or why there are none.
pub fn from_environment() -> Opening<Devices> {
    open_visible(chosen()?)
}
