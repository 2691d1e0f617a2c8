//! What a process sends to the command. A batch holds what is new since the one before.

use serde::{Deserialize, Serialize};

use super::counters::Lines;

/// The most spans that a process sends. Totals go on beyond it.
pub const MAX_SPANS: u64 = 200_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Batch {
    pub process: u32,
    pub devices: Vec<String>,
    pub spans: Vec<Span>,
    pub dropped_spans: u64,
    pub totals: Vec<(Kind, String, Total)>,
    pub kernels: Vec<(KernelId, Launches)>,
    /// Once the process has begun to exit in order: how many launches have not ended.
    pub unfinished_at_exit: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Kernel,
    Copy,
    Api,
    Nvtx,
    /// The device compiles a kernel.
    Compile,
    /// The profiler's own work.
    Profiler,
}

/// A row of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Track {
    /// NVTX ranges that have a handle, and so need not nest.
    Ranges,
    /// Threads count from one, in the order of their first span.
    Thread(u32),
    /// A device's ordinal and a stream: zero for the default stream, then in order of first use.
    Stream(i32, u32),
}

/// Times are nanoseconds since 1970.
#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub kind: Kind,
    pub name: String,
    pub track: Track,
    pub start: u64,
    pub end: u64,
    /// Of a copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    /// A kernel's grid and block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<[[u32; 3]; 2]>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Total {
    pub calls: u64,
    pub nanoseconds: u64,
    pub bytes: u64,
}

impl Total {
    pub fn add(&mut self, other: Self) {
        self.calls += other.calls;
        self.nanoseconds += other.nanoseconds;
        self.bytes += other.bytes;
    }
}

/// Tells kernels apart: `static` ones in different files may share a symbol.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KernelId {
    pub symbol: String,
    pub files: Vec<String>,
}

impl KernelId {
    /// The name in the source, without parameters.
    pub fn name(&self) -> String {
        crate::names::qualified(&self.symbol)
    }
}

/// Some launches of one kernel.
#[derive(Default, Serialize, Deserialize)]
pub struct Launches {
    pub count: u64,
    pub nanoseconds: u64,
    /// The grid and block of the first.
    pub shape: Option<[[u32; 3]; 2]>,
    pub blocks: u64,
    pub counted_launches: u64,
    pub counted_blocks: u64,
    /// Whether counting gave up in the middle of a block.
    pub is_cut_short: bool,
    /// Why a launch could not be counted.
    pub obstacle: Option<String>,
    /// Scaled to stand for all blocks.
    pub lines: Lines,
}

impl Launches {
    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.nanoseconds += other.nanoseconds;
        self.shape = self.shape.or(other.shape);
        self.blocks = self.blocks.saturating_add(other.blocks);
        self.counted_launches += other.counted_launches;
        self.counted_blocks += other.counted_blocks;
        self.is_cut_short |= other.is_cut_short;
        self.obstacle = self.obstacle.take().or(other.obstacle);
        self.lines.add(&other.lines, 1.0);
    }
}
