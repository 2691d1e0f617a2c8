// Wrong on purpose: it reverses an array, and has a race. `anywarp check race.cu` finds it.
#include "errors.h"

const int N = 64;

__global__ void reverse(int* data) {
  __shared__ int copy[N];
  copy[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = copy[N - 1 - threadIdx.x];
}

int main() {
  int* data;
  CHECK(cudaMallocManaged(&data, N * sizeof(int)));
  for (int i = 0; i < N; i++) data[i] = i;

  reverse<<<1, N>>>(data);
  FINISH();

  int wrong = 0;
  for (int i = 0; i < N; i++) wrong += data[i] != N - 1 - i;
  printf("%d numbers reversed, %d wrong\n", N, wrong);
  CHECK(cudaFree(data));
  return wrong != 0;
}
