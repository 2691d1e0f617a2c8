// D = alpha A B + beta D, where B is read from images through a window; mod.rs describes the
// arguments. A and B hold In, and D holds Out. Unless DEEP, the images are flat. A thread of
// `by_tiles` has SIDE x SIDE elements. A_BY_TERMS and B_BY_TERMS say along what memory runs.
// IS_SMALL asks for short code.

// What a column or a term adds to the offset in the images, to the position there, and to the
// offset in D or A. That may be negative, for a flipped filter starts at its end.
struct Place {
  int image, y, x, matrix;
};

// The `y` of a term beyond the last.
constexpr int NOWHERE = -(1 << 30);

struct Digits {
  unsigned size[4], is_rotated, count;
  int image_stride, steps[3], matrix_strides[4];
};

struct Contraction {
  const In *a, *b;
  Out* d;
  Mix mix;
  Digits columns, terms;
  int origin[3];
  unsigned limits[3], image_strides[3];
  // Strides are in A, B and D.
  unsigned rows, row_strides[2], groups, group_strides[3];
  // The sums are cut into `splits` of `share` terms, whose results lie `split_stride` apart.
  unsigned splits, share, split_stride, spare;

  INLINE Place place(const Digits& of, unsigned number, bool adds_origin, int& z) const {
    unsigned digits[4] = {}, lead = 0;
    if (of.is_rotated)
      lead = number % of.size[0], number /= of.size[0];
#pragma unroll
    for (int at = 3; at >= (DEEP ? 1 : 2); at--)
      digits[at] = number % of.size[at], number /= of.size[at];
    lead += number;
    unsigned image = lead * of.image_stride, matrix = lead * of.matrix_strides[0], position[3] = {};
#pragma unroll
    for (int axis = DEEP ? 0 : 1; axis < 3; axis++) {
      position[axis] = digits[axis + 1] * of.steps[axis] + (adds_origin ? origin[axis] : 0);
      image += position[axis] * image_strides[axis];
      matrix += digits[axis + 1] * of.matrix_strides[axis + 1];
    }
    z = position[0];
    return {int(image), int(position[1]), int(position[2]), int(matrix)};
  }
};

// These are read from shared memory in one piece.
typedef int FourInts __attribute__((ext_vector_type(4)));
typedef T Four __attribute__((ext_vector_type(4)));

template <int COUNT> struct Table {
  FourInts places[COUNT];
  int depths[DEEP ? COUNT : 1];

  INLINE void set(int at, const Contraction& c, const Digits& of, unsigned number, bool is_column,
                  unsigned end) {
    int z;
    Place place = c.place(of, number, is_column, z);
    bool exists = number < end;
    places[at] = {place.image, exists ? place.y : NOWHERE, place.x, exists ? place.matrix : 0};
    if (DEEP)
      depths[at] = z;
  }
  INLINE Place operator[](int at) const {
    FourInts place = places[at];
    return {place[0], place[1], place[2], place[3]};
  }
  INLINE int z(int at) const { return DEEP ? depths[at] : 0; }
};

// An element, unless zero stands in its place. Something is loaded either way, so no load waits for
// a branch.
struct Fetched {
  In value;
  bool is_there;

  INLINE operator T() const { return is_there ? T(value) : 0; }
};

INLINE Fetched pixel(const Contraction& c, const In* images, Place column, Place term, int z) {
  bool is_inside = (unsigned(column.y) + term.y < c.limits[1]) &
                   (unsigned(column.x) + term.x < c.limits[2]) &
                   (!DEEP | unsigned(z) < c.limits[0]);
  return {images[is_inside ? unsigned(column.image) + term.image : 0], is_inside};
}

// A thread for each element, where there are too few rows for tiles.
KERNEL by_threads(Contraction c) {
  __shared__ Table<BLOCK> terms;
  unsigned split = blockIdx.x % c.splits, at = blockIdx.x / c.splits * BLOCK + threadIdx.x;
  unsigned line = at / c.columns.count, row = line % c.rows, group = line / c.rows;
  unsigned start = split * c.share, end = min(start + c.share, c.terms.count);
  int z;
  Place column = c.place(c.columns, at % c.columns.count, true, z);
  const In* a = c.a + (group * c.group_strides[0] + row * c.row_strides[0]);
  T sum = 0;
  for (; start < end; start += BLOCK) {
    terms.set(threadIdx.x, c, c.terms, start + threadIdx.x, false, end);
    __syncthreads();
    for (int l = 0, count = min(end - start, unsigned(BLOCK)); l < count && group < c.groups; l++) {
      Place term = terms[l];
      T value = pixel(c, c.b + group * c.group_strides[1], column, term, z + terms.z(l));
      sum += T(a[term.matrix]) * value;
    }
    __syncthreads();
  }
  int offset = split * c.split_stride + group * c.group_strides[2] + row * c.row_strides[1];
  if (group < c.groups)
    c.mix.store(c.d[offset + column.matrix], sum);
}

// Adds the dense results of the splits.
KERNEL finish(Contraction c, const T* sums) {
  unsigned at = item(), line = at / c.columns.count, group = line / c.rows;
  if (group >= c.groups)
    return;
  T sum = 0;
  for (unsigned split = 0; split < c.splits; split++)
    sum += sums[split * c.split_stride + at];
  int z, column = c.place(c.columns, at % c.columns.count, true, z).matrix;
  int offset = group * c.group_strides[2] + line % c.rows * c.row_strides[1];
  c.mix.store(c.d[offset + column], sum);
}

constexpr int ROWS = 64, COLUMNS = 16 * SIDE, THREADS = 1024 / SIDE;
constexpr int DEPTH = SIDE == 8 || sizeof(T) > 4 ? 8 : 16;

// A thread's share of a panel of LINES x DEPTH. Neighbours read neighbouring memory.
template <int LINES, bool BY_TERMS> struct Fetch {
  static constexpr int PIECES = LINES * DEPTH / THREADS;
  Fetched values[PIECES];

  static INLINE unsigned line(int piece) {
    return BY_TERMS ? piece * (THREADS / DEPTH) + threadIdx.x / DEPTH : threadIdx.x % LINES;
  }
  static INLINE unsigned term(int piece) {
    return BY_TERMS ? threadIdx.x % DEPTH : piece * (THREADS / LINES) + threadIdx.x / LINES;
  }
  template <class Read> INLINE void load(Read read) {
#pragma unroll
    for (int piece = 0; piece < PIECES; piece++)
      values[piece] = read(line(piece), term(piece));
  }
  INLINE void store(Four (*panel)[LINES / 4 + 1]) const {
#pragma unroll
    for (int piece = 0; piece < PIECES; piece++)
      ((T*)panel[term(piece)])[line(piece)] = values[piece];
  }
};

// A warp is 4 x 8 lanes, each of which reads runs of four lines from a panel. Lines lie there in
// such an order that neighbouring lanes have neighbouring results.
template <int LANES> INLINE unsigned line_at(unsigned slot) {
  return slot / (4 * LANES) * (4 * LANES) + slot / 4 % LANES + slot % 4 * LANES;
}

// A block for each tile and split. The next panels are fetched while these are multiplied, and the
// places of the terms are worked out THREADS at a time, a round ahead.
KERNEL __launch_bounds__(THREADS) by_tiles(Contraction c) {
  __shared__ Four left[2][DEPTH][ROWS / 4 + 1], right[2][DEPTH][COLUMNS / 4 + 1];
  __shared__ Table<COLUMNS> columns;
  __shared__ Table<2 * THREADS> terms;
  unsigned down = (c.rows + ROWS - 1) / ROWS, across = (c.columns.count + COLUMNS - 1) / COLUMNS;
  unsigned top = blockIdx.x % down * ROWS, rest = blockIdx.x / down, side = rest % across * COLUMNS;
  unsigned split = rest / across % c.splits, group = rest / across / c.splits;
  unsigned start = split * c.share, end = min(start + c.share, c.terms.count);
  unsigned own = threadIdx.x, warp = own / 32, lane = own % 32;
  if (own < COLUMNS)
    columns.set(own, c, c.columns, side + line_at<8>(own), true, c.columns.count);
  terms.set(own, c, c.terms, start + own, false, end);
  __syncthreads();

  const In *a = c.a + group * c.group_strides[0], *b = c.b + group * c.group_strides[1];
  Fetch<ROWS, A_BY_TERMS> from_a;
  Fetch<COLUMNS, B_BY_TERMS> from_b;
  auto fetch = [&](unsigned first) {
    from_a.load([&](unsigned slot, unsigned l) {
      int row = min(top + line_at<4>(slot), c.rows - 1) * c.row_strides[0];
      Place term = terms[first + l];
      return Fetched{a[row + term.matrix], term.y != NOWHERE};
    });
    from_b.load([&](unsigned slot, unsigned l) {
      int z = columns.z(slot) + terms.z(first + l);
      return pixel(c, b, columns[slot], terms[first + l], z);
    });
  };
  // The slots of the thread's first lines. Lanes that are one or two apart share one of them.
  unsigned own_row = warp / 2 * 4 * SIDE + (lane / 16 * 2 + lane % 2) * 4;
  unsigned own_column = warp % 2 * 8 * SIDE + lane / 2 % 8 * 4;
  T sums[SIDE][SIDE] = {};
  fetch(0);
  from_a.store(left[0]), from_b.store(right[0]);
  __syncthreads();
#pragma unroll 1
  for (unsigned done = 0; start + done < end; done += DEPTH) {
    unsigned turn = done / DEPTH % 2;
    if (done % THREADS == 0)
      terms.set((done + THREADS) % (2 * THREADS) + own, c, c.terms, start + done + THREADS + own,
                false, end);
    if (start + done + DEPTH < end)
      fetch((done + DEPTH) % (2 * THREADS));
#pragma unroll(IS_SMALL ? 1 : DEPTH)
    for (int l = 0; l < DEPTH; l++) {
      Four u[SIDE / 4], v[SIDE / 4];
#pragma unroll
      for (int run = 0; run < SIDE / 4; run++) {
        u[run] = (left[turn][l] + own_row / 4)[4 * run];
        v[run] = (right[turn][l] + own_column / 4)[8 * run];
      }
#pragma unroll
      for (int at = 0; at < SIDE * SIDE; at++) {
        // To and fro, so that each product shares a factor with the last.
        int i = at / SIDE, j = i % 2 ? SIDE - 1 - at % SIDE : at % SIDE;
        sums[i][j] += u[i / 4][i % 4] * v[j / 4][j % 4];
      }
    }
    from_a.store(left[turn ^ 1]), from_b.store(right[turn ^ 1]);
    __syncthreads();
  }

  // Rows move up as they are stored, which keeps the code short and the sums in registers.
  Out* d = c.d + (split * c.split_stride + group * c.group_strides[2]);
  Place places[SIDE];
#pragma unroll
  for (int j = 0; j < SIDE; j++)
    places[j] = columns[own_column + j / 4 * 32 + j % 4];
  unsigned row = top + line_at<4>(own_row), last = min(c.rows, row + 4 * SIDE);
#pragma unroll 1
  for (; row < last; row += 4) {
#pragma unroll
    for (int j = 0; j < SIDE; j++) {
      if (places[j].y != NOWHERE)
        c.mix.store(d[int(row * c.row_strides[1]) + places[j].matrix], sums[0][j]);
#pragma unroll
      for (int i = 1; i < SIDE; i++)
        sums[i - 1][j] = sums[i][j];
    }
  }
}
