// The operands of a product, and what is done with its sums. A and B hold In, C and D hold Out, and
// the arithmetic is in T. EPILOGUE is a cublasLtEpilogue_t, whose extra operands hold Bias.

template <class N> INLINE N gelu(N x, bool is_slope) {
  float v = real(x), inner = 0.7978845608f * (v + 0.044715f * v * v * v), t = tanhf(inner);
  float slope = 0.7978845608f * (1 + 3 * 0.044715f * v * v) * (1 - t * t);
  return N(is_slope ? 0.5f * (1 + t + v * slope) : 0.5f * v * (1 + t));
}

// Neighbouring elements that are moved at once.
template <class Element, int LENGTH> struct Run {
  static constexpr int BYTES = LENGTH * sizeof(Element), PIECE = BYTES < 16 ? BYTES : 16;
  static constexpr bool IS_WORDS = LENGTH > 1;
  typedef unsigned Piece __attribute__((ext_vector_type(IS_WORDS ? PIECE / 4 : 1)));
  using Global = __attribute__((address_space(1))) Piece;

  Piece pieces[BYTES / PIECE];

  static INLINE Run at(const void* address) {
    Run run;
    if constexpr (IS_WORDS)
      for (int p = 0; p < BYTES / PIECE; p++)
        run.pieces[p] = ((const Global*)Word(address))[p];
    else
      run.set(0, *(const Element*)address);
    return run;
  }
  // The same from a factor, which nothing writes.
  static INLINE Run of_factor(const void* address) {
    Run run;
    if constexpr (!IS_WORDS)
      run = at(address);
    else if constexpr (PIECE == 4)
      run.pieces[0] = __nvvm_ldg_ui((const unsigned*)address);
    else if constexpr (PIECE == 8)
      run.pieces[0] = __nvvm_ldg_ui2((const Piece*)address);
    else
      for (int p = 0; p < BYTES / PIECE; p++)
        run.pieces[p] = __nvvm_ldg_ui4((const Piece*)address + p);
    return run;
  }
  INLINE void store(void* address) const {
    for (int p = 0; p < BYTES / PIECE; p++)
      ((Global*)Word(address))[p] = pieces[p];
  }
  INLINE unsigned word(int index) const { return pieces[index / 4][index % 4]; }
  INLINE Element operator[](int index) const {
    Element element;
    __builtin_memcpy(&element, (const char*)pieces + index * sizeof element, sizeof element);
    return element;
  }
  INLINE void set(int index, Element element) {
    __builtin_memcpy((char*)pieces + index * sizeof element, &element, sizeof element);
  }
};

// What a block computes: a range of the sums of one tile of one product.
struct Share {
  int top, side, first, terms;
  // Of the factors; and of the result, which has a matrix for each part of the sums.
  Index batch, result;
};

struct Operands {
  Index m, n, k, count;
  Matrix<In> a, b;
  Matrix<Out> c, d;
  Scalar alpha, beta;
  Matrix<Bias> bias;
  Matrix<Out> auxiliary;
  // The sums are cut into parts of this many terms.
  Index span;

  enum { RELU = 2, BIAS = 4, RELU_SLOPE = 8, GELU = 32, GELU_SLOPE = 64, AUXILIARY = 128 };
  // The product has been transposed, and its epilogue has not.
  enum { TURNED = 1024 };

  static INLINE constexpr bool has(int parts) { return (EPILOGUE & parts) == parts; }

  INLINE T bias_of(Index batch, Index i, Index j) const {
    return T(((const Bias*)bias.base)[batch * bias.step + (has(TURNED) ? j : i)]);
  }

  INLINE T activated(Index batch, Index i, Index j, T value) const {
    Index at = batch * auxiliary.step + (has(TURNED) ? i * auxiliary.strides[1] + j
                                                     : j * auxiliary.strides[1] + i);
    // ReLU's auxiliary matrix has a bit for each element.
    unsigned *word = (unsigned*)auxiliary.base + (at >> 5), mask = 1u << (at & 31);
    if (has(RELU | AUXILIARY))
      real(value) > 0 ? atomicOr(word, mask) : atomicAnd(word, ~mask);
    if ((has(RELU) && real(value) < 0) || (has(RELU_SLOPE) && !(*word & mask)))
      return T(0);
    if (has(GELU | AUXILIARY))
      ((Out*)auxiliary.base)[at] = Out(value);
    if (has(GELU_SLOPE))
      return value * gelu(T(((const Out*)auxiliary.base)[at]), true);
    return has(GELU) ? gelu(value, false) : value;
  }

  INLINE void finish(Index batch, Index i, Index j, T sum) const {
    if (!d.stores(i, j))
      return;
    T value = scaled(alpha.as<T>(), sum), kept = beta.as<T>();
    if (!(kept == T(0)))
      value = value + scaled(kept, c[batch](i, j));
    if (has(BIAS))
      value = value + bias_of(batch, i, j);
    d[batch].place(i, j) = Out(d.tidied(i, j, activated(batch, i, j, value)));
  }

  // Tiles that run together form a rough square, and so share their panels in the cache.
  INLINE Share share(unsigned rows, unsigned columns) const {
    constexpr unsigned GROUP = 8;
    unsigned down = (unsigned(m) + rows - 1) / rows, across = (unsigned(n) + columns - 1) / columns;
    unsigned result = blockIdx.x / (down * across), tile = blockIdx.x % (down * across);
    unsigned top = tile / across / GROUP * GROUP, height = min(down - top, GROUP);
    unsigned parts = (unsigned(k) - 1) / unsigned(span) + 1;
    int first = result % parts * int(span);
    tile -= top * across;
    return {int((top + tile % height) * rows), int(tile / height * columns), first,
            min(int(k) - first, int(span)), result / parts, result};
  }
};
