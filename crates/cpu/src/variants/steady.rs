//! Watching which arguments stay the same from launch to launch.

use std::sync::Arc;

use crate::plan::{Argument, Known};

/// Each change costs a compilation, so after this many no argument is trusted.
const MOST_CHANGES: u32 = 2;

/// The arguments that had one value in all launches so far. They depend on those launches alone,
/// not on timing, so that code compiled ahead is the code that a later run asks for.
#[derive(Default)]
pub struct Steady {
    known: Option<Arc<[Known]>>,
    changes: u32,
}

impl Steady {
    /// Takes in a launch, and gives what still holds.
    pub fn observe(&mut self, arguments: &[Argument], params: &[u8]) -> Arc<[Known]> {
        let first = || arguments.iter().filter_map(|argument| argument.worth_knowing(params));
        let known = self.known.get_or_insert_with(|| first().collect());
        if !known.iter().all(|known| known.holds(params)) {
            self.changes += 1;
            let stays = |known: &&Known| self.changes <= MOST_CHANGES && known.holds(params);
            *known = known.iter().filter(stays).copied().collect();
        }
        known.clone()
    }
}
