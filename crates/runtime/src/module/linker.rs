//! The linker that a program feeds one input at a time.

use anywarp_abi::*;
use anywarp_image::Image;
use anywarp_lower::ErrorKind;
use parking_lot::Mutex;

use super::library::{check_is_ptx, describe};
use super::{Library, LoadError, Loading};
use crate::Runtime;

/// A linker's later inputs are checked alone, so that adding many takes linear time. A clash among
/// them shows when it completes.
const CROSS_CHECKED_INPUTS: usize = 8;

/// An image that the program puts together.
#[derive(Default)]
pub struct Linker {
    /// The options that it was made with, their values, and where those are.
    pub options: Vec<(u32, u64, Ptr<u64>)>,
    state: Mutex<Linking>,
}

#[derive(Default)]
struct Linking {
    image: Image<'static>,
    failure: Option<LoadError>,
    /// Each image that has been handed out.
    results: Vec<Vec<u8>>,
}

impl Linker {
    /// Makes a linker, and gives its handle.
    pub fn create(runtime: &Runtime, options: Vec<(u32, u64, Ptr<u64>)>) -> u64 {
        runtime.objects.linkers.add(Self { options, ..Self::default() })
    }

    /// Adds an input, whose errors show now.
    pub fn add(&self, input: Image) -> Loading<()> {
        check_is_ptx(&input.units)?;
        let mut state = self.state.lock();
        let earlier = state.image.units.len();
        state.image.units.extend(input.into_owned().units);
        let checked =
            &state.image.units[if earlier < CROSS_CHECKED_INPUTS { 0 } else { earlier }..];
        let texts: Vec<&str> = checked.iter().map(|unit| &*unit.ptx).collect();
        let Err(error) = anywarp_lower::Module::link(&texts) else { return Ok(()) };
        let names: Vec<String> = checked.iter().map(|unit| unit.name.to_string()).collect();
        let mut failure = describe(&error, &names);
        if error.kind == ErrorKind::Link {
            // What is undefined may still come; what is defined twice is final.
            if !error.message.contains("more than once") {
                return Ok(());
            }
            failure.code = Error::Unknown;
            state.failure = Some(failure.clone());
        }
        state.image.units.truncate(earlier);
        Err(failure)
    }

    /// Checks the whole, and gives its image.
    pub fn image(&self) -> Loading<Vec<u8>> {
        let state = self.state.lock();
        state.failure.clone().map_or(Ok(()), Err)?;
        Library::load(&state.image).map_err(|error| LoadError { code: Error::Unknown, ..error })?;
        Ok(state.image.to_bytes())
    }

    /// The same, but gives the place of an image that lasts as long as the linker.
    pub fn complete(&self) -> Loading<(u64, u64)> {
        let bytes = self.image()?;
        let place = (bytes.as_ptr() as u64, bytes.len() as u64);
        self.state.lock().results.push(bytes);
        Ok(place)
    }
}
