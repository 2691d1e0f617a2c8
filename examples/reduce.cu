// Step 7: adds up an array. Each block folds its part in half until one number is left.
#include "errors.h"

const int N = 10000, THREADS = 256;

__global__ void sum(const int* values, int n, int* total) {
  __shared__ int partial[THREADS];
  int t = threadIdx.x, i = blockIdx.x * THREADS + t;
  partial[t] = i < n ? values[i] : 0;

  for (int half = THREADS / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) partial[t] += partial[t + half];
  }
  if (t == 0) atomicAdd(total, partial[0]);
}

int main() {
  int *values, *total;
  CHECK(cudaMallocManaged(&values, N * sizeof(int)));
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  for (int i = 0; i < N; i++) values[i] = i + 1;
  *total = 0;

  sum<<<(N + THREADS - 1) / THREADS, THREADS>>>(values, N, total);
  FINISH();

  bool is_right = *total == N * (N + 1) / 2;
  printf("1 + 2 + ... + %d = %d, which is %s\n", N, *total, is_right ? "right" : "wrong");
  CHECK(cudaFree(values));
  CHECK(cudaFree(total));
  return !is_right;
}
