// A product with few columns, whose time is that of reading A.
//
// LANES threads share the sums of ROWS rows and COLUMNS columns. A is read in runs of LENGTH, which
// lie ALONG_SUMS or down its columns. If B HAS_RUNS, they lie along the sums too.

constexpr int GROUPS = BLOCK / LANES, TERMS = A_ALONG_SUMS ? LENGTH : 1;
// The steps whose loads are in flight together.
constexpr int AHEAD = ROWS * COLUMNS * TERMS > 16 ? 2 : 4;

// LENGTH elements from (i, j) on along `axis`; or a single one, of any matrix.
template <int LENGTH> INLINE void load(const Matrix<In>& matrix, int axis, int i, int j, T* to) {
  if constexpr (LENGTH == 1) {
    *to = matrix(i, j);
  } else {
    Index at = axis ? i * matrix.strides[0] + j : j * matrix.strides[1] + i;
    auto run = Run<In, LENGTH>::of_factor((const In*)matrix.base + at);
#pragma unroll
    for (int e = 0; e < LENGTH; e++)
      to[e] = T(run[e]);
  }
}

KERNEL __launch_bounds__(BLOCK) by_lines(Operands o) {
  Share share = o.share(GROUPS * ROWS, COLUMNS);
  Matrix<In> a = o.a[share.batch], b = o.b[share.batch];
  int m = o.m, n = o.n, end = share.first + share.terms;
  int lane = A_ALONG_SUMS ? threadIdx.x % LANES : threadIdx.x / GROUPS;
  int group = A_ALONG_SUMS ? threadIdx.x / LANES : threadIdx.x % GROUPS;
  int top = share.top + group * ROWS;

  T sums[COLUMNS][ROWS] = {};
  auto add = [&](int l) LAMBDA {
    T left[ROWS * TERMS], right[TERMS];
    if constexpr (A_ALONG_SUMS) {
#pragma unroll
      for (int i = 0; i < ROWS; i++)
        load<LENGTH>(a, 1, min(top + i, m - 1), l, left + i * TERMS);
    } else {
      load<LENGTH>(a, 0, min(top, m - ROWS), l, left);
    }
#pragma unroll
    for (int j = 0; j < COLUMNS; j++) {
#pragma unroll
      for (int e = 0; e < TERMS; e += B_HAS_RUNS ? TERMS : 1)
        load<B_HAS_RUNS ? TERMS : 1>(b, 0, l + e, min(share.side + j, n - 1), right + e);
#pragma unroll
      for (int at = 0; at < ROWS * TERMS; at++)
        sums[j][at / TERMS] = sums[j][at / TERMS] + left[at] * right[at % TERMS];
    }
  };
  constexpr int STEP = LANES * TERMS;
  int l = share.first + lane * TERMS;
#pragma unroll 1
  for (; l < end - (AHEAD - 1) * STEP; l += AHEAD * STEP)
#pragma unroll
    for (int step = 0; step < AHEAD; step++)
      add(l + step * STEP);
#pragma unroll 1
  for (; l < end; l += STEP)
    add(l);

  // Each of the block's rows is then finished by one thread, for each column.
  __shared__ T parts[GROUPS * ROWS][LANES + 1];
  static_assert(ROWS * COLUMNS <= LANES);
  int row = threadIdx.x % (GROUPS * ROWS), column = threadIdx.x / (GROUPS * ROWS);
  T total = T(0);
#pragma unroll
  for (int j = 0; j < COLUMNS; j++) {
    if (j > 0)
      __syncthreads();
#pragma unroll
    for (int i = 0; i < ROWS; i++)
      parts[group * ROWS + i][lane] = sums[j][i];
    __syncthreads();
    if (column == j)
#pragma unroll
      for (int other = 0; other < LANES; other++)
        total = total + parts[row][other];
  }
  if (column < COLUMNS && share.top + row < m && share.side + column < n)
    o.finish(share.result, share.top + row, share.side + column, total);
}
