//! The lanes of a part as positions in one short stretch of memory.

/// A stretch is worth one wide access if it is at most this many times what the lanes need.
const SPARSEST: u32 = 4;

/// Where each lane's elements lie, counted in elements from the lowest.
pub struct Stretch {
    starts: Vec<u32>,
    /// The elements that each lane has.
    count: u32,
    /// The bytes from the first lane's address to the start.
    pub lead: i64,
}

impl Stretch {
    /// The stretch of lanes at these byte offsets, which have `count` elements of `bytes` each.
    pub fn new(offsets: &[i64], bytes: u32, count: u32) -> Option<Self> {
        let (lowest, bytes) = (*offsets.iter().min()?, i64::from(bytes));
        let start = |&offset: &i64| {
            let distance = offset.checked_sub(lowest).filter(|distance| distance % bytes == 0)?;
            u32::try_from(distance / bytes)
                .ok()
                .filter(|&start| start <= SPARSEST * (offsets.len() as u32 - 1))
        };
        let starts =
            offsets.iter().map(start).collect::<Option<_>>().filter(|_| offsets.len() > 1)?;
        Some(Self { starts, count, lead: lowest - offsets[0] })
    }

    pub fn len(&self) -> u32 {
        self.starts.iter().max().map_or(0, |last| last + self.count)
    }

    /// The length of the vector to hold it in. LLVM takes any other length apart element by element.
    pub fn padded_len(&self) -> u32 {
        self.len().next_power_of_two()
    }

    /// The index of a lane's first element.
    pub fn start_of(&self, lane: u32) -> u32 {
        self.starts[lane as usize]
    }

    /// The last lane that an index belongs to, and which of its elements that is.
    pub fn owner(&self, index: u32) -> Option<(u32, u32)> {
        let lane =
            self.starts.iter().rposition(|&start| (start..start + self.count).contains(&index))?;
        Some((lane as u32, index - self.starts[lane]))
    }

    /// Whether an element of its vector belongs to no lane.
    pub fn has_gaps(&self) -> bool {
        (0..self.padded_len()).any(|index| self.owner(index).is_none())
    }

    /// Whether two lanes share an element.
    pub fn overlaps(&self) -> bool {
        (0..self.len()).filter_map(|index| self.owner(index)).count()
            < self.starts.len() * self.count as usize
    }

    /// Whether it needs no shuffle.
    pub fn is_in_order(&self) -> bool {
        self.count == 1 && self.starts.iter().copied().eq(0..self.len())
    }
}
