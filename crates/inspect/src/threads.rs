//! Sets of lanes, which are the bits of a word, and the places of threads in a block.

/// The indices of the set bits.
#[inline]
pub fn members(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        index
    })
}

/// Those of a set that pass a test.
#[inline]
pub fn those(set: u32, test: impl Fn(usize) -> bool) -> u32 {
    members(set).filter(|&lane| test(lane as usize)).fold(0, |passed, lane| passed | 1 << lane)
}

/// The coordinates of an index in a box, where x counts fastest.
pub fn position(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}
