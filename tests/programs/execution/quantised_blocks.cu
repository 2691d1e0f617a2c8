// Blocks of quantised weights, each shared by a few neighbouring lanes: scattered in a warp, but
// adjacent or at one place within those lanes.
#include "../dialect/expect.h"

template <int LANES> struct Block {
  short scale;
  unsigned short bytes[4 * LANES];
};

template <int LANES> struct Result {
  int last, sums[LANES];
};

__host__ __device__ int dot(int a, int b, int sum) {
#ifdef __CUDA_ARCH__
  return __dp4a(a, b, sum);
#else
  for (int at = 0; at < 32; at += 8) sum += (signed char)(a >> at) * (signed char)(b >> at);
  return sum;
#endif
}

// Where `parts` is set, the first lane of every third block stays away.
template <int LANES>
__host__ __device__ void weigh(int thread, const Block<LANES>* blocks, const int* inputs, Result<LANES>* results,
                               int count, bool parts) {
  for (int index = thread / LANES, lane = thread % LANES; index < count; index += 64 / LANES) {
    if (parts && lane == 0 && index % 3 == 0) continue;
    const unsigned short* own = blocks[index].bytes + 4 * lane;
    int sum = dot(own[0] | own[1] << 16, inputs[2 * thread], 0);
    sum = dot(own[2] | own[3] << 16, inputs[2 * thread + 1], sum);
    results[index].sums[lane] = sum * blocks[index].scale;
    results[index].last = index;
  }
}

template <int LANES, bool PARTS>
__global__ void weigh_all(const Block<LANES>* blocks, const int* inputs, Result<LANES>* results, int count) {
  weigh(threadIdx.x, blocks, inputs, results, count, PARTS);
  __syncwarp();
}

template <int LANES, bool PARTS> bool agrees() {
  constexpr int COUNT = 45, ROOM = 64;
  auto* blocks = managed_zeros<Block<LANES>>(COUNT);
  auto* results = managed_zeros<Result<LANES>>(ROOM);
  int* inputs = managed_zeros<int>(128);
  unsigned state = 1;
  auto random = [&] { return state = state * 1664525 + 1013904223; };
  for (int i = 0; i < COUNT; i++) {
    blocks[i].scale = i - 20;
    for (auto& pair : blocks[i].bytes) pair = i == 1 ? 0x8080 : random() >> 16;
  }
  for (int i = 0; i < 128; i++) inputs[i] = i < 32 ? 0x80808080 : random();
  weigh_all<LANES, PARTS><<<1, 64>>>(blocks, inputs, results, COUNT);
  Result<LANES> expected[ROOM] = {};
  for (int thread = 0; thread < 64; thread++) weigh(thread, blocks, inputs, expected, COUNT, PARTS);
  return finished() && memcmp(results, expected, sizeof expected) == 0;
}

int main() {
  EXPECT((agrees<2, false>()));
  EXPECT((agrees<4, false>()));
  EXPECT((agrees<8, false>()));
  EXPECT((agrees<4, true>()));
  return failures;
}
