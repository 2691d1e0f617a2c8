// Transforms of one to three axes of any length, in strided layouts, against the definition.
// flags: -O1
// devices: cpu vulkan
#include <cufftXt.h>

#include "reference.h"

std::vector<Wide> by_definition(std::vector<Wide> x, const int* n, int sign) {
  for (int axis = 2, inner = 1; axis >= 0; inner *= n[axis--]) {
    std::vector<Wide> y(x.size());
    for (size_t at = 0; at < x.size(); at++)
      for (int j = 0, k = at / inner % n[axis]; j < n[axis]; j++)
        y[at] += x[at + (j - k) * inner] * std::polar(1.0, sign * 2 * M_PI * j * k / n[axis]);
    x = y;
  }
  return x;
}

// Five real signals whose samples alternate, as do their spectra; there and back.
void interleaved_reals(int* n, int rank) {
  int all = n[0] * n[1] * n[2], half[] = {n[0], n[1], n[2] / 2 + 1}, first = 3 - rank;
  double* x = filled<double>(5 * all);
  Wide* y = filled<Wide>(5 * all);
  std::vector<Wide> again = widened(x, 5 * all), spectra(5 * n[0] * n[1] * half[2]), signal(all);
  for (int which = 0; which < 5; which++) {
    for (int i = 0; i < all; i++)
      signal[i] = x[5 * i + which], again[5 * i + which] *= all;
    auto spectrum = by_definition(signal, n, -1);
    for (size_t i = 0; i < spectra.size() / 5; i++)
      spectra[5 * i + which] = spectrum[i / half[2] * n[2] + i % half[2]];
  }
  cufftHandle plan, back;
  OK(cufftPlanMany(&plan, rank, n + first, n + first, 5, 1, half + first, 5, 1, CUFFT_D2Z, 5));
  OK(cufftPlanMany(&back, rank, n + first, half + first, 5, 1, n + first, 5, 1, CUFFT_Z2D, 5));
  OK(cufftXtExec(plan, x, y, CUFFT_FORWARD));
  EXPECT(matches(y, spectra, 1e-11));
  OK(cufftXtExec(back, y, x, CUFFT_INVERSE));
  EXPECT(matches(x, again, 1e-10));
}

// The processor's cores share such a line. Some bins are held to the definition.
void long_line(int n) {
  double *x = filled<double>(n), *y = filled<double>(n + 2);
  cufftHandle plan, back;
  OK(cufftPlan1d(&plan, n, CUFFT_D2Z, 1) || cufftPlan1d(&back, n, CUFFT_Z2D, 1));
  OK(cufftXtExec(plan, x, y, CUFFT_FORWARD));
  for (long bin : {0, 1, 333, n / 4, n / 2 - 251, n / 2}) {
    Wide sum;
    for (int i = 0; i < n; i++)
      sum += x[i] * std::polar(1.0, -2 * M_PI * (i * bin % n) / n);
    EXPECT(matches((Wide*)y + bin, {sum}, 1e-10));
  }
  OK(cufftXtExec(back, y, y, CUFFT_INVERSE));
  auto again = widened(x, n);
  for (Wide& value : again)
    value *= n;
  EXPECT(matches(y, again, 1e-8));
}

int main() {
  int shapes[][3] = {{1, 1, 1},  {1, 1, 2}, {1, 1, 210}, {1, 1, 97}, {1, 5, 1},
                     {1, 11, 8}, {1, 6, 9}, {1, 35, 42}, {3, 13, 4}};
  for (auto& n : shapes) {
    int rank = 1 + (n[0] > 1) + (n[1] > 1), all = n[0] * n[1] * n[2], *axes = n + 3 - rank;
    cufftHandle plan, back;

    // Two interleaved signals in, and two dense ones out.
    Wide *x = filled<Wide>(2 * all), *y = filled<Wide>(2 * all);
    std::vector<Wide> second(all);
    for (int i = 0; i < all; i++)
      second[i] = x[2 * i + 1];
    int sign = between(0, 1) * 2 - 1;
    OK(cufftPlanMany(&plan, rank, axes, axes, 2, 1, axes, 1, all, CUFFT_Z2Z, 2));
    OK(cufftExecZ2Z(plan, (cufftDoubleComplex*)x, (cufftDoubleComplex*)y, sign));
    EXPECT(matches(y + all, by_definition(second, n, sign), 1e-11));
    EXPECT(cufftExecC2C(plan, (cufftComplex*)x, (cufftComplex*)y, sign) != CUFFT_SUCCESS);
    OK(cufftDestroy(plan));

    // The same in place, where the layouts get in each other's way.
    OK(cufftPlanMany(&plan, rank, axes, axes, 2, 1, axes, 1, all, CUFFT_Z2Z, 2));
    OK(cufftExecZ2Z(plan, (cufftDoubleComplex*)x, (cufftDoubleComplex*)x, sign));
    EXPECT(matches(x, widened(y, 2 * all), 1e-11));

    // Real and in place, where rows are padded; and back to another array.
    int bins = n[2] / 2 + 1, rows = all / n[2];
    float *data = filled<float>(2 * bins * rows), *again = filled<float>(all);
    std::vector<Wide> signal(all), parts;
    for (int i = 0; i < all; i++)
      signal[i] = data[i / n[2] * 2 * bins + i % n[2]];
    auto spectrum = by_definition(signal, n, -1);
    for (int i = 0; i < all; i++)
      if (i % n[2] < bins)
        parts.insert(parts.end(), {spectrum[i].real(), spectrum[i].imag()});
    OK(cufftPlanMany(&plan, rank, axes, nullptr, 0, 0, nullptr, 0, 0, CUFFT_R2C, 1));
    OK(cufftPlanMany(&back, rank, axes, nullptr, 0, 0, nullptr, 0, 0, CUFFT_C2R, 1));
    OK(cufftExecR2C(plan, data, (cufftComplex*)data));
    EXPECT(matches(data, parts));
    OK(cufftExecC2R(back, (cufftComplex*)data, again));
    for (Wide& value : signal)
      value *= all;
    EXPECT(matches(again, signal, 4e-6 * all));
    EXPECT(matches(data, parts));
    interleaved_reals(n, rank);
  }
  long_line(140000);
  cufftHandle plan;
  void* area = nullptr;
  OK(cufftPlan1d(&plan, 4, CUFFT_C2C, 1) || cufftXtSetWorkArea(plan, &area));
  EXPECT(cufftPlan2d(&plan, 4, -1, CUFFT_C2C) == CUFFT_INVALID_SIZE);
  EXPECT(cufftPlan1d(&plan, 4, cufftType(0), 1) == CUFFT_INVALID_TYPE);
  EXPECT(cufftDestroy(12345) == CUFFT_INVALID_PLAN);
  return failures();
}
