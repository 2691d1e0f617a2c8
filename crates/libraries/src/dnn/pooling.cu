// Pooling. The modes are cuDNN's numbers.

// The points of one channel from `low` up to `high`, along the axes of space.
struct Box {
  int low[3], high[3];

  INLINE int volume() const {
    return max(high[0] - low[0], 0) * max(high[1] - low[1], 0) * max(high[2] - low[2], 0);
  }
  template <class Visit> INLINE void each(Point p, Visit visit) const {
    for (p.at[2] = low[0]; p.at[2] < high[0]; p.at[2]++)
      for (p.at[3] = low[1]; p.at[3] < high[1]; p.at[3]++)
        for (p.at[4] = low[2]; p.at[4] < high[2]; p.at[4]++)
          visit(p);
  }
};

struct Pooling {
  Word mode, keeps_nan;
  int size[3], padding[3], stride[3], dilation[3];
  Tensor x;

  INLINE bool is_maximum() const { return mode == 0 || mode == 3; }

  // The inputs under the window of an output.
  INLINE Box inputs(Point place) const {
    Box box;
#pragma unroll
    for (int a = 0; a < 3; a++) {
      int start = place.at[a + 2] * stride[a] - padding[a];
      box.low[a] = max(start, 0), box.high[a] = min(start + size[a], x.size.at[a + 2]);
    }
    return box;
  }

  // The outputs whose windows hold an input.
  INLINE Box outputs(Point input, Point all) const {
    Box box;
#pragma unroll
    for (int a = 0; a < 3; a++) {
      int at = input.at[a + 2] + padding[a];
      box.low[a] = at < size[a] ? 0 : unsigned(at - size[a]) / stride[a] + 1;
      box.high[a] = min(int(unsigned(at) / stride[a]) + 1, all.at[a + 2]);
    }
    return box;
  }

  INLINE T divisor(Point place) const {
    return mode == 1 ? T(size[0]) * size[1] * size[2] : max(inputs(place).volume(), 1);
  }

  // The largest input of a window, and the offset of the first such.
  INLINE T largest(Point place, int& best) const {
    T result = -ENDLESS;
    best = -1;
    inputs(place).each(place, [&](Point p) {
      T value = x(p);
      if (best < 0 || value > result || (keeps_nan && value != value && result == result))
        best = x.offset(p);
      result = larger(result, value, keeps_nan);
    });
    return result;
  }
};

KERNEL pool(Pooling pooling, Mix mix, Tensor y) {
  EACH_POINT(place, y);
  T sum = 0;
  int best;
  if (pooling.is_maximum())
    return mix.store(y[place], pooling.largest(place, best));
  pooling.inputs(place).each(place, [&](Point p) { sum += pooling.x(p); });
  mix.store(y[place], sum / pooling.divisor(place));
}

// A thread for each input, which visits the windows that hold it.
KERNEL pool_backward(Pooling pooling, Mix mix, Tensor dy, Tensor dx) {
  EACH_POINT(own, dx);
  T sum = 0;
  int best;
  pooling.outputs(own, dy.size).each(own, [&](Point place) {
    if (!pooling.is_maximum())
      sum += dy(place) / pooling.divisor(place);
    else if (pooling.largest(place, best), best == pooling.x.offset(own))
      sum += dy(place);
  });
  mix.store(dx[own], sum);
}
