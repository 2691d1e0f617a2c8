// Simulations and graphs: centroids, sums by atomics, option paths, spins, doubles and shortest paths.
#include "harness.h"

constexpr int CLUSTERS = 16, DIMS = 4;

__global__ void centroids_global(int n, const float* points, const int* labels, float* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    for (int d = 0; d < DIMS; d++) atomicAdd(&sums[labels[i] * DIMS + d], points[i * DIMS + d]);
}

__global__ void centroids_shared(int n, const float* points, const int* labels, float* sums) {
  __shared__ float own[CLUSTERS * DIMS];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < CLUSTERS * DIMS) own[threadIdx.x] = 0;
  __syncthreads();
  if (i < n)
    for (int d = 0; d < DIMS; d++) atomicAdd(&own[labels[i] * DIMS + d], points[i * DIMS + d]);
  __syncthreads();
  if (threadIdx.x < CLUSTERS * DIMS) atomicAdd(&sums[threadIdx.x], own[threadIdx.x]);
}

__global__ void total(int n, const float* in, float* sum) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, in[i]);
}

__host__ __device__ inline float path(int seed, int steps) {
  unsigned state = mix(seed + 1);
  auto uniform = [&] { return ((state = state * 1664525u + 1013904223u) >> 8) * 0x1p-24f + 0x1p-25f; };
  float price = 1, sum = 0;
  for (int step = 0; step < steps; step++) {
    float radius = sqrtf(-2 * logf(uniform()));
    sum += price *= expf(0.001f + 0.02f * radius * cosf(6.2831853f * uniform()));
  }
  return sum / steps;
}

__global__ void paths(int steps, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = path(i, steps);
}

__host__ __device__ inline signed char flip(int n, const signed char* spins, int x, int y) {
  int left = x == 0 ? n - 1 : x - 1, right = x == n - 1 ? 0 : x + 1, up = y == 0 ? n - 1 : y - 1, down = y == n - 1 ? 0 : y + 1;
  int own = spins[y * n + x], field = spins[y * n + left] + spins[y * n + right] + spins[up * n + x] + spins[down * n + x];
  return own * field <= 0 || mix(y * n + x) >> 28 < 8u - own * field ? -own : own;
}

__global__ void ising(int n, const signed char* in, signed char* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[y * n + x] = flip(n, in, x, y);
}

__host__ __device__ inline double laplacian(int n, const double* in, size_t i) {
  return in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - 6 * in[i];
}

__global__ void cube(int n, const double* in, double* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  size_t i = (size_t(z) * n + y) * n + x;
  out[i] = laplacian(n, in, i);
}

__global__ void relax(int n, int via, int* lengths) {
  int to = blockIdx.x * blockDim.x + threadIdx.x, from = blockIdx.y * blockDim.y + threadIdx.y;
  if (from >= n || to >= n) return;
  int detour = lengths[from * n + via] + lengths[via * n + to];
  if (detour < lengths[from * n + to]) lengths[from * n + to] = detour;
}

int main(int argc, char**) {
  const int n = argc << 20;
  Array<float> points(n * DIMS, noise), sums(CLUSTERS * DIMS), sums_wanted(CLUSTERS * DIMS);
  Array<int> labels(n, [](int i) { return mix(i) % CLUSTERS; });
  auto summing = [&](auto launch) { return [&, launch] { cudaMemset(sums, 0, sums.size * sizeof(float)), launch(); }; };
  auto centroids = [&] {
    float* own = sums_wanted;
    std::fill_n(own, CLUSTERS * DIMS, 0);
#pragma omp parallel for reduction(+ : own[:CLUSTERS * DIMS])
    for (int i = 0; i < n; i++)
      for (int d = 0; d < DIMS; d++) own[labels[i] * DIMS + d] += points[i * DIMS + d];
  };
  compare("centroids_global", sums, sums_wanted, summing([&] { centroids_global<<<n / 256, 256>>>(n, points, labels, sums); }), centroids);
  compare("centroids_shared", sums, sums_wanted, summing([&] { centroids_shared<<<n / 256, 256>>>(n, points, labels, sums); }), centroids);
  compare("total", sums, sums_wanted, summing([&] { total<<<n / 256, 256>>>(n, points, sums); }), [&] {
    float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++) sum += points[i];
    std::fill_n(sums_wanted.data, sums.size, 0);
    sums_wanted[0] = sum;
  });

  Array<float> prices(1 << 15), prices_wanted(1 << 15);
  compare("paths", prices, prices_wanted, [&] { paths<<<prices.size / 128, 128>>>(64 * argc, prices); },
          each(prices.size, prices_wanted, [&](int i) { return path(i, 64 * argc); }));

  const int side = 2048 * argc;
  Array<signed char> spins(side * side, [](int i) { return mix(i) % 2 * 2 - 1; }), next(spins.size), next_wanted(spins.size);
  compare("ising", next, next_wanted, [&] { ising<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(side, spins, next); },
          [side, in = spins.data, out = next_wanted.data] {
#pragma omp parallel for firstprivate(side, in, out)
    for (int y = 0; y < side; y++)
      for (int x = 0; x < side; x++) out[y * side + x] = flip(side, in, x, y);
  });

  const int edge = 160 * argc;
  Array<double> field(edge * edge * edge, noise), curve(field.size), curve_wanted(field.size);
  compare("cube", curve, curve_wanted, [&] { cube<<<dim3(edge / 8, edge / 8, edge / 8), dim3(8, 8, 8)>>>(edge, field, curve); }, [&] {
#pragma omp parallel for
    for (int z = 1; z < edge - 1; z++)
      for (int y = 1; y < edge - 1; y++)
        for (size_t x = 1, i = (size_t(z) * edge + y) * edge + 1; x < edge - 1; x++, i++) curve_wanted[i] = laplacian(edge, field, i);
  });

  const int nodes = 384 * argc;
  Array<int> edges(nodes * nodes, [](int i) { return mix(i) % 1000; }), lengths(edges.size), lengths_wanted(edges.size);
  compare("shortest_paths", lengths, lengths_wanted, [&] {
    std::copy_n(edges.data, edges.size, lengths.data);
    for (int via = 0; via < nodes; via++) relax<<<dim3(nodes / 16, nodes / 16), dim3(16, 16)>>>(nodes, via, lengths);
  }, [&] {
    int* known = lengths_wanted;
    std::copy_n(edges.data, edges.size, known);
    for (int via = 0; via < nodes; via++)
#pragma omp parallel for firstprivate(nodes, known)
      for (int from = 0; from < nodes; from++)
        for (int to = 0, first = known[from * nodes + via]; to < nodes; to++)
          known[from * nodes + to] = std::min(known[from * nodes + to], first + known[via * nodes + to]);
  });
  return failures;
}
