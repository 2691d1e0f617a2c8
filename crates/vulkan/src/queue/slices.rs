//! Cutting grids. A driver limits the size of a dispatch, and a desktop resets a GPU that spends
//! about two seconds on one submission. So a large grid runs in *slices* of consecutive blocks,
//! each timed, until its kernel is known to be quick.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// How long a submission should take.
const TARGET: Duration = Duration::from_millis(100);
/// Blocks may differ, so a slice is at most this many times its predecessor.
const GROWTH: u64 = 16;
/// What a launch is taken to last until it is known to be quicker.
const GUESS: Duration = Duration::from_millis(12);

/// What is known of a kernel's speed.
pub struct Pacing {
    /// How many blocks take [`TARGET`]; zero until that is measured.
    blocks: AtomicU64,
    /// How long a launch takes, for grids that are too small to measure in slices.
    nanoseconds: AtomicU64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { blocks: 0.into(), nanoseconds: (GUESS.as_nanos() as u64).into() }
    }
}

impl Pacing {
    /// How many blocks one submission may hold. `least` of them fill the GPU.
    #[inline]
    pub fn allowance(&self, least: u64) -> u64 {
        self.blocks.load(Ordering::Relaxed).max(least)
    }

    /// The share of a submission that a launch uses.
    #[inline]
    pub fn load(&self, blocks: u64, least: u64) -> f32 {
        match self.blocks.load(Ordering::Relaxed) {
            0 => self.nanoseconds.load(Ordering::Relaxed) as f32 / TARGET.as_nanos() as f32,
            allowed => blocks as f32 / allowed.max(least) as f32,
        }
    }

    /// Learns from a slice, and gives the size of the next.
    pub fn saw_slice(&self, blocks: u64, took: Duration, least: u64) -> u64 {
        let estimate = (blocks as f64 * TARGET.div_duration_f64(took)) as u64;
        self.blocks.store(estimate, Ordering::Relaxed);
        estimate.min(blocks.saturating_mul(GROWTH)).max(least)
    }

    /// Learns from a batch of `commands`, which ran for at least `took` and at most `age`.
    pub fn saw_batch(&self, commands: u32, took: Duration, age: Duration) {
        let [least, most] = [took, age].map(|time| time / commands.max(1));
        self.nanoseconds.store(most.min(GUESS).max(least).as_nanos() as u64, Ordering::Relaxed);
        // Other arguments may make a kernel slower. Then it is measured again.
        if took > 3 * TARGET {
            self.blocks.store(0, Ordering::Relaxed);
        }
    }
}

/// The blocks of one dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub first: [u32; 3],
    pub size: [u32; 3],
}

pub fn count(extent: [u32; 3]) -> u64 {
    extent.into_iter().map(u64::from).product()
}

/// The pieces that run some consecutive `blocks` of a grid in order. None is longer than `limit`
/// along an axis, or has more than `most` blocks.
pub fn pieces(
    grid: [u32; 3],
    mut blocks: std::ops::Range<u64>,
    limit: [u32; 3],
    most: u64,
) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(move || {
        let (mut left, mut position) = (most.min(blocks.end - blocks.start), blocks.start);
        let mut piece = Piece { first: [0; 3], size: [1; 3] };
        let mut is_whole = true;
        for axis in 0..3 {
            let length = u64::from(grid[axis]);
            let first = position % length;
            piece.first[axis] = first as u32;
            if is_whole {
                let size = (length - first).min(left).min(limit[axis].into());
                piece.size[axis] = size as u32;
                is_whole = size == length && left >= 2 * length;
            }
            (left, position) = (left / length, position / length);
        }
        blocks.start += count(piece.size);
        (piece.size[0] > 0).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dispatches_hold_the_blocks_in_order_and_within_the_limit() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [grid, limit] = [(); 2].map(|()| [(); 3].map(|()| random.u32(1..7)));
            let start = random.u64(0..=count(grid));
            let blocks = start..random.u64(start..=count(grid));
            let most = random.u64(1..100);
            let mut seen = Vec::new();
            for Piece { first, size } in pieces(grid, blocks.clone(), limit, most) {
                assert!((0..3).all(|i| size[i] <= limit[i] && first[i] + size[i] <= grid[i]));
                assert!(count(size) <= most);
                for index in 0..count(size) as u32 {
                    let within =
                        [index % size[0], index / size[0] % size[1], index / size[0] / size[1]];
                    let [x, y, z] = [0, 1, 2].map(|axis| first[axis] + within[axis]);
                    seen.push(u64::from(x + grid[0] * (y + grid[1] * z)));
                }
            }
            assert_eq!(seen, blocks.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_grid_within_the_limit_is_one_dispatch() {
        let all: Vec<_> = pieces([4, 3, 2], 0..24, [4; 3], 24).collect();
        assert_eq!(all, [Piece { first: [0; 3], size: [4, 3, 2] }]);
    }

    #[test]
    fn slices_grow_to_the_target_and_shrink_for_a_slow_kernel() {
        let pacing = Pacing::default();
        assert_eq!(pacing.allowance(64), 64);
        assert_eq!(pacing.saw_slice(64, TARGET / 1000, 64), 64 * GROWTH);
        assert_eq!(pacing.allowance(64), 64_000);
        assert_eq!(pacing.saw_slice(1000, TARGET * 4, 64), 250);
        pacing.saw_batch(1, TARGET * 10, TARGET * 10);
        assert_eq!(pacing.allowance(64), 64);
    }

    #[test]
    fn launches_of_a_small_grid_fill_a_submission_by_their_time() {
        let pacing = Pacing::default();
        let fit = || (1.0 / pacing.load(4, 64)).round();
        assert_eq!(fit(), 8.0);
        pacing.saw_batch(8, TARGET * 4, TARGET * 4);
        assert_eq!(fit(), 2.0);
        pacing.saw_batch(8, Duration::ZERO, TARGET * 100);
        assert_eq!(fit(), 8.0);
        pacing.saw_batch(10, Duration::ZERO, TARGET / 100);
        assert_eq!(fit(), 1000.0);
    }
}
