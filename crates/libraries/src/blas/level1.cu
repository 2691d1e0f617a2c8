// Reductions and rotations of vectors of In, computed in T.
using Real = Parts<T>::Real;
using Vector = Matrix<In>;

enum { DOT, SUM, NORM, LARGEST, SMALLEST };

// A norm is `size * sqrt(sum)`, so that no square overflows. A search has found `size` `at`.
struct Partial {
  T sum;
  Real size;
  Index at;
};

INLINE Partial merge(Word kind, Partial p, Partial q) {
  if (kind == NORM) {
    Real size = p.size > q.size || p.size != p.size ? p.size : q.size;
    Real u = p.size == size ? 1 : p.size / size, v = q.size == size ? 1 : q.size / size;
    return {p.sum * T(u * u) + q.sum * T(v * v), size, 0};
  }
  if (kind < NORM)
    return {p.sum + q.sum, 0, 0};
  bool is_better = kind == LARGEST ? q.size > p.size : q.size < p.size;
  return q.at && (!p.at || is_better || (q.size == p.size && q.at < p.at)) ? q : p;
}

INLINE Partial merge_block(Word kind, Partial own) {
  return over_block<BLOCK>(own, [=](Partial p, Partial q) { return merge(kind, p, q); });
}

KERNEL reduce(Word kind, Index n, Vector all_x, Vector all_y, Partial* partials) {
  Vector x = all_x[0], y = all_y[0];
  Partial own{T(0), 0, 0};
  for (Index i = item(); i < n; i += Index(gridDim.x) * BLOCK) {
    T value = x(i, 0);
    if (kind == NORM) {
      own = merge(NORM, own, {T(1), fabs(real(value)), 0});
      if (sizeof(T) != sizeof(Real))
        own = merge(NORM, own, {T(1), fabs(imaginary(value)), 0});
    } else {
      own = merge(kind, own,
                  {kind == DOT ? value * y(i, 0) : T(taxicab(value)), taxicab(value), i + 1});
    }
  }
  own = merge_block(kind, own);
  if (threadIdx.x == 0)
    partials[blockIdx.x] = own;
}

KERNEL conclude(Word kind, Index count, const Partial* partials, void* out, Word bytes) {
  Partial all =
      merge_block(kind, threadIdx.x < count ? partials[threadIdx.x] : Partial{T(0), 0, 0});
  using Size = Parts<In>::Real;
  if (threadIdx.x != 0)
    return;
  if (kind == DOT)
    *(In*)out = In(all.sum);
  else if (kind <= NORM)
    *(Size*)out = Size(kind == SUM ? real(all.sum) : all.size * sqrt(real(all.sum)));
  else if (bytes == 4)
    *(int*)out = all.at;
  else
    *(Index*)out = all.at;
}

KERNEL exchange(Index n, Vector x, Vector y) {
  if (item() >= n)
    return;
  In held = x[0].place(item(), 0);
  x[0].place(item(), 0) = y[0].place(item(), 0);
  y[0].place(item(), 0) = held;
}

INLINE void transform(Vector x, Vector y, T xx, T xy, T yx, T yy) {
  T u = x[0](item(), 0), v = y[0](item(), 0);
  x[0].place(item(), 0) = In(xx * u + xy * v);
  y[0].place(item(), 0) = In(yx * u + yy * v);
}

KERNEL rotate(Index n, Vector x, Vector y, Scalar cosine, Scalar sine) {
  T c = cosine.as<T>(), s = sine.as<T>();
  if (item() < n)
    transform(x, y, c, s, -conjugate(s), c);
}

KERNEL rotate_modified(Index n, Vector x, Vector y, Scalar form, Scalar xx, Scalar yx, Scalar xy,
                       Scalar yy) {
  Real flag = real(form.as<T>());
  if (item() < n && flag != -2)
    transform(x, y, flag == 0 ? T(1) : xx.as<T>(), flag > 0 ? T(1) : xy.as<T>(),
              flag > 0 ? T(-1) : yx.as<T>(), flag == 0 ? T(1) : yy.as<T>());
}

KERNEL make_rotation(T* a, T* b, Real* cosine, T* sine) {
  T x = *a, y = *b;
  Real first = hypot(real(x), imaginary(x)), second = hypot(real(y), imaginary(y));
  Real norm = hypot(first, second);
  if (sizeof(T) != sizeof(Real)) {
    T phase = first == 0 ? T(1) : x / T(first);
    *cosine = first == 0 ? 0 : first / norm;
    *sine = first == 0 ? T(1) : phase * conjugate(y) / T(norm);
    *a = first == 0 ? y : phase * T(norm);
    return;
  }
  Real r = copysign(norm, real(first > second ? x : y));
  Real c = norm == 0 ? 1 : real(x) / r, s = norm == 0 ? 0 : real(y) / r;
  *cosine = c, *sine = T(s), *a = T(r);
  *b = T(first > second || norm == 0 ? s : c != 0 ? 1 / c : 1);
}

// Gives the flag, then the matrix by columns.
KERNEL make_modified_rotation(Real* first, Real* second, Real* x, const Real* y, Real* out) {
  constexpr Real STEP = 4096, SQUARE = STEP * STEP;
  Real d[2] = {*first, *second}, x1 = *x, p1 = d[0] * x1, p2 = d[1] * *y;
  Real flag = -1, h[2][2] = {};
  if (d[0] >= 0 && p2 == 0) {
    out[0] = -2;
    return;
  }
  bool keeps_order = fabs(p1 * x1) > fabs(p2 * *y);
  Real u = keeps_order ? 1 + p2 / p1 * *y / x1 : 1 + p1 / p2 * x1 / *y;
  if (d[0] < 0 || (keeps_order ? u <= 0 : p2 * *y < 0)) {
    d[0] = d[1] = x1 = 0;
  } else if (keeps_order) {
    flag = 0, h[0][0] = h[1][1] = 1, h[0][1] = p2 / p1, h[1][0] = -*y / x1;
    d[0] /= u, d[1] /= u, x1 *= u;
  } else {
    flag = 1, h[0][0] = p1 / p2, h[1][1] = x1 / *y, h[0][1] = 1, h[1][0] = -1;
    d[0] = *second / u, d[1] = *first / u, x1 = *y * u;
  }
  for (int row = 0; row < 2; row++)
    while (d[row] != 0 && isfinite(d[row]) &&
           (fabs(d[row]) <= 1 / SQUARE || fabs(d[row]) >= SQUARE)) {
      Real scale = fabs(d[row]) < 1 ? 1 / STEP : STEP;
      flag = -1, d[row] /= scale * scale, h[row][0] *= scale, h[row][1] *= scale;
      x1 *= row == 0 ? scale : 1;
    }
  *first = d[0], *second = d[1], *x = x1, out[0] = flag;
  if (flag != 0)
    out[1] = h[0][0], out[4] = h[1][1];
  if (flag != 1)
    out[2] = h[1][0], out[3] = h[0][1];
}
