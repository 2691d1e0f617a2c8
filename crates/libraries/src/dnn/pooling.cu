// Pooling. The modes are cuDNN's numbers.
struct Pooling {
  Word mode, keeps_nan;
  Window window;
  Tensor x;

  INLINE bool is_maximum() const { return mode == 0 || mode == 3; }

  // What a window gives; the number of its first largest tap; and what an average divides by.
  INLINE T over(Point place, Index& best, T& count) const {
    Point taps = window.taps();
    T result = is_maximum() ? -ENDLESS : 0;
    best = -1, count = 0;
    for (Index number = 0; number < taps.volume(); number++) {
      Point p = place;
      bool is_inside = window.to_input(p, taps.point(number), x.size);
      count += is_inside || mode == 1;
      if (!is_inside)
        continue;
      T value = x.base ? x(p) : 0;
      if (best < 0 || value > result || (keeps_nan && value != value && result == result))
        best = number;
      result = is_maximum() ? larger(result, value, keeps_nan) : result + value;
    }
    return is_maximum() || count == 0 ? result : result / count;
  }
};

KERNEL pool(Pooling pooling, Blend blend, Tensor y) {
  Index best;
  T count;
  if (item() < y.size.volume())
    blend.store(y[y.size.point(item())], pooling.over(y.size.point(item()), best, count));
}

// A thread for each input, which visits the windows that hold it.
KERNEL pool_backward(Pooling pooling, Blend blend, Tensor dy, Tensor dx) {
  if (item() >= dx.size.volume())
    return;
  Point own = dx.size.point(item()), taps = pooling.window.taps();
  T sum = 0, count;
  for (Index number = 0, best; number < taps.volume(); number++) {
    Point place = own;
    if (!pooling.window.to_output(place, taps.point(number), dy.size))
      continue;
    pooling.over(place, best, count);
    sum += !pooling.is_maximum() ? dy(place) / count : best == number ? dy(place) : 0;
  }
  blend.store(dx[own], sum);
}
