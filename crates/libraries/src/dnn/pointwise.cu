// Functions of each element, and reductions. The modes are cuDNN's numbers.
KERNEL add(Mix mix, Tensor c, Tensor a) {
  EACH_POINT(p, c);
  mix.store(c[p], a.base ? a(p) : T(1));
}

KERNEL operate(Word mode, Word keeps_nan, Factor first, Factor second, Mix mix, Tensor c, Tensor a,
               Tensor b) {
  EACH_POINT(p, c);
  T u = first * a(p), v = mode < 4 ? second * b(p) : 0;
  mix.store(c[p], mode == 0   ? u + v
                  : mode == 1 ? u * v
                  : mode == 2 ? smaller(u, v, keeps_nan)
                  : mode == 3 ? larger(u, v, keeps_nan)
                  : mode == 4 ? sqrt(u)
                              : 1 - u);
}

enum { SIGMOID, RELU, TANH, CLIPPED_RELU, ELU, IDENTITY, SWISH };

INLINE T sigmoid(T x) { return 1 / (1 + exp(-x)); }

KERNEL activate(Word mode, Word keeps_nan, Factor coefficient, Mix mix, Tensor output,
                Tensor input) {
  EACH_POINT(p, output);
  T x = input(p), c = coefficient, y = x;
  if (mode == RELU || mode == CLIPPED_RELU)
    y = smaller(larger(x, 0, keeps_nan), mode == RELU ? ENDLESS : c, keeps_nan);
  else if (mode != IDENTITY)
    y = mode == SIGMOID ? sigmoid(x)
        : mode == TANH  ? tanh(x)
        : mode == ELU   ? (x > 0 ? x : c * expm1(x))
                        : x * sigmoid(c * x);
  mix.store(output[p], y);
}

KERNEL activate_backward(Word mode, Factor coefficient, Mix mix, Tensor input, Tensor output,
                         Tensor dy, Tensor dx) {
  EACH_POINT(p, dx);
  T x = input(p), y = output(p), c = coefficient;
  T slope = mode == SIGMOID        ? y * (1 - y)
            : mode == RELU         ? T(y > 0)
            : mode == TANH         ? 1 - y * y
            : mode == CLIPPED_RELU ? T(y > 0 && y < c)
            : mode == ELU          ? (y > 0 ? 1 : y + c)
            : mode == SWISH        ? sigmoid(c * x) * (1 + c * x * (1 - sigmoid(c * x)))
                                   : 1;
  mix.store(dx[p], scaled(slope, dy(p)));
}

KERNEL reduce(Word mode, Word keeps_nan, Mix mix, Tensor a, Tensor c) {
  enum { ADD, MUL, MIN, MAX, AMAX, AVG, NORM1, NORM2, MUL_NO_ZEROS };
  Slice slice(a.size, c.size);
  bool multiplies = mode == MUL || mode == MUL_NO_ZEROS;
  auto term = [&](Point p) {
    T v = a(p);
    return mode == AMAX || mode == NORM1    ? fabs(v)
           : mode == NORM2                  ? v * v
           : mode == MUL_NO_ZEROS && v == 0 ? 1
                                            : v;
  };
  auto merge = [&](T u, T v) {
    return multiplies                    ? u * v
           : mode == MIN                 ? smaller(u, v, keeps_nan)
           : mode == MAX || mode == AMAX ? larger(u, v, keeps_nan)
                                         : u + v;
  };
  T all = slice.fold(mode == MIN ? ENDLESS : mode == MAX ? -ENDLESS : T(multiplies), term, merge);
  if (threadIdx.x == 0)
    mix.store(c[slice.origin], mode == AVG     ? all / slice.size.volume()
                               : mode == NORM2 ? sqrt(all)
                                               : all);
}
