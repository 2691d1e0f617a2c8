//! Matrix products, against fragment layouts written out as the manual gives them.

use anywarp_ir::analysis::Defs;
use anywarp_ir::{MatrixOp, Op};
use anywarp_lower::Module;
use half::f16;

use crate::run::{HEADER, run};

/// Small whole numbers, so that every sum is exact.
fn a(row: usize, k: usize) -> f32 {
    ((row * 7 + k * k) % 11) as f32 - 5.0
}

fn b(k: usize, column: usize) -> f32 {
    ((k * 3 + column * column * 5) % 13) as f32 - 6.0
}

fn product(row: usize, column: usize) -> u64 {
    (0..16).fold(1.0, |sum, k| sum + a(row, k) * b(k, column)).to_bits().into()
}

fn pair(element: impl Fn(usize) -> f32) -> u64 {
    (0..2).map(|i| u64::from(f16::from_f32(element(i)).to_bits()) << (16 * i)).sum()
}

/// Four registers of `a`, then two of `b` for each of two tiles.
fn operands(lane: usize) -> [u64; 8] {
    let (group, first) = (lane / 4, lane % 4 * 2);
    std::array::from_fn(|r| match r {
        0..4 => pair(|i| a(group + r % 2 * 8, first + i + r / 2 * 8)),
        _ => pair(|i| b(first + i + r % 2 * 8, group + (r - 4) / 2 * 8)),
    })
}

fn check_accumulators(instruction: &str, count: usize) {
    let rows: Vec<_> = (0..32).map(operands).collect();
    for (lane, found) in run(instruction, &rows).into_iter().enumerate() {
        let expected = |i| product(lane / 4 + i / 2 % 2 * 8, lane % 4 * 2 + i % 2 + i / 4 * 8);
        assert_eq!(found[..count], (0..count).map(expected).collect::<Vec<_>>(), "lane {lane}");
    }
}

#[test]
fn mma() {
    let instruction = "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
        {%x0, %x1, %x2, %x3}, {%x0, %x1, %x2, %x3}, {%x4, %x5}, {1., 1., 1., 1.};";
    check_accumulators(instruction, 4);
}

#[test]
fn a_wmma_fragment_is_two_mma_tiles() {
    let instruction = "wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32
        {%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7}, {%x0, %x1, %x2, %x3, %x0, %x1, %x2, %x3},
        {%x4, %x5, %x6, %x7, %x4, %x5, %x6, %x7}, {1., 1., 1., 1., 1., 1., 1., 1.};";
    check_accumulators(instruction, 8);
}

#[test]
fn ldmatrix_transposes() {
    let body = ".shared .align 16 .b16 tile[8][8]; .reg .b32 at;
        mad.lo.u32 at, %laneid, 4, tile; st.shared.b32 [at], %x0; bar.warp.sync -1;
        and.b32 at, %laneid, 7; mad.lo.u32 at, at, 16, tile;
        ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%x0}, [at];";
    let fragment = |element: fn(usize, usize) -> f32| -> Vec<_> {
        (0..32).map(|lane| [pair(|i| element(lane / 4, lane % 4 * 2 + i))]).collect()
    };
    assert_eq!(run(body, &fragment(a)), fragment(|row, column| a(column, row)));
}

/// The operands of each product that `instruction` becomes. Those of `a` count from 10, those of `b`
/// from 20 and those of `c` from 30.
fn tiles(instruction: &str, [a, b, c]: [usize; 3], ops: &[MatrixOp]) -> Vec<Vec<u64>> {
    let list = |items: Vec<String>| format!("{{{}}}", items.join(","));
    let numbers = |first: usize, count| list((0..count).map(|i| (first + i).to_string()).collect());
    let d = list((0..c).map(|i| format!("%d{i}")).collect());
    let operands = [d, numbers(10, a), numbers(20, b), numbers(30, c)].join(",");
    let text = format!("{HEADER}.entry k() {{ .reg .b32 %d<8>; {instruction} {operands}; }}");
    let module = Module::link(&[&text]).unwrap();
    let kernel = module.lower_with(module.kernels()[0].id, ops).unwrap();
    anywarp_ir::verify(&kernel).unwrap();
    let (func, defs) = (kernel.body(), Defs::new(kernel.body()));
    let products = func.insts().filter(|inst| matches!(inst.op, Op::Matrix(_)));
    products
        .map(|it| it.args.iter().map(|&arg| defs.constant(func, arg).unwrap()).collect())
        .collect()
}

#[test]
fn products_become_the_tiles_that_a_device_has() {
    let all = MatrixOp::ALL;
    assert_eq!(
        tiles("wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32", [8, 8, 8], all),
        [[10, 11, 12, 13, 20, 21, 30, 31, 32, 33], [10, 11, 12, 13, 22, 23, 34, 35, 36, 37]]
    );
    assert_eq!(
        tiles("wmma.mma.sync.aligned.row.col.m8n32k16.f16.f16", [8, 8, 4], all),
        [[20, 21, 22, 23, 10, 11, 30, 31], [24, 25, 26, 27, 10, 11, 32, 33]]
    );
    let bytes = "mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32";
    assert_eq!(tiles(bytes, [2, 1, 4], all), [[10, 11, 0, 0, 20, 0, 30, 31, 32, 33]]);
    assert!(tiles(bytes, [2, 1, 4], &[MatrixOp::HalvesToFloats]).is_empty());
    assert!(tiles(&bytes.replace("col", "col.satfinite"), [2, 1, 4], all).is_empty());
}
