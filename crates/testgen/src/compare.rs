//! Runs a generated kernel on two devices, and shrinks one on which they differ.

use std::fmt;
use std::num::ParseIntError;
use std::ops::Range;

use anywarp_device::Device;

use crate::{Case, Recipe};

/// Two devices disagree, or one failed. `Debug` prints as `Display` does, so `unwrap` reads well.
pub struct Mismatch {
    /// What the kernel was generated from.
    pub seed: u64,
    /// The smallest variant of the kernel that was found to fail too.
    pub case: Case,
    /// The features that are left in it.
    pub features: Vec<&'static str>,
    /// How the devices differ on it.
    pub difference: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, case, features, difference } = self;
        write!(f, "\n{case}\n; ANYWARP_SEEDS={seed} with {features:?}: {difference}")
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The seeds that `ANYWARP_SEEDS` names, as `7` or `0..1000`; else `default`.
///
/// # Panics
/// If the variable has another form.
pub fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("ANYWARP_SEEDS") else { return default };
    parse_seeds(&text).expect("ANYWARP_SEEDS is a number or START..END")
}

/// Reads `7` or `0..1000`.
pub fn parse_seeds(text: &str) -> Result<Range<u64>, ParseIntError> {
    match text.split_once("..") {
        Some((start, end)) => Ok(start.parse()?..end.parse()?),
        None => text.parse().map(|seed: u64| seed..seed.saturating_add(1)),
    }
}

/// Checks that the kernel of `seed` leaves the same memory behind on both devices.
pub fn compare(
    seed: u64,
    reference: &dyn Device,
    candidate: &dyn Device,
) -> Result<(), Box<Mismatch>> {
    Recipe::new(seed).compare(reference, candidate)
}

impl Recipe {
    /// Like [`compare`]. A kernel that fails is shrunk by leaving out one statement after another.
    pub fn compare(
        &self,
        reference: &dyn Device,
        candidate: &dyn Device,
    ) -> Result<(), Box<Mismatch>> {
        let attempt = |recipe: &Recipe| {
            let (case, statements) = recipe.generate();
            // SAFETY: a generated kernel stays within its buffers.
            let difference = unsafe { case.difference(reference, candidate) }?;
            Some((case, statements, difference))
        };
        let Some(mut smallest) = attempt(self) else { return Ok(()) };
        let mut recipe = self.clone();
        let mut index = 0;
        while let Some(statement) = smallest.1.get(index) {
            recipe.omitted.push(statement.seed);
            match attempt(&recipe) {
                Some(smaller) => smallest = smaller,
                None => {
                    recipe.omitted.pop();
                    index += 1;
                }
            }
        }
        let (case, statements, difference) = smallest;
        let features = statements.iter().map(|statement| statement.feature).collect();
        Err(Box::new(Mismatch { seed: self.seed, case, features, difference }))
    }
}

impl Case {
    /// How two devices disagree on it, or which fails.
    ///
    /// # Safety
    /// As for [`Case::run`].
    pub unsafe fn difference(
        &self,
        reference: &dyn Device,
        candidate: &dyn Device,
    ) -> Option<String> {
        // SAFETY: the caller's promise.
        let (expected, found) = match unsafe { (self.run(reference), self.run(candidate)) } {
            (Ok(expected), Ok(found)) => (expected, found),
            (Err(fault), _) => return Some(format!("the reference fails: {fault}")),
            (_, Err(fault)) => return Some(format!("the candidate fails: {fault}")),
        };
        expected.iter().zip(&found).enumerate().find_map(|(buffer, (expected, found))| {
        let mut wrong = (0..expected.len()).filter(|&word| expected[word] != found[word]);
        let word = wrong.next()?;
        Some(format!(
            "word {word} of buffer {buffer} is {:#x}, not {:#x}; {} more of its {} words differ",
            found[word],
            expected[word],
            wrong.count(),
            expected.len()
        ))
    })
    }
}
