// devices: cpu interp vulkan
// without: doubles,int64-atomics,float-atomics,exact-floats subgroups,large-shared,large-blocks
// What a GPU may lack, or keeps elsewhere than CUDA does. The host judges all results.
#include "../runtime/checks.h"

__constant__ int fixed[2] = {1, 2};

__global__ void wide_sums(double* real, unsigned long long* whole, float* single) {
  atomicAdd(real, 1.0 / (1 << threadIdx.x % 8));
  atomicAdd(whole, 1ull << 33);
  atomicAdd(single, 0.5f);
}

__global__ void swap_pair(unsigned long long* pair) {
  unsigned long long first, second;
  asm volatile("ld.relaxed.gpu.v2.b64 {%0, %1}, [%2];" : "=l"(first), "=l"(second) : "l"(pair));
  asm volatile("st.relaxed.gpu.v2.b64 [%2], {%1, %0};" : : "l"(first), "l"(second), "l"(pair));
}

__global__ void reverse(int* values) {
  __shared__ int staged[10][1024];
  for (int row = 0; row < 10; row++) staged[row][threadIdx.x] = values[threadIdx.x] + row;
  __syncthreads();
  values[threadIdx.x] = staged[threadIdx.x % 10][1023 - threadIdx.x];
}

__global__ void sum_in_step(int* sum) {
  __shared__ volatile int cells[64];
  int lane = threadIdx.x;
  cells[lane] = lane, cells[lane + 32] = 0;
  for (int step = 16; step; step /= 2) cells[lane] += cells[lane + step];
  if (lane == 0) *sum = cells[0];
}

__global__ void digits(int* sums) {
  char text[16] = {'1', '2'};
  int length = 2;
  for (int rest = threadIdx.x; rest; rest /= 10) text[length++] = '0' + rest % 10;
  while (length--) sums[threadIdx.x] += text[length] - '0';
}

__device__ __noinline__ int depth(int levels, volatile int* outer) {
  volatile int own[2] = {*outer + 1, 0};
  return levels ? depth(levels - 1, own) + own[1] + 1 : own[0];
}
__global__ void recurse(int* out) { out[threadIdx.x] = depth(threadIdx.x, out + threadIdx.x); }

__global__ void classify(int* out) {
  const int* volatile pointer = threadIdx.x ? fixed : out;
  out[threadIdx.x] = 10 * __isConstant(pointer) + __isGlobal(pointer);
}

int main() {
  auto* real = managed<double>(1);
  auto* whole = managed<unsigned long long>(1);
  auto* single = managed<float>(1);
  int *values = managed<int>(1024), *sum = managed<int>(1), *sums = managed<int>(128);
  int *depths = managed<int>(16), *kinds = managed<int>(2);
  for (int i = 0; i < 1024; i++) values[i] = 100 * i;
  wide_sums<<<2, 64>>>(real, whole, single);
  auto* pair = managed<unsigned long long>(2);
  pair[0] = 3, pair[1] = 4;
  swap_pair<<<1, 1>>>(pair);
  reverse<<<1, 1024>>>(values);
  sum_in_step<<<1, 32>>>(sum);
  digits<<<1, 128>>>(sums);
  recurse<<<1, 16>>>(depths);
  classify<<<1, 2>>>(kinds);
  OK(cudaDeviceSynchronize());
  EXPECT(*real == 31.875 && *whole == 1ull << 40 && *single == 64 && pair[0] == 4 && pair[1] == 3);
  for (int i = 0; i < 1024; i++) EXPECT(values[i] == 100 * (1023 - i) + i % 10);
  EXPECT(*sum == 496 && sums[0] == 3 && sums[127] == 13);
  EXPECT(depths[0] == 1 && depths[15] == 31 && kinds[0] == 1 && kinds[1] == 10);
  return failures();
}
