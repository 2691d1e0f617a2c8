// Sorting and selecting: two keys a thread in a network, by digits, by merging, and by compaction.
#include "harness.h"

constexpr int BLOCK = 256, DIGITS = 16;

__global__ void bitonic_pairs(const unsigned* in, unsigned* out) {
  __shared__ unsigned keys[2 * BLOCK];
  int t = threadIdx.x, first = blockIdx.x * 2 * BLOCK;
  keys[t] = in[first + t], keys[t + BLOCK] = in[first + t + BLOCK];
  for (int size = 2; size <= 2 * BLOCK; size *= 2)
    for (int stride = size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      int at = 2 * t - (t & (stride - 1));
      unsigned a = keys[at], b = keys[at + stride];
      if ((a > b) == ((t & (size / 2)) == 0)) keys[at] = b, keys[at + stride] = a;
    }
  __syncthreads();
  out[first + t] = keys[t], out[first + t + BLOCK] = keys[t + BLOCK];
}

__global__ void odd_even(int n, int phase, unsigned* keys) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + phase;
  if (i + 1 < n && keys[i] > keys[i + 1]) {
    unsigned key = keys[i];
    keys[i] = keys[i + 1], keys[i + 1] = key;
  }
}

// Each block sorts its keys by their lowest digit, stably, ranking them with ballots.
__global__ void split_by_digit(const unsigned* in, unsigned* out) {
  __shared__ int starts[DIGITS][BLOCK / 32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32, rank = 0;
  unsigned key = in[blockIdx.x * BLOCK + threadIdx.x], digit = key % DIGITS;
  for (int d = 0; d < DIGITS; d++) {
    unsigned peers = __ballot_sync(~0u, digit == d);
    if (digit == d) rank = __popc(peers & ((1u << lane) - 1));
    if (lane == 0) starts[d][warp] = __popc(peers);
  }
  __syncthreads();
  if (threadIdx.x == 0)
    for (int i = 0, sum = 0; i < DIGITS * BLOCK / 32; i++) {
      int count = starts[0][i];
      starts[0][i] = sum, sum += count;
    }
  __syncthreads();
  out[blockIdx.x * BLOCK + starts[digit][warp] + rank] = key;
}

// Each key finds its place among two sorted runs by searching the other one.
__global__ void merge(int run, const unsigned* in, unsigned* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, first = i / (2 * run) * 2 * run;
  bool is_left = i - first < run;
  const unsigned* other = in + first + (is_left ? run : 0);
  unsigned key = in[i];
  int low = 0, high = run;
  while (low < high) {
    int middle = (low + high) / 2;
    if (is_left ? other[middle] < key : other[middle] <= key) low = middle + 1; else high = middle;
  }
  out[first + i % run + low] = key;
}

__global__ void count_kept(int n, const unsigned* in, unsigned* kept, unsigned* count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] % 4 == 0) kept[atomicAdd(count, 1)] = in[i];
}

__global__ void count_bins(int n, const unsigned* in, unsigned* bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i] % 256], 1);
}

int main(int argc, char**) {
  const int n = argc << 20;
  Array<unsigned> in(n, mix), found(n), wanted(n), spare(n);
  compare("bitonic_pairs", found, wanted, [&] { bitonic_pairs<<<n / 2 / BLOCK, BLOCK>>>(in, found); }, [&] {
#pragma omp parallel for
    for (int first = 0; first < n; first += 2 * BLOCK) std::sort(wanted + first, std::copy_n(in + first, 2 * BLOCK, wanted + first));
  });
  auto phases = [&](unsigned* keys, auto step) {
    std::copy_n(in.data, n, keys);
    for (int phase = 0; phase < 16; phase++) step(phase % 2);
  };
  compare("odd_even", found, wanted, [&] { phases(found, [&](int phase) { odd_even<<<n / 2 / BLOCK, BLOCK>>>(n, phase, found); }); }, [&] {
    phases(wanted, [&](int phase) {
#pragma omp parallel for
      for (int i = phase; i < n - 1; i += 2)
        if (wanted[i] > wanted[i + 1]) std::swap(wanted[i], wanted[i + 1]);
    });
  });
  compare("split_by_digit", found, wanted, [&] { split_by_digit<<<n / BLOCK, BLOCK>>>(in, found); }, [&] {
#pragma omp parallel for
    for (int first = 0; first < n; first += BLOCK) {
      int starts[DIGITS + 1] = {first};
      for (int i = first; i < first + BLOCK; i++) starts[in[i] % DIGITS + 1]++;
      for (int d = 0; d < DIGITS; d++) starts[d + 1] += starts[d];
      for (int i = first; i < first + BLOCK; i++) wanted[starts[in[i] % DIGITS]++] = in[i];
    }
  });
  const int run = 1024 * argc;
  std::copy_n(in.data, n, spare.data);
  for (int first = 0; first < n; first += run) std::sort(spare + first, spare + first + run);
  compare("merge", found, wanted, [&] { merge<<<n / BLOCK, BLOCK>>>(run, spare, found); }, [&] {
#pragma omp parallel for
    for (int first = 0; first < n; first += 2 * run)
      std::merge(spare + first, spare + first + run, spare + first + run, spare + first + 2 * run, wanted + first);
  });

  Array<unsigned> counts(256), counts_wanted(256);
  auto counting = [&](auto launch) { return [&, launch] { cudaMemset(counts, 0, 256 * sizeof(unsigned)), launch(); }; };
  compare("compact", counts, counts_wanted, counting([&] { count_kept<<<n / BLOCK, BLOCK>>>(n, in, found, counts); }), [&] {
    counts_wanted[0] = std::copy_if(in.data, in + n, wanted.data, [](unsigned key) { return key % 4 == 0; }) - wanted;
  });
  compare("global_bins", counts, counts_wanted, counting([&] { count_bins<<<n / BLOCK, BLOCK>>>(n, in, counts); }), [&] {
    unsigned* bins = counts_wanted;
    std::fill_n(bins, 256, 0);
#pragma omp parallel for reduction(+ : bins[:256])
    for (int i = 0; i < n; i++) bins[in[i] % 256]++;
  });
  return failures;
}
