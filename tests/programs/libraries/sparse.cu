// Products with a CSR matrix and its transpose; and the refusal of what is only declared.
// devices: cpu interp vulkan
#include <cusolverDn.h>
#include <cusparse.h>

#include "reference.h"

int main() {
  const int m = 23, k = 17, n = 3;
  cusparseHandle_t handle;
  OK(cusparseCreate(&handle));
  for (int round = 0; round < 4; round++) {
    int first = round & 1, entries = 0, *offsets = managed<int>(m + 1),
        *columns = managed<int>(m * k);
    auto op = cusparseOperation_t(round >> 1);
    int rows = op ? k : m, inner = op ? m : k;
    float *values = filled<float>(m * k), *b = filled<float>(inner * n),
          *c = filled<float>(rows * n);
    float *y = filled<float>(rows), alpha = 2, beta = 1;
    auto wanted = widened(c, rows * n), wanted_y = widened(y, rows);
    offsets[0] = first;
    for (int i = 0; i < m; offsets[++i] = entries + first)
      for (int l = between(0, 20); l < k; l += between(1, 6), entries++) {
        columns[entries] = l + first;
        for (int j = 0; j < n; j++)
          wanted[(op ? l : i) * n + j] += alpha * values[entries] * b[(op ? i : l) + j * inner];
        wanted_y[op ? l : i] += alpha * values[entries] * b[op ? i : l];
      }
    cusparseSpMatDescr_t a;
    cusparseDnMatDescr_t mb, mc;
    cusparseDnVecDescr_t vx, vy;
    OK(cusparseCreateCsr(&a, m, k, entries, offsets, columns, values, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_32I, cusparseIndexBase_t(first), CUDA_R_32F));
    OK(cusparseCreateDnMat(&mb, inner, n, inner, b, CUDA_R_32F, CUSPARSE_ORDER_COL));
    OK(cusparseCreateDnMat(&mc, rows, n, n, c, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    OK(cusparseCreateDnVec(&vx, inner, b, CUDA_R_32F));
    OK(cusparseCreateDnVec(&vy, rows, y, CUDA_R_32F));
    OK(cusparseSpMM(handle, op, {}, &alpha, a, mb, &beta, mc, CUDA_R_32F, {}, nullptr));
    OK(cusparseSpMV(handle, op, &alpha, a, vx, &beta, vy, CUDA_R_32F, {}, nullptr));
    EXPECT(cusparseSpMV(handle, op, &alpha, a, vy, &beta, vx, CUDA_R_32F, {}, nullptr) ==
           CUSPARSE_STATUS_INVALID_VALUE);
    EXPECT(matches(c, wanted) && matches(y, wanted_y));
  }
  cusparseSpGEMMDescr_t product;
  cusolverDnHandle_t solver;
  EXPECT(cusparseSpGEMM_createDescr(&product) == CUSPARSE_STATUS_NOT_SUPPORTED);
  EXPECT(cusolverDnCreate(&solver) == CUSOLVER_STATUS_NOT_SUPPORTED);
  return failures();
}
