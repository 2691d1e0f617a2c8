// flags: -w
// Spellings that nvcc takes and clang alone does not.
#include <cinttypes>
#include "expect.h"

const int warpSize = 32;

extern "C"__global__ void count(int* total) { atomicAdd(total, 1); }

__device__ constexpr char kOperation[] = "sub";

__global__ void assembly(int* out) {
  int lane, difference;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  asm("%1.s32 %0, %2, %3;" : "=r"(difference) : "C"(kOperation), "r"(100) "r"(lane));
  out[threadIdx.x] = difference;
}

__global__ void loops(int* out, int n) {
#pragma unroll
#pragma unroll 4
  for (int i = 0; i < 4; i++) out[0] += i;
#pragma unroll n
  for (int i = 0; i < n; i++) out[1] += i;
#pragma unroll
  out[2] = (int)(char*)12;
}

template <class T>
struct Box {
  template <int N>
  static int scaled(int a, int b) { return N * a + b; }
};

template <class T>
int use_box() { return Box<T>::scaled<10>(4, 2); }

int variable_arrays(int n) {
  int zeros[n] = {0}, counted[n] = {7, 8}, after = 1;
  return zeros[n - 1] + counted[1] + counted[n - 1] + after;
}

main() {
  register int blocks = 2;
  int* out = managed_zeros<int>(64);
  count << <blocks, warpSize >> > (out);
  count<<<{blocks, 2}, {3, 4}>>>(out);
  EXPECT(finished() && *out == 64 + 48);

  assembly<<<1, 64>>>(out);
  EXPECT(finished() && out[5] == 95 && out[33] == 99);

  out = managed_zeros<int>(3);
  loops<<<1, 1>>>(out, 5);
  EXPECT(finished() && out[0] == 6 && out[1] == 10 && out[2] == 12);

  EXPECT((use_box<int,>() == 42));
  EXPECT(variable_arrays(100) == 9);
  EXPECT(strcmp("%"PRId32, "%d") == 0);
  return failures;
}
