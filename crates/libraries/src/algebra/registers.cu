// A product by tiles, in ordinary arithmetic. A warp's threads form 8 rows and 4 columns.

constexpr int RUNS_DOWN = WARP_ROWS / 32, RUNS_ACROSS = WARP_COLUMNS / 16;

using Four = Run<T, 4>;

// A panel in shared memory, term by term. The padding spreads a transposing store over the banks.
template <int LINES> using Kept = Four[DEPTH][LINES / 4 + 1];

template <int LINES, bool IS_ALONG_SUMS, int HAS_RUNS>
INLINE void keep(const Panel<LINES, IS_ALONG_SUMS, HAS_RUNS, 4, 1>& panel, Kept<LINES>& kept) {
  if (!panel.is_busy())
    return;
#pragma unroll
  for (int stack = 0; stack < panel.STACKS; stack++) {
    unsigned line = panel.line(stack), term = panel.term(stack);
    Four four;
#pragma unroll
    for (int e = 0; e < 4; e++) {
      four.set(e, T(panel.runs[stack][0][e]));
      if (IS_ALONG_SUMS)
        ((T*)kept[term + e])[line] = four[e];
    }
    if (!IS_ALONG_SUMS)
      kept[term][line / 4] = four;
  }
}

struct Factors {
  Four a[RUNS_DOWN], b[RUNS_ACROSS];
};

KERNEL __launch_bounds__(THREADS) by_registers(Operands o) {
  __shared__ Kept<TILE_ROWS> left[BUFFERS];
  __shared__ Kept<TILE_COLUMNS> right[BUFFERS];
  Share share = o.share(TILE_ROWS, TILE_COLUMNS);
  Panel<TILE_ROWS, A_ALONG_SUMS, A_HAS_RUNS, 4, 1> a(o.a[share.batch], share.top, share.first, o.m);
  Panel<TILE_COLUMNS, B_ALONG_SUMS, B_HAS_RUNS, 4, 1> b(o.b[share.batch].transposed(), share.side,
                                                        share.first, o.n);
  // In runs. Lanes that are one or two apart read the same, which NVIDIA's cards serve at once.
  unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  unsigned row = warp % WARPS_DOWN * (WARP_ROWS / 4) + lane / 2 % 8;
  unsigned column = warp / WARPS_DOWN * (WARP_COLUMNS / 4) + lane / 16 * 2 + lane % 2;

  T sums[RUNS_ACROSS * 4][RUNS_DOWN][4] = {};
  sweep<DEPTH>(
      a, b, share.terms, [&](int buffer) LAMBDA { keep(a, left[buffer]), keep(b, right[buffer]); },
      [&](int buffer, int term) LAMBDA {
        Factors factors;
#pragma unroll
        for (int r = 0; r < RUNS_DOWN; r++)
          factors.a[r] = (left[buffer][term] + row)[8 * r];
#pragma unroll
        for (int r = 0; r < RUNS_ACROSS; r++)
          factors.b[r] = (right[buffer][term] + column)[4 * r];
        return factors;
      },
      [&](const Factors& factors, int half) LAMBDA {
#pragma unroll
        for (int j = half * RUNS_ACROSS * 2; j < (half + 1) * RUNS_ACROSS * 2; j++)
#pragma unroll
          for (int at = 0; at < RUNS_DOWN * 4; at++) {
            // To and fro, so that each product shares a factor with the last.
            int i = j % 2 ? RUNS_DOWN * 4 - 1 - at : at;
            T& sum = sums[j][i / 4][i % 4];
            sum = sum + factors.a[i / 4][i % 4] * factors.b[j / 4][j % 4];
          }
      });
  finish_tile(
      o, share.result, sums, [&](int run) { return int(share.top + 4 * row + 32 * run); },
      [&](int j) { return int(share.side + 4 * column + j / 4 * 16 + j % 4); });
}
