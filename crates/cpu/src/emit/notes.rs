//! What code generation made of each line, for `anywarp explain`.

use std::fmt;

use super::Emitter;

/// How an instruction or branch was translated. The later ones cost more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    SharedLoad,
    VectorLoad,
    VectorStore,
    Permute,
    CombinedAtomic,
    ShuffledLoad,
    ShuffledStore,
    BundledLoad,
    BundledStore,
    MaskedBranch,
    MaskedLoop,
    CheckedLoad,
    CheckedStore,
    Gather,
    Scatter,
    DeferredAtomic,
    SerialAtomic,
    SerialCall,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::SharedLoad => "one load for all lanes",
            Self::VectorLoad => "vector load",
            Self::VectorStore => "vector store",
            Self::Permute => "warp operation in registers",
            Self::CombinedAtomic => "one atomic for all lanes",
            Self::ShuffledLoad => "wide load and shuffles",
            Self::ShuffledStore => "shuffles and wide store",
            Self::BundledLoad => "a load for each few neighbouring lanes",
            Self::BundledStore => "a store for each few neighbouring lanes",
            Self::MaskedBranch => "mask: lanes may branch apart",
            Self::MaskedLoop => "mask: lanes may leave the loop at different times",
            Self::CheckedLoad => "vector load where lanes turn out adjacent, else gather",
            Self::CheckedStore => "vector store where lanes turn out adjacent, else scatter",
            Self::Gather => "gather",
            Self::Scatter => "scatter",
            Self::DeferredAtomic => "atomic, collected on each core",
            Self::SerialAtomic => "atomic, lane by lane",
            Self::SerialCall => "call to the runtime, lane by lane",
        })
    }
}

impl Emitter<'_> {
    /// Records how the current instruction is translated. Scalar code has nothing to tell.
    pub(super) fn note(&mut self, note: Note) {
        if self.gang.width > 1 {
            self.notes.insert((self.loc, note));
        }
    }
}
