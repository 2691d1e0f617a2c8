// The three passes of each convolution of a ResNet-18, in single precision.
//
//   anywarp run -O2 convolution.cu -- BATCH
#include <cudnn.h>

#include "../harness.h"

struct Layer {
  int count, channels, filters, side, taps, stride;
};

void check(int status) {
  if (status != 0)
    std::abort();
}

struct Images {
  cudnnTensorDescriptor_t is;
  float* data;

  Images(int n, int c, int side) {
    Array<float> values(n * c * side * side, noise);
    check(cudnnCreateTensorDescriptor(&is));
    check(cudnnSetTensor4dDescriptor(is, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, n, c, side, side));
    check(cudaMalloc(&data, values.size * sizeof(float)));
    check(cudaMemcpy(data, values, values.size * sizeof(float), cudaMemcpyDefault));
  }
  ~Images() { cudaFree(data), cudnnDestroyTensorDescriptor(is); }
};

int main(int argc, char** argv) {
  const Layer layers[] = {{1, 3, 64, 224, 7, 2},   {4, 64, 64, 56, 3, 1},   {1, 64, 128, 56, 3, 2},
                          {1, 64, 128, 56, 1, 2},  {3, 128, 128, 28, 3, 1}, {1, 128, 256, 28, 3, 2},
                          {1, 128, 256, 28, 1, 2}, {3, 256, 256, 14, 3, 1}, {1, 256, 512, 14, 3, 2},
                          {1, 256, 512, 14, 1, 2}, {3, 512, 512, 7, 3, 1}};
  const int batch = argc > 1 ? std::atoi(argv[1]) : 4;
  const float one = 1, zero = 0;
  cudnnHandle_t handle;
  cudnnFilterDescriptor_t w_is;
  cudnnConvolutionDescriptor_t how;
  check(cudnnCreate(&handle));
  check(cudnnCreateFilterDescriptor(&w_is) || cudnnCreateConvolutionDescriptor(&how));
  double all_ms = 0, all_operations = 0;
  std::printf("GFLOP/s                   forward  filters     data\n");
  for (auto [count, c, k, side, taps, stride] : layers) {
    Images x(batch, c, side), y(batch, k, side / stride), w(k, c, taps), dw(k, c, taps);
    check(cudnnSetFilter4dDescriptor(w_is, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, k, c, taps, taps));
    check(cudnnSetConvolution2dDescriptor(how, taps / 2, taps / 2, stride, stride, 1, 1,
                                          CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
    double operations = 2.0 * batch * k * c * std::pow(side / stride * taps, 2);
    std::printf("%3d to %3d at %3d, %dx%d/%d", c, k, side, taps, taps, stride);
    // Training needs no gradient of the pictures themselves.
    for (int pass = 0; pass < (c == 3 ? 2 : 3); pass++) {
      double ms = fastest_ms([&, how] {
        check(pass == 0 ? cudnnConvolutionForward(handle, &one, x.is, x.data, w_is, w.data, how, {},
                                                  nullptr, 0, &zero, y.is, y.data)
              : pass == 1
                  ? cudnnConvolutionBackwardFilter(handle, &one, x.is, x.data, y.is, y.data, how,
                                                   {}, nullptr, 0, &zero, w_is, dw.data)
                  : cudnnConvolutionBackwardData(handle, &one, w_is, w.data, y.is, y.data, how, {},
                                                 nullptr, 0, &zero, x.is, x.data));
        check(cudaDeviceSynchronize());
      });
      std::printf(" %8.1f", operations / ms / 1e6);
      all_ms += count * ms, all_operations += count * operations;
    }
    std::printf("\n");
  }
  std::printf("a step of %d pictures: %.2f ms, %.1f GFLOP/s\n", batch, all_ms,
              all_operations / all_ms / 1e6);
}
