// Forward passes against their definitions, and backward passes against slopes of the forward ones.
#include <cudnn.h>

#include "reference.h"

cudnnHandle_t handle;
const double one = 1, zero = 0;

struct Tensor {
  cudnnTensorDescriptor_t is;
  int size[4], strides[4], count;
  double* data;

  Tensor(int n, int c, int h, int w, cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW)
      : count(n * c * h * w), data(filled<double>(count)) {
    cudnnDataType_t type;
    int rank;
    OK(cudnnCreateTensorDescriptor(&is));
    OK(cudnnSetTensor4dDescriptor(is, format, CUDNN_DATA_DOUBLE, n, c, h, w));
    OK(cudnnGetTensorNdDescriptor(is, 4, &type, &rank, size, strides));
  }
  int at(int n, int c, int h, int w) const {
    return n * strides[0] + c * strides[1] + h * strides[2] + w * strides[3];
  }
  double* another() const { return filled<double>(count); }
};

// Whether `gradient` is the slope of dy . y along a random direction of `x`.
template <class Forward>
bool is_slope(const Tensor& x, const double* gradient, const Tensor& y, const double* dy,
              Forward forward) {
  OK(cudaDeviceSynchronize());
  double *direction = x.another(), slope = 0, predicted = 0;
  // A step up, two down, and one back to the start.
  for (auto [step, weight] : {std::pair{1e-6, 0.5e6}, {-2e-6, -0.5e6}, {1e-6, 0.0}}) {
    for (int i = 0; i < x.count; i++)
      x.data[i] += step * direction[i];
    OK(forward());
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < y.count; i++)
      slope += weight * dy[i] * y.data[i];
  }
  for (int i = 0; i < x.count; i++)
    predicted += gradient[i] * direction[i];
  return matches(&predicted, {slope});
}

void convolution(int round) {
  auto format = cudnnTensorFormat_t(round & 1);
  int groups = 1 + round / 2 % 2, pad = between(0, 2), stride = between(1, 2),
      dilation = between(1, 2);
  int flips = between(0, 1), n, k, h, w;
  Tensor x(2, 2 * groups, 8, 7, format), f(5 * groups, 2, 3, 2, format);
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t how;
  OK(cudnnCreateFilterDescriptor(&filter));
  OK(cudnnSetFilterNdDescriptor(filter, CUDNN_DATA_DOUBLE, format, 4, f.size));
  OK(cudnnCreateConvolutionDescriptor(&how));
  OK(cudnnSetConvolution2dDescriptor(how, pad, 1, stride, 1, 1, dilation,
                                     cudnnConvolutionMode_t(!flips), CUDNN_DATA_DOUBLE));
  OK(cudnnSetConvolutionGroupCount(how, groups));
  OK(cudnnGetConvolution2dForwardOutputDim(how, x.is, filter, &n, &k, &h, &w));
  Tensor y(n, k, h, w, format);
  std::vector<Wide> wanted(y.count);
  for (int at = 0; at < y.count * 12; at++) {
    int s = at % 2, r = at / 2 % 3, c = at / 6 % 2, o = at / 12, q = o % w, p = o / w % h,
        out = o / w / h % k, image = o / w / h / k;
    int i = p * stride - pad + r, j = q - 1 + s * dilation;
    if (i >= 0 && i < 8 && j >= 0 && j < 7)
      wanted[y.at(image, out, p, q)] += x.data[x.at(image, out / 5 * 2 + c, i, j)] *
                                        f.data[f.at(out, c, flips ? 2 - r : r, flips ? 1 - s : s)];
  }
  auto forward = [&] {
    return cudnnConvolutionForward(handle, &one, x.is, x.data, filter, f.data, how, {}, nullptr, 0,
                                   &zero, y.is, y.data);
  };
  double *dy = y.another(), *dx = x.another(), *df = f.another();
  OK(forward());
  EXPECT(matches(y.data, wanted));
  OK(cudnnConvolutionBackwardData(handle, &one, filter, f.data, y.is, dy, how, {}, nullptr, 0,
                                  &zero, x.is, dx));
  OK(cudnnConvolutionBackwardFilter(handle, &one, x.is, x.data, y.is, dy, how, {}, nullptr, 0,
                                    &zero, filter, df));
  EXPECT(is_slope(x, dx, y, dy, forward));
  EXPECT(is_slope(f, df, y, dy, forward));
  EXPECT(cudnnConvolutionForward(handle, &one, x.is, x.data, filter, f.data, how, {}, nullptr, 0,
                                 &zero, x.is, y.data) == CUDNN_STATUS_BAD_PARAM);
}

int main() {
  OK(cudnnCreate(&handle));
  for (int round = 0; round < 4; round++)
    convolution(round);

  Tensor x(2, 3, 5, 5), y(2, 3, 5, 5), pooled(2, 3, 3, 3), scales(1, 3, 1, 1);
  double *dy = y.another(), *dx = x.another(), *in = x.data, *biases = scales.another();
  double *d_scales = scales.another(), *d_biases = scales.another();
  for (int i = 0; i < x.count; i++)
    in[i] += (i + 1) * 1e-3;

  cudnnPoolingDescriptor_t pooling;
  OK(cudnnCreatePoolingDescriptor(&pooling));
  for (int mode = 0; mode < 3; mode++) {
    OK(cudnnSetPooling2dDescriptor(pooling, cudnnPoolingMode_t(mode), {}, 3, 3, 1, 1, 2, 2));
    auto forward = [&] {
      return cudnnPoolingForward(handle, pooling, &one, x.is, in, &zero, pooled.is, pooled.data);
    };
    double sum = in[0] + in[1] + in[5] + in[6], largest = std::max({in[0], in[1], in[5], in[6]});
    OK(forward());
    EXPECT(matches(pooled.data, {mode == 0 ? largest : sum / (mode == 1 ? 9 : 4)}));
    OK(cudnnPoolingBackward(handle, pooling, &one, pooled.is, pooled.data, pooled.is, dy, x.is, in,
                            &zero, x.is, dx));
    EXPECT(is_slope(x, dx, pooled, dy, forward));
  }

  cudnnActivationDescriptor_t function;
  OK(cudnnCreateActivationDescriptor(&function));
  for (int mode = 0; mode < 7; mode++) {
    OK(cudnnSetActivationDescriptor(function, cudnnActivationMode_t(mode), {}, 0.7005));
    auto forward = [&] {
      return cudnnActivationForward(handle, function, &one, x.is, in, &zero, y.is, y.data);
    };
    std::vector<Wide> wanted;
    for (int i = 0; i < x.count; i++) {
      double v = in[i], s = 1 / (1 + exp(-v));
      double all[] = {
          s, fmax(v, 0), tanh(v), fmin(fmax(v, 0), 0.7005), v > 0 ? v : 0.7005 * expm1(v),
          v, v * s};
      wanted.push_back(all[mode]);
    }
    OK(forward());
    EXPECT(matches(y.data, wanted));
    OK(cudnnActivationBackward(handle, function, &one, y.is, y.data, y.is, dy, x.is, in, &zero,
                               x.is, dx));
    EXPECT(is_slope(x, dx, y, dy, forward));
  }

  for (auto algorithm : {CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG}) {
    auto mode = CUDNN_SOFTMAX_MODE_CHANNEL;
    auto forward = [&] {
      return cudnnSoftmaxForward(handle, algorithm, mode, &one, x.is, in, &zero, y.is, y.data);
    };
    double share = exp(in[0]) / (exp(in[0]) + exp(in[25]) + exp(in[50]));
    OK(forward());
    EXPECT(matches(y.data, {algorithm == CUDNN_SOFTMAX_LOG ? log(share) : share}));
    OK(cudnnSoftmaxBackward(handle, algorithm, mode, &one, y.is, y.data, y.is, dy, &zero, x.is,
                            dx));
    EXPECT(is_slope(x, dx, y, dy, forward));
  }

  auto mode = CUDNN_BATCHNORM_SPATIAL;
  auto forward = [&] {
    return cudnnBatchNormalizationForwardTraining(handle, mode, &one, &zero, x.is, in, y.is, y.data,
                                                  scales.is, scales.data, biases, 1, nullptr,
                                                  nullptr, 1e-5, nullptr, nullptr);
  };
  double mean = 0, square = 0;
  for (int i = 0; i < 50; i++)
    mean += in[i / 25 * 75 + i % 25] / 50, square += pow(in[i / 25 * 75 + i % 25], 2) / 50;
  OK(forward());
  EXPECT(matches(
      y.data, {scales.data[0] * (in[0] - mean) / sqrt(square - mean * mean + 1e-5) + biases[0]}));
  OK(cudnnBatchNormalizationBackward(handle, mode, &one, &zero, &one, &zero, x.is, in, y.is, dy,
                                     x.is, dx, scales.is, scales.data, d_scales, d_biases, 1e-5,
                                     nullptr, nullptr));
  EXPECT(is_slope(x, dx, y, dy, forward));
  EXPECT(is_slope(scales, d_scales, y, dy, forward));
  return failures();
}
