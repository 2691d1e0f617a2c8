// Products and sums of matrices. A and B hold In, C and D hold Out, and the arithmetic is in T.
// EPILOGUE is a cublasLtEpilogue_t, whose extra operands hold Bias. A tile has SIDE x SIDE elements
// for each thread.

template <class N> INLINE N gelu(N x, bool is_slope) {
  float v = real(x), inner = 0.7978845608f * (v + 0.044715f * v * v * v), t = tanhf(inner);
  float slope = 0.7978845608f * (1 + 3 * 0.044715f * v * v) * (1 - t * t);
  return N(is_slope ? 0.5f * (1 + t + v * slope) : 0.5f * v * (1 + t));
}

struct Operands {
  Index m, n, k, count;
  Matrix<In> a, b;
  Matrix<Out> c, d;
  Scalar alpha, beta;
  Matrix<Bias> bias;
  Matrix<Out> auxiliary;

  enum { RELU = 2, BIAS = 4, RELU_SLOPE = 8, GELU = 32, GELU_SLOPE = 64, AUXILIARY = 128 };

  static INLINE bool has(int parts) { return (EPILOGUE & parts) == parts; }

  INLINE T epilogue(Index batch, Index i, Index j, T value) const {
    if (has(BIAS))
      value = value + bias[batch](i, 0);
    // ReLU's auxiliary matrix has a bit for each element.
    Index bit = batch * auxiliary.step + j * auxiliary.strides[1] + i;
    unsigned *word = (unsigned*)auxiliary.base + (bit >> 5), mask = 1u << (bit & 31);
    if (has(RELU | AUXILIARY))
      real(value) > 0 ? atomicOr(word, mask) : atomicAnd(word, ~mask);
    if ((has(RELU) && real(value) < 0) || (has(RELU_SLOPE) && !(*word & mask)))
      return T(0);
    if (has(GELU | AUXILIARY))
      auxiliary[batch].place(i, j) = Out(value);
    if (has(GELU_SLOPE))
      return value * gelu(auxiliary[batch](i, j), true);
    return has(GELU) ? gelu(value, false) : value;
  }

  INLINE void finish(Index batch, Index i, Index j, T sum) const {
    if (!d.stores(i, j))
      return;
    T value = scaled(alpha.as<T>(), sum), kept = beta.as<T>();
    if (!(kept == T(0)))
      value = value + scaled(kept, c[batch](i, j));
    d[batch].place(i, j) = Out(d.tidied(i, j, epilogue(batch, i, j, value)));
  }

  // Numbers the elements of the results, in the order of D's memory.
  INLINE bool locate(Index at, Index& batch, Index& i, Index& j) const {
    bool is_by_rows = d.strides[1] == 1 && d.strides[0] != 1;
    Index length = is_by_rows ? n : m, lines = is_by_rows ? m : n, line = 0;
    batch = 0;
    if (lines * count > 1) {
      line = at / length, at -= line * length;
      batch = line / lines, line -= batch * lines;
    }
    i = is_by_rows ? line : at, j = is_by_rows ? at : line;
    return at < length && batch < count;
  }
};

// D = alpha A + beta C, where A is first multiplied element by element with B if there is one.
KERNEL combine(Operands o) {
  Index batch, i, j;
  if (!o.locate(item(), batch, i, j) || !o.d.stores(i, j))
    return;
  T value = o.alpha.as<T>() == T(0) ? T(0) : o.a[batch](i, j);
  o.finish(batch, i, j, o.b.base ? value * o.b[batch](i, j) : value);
}

INLINE T partial_sum(const Operands& o, Index batch, Index i, Index j, Index first, Index step) {
  T sum = T(0);
  if (o.k == 0)
    return sum;
  Matrix<In> a = o.a[batch], b = o.b[batch];
  Index start = 0, end = o.k;
  if (STRUCTURED && step == 1) {
    bool is_mirrored = a.flags & a.MIRRORED;
    Index widest = max(a.band[0], a.band[1]);
    start = i - min(i, is_mirrored ? widest : a.band[0]);
    end = min(end, i + 1 + min(end, is_mirrored ? widest : a.band[1]));
  }
  for (Index l = start + first; l < end; l += step)
    sum = sum + a(i, l) * b(l, j);
  return sum;
}

// A thread for each element.
KERNEL by_threads(Operands o) {
  Index batch, i, j;
  if (o.locate(item(), batch, i, j) && o.d.stores(i, j))
    o.finish(batch, i, j, partial_sum(o, batch, i, j, 0, 1));
}

// A block of 64 threads for each element.
KERNEL by_blocks(Operands o) {
  Index batch, i, j;
  o.locate(blockIdx.x, batch, i, j);
  T sum = sum_over_block<64>(partial_sum(o, batch, i, j, threadIdx.x, 64));
  if (threadIdx.x == 0)
    o.finish(batch, i, j, sum);
}

constexpr int TILE = 16 * SIDE, DEPTH = SIDE == 8 || sizeof(T) > 4 ? 8 : 16;
constexpr int FETCHED = TILE * DEPTH / BLOCK;

// A thread's share of a panel of TILE lines and DEPTH terms. Neighbours read neighbouring memory.
struct Fetch {
  bool is_along_lines;
  T values[FETCHED];

  INLINE int line(int piece) const {
    int at = piece * BLOCK + threadIdx.x;
    return is_along_lines ? at % TILE : at / DEPTH;
  }
  INLINE int term(int piece) const {
    int at = piece * BLOCK + threadIdx.x;
    return is_along_lines ? at / TILE : at % DEPTH;
  }
  template <class Read> INLINE void load(Index lines, Index terms, Read read) {
#pragma unroll
    for (int p = 0; p < FETCHED; p++)
      values[p] = line(p) < lines && term(p) < terms ? read(line(p), term(p)) : T(0);
  }
  INLINE void store(T (*panel)[TILE + 4]) const {
#pragma unroll
    for (int p = 0; p < FETCHED; p++)
      panel[term(p)][line(p)] = values[p];
  }
};

// Where a thread's elements lie along a side of the tile: in runs of four.
INLINE int spread(int thread, int element) { return element / 4 * 64 + thread * 4 + element % 4; }

// A block for each tile. The next panels are fetched while these are multiplied.
KERNEL __launch_bounds__(BLOCK) by_tiles(Operands o) {
  __shared__ __align__(16) T left[DEPTH][TILE + 4], right[DEPTH][TILE + 4];
  unsigned down = (o.m + TILE - 1) / TILE, across = (o.n + TILE - 1) / TILE;
  Index batch = blockIdx.x / down / across;
  Index top = Index(blockIdx.x % down) * TILE, side = Index(blockIdx.x / down % across) * TILE;
  int row = threadIdx.x % 16, column = threadIdx.x / 16;
  Matrix<In> a = o.a[batch], b = o.b[batch];
  Fetch from_a{a.strides[0] == 1}, from_b{b.strides[1] == 1};
  T sums[SIDE][SIDE] = {};
#pragma unroll 1
  for (Index l = 0; l < o.k + DEPTH; l += DEPTH) {
    from_a.load(o.m - top, o.k - l, [&](int i, int term) { return a(top + i, l + term); });
    from_b.load(o.n - side, o.k - l, [&](int j, int term) { return b(l + term, side + j); });
#pragma unroll 2
    for (int term = l == 0 ? DEPTH : 0; term < DEPTH; term++)
#pragma unroll
      for (int j = 0; j < SIDE; j++)
#pragma unroll
        for (int i = 0; i < SIDE; i++)
          sums[j][i] = sums[j][i] + left[term][spread(row, i)] * right[term][spread(column, j)];
    __syncthreads();
    from_a.store(left), from_b.store(right);
    __syncthreads();
  }
  // A copy that is indexed in a loop, so that `sums` stays in registers and the epilogue is not
  // repeated.
  T results[SIDE * SIDE];
#pragma unroll
  for (int at = 0; at < SIDE * SIDE; at++)
    results[at] = sums[at / SIDE][at % SIDE];
#pragma unroll 1
  for (int at = 0; at < SIDE * SIDE; at++) {
    Index i = top + spread(row, at % SIDE), j = side + spread(column, at / SIDE);
    if (i < o.m && j < o.n)
      o.finish(batch, i, j, results[at]);
  }
}
