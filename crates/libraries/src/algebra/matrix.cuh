// A view of a batch of matrices, as matrix.rs makes it. Unless STRUCTURED, all are general.
// Kernels read as little of it as they can, for few arguments reach a GPU the fast way.
template <class Element> struct Matrix {
  Word base;
  unsigned flags;
  Index offset, step, strides[2], growth[2], band[2];

  enum { TABLE = 1, CONJUGATE = 2, MIRRORED = 4, HERMITIAN = 8, UNIT_DIAGONAL = 16, ONES = 32 };

  // One matrix of the batch. The functions below are for such a one.
  INLINE Matrix operator[](Index index) const {
    Matrix one = *this;
    one.base = flags & TABLE ? ((const Word*)base)[index] : base + index * step * sizeof(Element);
    if (STRUCTURED)
      one.base += offset * sizeof(Element);
    return one;
  }

  INLINE Matrix transposed() const {
    return {base, flags, offset, step, {strides[1], strides[0]}, {growth[1], growth[0]},
            {band[1], band[0]}};
  }

  INLINE bool stores(Index i, Index j) const {
    return !STRUCTURED || (i - j <= band[0] && j - i <= band[1]);
  }

  INLINE Element& place(Index i, Index j) const {
    Index at = i * strides[0] + j * strides[1];
    if (STRUCTURED)
      at += growth[0] * (i * (i + 1) >> 1) + growth[1] * (j * (j + 1) >> 1);
    return ((Element*)base)[at];
  }

  INLINE T operator()(Index i, Index j) const {
    bool conjugates = flags & CONJUGATE;
    if (STRUCTURED) {
      if (flags & MIRRORED && !stores(i, j)) {
        Index row = j;
        j = i, i = row;
        conjugates ^= bool(flags & HERMITIAN);
      }
      if (!stores(i, j))
        return T(0);
      if (flags & ONES || (flags & UNIT_DIAGONAL && i == j))
        return T(1);
    }
    T value = tidied(i, j, T(place(i, j)));
    return conjugates ? conjugate(value) : value;
  }

  // The same, with no conversion where none is needed.
  INLINE Element element(Index i, Index j) const {
    if constexpr (STRUCTURED || sizeof(Element) == sizeof(T))
      return Element((*this)(i, j));
    return place(i, j);
  }

  // The diagonal of a Hermitian matrix is real, whatever is stored.
  INLINE T tidied(Index i, Index j, T value) const {
    return STRUCTURED && flags & HERMITIAN && i == j ? T(real(value)) : value;
  }
};
