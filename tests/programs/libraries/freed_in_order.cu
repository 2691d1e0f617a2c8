// Operands may be freed in the stream's order before the calls that use them have run.
// devices: cpu vulkan
#include <cublas_v2.h>
#include <cufft.h>
#include <nccl.h>

#include <atomic>
#include <thread>

#include "reference.h"

std::atomic<bool> is_open;

void gate(void*) {
  while (!is_open)
    std::this_thread::yield();
}

int main() {
  const int n = 64;
  const float one = 1, zero = 0;
  cudaStream_t stream;
  cublasHandle_t blas;
  cufftHandle plan;
  ncclComm_t alone;
  OK(cudaStreamCreate(&stream) || ncclCommInitAll(&alone, 1, nullptr));
  OK(cublasCreate(&blas) || cublasSetStream(blas, stream));
  OK(cufftPlan1d(&plan, n, CUFFT_R2C, 1) || cufftSetStream(plan, stream));
  float *ones, *product, *out = managed<float>(n * n);
  std::fill_n(out, n * n, 1);
  OK(cudaMallocAsync(&ones, n * n * sizeof(float), stream));
  OK(cudaMalloc(&product, n * n * sizeof(float)));
  OK(cudaLaunchHostFunc(stream, gate, nullptr));
  OK(ncclAllReduce(out, ones, n * n, ncclFloat, ncclSum, alone, stream));
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, ones, n, ones, n, &zero, product,
                 n));
  OK(cufftExecR2C(plan, product, (cufftComplex*)out));
  OK(cudaFreeAsync(ones, stream) || cudaFreeAsync(product, stream));
  is_open = true;
  EXPECT(matches(out, {n * n, 0, 0, 0}));
  return failures();
}
