// Tensors of In, whose axes are the image, the channel and three of space; and windows over them.
struct Point {
  Index at[5];

  INLINE Index volume() const { return at[0] * at[1] * at[2] * at[3] * at[4]; }

  // As a size: adds the point with this number to `origin`.
  INLINE Point point(Index number, Point origin = {}) const {
#pragma unroll
    for (int axis = 4; axis >= 0; axis--)
      if (at[axis] != 1)
        origin.at[axis] += number % at[axis], number /= at[axis];
    return origin;
  }
};

// An axis of length one has stride zero, so it repeats.
template <class Element> struct TensorOf {
  Element* base;
  Point size;
  Index strides[5];

  INLINE Index offset(Point p) const {
    Index sum = 0;
#pragma unroll
    for (int axis = 0; axis < 5; axis++)
      sum += p.at[axis] * strides[axis];
    return sum;
  }
  INLINE Element& operator[](Point p) const { return base[offset(p)]; }
  INLINE T operator()(Point p) const { return T(base[offset(p)]); }
};
using Tensor = TensorOf<In>;

struct Window {
  Index size[3], padding[3], stride[3], dilation[3];

  INLINE Point taps() const { return {{1, 1, size[0], size[1], size[2]}}; }

  // Moves an output's point to the input under a tap, and says whether that is inside.
  INLINE bool to_input(Point& p, Point tap, Point input) const {
    bool is_inside = true;
#pragma unroll
    for (int a = 0; a < 3; a++) {
      Index i = p.at[a + 2] = p.at[a + 2] * stride[a] - padding[a] + tap.at[a + 2] * dilation[a];
      is_inside &= i >= 0 && i < input.at[a + 2];
    }
    return is_inside;
  }

  // The other way round.
  INLINE bool to_output(Point& p, Point tap, Point output) const {
    bool is_inside = true;
#pragma unroll
    for (int a = 0; a < 3; a++) {
      Index i = p.at[a + 2] + padding[a] - tap.at[a + 2] * dilation[a];
      p.at[a + 2] = i / stride[a];
      is_inside &= i >= 0 && i % stride[a] == 0 && p.at[a + 2] < output.at[a + 2];
    }
    return is_inside;
  }
};

// The elements that a block of 64 threads reduces: all along the axes where `kept` is one.
struct Slice {
  Point origin, size;

  INLINE Slice(Point all, Point kept) : origin(kept.point(blockIdx.x)) {
#pragma unroll
    for (int axis = 0; axis < 5; axis++)
      size.at[axis] = kept.at[axis] == 1 ? all.at[axis] : 1;
  }
  template <class Visit> INLINE void each(Visit visit) const {
    for (Index number = threadIdx.x; number < size.volume(); number += 64)
      visit(size.point(number, origin));
  }
  template <class Term, class Merge> INLINE T fold(T start, Term term, Merge merge) const {
    each([&](Point p) { start = merge(start, term(p)); });
    return over_block<64>(start, merge);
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
