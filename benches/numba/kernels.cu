// The kernels of compare.py in CUDA C++. Prints each one's name, milliseconds and sum of results.
#include "../harness.h"

constexpr int TILE = 16, LIMIT = 256;

__global__ void matmul(const float* a, const float* b, float* c, int n) {
  __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * blockDim.x + tx, y = blockIdx.y * blockDim.y + ty;
  float sum = 0;
  for (int i = 0; i < gridDim.x; i++) {
    tile_a[ty][tx] = y < n && tx + i * TILE < n ? a[y * n + tx + i * TILE] : 0;
    tile_b[ty][tx] = x < n && ty + i * TILE < n ? b[(ty + i * TILE) * n + x] : 0;
    __syncthreads();
    for (int j = 0; j < TILE; j++) sum += tile_a[ty][j] * tile_b[j][tx];
    __syncthreads();
  }
  if (y < n && x < n) c[y * n + x] = sum;
}

__global__ void mandelbrot(int* image, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n || y >= n) return;
  double real = -2.0 + 3.0 * x / n, imaginary = -1.5 + 3.0 * y / n, u = 0, v = 0;
  int count = 0;
  while (count < LIMIT && u * u + v * v <= 4.0) {
    double next = u * u - v * v + real;
    v = 2.0 * u * v + imaginary, u = next;
    count++;
  }
  image[y * n + x] = count;
}

template <class T, class Launch> void report(const char* name, Array<T>& result, Launch launch) {
  double ms = fastest_ms([&] {
    launch();
    if (cudaDeviceSynchronize() != cudaSuccess) std::abort();
  });
  double sum = 0;
  for (int i = 0; i < result.size; i++) sum += result[i];
  printf("%s %f %f\n", name, ms, sum);
}

int main(int, char** arguments) {
  int n = atoi(arguments[1]);
  dim3 block(TILE, TILE), grid(n / TILE, n / TILE);
  Array<float> a(n * n, [](int i) { return i % 7; }), c(n * n);
  Array<int> image(n * n);
  report("matmul", c, [&] { matmul<<<grid, block>>>(a.data, a.data, c.data, n); });
  report("mandelbrot", image, [&] { mandelbrot<<<grid, block>>>(image.data, n); });
}
