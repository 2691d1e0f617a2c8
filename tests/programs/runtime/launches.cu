// devices: cpu interp vulkan
// What a launch may count on: resident blocks, large parameters, and a heap with a limit.
#include "checks.h"

// Ends only if all blocks run at once.
__global__ void meet(unsigned* arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*(volatile unsigned*)arrived < gridDim.x) {}
  }
  __syncthreads();
}

void the_reported_occupancy_is_resident() {
  int grid, block, each, multiprocessors;
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, meet));
  meet<<<grid, block>>>(managed<unsigned>(1));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 32, 0));
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  meet<<<each * multiprocessors, 32>>>(managed<unsigned>(1));

  unsigned* arrived = managed<unsigned>(1);
  void* args[] = {&arrived};
  OK(cudaLaunchCooperativeKernel(meet, 128, 32, args));
  EXPECT(fetch(arrived) == 128);
  FAILS(cudaErrorCooperativeLaunchTooLarge, cudaLaunchCooperativeKernel(meet, 1 << 20, 32, args));
}

struct Large { char tag; double4 values[100]; };
__global__ void pick(char skip, Large large, double* out) { *out = large.values[skip].w + large.tag; }

void parameters_are_copied_at_the_call() {
  Large large = {2};
  large.values[99].w = 40;
  double* out = managed<double>(1);
  pick<<<1, 1>>>(99, large, out);
  large.values[99].w = 0;
  EXPECT(fetch(out) == 42);
}

__global__ void exhaust() {
  EXPECT(malloc(2 << 20) == nullptr);
  void* most = malloc(900 << 10);
  EXPECT(most != nullptr && malloc(900 << 10) == nullptr);
  free(most);
}

__global__ void halve(float* value) { *value /= 2; }

// A kernel may run on the thread that waits for it.
void the_callers_float_mode_stays_outside() {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
  const unsigned flush_to_zero = 0x8040, usual = __builtin_ia32_stmxcsr();
  unsigned* bits = managed<unsigned>(1);
  *bits = 8;
  __builtin_ia32_ldmxcsr(usual | flush_to_zero);
  halve<<<1, 1>>>((float*)bits);
  EXPECT(fetch(bits) == 4);
  EXPECT((__builtin_ia32_stmxcsr() & flush_to_zero) == flush_to_zero);
  __builtin_ia32_ldmxcsr(usual);
#endif
}

int main() {
  the_reported_occupancy_is_resident();
  parameters_are_copied_at_the_call();
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  exhaust<<<1, 1>>>();
  the_callers_float_mode_stays_outside();
  return failures();
}
