// What the kernels share in which a block computes a tile of D.
//
// The block has WARPS_DOWN x WARPS_ACROSS warps, each with WARP_ROWS x WARP_COLUMNS elements. It
// takes DEPTH terms of the sums at a time, from a panel of A's rows and one of B's columns. Either
// kind is a line. A factor is ALONG_SUMS if a line's terms are neighbours in memory, and an operand
// HAS_RUNS if it can be moved as vectors; with IF_ALIGNED, that depends on a pointer from a table.

constexpr int IF_ALIGNED = 2;

constexpr int THREADS = 32 * WARPS_DOWN * WARPS_ACROSS;
constexpr int TILE_ROWS = WARPS_DOWN * WARP_ROWS, TILE_COLUMNS = WARPS_ACROSS * WARP_COLUMNS;

// A panel on its way from the matrix to shared memory. A thread holds some stacks, each of HEIGHT
// runs that lie side by side. Lines past the matrix's end hold anything, and terms past it zero.
template <int LINES, bool IS_ALONG_SUMS, int HAS_RUNS, int LENGTH, int HEIGHT> struct Panel {
  static constexpr unsigned ACROSS = (IS_ALONG_SUMS ? DEPTH : LINES) / LENGTH;
  static constexpr unsigned ALL = LINES * DEPTH / LENGTH / HEIGHT;
  static constexpr int STACKS = (ALL + THREADS - 1) / THREADS;
  static_assert(THREADS % ACROSS == 0 && (ALL < THREADS || ALL % THREADS == 0));

  // From the panel's first line and the block's first term.
  Matrix<In> matrix;
  int origin[2], lines;
  Run<In, LENGTH> runs[STACKS][HEIGHT];

  INLINE Panel(Matrix<In> matrix, int line, int term, int all_lines)
      : matrix(matrix), origin{line, term}, lines(all_lines - line), runs{} {}

  static INLINE bool is_busy() { return ALL >= THREADS || threadIdx.x < ALL; }
  static INLINE unsigned along() { return threadIdx.x % ACROSS * LENGTH; }
  static INLINE unsigned beside(int stack) {
    return (threadIdx.x / ACROSS + stack * (THREADS / ACROSS)) * HEIGHT;
  }
  // Where a stack starts.
  static INLINE unsigned line(int stack) { return IS_ALONG_SUMS ? beside(stack) : along(); }
  static INLINE unsigned term(int stack) { return IS_ALONG_SUMS ? along() : beside(stack); }

  // Takes the terms from `first` on, of which there are `count`.
  INLINE void fetch(int first, int count) {
    if (!is_busy())
      return;
    if (HAS_RUNS == IF_ALIGNED ? matrix.base % 16 == 0 : HAS_RUNS)
      fetch<true>(first, count);
    else
      fetch<false>(first, count);
  }

  template <bool AS_RUNS> INLINE void fetch(int first, int count) {
#pragma unroll
    for (int at = 0; at < STACKS * HEIGHT; at++) {
      int stack = at / HEIGHT, level = at % HEIGHT;
      int i = line(stack) + (IS_ALONG_SUMS ? level : 0);
      int l = term(stack) + (IS_ALONG_SUMS ? 0 : level);
      if constexpr (AS_RUNS)
        runs[stack][level] = count == DEPTH || l < count ? whole(i, first, l) : Run<In, LENGTH>{};
      else
        runs[stack][level] = gathered(i, first, l, count);
    }
  }

  INLINE Run<In, LENGTH> whole(int i, int first, int l) const {
    unsigned pitch = unsigned(matrix.strides[IS_ALONG_SUMS ? 0 : 1]) * unsigned(sizeof(In));
    unsigned step[2] = {IS_ALONG_SUMS ? pitch : unsigned(sizeof(In)),
                        IS_ALONG_SUMS ? unsigned(sizeof(In)) : pitch};
    Word corner = matrix.base + Word(unsigned(origin[0])) * step[0] +
                  Word(unsigned(origin[1] + first)) * step[1];
    unsigned offset = min(i, lines - (IS_ALONG_SUMS ? 1 : LENGTH)) * step[0] + l * step[1];
    return Run<In, LENGTH>::of_factor((const void*)(corner + offset));
  }

  INLINE Run<In, LENGTH> gathered(int i, int first, int l, int count) const {
    Run<In, LENGTH> run;
#pragma unroll
    for (int e = 0; e < LENGTH; e++) {
      int line = min(IS_ALONG_SUMS ? i : i + e, lines - 1), term = IS_ALONG_SUMS ? l + e : l;
      bool is_there = count == DEPTH || term < count;
      In value = matrix.element(origin[0] + line, origin[1] + first + (is_there ? term : 0));
      run.set(e, is_there ? value : In{});
    }
    return run;
  }
};

// Goes through the sums. `keep(buffer)` puts the panels into one of BUFFERS in shared memory,
// `read(buffer, step)` gives a thread its operands for one of STEPS, and `multiply(operands, half)`
// adds to one half of its sums. Each is a step ahead of the next, and a half runs on either side of
// the barrier, to hide the waits. The last panels, which may be short, come first.
template <int STEPS, class A, class B, class Keep, class Read, class Multiply>
INLINE void sweep(A& a, B& b, int terms, Keep keep, Read read, Multiply multiply) {
  int last = (terms - 1) / DEPTH * DEPTH, buffer = 0;
  a.fetch(last, terms - last), b.fetch(last, terms - last);
  keep(buffer);
  __syncthreads();
  auto next = read(buffer, 0);
#pragma unroll 1
  for (int first = 0; first <= last; first += DEPTH) {
    if (first < last)
      a.fetch(first, DEPTH), b.fetch(first, DEPTH);
#pragma unroll
    for (int step = 1; step < STEPS; step++) {
      auto operands = next;
      next = read(buffer, step);
      multiply(operands, 0), multiply(operands, 1);
    }
    auto operands = next;
    if (BUFFERS == 1)
      __syncthreads();
    keep(buffer ^= BUFFERS - 1);
    multiply(operands, 0);
    __syncthreads();
    next = read(buffer, 0);
    multiply(operands, 1);
  }
}

// Finishes a thread's sums, which are runs of four rows in COLUMNS columns.
template <int COLUMNS, int RUNS, class Row, class Column>
INLINE void finish_tile(const Operands& o, Index batch, const T (&sums)[COLUMNS][RUNS][4], Row row,
                        Column column) {
  // Loops index a copy, so that `sums` stays in registers.
  auto copy = [&](T (&to)[COLUMNS][RUNS][4]) LAMBDA {
#pragma unroll
    for (int at = 0; at < COLUMNS * RUNS * 4; at++)
      to[at / 4 / RUNS][at / 4 % RUNS][at % 4] = sums[at / 4 / RUNS][at / 4 % RUNS][at % 4];
  };
  int m = o.m, n = o.n;
  const Out* c = (const Out*)o.c[batch].base;
  Out* d = (Out*)o.d[batch].base;
  if (D_HAS_RUNS == IF_ALIGNED ? (Word(c) | Word(d)) % 16 != 0 : !D_HAS_RUNS) {
    T results[COLUMNS][RUNS][4];
    copy(results);
#pragma unroll 1
    for (int at = 0; at < COLUMNS * RUNS * 4; at++) {
      int i = row(at / 4 % RUNS) + at % 4, j = column(at / 4 / RUNS);
      if (i < m && j < n)
        o.finish(batch, i, j, (&results[0][0][0])[at]);
    }
  } else {
    constexpr bool IS_SHORT =
        !(EPILOGUE & (Operands::GELU | Operands::GELU_SLOPE | Operands::AUXILIARY));
    T alpha = o.alpha.as<T>(), beta = o.beta.as<T>(), results[COLUMNS][RUNS][4];
    copy(results);
#pragma unroll(IS_SHORT ? COLUMNS : 1)
    for (int at = 0; at < COLUMNS; at++) {
      int j = column(at);
      Run<Out, 4> kept[RUNS] = {};
#pragma unroll
      for (int r = 0; r < RUNS; r++)
        if (!(beta == T(0)) && row(r) < m && j < n)
          kept[r] = Run<Out, 4>::at(c + j * o.c.strides[1] + row(r));
#pragma unroll
      for (int r = 0; r < RUNS; r++) {
        if (row(r) >= m || j >= n)
          continue;
        Run<Out, 4> run;
#pragma unroll
        for (int e = 0; e < 4; e++) {
          T value = scaled(alpha, results[at][r][e]) + scaled(beta, T(kept[r][e]));
          if (o.has(o.BIAS))
            value = value + o.bias_of(batch, row(r) + e, j);
          run.set(e, Out(o.activated(batch, row(r) + e, j, value)));
        }
        run.store(d + j * o.d.strides[1] + row(r));
      }
    }
  }
}
