// Hermitian, triangular, banded and packed matrices, LU factors, and vectors.
// devices: cpu interp vulkan
#include <cublas_v2.h>

#include "reference.h"

cublasHandle_t handle;

cuDoubleComplex* z(Wide* values) { return (cuDoubleComplex*)values; }

template <class A, class B> std::vector<Wide> product(int m, int n, int k, A a, B b) {
  std::vector<Wide> c(m * n);
  for (int at = 0; at < m * n * k; at++)
    c[at / k] += a(at / k % m, at % k) * b(at % k, at / k / m);
  return c;
}

void level3(int round) {
  auto side = cublasSideMode_t(round & 1);
  auto uplo = cublasFillMode_t(round >> 1 & 1);
  auto op = cublasOperation_t(round % 3);
  auto diag = cublasDiagType_t(between(0, 1));
  int m = between(1, 75), n = between(1, 75), order = side ? n : m, ld = order + 1;
  Wide *a = filled<Wide>(ld * order), *b = filled<Wide>(m * n), *c = filled<Wide>(m * n),
       *s = managed<Wide>(2);
  s[0] = 1;
  for (int at = 0; at < ld * order; at++)
    a[at] = at % ld == at / ld ? Wide(2, 1) : a[at] / 16.0;
  auto is_stored = [&](int i, int j) { return uplo ? i <= j : i >= j; };
  auto general = [&](int i, int j) { return b[i + j * m]; };
  auto sided = [&](auto square) {
    return side ? product(m, n, n, general, square) : product(m, n, m, square, general);
  };

  OK(cublasZhemm(handle, side, uplo, m, n, z(s), z(a), ld, z(b), m, z(s + 1), z(c), m));
  EXPECT(matches(c, sided([&](int i, int j) {
                   return i == j ? Wide(2) : is_stored(i, j) ? a[i + j * ld] : conj(a[j + i * ld]);
                 })));
  OK(cublasZtrmm(handle, side, uplo, op, diag, m, n, z(s), z(a), ld, z(b), m, z(c), m));
  EXPECT(matches(c, sided([&](int i, int j) {
                   if (op)
                     std::swap(i, j);
                   Wide value = i == j && diag ? 1 : is_stored(i, j) ? a[i + j * ld] : 0;
                   return op == CUBLAS_OP_C ? conj(value) : value;
                 })));
  OK(cublasZtrsm(handle, side, uplo, op, diag, m, n, z(s), z(a), ld, z(c), m));
  EXPECT(matches(c, widened(b, m * n), 1e-9));

  Wide *square = filled<Wide>(m * m), alpha(1, 2);
  double beta = 0.5;
  auto half = product(m, m, n, general, [&](int l, int j) { return conj(b[j + l * m]); });
  auto wanted = widened(square, m * m);
  for (int at = 0; at < m * m; at++)
    if (is_stored(at % m, at / m))
      wanted[at] = 2.0 * half[at] + beta * (at % m == at / m ? wanted[at].real() : wanted[at]);
  OK(cublasZher2k(handle, uplo, CUBLAS_OP_N, m, n, z(&alpha), z(b), m, z(b), m, &beta, z(square),
                  m));
  EXPECT(matches(square, wanted));
}

void level2(int round) {
  auto uplo = cublasFillMode_t(round & 1);
  int n = between(2, 40), k = between(0, n - 1);
  double *a = filled<double>(n * n), *band = filled<double>((k + 1) * n),
         *packed = filled<double>(n * n);
  double *x = filled<double>(2 * n), *y = filled<double>(n), one = 1, zero = 0;
  for (int j = 0, next = 0; j < n; j++)
    for (int i = uplo ? 0 : j; i < (uplo ? j + 1 : n); i++) {
      double value = i == j ? 30 : abs(i - j) <= k ? a[i + j * n] : 0;
      packed[next++] = a[i + j * n] = a[j + i * n] = value;
      if (abs(i - j) <= k)
        band[(uplo ? k : 0) + i - j + j * (k + 1)] = value;
    }
  auto wanted = product(
      n, 1, n, [&](int i, int l) { return a[i + l * n]; },
      [&](int l, int) { return x[2 * (n - 1 - l)]; });
  OK(cublasDsbmv(handle, uplo, n, k, &one, band, k + 1, x, -2, &zero, y, 1));
  EXPECT(matches(y, wanted));
  OK(cublasDspmv_64(handle, uplo, n, &one, packed, x, -2, &zero, y, 1));
  EXPECT(matches(y, wanted));
  auto op = cublasOperation_t(round >> 1);
  OK(cublasDtpmv(handle, uplo, op, CUBLAS_DIAG_NON_UNIT, n, packed, y, 1));
  OK(cublasDtbsv(handle, uplo, op, CUBLAS_DIAG_NON_UNIT, n, k, band, k + 1, y, 1));
  EXPECT(matches(y, wanted));
}

void inverse() {
  const int n = 37;
  double** tables = managed<double*>(4);
  int *pivots = managed<int>(2 * n), *infos = managed<int>(2);
  for (int i = 0; i < 4; i++)
    tables[i] = filled<double>(n * n);
  memset(tables[1] + 2 * n, 0, n * sizeof(double));
  auto a = widened(tables[0], n * n);
  OK(cublasDgetrfBatched(handle, n, tables, n, pivots, infos, 2));
  EXPECT(matches(infos, {0, 3}));
  OK(cublasDgetriBatched(handle, n, tables, n, pivots, tables + 2, n, infos, 1));
  OK(cudaDeviceSynchronize());
  std::vector<Wide> identity(n * n);
  for (int i = 0; i < n; i++)
    identity[i * n + i] = 1;
  auto both = product(
      n, n, n, [&](int i, int l) { return a[i + l * n]; },
      [&](int l, int j) { return tables[2][l + j * n]; });
  EXPECT(matches(both.data(), identity, 1e-9));
}

void level1() {
  const int n = 9001;
  double *x = filled<double>(n), dot = 0, found;
  x[8000] = x[5000] = -7;
  for (int i = 0; i < n; i++)
    dot += x[i] * x[n - 1 - i];
  int64_t at = 0;
  OK(cublasDdot(handle, n, x, 1, x, -1, &found));
  OK(cublasIdamax_64(handle, n, x, 1, &at));
  EXPECT(found == dot && at == 5001);
  x[0] = 3e200, x[1] = 4e200;
  OK(cublasDnrm2(handle, n, x, 1, &found));
  EXPECT(fabs(found / 5e200 - 1) < 1e-14);

  double a = 3, b = 4, c, s, d1 = 2, d2 = 5, x1 = x[2] = 3, y1 = x[3] = 4, param[5];
  OK(cublasDrotg(handle, &a, &b, &c, &s));
  EXPECT(fabs(a - 5) + fabs(c - 0.6) + fabs(s - 0.8) < 1e-14);
  OK(cublasDrotmg(handle, &d1, &d2, &x1, &y1, param));
  OK(cublasDrotm(handle, 1, x + 2, 1, x + 3, 1, param));
  EXPECT(matches(x + 2, {x1, 0}) && fabs(d1 * x1 * x1 - 98) < 1e-12);
}

int main() {
  OK(cublasCreate(&handle));
  for (int round = 0; round < 6; round++)
    level3(round);
  for (int round = 0; round < 4; round++)
    level2(round);
  inverse();
  level1();
  return failures();
}
