// Local arrays, the heap of kernels, and asynchronous copies.
#include <cuda_pipeline.h>

__global__ void neighbours(int* out, int n) {
  int first[8], second[8];
  for (int i = 0; i < 8; i++)
    first[i] = second[i] = i;
  for (int i = 0; i <= 8; i++)
    first[i] = n; // error: local-out-of-bounds-write
  out[0] = second[n - 1]; // error: local-out-of-bounds-read
  out[1] = first[n];
}

__device__ __noinline__ int twice(int value) { return 2 * value; }

__global__ void uncleared(int* out, int n) {
  int counts[4];
  counts[n] = 1;
  int count = counts[threadIdx.x]; // error: uninitialised-local-read
  out[threadIdx.x] = twice(count);
}

__global__ void never_written(int* out) {
  __shared__ int words[32];
  out[threadIdx.x] = words[threadIdx.x]; // error: uninitialised-shared-read
}

__global__ void early(const int* in, int* out) {
  __shared__ int stages[2][32];
  for (int stage = 0; stage < 2; stage++) {
    __pipeline_memcpy_async(&stages[stage][threadIdx.x], in, sizeof(int));
    __pipeline_commit();
  }
  __pipeline_wait_prior(1);
  int sum = stages[0][threadIdx.x];
  sum += stages[1][threadIdx.x]; // error: shared-race
  out[threadIdx.x] = sum;
}

__global__ void on_the_heap(int* out, int n) {
  volatile int* words = (int*)malloc(n * sizeof(int));
  words[n] = 1; // error: global-out-of-bounds-write
  free((void*)words);
  *out = words[0]; // error: use-after-free
  free((void*)words); // error: double-free
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  cudaMemset(out, 0, 64 * sizeof(int));
  neighbours<<<1, 1>>>(out, 0);
  uncleared<<<1, 2>>>(out, 0);
  never_written<<<1, 32>>>(out);
  early<<<1, 32>>>(out + 32, out);
  on_the_heap<<<1, 1>>>(out, 4);
  return cudaDeviceSynchronize() == cudaSuccess;
}
