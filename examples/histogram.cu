// Step 6: counts how often each byte occurs. Each block keeps its own counts in shared memory.
#include "errors.h"

const int BYTES = 100000, BINS = 256, BLOCKS = 8;

// A block must have one thread for each bin.
__global__ void histogram(const unsigned char* data, int n, int* totals) {
  __shared__ int counts[BINS];
  counts[threadIdx.x] = 0;
  __syncthreads();

  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&counts[data[i]], 1);
  __syncthreads();

  atomicAdd(&totals[threadIdx.x], counts[threadIdx.x]);
}

int main() {
  unsigned char* data;
  int *totals, expected[BINS] = {0};
  CHECK(cudaMallocManaged(&data, BYTES));
  CHECK(cudaMallocManaged(&totals, sizeof expected));
  for (int bin = 0; bin < BINS; bin++) totals[bin] = 0;
  for (int i = 0; i < BYTES; i++) {
    data[i] = rand() % 128 + rand() % 129;
    expected[data[i]]++;
  }

  histogram<<<BLOCKS, BINS>>>(data, BYTES, totals);
  FINISH();

  int wrong = 0;
  for (int bin = 0; bin < BINS; bin++) wrong += totals[bin] != expected[bin];
  printf("%d bytes in %d bins, %d wrong\n", BYTES, BINS, wrong);
  CHECK(cudaFree(data));
  CHECK(cudaFree(totals));
  return wrong != 0;
}
