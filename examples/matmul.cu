// Step 9: multiplies two matrices, one thread to an element: plainly, and then by tiles.
#include "errors.h"

const int N = 128, TILE = 32;

__global__ void plain(const float* a, const float* b, float* c) {
  int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < N; k++) sum += a[row * N + k] * b[k * N + column];
  c[row * N + column] = sum;
}

__global__ void tiled(const float* a, const float* b, float* c) {
  __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
  float sum = 0;
  for (int start = 0; start < N; start += TILE) {
    a_tile[y][x] = a[row * N + start + x];
    b_tile[y][x] = b[(start + y) * N + column];
    __syncthreads(); // The tiles are full.
    for (int k = 0; k < TILE; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads(); // The tiles are free.
  }
  c[row * N + column] = sum;
}

int main() {
  float *a, *b, *c;
  CHECK(cudaMallocManaged(&a, N * N * sizeof(float)));
  CHECK(cudaMallocManaged(&b, N * N * sizeof(float)));
  CHECK(cudaMallocManaged(&c, 2 * N * N * sizeof(float)));
  for (int i = 0; i < N * N; i++) {
    a[i] = rand() % 10; // Sums of small whole numbers are exact.
    b[i] = rand() % 10;
  }

  dim3 block(TILE, TILE), grid(N / TILE, N / TILE);
  plain<<<grid, block>>>(a, b, c);
  tiled<<<grid, block>>>(a, b, c + N * N);
  FINISH();

  int wrong = 0;
  for (int i = 0; i < N * N; i++) {
    float sum = 0;
    for (int k = 0; k < N; k++) sum += a[i / N * N + k] * b[k * N + i % N];
    wrong += (c[i] != sum) + (c[N * N + i] != sum);
  }
  printf("%d x %d multiplied twice, %d wrong\n", N, N, wrong);
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
  CHECK(cudaFree(c));
  return wrong != 0;
}
