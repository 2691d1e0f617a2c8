// Softmax and batch normalisation, with a block for each slice that shares its statistics.
enum { FAST, ACCURATE, LOG };

KERNEL softmax(Word algorithm, Mix mix, Tensor x, Tensor kept, Tensor y) {
  bool is_log = algorithm == LOG;
  Slice slice(x.size, kept.size);
  T top = 0;
  if (algorithm != FAST)
    top = slice.fold(-ENDLESS, [&](Point p) { return x(p); }, [](T a, T b) { return fmax(a, b); });
  T sum = slice.sum([&](Point p) { return exp(x(p) - top); });
  T whole = is_log ? log(sum) : 1 / sum;
  slice.each(
      [&](Point p) { mix.store(y[p], is_log ? x(p) - top - whole : exp(x(p) - top) * whole); });
}

KERNEL softmax_backward(Word algorithm, Mix mix, Tensor y, Tensor kept, Tensor dy, Tensor dx) {
  bool is_log = algorithm == LOG;
  Slice slice(y.size, kept.size);
  T sum = slice.sum([&](Point p) { return is_log ? dy(p) : dy(p) * y(p); });
  slice.each(
      [&](Point p) { mix.store(dx[p], is_log ? dy(p) - exp(y(p)) * sum : y(p) * (dy(p) - sum)); });
}

// All of a layer's parameters and statistics are laid out like its scales.
using Scales = TensorOf<T>;

INLINE void measure(const Slice& slice, Tensor x, T& mean, T& variance) {
  mean = slice.sum([&](Point p) { return x(p); }) / slice.size.volume();
  variance =
      slice.sum([&](Point p) { return (x(p) - mean) * (x(p) - mean); }) / slice.size.volume();
}

KERNEL normalize_known(Mix mix, Factor epsilon, Tensor x, Tensor y, Scales scales, const T* biases,
                       const T* means, const T* variances) {
  EACH_POINT(p, x);
  int at = scales.offset(p);
  mix.store(y[p], scales(p) * (x(p) - means[at]) * rsqrt(variances[at] + epsilon) + biases[at]);
}

KERNEL normalize(Mix mix, Factor epsilon, Mix running, Tensor x, Tensor y, Scales scales,
                 const T* biases, T* running_means, T* running_variances, T* means,
                 T* inverse_deviations) {
  Slice slice(x.size, scales.size);
  T mean, variance, count = slice.size.volume();
  measure(slice, x, mean, variance);
  T inverse = 1 / sqrt(variance + epsilon);
  int at = scales.offset(slice.origin);
  slice.each(
      [&](Point p) { mix.store(y[p], scales.base[at] * (x(p) - mean) * inverse + biases[at]); });
  if (threadIdx.x == 0 && running_means) {
    running.store(running_means[at], mean);
    running.store(running_variances[at], count > 1 ? variance * count / (count - 1) : variance);
  }
  if (threadIdx.x == 0 && means)
    means[at] = mean, inverse_deviations[at] = inverse;
}

KERNEL normalize_backward(Mix data, Mix parameters, Factor epsilon, Tensor x, Tensor dy, Tensor dx,
                          Scales scales, T* scale_slopes, T* bias_slopes, const T* means,
                          const T* inverse_deviations) {
  Slice slice(x.size, scales.size);
  int at = scales.offset(slice.origin);
  T mean, inverse, count = slice.size.volume();
  if (means) {
    mean = means[at], inverse = inverse_deviations[at];
  } else {
    measure(slice, x, mean, inverse);
    inverse = 1 / sqrt(inverse + epsilon);
  }
  T by_bias = slice.sum([&](Point p) { return dy(p); });
  T by_scale = slice.sum([&](Point p) { return dy(p) * (x(p) - mean) * inverse; });
  slice.each([&](Point p) {
    data.store(dx[p], scales.base[at] * inverse *
                          (dy(p) - (by_bias + (x(p) - mean) * inverse * by_scale) / count));
  });
  if (threadIdx.x == 0)
    parameters.store(scale_slopes[at], by_scale), parameters.store(bias_slopes[at], by_bias);
}
