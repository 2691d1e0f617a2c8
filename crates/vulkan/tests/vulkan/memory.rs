//! Allocations, copies and fills, against a model on the host.

use anywarp_device::{Device, Error, MemoryKind, Queue, Rows};
use anywarp_vulkan::{Feature, Vulkan};

use crate::open;

/// Each way of sharing memory with the host.
pub fn devices() -> [Vulkan; 4] {
    [
        open(&[]),
        open(&[Feature::HostAddresses]),
        open(&[Feature::HostAddresses, Feature::PlacedMemory]),
        open(&[Feature::HostImport]),
    ]
}

pub fn download(queue: &mut dyn Queue, address: u64, bytes: usize) -> Vec<u8> {
    let mut contents = vec![0; bytes];
    // SAFETY: both ranges outlive `finish`.
    unsafe { queue.copy(contents.as_mut_ptr() as u64, address, bytes as u64) }.unwrap();
    queue.finish().unwrap();
    contents
}

#[test]
fn copies_and_fills_of_any_shape_match_a_model() {
    const BYTES: u64 = 3 << 20;
    let mut random = fastrand::Rng::with_seed(1);
    for device in devices() {
        let (memory, mut queue) = (device.memory(), device.queue());
        let mut models: Vec<Vec<u8>> = (0..5).map(|_| vec![0; BYTES as usize]).collect();
        let (mut pageable, mut registered) = (models[0].clone(), models[0].clone());
        random.fill(&mut pageable);
        models[3].clone_from(&pageable);
        let kinds = [MemoryKind::Device, MemoryKind::Device, MemoryKind::Pinned];
        let mut bases = kinds.map(|kind| memory.allocate(BYTES, kind).unwrap()).to_vec();
        bases.extend([pageable.as_mut_ptr() as u64, registered.as_mut_ptr() as u64]);
        memory.register(bases[4]..bases[4] + BYTES).unwrap();
        for _ in 0..100 {
            let (unit, longest) = (1 << random.u64(0..3), [4, 300, 600_000][random.usize(0..3)]);
            let (bytes, most) = (unit * random.u64(1..=longest), [1, 600][random.usize(0..2)]);
            let count = random.u64(1..=(BYTES / 2 / bytes).clamp(1, most));
            let [(target, to), (source, from)] = [(); 2].map(|()| {
                let pitch = bytes + unit * random.u64(0..=((BYTES / count - bytes) / unit).min(9));
                let address = unit * random.u64(0..=(BYTES - pitch * count) / unit);
                (random.usize(0..5), Rows { address, pitch, bytes, count })
            });
            let placed =
                |base: usize, rows: Rows| Rows { address: bases[base] + rows.address, ..rows };
            let row =
                |rows: Rows, row| rows.start(row) as usize..(rows.start(row) + bytes) as usize;
            let contents: Vec<Vec<u8>> = if random.bool() && (target != source || target < 3) {
                // SAFETY: both sides outlive `finish`.
                unsafe { queue.copy_rows(placed(target, to), placed(source, from)) }.unwrap();
                (0..count).map(|index| models[source][row(from, index)].to_vec()).collect()
            } else {
                let pattern = &random.u32(..).to_le_bytes()[..unit as usize];
                // SAFETY: the rows outlive `finish`.
                unsafe { queue.fill_rows(placed(target, to), pattern) }.unwrap();
                vec![pattern.repeat((bytes / unit) as usize); count as usize]
            };
            for (index, contents) in (0..).zip(contents) {
                models[target][row(to, index)].copy_from_slice(&contents);
            }
        }
        for (&base, model) in bases.iter().zip(&models) {
            assert!(download(&mut *queue, base, BYTES as usize) == *model);
        }
        // SAFETY: pinned memory has one pointer on both sides.
        let pinned = unsafe { std::slice::from_raw_parts(bases[2] as *const u8, BYTES as usize) };
        assert!(pinned == models[2] && registered == models[4]);
        memory.unregister(bases[4]);
        bases[..3].iter().for_each(|&base| memory.free(base));
    }
}

#[test]
fn allocations_are_aligned_apart_and_given_back() {
    let device = open(&[Feature::Clock]);
    let (memory, mut queue) = (device.memory(), device.queue());
    let before = memory.available();
    let mut random = fastrand::Rng::with_seed(2);
    let sizes = (0..6000).map(|index| random.u64(1..if index % 500 == 0 { 9 << 20 } else { 5000 }));
    let mut ranges: Vec<_> = sizes
        .map(|bytes| memory.allocate(bytes, MemoryKind::Device).map(|it| it..it + bytes).unwrap())
        .collect();
    ranges.sort_by_key(|range| range.start);
    assert!(ranges.iter().all(|range| range.start % 512 == 0 && memory.owns(range.end)));
    assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
    ranges.iter().for_each(|range| memory.free(range.start));
    assert_eq!(memory.available(), before);
    assert_eq!(memory.allocate(1 << 50, MemoryKind::Device), Err(Error::OutOfMemory));
    assert_eq!(memory.allocate(u64::MAX, MemoryKind::Managed), Err(Error::OutOfMemory));
    assert!(!memory.owns(&raw const before as u64));

    for _ in 0..2 {
        let large = memory.allocate(1 << 20, MemoryKind::Device).unwrap();
        assert!(download(&mut *queue, large, 1 << 20).iter().all(|&byte| byte == 0));
        // SAFETY: the range outlives `finish`.
        unsafe { queue.fill(large, &[7], 1 << 20) }.and(queue.finish()).unwrap();
        memory.free(large);
    }
}

#[test]
fn marks_are_reached_in_order_and_timed() {
    let device = open(&[]);
    let (memory, mut queue) = (device.memory(), device.queue());
    let buffer = memory.allocate(8 << 20, MemoryKind::Pinned).unwrap();
    let start = queue.mark(true).unwrap().unwrap();
    // SAFETY: the range outlives `reach`.
    unsafe { queue.fill(buffer, &[9], 8 << 20) }.unwrap();
    let end = queue.mark(true).unwrap().unwrap();
    queue.reach(&*end).unwrap();
    // SAFETY: the fill has ended.
    assert_eq!(unsafe { ((buffer + (8 << 20) - 1) as *const u8).read_volatile() }, 9);
    let seconds = end.seconds_since(&*start).unwrap();
    assert!(seconds > 0.0 && start.seconds_since(&*end) == Some(-seconds));
    memory.free(buffer);
}

#[test]
fn a_large_copy_on_the_device_has_its_tail_and_no_more() {
    const BYTES: usize = (1 << 20) + 4099;
    let device = open(&[Feature::LargeGrids]);
    let (memory, mut queue) = (device.memory(), device.queue());
    let [to, from] = [(); 2].map(|()| memory.allocate(2 << 20, MemoryKind::Device).unwrap());
    let mut contents = vec![0; 2 << 20];
    fastrand::Rng::with_seed(3).fill(&mut contents);
    // SAFETY: all ranges outlive the download.
    unsafe {
        queue.copy(from, contents.as_ptr() as u64, 2 << 20).unwrap();
        queue.copy(to, from + 16, BYTES as u64).unwrap();
    }
    let copied = download(&mut *queue, to, BYTES + 100);
    assert!(copied[..BYTES] == contents[16..][..BYTES] && copied[BYTES..] == [0; 100]);
    [to, from].into_iter().for_each(|address| memory.free(address));
}
