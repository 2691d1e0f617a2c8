// Forward passes against their definitions, and backward passes against slopes of the forward ones.
// devices: cpu vulkan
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

// Layouts that differ, and operands that repeat.
void arithmetic() {
  Tensor x(2, 3, 4, 5, CUDNN_TENSOR_NHWC), y(2, 3, 4, 5), rows(1, 3, 4, 1);
  cudnnOpTensorDescriptor_t times;
  cudnnReduceTensorDescriptor_t sum;
  OK(cudnnCreateOpTensorDescriptor(&times) || cudnnCreateReduceTensorDescriptor(&sum));
  OK(cudnnSetOpTensorDescriptor(times, CUDNN_OP_TENSOR_MUL, CUDNN_DATA_DOUBLE, {}));
  OK(cudnnSetReduceTensorDescriptor(sum, CUDNN_REDUCE_TENSOR_ADD, CUDNN_DATA_DOUBLE, {}, {}, {}));
  std::vector<Wide> products(y.count), sums(rows.count);
  for (int i = 0; i < y.count; i++) {
    double value = x.data[x.at(i / 60, i / 20 % 3, i / 5 % 4, i % 5)];
    products[i] = value * rows.data[i / 5 % 12] + y.data[i], sums[i / 5 % 12] += value;
  }
  OK(cudnnOpTensor(handle, times, &one, x.is, x.data, &one, rows.is, rows.data, &one, y.is,
                   y.data));
  EXPECT(matches(y.data, products));
  OK(cudnnReduceTensor(handle, sum, nullptr, 0, nullptr, 0, &one, x.is, x.data, &zero, rows.is,
                       rows.data));
  EXPECT(matches(rows.data, sums));
  EXPECT(cudnnAddTensor(handle, &one, x.is, x.data, &one, rows.is, rows.data) ==
         CUDNN_STATUS_BAD_PARAM);
}

void response() {
  Tensor x(2, 6, 2, 2), y(2, 6, 2, 2);
  double *dy = y.another(), *dx = x.another(), *in = x.data;
  cudnnLRNDescriptor_t how;
  OK(cudnnCreateLRNDescriptor(&how) || cudnnSetLRNDescriptor(how, 4, 2, 0.75, 1.5));
  auto forward = [&] {
    return cudnnLRNCrossChannelForward(handle, how, {}, &one, x.is, in, &zero, y.is, y.data);
  };
  double energy = 1.5 + (in[0] * in[0] + in[4] * in[4] + in[8] * in[8]) * 2 / 4;
  OK(forward());
  EXPECT(matches(y.data, {in[0] / pow(energy, 0.75)}));
  OK(cudnnLRNCrossChannelBackward(handle, how, {}, &one, y.is, y.data, y.is, dy, x.is, in, &zero,
                                  x.is, dx));
  EXPECT(is_slope(x, dx, y, dy, forward));
}

int main() {
  OK(cudnnCreate(&handle));
  arithmetic();
  response();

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
