// Seeded data in managed memory, and comparison with plain references.
#pragma once

#include <cmath>
#include <complex>
#include <cstring>
#include <random>
#include <vector>

#include "../headers/expect.h"

using Wide = std::complex<double>;

inline int between(int least, int most) {
  static std::mt19937 generator(1);
  return least + generator() % (most - least + 1);
}

// Quarters, which every floating type holds exactly.
template <class T> T sample() { return T(between(-8, 8) / 4.0f); }
template <> inline Wide sample() { return {sample<double>(), sample<double>()}; }

template <class T> T* filled(size_t count) {
  T* values = managed<T>(count + 1);
  for (size_t i = 0; i < count; i++)
    values[i] = sample<T>();
  return values;
}

template <class T> Wide wide(T value) { return double(value); }
inline Wide wide(Wide value) { return value; }

template <class T> std::vector<Wide> widened(const T* values, size_t count) {
  std::vector<Wide> all(count);
  for (size_t i = 0; i < count; i++)
    all[i] = wide(values[i]);
  return all;
}

// Waits for the device first.
template <class T>
bool matches(const T* values, const std::vector<Wide>& wanted, double tolerance = 1e-4) {
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (size_t i = 0; i < wanted.size(); i++)
    if (!(std::abs(wide(values[i]) - wanted[i]) <= tolerance * (1 + std::abs(wanted[i])))) {
      printf("element %zu is %g, not %g\n", i, wide(values[i]).real(), wanted[i].real());
      return false;
    }
  return true;
}

#define OK(...) EXPECT((__VA_ARGS__) == 0)
