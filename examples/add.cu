// Step 1: adds two vectors, one thread to an element.
#include <cstdio>

__global__ void add(const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += x[i];
}

int main() {
  const int n = 1000000, threads = 256, blocks = (n + threads - 1) / threads;
  float *x, *y;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; i++) {
    x[i] = i;
    y[i] = 2 * i;
  }

  add<<<blocks, threads>>>(x, y, n);
  cudaDeviceSynchronize();
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }

  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += y[i] != 3 * i;
  printf("%d sums, %d wrong\n", n, wrong);
  cudaFree(x);
  cudaFree(y);
  return wrong != 0;
}
