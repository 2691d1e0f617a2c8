// Skipping agrees with drawing, the host API with the device API, and distributions with their
// moments.
#include <curand_kernel.h>

#include "reference.h"

template <class State> __global__ void skip() {
  State drawn, skipped;
  curand_init(7, threadIdx.x + 2, 0, &drawn);
  for (int i = 0; i < 200 + threadIdx.x; i++)
    curand(&drawn);
  curand_init(7, threadIdx.x, 3, &skipped);
  skipahead_sequence(2, &skipped);
  skipahead(197ull + threadIdx.x, &skipped);
  EXPECT(curand(&drawn) == curand(&skipped));
}

template <class T> bool has_moments(const T* values, int n, double mean, double variance) {
  OK(cudaDeviceSynchronize());
  double sum = 0, squares = 0;
  for (int i = 0; i < n; i++)
    sum += values[i] - mean, squares += (values[i] - mean) * (values[i] - mean);
  return fabs(sum / n) < 5 * sqrt(variance / n) && fabs(squares / n / variance - 1) < 0.1;
}

int main() {
  skip<curandState><<<1, 4>>>();
  skip<curandStatePhilox4_32_10_t><<<1, 4>>>();
  // Random123's known answer for a counter and key of zeros.
  EXPECT(curand_Philox4x32_10({}, {}).x == 0x6627e8d5);

  const int n = 6000;
  unsigned *whole = managed<unsigned>(n), *parts = managed<unsigned>(n);
  double* real = managed<double>(n);
  for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
    curandGenerator_t generator;
    OK(curandCreateGenerator(&generator, type));
    OK(curandSetPseudoRandomGeneratorSeed(generator, 5));
    OK(curandGenerate(generator, whole, n));
    OK(curandSetGeneratorOffset(generator, 4001));
    OK(curandGenerate(generator, parts, 2));
    OK(curandGenerate(generator, parts + 2, 997));
    OK(cudaDeviceSynchronize());
    EXPECT(matches(parts, widened(whole + 4001, 999), 0) && parts[999] == 0);
    if (type == CURAND_RNG_PSEUDO_XORWOW) {
      curandState state;
      curand_init(5, 9, 1, &state);
      EXPECT(whole[4096 + 9] == curand(&state));
    }
    EXPECT(curandGenerateNormalDouble(generator, real, 3, 0, 1) ==
           CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    OK(curandGenerateNormalDouble(generator, real, n, 3, 2));
    EXPECT(has_moments(real, n, 3, 4));
    for (double lambda : {2.5, 300.0}) {
      OK(curandGeneratePoisson(generator, whole, n, lambda));
      EXPECT(has_moments(whole, n, lambda, lambda));
    }
    OK(curandDestroyGenerator(generator));
  }

  // Each launch of a graph draws new numbers, even if the generator was first used in it.
  curandGenerator_t generator;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  OK(curandSetStream(generator, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(curandGenerate(generator, parts, 8));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphLaunch(executable, stream));
  OK(curandSetGeneratorOffset(generator, 0));
  OK(curandGenerate(generator, whole, 16));
  OK(cudaDeviceSynchronize());
  EXPECT(matches(parts, widened(whole + 8, 8), 0));
  return failures();
}
