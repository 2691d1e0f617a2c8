// Step 8: transposes a matrix through a tile, so that it is both read and written along rows.
#include "errors.h"

const int N = 256, TILE = 32;

template <int PADDING> __global__ void transpose(const float* in, float* out) {
  __shared__ float tile[TILE][TILE + PADDING];
  int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  tile[y][x] = in[(top + y) * N + left + x];
  __syncthreads();
  out[(left + y) * N + top + x] = tile[x][y];
}

int main() {
  float *in, *out;
  CHECK(cudaMallocManaged(&in, N * N * sizeof(float)));
  CHECK(cudaMallocManaged(&out, 2 * N * N * sizeof(float)));
  for (int i = 0; i < N * N; i++) in[i] = i;

  dim3 block(TILE, TILE), grid(N / TILE, N / TILE);
  transpose<0><<<grid, block>>>(in, out);
  transpose<1><<<grid, block>>>(in, out + N * N);
  FINISH();

  int wrong = 0;
  for (int i = 0; i < 2 * N * N; i++) wrong += out[i] != in[i % N * N + i / N % N];
  printf("%d x %d transposed twice, %d wrong\n", N, N, wrong);
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  return wrong != 0;
}
