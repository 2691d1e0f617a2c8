// A product by tiles of half-precision floats, on a GPU's matrix hardware.
//
// Shared memory holds cells of two lines and four terms, each a thread's whole share of 16 lines
// for one step of `mma`. So the order of lines and terms differs from the instruction's own, alike
// for both factors. The instruction's first factor is B, which leaves a thread with runs of rows.

typedef unsigned Cell __attribute__((ext_vector_type(4)));

constexpr int STEPS = DEPTH / 16, STRIPS_DOWN = WARP_ROWS / 16, STRIPS_ACROSS = WARP_COLUMNS / 16;

// A strip has 16 lines, or 8 pairs. A quarter of a warp never meets in a bank, to store or to read.
template <int LINES, bool IS_ALONG_SUMS> struct Cells {
  Cell cells[LINES * DEPTH / 8];

  INLINE Cell& at(unsigned strip, unsigned pair, unsigned step, unsigned quarter) {
    if (IS_ALONG_SUMS)
      return (cells + ((4 * pair + quarter) ^ (step & 2) * 2) + strip * 32)[step * LINES * 2];
    Cell* first = cells + quarter * LINES + (pair ^ strip % 4 ^ 2 * quarter) + strip * 8;
    return first[(step / 2 * 8 + step % 2) * (LINES / 2)];
  }
};

template <int LINES, bool IS_ALONG_SUMS, int HAS_RUNS>
using Halves = Panel<LINES, IS_ALONG_SUMS, HAS_RUNS, 8, IS_ALONG_SUMS ? 2 : 4>;

// The words of a cell are in the order of the instruction's registers.
template <bool IS_FIRST, int LINES, bool IS_ALONG_SUMS, class Fetched>
INLINE void keep(const Fetched& panel, Cells<LINES, IS_ALONG_SUMS>& kept) {
  if (!panel.is_busy())
    return;
#pragma unroll
  for (int stack = 0; stack < panel.STACKS; stack++) {
    unsigned line = panel.line(stack), term = panel.term(stack);
    auto& runs = panel.runs[stack];
#pragma unroll
    for (int e = 0; e < (IS_ALONG_SUMS ? 2 : 4); e++) {
      Cell cell;
#pragma unroll
      for (int at = 0; at < 4; at++) {
        int which = IS_FIRST ? at % 2 : at / 2, half = IS_FIRST ? at / 2 : at % 2;
        if constexpr (IS_ALONG_SUMS) {
          cell[at] = runs[which].word(2 * e + half);
        } else {
          unsigned low = runs[2 * half].word(e), high = runs[2 * half + 1].word(e);
          cell[at] = which ? low >> 16 | (high & 0xffff0000) : (low & 0xffff) | high << 16;
        }
      }
      unsigned pair = line / 2 % 8 + (IS_ALONG_SUMS ? 0 : e);
      unsigned step = term / 32 * 2 + (IS_ALONG_SUMS ? e : term / 4 % 2);
      kept.at(line / 16, pair, step, term / 8 % 4) = cell;
    }
  }
}

// Adds the product of two strips to a run of each of two columns.
INLINE void multiply(Cell a, Cell b, float (&upper)[4], float (&lower)[4]) {
#pragma unroll
  for (int e = 0; e < 2; e++)
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                 "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(upper[e]), "+f"(upper[2 + e]), "+f"(lower[e]), "+f"(lower[2 + e])
                 : "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(a[2 * e]), "r"(a[2 * e + 1]));
}

struct Factors {
  Cell a[STRIPS_DOWN], b[STRIPS_ACROSS];
};

KERNEL __launch_bounds__(THREADS) by_fragments(Operands o) {
  __shared__ Cells<TILE_ROWS, A_ALONG_SUMS> left[BUFFERS];
  __shared__ Cells<TILE_COLUMNS, B_ALONG_SUMS> right[BUFFERS];
  Share share = o.share(TILE_ROWS, TILE_COLUMNS);
  Halves<TILE_ROWS, A_ALONG_SUMS, A_HAS_RUNS> a(o.a[share.batch], share.top, share.first, o.m);
  Halves<TILE_COLUMNS, B_ALONG_SUMS, B_HAS_RUNS> b(o.b[share.batch].transposed(), share.side,
                                                   share.first, o.n);
  unsigned warp = threadIdx.x / 32, pair = threadIdx.x / 4 % 8, quarter = threadIdx.x % 4;
  unsigned row = warp % WARPS_DOWN * STRIPS_DOWN, column = warp / WARPS_DOWN * STRIPS_ACROSS;

  float sums[STRIPS_ACROSS * 2][STRIPS_DOWN][4] = {};
  sweep<STEPS>(
      a, b, share.terms,
      [&](int buffer) LAMBDA { keep<false>(a, left[buffer]), keep<true>(b, right[buffer]); },
      [&](int buffer, int step) LAMBDA {
        Factors factors;
#pragma unroll
        for (int s = 0; s < STRIPS_DOWN; s++)
          factors.a[s] = left[buffer].at(row + s, pair, step, quarter);
#pragma unroll
        for (int s = 0; s < STRIPS_ACROSS; s++)
          factors.b[s] = right[buffer].at(column + s, pair, step, quarter);
        return factors;
      },
      [&](const Factors& factors, int half) LAMBDA {
#pragma unroll
        for (int j = half * STRIPS_ACROSS / 2; j < (half + 1) * STRIPS_ACROSS / 2; j++)
#pragma unroll
          for (int i = 0; i < STRIPS_DOWN; i++)
            multiply(factors.a[i], factors.b[j], sums[2 * j][i], sums[2 * j + 1][i]);
      });
  finish_tile(
      o, share.result, sums, [&](int s) { return int(share.top + 16 * (row + s) + 4 * quarter); },
      [&](int j) { return int(share.side + 16 * (column + j / 2) + 2 * pair + j % 2); });
}
