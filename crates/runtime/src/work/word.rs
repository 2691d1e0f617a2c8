//! Waiting for a value in memory.

use std::time::Duration;

use anywarp_abi::*;
use anywarp_device::Queue;

use super::Outcome;
use crate::Context;

const POLL_INTERVAL: Duration = Duration::from_micros(20);

/// A wait for a word of memory to satisfy a condition.
#[derive(Clone, Copy)]
pub struct Watch {
    /// Where the word is.
    pub address: u64,
    /// Four or eight.
    pub bytes: u64,
    /// What it is compared with.
    pub value: u64,
    /// A `CU_STREAM_WAIT_VALUE_*` relation.
    pub relation: u32,
}

impl Watch {
    fn is_satisfied_by(&self, word: u64) -> bool {
        let unused = 64 - 8 * self.bytes;
        match self.relation {
            CU_STREAM_WAIT_VALUE_GEQ => (word.wrapping_sub(self.value) << unused) as i64 >= 0,
            CU_STREAM_WAIT_VALUE_EQ => word == self.value,
            CU_STREAM_WAIT_VALUE_AND => word & self.value != 0,
            _ => !(word | self.value) << unused != 0,
        }
    }

    pub(super) fn wait(&self, context: &Context, queue: &mut dyn Queue) -> Outcome {
        while context.check().is_ok() {
            let mut word = 0_u64;
            // SAFETY: the address was checked, and `word` outlives `finish`.
            unsafe { queue.copy(&raw mut word as u64, self.address, self.bytes) }?;
            queue.finish()?;
            if self.is_satisfied_by(word) {
                break;
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }
}
