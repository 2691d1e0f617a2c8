// Step 4: finds pi by throwing darts at a square, and counting those that land in a circle.
#include <cmath>

#include "errors.h"

const int BLOCKS = 16, THREADS = 256, DARTS_EACH = 250, DARTS = BLOCKS * THREADS * DARTS_EACH;

// Scrambles a counter into a number from 0 to 1. Threads need no state, and so share none.
__device__ float uniform(unsigned counter) {
  counter = (counter ^ counter >> 16) * 0x85ebca6b;
  counter = (counter ^ counter >> 13) * 0xc2b2ae35;
  return (counter ^ counter >> 16) / 4294967296.0f;
}

__global__ void throw_darts(int* total) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * DARTS_EACH, hits = 0;
  for (int dart = first; dart < first + DARTS_EACH; dart++) {
    float x = uniform(2 * dart), y = uniform(2 * dart + 1);
    hits += x * x + y * y < 1;
  }
  atomicAdd(total, hits);
}

int main() {
  int* total;
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  *total = 0;
  throw_darts<<<BLOCKS, THREADS>>>(total);
  FINISH();

  double pi = 4.0 * *total / DARTS;
  printf("%d darts: pi is about %.2f\n", DARTS, pi);
  CHECK(cudaFree(total));
  return fabs(pi - M_PI) > 0.01;
}
