//! Numbering a block's threads along one axis.
//!
//! Compiled code knows one thread number, `threadIdx.x` of a one-dimensional block, and derives
//! the program's indices from it. Rows may be padded so that a vector never spans two, and several
//! blocks may be fused into one. Padding threads exit at once.

use anywarp_ir::analysis::Bounds;
use anywarp_ir::{
    BinaryOp, Builder, CompareOp, Dim, Function, Op, Special, Type, Value, WARP_SIZE,
};
use rustc_hash::FxHashMap;

use super::Traits;
use crate::Options;

const MOST_THREADS: u32 = 1024;

/// The launches that one compiled form of a kernel serves, and how it numbers their threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    /// The block shape; `None` for code that takes any.
    block: Option<[u32; 3]>,
    /// Thread numbers from one row to the next.
    pitch: u32,
    /// How many blocks, consecutive along x, run as one.
    pub fused: u32,
    /// The thread numbers of a block, padding included.
    pub threads: u32,
    /// Whether `blockIdx.x * blockDim.x` may pass 2^31.
    long_grid: bool,
}

impl Geometry {
    /// The geometry that serves every launch.
    pub const ANY: Self =
        Self { block: None, pitch: 0, fused: 1, threads: MOST_THREADS, long_grid: true };

    /// The geometry for one block shape.
    pub fn new(traits: &Traits, block: [u32; 3], blocks_x: u32, options: &Options) -> Self {
        let ([x, y, z], lanes) = (block, options.target.lanes);
        let size = x * y * z;
        let may_fuse =
            traits.independent_threads && (!traits.warp_level || size.is_multiple_of(WARP_SIZE));
        let wanted = match () {
            () if !may_fuse => 1,
            // Memory holds back a loop that only copies long before it has used all cores.
            () if traits.only_streams => {
                (16384 / size).min(blocks_x / options.least_blocks.div_ceil(4))
            }
            // A grid-stride loop streams through memory only if many blocks advance together.
            () if traits.grid_stride_loop => (4096 / size).min(blocks_x / options.least_blocks),
            () if size < 2 * lanes => (64 / size).min(blocks_x / options.least_blocks),
            () => 1,
        };
        // Powers of four keep the variants few.
        let fused = 1 << (wanted.max(1).ilog2() & !1);
        let rows = y * z * fused;
        let pad_rows = rows > 1 && x > 4 && !traits.warp_level;
        let pitch = if pad_rows { x.next_multiple_of(lanes.min(x.next_power_of_two())) } else { x };
        let used = pitch * rows;
        let threads = match used {
            _ if traits.warp_level => used.next_multiple_of(WARP_SIZE),
            ..=WARP_SIZE => used.next_power_of_two(),
            _ if traits.lock_step => used.next_multiple_of(WARP_SIZE),
            _ => used.next_multiple_of(lanes),
        };
        let mut this = Self { block: Some(block), pitch, fused, threads, long_grid: false };
        this.long_grid = blocks_x.div_ceil(fused) > this.bounds().grid[0];
        this
    }

    /// The block shape that the code is for, if it is for one.
    pub fn block(&self) -> Option<[u32; 3]> {
        self.block
    }

    /// The limits of the thread number, and of the numbers of fused blocks.
    pub fn bounds(&self) -> Bounds {
        let [most, y, z] = Bounds::ANY.grid;
        Bounds {
            block: self.block.map_or(Bounds::ANY.block, |_| [self.threads, 1, 1]),
            grid: [if self.long_grid { most } else { most / self.threads }, y, z],
        }
    }

    /// The thread numbers to run for a block of this shape.
    pub fn threads_for(&self, [x, y, z]: [u32; 3]) -> u32 {
        self.block.map_or((x * y * z).next_multiple_of(WARP_SIZE), |_| self.threads)
    }

    /// `threadIdx` of a thread number, and which of the fused blocks it is in.
    pub fn thread_index(&self, [x, y, z]: [u32; 3], thread: u32) -> ([u32; 3], u32) {
        let pitch = self.block.map_or(x, |_| self.pitch);
        let row = thread / pitch;
        ([thread % pitch, row % y, row / y % z], row / y / z)
    }

    /// Rewrites a function, whose special values are all in its entry block, to this numbering.
    pub fn apply(&self, func: &mut Function) {
        let entry = func.entry();
        let body = func.split_block(entry, 0);
        let mut builder = Builder::new(func, entry);
        let (specials, exists) = self.derive_specials(&mut builder);
        let padding = builder.func.add_block();
        builder.branch(exists, body, padding);
        let replaced = func.blocks[body].insts.iter().filter_map(|inst| match inst.op {
            Op::Special(special) => Some((inst.results[0], *specials.get(&special)?)),
            _ => None,
        });
        let replaced: FxHashMap<_, _> = replaced.collect();
        for data in func.blocks.values_mut() {
            data.map_uses(|value| replaced.get(&value).copied().unwrap_or(value));
        }
    }

    /// The program's special values, and whether the thread exists.
    fn derive_specials(&self, builder: &mut Builder) -> (FxHashMap<Special, Value>, Value) {
        let mut specials = FxHashMap::default();
        let thread = builder.special(Special::ThreadId(Dim::X));
        specials.insert(
            Special::LaneId,
            builder.binary_imm(BinaryOp::And, thread, (WARP_SIZE - 1).into()),
        );
        let mut exists = builder.constant(Type::B1, 1);
        let mut require = |builder: &mut Builder, index, size| {
            let inside = builder.compare(CompareOp::ULt, index, size);
            exists = builder.binary(BinaryOp::And, exists, inside);
        };

        // The outermost axis takes what is left undivided, so that padding shows as excess there.
        let outermost =
            self.block.map_or(2, |block| block.iter().rposition(|&size| size > 1).unwrap_or(0));
        let mut rest = thread;
        for (axis, &dim) in Dim::ALL.iter().enumerate() {
            let size = match self.block {
                Some(block) => builder.constant(Type::B32, block[axis].into()),
                None => builder.special(Special::BlockDim(dim)),
            };
            let padded = dim == Dim::X && self.block.is_some();
            let pitch = if padded { builder.constant(Type::B32, self.pitch.into()) } else { size };
            let index = if axis >= outermost && self.fused == 1 {
                std::mem::replace(&mut rest, builder.constant(Type::B32, 0))
            } else {
                let index = builder.binary(BinaryOp::URem, rest, pitch);
                rest = builder.binary(BinaryOp::UDiv, rest, pitch);
                index
            };
            if padded || (axis >= outermost && self.fused == 1) {
                require(builder, index, size);
            }
            specials.extend([(Special::ThreadId(dim), index), (Special::BlockDim(dim), size)]);
        }
        if self.fused > 1 {
            let fused = builder.constant(Type::B32, self.fused.into());
            let group = builder.special(Special::BlockId(Dim::X));
            let first = builder.binary(BinaryOp::Mul, group, fused);
            let block = builder.binary(BinaryOp::Add, first, rest);
            let blocks = builder.special(Special::GridDim(Dim::X));
            require(builder, rest, fused);
            require(builder, block, blocks);
            specials.insert(Special::BlockId(Dim::X), block);
        }
        (specials, exists)
    }
}
