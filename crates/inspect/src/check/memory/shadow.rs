//! What is remembered of each word of memory: its last write, two reads, and which bytes are set.
//!
//! That is 39 bytes for a word of four. A chunk whose words all have the same history, as after a
//! copy or before any use, keeps one cell.

use std::ops::Range;

use parking_lot::{Mutex, MutexGuard};

pub const WORD: u64 = 4;
const CHUNK: u64 = 2048;
pub const WHOLE_WORD: u8 = 0xf;

/// The manner of an access, as a set of flags.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Manner(u32);

impl Manner {
    pub const READ: Self = Self(0);
    pub const WRITE: Self = Self(1);
    /// Volatile or atomic: it does not race with another such access.
    pub const STRONG: Self = Self(2);
    pub const ATOMIC: Self = Self(4);
    /// An atomic that holds only towards its own block.
    pub const BLOCK_SCOPED: Self = Self(8);
    /// A compare-and-swap, which checks what plain reads of the word have guessed.
    pub const VALIDATING: Self = Self(16);
    /// A write of the value that was there.
    pub const SILENT: Self = Self(32);
    const BITS: u32 = 6;

    #[inline]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub fn with(self, flag: Self, is_set: bool) -> Self {
        Self(self.0 | if is_set { flag.0 } else { 0 })
    }
}

/// Who made an access, where and when. All zeros stands for no access.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
pub struct Stamp {
    serial: u32,
    /// From the top: the place, the thread and the mask of bytes.
    who: u32,
    /// The time above the manner.
    when: u32,
}

impl Stamp {
    pub const LAST_PLACE: u32 = (1 << 18) - 1;
    pub const LAST_TIME: u32 = u32::MAX >> Manner::BITS;

    #[inline]
    pub fn new(serial: u32, thread: u32, time: u32, place: u32, manner: Manner, bytes: u8) -> Self {
        let who = place << 14 | thread << 4 | u32::from(bytes);
        Self { serial, who, when: time << Manner::BITS | manner.0 }
    }

    /// The number of the block or copy, unique in the process.
    #[inline]
    pub fn serial(self) -> u32 {
        self.serial
    }

    /// The thread's index in its block.
    #[inline]
    pub fn thread(self) -> u32 {
        self.who >> 4 & 1023
    }

    /// An index into the kernel's places.
    #[inline]
    pub fn place(self) -> u32 {
        self.who >> 14
    }

    /// Which bytes of the word it touched.
    #[inline]
    pub fn bytes(self) -> u8 {
        self.who as u8 & WHOLE_WORD
    }

    /// On the clock of its block.
    #[inline]
    pub fn time(self) -> u32 {
        self.when >> Manner::BITS
    }

    #[inline]
    pub fn manner(self) -> Manner {
        Manner(self.when & !(u32::MAX << Manner::BITS))
    }

    /// The same write, marked as one that changed nothing.
    #[inline]
    pub fn silent(self) -> Self {
        Self { when: self.when | Manner::SILENT.0, ..self }
    }

    #[inline]
    fn overlaps(self, other: Self) -> bool {
        self.bytes() & other.bytes() != 0
    }

    /// Zero within a warp, one within a block, and else two.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        if self.serial() == other.serial() {
            u32::from(self.thread() / 32 != other.thread() / 32)
        } else {
            2
        }
    }
}

/// The history of a word.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub write: Stamp,
    pub reads: [Stamp; 2],
    /// A hash of what was written; zero if unknown.
    digest: [u8; 2],
    /// The mask of the bytes that have a value.
    pub defined: u8,
}

impl Cell {
    /// Notes a read, and gives the write that it may race with. `is_before` may err towards false.
    #[inline]
    pub fn read(&mut self, stamp: Stamp, is_before: impl Fn(Stamp) -> bool) -> Option<Stamp> {
        // Of several unordered reads, the two that lie furthest apart expose the most writes.
        let [first, second] = self.reads;
        if is_before(first) {
            self.reads[0] = stamp;
        } else if is_before(second) || stamp.distance(first) >= second.distance(first) {
            self.reads[1] = stamp;
        }
        Some(self.write).filter(|&write| write.overlaps(stamp) && !is_before(write))
    }

    /// Notes a write, and gives `suspect` each access that it may race with, and whether the
    /// write leaves the word as it was.
    #[inline]
    pub fn write(
        &mut self,
        mut stamp: Stamp,
        digest: u16,
        is_before: impl Fn(Stamp) -> bool,
        mut suspect: impl FnMut(Stamp, bool),
    ) {
        let digest = digest.to_le_bytes();
        let is_silent =
            digest != [0; 2] && digest == self.digest && stamp.bytes() == self.write.bytes();
        for other in [self.write, self.reads[0], self.reads[1]] {
            if other.overlaps(stamp) && !is_before(other) {
                suspect(other, is_silent);
            }
        }
        if stamp.bytes() == WHOLE_WORD && !stamp.manner().has(Manner::STRONG) {
            self.reads = Default::default();
        } else if stamp.manner().has(Manner::ATOMIC)
            && !self.write.manner().has(Manner::STRONG)
            && self.write.serial() == stamp.serial()
        {
            // Other blocks' atomics race with the store that clears a counter, not with this.
            self.reads[1] = self.write;
        }
        // A repeat of a thread's own write is no more harmless than the first was.
        if is_silent
            && (stamp.serial(), stamp.thread()) != (self.write.serial(), self.write.thread())
        {
            stamp = stamp.silent();
        }
        (self.write, self.digest) = (stamp, digest);
        self.defined |= stamp.bytes();
    }
}

struct Chunk {
    /// Stands for every word while `cells` is empty.
    uniform: Cell,
    cells: Box<[Cell]>,
}

impl Chunk {
    #[inline]
    fn cells(&mut self, words: u64) -> &mut [Cell] {
        if self.cells.is_empty() {
            self.cells = vec![self.uniform; words as usize].into();
        }
        &mut self.cells
    }
}

/// The cells of a range of memory, by offset.
pub struct Shadow {
    bytes: u64,
    chunks: Box<[Mutex<Chunk>]>,
}

/// The mask of the bytes of the word at `word` that lie in `range`.
#[inline]
pub fn bytes_in(word: u64, range: &Range<u64>) -> u8 {
    let (first, end) = (range.start.saturating_sub(word), (range.end - word).min(WORD));
    ((1 << end) - (1 << first)) as u8
}

impl Shadow {
    pub fn new(bytes: u64, is_defined: bool) -> Self {
        let uniform = Cell { defined: if is_defined { WHOLE_WORD } else { 0 }, ..Cell::default() };
        let chunk = |_| Mutex::new(Chunk { uniform, cells: Box::default() });
        Self { bytes, chunks: (0..bytes.div_ceil(CHUNK)).map(chunk).collect() }
    }

    fn words_in(&self, chunk: u64) -> u64 {
        (self.bytes - chunk * CHUNK).min(CHUNK).div_ceil(WORD)
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { shadow: self, held: None }
    }

    /// Visits the cells of a range, each with the mask of its bytes that lie inside. If `levels`,
    /// the visit leaves all whole words alike.
    pub fn visit(&self, range: Range<u64>, levels: bool, mut visit: impl FnMut(&mut Cell, u8)) {
        for index in range.start / CHUNK..range.end.div_ceil(CHUNK) {
            let (start, end) = (index * CHUNK, (index * CHUNK + CHUNK).min(self.bytes));
            let is_whole = range.start <= start && end <= range.end && end % WORD == 0;
            let mut chunk = self.chunks[index as usize].lock();
            if is_whole && chunk.cells.is_empty() {
                visit(&mut chunk.uniform, WHOLE_WORD);
                continue;
            }
            let cells = chunk.cells(self.words_in(index));
            for word in range.start.max(start) / WORD..range.end.min(end).div_ceil(WORD) {
                visit(&mut cells[(word - start / WORD) as usize], bytes_in(word * WORD, &range));
            }
            if is_whole && levels {
                *chunk = Chunk { uniform: chunk.cells[0], cells: Box::default() };
            }
        }
    }

    /// Gives back the room that the history takes.
    pub fn clear(&self) {
        self.chunks.iter().for_each(|chunk| chunk.lock().cells = Box::default());
    }
}

/// Reaches one cell after another, and keeps the lock of the latest chunk.
pub struct Cursor<'a> {
    shadow: &'a Shadow,
    held: Option<(u64, MutexGuard<'a, Chunk>)>,
}

impl Cursor<'_> {
    #[inline]
    pub fn cell(&mut self, offset: u64) -> &mut Cell {
        let (shadow, index) = (self.shadow, offset / CHUNK);
        if self.held.as_ref().is_some_and(|(held, _)| *held != index) {
            self.held = None;
        }
        let (_, chunk) =
            self.held.get_or_insert_with(|| (index, shadow.chunks[index as usize].lock()));
        &mut chunk.cells(shadow.words_in(index))[(offset % CHUNK / WORD) as usize]
    }
}
