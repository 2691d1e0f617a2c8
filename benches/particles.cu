// Independent work for each thread: clustering, random walks, row sums and table search.
#include "harness.h"

__host__ __device__ inline int nearest(const float* point, const float* centres, int k, int dims) {
  float least = INFINITY;
  int best = 0;
  for (int c = 0; c < k; c++) {
    float distance = 0;
    for (int d = 0; d < dims; d++) {
      float apart = point[d] - centres[c * dims + d];
      distance = fmaf(apart, apart, distance);
    }
    if (distance < least) least = distance, best = c;
  }
  return best;
}

__global__ void cluster(int n, int k, int dims, const float* points, const float* centres, int* counts) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[nearest(points + i * dims, centres, k, dims)], 1);
}

__host__ __device__ inline int walk(int seed, int steps, int wall) {
  unsigned state = mix(seed + 1);
  int x = 0, y = 0, step = 0;
  for (; step < steps && x * x + y * y < wall * wall; step++) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    switch (state >> 30) {
    case 0: x++; break;
    case 1: x--; break;
    case 2: y++; break;
    default: y--;
    }
  }
  return step;
}

__global__ void walks(int n, int steps, int wall, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = walk(i, steps, wall);
}

__host__ __device__ inline int darts(int seed, int throws) {
  unsigned long long state = mix(seed);
  int hits = 0;
  for (int t = 0; t < throws; t++) {
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    float x = (state >> 40) * 0x1p-24f, y = (state >> 16 & 0xffffff) * 0x1p-24f;
    hits += fmaf(x, x, y * y) < 1;
  }
  return hits;
}

__global__ void throw_darts(int throws, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = darts(i, throws);
}

__host__ __device__ inline int search(const float* table, int size, float key) {
  int low = 0, high = size;
  while (low < high) {
    int middle = (low + high) / 2;
    if (table[middle] < key) low = middle + 1; else high = middle;
  }
  return low;
}

__global__ void searches(int n, int size, const float* table, const float* keys, int* out) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) out[i] = search(table, size, keys[i]);
}

__host__ __device__ inline float dot(const float* a, const float* b, int n) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[k] * b[k];
  return sum;
}

__global__ void thread_per_row(int n, const float* a, const float* x, float* y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < n) y[row] = dot(a + row * n, x, n);
}

__global__ void warp_per_row(int n, const float* a, const float* x, float* y) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= n) return;
  float sum = 0;
  for (int k = lane; k < n; k += 32) sum += a[row * n + k] * x[k];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
  if (lane == 0) y[row] = sum;
}

int main(int argc, char**) {
  // Sizes are not constants, so that the loops know no more than the kernels.
  const int n = 1 << 19, k = 31 + argc, dims = 15 + argc, side = 2895 + argc, walkers = 1 << 16, size = 4095 + argc;
  Array<float> points(n * dims, noise), centres(k * dims, [](int i) { return noise(-i); });
  Array<int> found(n), wanted(n);
  compare("cluster", found, wanted, [&] {
    cudaMemset(found, 0, k * sizeof(int));
    cluster<<<blocks_for(n, 256), 256>>>(n, k, dims, points, centres, found);
  }, [&] {
    std::fill_n(wanted.data, k, 0);
#pragma omp parallel for
    for (int i = 0; i < n; i++) __atomic_fetch_add(&wanted[nearest(points + i * dims, centres, k, dims)], 1, __ATOMIC_RELAXED);
  });
  compare("walks", found, wanted, [&] { walks<<<walkers / 256, 256>>>(walkers, 500, k, found); },
          each(walkers, wanted, [&](int i) { return walk(i, 500, k); }));
  compare("darts", found, wanted, [&] { throw_darts<<<walkers / 256, 256>>>(16 * k, found); },
          each(walkers, wanted, [&](int i) { return darts(i, 16 * k); }));
  Array<float> table(size, [&](int i) { return float(i) / size; });
  compare("searches", found, wanted, [&] { searches<<<512, 128>>>(n, size, table, points, found); },
          each(n, wanted, [&](int i) { return search(table, size, points[i]); }));

  Array<float> y(side), y_wanted(side);
  auto rows = each(side, y_wanted, [&](int row) { return dot(points + row * side, table, side); });
  compare("thread_per_row", y, y_wanted, [&] { thread_per_row<<<blocks_for(side, 128), 128>>>(side, points, table, y); }, rows);
  compare("warp_per_row", y, y_wanted, [&] { warp_per_row<<<blocks_for(side, 4), 128>>>(side, points, table, y); }, rows);
  return failures;
}
