// Runs a kernel and the OpenMP loop that does the same, compares their results, and prints both times.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// Memory that kernels and the host share, filled from `element(index)`.
template <class T> struct Array {
  T* data;
  int size;

  explicit Array(int size) : Array(size, [](int) { return T(); }) {}
  template <class F> Array(int size, F element) : size(size) {
    if (cudaMallocManaged(&data, size * sizeof(T)) != cudaSuccess) std::abort();
    for (int i = 0; i < size; i++) data[i] = element(i);
  }
  Array(const Array&) = delete;
  ~Array() { cudaFree(data); }
  operator T*() const { return data; }
};

__host__ __device__ inline unsigned mix(unsigned x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

inline float noise(int index) { return (mix(index + 1) >> 8) * 0x1p-24f; }

inline int blocks_for(int count, int block) { return (count + block - 1) / block; }

// The least of the times that `run` takes in a third of a second, after one run that is not timed.
template <class F> double fastest_ms(F run) {
  using Clock = std::chrono::steady_clock;
  run();
  double least = INFINITY, total = 0;
  for (int runs = 0; runs < 3 || total < 300; runs++) {
    Clock::time_point start = Clock::now();
    run();
    double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    least = std::min(least, ms);
    total += ms;
  }
  return least;
}

// The OpenMP loop that sets each of `count` elements.
template <class T, class F> auto each(int count, Array<T>& out, F element) {
  return [=, out = out.data] {
#pragma omp parallel for
    for (int i = 0; i < count; i++) out[i] = element(i);
  };
}

inline int failures = 0;

// `launch` writes `found`, and `loop` writes `wanted`. The variable WORKLOAD picks by part of the name.
template <class T, class Launch, class Loop>
void compare(const char* name, Array<T>& found, Array<T>& wanted, Launch launch, Loop loop) {
  if (const char* only = std::getenv("WORKLOAD"); only && !std::strstr(name, only)) return;
  double ours = fastest_ms([&] {
    launch();
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) std::abort();
  });
  double theirs = fastest_ms(loop);
  double tolerance = std::is_integral<T>::value ? 0 : 1e-3;
  bool agree = std::equal(found.data, found.data + found.size, wanted.data, [&](double a, double b) {
    return std::fabs(a - b) <= tolerance * (1 + std::fabs(b));
  });
  failures += !agree;
  std::printf("%-20s %8.2f ms  OpenMP %8.2f ms  ratio %5.2f  %s\n", name, ours, theirs, theirs / ours,
              agree ? "ok" : "WRONG");
}
