// Undefined values, barriers and masks.
#include <cstdio>

__global__ void count(int* total) {
  atomicAdd(total, 1); // error: uninitialised-global-read
}

__global__ void through_a_tile(const int* in, int* out) {
  __shared__ int tile[32];
  tile[threadIdx.x] = in[threadIdx.x]; // error: uninitialised-global-read
  __syncthreads();
  out[threadIdx.x] = 3 * tile[31 - threadIdx.x];
}

__global__ void half_filled(int* out, int n) {
  __shared__ int tile[32];
  if (threadIdx.x < n)
    tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = 1 + tile[31 - threadIdx.x]; // error: uninitialised-shared-read
}

__global__ void skipped(int* out) {
  if (threadIdx.x < 32)
    __syncthreads(); // error: divergent-barrier
  out[threadIdx.x] = 1;
}

__global__ void unnamed(int* out) {
  out[threadIdx.x] = __ballot_sync(0xff, threadIdx.x & 1); // error: wrong-warp-mask
}

__global__ void absent(int* out) {
  int next = __shfl_down_sync(0xffff, threadIdx.x, 1); // error: wrong-warp-mask
  out[threadIdx.x] = next + 1;
}

__global__ void halving(int* out) {
  __shared__ int sums[64];
  sums[threadIdx.x] = 1;
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (threadIdx.x < half) {
      sums[threadIdx.x] += sums[threadIdx.x + half];
      __syncthreads(); // error: divergent-barrier
    }
  }
  if (threadIdx.x == 0)
    *out = sums[0];
}

__global__ void guarded(int* out, int n) {
  if (threadIdx.x < n) {
    __syncthreads(); // warning: divergent-barrier
    out[threadIdx.x] = 1;
  }
}

__global__ void gone(int* out) {
  int sum = threadIdx.x;
  if (threadIdx.x < 16)
    sum += __shfl_down_sync(0xffffffff, sum, 16); // error: wrong-warp-mask
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void gone_round(int* out) {
  int votes = 0;
  if (threadIdx.x < 16)
    votes = __ballot_sync(0xffffffff, threadIdx.x & 1); // error: wrong-warp-mask
  out[threadIdx.x] = votes;
}

__global__ void show(const int* in) {
  printf("%d\n", *in); // error: uninitialised-global-read
}

int main() {
  int *fresh, *out;
  cudaMalloc(&fresh, 64 * sizeof(int));
  cudaMalloc(&out, 64 * sizeof(int));
  count<<<1, 1>>>(fresh + 40);
  through_a_tile<<<1, 32>>>(fresh, out);
  half_filled<<<1, 32>>>(out, 20);
  skipped<<<1, 64>>>(out);
  unnamed<<<1, 32>>>(out);
  absent<<<1, 16>>>(out);
  halving<<<1, 64>>>(out);
  guarded<<<1, 64>>>(out, 40);
  gone<<<1, 32>>>(out);
  gone_round<<<1, 32>>>(out);
  show<<<1, 1>>>(fresh + 50);
  cudaFree(fresh);
  cudaFree(out);
}
