// All three passes of convolutions of random geometry and layout, against the definition.
// flags: -O1
// devices: cpu vulkan
#include <cuda_fp16.h>
#include <cudnn.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "reference.h"

using Five = std::array<int, 5>;
using Three = std::array<int, 3>;

cudnnHandle_t handle;

struct Case {
  int images, channels, filters, groups;
  Three image, taps, padding = {0, 0, 0}, stride = {1, 1, 1}, dilation = {1, 1, 1};
  bool is_channels_last = false, flips = false;
  int gap = 0;
};

template <class T> struct Tensor {
  Five size, strides;
  int span = 1;
  T* data;

  Tensor(Five size, bool is_channels_last, int gap) : size(size) {
    for (int axis : is_channels_last ? Five{1, 4, 3, 2, 0} : Five{4, 3, 2, 1, 0})
      strides[axis] = span, span = span * size[axis] + gap;
    data = filled<T>(span);
  }
  ~Tensor() { cudaFree(data); }
  int at(Five point) const {
    return std::inner_product(point.begin(), point.end(), strides.begin(), 0);
  }
  template <class Visit> void each(Visit visit) const {
    Five p;
    for (p[0] = 0; p[0] < size[0]; p[0]++)
      for (p[1] = 0; p[1] < size[1]; p[1]++)
        for (p[2] = 0; p[2] < size[2]; p[2]++)
          for (p[3] = 0; p[3] < size[3]; p[3]++)
            for (p[4] = 0; p[4] < size[4]; p[4]++)
              visit(p);
  }

  // Whether `pass` gives 2 `sums` - `data`, and leaves the gaps alone.
  template <class Pass> bool becomes(const std::vector<double>& sums, Pass pass) const {
    auto wanted = widened(data, span);
    each([&](Five p) { wanted[at(p)] = 2 * sums[at(p)] - wanted[at(p)]; });
    T* out = managed<T>(span);
    std::copy(data, data + span, out);
    OK(pass(out));
    bool agrees = matches(out, wanted, sizeof(T) == 2 ? 1e-3 : 0);
    return cudaFree(out), agrees;
  }
};

template <class T> void check(cudnnDataType_t type, Case c) {
  bool last = c.is_channels_last;
  Tensor<T> x({c.images, c.channels * c.groups, c.image[0], c.image[1], c.image[2]}, last, c.gap);
  Tensor<T> w({c.filters * c.groups, c.channels, c.taps[0], c.taps[1], c.taps[2]}, last, 0);
  cudnnTensorDescriptor_t x_is, y_is;
  cudnnFilterDescriptor_t w_is;
  cudnnConvolutionDescriptor_t how;
  Five output;
  OK(cudnnCreateTensorDescriptor(&x_is) || cudnnCreateTensorDescriptor(&y_is));
  OK(cudnnCreateFilterDescriptor(&w_is) || cudnnCreateConvolutionDescriptor(&how));
  OK(cudnnSetTensorNdDescriptor(x_is, type, 5, x.size.data(), x.strides.data()));
  OK(cudnnSetFilterNdDescriptor(w_is, type, cudnnTensorFormat_t(last), 5, w.size.data()));
  OK(cudnnSetConvolutionNdDescriptor(how, 3, c.padding.data(), c.stride.data(), c.dilation.data(),
                                     cudnnConvolutionMode_t(!c.flips), type));
  OK(cudnnSetConvolutionGroupCount(how, c.groups));
  OK(cudnnGetConvolutionNdForwardOutputDim(how, x_is, w_is, 5, output.data()));
  Tensor<T> y(output, last, c.gap);
  OK(cudnnSetTensorNdDescriptor(y_is, type, 5, y.size.data(), y.strides.data()));

  std::vector<double> dx(x.span), dw(w.span), out(y.span);
  w.each([&](Five tap) {
    int j = w.at(tap), first = tap[0] / c.filters * c.channels;
    for (int a = 0; a < 3 && c.flips; a++)
      tap[a + 2] = c.taps[a] - 1 - tap[a + 2];
    for (int at = 0; at < c.images * output[2] * output[3] * output[4]; at++) {
      Five p, q;
      int rest = at, is_inside = true;
      for (int a = 2; a >= 0; rest /= output[2 + a--]) {
        q[a + 2] = rest % output[a + 2];
        p[a + 2] = q[a + 2] * c.stride[a] - c.padding[a] + tap[a + 2] * c.dilation[a];
        is_inside &= p[a + 2] >= 0 && p[a + 2] < c.image[a];
      }
      p[0] = q[0] = rest, p[1] = first + tap[1], q[1] = tap[0];
      if (int i = x.at(p), k = y.at(q); is_inside) {
        double u = x.data[i], v = w.data[j], dy = y.data[k];
        out[k] += u * v, dx[i] += dy * v, dw[j] += dy * u;
      }
    }
  });
  std::conditional_t<sizeof(T) == 8, double, float> alpha = 2, beta = -1;
  EXPECT(y.becomes(out, [&](T* to) {
    return cudnnConvolutionForward(handle, &alpha, x_is, x.data, w_is, w.data, how, {}, nullptr, 0,
                                   &beta, y_is, to);
  }));
  if (x.size != y.size)
    EXPECT(cudnnConvolutionForward(handle, &alpha, x_is, x.data, w_is, w.data, how, {}, nullptr, 0,
                                   &beta, x_is, y.data) == CUDNN_STATUS_BAD_PARAM);
  EXPECT(x.becomes(dx, [&](T* to) {
    return cudnnConvolutionBackwardData(handle, &alpha, w_is, w.data, y_is, y.data, how, {},
                                        nullptr, 0, &beta, x_is, to);
  }));
  EXPECT(w.becomes(dw, [&](T* to) {
    return cudnnConvolutionBackwardFilter(handle, &alpha, x_is, x.data, y_is, y.data, how, {},
                                          nullptr, 0, &beta, w_is, to);
  }));
}

Case random_case(bool is_flat) {
  Case c{between(1, 3), between(1, 16), between(1, 16), between(1, 2), {1, 1, 1}, {1, 1, 1}};
  for (int a = is_flat; a < 3; a++) {
    c.taps[a] = between(1, 3), c.padding[a] = between(0, 2);
    c.stride[a] = between(1, 3), c.dilation[a] = between(1, 2);
    c.image[a] = (c.taps[a] - 1) * c.dilation[a] + between(1, is_flat ? 9 : 3);
  }
  c.is_channels_last = between(0, 1), c.flips = between(0, 1), c.gap = between(0, 1);
  return c;
}

int main() {
  OK(cudnnCreate(&handle));
  for (int round = 0; round < 30; round++)
    check<float>(CUDNN_DATA_FLOAT, random_case(round % 5));
  // Sums that are split; several tiles and panels along each side; and a GPU's large tiles.
  Case deep{2, 70, 9, 1, {1, 15, 14}, {1, 3, 3}, {0, 1, 1}};
  check<float>(CUDNN_DATA_FLOAT, deep);
  check<double>(CUDNN_DATA_DOUBLE, deep);
  check<half>(CUDNN_DATA_HALF, deep);
  check<float>(CUDNN_DATA_FLOAT, {1, 3, 65, 1, {1, 129, 130}, {1, 1, 3}, {0, 0, 1}});
  return failures();
}
