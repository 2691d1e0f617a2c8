// General products for any transposes, strides and sizes; epilogues; graphs; and refusals.
// devices: cpu interp vulkan
#include <cublasLt.h>
#include <cublas_v2.h>

#include "reference.h"

cublasHandle_t handle;

template <class T> Wide element(const T* a, int ld, int op, int i, int j) {
  Wide value = wide(op ? a[j + i * ld] : a[i + j * ld]);
  return op == CUBLAS_OP_C ? conj(value) : value;
}

template <class In, class Out, class Scale>
void products(cudaDataType in, cudaDataType out, cublasComputeType_t compute, double tolerance) {
  for (int round = 0; round < 10; round++) {
    int m = between(1, 70), n = round % 3 ? between(1, 70) : between(1, 3),
        k = round ? between(1, 90) : 0;
    auto ta = cublasOperation_t(between(0, 2)), tb = cublasOperation_t(between(0, 2));
    int lda = (ta ? k : m) + between(1, 3), ldb = (tb ? n : k) + between(1, 3),
        ldc = m + between(0, 2);
    int count = between(1, 2), sa = lda * 90, sb = round % 2 ? 0 : ldb * 90, sc = ldc * n;
    In *a = filled<In>(2 * sa), *b = filled<In>(2 * ldb * 90);
    Out* c = filled<Out>(count * sc);
    Scale* scalars = filled<Scale>(2);
    auto wanted = widened(c, count * sc);
    for (int at = 0; at < count * m * n; at++) {
      int i = at % m, j = at / m % n, batch = at / m / n;
      Wide sum = 0, &place = wanted[batch * sc + i + j * ldc];
      for (int l = 0; l < k; l++)
        sum += element(a + batch * sa, lda, ta, i, l) * element(b + batch * sb, ldb, tb, l, j);
      place = wide(scalars[0]) * sum + wide(scalars[1]) * place;
    }
    OK(cublasSetPointerMode(handle, cublasPointerMode_t(between(0, 1))));
    // A data type may stand for the compute type.
    if (round == 5 && sizeof(Out) == sizeof(Scale)) compute = cublasComputeType_t(out);
    OK(cublasGemmStridedBatchedEx(handle, ta, tb, m, n, k, scalars, a, in, lda, sa, b, in, ldb, sb,
                                  scalars + 1, c, out, ldc, sc, count, compute,
                                  CUBLAS_GEMM_DEFAULT));
    EXPECT(matches(c, wanted, tolerance));
  }
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}

// Enough tiles for the larger kind, where the device has no tuned code.
void large_tiles() {
  const int n = 65, k = 5, count = 128;
  float *a = filled<float>(n * k), *c = managed<float>(count * n * n), one = 1, zero = 0;
  std::vector<Wide> wanted(n * n);
  for (int at = 0; at < n * n * k; at++)
    wanted[at / k] += a[at / k % n + at % k * n] * a[at / k / n + at % k * n];
  OK(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_T, n, n, k, &one, a, n, 0, a, n, 0,
                               &zero, c, n, n * n, count));
  EXPECT(matches(c + (count - 1) * n * n, wanted));
}

void epilogues() {
  const int m = 32, n = 35, k = 33;
  float *a = filled<float>(m * k), *b = filled<float>(k * n), *bias = filled<float>(m);
  float *d = filled<float>(m * n), *before = filled<float>(m * n), alpha = 0.25f, zero = 0;
  cublasLtMatmulDesc_t operation;
  cublasLtMatrixLayout_t la, lb, ld;
  OK(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  OK(cublasLtMatrixLayoutCreate(&la, CUDA_R_32F, m, k, m));
  OK(cublasLtMatrixLayoutCreate(&lb, CUDA_R_32F, k, n, k));
  OK(cublasLtMatrixLayoutCreate(&ld, CUDA_R_32F, m, n, m));
  auto set = [&](cublasLtMatmulDescAttributes_t name, auto value) {
    OK(cublasLtMatmulDescSetAttribute(operation, name, &value, sizeof value));
  };
  auto run = [&](cublasLtEpilogue_t epilogue) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    OK(cublasLtMatmul((cublasLtHandle_t)handle, operation, &alpha, a, la, b, lb, &zero, d, ld, d,
                      ld, nullptr, nullptr, 0, 0));
  };
  set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
  set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, before);
  set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(m));
  auto gelu = [](double x) {
    return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
  };
  std::vector<Wide> linear(m * n), active(m * n), back(m * n), sums(m);
  for (int at = 0; at < m * n; at++) {
    double sum = 0;
    for (int l = 0; l < k; l++)
      sum += alpha * a[at % m + l * m] * b[l + at / m * k];
    double x = sum + bias[at % m];
    linear[at] = x, active[at] = gelu(x);
    sums[at % m] += back[at] = sum * (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6;
  }
  run(CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
  EXPECT(matches(d, active) && matches(before, linear));
  run(CUBLASLT_EPILOGUE_DGELU_BGRAD);
  EXPECT(matches(d, back) && matches(bias, sums));
}

// The graph outlives the handle, and its product needs scratch memory on the processor.
void in_a_graph() {
  const int n = 40;
  __half* a = filled<__half>(n * n);
  float *c = managed<float>(n * n), one = 1;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(cublasSetStream(handle, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasSgemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, CUDA_R_16F, n, a, CUDA_R_16F,
                   n, &one, c, CUDA_R_32F, n));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cublasDestroy(handle));
  std::vector<Wide> wanted(n * n);
  EXPECT(matches(c, wanted));
  for (int at = 0; at < n * n * n; at++)
    wanted[at / n] += 2.0 * wide(a[at / n % n + at % n * n]) * wide(a[at % n + at / n / n * n]);
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphLaunch(executable, stream));
  EXPECT(matches(c, wanted));
}

int main() {
  OK(cublasCreate(&handle));
  products<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 0);
  products<Wide, Wide, Wide>(CUDA_C_64F, CUDA_C_64F, CUBLAS_COMPUTE_64F, 0);
  products<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, 1e-3);
  large_tiles();
  epilogues();

  float *c = filled<float>(16), one = 1;
  auto before = widened(c, 16);
  auto attempt = [&](cublasHandle_t with, int m, int ldc) {
    return cublasSgemm(with, CUBLAS_OP_N, CUBLAS_OP_N, m, 4, 4, &one, c, 4, c, 4, &one, c, ldc);
  };
  EXPECT(attempt(handle, -1, 4) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(attempt(handle, 4, 3) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(attempt(nullptr, 4, 4) == CUBLAS_STATUS_NOT_INITIALIZED);
  EXPECT(matches(c, before, 0));
  in_a_graph();
  return failures();
}
