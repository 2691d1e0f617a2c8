//! Moves strided lines to and from dense ones.

use super::with_vectors;

/// How many rows ahead strided memory is asked for. The processor foresees no stride beyond a page.
const AHEAD: usize = 16;

/// Lines, with the strides from one to the next and within each.
#[derive(Clone, Copy)]
pub struct Strip<E> {
    pub start: *mut E,
    pub across: usize,
    pub along: usize,
}

#[inline(always)]
fn prefetch<E>(_start: *const E, _count: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0.._count * size_of::<E>() + 63).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let offset = offset.min(_count * size_of::<E>() - 1);
        // SAFETY: it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_start.cast::<i8>().wrapping_add(offset)) }
    }
}

/// Copies `count` lines of `length` from `strided` to `dense` if it `GATHERS`, or else back.
///
/// # Safety
/// Both are valid and lie apart, and the target is ours.
pub unsafe fn exchange<E: Copy, const GATHERS: bool>(
    strided: Strip<E>,
    dense: Strip<E>,
    count: usize,
    length: usize,
) {
    const SIDE: usize = 4;
    let far = move |line: usize, at: usize| {
        strided.start.wrapping_add(line * strided.across + at * strided.along)
    };
    let near = move |line: usize, at: usize| dense.start.wrapping_add(line * dense.across + at);
    let [lines, places] =
        [count, length].map(|it| if strided.across == 1 { it / SIDE * SIDE } else { 0 });
    with_vectors(
        #[inline(always)]
        move || {
            for at in (0..places).step_by(SIDE) {
                (0..SIDE).for_each(|it| prefetch(far(0, at + AHEAD + it), count));
                for line in (0..lines).step_by(SIDE) {
                    let ends = |it| [far(line, at + it), near(line + it, at)];
                    let end =
                        |it, is_near: bool| ends(it)[usize::from(is_near)].cast::<[E; SIDE]>();
                    // SAFETY: as the caller promises.
                    let tile: [_; SIDE] = std::array::from_fn(|it| unsafe { *end(it, !GATHERS) });
                    let column = |it: usize| std::array::from_fn(|row| tile[row][it]);
                    for it in 0..SIDE {
                        // SAFETY: as the caller promises.
                        unsafe { *end(it, GATHERS) = column(it) };
                    }
                }
            }
        },
    );
    for at in if lines == count { places } else { 0 }..length {
        for line in if at < places { lines } else { 0 }..count {
            let [far, near] = [far(line, at), near(line, at)];
            // SAFETY: as the caller promises.
            unsafe { if GATHERS { *near = *far } else { *far = *near } }
        }
    }
}
