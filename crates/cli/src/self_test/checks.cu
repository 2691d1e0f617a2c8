// With no argument, lists the checks. With one, runs that check: every thread of a grid computes a
// number, and the host says what it should be.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned long long u64;
enum Status { passed, failed, refused };
constexpr unsigned BLOCKS = 6;

bool is_optional;

void ok(cudaError_t error) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorName(error));
  exit(is_optional && error == cudaErrorNotSupported ? refused : failed);
}

void expect(unsigned thread, u64 got, u64 wanted) {
  if (got == wanted) return;
  fprintf(stderr, "wrong answer in thread %u: %#llx in place of %#llx\n", thread, got, wanted);
  exit(failed);
}

__host__ __device__ unsigned mix(unsigned x) {
  x = (x + 0x9e3779b9u) * 0x85ebca6bu;
  return (x ^ x >> 15) * 0xc2b2ae35u;
}

// `counters` starts as zeros, and is common to the grid.
template <class Check> __global__ void kernel(u64* answers, u64* counters) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  answers[i] = Check::device(i, counters);
}

template <class Check, unsigned THREADS = 128> std::vector<u64> run() {
  constexpr unsigned COUNT = BLOCKS * THREADS, COUNTERS = 4;
  std::vector<u64> got(COUNT + COUNTERS);
  u64* memory;
  ok(cudaMalloc(&memory, got.size() * sizeof(u64)));
  ok(cudaMemset(memory, 0, got.size() * sizeof(u64)));
  kernel<Check><<<BLOCKS, THREADS>>>(memory, memory + COUNT);
  ok(cudaGetLastError());
  ok(cudaMemcpy(got.data(), memory, got.size() * sizeof(u64), cudaMemcpyDeviceToHost));
  for (unsigned i = 0; i < COUNT; i++) expect(i, got[i], Check::host(i));
  return {got.begin() + COUNT, got.end()};
}

template <u64 (*compute)(unsigned)> struct Same {
  __device__ static u64 device(unsigned i, u64*) { return compute(i); }
  static u64 host(unsigned i) { return compute(i); }
};

__host__ __device__ u64 integers(unsigned i) {
  u64 wide = u64(mix(i)) << 32 | mix(~i);
  return wide / (i + 3) * wide + int(mix(i)) % int(i + 1) + (static_cast<long long>(wide) >> i % 64);
}

// Each operation rounds correctly, so all devices agree on every bit.
template <class Float> __host__ __device__ u64 floats(unsigned i) {
  Float a = Float(mix(i)), b = Float(i + 1) / 7, result = fma(a / b, b, sqrt(a));
  u64 bits = 0;
  memcpy(&bits, &result, sizeof result);
  return bits;
}

__host__ __device__ u64 divergence(unsigned i) {
  u64 steps = 0;
  for (unsigned n = i + 1; n != 1; n = n % 2 ? 3 * n + 1 : n / 2) {
    for (unsigned k = 0; k < n % 4; k++) {
      if ((n + k) % 61 == 0) return ~steps;
      steps += k;
    }
  }
  return steps;
}

__host__ __device__ u64 local_arrays(unsigned i) {
  unsigned char bytes[61] = {};
  for (unsigned k = 0; k < 99; k++) bytes[mix(i + k) % 61] += k;
  return bytes[i % 61] << 8 | bytes[mix(i) % 61];
}

__noinline__ __host__ __device__ u64 ways(unsigned n) { return n < 3 ? n : ways(n - 1) ^ 3 * ways(n - 3); }
__host__ __device__ u64 recursion(unsigned i) { return ways(i % 12); }

template <unsigned THREADS> struct Barriers {
  __device__ static u64 device(unsigned i, u64*) {
    __shared__ unsigned values[THREADS];
    values[threadIdx.x] = mix(i);
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
      __syncthreads();
      if (threadIdx.x < half) values[threadIdx.x] += values[threadIdx.x + half];
    }
    __syncthreads();
    return values[0];
  }
  static u64 host(unsigned i) {
    unsigned sum = 0;
    for (unsigned k = 0; k < THREADS; k++) sum += mix(i / THREADS * THREADS + k);
    return sum;
  }
};

struct EarlyExit {
  __device__ static u64 device(unsigned i, u64*) {
    __shared__ unsigned values[50];
    if (threadIdx.x >= 50) return 0;
    values[threadIdx.x] = i;
    __syncthreads();
    return values[49 - threadIdx.x];
  }
  static u64 host(unsigned i) { return i % 128 < 50 ? i / 128 * 128 + 49 - i % 128 : 0; }
};

struct Warps {
  __device__ static u64 device(unsigned i, u64*) {
    u64 answer = u64(__ballot_sync(~0u, mix(i) >> 31)) << 32 | __shfl_xor_sync(~0u, i, 21);
    if (i % 2) answer += __shfl_sync(0xaaaaaaaau, mix(i), 31);
    return answer;
  }
  static u64 host(unsigned i) {
    u64 votes = 0;
    for (unsigned lane = 0; lane < 32; lane++) votes |= u64(mix(i / 32 * 32 + lane) >> 31) << lane;
    return (votes << 32 | (i ^ 21)) + (i % 2 ? mix(i | 31) : 0);
  }
};

struct Atomics {
  __device__ static u64 device(unsigned i, u64* counters) {
    __shared__ unsigned arrivals;
    if (threadIdx.x == 0) arrivals = 0;
    __syncthreads();
    atomicAdd(&arrivals, 1);
    atomicAdd(counters, 0xffffffffull);
    atomicMax(reinterpret_cast<unsigned*>(counters + 1), i);
    atomicAdd(reinterpret_cast<float*>(counters + 2), 1.0f);
    __syncthreads();
    return arrivals;
  }
  static u64 host(unsigned) { return 128; }
};

void atomics() {
  std::vector<u64> counters = run<Atomics>();
  expect(0, counters[0], BLOCKS * 128 * 0xffffffffull);
  expect(0, counters[1], BLOCKS * 128 - 1);
  expect(0, counters[2], 0x44400000); // 768.0f
}

struct GenericPointers {
  __noinline__ __device__ static void put(u64* to, u64 value) { *to = value; }
  __device__ static u64 device(unsigned i, u64* counters) {
    __shared__ u64 shared[128];
    u64 own = 0, *global = counters - BLOCKS * 128 + i;
    shared[threadIdx.x] = 0;
    put(i % 3 == 0 ? &own : i % 3 == 1 ? shared + threadIdx.x : global, i);
    return own + 2 * shared[threadIdx.x] + 3 * *global;
  }
  static u64 host(unsigned i) { return i * (i % 3 + 1); }
};

struct Math {
  __device__ static u64 device(unsigned i, u64*) {
    float x = i / 16.0f + 0.5f;
    return fabsf(sinf(x) * sinf(x) + cosf(x) * cosf(x) - 1) < 1e-6f && fabsf(logf(expf(x)) - x) < 2e-5f;
  }
  static u64 host(unsigned) { return 1; }
};

__constant__ unsigned factor;
__global__ void scale(unsigned* to, const unsigned* from) { to[threadIdx.x] = from[threadIdx.x] * factor; }

// Managed and pinned memory, and work in two streams that an event orders.
void memory_and_streams() {
  unsigned *managed, *pinned, *device, three = 3;
  cudaStream_t first, second;
  cudaEvent_t done;
  ok(cudaMallocManaged(&managed, 64 * sizeof(unsigned)));
  ok(cudaMallocHost(&pinned, 64 * sizeof(unsigned)));
  ok(cudaMalloc(&device, 64 * sizeof(unsigned)));
  ok(cudaMemcpyToSymbol(factor, &three, sizeof three));
  ok(cudaStreamCreate(&first));
  ok(cudaStreamCreate(&second));
  ok(cudaEventCreate(&done));
  for (unsigned i = 0; i < 64; i++) managed[i] = i;
  scale<<<1, 64, 0, first>>>(device, managed);
  ok(cudaEventRecord(done, first));
  ok(cudaStreamWaitEvent(second, done));
  scale<<<1, 64, 0, second>>>(managed, device);
  ok(cudaMemcpyAsync(pinned, device, 64 * sizeof(unsigned), cudaMemcpyDeviceToHost, second));
  ok(cudaGetLastError());
  ok(cudaStreamSynchronize(second));
  for (unsigned i = 0; i < 64; i++) expect(i, u64(managed[i]) << 32 | pinned[i], u64(9 * i) << 32 | 3 * i);
}

const struct { const char* name; void (*check)(); bool is_optional; } CHECKS[] = {
    {"integers", [] { run<Same<integers>>(); }},
    {"floats", [] { run<Same<floats<float>>>(); }},
    {"doubles", [] { run<Same<floats<double>>>(); }, true},
    {"math", [] { run<Math>(); }},
    {"divergence", [] { run<Same<divergence>>(); }},
    {"local arrays", [] { run<Same<local_arrays>>(); }},
    {"generic pointers", [] { run<GenericPointers>(); }},
    {"recursion", [] { run<Same<recursion>>(); }, true},
    {"barriers", [] { run<Barriers<128>>(); }},
    {"blocks of 1,024 threads", [] { run<Barriers<1024>, 1024>(); }},
    {"threads that exit before a barrier", [] { run<EarlyExit>(); }},
    {"shuffles and votes", [] { run<Warps>(); }},
    {"atomics", atomics},
    {"memory and streams", memory_and_streams},
};

int main(int count, char** arguments) {
  for (const auto& check : CHECKS) {
    if (count == 1) {
      puts(check.name);
    } else if (strcmp(arguments[1], check.name) == 0) {
      is_optional = check.is_optional;
      check.check();
      return passed;
    }
  }
  return count == 1 ? passed : failed;
}
