//! Chooses the kernel for a product, and its shape.
//!
//! Of the device, only its kind counts. So all GPUs of a kind add in the same order, and one can
//! compile kernels for another.

use anywarp_abi::*;

use super::{Batch, MATRIX_TEXT, Matrix, OPERANDS_TEXT, Product};
use crate::support::{Job, MOST_SMALL_TERMS, Scalar, Source, Type, Unit, pieces, volume};

const TILES_TEXT: &str = include_str!("tiles.cuh");

static REGISTERS: Source = Source {
    name: "registers.cu",
    texts: &[MATRIX_TEXT, OPERANDS_TEXT, TILES_TEXT, include_str!("registers.cu")],
};
static FRAGMENTS: Source = Source {
    name: "fragments.cu",
    texts: &[MATRIX_TEXT, OPERANDS_TEXT, TILES_TEXT, include_str!("fragments.cu")],
};
static THIN: Source =
    Source { name: "thin.cu", texts: &[MATRIX_TEXT, OPERANDS_TEXT, include_str!("thin.cu")] };

/// The multiprocessors of a large GPU.
const WAVE: i64 = 128;
/// The most columns of a thin product.
const FEW: i64 = 8;
/// Parts of a sum start at multiples of this, which every depth and run divides.
const PART_UNIT: i64 = 64;
/// The kernels number rows, columns, terms and blocks in 32 bits.
const MOST: i64 = 1 << 30;

/// The constants of `tiles.cuh`.
#[derive(Clone, Copy)]
struct Tile {
    warps: [i64; 2],
    warp: [i64; 2],
    depth: i64,
    buffers: i64,
}

impl Tile {
    const LARGE: Self = Self { warps: [2, 4], warp: [64, 32], depth: 8, buffers: 2 };
    const SMALL: Self = Self { warps: [2, 2], warp: [32, 32], depth: 16, buffers: 2 };
    const NARROW: Self = Self { warps: [2, 1], warp: [32, 16], depth: 16, buffers: 2 };
    /// For elements of 8 and of 16 bytes.
    const WIDE: Self = Self { warps: [2, 4], warp: [32, 16], depth: 8, buffers: 2 };
    const WIDEST: Self = Self { buffers: 1, ..Self::WIDE };
    /// For matrix hardware.
    const LARGEST_HALVES: Self = Self { warps: [2, 4], warp: [64, 64], depth: 64, buffers: 1 };
    const LARGE_HALVES: Self = Self { warps: [2, 2], warp: [64, 64], depth: 32, buffers: 2 };
    const SMALL_HALVES: Self = Self { warps: [2, 2], warp: [32, 32], depth: 64, buffers: 2 };

    fn size(self) -> [i64; 2] {
        [0, 1].map(|axis| self.warps[axis] * self.warp[axis])
    }
}

/// The constants of `thin.cu`.
#[derive(Clone, Copy)]
struct Lines {
    length: i64,
    lanes: i64,
    rows: i64,
    columns: i64,
}

#[derive(Clone, Copy)]
enum Kernel {
    Thin(Lines),
    Registers(Tile),
    Fragments(Tile),
}

/// A product, perhaps transposed, with its kernel.
pub struct Method {
    product: Product,
    kernel: Kernel,
}

/// Whether the terms of the rows of a factor lie closer together than its `rows` do.
fn is_along_sums(factor: Matrix, rows: i64) -> bool {
    rows == 1 || factor.strides[1].unsigned_abs() < factor.strides[0].unsigned_abs()
}

fn blocks(product: &Product, [rows, columns]: [i64; 2]) -> i64 {
    pieces(product.size[0], rows) * pieces(product.size[1], columns) * product.count
}

impl Method {
    /// `None` if a thread for each element serves best.
    pub fn choose(product: Product, job: &Job) -> Option<Self> {
        let ([m, n, k], has_matrix_hardware) =
            (product.size, job.has_matrix_hardware(product.a.ty));
        if job.wants_small_kernels() && k <= MOST_SMALL_TERMS {
            return None;
        }
        let upright = if m < n { product.transposed() } else { product };
        let is_thin = m.min(n) <= FEW;
        if k < if is_thin { 32 } else { 4 } || m.max(n).max(k) > MOST {
            return None;
        }
        let method = if is_thin {
            let is_full = upright.a.has_full_storage();
            is_full.then(|| Self { product: upright, kernel: Kernel::Thin(Lines::of(&upright)) })?
        } else {
            let is_by_rows = product.d.strides[0] != 1 && product.d.strides[1] == 1;
            let product = if is_by_rows { product.transposed() } else { product };
            let fills = |tile: Tile| {
                let is_half_used = (0..2).all(|axis| 2 * product.size[axis] > tile.size()[axis]);
                is_half_used && blocks(&product, tile.size()) >= WAVE
            };
            let (product, kernel) = match product.wide().bytes() {
                _ if has_matrix_hardware => {
                    let mut large = [Tile::LARGEST_HALVES, Tile::LARGE_HALVES].into_iter();
                    let tile = large.find(|&it| fills(it)).unwrap_or(Tile::SMALL_HALVES);
                    (product, Kernel::Fragments(tile))
                }
                16 => (product, Kernel::Registers(Tile::WIDEST)),
                8 => (product, Kernel::Registers(Tile::WIDE)),
                _ if m.min(n) <= 16 => (upright, Kernel::Registers(Tile::NARROW)),
                _ if fills(Tile::LARGE) => (product, Kernel::Registers(Tile::LARGE)),
                _ => (product, Kernel::Registers(Tile::SMALL)),
            };
            Self { product, kernel }
        };
        (method.blocks() <= MOST).then_some(method)
    }

    fn blocks(&self) -> i64 {
        let size = match self.kernel {
            Kernel::Thin(lines) => lines.size(),
            Kernel::Registers(tile) | Kernel::Fragments(tile) => tile.size(),
        };
        blocks(&self.product, size)
    }

    /// The terms that one block adds. Long sums are cut if the blocks would be too few.
    fn span(&self) -> i64 {
        let (k, blocks) = (self.product.size[2], self.blocks());
        let (wanted, least) = match self.kernel {
            Kernel::Thin(lines) if is_along_sums(self.product.a, self.product.size[0]) => {
                (4 * WAVE, 8 * lines.lanes * lines.length)
            }
            Kernel::Thin(lines) => (4 * WAVE, 8 * lines.lanes),
            Kernel::Registers(tile) if tile.size()[1] <= 16 => (8 * WAVE, 64),
            Kernel::Registers(_) => (3 * WAVE, 128),
            Kernel::Fragments(_) => (2 * WAVE, 256),
        };
        let parts = (wanted / blocks).min(k / least);
        // A second launch takes about as long as two of the least parts.
        if parts < 3 { k } else { pieces(pieces(k, parts), PART_UNIT) * PART_UNIT }
    }

    /// Queues it.
    pub fn run(self, job: &Job) -> Result {
        let (whole, span) = (self.product, self.span());
        let Product { size: [m, n, k], count, .. } = whole;
        let parts = pieces(k, span);
        if parts == 1 {
            return self.launch(job, span);
        }
        let base = job.scratch(whole.wide(), volume(&[m, n, parts, count])?)?;
        let sums = Matrix::columns(whole.wide(), base, m).batched(Batch::Strided(m * n));
        let bare = Product::new(whole.size, Scalar::ONE, [whole.a, whole.b], Scalar::ZERO, sums);
        Self { product: Product { count, ..bare }, ..self }.launch(job, span)?;
        Product { size: [m, n, parts], a: sums, b: sums, ..whole }.for_each_element(job, "join")
    }

    fn launch(&self, job: &Job, span: i64) -> Result {
        let product = &self.product;
        let (unit, name, threads) = match self.kernel {
            Kernel::Thin(lines) => (lines.unit(product), "by_lines", 256),
            Kernel::Registers(tile) => {
                (tile.unit(product, &REGISTERS, 4), "by_registers", tile.threads())
            }
            Kernel::Fragments(tile) => {
                (tile.unit(product, &FRAGMENTS, 8), "by_fragments", tile.threads())
            }
        };
        let blocks = self.blocks() * pieces(product.size[2], span);
        job.launch(&unit, name, blocks, threads, &[product, &span])
    }
}

impl Tile {
    fn threads(self) -> u32 {
        32 * (self.warps[0] * self.warps[1]) as u32
    }

    /// The kernel fetches runs of `length`.
    fn unit(self, product: &Product, source: &'static Source, length: i64) -> Unit {
        /// Within a panel, offsets in bytes have 32 bits.
        const MOST_PITCH: i64 = 1 << 23;
        let Product { size: [m, n, k], a, b, c, d, .. } = *product;
        let certainty = |has_runs: bool, is_table: bool| u32::from(has_runs) << u32::from(is_table);
        let mut unit = product.unit(source);
        for (name, factor, lines) in [("A", a, m), ("B", b.transposed(), n)] {
            let axis = usize::from(is_along_sums(factor, lines));
            let pitch = factor.strides[1 - axis].saturating_mul(factor.ty.bytes() as i64);
            let has_runs =
                factor.has_runs(axis, [lines, k][axis], length) && (0..MOST_PITCH).contains(&pitch);
            unit = (unit.with(&format!("{name}_ALONG_SUMS"), axis))
                .with(&format!("{name}_HAS_RUNS"), certainty(has_runs, factor.is_table()));
        }
        let has_runs = c.has_runs(0, m, 4) && d.has_runs(0, m, 4);
        (unit.with("D_HAS_RUNS", certainty(has_runs, c.is_table() || d.is_table())))
            .with("WARPS_DOWN", self.warps[0])
            .with("WARPS_ACROSS", self.warps[1])
            .with("WARP_ROWS", self.warp[0])
            .with("WARP_COLUMNS", self.warp[1])
            .with("DEPTH", self.depth)
            .with("BUFFERS", self.buffers)
    }
}

impl Lines {
    fn of(product: &Product) -> Self {
        let Product { size: [m, n, k], a, .. } = *product;
        let axis = usize::from(is_along_sums(a, m));
        let length = if a.ty == Type::I8 { 8 } else { 16 / a.ty.bytes() as i64 };
        let has_runs = !a.is_table() && a.has_runs(axis, [m, k][axis], length);
        let (length, columns) = (if has_runs { length } else { 1 }, if n == 1 { 1 } else { 4 });
        if axis == 1 {
            let lanes = if k / length <= 32 { 8 } else { 32 };
            return Self { length, lanes, rows: columns.min(2), columns };
        }
        let usual = Self { length, lanes: if length == 1 { 8 } else { 32 }, rows: length, columns };
        let is_scarce = blocks(product, usual.size()) < WAVE && k >= 8 * usual.lanes;
        Self { lanes: usual.lanes << u32::from(is_scarce), ..usual }
    }

    fn size(self) -> [i64; 2] {
        [256 / self.lanes * self.rows, self.columns]
    }

    fn unit(self, product: &Product) -> Unit {
        let Product { size: [m, _, k], a, b, .. } = *product;
        let is_along_sums = is_along_sums(a, m);
        let has_runs = is_along_sums && !b.is_table() && b.has_runs(0, k, self.length);
        (product.unit(&THIN).with("A_ALONG_SUMS", is_along_sums).with("B_HAS_RUNS", has_runs))
            .with("LENGTH", self.length)
            .with("LANES", self.lanes)
            .with("ROWS", self.rows)
            .with("COLUMNS", self.columns)
    }
}
