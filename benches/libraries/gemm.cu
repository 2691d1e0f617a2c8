// Times cuBLAS's square products, and checks a sample of each result.
//
//   anywarp run -O3 gemm.cu -lcublas -ldl -- s1024 s2048 h4096
//
// `s` is single precision, and `h` half precision with sums in single. A suffix such as `NT` transposes
// the factors. If the variable BLAS names a library with `sgemm_`, its time is taken in turn with ours.
// On a GPU, compare with this program built by NVIDIA's compiler.
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <dlfcn.h>

#include <vector>

#include "../harness.h"

using Sgemm = void(const char*, const char*, const int*, const int*, const int*, const float*, const float*,
                   const int*, const float*, const int*, const float*, float*, const int*);

template <class T> T* on_device(const std::vector<T>& values) {
  T* copy;
  if (cudaMalloc(&copy, values.size() * sizeof(T)) != cudaSuccess) std::abort();
  cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return copy;
}

template <class T> void measure(cublasHandle_t blas, const char* name, int n, const char* order, Sgemm* peer) {
  constexpr bool IS_SINGLE = sizeof(T) == 4;
  std::vector<T> a(size_t(n) * n), b(a.size()), c(a.size());
  for (size_t at = 0; at < a.size(); at++) a[at] = T(noise(2 * at) - 0.5f), b[at] = T(noise(2 * at + 1) - 0.5f);
  T *left = on_device(a), *right = on_device(b), *result = on_device(c);
  cudaDataType type = IS_SINGLE ? CUDA_R_32F : CUDA_R_16F;
  auto operation = [&](int factor) { return order[factor] == 'T' ? CUBLAS_OP_T : CUBLAS_OP_N; };
  float one = 1, zero = 0;
  int repeats = peer ? 1 : 4;
  auto multiply = [&] {
    for (int i = 0; i < repeats; i++)
      if (cublasGemmEx(blas, operation(0), operation(1), n, n, n, &one, left, type, n, right, type, n, &zero,
                       result, type, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT))
        std::abort();
    if (cudaDeviceSynchronize() != cudaSuccess) std::abort();
  };
  double ours = fastest_ms(multiply) / repeats, theirs = INFINITY;
  if constexpr (IS_SINGLE)
    for (int round = 0; peer && round < 3; round++) {
      theirs = std::min(theirs, fastest_ms([&] {
        peer(order, order + 1, &n, &n, &n, &one, a.data(), &n, b.data(), &n, &zero, c.data(), &n);
      }));
      ours = std::min(ours, fastest_ms(multiply));
    }

  cudaMemcpy(c.data(), result, c.size() * sizeof(T), cudaMemcpyDeviceToHost);
  bool agree = true;
  for (int sample = 0; sample < 500; sample++) {
    size_t i = mix(2 * sample) % n, j = mix(2 * sample + 1) % n;
    double sum = 0;
    for (size_t l = 0; l < size_t(n); l++)
      sum += double(float(a[order[0] == 'T' ? i * n + l : l * n + i])) *
             float(b[order[1] == 'T' ? l * n + j : j * n + l]);
    agree &= std::fabs(float(c[j * n + i]) - sum) <= (IS_SINGLE ? 1e-4 : 2e-3) * (1 + std::fabs(sum));
  }
  failures += !agree;
  std::printf("%-10s %9.3f ms %9.0f GFLOP/s", name, ours, 2e-6 * n * n * n / ours);
  if (std::isfinite(theirs)) std::printf("  BLAS %9.3f ms  ratio %5.2f", theirs, theirs / ours);
  std::printf("  %s\n", agree ? "ok" : "WRONG");
  cudaFree(left), cudaFree(right), cudaFree(result);
}

int main(int count, char** words) {
  Sgemm* peer = nullptr;
  if (const char* path = std::getenv("BLAS")) {
    void* library = dlopen(path, RTLD_NOW);
    if (!library || !(peer = (Sgemm*)dlsym(library, "sgemm_"))) return std::puts(dlerror()), 2;
  }
  cublasHandle_t blas;
  if (cublasCreate(&blas)) std::abort();
  for (int at = 1; at < count; at++) {
    char* order;
    int n = std::strtol(words[at] + 1, &order, 10);
    (words[at][0] == 'h' ? measure<__half> : measure<float>)(blas, words[at], n, *order ? order : "NN", peer);
  }
  return failures != 0;
}
