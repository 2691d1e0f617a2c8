// Tensors of In, whose axes are the image, the channel and three of space.
// A tensor spans fewer than 2^31 elements.

// A number of type T from the host.
struct Factor {
  Word bits;

  INLINE operator T() const {
    Word word = bits;
    T value;
    __builtin_memcpy(&value, &word, sizeof value);
    return value;
  }
};

// `out = alpha value + beta out`, where `out` is not read if `beta` is zero.
struct Mix {
  Factor alpha, beta;

  template <class Out> INLINE void store(Out& out, T value) const {
    value = T(alpha) == 0 ? 0 : alpha * value;
    out = Out(T(beta) == 0 ? value : value + beta * T(out));
  }
};

struct Point {
  int at[5];

  INLINE int volume() const { return at[0] * at[1] * at[2] * at[3] * at[4]; }

  // As a size: adds the point with this number to `origin`.
  INLINE Point point(unsigned number, Point origin = {}) const {
#pragma unroll
    for (int axis = 4; axis > 0; axis--)
      if (at[axis] != 1)
        origin.at[axis] += number % at[axis], number /= at[axis];
    origin.at[0] += number;
    return origin;
  }
};

// An axis of length one has stride zero, so it repeats.
template <class Element> struct TensorOf {
  Element* base;
  Point size;
  int strides[5];

  INLINE int offset(Point p) const {
    int sum = 0;
#pragma unroll
    for (int axis = 0; axis < 5; axis++)
      sum += p.at[axis] * strides[axis];
    return sum;
  }
  INLINE Element& operator[](Point p) const { return base[offset(p)]; }
  INLINE T operator()(Point p) const { return T(base[offset(p)]); }
};
using Tensor = TensorOf<In>;

#define EACH_POINT(p, tensor)         \
  if (item() >= tensor.size.volume()) \
    return;                           \
  Point p = tensor.size.point(item())

// The elements that a block reduces: all along the axes where `kept` is one.
struct Slice {
  Point origin, size;

  INLINE Slice(Point all, Point kept) : origin(kept.point(blockIdx.x)) {
#pragma unroll
    for (int axis = 0; axis < 5; axis++)
      size.at[axis] = kept.at[axis] == 1 ? all.at[axis] : 1;
  }
  template <class Visit> INLINE void each(Visit visit) const {
    for (unsigned number = threadIdx.x; number < size.volume(); number += SLICE_THREADS)
      visit(size.point(number, origin));
  }
  template <class Term, class Merge> INLINE T fold(T start, Term term, Merge merge) const {
    each([&](Point p) { start = merge(start, term(p)); });
    return over_block<SLICE_THREADS>(start, merge);
  }
  template <class Term> INLINE T sum(Term term) const {
    return fold(0, term, [](T a, T b) { return a + b; });
  }
};

INLINE T larger(T a, T b, bool keeps_nan) {
  return keeps_nan && (a != a || b != b) ? a + b : fmax(a, b);
}
INLINE T smaller(T a, T b, bool keeps_nan) { return -larger(-a, -b, keeps_nan); }
constexpr T ENDLESS = __builtin_huge_valf();
