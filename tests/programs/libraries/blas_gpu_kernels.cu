// devices: interp
// The kernels that a GPU takes: tiles of each size, matrix hardware, thin products and sums in parts.
#include <cublas_v2.h>

#include "reference.h"

cublasHandle_t handle;

// Every product of the batch has the same factors, and the last is checked.
template <class T> void product(int m, int n, int k, bool ta, bool tb, int count = 1) {
  T *a = filled<T>(m * k), *b = filled<T>(k * n), *c = filled<T>(count * m * n);
  T* last = c + (count - 1) * m * n;
  float alpha = 0.125f, beta = 0.5f;
  auto wanted = widened(last, m * n);
  for (int at = 0; at < m * n; at++) {
    int i = at % m, j = at / m;
    wanted[at] *= beta;
    for (int l = 0; l < k; l++)
      wanted[at] += double(alpha) * wide(a[ta ? l + i * k : i + l * m]) * wide(b[tb ? j + l * n : l + j * k]);
  }
  cudaDataType type = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_16F;
  OK(cublasGemmStridedBatchedEx(handle, cublasOperation_t(ta), cublasOperation_t(tb), m, n, k, &alpha, a, type,
                                ta ? k : m, 0, b, type, tb ? n : k, 0, &beta, c, type, m, m * n, count,
                                CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  EXPECT(matches(last, wanted, sizeof(T) == 4 ? 1e-4 : 2e-3));
}

template <class T> void products() {
  product<T>(72, 80, 24, false, false, 128);
  product<T>(72, 40, 88, true, true);
  product<T>(33, 17, 1001, false, true);
  product<T>(200, 1, 520, true, false);
  product<T>(3, 37, 1001, true, true);
}

int main() {
  setenv("ANYWARP_LIBRARIES_AS", "gpu,f16", 1);
  OK(cublasCreate(&handle));
  products<float>();
  products<__half>();
  product<float>(100, 12, 300, true, false);
  product<__half>(72, 136, 136, false, false, 128);
  return failures();
}
